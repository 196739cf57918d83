//! Index plays.

use blackjack_bot::analysis::{Chart, Counting, Experiment, Indices, Row, Strategy, Terms};
use blackjack_bot::input::{CountingError, NamedHand, TypedCounting};
use blackjack_bot::rules::{Bet, Card, Hand, Move, Round, Rules, Turn, Value};
use rand::prelude::*;

use crate::report;

fn counting(indices: &str) -> Result<Counting, CountingError> {
    let typed = TypedCounting { count: Some("hi-lo"), spread: Some("1:2 2:4 3:8 4:12"), indices: Some(indices) };
    Ok(typed.read(None)?.unwrap())
}

fn listed(indices: &str) -> Result<String, CountingError> {
    Ok(counting(indices)?.indices.listed().join(", "))
}

fn turn(cards: &str, up: u8) -> Turn {
    let hand = Hand::of(NamedHand::read(cards).unwrap().cards.into_iter().map(Card::from)).unwrap();
    Turn { seat: 0, hand_index: 0, hand, up: Value::from_points(up), moves: Rules::CASINO.legal_moves(&hand, None) }
}

fn experiment(rules: &str, indices: &str, rounds: u64) -> Experiment {
    let terms = Terms::new(rules.parse().unwrap(), Strategy::Basic, Bet::default());
    Experiment { terms, rounds, seed: 2, penetration: 75.0, counting: counting(indices).ok(), pace: 100 }
}

#[test]
fn the_illustrious_18_match_the_reference() {
    let experiment = experiment("casino surrender=no", "i18", 40_000_000);
    let earnings = report(&experiment).earnings;
    // Without them the win is 0.0118, which is nine standard errors away.
    assert!((earnings.mean - 0.01717).abs() < 0.002, "{}", earnings.mean);
    assert!((earnings.deviation - 3.909).abs() < 0.015, "{}", earnings.deviation);
}

#[test]
fn a_play_is_made_from_its_count_and_after_a_surrender_or_a_split() {
    let chart = Strategy::Basic.chart(&Rules::CASINO);
    let indices =
        counting("i18, surrender 15 v 10 at 0, 14 v 10 at 3, stand 12 v 4 at -2, hit 16 v 9 below 2").unwrap().indices;
    for (cards, up, count, expected) in [
        ("10 6", 10, 5, Move::Surrender),
        ("8 8", 10, 5, Move::Split),
        ("10 4 2", 10, 0, Move::Stand),
        ("10 4 2", 10, -1, Move::Hit),
        ("A 5", 10, 5, Move::Hit),
        ("5 5", 10, 4, Move::Double),
        ("5 3 2", 10, 4, Move::Hit),
        ("K 10", 6, 4, Move::Split),
        ("K 10", 6, 3, Move::Stand),
        ("10 2", 5, -2, Move::Stand),
        ("10 2", 5, -3, Move::Hit),
        ("6 6", 5, -3, Move::Split),
        ("10 5", 10, -1, Move::Hit),
        ("10 5", 10, 4, Move::Surrender),
        ("10 4", 10, 3, Move::Surrender),
        ("10 2", 4, -2, Move::Stand),
        ("10 2", 4, -3, Move::Hit),
        ("10 4 2", 9, 1, Move::Hit),
        ("10 4 2", 9, 2, Move::Stand),
    ] {
        assert_eq!(indices.choose(&chart, &turn(cards, up), count), expected, "{cards} v {up} at {count}");
    }
}

#[test]
fn holding_back_a_double_or_a_split_neither_stands_on_11_nor_hits_20() {
    let chart = Strategy::Basic.chart(&Rules::CASINO);
    let indices = counting("hit 11 v 6 below -4, stand tt v 6 below 4, stand soft 19 v 6 below 1").unwrap().indices;
    for (cards, count, expected) in [
        ("5 6", -5, Move::Hit),
        ("5 6", -4, Move::Double),
        ("5 4 2", 0, Move::Hit),
        ("K K", 5, Move::Stand),
        ("A 4 4", 5, Move::Stand),
    ] {
        assert_eq!(indices.choose(&chart, &turn(cards, 6), count), expected, "{cards} at {count}");
    }
}

/// The mean and the deviation of flat bets, from real cards on the round engine.
fn played_plainly(experiment: &Experiment, rounds: usize) -> (f64, f64) {
    let Counting { tags, indices, .. } = experiment.counting.clone().unwrap();
    let mut random = StdRng::seed_from_u64(1);
    let mut shoe: Vec<Card> = Vec::new();
    let mut results = Vec::new();
    while results.len() < rounds {
        if shoe.len() <= 26 {
            shoe = (0..104).map(Card::numbered).collect();
            shoe.shuffle(&mut random);
        }
        let mut round = Round::new(experiment.terms.rules, 1);
        while !round.is_over() {
            let Some(turn) = round.turn() else {
                round.deal(shoe.pop().unwrap_or(Card::numbered(9))).unwrap();
                continue;
            };
            let unseen = shoe.iter().chain(&round.dealer().cards()[..1]);
            let running: f64 = unseen.map(|card| -tags.of(card.value())).sum();
            let true_count = (running * 52.0 / (shoe.len() + 1) as f64).floor() as i16;
            round.play(indices.choose(&experiment.terms.chart, &turn, true_count)).unwrap();
        }
        results.push(round.net(0).unwrap().bets());
    }
    let mean = |of: fn(f64) -> f64| results.iter().map(|&net| of(net)).sum::<f64>() / rounds as f64;
    (mean(|net| net), (mean(|net| net * net) - mean(|net| net).powi(2)).sqrt())
}

