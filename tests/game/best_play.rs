//! The best that could be done with a list.

use blackjack_bot::analysis::{ListResult, ListTerms};
use blackjack_bot::rules::{Bet, Rank, Round, Rules};
use proptest::prelude::*;

use crate::{any_rules, cases, ranks, seeded};

/// Tries every move through the round engine. In tenths of the bet.
fn brute_force(round: Round, cards: &[Rank], later: &[i64]) -> i64 {
    if let Some(net) = round.net(0) {
        return i64::from(net.tenths()) + later[cards.len()];
    }
    let after = |change: &dyn Fn(&mut Round), cards: &[Rank]| {
        let mut round = round.clone();
        change(&mut round);
        brute_force(round, cards, later)
    };
    match (round.turn(), cards) {
        (Some(turn), _) => {
            turn.moves.iter().map(|choice| after(&|round| round.play(choice).unwrap(), cards)).max().unwrap()
        }
        (None, [card, rest @ ..]) => after(&|round| round.deal((*card).into()).unwrap(), rest),
        (None, []) => 0,
    }
}

#[test]
fn the_listed_cases_give_their_money() {
    let terms = ListTerms::Best { rules: Rules::CLASSIC, bet: Bet::default() };
    for case in cases(include_str!("../data/best-play.jsonl")) {
        assert_eq!(ListResult::play(&ranks(&case["cards"]), &terms).money().to_string(), case["best"].to_string());
    }
}

#[test]
fn a_list_of_one_rank_is_played_as_its_trace_says() {
    let terms = ListTerms::Best { rules: Rules::VEGAS, bet: Bet::default() };
    for rank in Rank::all() {
        let cards = vec![rank; 2_000];
        let result = ListResult::play(&cards, &terms);
        assert!(
            result.rounds() > 0
                && result.path().skip(1).eq(result.played_rounds(&cards, &terms).map(|played| played.money))
        );
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn it_equals_brute_force_and_its_trace_adds_up(
        rules in any_rules(),
        common in 1..=10_u8,
        picks in prop::collection::vec(1..=20_u8, 0..30),
    ) {
        // A common rank makes pairs and resplits.
        let cards: Vec<Rank> = picks.into_iter().map(|pick| Rank::new(if pick > 13 { common } else { pick }).unwrap()).collect();
        let mut by_cards_left = vec![0];
        for left in 1..=cards.len() {
            by_cards_left.push(brute_force(Round::new(rules, 1), &cards[cards.len() - left..], &by_cards_left));
        }
        let terms = ListTerms::Best { rules, bet: Bet::MIN };
        let result = ListResult::play(&cards, &terms);
        prop_assert_eq!(result.money().tenths(), by_cards_left[cards.len()]);
        prop_assert!(result.path().skip(1).eq(result.played_rounds(&cards, &terms).map(|played| played.money)));
    }
}
