//! Counting cards, and a bankroll's risk.

use blackjack_bot::analysis::{Bets, Experiment, Forecast, Report, Session, Spread, Strategy, Tags, Terms};
use blackjack_bot::input::CountingError;
use blackjack_bot::input::TypedCounting;
use blackjack_bot::rules::{Bet, Card, Chips, Round, Rules};
use rand::prelude::*;

use crate::report;

fn basic(rules: &str, bet: i64, rounds: u64, seed: u64) -> Experiment {
    let terms = Terms::new(rules.parse().unwrap(), Strategy::Basic, Bet::new(bet).unwrap());
    Experiment { terms, rounds, seed, penetration: 0.0, counting: None, pace: 100 }
}

fn forecast(experiment: &Experiment, session: Session) -> Forecast {
    Report::of(experiment.clone(), Some(session), |_| {}).forecast.unwrap()
}

fn hi_lo(rounds: u64) -> Experiment {
    let counting =
        TypedCounting { count: Some("Hi-Lo"), spread: Some("2:2 3:4 4:8"), indices: None }.read(None).unwrap();
    Experiment { penetration: 75.0, counting, ..basic("casino surrender=no", 1, rounds, 4) }
}

#[test]
fn hi_lo_matches_the_reference() {
    let experiment = hi_lo(20_000_000);
    let rounds = 2e7_f64;
    let Report { estimate, earnings, .. } = report(&experiment);
    let reference: Vec<Vec<f64>> = include_str!("../data/true-counts.csv")
        .lines()
        .skip(1)
        .map(|line| line.split(',').map(|cell| cell.parse().unwrap()).collect())
        .collect();
    assert_eq!(estimate.by_count().len(), reference.len());
    for (row, expected) in estimate.by_count().iter().zip(reference) {
        let error = (expected[3] / (rounds * expected[1])).sqrt();
        assert!(
            (row.share / expected[1] - 1.0).abs() < 0.05 && (row.win.value - expected[2]).abs() < 4.0 * error,
            "{row:?}"
        );
    }
    assert!((earnings.mean - 0.00469).abs() < 4.0 * 2.448 / rounds.sqrt());
    assert!((earnings.deviation - 2.448).abs() < 0.01 && (earnings.average_bet - 1.5).abs() < 0.005);
}

#[test]
fn a_run_of_any_length_gets_as_deep_into_the_shoe_as_a_long_one() {
    for (rounds, runs) in [(1, 300), (50, 50), (1_000, 50), (5_000, 30)] {
        let average_bet = |seed| {
            let experiment = Experiment { seed, ..hi_lo(rounds) };
            report(&experiment).earnings.average_bet
        };
        let mean = (0..runs).map(average_bet).sum::<f64>() / runs as f64;
        // A bet's deviation is 1.5, and a run has up to 128 independent shoes.
        let error = 1.5 / ((runs * rounds.min(128)) as f64).sqrt();
        assert!((mean - 1.5).abs() < 3.5 * error, "{rounds}: {mean}");
    }
}

#[test]
fn counting_changes_no_card() {
    let counted = hi_lo(300_000);
    let plain = Experiment { counting: None, ..counted.clone() };
    let [counted, plain] = [counted, plain].map(|experiment| report(&experiment).estimate);
    assert_eq!((counted.edge().value, counted.wins_and_losses()), (plain.edge().value, plain.wins_and_losses()));
}

#[test]
fn tags_and_spreads_are_read_or_refused() {
    assert_eq!("-1, +1 1 1 1 1 0 0 0 −1".parse::<Tags>(), "hilo".parse());
    assert!(matches!("1 1 1".parse::<Tags>(), Err(CountingError::BadTags(_))));
    let spread: Spread = "4: 8, -1=0; 2:2".parse().unwrap();
    assert_eq!([-2, -1, 1, 2, 9].map(|count| spread.units(count)), [1, 0, 0, 2, 8]);
    assert_eq!("2:2 2:4".parse::<Spread>(), Err(CountingError::RepeatedCount(2)));
    assert_eq!("8-1".parse::<Bets>(), Err(CountingError::BadStep("8-1".into())));
    assert!(
        ["1-8", "1 – 8", "1~8", "1 to 8"]
            .iter()
            .all(|typed| typed.parse() == Ok(Bets::BestBetween { least: 1, most: 8 }))
    );
    assert_eq!(
        TypedCounting { count: Some("hi-lo"), spread: None, indices: None }.read(Some(0.0)),
        Err(CountingError::NeedsPenetration)
    );
}

