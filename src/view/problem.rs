//! Every refusal in words: the cause, and what to do next.

use super::voice::{grouped, quote, relative};
use super::{Message, Voice, t};
use crate::analysis::list::{ListError, MAX_LISTS};
use crate::analysis::{Chart, ChartError, HandError, Row, StrategyError, text};
use crate::casino::{OptionName, Refusal};
use crate::rules::{Rules, RulesError, Value};

#[derive(Clone, Debug, derive_more::From)]
pub enum Problem {
    Refused(Refusal),
    Rules(RulesError),
    List(ListError),
    Strategy(StrategyError),
    Chart(ChartError),
    Hand(HandError),
    #[from(skip)]
    TooLarge {
        mebibytes: usize,
    },
    /// Two options that exclude each other.
    #[from(skip)]
    Either(OptionName, OptionName),
    /// An option, and the one that it needs.
    #[from(skip)]
    Needs(OptionName, OptionName),
    Download,
    OneJob,
    Busy,
    Unreadable,
    /// Something failed, and it is certain that nothing changed.
    Fault,
    /// Something failed, and the request may or may not have been stored.
    Unknown,
    /// The wallets are erased, and the rest will follow.
    ErasureUnfinished,
}

impl Problem {
    pub fn message(&self, voice: &Voice) -> Message {
        Message::private(self.words(voice))
    }

    pub fn words(&self, voice: &Voice) -> String {
        match self {
            Self::Refused(refused) => refusal(voice, refused),
            Self::Rules(error) => rules(voice, error),
            Self::List(error) => list(voice, error),
            Self::Strategy(error) => strategy(voice, error),
            Self::Chart(error) => chart(voice, error),
            Self::Hand(HandError::TooFewCards) => t!(voice, "hand-too-few"),
            Self::Hand(HandError::Bust) => t!(voice, "hand-bust"),
            Self::Hand(HandError::NotInShoe { rank, most }) => t!(voice, "hand-not-in-shoe", rank = rank, most = most),
            Self::TooLarge { mebibytes } => t!(voice, "too-large", limit = mebibytes),
            Self::Either(first, second) => {
                t!(voice, "either", first = option_name(voice, first), second = option_name(voice, second))
            }
            Self::Needs(first, second) => {
                t!(voice, "needs", first = option_name(voice, first), second = option_name(voice, second))
            }
            Self::Download => t!(voice, "download-failed"),
            Self::OneJob => t!(voice, "one-job"),
            Self::Busy => t!(voice, "busy"),
            Self::Unreadable => t!(voice, "unreadable"),
            Self::Fault => t!(voice, "fault"),
            Self::Unknown => t!(voice, "fault-unknown"),
            Self::ErasureUnfinished => t!(voice, "erasure-unfinished"),
        }
    }
}

fn option_name(voice: &Voice, name: &OptionName) -> String {
    match name {
        OptionName::Amount => t!(voice, "option-amount"),
        OptionName::Cards => t!(voice, "option-cards"),
        OptionName::Chart => t!(voice, "option-chart"),
        OptionName::Currency => t!(voice, "option-currency"),
        OptionName::Daily => t!(voice, "option-daily"),
        OptionName::Dealer => t!(voice, "option-dealer"),
        OptionName::File => t!(voice, "option-file"),
        OptionName::Hand => t!(voice, "option-hand"),
        OptionName::MaxBet => t!(voice, "option-max-bet"),
        OptionName::MinBet => t!(voice, "option-min-bet"),
        OptionName::Reason => t!(voice, "option-reason"),
        OptionName::Rounds => t!(voice, "option-rounds"),
        OptionName::Seed => t!(voice, "option-seed"),
        OptionName::StartingBalance => t!(voice, "option-starting-balance"),
        OptionName::Strategy => t!(voice, "option-strategy"),
    }
}

fn joined(words: impl Iterator<Item = impl ToString>) -> String {
    words.map(|word| word.to_string()).collect::<Vec<_>>().join(", ")
}

