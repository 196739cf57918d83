//! Commitments and proofs.

use super::format::{grouped, joined, quote};
use super::{Locale, Message, t};
use crate::casino::fairness::{Evidence, Fairness, NextHands, Proof};

/// The answer to `/verify`.
pub fn commitment_and_proof(locale: &Locale, fairness: &Fairness) -> Message {
    let message = match &fairness.round {
        Some(Evidence::Finished(hand)) => proof(locale, hand),
        Some(Evidence::Open { round, commitment, seed }) => {
            let text = t!(locale, "proof-open", commitment = commitment, seed = quote(seed));
            Message::private(text).titled(t!(locale, "proof-title", id = round.to_string()))
        }
        None => Message::private(t!(locale, "fairness")).titled(t!(locale, "fairness-title")),
    };
    let mut lines = match &fairness.next_hands {
        Some(next) => next_hands(locale, next),
        None => vec![t!(locale, "fairness-after-the-hand")],
    };
    lines.push(match &fairness.seed_text {
        Some(text) => t!(locale, "fairness-seed", text = quote(text)),
        None => t!(locale, "fairness-no-seed"),
    });
    message.with_field(t!(locale, "fairness-next"), lines.join("\n"))
}

fn next_hands(locale: &Locale, next: &NextHands) -> Vec<String> {
    let mut lines = vec![t!(locale, "fairness-commitment", commitment = &next.commitment, hands = grouped(next.count))];
    if next.is_renewed {
        lines.push(t!(locale, "fairness-renewed"));
    }
    if let Some(seed) = &next.seed {
        lines.push(t!(locale, "fairness-next-seed", seed = quote(seed)));
    }
    lines
}

fn proof(locale: &Locale, proof: &Proof) -> Message {
    let mut text = t!(
        locale,
        "proof",
        secret = &proof.secret,
        seed = quote(&proof.seed),
        commitment = &proof.commitment,
        rules = proof.rules.to_string(),
        cards = quote(&joined(&proof.cards, " ")),
        size = proof.rules.shoe_size() - 1,
    );
    // The order of the seats' moves matters only if a seat other than the first has moved.
    if proof.order.iter().any(|&seat| seat > 0) {
        let seats = joined(proof.order.iter().map(|seat| seat + 1), " ");
        text = format!("{text}\n{}", t!(locale, "proof-order", seats = seats));
    }
    if proof.cards.len() > proof.rules.shoe_size() {
        let shoes = proof.cards.len().div_ceil(proof.rules.shoe_size());
        text = format!("{text}\n{}", t!(locale, "proof-shoes", shoes = shoes));
    }
    Message::private(text).titled(t!(locale, "proof-title", id = proof.round.to_string()))
}
