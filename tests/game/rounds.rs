//! Rounds on the engine.

use blackjack_bot::rules::*;
use proptest::prelude::*;
use serde_json::json;
use strum::VariantArray;

use crate::{any_rank, any_rules, cases, ranks, seeded};

#[test]
fn casino_rounds_pay_as_listed() {
    for case in cases(include_str!("../data/casino-rounds.jsonl")) {
        let mut round = Round::new(case["rules"].as_str().unwrap().parse().unwrap(), 1);
        let mut cards = ranks(&case["cards"]).into_iter();
        let mut moves =
            case["moves"].as_array().unwrap().iter().map(|name| name.as_str().unwrap().parse::<Move>().unwrap());
        while !round.is_over() {
            match round.turn() {
                None => round.deal(cards.next().unwrap().into()).unwrap(),
                Some(_) => round.play(moves.next().unwrap()).unwrap(),
            }
        }
        let net = Bet::new(case["bet"].as_i64().unwrap()).unwrap() * round.net(0).unwrap();
        assert_eq!((net.to_string(), cards.len(), moves.len()), (case["net"].to_string(), 0, 0), "{case}");
    }
}

#[test]
fn aces_count_afresh_after_each_card() {
    for (cards, points) in
        [(json!([1, 6]), 17), (json!([1, 5, 10]), 16), (json!([5, 1, 1]), 17), (json!([1, 1, 10]), 12)]
    {
        assert_eq!(Hand::of(ranks(&cards).into_iter().map(Card::from)).unwrap().total().points(), points);
    }
}

#[test]
fn payouts_are_not_rounded() {
    let paid =
        |rules: &str, bet| (Bet::new(bet).unwrap() * rules.parse::<Rules>().unwrap().blackjack_payoff()).to_string();
    assert_eq!([paid("", 5), paid("blackjack=6:5", 1), paid("blackjack=1:1", 3)], ["7.5", "1.2", "3"]);
}

#[test]
fn chips_show_a_tenth_and_a_sign_only_where_there_is_one() {
    assert_eq!(format!("{} {:+} {:+}", Chips::from_tenths(-5), Chips::whole(2), Chips::ZERO), "-0.5 +2 0");
}

#[test]
fn a_shoe_holds_every_card_and_a_second_follows_it() {
    let mut shoe = Shoe::new(&Secret::new([7; 32]), "56", &"decks=2".parse().unwrap());
    let [first, second] = [(); 2].map(|()| (0..104).map(|_| shoe.draw()).collect::<Vec<_>>());
    for card in (0..52).map(Card::numbered) {
        assert_eq!([&first, &second].map(|cards| cards.iter().filter(|&&other| other == card).count()), [2, 2]);
    }
    assert_ne!(first, second);
}

/// Plays a round to its end, and shows `watch` every decision first.
fn play(
    rules: Rules,
    seats: usize,
    cards: &[Rank],
    picks: &[usize],
    mut watch: impl FnMut(&Round, Turn),
) -> (Round, Vec<(usize, Move)>) {
    let mut round = Round::new(rules, seats);
    let mut made = Vec::new();
    let mut cards = cards.iter().cycle();
    let mut picks = picks.iter().cycle();
    loop {
        match round.turn() {
            None if round.is_over() => return (round, made),
            None => round.deal((*cards.next().unwrap()).into()).unwrap(),
            Some(turn) => {
                watch(&round, turn);
                let moves: Vec<_> = turn.moves.iter().collect();
                made.push((turn.seat, moves[picks.next().unwrap() % moves.len()]));
                round.play(made.last().unwrap().1).unwrap();
            }
        }
    }
}

/// Short cycles of cards make many pairs and long hands.
fn any_cards() -> impl Strategy<Value = Vec<Rank>> {
    prop_oneof![prop::collection::vec(any_rank(), 1..4), prop::collection::vec(any_rank(), 60)]
}

