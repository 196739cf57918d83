//! The names of commands' options, as refusals quote them.

use super::{Locale, t};
use crate::casino::Detail;

/// A command's option that a refusal names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionName {
    Amount,
    Bankroll,
    By,
    Cards,
    Chart,
    Count,
    Currency,
    Daily,
    Days,
    Dealer,
    File,
    GiftLimit,
    Hand,
    Indices,
    MaxBet,
    MinBet,
    Pace,
    Penetration,
    Period,
    Prize,
    Reason,
    Rounds,
    Season,
    Seed,
    Session,
    Spread,
    StartingBalance,
    Strategy,
    StreakBonus,
}

impl From<Detail> for OptionName {
    fn from(detail: Detail) -> Self {
        match detail {
            Detail::Amount => Self::Amount,
            Detail::BreakDays => Self::Days,
            Detail::Currency => Self::Currency,
            Detail::Daily => Self::Daily,
            Detail::GiftLimit => Self::GiftLimit,
            Detail::MaxBet => Self::MaxBet,
            Detail::MinBet => Self::MinBet,
            Detail::Prize => Self::Prize,
            Detail::Reason => Self::Reason,
            Detail::Rounds => Self::Rounds,
            Detail::SeedText => Self::Seed,
            Detail::StartingBalance => Self::StartingBalance,
            Detail::StreakBonus => Self::StreakBonus,
        }
    }
}

/// The option's name in the reader's language.
pub(super) fn option_name(locale: &Locale, name: &OptionName) -> String {
    match name {
        OptionName::Amount => t!(locale, "option-amount"),
        OptionName::By => t!(locale, "option-by"),
        OptionName::Days => t!(locale, "option-days"),
        OptionName::GiftLimit => t!(locale, "option-gift-limit"),
        OptionName::Period => t!(locale, "option-period"),
        OptionName::Season => t!(locale, "option-season"),
        OptionName::StreakBonus => t!(locale, "option-streak-bonus"),
        OptionName::Bankroll => t!(locale, "option-bankroll"),
        OptionName::Count => t!(locale, "option-count"),
        OptionName::Pace => t!(locale, "option-pace"),
        OptionName::Penetration => t!(locale, "option-penetration"),
        OptionName::Session => t!(locale, "option-session"),
        OptionName::Spread => t!(locale, "option-spread"),
        OptionName::Cards => t!(locale, "option-cards"),
        OptionName::Chart => t!(locale, "option-chart"),
        OptionName::Currency => t!(locale, "option-currency"),
        OptionName::Daily => t!(locale, "option-daily"),
        OptionName::Dealer => t!(locale, "option-dealer"),
        OptionName::File => t!(locale, "option-file"),
        OptionName::Hand => t!(locale, "option-hand"),
        OptionName::Indices => t!(locale, "option-indices"),
        OptionName::MaxBet => t!(locale, "option-max-bet"),
        OptionName::MinBet => t!(locale, "option-min-bet"),
        OptionName::Prize => t!(locale, "option-prize"),
        OptionName::Reason => t!(locale, "option-reason"),
        OptionName::Rounds => t!(locale, "option-rounds"),
        OptionName::Seed => t!(locale, "option-seed"),
        OptionName::StartingBalance => t!(locale, "option-starting-balance"),
        OptionName::Strategy => t!(locale, "option-strategy"),
    }
}
