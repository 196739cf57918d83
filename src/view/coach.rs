//! Hints, reviews and help.

use super::voice::{grouped, percent};
use super::{Message, Voice, t};
use crate::analysis::Advice;
use crate::casino::coach::{Hint, Review, ReviewedMove};
use crate::casino::help::Help;
use crate::casino::{LOBBY_TIME, TURN_TIME};
use crate::rules::Bet;
use crate::store::Chooser;

/// More would overflow an embed.
const REVIEWED: usize = 24;

/// The best move, what each is worth at this bet (or in bets), and the chance of busting.
pub fn advice_lines(voice: &Voice, advice: &Advice, bet: Option<Bet>) -> Vec<String> {
    let worth = |value: f64| {
        bet.map_or_else(
            || t!(voice, "bets", amount = format!("{value:+.4}")),
            |bet| voice.worth(value * bet.chips().as_f64()),
        )
    };
    let values = advice.values().iter().map(|&(choice, value)| format!("{}: {}", voice.choice(choice), worth(value)));
    let bust = advice.bust.map(|chance| t!(voice, "bust-chance", chance = percent(chance, 1)));
    std::iter::once(t!(voice, "best-move", choice = voice.choice(advice.best()))).chain(values).chain(bust).collect()
}

pub fn hint(voice: &Voice, Hint { turn, advice, bet }: &Hint) -> Message {
    Message {
        footer: Some(t!(voice, "hint-footer")),
        ..Message::private(advice_lines(voice, advice, Some(*bet)).join("\n"))
    }
    .titled(t!(voice, "versus", hand = voice.ranks(&turn.hand), up = turn.up))
}

pub fn review(voice: &Voice, Review { round, bet, moves: decisions }: &Review) -> Message {
    let cost = |bets: f64| voice.money(grouped(format_args!("{:.2}", bets * bet.chips().as_f64())));
    let lines = decisions.iter().take(REVIEWED).map(|ReviewedMove { turn, choice, judgement }| {
        let (position, choice) =
            (t!(voice, "versus", hand = voice.ranks(&turn.hand), up = turn.up), voice.choice(*choice));
        let line = if judgement.cost == 0.0 {
            t!(voice, "review-best", position = position, choice = choice)
        } else {
            t!(
                voice,
                "review-mistake",
                position = position,
                choice = choice,
                best = voice.choice(judgement.best),
                cost = cost(judgement.cost)
            )
        };
        match judgement.by {
            Chooser::Player => line,
            Chooser::Helped => format!("{line} · {}", t!(voice, "review-helped")),
            Chooser::Timeout => format!("{line} · {}", t!(voice, "timed-out")),
        }
    });
    let total: f64 = decisions.iter().map(|made| made.judgement.cost).sum();
    let verdict = match decisions.len() {
        0 => t!(voice, "review-nothing"),
        _ if total == 0.0 => t!(voice, "review-perfect"),
        _ => t!(voice, "review-total", cost = cost(total)),
    };
    let lines = lines.chain((decisions.len() > REVIEWED).then(|| "…".into())).chain([verdict]);
    Message::private(lines.collect::<Vec<_>>().join("\n")).titled(t!(voice, "review-title", id = round))
}

pub fn help(voice: &Voice, Help { rules, settings }: &Help) -> Message {
    let (min, max) = (grouped(settings.min_bet.get()), voice.chips(settings.max_bet.chips()));
    let field = |name: &str, text: String| (t!(voice, format!("help-{name}-title")), text);
    Message {
        title: Some(t!(voice, "help-title")),
        fields: vec![
            (t!(voice, "rules-title", rules = rules), voice.rules(rules)),
            field("play", t!(voice, "help-play", lobby = LOBBY_TIME.as_secs(), turn = TURN_TIME.as_secs())),
            field(
                "money",
                t!(voice, "help-money", min = min, max = max, debt = if settings.debt { "yes" } else { "no" }),
            ),
            field("learn", t!(voice, "help-learn")),
        ],
        ..Message::private(t!(voice, "help-game"))
    }
}