fn refusal(voice: &Voice, refusal: &Refusal) -> String {
    match refusal {
        Refusal::NotABet { text, example } => t!(voice, "not-a-bet", text = quote(text), example = example.get()),
        Refusal::BetOutOfRange { min, max } => {
            t!(voice, "bet-out-of-range", min = grouped(min.get()), max = voice.chips(max.chips()), example = min.get())
        }
        Refusal::ShareTooSmall { balance, min } => t!(
            voice,
            "share-too-small",
            more = voice.more_chips(),
            balance = voice.chips(*balance),
            min = voice.chips(min.chips()),
            example = min.get()
        ),
        Refusal::NotEnoughChips { need, balance } => {
            t!(voice, "short", more = voice.more_chips(), need = voice.chips(*need), balance = voice.chips(*balance))
        }
        Refusal::Overdrawn { balance } => t!(voice, "overdrawn", balance = voice.chips(*balance)),
        Refusal::Rules(error) => rules(voice, error),
        Refusal::RulesFixed(rules) => t!(voice, "rules-fixed", rules = rules),
        Refusal::IllegalMove { choice, legal } => t!(
            voice,
            "illegal-move",
            choice = voice.choice(*choice),
            legal = joined(legal.iter().map(|choice| voice.choice(choice)))
        ),
        Refusal::DailyClaimed { next } => t!(voice, "daily-claimed", next = relative(*next)),
        Refusal::BadAmount { option, min, max } => {
            t!(voice, "bad-amount", option = option_name(voice, option), min = grouped(min), max = grouped(max))
        }
        Refusal::BadText { option, most } => t!(voice, "bad-text", option = option_name(voice, option), most = most),
        Refusal::LimitsCrossed { min, max } => {
            t!(voice, "limits-crossed", min = grouped(min.get()), max = grouped(max.get()))
        }
        Refusal::UnknownTimezone(text) => t!(voice, "unknown-timezone", text = quote(text)),
        Refusal::WalletFull => t!(voice, "wallet-full"),
        Refusal::NoHand => t!(voice, "no-hand"),
        Refusal::NotYours => t!(voice, "not-yours"),
        Refusal::NotYourTurn => t!(voice, "not-your-turn"),
        Refusal::NotDealtYet => t!(voice, "not-dealt-yet"),
        Refusal::InRound => t!(voice, "in-round"),
        Refusal::AlreadyRepeated => t!(voice, "already-repeated"),
        Refusal::TableClosed => t!(voice, "table-closed"),
        Refusal::TableStarted => t!(voice, "table-started"),
        Refusal::NotSeated => t!(voice, "not-seated"),
        Refusal::NotHost => t!(voice, "not-host"),
        Refusal::NoSuchHand => t!(voice, "no-such-hand"),
        Refusal::NoAdvice => t!(voice, "no-advice"),
        Refusal::StillOpen => t!(voice, "still-open"),
        Refusal::ServerOnly => t!(voice, "server-only"),
        Refusal::ManagersOnly => t!(voice, "managers-only"),
        Refusal::DailyOff => t!(voice, "daily-off"),
        Refusal::GiftsNeedNoDebt => t!(voice, "gifts-need-no-debt"),
        Refusal::GiftToSelf => t!(voice, "gift-to-self"),
        Refusal::IsBot => t!(voice, "is-bot"),
        Refusal::ZeroAmount => t!(voice, "zero-amount"),
        Refusal::SeasonOver => t!(voice, "season-over"),
        Refusal::BacktickInSeed => t!(voice, "backtick-in-seed"),
        Refusal::BeingErased => t!(voice, "being-erased"),
        Refusal::Damaged => t!(voice, "damaged"),
        Refusal::CalledOff { round, .. } => t!(voice, "called-off", id = round),
        Refusal::ForgetInRound => t!(voice, "forget-in-round"),
    }
}

fn rules(voice: &Voice, error: &RulesError) -> String {
    let word = |word: &str| quote(&text::excerpt(word));
    match error {
        RulesError::Unknown(name) => t!(
            voice,
            "rules-unknown",
            word = word(name),
            presets = joined(Rules::presets()),
            keys = joined(Rules::keys().map(|(key, _)| key))
        ),
        RulesError::BadValue { key, value, allowed } => {
            t!(voice, "rules-bad-value", key = key, value = word(value), allowed = joined(allowed.iter()))
        }
        RulesError::Conflict(name) => t!(voice, "rules-conflict", name = name),
        RulesError::NeedsPeek(key) => t!(voice, "rules-need-peek", key = key),
    }
}

fn list(voice: &Voice, error: &ListError) -> String {
    match error {
        ListError::NoCards => t!(voice, "list-no-cards"),
        ListError::NotACard { position, word } => t!(voice, "list-not-a-card", position = position, word = quote(word)),
        ListError::Missing { position } => t!(voice, "list-missing", position = position),
        ListError::WrongCount { says, has } => t!(voice, "list-wrong-count", says = says, has = has),
        ListError::CardOrCount { position } => t!(voice, "list-card-or-count", position = position),
        ListError::Columns => t!(voice, "list-columns"),
        ListError::Unclosed => t!(voice, "list-unclosed"),
        ListError::OpenQuote { position } => t!(voice, "list-open-quote", position = position),
        ListError::Unopened => t!(voice, "list-unopened"),
        ListError::Outside => t!(voice, "list-outside"),
        ListError::OneUpCard => t!(voice, "one-up-card"),
        ListError::NotUtf8 => t!(voice, "list-not-utf8"),
        ListError::TooManyLists => t!(voice, "list-too-many", most = MAX_LISTS),
        ListError::InList(number, error) => {
            format!("{}: {}", t!(voice, "list-name", number = number), list(voice, error))
        }
    }
}

fn strategy(voice: &Voice, error: &StrategyError) -> String {
    match error {
        StrategyError::Unknown(word) => t!(voice, "strategy-unknown", word = quote(word)),
        StrategyError::BadUpCard(word) => t!(voice, "strategy-bad-up-card", word = quote(word)),
        StrategyError::BadTotal(word) => t!(voice, "strategy-bad-total", word = quote(word)),
        StrategyError::Missing(ups) => t!(voice, "strategy-missing", ups = joined(ups.iter())),
        StrategyError::Repeated(up) => t!(voice, "strategy-repeated", up = up),
    }
}

fn chart(voice: &Voice, error: &ChartError) -> String {
    let row = |row: &Row| format!("{} {}", row.kind(), row.hand());
    let column = |up: &Value| Chart::heading(*up);
    match error {
        ChartError::NoHeader => t!(voice, "chart-no-header"),
        ChartError::MissingColumn(up) => t!(voice, "chart-missing-column", column = column(up)),
        ChartError::RepeatedColumn(up) => t!(voice, "chart-repeated-column", column = column(up)),
        ChartError::UnknownRow(name) => t!(voice, "chart-unknown-row", row = quote(name)),
        ChartError::MissingRow(name) => t!(voice, "chart-missing-row", row = row(name)),
        ChartError::RepeatedRow(name) => t!(voice, "chart-repeated-row", row = row(name)),
        ChartError::LongRow(name) => t!(voice, "chart-long-row", row = row(name)),
        ChartError::MissingCell(name, up) => t!(voice, "chart-missing-cell", row = row(name), column = column(up)),
        ChartError::UnknownCell(name, up, code) => {
            t!(voice, "chart-unknown-cell", row = row(name), column = column(up), code = quote(code))
        }
    }
}
