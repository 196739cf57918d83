//! Buttons, and the ids that say what they do.

use std::fmt;

use super::{Locale, t};
use crate::casino::practice::Asked;
use crate::casino::rankings::Standings;
use crate::casino::seasons::EndSeason;
use crate::casino::settings::Economy;
use crate::casino::{NextDaily, Shortfall, Step};
use crate::rules::{Chips, Move};
use crate::store::{Cursor, EntryId, EventId, RoundId, UserId};

/// A button under a message.
#[derive(Clone, Debug)]
pub struct Button {
    pub action: Action,
    pub label: String,
    pub emphasis: Emphasis,
    pub is_enabled: bool,
    /// Whether it begins a row even if the one before has room.
    pub starts_row: bool,
}

impl Button {
    /// The button for a move.
    pub(super) fn for_move(locale: &Locale, choice: Move, action: Action) -> Self {
        let emphasis = if choice == Move::Surrender { Emphasis::Danger } else { Emphasis::Main };
        action.button(locale.move_name(choice), emphasis)
    }

    /// The button for a player who lacks chips, if their daily is due.
    pub(super) fn for_daily(locale: &Locale, shortfall: &Shortfall) -> Option<Self> {
        let button = Action::Daily.button(t!(locale, "button-daily"), Emphasis::Main);
        matches!(shortfall.next_daily, NextDaily::Now).then_some(button)
    }

    /// A button that is not enabled keeps its position, and is greyed out.
    pub(super) fn enabled_if(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    /// Makes the button begin a row.
    pub(super) fn on_new_row(self) -> Self {
        Self { starts_row: true, ..self }
    }
}

/// How much a button stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    Main,
    Quiet,
    Danger,
}

/// What a button does. Its id carries all of this, so that it still works after a restart.
///
/// An id is a name and numbers, joined by colons.
#[derive(Clone, Copy, Debug, strum::EnumCount, PartialEq, Eq)]
pub enum Action {
    /// A move in a solo hand.
    Move(Move, Step),
    /// A move at a table. Its id stays the same through the round, whoever moves.
    TableMove(Move, RoundId),
    PlayAgain(RoundId),
    /// Plays again, with this bet in chips.
    PlayFor(RoundId, i64),
    /// Opens the modal for the next solo hand's bet.
    AskNextBet(RoundId),
    /// Opens the modal for a bet at a table.
    AskTableBet(RoundId),
    Join(RoundId),
    PlayAgainAtTable(RoundId),
    Leave(RoundId),
    DealTable(RoundId),
    /// Opens a contest like the one that ended with this round.
    Rematch(RoundId),
    Hint(RoundId),
    Review(RoundId),
    History(UserId, Cursor),
    /// Shows this page of the standings, counted from 0.
    Leaderboard(Standings, u32),
    /// Answers a question of a drill or a challenge.
    Answer(Asked, Move),
    /// Posts the result of that day's challenge.
    Share(i64),
    Log(Cursor),
    /// Picks the columns to add up, in the file of balances that came with this event.
    ChooseColumns(EventId),
    /// Confirms the balances that were previewed with this event.
    SetBalances(EventId),
    /// Confirms the player's break, of this many days.
    TakeBreak(UserId, i64),
    EndSeason(EndSeason),
    Forget(UserId),
    SetEconomy(Economy),
    Daily,
    /// Picks a page of `/help`.
    ChooseTopic,
}

impl Action {
    /// An enabled button that does this.
    pub(super) const fn button(self, label: String, emphasis: Emphasis) -> Button {
        Button { action: self, label, emphasis, is_enabled: true, starts_row: false }
    }

    /// Reads an id back. `None` if this version of the bot does not write that form.
    pub fn from_id(id: &str) -> Option<Self> {
        let (name, numbers) = id.split_once(':')?;
        let numbers: Vec<u64> = numbers.split(':').map(|number| number.parse().ok()).collect::<Option<_>>()?;
        Some(match (name, &numbers[..]) {
            ("again", &[round]) => Self::PlayAgain(RoundId(round)),
            ("for", &[round, chips]) => Self::PlayFor(RoundId(round), chips.try_into().ok()?),
            ("bet", &[round]) => Self::AskNextBet(RoundId(round)),
            ("table-bet", &[round]) => Self::AskTableBet(RoundId(round)),
            ("stake", &[round]) => Self::PlayAgainAtTable(RoundId(round)),
            ("join", &[round]) => Self::Join(RoundId(round)),
            ("leave", &[round]) => Self::Leave(RoundId(round)),
            ("deal", &[round]) => Self::DealTable(RoundId(round)),
            ("rematch", &[round]) => Self::Rematch(RoundId(round)),
            ("hint", &[round]) => Self::Hint(RoundId(round)),
            ("review", &[round]) => Self::Review(RoundId(round)),
            ("older", &[player, entry]) => Self::History(UserId(player), Cursor::Before(EntryId(entry))),
            ("newer", &[player, entry]) => Self::History(UserId(player), Cursor::After(EntryId(entry))),
            ("season", &[ending, tenths]) => {
                let starting_balance = Chips::from_tenths(tenths.try_into().ok()?);
                Self::EndSeason(EndSeason { ending: ending.try_into().ok()?, starting_balance })
            }
            ("forget", &[player]) => Self::Forget(UserId(player)),
            ("economy-classic", [0]) => Self::SetEconomy(Economy::Classic),
            ("economy-community", [0]) => Self::SetEconomy(Economy::Community),
            ("daily", [0]) => Self::Daily,
            ("help", [0]) => Self::ChooseTopic,
            ("log-older", &[entry]) => Self::Log(Cursor::Before(EntryId(entry))),
            ("log-newer", &[entry]) => Self::Log(Cursor::After(EntryId(entry))),
            ("columns", &[upload]) => Self::ChooseColumns(EventId(upload)),
            ("balances", &[file]) => Self::SetBalances(EventId(file)),
            ("break", &[player, days]) => Self::TakeBreak(UserId(player), days.try_into().ok()?),
            ("share", &[day]) => Self::Share(day.try_into().ok()?),
            ("challenge", &[page]) => Self::Leaderboard(Standings::Challenge, page.try_into().ok()?),
            ("today", &[page]) => Self::Leaderboard(Standings::Today, page.try_into().ok()?),
            ("week", &[page]) => Self::Leaderboard(Standings::ThisWeek, page.try_into().ok()?),
            _ => return Self::from_move_or_ranking(name, &numbers),
        })
    }

