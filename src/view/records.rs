//! Statistics, history, rankings, proofs and erasure.

use super::picture::{Line, Plot};
use super::voice::{grouped, mention, percent, quote};
use super::{Button, Emphasis, File, Message, Press, Tone, Voice, t};
use crate::casino::RANKED_AFTER;
use crate::casino::fairness::Fairness;
use crate::casino::records::{History, Leader, Leaderboard, Stats};
use crate::rules::Chips;
use crate::store::{Entry, EntryKind, Ranking, Score, UserId};

pub fn stats(voice: &Voice, &Stats { player, ref tally, winnings_by_hand: ref course }: &Stats) -> Message {
    if tally.hands == 0 {
        return Message::public(t!(voice, "stats-none", player = mention(player)));
    }
    let record = t!(
        voice,
        "stats-record",
        hands = grouped(tally.hands),
        wins = grouped(tally.wins),
        share = percent(tally.wins as f64 / tally.hands as f64, 1),
        losses = grouped(tally.losses),
        pushes = grouped(tally.hands - tally.wins - tally.losses),
        blackjacks = grouped(tally.blackjacks),
        streak = tally.streak.unsigned_abs(),
        run = if tally.streak < 0 { "losses" } else { "wins" },
        best = tally.best_streak,
        worst = tally.worst_streak.unsigned_abs(),
    );
    let accuracy =
        if tally.decisions == 0 { "–".into() } else { percent(tally.best_moves as f64 / tally.decisions as f64, 1) };
    let causes = t!(
        voice,
        "stats-causes",
        accuracy = accuracy,
        best = grouped(tally.best_moves),
        decisions = grouped(tally.decisions),
        house = voice.worth(tally.expected),
        mistakes = voice.worth(-tally.mistakes),
        luck = voice.worth(tally.luck()),
    );
    let points = std::iter::once((0.0, 0.0)).chain(course.iter().map(|&(hand, net)| (hand as f64, net.as_f64())));
    let plot = Plot {
        lines: vec![Line {
            name: format!("net {}", grouped(format_args!("{:+}", tally.net))),
            points: points.collect(),
        }],
        band: None,
    };
    Message {
        title: Some(t!(voice, "stats-title")),
        fields: vec![(t!(voice, "stats-record-title"), record), (t!(voice, "stats-causes-title"), causes)],
        tone: Tone::of(tally.net),
        picture: Some(File { name: "winnings.png", alt: t!(voice, "stats-alt"), bytes: plot.png() }),
        ..Message::public(t!(voice, "stats-net", player = mention(player), net = voice.net(tally.net)))
    }
}

fn pages(voice: &Voice, back: Option<Press>, on: Option<Press>) -> Vec<Vec<Button>> {
    let buttons = [(back, "button-previous"), (on, "button-next")].into_iter();
    let row: Vec<Button> =
        buttons.filter_map(|(press, label)| Some(press?.button(t!(voice, label), Emphasis::Quiet))).collect();
    if row.is_empty() { Vec::new() } else { vec![row] }
}

pub fn history(voice: &Voice, page: &History) -> Message {
    let lines = page.entries.iter().map(|line| history_line(voice, &line.entry, line.net));
    let head =
        t!(voice, if page.entries.is_empty() { "history-none" } else { "history-head" }, player = mention(page.player));
    let turn = |cursor| Press::History(page.player, cursor);
    Message {
        title: Some(t!(voice, "history-title")),
        rows: pages(voice, page.newer.map(turn), page.older.map(turn)),
        ..Message::private(std::iter::once(head).chain(lines).collect::<Vec<_>>().join("\n"))
    }
}

fn history_line(voice: &Voice, entry: &Entry, net: Option<Chips>) -> String {
    let other = entry.other.map_or_else(|| t!(voice, "erased-player"), mention);
    let kind = if entry.kind == EntryKind::Gift && entry.amount < Chips::ZERO {
        "given".into()
    } else {
        entry.kind.to_string()
    };
    let what = t!(voice, format!("entry-{kind}"), id = entry.round.unwrap_or_default(), other = other);
    let (amount, balance) = (grouped(format_args!("{:+}", net.unwrap_or(entry.amount))), grouped(entry.balance));
    let reason = entry.reason.as_deref().map(|reason| format!(" {}", quote(reason))).unwrap_or_default();
    format!("<t:{}:d> · {what}{reason} · **{amount}** → {balance}", entry.at.as_second())
}

pub fn standings(voice: &Voice, standings: &Leaderboard) -> Message {
    let &Leaderboard { by, page, caller, .. } = standings;
    let show = |score: Score| match score {
        Score::Chips(chips) if by == Ranking::Winnings => voice.net(chips),
        Score::Chips(chips) => voice.chips(chips),
        Score::Skill(skill) => t!(voice, "skill", cost = format!("{:.4}", skill.abs())),
    };
    let leaders = standings.leaders.iter().map(|&Leader { rank: place, player, score }| {
        format!("**{}.** {} · {}", grouped(place), mention(player), show(score))
    });
    let own = match standings.own {
        Some(Leader { rank: place, score, .. }) => {
            t!(voice, "standings-own", player = mention(caller), place = grouped(place), score = show(score))
        }
        None => t!(voice, "standings-unranked", player = mention(caller)),
    };
    let empty = standings.leaders.is_empty().then(|| t!(voice, "standings-none"));
    Message {
        title: Some(t!(voice, "standings-title", by = t!(voice, format!("by-{}", by)), season = standings.season)),
        footer: Some(t!(voice, format!("standings-{}", by), least = RANKED_AFTER)),
        rows: pages(
            voice,
            page.checked_sub(1).map(|page| Press::Leaderboard(by, page)),
            standings.has_more.then(|| Press::Leaderboard(by, page + 1)),
        ),
        ..Message::public(leaders.chain(empty).chain([String::new(), own]).collect::<Vec<_>>().join("\n"))
    }
}

pub fn fairness(voice: &Voice, Fairness { commitment, secret_renewed, seed_text, proof }: &Fairness) -> Message {
    let seed = seed_text
        .as_ref()
        .map_or_else(|| t!(voice, "fairness-no-seed"), |text| t!(voice, "fairness-seed", text = quote(text)));
    let seed = if *secret_renewed { format!("{seed}\n{}", t!(voice, "fairness-renewed")) } else { seed };
    let next = (t!(voice, "fairness-next"), format!("`{commitment}`\n{seed}"));
    let Some(proof) = proof else {
        return Message { fields: vec![next], ..Message::private(t!(voice, "fairness")) }
            .titled(t!(voice, "fairness-title"));
    };
    let cards: Vec<String> = proof.cards.iter().map(ToString::to_string).collect();
    let text = t!(
        voice,
        "proof",
        secret = proof.secret,
        seed = quote(&proof.seed),
        commitment = proof.commitment,
        rules = proof.rules,
        cards = cards.join(" "),
        size = proof.rules.shoe_size() - 1,
    );
    Message { fields: vec![next], ..Message::private(text) }.titled(t!(voice, "proof-title", id = proof.round))
}

pub fn confirm_forget(voice: &Voice, &player: &UserId) -> Message {
    Message {
        rows: vec![vec![Press::Forget(player).button(t!(voice, "button-forget"), Emphasis::Danger)]],
        ..Message::private(t!(voice, "forget-confirm"))
    }
}
