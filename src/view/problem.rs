//! Every refusal in words: the cause, and what to do next.

use std::ops::RangeInclusive;

use strum::VariantArray;

use super::format::{grouped, joined, quote, relative_time, yes_or_no};
use super::option_name::{OptionName, option_name};
use super::{Locale, Message, t};
use crate::analysis::{Chart, HandError, Indices, Row};
use crate::casino::Refusal;
use crate::input::list::ListError;
use crate::input::{ChartError, CountingError, MAX_COLUMNS, StrategyError, TableError, text};
use crate::rules::{Preset, RuleKey, RulesError, Value};
use crate::store::Contest;

/// Anything that a player or a user of the command line is told instead of an answer.
#[derive(Clone, Debug, derive_more::From)]
pub enum Problem {
    Refused(Refusal),
    Rules(RulesError),
    List(ListError),
    Strategy(StrategyError),
    Chart(ChartError),
    Hand(HandError),
    Counting(CountingError),
    #[from(skip)]
    TooLarge {
        mebibytes: usize,
    },
    /// Two options that exclude each other.
    #[from(skip)]
    ConflictingOptions(OptionName, OptionName),
    /// An option, and the one that it needs.
    #[from(skip)]
    Needs(OptionName, OptionName),
    /// An option's number is not in this range.
    #[from(skip)]
    OutOfRange(OptionName, RangeInclusive<i64>),
    /// The CSV of every balance is over the upload limit.
    TooManyWallets,
    /// An attachment could not be downloaded.
    Download,
    /// "Simulate cards" was chosen on a message with no text that the bot can see.
    NoTextInMessage,
    /// The player has a file or a simulation under way already.
    JobUnderWay,
    /// A job ran out of time.
    #[from(skip)]
    TooLong {
        seconds: u64,
    },
    /// A job was cancelled, as the bot is stopping.
    Stopping,
    Busy,
    /// The interaction could not be parsed, or names an unknown command or button.
    Unreadable,
    /// Something failed, and it is certain that nothing changed.
    Fault,
    /// Something failed, and the request may or may not have been stored.
    OutcomeUnknown,
}

impl Problem {
    /// The problem as a private message.
    pub fn message(&self, locale: &Locale) -> Message {
        let daily = match self {
            Self::Refused(Refusal::NotEnoughChips(shortfall)) => super::Button::for_daily(locale, shortfall),
            _ => None,
        };
        Message { buttons: daily.into_iter().collect(), ..Message::private(self.words(locale)) }
    }

