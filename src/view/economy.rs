//! Wallets, gifts, seasons and settings.

use super::voice::{grouped, mention, quote, relative};
use super::{Emphasis, Message, Press, Voice, t};
use crate::casino::economy::{Adjustment, Balance, Daily, Gift, SeasonChange};
use crate::casino::settings::Configured;
use crate::rules::Chips;

pub fn balance(voice: &Voice, &Balance { player, balance }: &Balance) -> Message {
    Message::public(t!(voice, "balance", player = mention(player), balance = voice.chips(balance)))
}

pub fn daily(voice: &Voice, &Daily { amount, balance, next }: &Daily) -> Message {
    Message::public(t!(
        voice,
        "daily",
        amount = voice.net(amount),
        balance = voice.chips(balance),
        next = relative(next)
    ))
}

pub fn gave(voice: &Voice, &Gift { from, to, amount, balance }: &Gift) -> Message {
    Message::public(t!(
        voice,
        "gave",
        from = mention(from),
        to = mention(to),
        amount = voice.chips(amount),
        balance = voice.chips(balance)
    ))
}

pub fn adjusted(voice: &Voice, &Adjustment { player, amount, balance, ref reason }: &Adjustment) -> Message {
    let text =
        t!(voice, "adjusted", player = mention(player), amount = voice.net(amount), balance = voice.chips(balance));
    Message::public(
        reason.iter().fold(text, |text, reason| format!("{text}\n{}", t!(voice, "reason", reason = quote(reason)))),
    )
}

pub fn confirm_season(voice: &Voice, change: &SeasonChange) -> Message {
    Message {
        rows: vec![vec![Press::Season(change.ending).button(t!(voice, "button-season"), Emphasis::Danger)]],
        ..Message::private(t!(voice, "season-confirm", balance = voice.chips(change.starting_balance)))
    }
}

pub fn new_season(voice: &Voice, change: &SeasonChange) -> Message {
    Message::private(t!(
        voice,
        "season-begun",
        season = change.ending + 1,
        balance = voice.chips(change.starting_balance)
    ))
}

pub fn settings(voice: &Voice, &Configured { ref settings, changed, debt_turned_off }: &Configured) -> Message {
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
        language =
            t!(voice, format!("language-{}", settings.language.map_or("auto".into(), |language| language.to_string()))),
        timezone = quote(&settings.timezone),
        season = settings.current_season,
    );
    let text = if debt_turned_off { format!("{text}\n\n{}", t!(voice, "settings-debt-off")) } else { text };
    Message::private(text).titled(t!(voice, if changed { "settings-saved" } else { "settings-title" }))
}