#[test]
fn the_simulator_makes_index_plays_as_the_engine_does_and_never_sees_the_hole_card() {
    // These are costly near a count of 0, where the hole card would tip the count.
    let plays = "insure at 0, split TT v 10 at 0, TT v 9 below 1, TT v A at 1, double 12-16 v 10 at 0, 4-9 v 8 at -1, \
        hit 17-20 v 10 below 0, 17-20 v 7 below 1, surrender 12-20 v 6 at 2, stand 12-16 v 10 at -2";
    for rules in ["casino decks=2", "european decks=2"] {
        let experiment = experiment(rules, plays, 4_000_000);
        let earnings = report(&experiment).estimate.earnings(&Default::default());
        let (mean, deviation) = played_plainly(&experiment, 1_000_000);
        assert!((earnings.mean - mean).abs() < 0.005, "{rules}: {} against {mean}", earnings.mean);
        assert!((earnings.deviation - deviation).abs() < 0.005, "{rules}: {} against {deviation}", earnings.deviation);
    }
}

#[test]
fn the_most_plays_fit_beside_the_chart_with_the_most_states() {
    let cells = (2..=11).flat_map(|up| [format!("double 7-14 v {up} at 1"), format!("split 5,5-6,6 v {up} at 2")]);
    let plays = format!("insure 1, {}", cells.collect::<Vec<_>>().join(", ").replace("5,5-6,6", "55 / 66"));
    let mut experiment = experiment("european double=any hands=4 rsa=yes", &plays, 200_000);
    assert_eq!(experiment.counting.as_ref().unwrap().indices.plays.len(), Indices::MAX_PLAYS);
    use blackjack_bot::analysis::Cell::{DoubleOrHit, Split};
    experiment.terms.chart = Chart::from_fn(|row, _| if matches!(row, Row::Pair(_)) { Split } else { DoubleOrHit });
    experiment.terms.rules = "european double=any hands=4 rsa=yes decks=2".parse().unwrap();
    let (mean, _) = played_plainly(&experiment, 200_000);
    assert!((report(&experiment).estimate.edge().value + mean).abs() < 0.02);
    assert_eq!(listed(&format!("{plays}, hit 18 v 2 below 9")), Err(CountingError::TooManyPlays));
}

#[test]
fn a_list_is_read_as_people_type_it() {
    let clean = "insure at 3, stand 16 v 10 at 0, stand 12 v 2 at 3, split TT v 5 at 5, double soft 19 v A below -1";
    for typed in [
        clean,
        "Insurance: +3; Stand 16 vs. T >= 0; 12 vs 2 ≥ +3; Split 10,10 vs 5 @ 5; double A,8 v 11 < −1",
        "insure 3\nstand 16v10 0\n12v2 3\n\nsplit tens against 5 from 5\ndouble A8 v A under -1",
        "보험 3 이상, 스탠드 16 대 10 0 이상, 12대2 3이상, 스플릿 10,10 대 5 5 이상, 더블 소프트 19 대 A -1 미만",
    ] {
        assert_eq!(listed(typed).as_deref(), Ok(clean), "{typed}");
    }
    assert_eq!(listed(&listed("Illustrious 18").unwrap()), listed("i18"));
    assert!(listed("i18, stand 16 v 10 at 1").is_ok_and(|list| !list.contains("16 v 10 at 0")));
}

#[test]
fn an_unclear_play_is_refused() {
    for typed in [
        "16 v 10 at 0",
        "stand 16 v 10",
        "stand 16",
        "hit 12 v 4 at 0 or less, 13 v 2 at -1",
        "hit 12 v 4 <= 0",
        "stand 16 v 10 at 0.5",
        "split soft 18 v 5 at 1",
        "insure below 3",
        "stand 16 v 10 at 0, 11 v A at 1",
        "insure 3, 16 v 10 at 0",
        "stand 16 v 10 at 51",
    ] {
        assert!(matches!(listed(typed), Err(CountingError::BadPlay(_))), "{typed}");
    }
    assert_eq!(listed("hit 12 v 4 at 0"), Err(CountingError::HitAtIndex("hit 12 v 4 below 0".into())));
    let zen = TypedCounting { count: Some("zen"), spread: None, indices: Some("i18") };
    assert_eq!(zen.read(None), Err(CountingError::I18NeedsHiLo));
}