    /// The cause, and what to do next.
    pub fn words(&self, locale: &Locale) -> String {
        match self {
            Self::Refused(refused) => refusal(locale, refused),
            Self::Rules(error) => rules(locale, error),
            Self::List(error) => list(locale, error),
            Self::Strategy(error) => strategy(locale, error),
            Self::Chart(error) => chart(locale, error),
            Self::Hand(HandError::TooFewCards) => t!(locale, "hand-too-few"),
            Self::Hand(HandError::TooFewLeft) => t!(locale, "too-few-left"),
            Self::Counting(CountingError::BadTags(text)) => t!(locale, "count-bad-tags", text = quote(text)),
            Self::Counting(CountingError::Unbalanced(tags)) => {
                t!(locale, "count-unbalanced", tags = tags.to_string(), sum = format!("{:+}", tags.of_deck()))
            }
            Self::Counting(CountingError::BadStep(text)) => t!(locale, "count-bad-step", text = quote(text)),
            Self::Counting(CountingError::RepeatedCount(count)) => t!(locale, "count-repeated", count = *count),
            Self::Counting(CountingError::NeedsPenetration) => t!(locale, "count-needs-penetration"),
            Self::Counting(CountingError::SpreadNeedsCount) => {
                Self::Needs(OptionName::Spread, OptionName::Count).words(locale)
            }
            Self::Counting(CountingError::BadPlay(text)) => t!(locale, "count-bad-play", text = quote(text)),
            Self::Counting(CountingError::HitAtIndex(play)) => t!(locale, "count-hit-at", play = quote(play)),
            Self::Counting(CountingError::TooManyPlays) => t!(locale, "count-many-plays", most = Indices::MAX_PLAYS),
            Self::Counting(CountingError::I18NeedsHiLo) => t!(locale, "count-i18-needs-hi-lo"),
            Self::Counting(CountingError::IndicesNeedCount) => {
                Self::Needs(OptionName::Indices, OptionName::Count).words(locale)
            }
            Self::Hand(HandError::Bust) => t!(locale, "hand-bust"),
            Self::Hand(HandError::NotInShoe { rank, most }) => {
                t!(locale, "hand-not-in-shoe", rank = rank.to_string(), most = most)
            }
            Self::TooLarge { mebibytes } => t!(locale, "too-large", limit = mebibytes),
            Self::ConflictingOptions(first, second) => {
                t!(locale, "either", first = option_name(locale, first), second = option_name(locale, second))
            }
            Self::Needs(first, second) => {
                t!(locale, "needs", first = option_name(locale, first), second = option_name(locale, second))
            }
            Self::OutOfRange(option, range) => {
                let option = option_name(locale, option);
                t!(locale, "bad-amount", option = option, min = grouped(range.start()), max = grouped(range.end()))
            }
            Self::TooManyWallets => t!(locale, "too-many-wallets"),
            Self::Download => t!(locale, "download-failed"),
            Self::NoTextInMessage => t!(locale, "no-text-in-message"),
            Self::JobUnderWay => t!(locale, "one-job"),
            Self::TooLong { seconds } => t!(locale, "too-long", seconds = seconds),
            Self::Stopping => t!(locale, "stopping"),
            Self::Busy => t!(locale, "busy"),
            Self::Unreadable => t!(locale, "unreadable"),
            Self::Fault => t!(locale, "fault"),
            Self::OutcomeUnknown => t!(locale, "fault-unknown"),
        }
    }
}

