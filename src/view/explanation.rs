//! A list's rounds told card by card, with the rule behind each draw.

use super::charts::row_name;
use super::format::joined;
use super::{Locale, t};
use crate::analysis::{ListTerms, PlayedList, PlayedRound, Receiver, Row, Step, Story};
use crate::rules::{Hand, Move, Outcome, Rank, Turn, Value};

/// A paragraph for each round.
pub fn rounds<'a>(
    locale: &'a Locale,
    played: &'a PlayedList,
    terms: &'a ListTerms,
) -> impl Iterator<Item = String> + 'a {
    played.result.stories(&played.list.cards, terms).zip(1_usize..).map(|(Story { steps, end }, number)| {
        let mut lines = vec![t!(locale, "explain-round", number = number)];
        lines.extend(steps.iter().map(|step| match *step {
            Step::Card { position, rank, to, hand } => card(locale, position, rank, to, &hand),
            Step::Choice(turn, choice) => decision(locale, terms, &turn, choice),
        }));
        match end {
            Some(end) => lines.extend(ending(locale, &end)),
            None => lines.push(t!(locale, "explain-void", cards = played.list.cards.len())),
        }
        lines.join("\n")
    })
}

fn card(locale: &Locale, position: usize, rank: Rank, to: Receiver, hand: &Hand) -> String {
    let number = rank.number().to_string();
    let card = if number == rank.to_string() { number } else { format!("{number} ({rank})") };
    let total = locale.total(hand.total());
    let told = match to {
        Receiver::Player => t!(locale, "explain-player", position = position, card = card, total = total),
        Receiver::SplitHand(index) => {
            t!(locale, "explain-split-hand", position = position, card = card, hand = index + 1, total = total)
        }
        Receiver::HoleCard => t!(locale, "explain-hole", position = position, card = card),
        Receiver::UpCard if rank.value() == Value::ACE => {
            t!(locale, "explain-up-ace", position = position, card = card)
        }
        Receiver::UpCard => {
            t!(locale, "explain-up", position = position, card = card, points = hand.cards()[1].value().to_string())
        }
        Receiver::Dealer(before) => {
            let rule = if before.total().points() < 17 {
                t!(locale, "explain-below-17")
            } else {
                t!(locale, "explain-soft-17")
            };
            t!(
                locale,
                "explain-dealer-draws",
                before = locale.total(before.total()),
                rule = rule,
                position = position,
                card = card,
                total = total
            )
        }
    };
    let is_players = matches!(to, Receiver::Player | Receiver::SplitHand(_));
    let stops_at_21 = is_players && hand.total().points() == 21;
    let before = Hand::of(hand.cards().iter().copied().take(hand.cards().len() - 1));
    let ace_fell = before.is_some_and(|before| before.total().is_soft()) && !hand.total().is_soft();
    let notes = [ace_fell.then(|| t!(locale, "explain-ace-falls")), stops_at_21.then(|| t!(locale, "explain-21"))];
    joined([told].into_iter().chain(notes.into_iter().flatten()), " ")
}

fn decision(locale: &Locale, terms: &ListTerms, turn: &Turn, choice: Move) -> String {
    let strategy = terms.name();
    let up = turn.up.to_string();
    let rule = match terms {
        ListTerms::Best { .. } => t!(locale, "explain-best"),
        ListTerms::Chart(_) if choice == Move::Decline => t!(locale, "explain-no-insurance", strategy = strategy),
        ListTerms::Chart(terms) => match terms.strategy.threshold(turn.up) {
            Some(0) => t!(locale, "explain-never-hits", strategy = strategy, up = up),
            Some(total) => t!(locale, "explain-threshold", strategy = strategy, up = up, total = total),
            None => t!(
                locale,
                "explain-chart",
                strategy = strategy,
                up = up,
                row = row_name(locale, Row::of(&turn.hand, turn.moves))
            ),
        },
    };
    t!(
        locale,
        "explain-choice",
        total = locale.total(turn.hand.total()),
        choice = locale.move_name(choice),
        rule = rule
    )
}

fn ending(locale: &Locale, end: &PlayedRound) -> [String; 2] {
    let dealer = end.round.dealer().total();
    let total = locale.total(dealer);
    let is_by_totals = |outcome| matches!(outcome, Outcome::Higher | Outcome::Lower | Outcome::Push);
    let dealers_end = if dealer.is_bust() {
        t!(locale, "explain-dealer-bust")
    } else if end.outcomes().any(is_by_totals) && !end.round.seats()[0].has_blackjack() {
        t!(locale, "explain-dealer-stands", total = total)
    } else {
        t!(locale, "explain-settled", total = total)
    };
    let outcomes = joined(end.outcomes().map(|outcome| locale.outcome(outcome)), " / ");
    [
        dealers_end,
        t!(
            locale,
            "explain-result",
            outcomes = outcomes,
            net = format!("{:+}", end.net),
            money = end.money.to_string()
        ),
    ]
}
