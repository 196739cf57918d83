//! Commitments and proofs.

use super::format::{joined, quote};
use super::{Locale, Message, t};
use crate::casino::fairness::{Fairness, Proof};

/// The answer to `/verify`.
pub fn commitment_and_proof(locale: &Locale, fairness: &Fairness) -> Message {
    let mut next = vec![quote(&fairness.commitment)];
    next.push(match &fairness.seed_text {
        Some(text) => t!(locale, "fairness-seed", text = quote(text)),
        None => t!(locale, "fairness-no-seed"),
    });
    if fairness.secret_renewed {
        next.push(t!(locale, "fairness-renewed"));
    }
    let message = match &fairness.proof {
        Some(hand) => proof(locale, hand),
        None => Message::private(t!(locale, "fairness")).titled(t!(locale, "fairness-title")),
    };
    message.with_field(t!(locale, "fairness-next"), next.join("\n"))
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