fn refusal(locale: &Locale, refusal: &Refusal) -> String {
    match refusal {
        Refusal::NotABet { text, example } => t!(locale, "not-a-bet", text = quote(text), example = example.get()),
        Refusal::BetOutOfRange { min, max } => {
            t!(
                locale,
                "bet-out-of-range",
                min = grouped(min.get()),
                max = locale.chips(max.chips()),
                example = min.get()
            )
        }
        Refusal::ShareTooSmall { balance, min } => t!(
            locale,
            "share-too-small",
            balance = locale.chips(*balance),
            min = locale.chips(min.chips()),
            example = min.get()
        ),
        Refusal::NotEnoughChips(shortfall) => locale.shortfall(shortfall),
        Refusal::Overdrawn { balance } => t!(locale, "overdrawn", balance = locale.chips(*balance)),
        Refusal::Rules(error) => rules(locale, error),
        Refusal::RulesFixed(rules) => t!(locale, "rules-fixed", rules = rules.to_string()),
        Refusal::RulesBeatTheHouse(rules) => t!(locale, "rules-beat-the-house", rules = rules.to_string()),
        Refusal::IllegalMove { choice, legal } => t!(
            locale,
            "illegal-move",
            choice = locale.move_name(*choice),
            legal = joined(legal.iter().map(|choice| locale.move_name(choice)), ", ")
        ),
        Refusal::DailyClaimed { next } => t!(locale, "daily-claimed", next = relative_time(*next)),
        Refusal::BadAmount { detail, min, max } => Problem::OutOfRange((*detail).into(), *min..=*max).words(locale),
        Refusal::BadText { detail, most } => {
            t!(locale, "bad-text", option = option_name(locale, &(*detail).into()), most = most)
        }
        Refusal::LimitsCrossed { min, max } => {
            t!(locale, "limits-crossed", min = grouped(min.get()), max = grouped(max.get()))
        }
        Refusal::UnknownTimezone(text) => t!(locale, "unknown-timezone", text = quote(text)),
        Refusal::WalletFull => t!(locale, "wallet-full"),
        Refusal::NoHand => t!(locale, "no-hand"),
        Refusal::NotYours => t!(locale, "not-yours"),
        Refusal::NotDealtIn => t!(locale, "not-dealt-in"),
        Refusal::NothingToDecide => t!(locale, "nothing-to-decide"),
        Refusal::NotInRules { choice, can_choose_rules } => {
            t!(locale, "not-in-rules", choice = locale.move_name(*choice), free = yes_or_no(*can_choose_rules))
        }
        Refusal::TableFull => t!(locale, "table-full"),
        Refusal::NotDealtYet => t!(locale, "not-dealt-yet"),
        Refusal::InRound => t!(locale, "in-round"),
        Refusal::InContest(channel) => t!(locale, "in-contest", channel = format!("<#{channel}>")),
        Refusal::BetOutOfStack(max) => {
            t!(locale, "bet-out-of-stack", min = Contest::MIN_BET.get(), max = grouped(max.get()))
        }
        Refusal::AlreadyRepeated => t!(locale, "already-repeated"),
        Refusal::TableClosed => t!(locale, "table-closed"),
        Refusal::TableStarted => t!(locale, "table-started"),
        Refusal::NotSeated => t!(locale, "not-seated"),
        Refusal::JoinFirst(bet) => t!(locale, "join-first", bet = locale.chips(bet.chips())),
        Refusal::NotHost => t!(locale, "not-host"),
        Refusal::ContestBegun => t!(locale, "contest-begun"),
        Refusal::OutOfContest => t!(locale, "out-of-contest", min = Contest::MIN_BET.get()),
        Refusal::PrizeForManagers => t!(locale, "prize-for-managers"),
        Refusal::BetTooLate => t!(locale, "bet-too-late"),
        Refusal::StackTooSmall { need, stack } => {
            t!(locale, "stack-too-small", need = grouped(need), stack = grouped(stack))
        }
        Refusal::NoSuchRound => t!(locale, "no-such-hand"),
        Refusal::WasCalledOff(round) => t!(locale, "was-called-off", id = round.to_string()),
        Refusal::NoAdvice => t!(locale, "no-advice"),
        Refusal::ChallengeTried => t!(locale, "challenge-tried"),
        Refusal::PracticeOver => t!(locale, "practice-over"),
        Refusal::StillOpen => t!(locale, "still-open"),
        Refusal::ServerOnly => t!(locale, "server-only"),
        Refusal::ManagersOnly => t!(locale, "managers-only"),
        Refusal::DailyOff => t!(locale, "daily-off"),
        Refusal::GiftsNeedNoDebt => t!(locale, "gifts-need-no-debt"),
        Refusal::GiftsOff => t!(locale, "gifts-off"),
        Refusal::OverGiftLimit { limit, left } => {
            t!(locale, "over-gift-limit", limit = locale.chips(*limit), left = locale.chips(*left))
        }
        Refusal::NoSuchSeason { current_season } => t!(locale, "no-such-season", current = current_season),
        Refusal::BalanceFile(error) => super::balances::file_error(locale, error),
        Refusal::FileUsed => t!(locale, "file-used"),
        Refusal::Frozen => t!(locale, "you-are-frozen"),
        Refusal::ReceiverFrozen => t!(locale, "receiver-frozen"),
        Refusal::OnBreak { until } => t!(locale, "on-break", until = relative_time(*until)),
        Refusal::GiftToSelf => t!(locale, "gift-to-self"),
        Refusal::IsBot => t!(locale, "is-bot"),
        Refusal::NotAnAmount(text) => t!(locale, "not-an-amount", text = quote(text)),
        Refusal::ZeroAmount => t!(locale, "zero-amount"),
        Refusal::SeasonOver => t!(locale, "season-over"),
        Refusal::StartingBalanceChanged => t!(locale, "starting-balance-changed"),
        Refusal::BacktickInSeed => t!(locale, "backtick-in-seed"),
        Refusal::Damaged => t!(locale, "damaged"),
        Refusal::CalledOff { round, .. } => t!(locale, "called-off", id = round.to_string()),
        Refusal::ForgetAtTable => t!(locale, "forget-at-table"),
    }
}