fn best_total(cards: &[Card]) -> u32 {
    let sums = cards.iter().fold(vec![0], |sums, card| {
        let counts = if card.rank.number() == 1 { vec![1, 11] } else { vec![u32::from(card.rank.number().min(10))] };
        let mut sums: Vec<u32> = sums.iter().flat_map(|sum| counts.iter().map(move |count| sum + count)).collect();
        sums.sort_unstable();
        sums.dedup();
        sums
    });
    sums.iter().copied().filter(|&sum| sum <= 21).max().unwrap_or(sums[0])
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn totals_match_brute_force(cards in prop::collection::vec(any_rank(), 0..12)) {
        let cards: Vec<Card> = cards.into_iter().map(Card::from).collect();
        let total = cards.iter().fold(Total::default(), |total, card| total.plus(card.value()));
        prop_assert_eq!(u32::from(total.points()), best_total(&cards));
    }

    #[test]
    fn every_offered_move_is_accepted_and_no_other(rules in any_rules(), seats in 1..=7usize, cards in any_cards(), picks: [usize; 9]) {
        let (mut over, _) = play(rules, seats, &cards, &picks, |round, turn| {
            for &choice in Move::VARIANTS {
                let mut tried = round.clone();
                assert_eq!(tried.play(choice).is_ok(), turn.moves.has(choice));
                assert_eq!(tried == *round, !turn.moves.has(choice));
            }
            assert!(round.clone().deal(Card::default()).is_err());
        });
        prop_assert!(Move::VARIANTS.iter().all(|&choice| over.play(choice).is_err()));
    }

    #[test]
    fn the_net_is_what_was_paid_less_what_was_staked(rules in any_rules(), seats in 1..=7usize, cards in any_cards(), picks: [usize; 9]) {
        let (round, made) = play(rules, seats, &cards, &picks, |_, _| {});
        let dealer = best_total(round.dealer().cards());
        let natural = dealer == 21 && round.dealer().cards().len() == 2;
        for (index, seat) in round.seats().iter().enumerate() {
            let staked = 10 + made.iter().filter(|made| made.0 == index).map(|made| i32::from(made.1.stake().tenths())).sum::<i32>();
            let mut paid = if seat.is_insured() && natural { 15 } else { 0 };
            for held in seat.hands() {
                let mine = best_total(held.hand.cards());
                let stake = if held.is_doubled() { 20 } else { 10 };
                let blackjack = mine == 21 && held.hand.cards().len() == 2 && seat.hands().len() == 1;
                paid += if blackjack && natural {
                    10
                } else if blackjack {
                    10 + i32::from(rules.blackjack_payoff().tenths())
                } else if held.is_surrendered() {
                    5
                } else if mine > 21 || natural && rules.blackjack_beats_21() {
                    0
                } else if dealer > 21 || mine > dealer {
                    2 * stake
                } else if mine == dealer {
                    stake
                } else {
                    0
                };
            }
            prop_assert_eq!((i32::from(seat.staked().tenths()), i32::from(round.net(index).unwrap().tenths())), (staked, paid - staked));
        }
    }

    #[test]
    fn the_hole_card_changes_nothing_in_sight(rules in any_rules(), seats in 1..=7usize, cards in prop::collection::vec(any_rank(), 400), other in any_rank(), picks: [usize; 9]) {
        let mut swapped = cards.clone();
        swapped[seats] = other;
        let [first, second] = [cards, swapped].map(|cards| {
            let mut sights = Vec::new();
            play(rules, seats, &cards, &picks, |round, _| sights.push(Sight::of(round).unwrap()));
            sights
        });
        // A peek may end one of the two rounds early.
        prop_assert!(first.iter().zip(&second).all(|(a, b)| a == b));
        prop_assert!(rules.dealer_peeks() || first.len() == second.len());
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn seats_may_move_in_any_order_and_a_move_changes_no_other_seat(
        rules in any_rules(),
        seats in 2..=7_usize,
        secret: [u8; 32],
        picks in prop::collection::vec(any::<(usize, usize)>(), 300),
    ) {
        let mut round = Round::new(rules, seats);
        let mut shoe = Shoe::new(&Secret::new(secret), "", &rules);
        shoe.deal_to(&mut round);
        for (seat_pick, move_pick) in picks {
            let turns: Vec<Turn> = round.turns().collect();
            let Some(&first) = turns.first() else { break };
            prop_assert_eq!(round.turn(), Some(first));
            let turn = turns[seat_pick % turns.len()];
            let moves: Vec<Move> = turn.moves.iter().collect();
            let before = round.seats().to_vec();
            round.play_for(turn.seat, moves[move_pick % moves.len()]).unwrap();
            shoe.deal_to(&mut round);
            prop_assert!((0..seats).all(|seat| seat == turn.seat || round.seats()[seat] == before[seat]));
        }
        let held: usize = round.seats().iter().flat_map(Seat::hands).map(|held| held.hand.cards().len()).sum();
        prop_assert!(round.is_over() && held + round.dealer().cards().len() == shoe.drawn().len());
    }
}

fn net_of(rules: Rules, cards: serde_json::Value, moves: &str) -> f64 {
    let mut round = Round::new(rules, 1);
    let mut cards = ranks(&cards).into_iter();
    let mut moves = moves.split_whitespace().map(|name| name.parse::<Move>().unwrap());
    while !round.is_over() {
        match round.turn() {
            None => round.deal(cards.next().unwrap().into()).unwrap(),
            Some(_) => round.play(moves.next().unwrap()).unwrap(),
        }
    }
    assert_eq!((cards.len(), moves.count()), (0, 0));
    round.net(0).unwrap().bets()
}

#[test]
fn a_european_dealer_s_blackjack_takes_doubles_splits_and_21() {
    assert_eq!(net_of(Rules::EUROPEAN, json!([8, 1, 8, 10, 3, 10, 10]), "split double stand"), -3.0);
    assert_eq!(net_of(Rules::EUROPEAN, json!([10, 10, 9, 1]), "insure stand"), 0.0);
    assert_eq!(net_of(Rules::EUROPEAN, json!([1, 1, 10, 10]), ""), 0.0);
}

#[test]
fn aces_are_split_again_only_where_the_rules_allow_it() {
    assert_eq!(net_of(Rules::VEGAS, json!([1, 10, 1, 8, 1, 9, 9, 1]), "split split stand"), 1.0);
    assert_eq!(net_of(Rules::CASINO, json!([1, 10, 1, 8, 1, 9]), "split"), 0.0);
}