    /// The forms whose name holds a move or a ranking.
    fn from_move_or_ranking(name: &str, numbers: &[u64]) -> Option<Self> {
        Some(match (name.split_once('-'), numbers) {
            (Some(("table", choice)), &[round]) => Self::TableMove(choice.parse().ok()?, RoundId(round)),
            (Some(("drill", choice)), &[number]) => Self::Answer(Asked::Drill { number }, choice.parse().ok()?),
            (Some(("challenge", choice)), &[day, index]) => {
                let asked = Asked::Challenge { day: day.try_into().ok()?, index: index.try_into().ok()? };
                Self::Answer(asked, choice.parse().ok()?)
            }
            (Some(("past", ranking)), &[season, page]) => {
                let standings = Standings::Season(season.try_into().ok()?, ranking.parse().ok()?);
                Self::Leaderboard(standings, page.try_into().ok()?)
            }
            (None, &[page]) => Self::Leaderboard(Standings::ThisSeason(name.parse().ok()?), page.try_into().ok()?),
            (None, &[round, moves]) => {
                let step = Step { round: RoundId(round), moves: moves.try_into().ok()? };
                Self::Move(name.parse().ok()?, step)
            }
            _ => return None,
        })
    }
}

/// The button's id.
impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(choice, Step { round, moves }) => write!(f, "{choice}:{round}:{moves}"),
            Self::TableMove(choice, round) => write!(f, "table-{choice}:{round}"),
            Self::PlayAgain(round) => write!(f, "again:{round}"),
            Self::PlayFor(round, chips) => write!(f, "for:{round}:{chips}"),
            Self::AskNextBet(round) => write!(f, "bet:{round}"),
            Self::AskTableBet(round) => write!(f, "table-bet:{round}"),
            Self::PlayAgainAtTable(round) => write!(f, "stake:{round}"),
            Self::Join(round) => write!(f, "join:{round}"),
            Self::Leave(round) => write!(f, "leave:{round}"),
            Self::DealTable(round) => write!(f, "deal:{round}"),
            Self::Rematch(round) => write!(f, "rematch:{round}"),
            Self::Hint(round) => write!(f, "hint:{round}"),
            Self::Review(round) => write!(f, "review:{round}"),
            Self::History(player, Cursor::Before(entry)) => write!(f, "older:{player}:{entry}"),
            Self::History(player, Cursor::After(entry)) => write!(f, "newer:{player}:{entry}"),
            Self::Leaderboard(Standings::ThisSeason(ranking), page) => write!(f, "{ranking}:{page}"),
            Self::Leaderboard(Standings::Season(season, ranking), page) => write!(f, "past-{ranking}:{season}:{page}"),
            Self::Leaderboard(Standings::Today, page) => write!(f, "today:{page}"),
            Self::Leaderboard(Standings::ThisWeek, page) => write!(f, "week:{page}"),
            Self::Leaderboard(Standings::Challenge, page) => write!(f, "challenge:{page}"),
            Self::Answer(Asked::Drill { number }, choice) => write!(f, "drill-{choice}:{number}"),
            Self::Answer(Asked::Challenge { day, index }, choice) => write!(f, "challenge-{choice}:{day}:{index}"),
            Self::Share(day) => write!(f, "share:{day}"),
            Self::Log(Cursor::Before(entry)) => write!(f, "log-older:{entry}"),
            Self::Log(Cursor::After(entry)) => write!(f, "log-newer:{entry}"),
            Self::ChooseColumns(upload) => write!(f, "columns:{upload}"),
            Self::SetBalances(file) => write!(f, "balances:{file}"),
            Self::TakeBreak(player, days) => write!(f, "break:{player}:{days}"),
            Self::EndSeason(change) => write!(f, "season:{}:{}", change.ending, change.starting_balance.tenths()),
            Self::Forget(player) => write!(f, "forget:{player}"),
            Self::ChooseTopic => write!(f, "help:0"),
            Self::Daily => write!(f, "daily:0"),
            Self::SetEconomy(economy) => write!(f, "economy-{economy}:0"),
        }
    }
}

/// The Previous and Next buttons, each only if there is such a page.
pub(super) fn page_buttons(locale: &Locale, previous: Option<Action>, next: Option<Action>) -> Vec<Button> {
    let previous = previous.map(|action| action.button(t!(locale, "button-previous"), Emphasis::Quiet));
    let next = next.map(|action| action.button(t!(locale, "button-next"), Emphasis::Quiet));
    previous.into_iter().chain(next).collect()
}