fn rules(locale: &Locale, error: &RulesError) -> String {
    let word = |word: &str| quote(&text::excerpt(word));
    match error {
        RulesError::Unknown(name) => t!(
            locale,
            "rules-unknown",
            word = word(name),
            presets = joined(Preset::VARIANTS, ", "),
            keys = joined(RuleKey::VARIANTS, ", ")
        ),
        RulesError::BadValue { key, value } => {
            t!(
                locale,
                "rules-bad-value",
                key = key.to_string(),
                value = word(value),
                allowed = joined(key.values(), ", ")
            )
        }
        RulesError::Conflict(name) => t!(locale, "rules-conflict", name = name),
        RulesError::NoEffect(key) => t!(locale, "rules-no-effect", key = key.to_string()),
    }
}

fn list(locale: &Locale, error: &ListError) -> String {
    match error {
        ListError::NoCards => t!(locale, "list-no-cards"),
        ListError::NotACard { position, word } => {
            t!(locale, "list-not-a-card", position = position, word = quote(word))
        }
        ListError::Missing { position } => t!(locale, "list-missing", position = position),
        ListError::WrongCount { says, has } => t!(locale, "list-wrong-count", says = says, has = has),
        ListError::CardOrCount { position } => t!(locale, "list-card-or-count", position = position),
        ListError::Columns => t!(locale, "list-columns"),
        ListError::Unclosed => t!(locale, "list-unclosed"),
        ListError::Unopened => t!(locale, "list-unopened"),
        ListError::OneUpCard => t!(locale, "one-up-card"),
        ListError::TooManyLists { most } => t!(locale, "list-too-many", most = grouped(most)),
        ListError::MayBeSuits => t!(locale, "list-may-be-suits"),
        ListError::Scattered => t!(locale, "list-scattered"),
        ListError::Table(error) => table(locale, error),
        ListError::InList(number, error) => {
            format!("{}: {}", t!(locale, "list-name", number = number), list(locale, error))
        }
    }
}

/// Why a file has no rows.
pub(super) fn table(locale: &Locale, error: &TableError) -> String {
    match error {
        TableError::TooManyColumns => t!(locale, "table-too-wide", most = MAX_COLUMNS),
        TableError::TooLargeUnpacked => t!(locale, "table-too-large"),
        TableError::NotText => t!(locale, "table-not-text"),
        TableError::BadWorkbook => t!(locale, "table-bad-workbook"),
        TableError::BadJson { line } => t!(locale, "table-bad-json", line = line),
    }
}

fn strategy(locale: &Locale, error: &StrategyError) -> String {
    match error {
        StrategyError::Unknown(word) => t!(locale, "strategy-unknown", word = quote(word)),
        StrategyError::OnlyForLists => t!(locale, "strategy-only-for-lists"),
        StrategyError::BadUpCard(word) => t!(locale, "strategy-bad-up-card", word = quote(word)),
        StrategyError::BadTotal(word) => t!(locale, "strategy-bad-total", word = quote(word)),
        StrategyError::Missing(ups) => t!(locale, "strategy-missing", ups = joined(ups, ", ")),
        StrategyError::Repeated(up) => t!(locale, "strategy-repeated", up = up.to_string()),
    }
}

fn chart(locale: &Locale, error: &ChartError) -> String {
    let row = |row: &Row| format!("{} {}", row.kind(), row.hand());
    let column = |up: &Value| Chart::heading(*up).to_string();
    match error {
        ChartError::Table(error) => table(locale, error),
        ChartError::NoHeader => t!(locale, "chart-no-header"),
        ChartError::MissingColumn(up) => t!(locale, "chart-missing-column", column = column(up)),
        ChartError::UnknownColumn(name) => t!(locale, "strategy-bad-up-card", word = quote(name)),
        ChartError::UnknownRow(name) => t!(locale, "chart-unknown-row", row = quote(name)),
        ChartError::MissingRow(name) => t!(locale, "chart-missing-row", row = row(name)),
        ChartError::Contradiction(name, up) => t!(locale, "chart-contradiction", row = row(name), column = column(up)),
        ChartError::MissingCell(name, up) => t!(locale, "chart-missing-cell", row = row(name), column = column(up)),
        ChartError::UnknownCell(name, up, code) => {
            t!(locale, "chart-unknown-cell", row = row(name), column = column(up), code = quote(code))
        }
    }
}