#[test]
fn counts_are_known_by_name_and_read_back_as_they_are_shown() {
    for (name, from_two) in [
        ("Hi-Opt I", "2:0 3:1 4:1 5:1 6:1 7:0 8:0 9:0 10:-1 A:0"),
        ("hi-opt-2", "2:1 3:1 4:2 5:2 6:1 7:1 8:0 9:0 T:-2 A:0"),
        ("Zen Count", "2=1, 3=1, 4=2, 5=2, 6=2, 7=1, 8=0, 9=0, 10=-2, A=-1"),
        ("Omega II", "2:1 3:1 4:2 5:2 6:2 7:1 8:0 9:-1 10:-2 A:0"),
        ("Wong Halves", "2:.5 3:1 4:1 5:1.5 6:1 7:.5 8:0 9:-.5 10:-1 A:-1"),
    ] {
        let tags: Tags = name.parse().unwrap();
        assert_eq!([from_two.parse(), tags.to_string().parse()], [Ok(tags), Ok(tags)], "{name}");
    }
    assert!(Tags::NAMED.iter().all(|(name, tags)| name.parse() == Ok(*tags)));
}

#[test]
fn unbalanced_tags_are_refused() {
    for typed in ["KO", "-1 1 1 1 1 1 1 0 0 -1", "0 1 1 1 1 0 0 0 -1 0"] {
        assert!(matches!(typed.parse::<Tags>(), Err(CountingError::Unbalanced(_))), "{typed}");
    }
}

#[test]
fn a_forecast_does_not_take_a_short_run_s_luck_for_the_odds() {
    for seed in [1, 2] {
        let experiment = basic("casino", 25, 200, seed);
        let end = *forecast(&experiment, Session::default()).bands.last().unwrap();
        // Nine in ten are within 1.645 deviations, of 1.14 bets a round.
        assert!(
            end.rounds == 200 && (end.median + 17.0).abs() < 13.0 && (end.high - end.low - 1326.0).abs() < 30.0,
            "{end:?}"
        );
    }
}

#[test]
fn the_chance_of_ruin_matches_sessions_that_are_played() {
    let experiment = basic("casino decks=1", 10, 100, 3);
    let session = Session { rounds: Some(100), bankroll: Some(Chips::whole(100)) };
    let forecast = forecast(&experiment, session).ruin.unwrap().in_session.value;

    let rules: Rules = experiment.terms.rules;
    let mut random = StdRng::seed_from_u64(1);
    let mut deck: Vec<Card> = (0..52).map(Card::numbered).collect();
    let mut is_ruined = || {
        let mut tenths = 100;
        (0..100).any(|_| {
            let mut round = Round::new(rules, 1);
            let cards = (0..52).map(|index| {
                deck.swap(index, random.random_range(index..52));
                deck[index]
            });
            experiment.terms.chart.play(&mut round, cards);
            tenths += round.net(0).unwrap().tenths();
            tenths <= 0
        })
    };
    let played = (0..10_000).filter(|_| is_ruined()).count() as f64 / 1e4;
    assert!((forecast - played).abs() < 0.015 && played > 0.3, "{forecast} against {played}");
}

#[test]
fn a_counter_s_big_bets_come_in_runs_that_raise_the_chance_of_ruin() {
    let counting =
        TypedCounting { count: Some("hi-lo"), spread: Some("1:2 2:4 3:8 4:12"), indices: None }.read(None).unwrap();
    let experiment = Experiment { counting, ..hi_lo(100) };
    for (bankroll, reference, margin) in [(100, 0.0179, 0.0012), (150, 0.0024, 0.0004)] {
        let session = Session { rounds: Some(100), bankroll: Some(Chips::whole(bankroll)) };
        let ruin = forecast(&experiment, session).ruin.unwrap();
        assert!((ruin.in_session.value - reference).abs() < margin, "{ruin:?}");
    }
}

#[test]
fn a_range_of_bets_gets_a_ramp_that_no_single_change_improves() {
    for (typed, least, most) in [("1-8", 1, 8), ("0-4", 0, 4)] {
        let counting = TypedCounting { count: Some("hi-lo"), spread: Some(typed), indices: None }.read(None).unwrap();
        let found = report(&Experiment { counting, ..hi_lo(50_000_000) });
        assert_eq!(([-50, 50].map(|count| found.spread.units(count))), [least, most]);
        assert_eq!(found.spread.to_string().parse(), Ok(found.spread.clone()));
        let score = found.earnings.score().unwrap();
        for (changed, by) in (-1..=6).flat_map(|count| [(count, -1), (count, 1)]) {
            let units = |count| {
                (found.spread.units(count).saturating_add_signed(by * i16::from(count == changed))).clamp(least, most)
            };
            let other: Spread =
                (-50..=50).map(|count| format!("{count}:{} ", units(count))).collect::<String>().parse().unwrap();
            assert!(
                found.estimate.earnings(&other).score().unwrap_or(0.0) < score * 1.02,
                "{} at {changed}",
                found.spread
            );
        }
    }
}
