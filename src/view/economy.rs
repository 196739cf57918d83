//! Wallets, gifts, seasons and settings.

use jiff::Timestamp;

use super::voice::{grouped, mention, quote, relative};
use super::{Emphasis, Message, Press, Voice, t};
use crate::rules::Chips;
use crate::store::{Settings, UserId};

pub(super) fn balance(voice: &Voice, player: UserId, balance: Chips) -> Message {
    Message::public(t!(voice, "balance", player = mention(player), balance = voice.chips(balance)))
}

pub(super) fn daily(voice: &Voice, amount: Chips, balance: Chips, next: Timestamp) -> Message {
    Message::public(t!(
        voice,
        "daily",
        amount = voice.net(amount),
        balance = voice.chips(balance),
        next = relative(next)
    ))
}

pub(super) fn gave(voice: &Voice, from: UserId, to: UserId, amount: Chips, balance: Chips) -> Message {
    Message::public(t!(
        voice,
        "gave",
        from = mention(from),
        to = mention(to),
        amount = voice.chips(amount),
        balance = voice.chips(balance)
    ))
}

pub(super) fn adjusted(voice: &Voice, player: UserId, amount: Chips, balance: Chips, reason: Option<&str>) -> Message {
    let text =
        t!(voice, "adjusted", player = mention(player), amount = voice.net(amount), balance = voice.chips(balance));
    Message::public(
        reason
            .into_iter()
            .fold(text, |text, reason| format!("{text}\n{}", t!(voice, "reason", reason = quote(reason)))),
    )
}

pub(super) fn confirm_season(voice: &Voice, settings: &Settings) -> Message {
    Message {
        rows: vec![vec![Press::Season(settings.season).button(t!(voice, "button-season"), Emphasis::Danger)]],
        ..Message::private(t!(voice, "season-confirm", balance = voice.chips(settings.starting_balance)))
    }
}

pub(super) fn new_season(voice: &Voice, settings: &Settings) -> Message {
    Message::private(t!(
        voice,
        "season-begun",
        season = settings.season,
        balance = voice.chips(settings.starting_balance)
    ))
}

pub(super) fn settings(voice: &Voice, settings: &Settings, changed: bool, debt_turned_off: bool) -> Message {
    let text = t!(
        voice,
        "settings",
        rules = settings.rules.map_or_else(|| t!(voice, "settings-any-rules"), |rules| quote(&rules.to_string())),
        min = grouped(settings.min_bet.get()),
        max = voice.chips(settings.max_bet.chips()),
        start = voice.chips(settings.starting_balance),
        debt = if settings.debt { "yes" } else { "no" },
        daily = if settings.daily == Chips::ZERO { t!(voice, "settings-off") } else { voice.chips(settings.daily) },
        currency = voice.currency(),
        language = t!(voice, format!("language-{}", settings.language.map_or("auto", |language| language.name()))),
        timezone = quote(&settings.timezone),
        season = settings.season,
    );
    let text = if debt_turned_off { format!("{text}\n\n{}", t!(voice, "settings-debt-off")) } else { text };
    Message::private(text).titled(t!(voice, if changed { "settings-saved" } else { "settings-title" }))
}
