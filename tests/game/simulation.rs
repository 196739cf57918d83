//! The simulator.

use blackjack_bot::analysis::{Chart, Estimate, Experiment, ListResult, ListTerms, Odds, Strategy, Terms};
use blackjack_bot::input::ChartFile;
use blackjack_bot::rules::{Bet, Rank, Rules};
use rand::prelude::*;

use crate::{all_rules, report};

fn estimate(rules: &str, strategy: Strategy, rounds: u64, penetration: f64, threads: usize) -> Estimate {
    let rules: Rules = rules.parse().unwrap();
    let experiment = Experiment {
        terms: Terms::new(rules, strategy, Bet::default()),
        rounds,
        seed: 5,
        penetration,
        counting: None,
        pace: 100,
    };
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| report(&experiment).estimate)
}

/// A chart that makes every kind of move somewhere.
fn random_chart(random: &mut StdRng) -> Chart {
    let rows = include_str!("../data/basic-chart.csv").lines().enumerate().map(|(index, line)| {
        let codes =
            &["H", "S", "Dh", "Ds", "Rh", "Rs", "P", "P", "P", "Rp"][..if line.starts_with("pair") { 10 } else { 6 }];
        let cells = line
            .split(',')
            .enumerate()
            .map(|(column, cell)| if index == 0 || column < 2 { cell } else { codes.choose(random).unwrap() });
        cells.collect::<Vec<_>>().join(",") + "\n"
    });
    ChartFile::read(rows.collect::<String>().as_bytes(), &Rules::CASINO).unwrap().chart
}

/// Long lists and the simulator share one automaton. The number of decks does not enter it.
#[test]
fn the_automaton_settles_each_round_as_the_engine_does_under_all_rules() {
    let mut random = StdRng::seed_from_u64(1);
    let cards: Vec<Rank> = (0..50_040).map(|_| Rank::new(random.random_range(1..=13)).unwrap()).collect();
    for rules in all_rules().into_iter().filter(|rules| rules.decks() == 1) {
        let chart = random_chart(&mut random);
        let cards = &cards[random.random_range(0..40)..];
        let terms = ListTerms::Chart(Terms::new(rules, Strategy::Chart(chart), Bet::default()));
        let result = ListResult::play(cards, &terms);
        let mut used = 0;
        let mut blackjacks = 0;
        let engine = result.played_rounds(cards, &terms).map(|played| {
            let seat = &played.round.seats()[0];
            let dealer = played.round.dealer();
            used += dealer.cards().len() + seat.hands().iter().map(|held| held.hand.cards().len()).sum::<usize>();
            blackjacks += usize::from(seat.has_blackjack() && !dealer.is_two_card_21());
            played.money
        });
        assert!(result.path().skip(1).eq(engine), "{rules}");
        assert_eq!((result.unused, result.blackjacks), (cards.len() - used, blackjacks), "{rules}");
    }
}

#[test]
fn simulated_edges_agree_with_exact_ones() {
    let wild = Strategy::Chart(random_chart(&mut StdRng::seed_from_u64(2)));
    for (rules, strategy) in [
        ("classic", Strategy::Simple),
        ("classic double=9-11 hands=3 das=yes blackjack=6:5", Strategy::Basic),
        ("casino surrender=no", Strategy::Basic),
        ("casino decks=2 soft17=hit das=no", Strategy::NeverBust),
        ("vegas decks=2", Strategy::Basic),
        ("european", Strategy::Basic),
        ("casino decks=1", wild),
    ] {
        let exact = Odds::of(&rules.parse().unwrap()).edge_of(&strategy.chart(&rules.parse().unwrap()));
        let found = estimate(rules, strategy, 10_000_000, 0.0, 2);
        assert!(
            (found.edge().value - exact).abs() < 4.0 * found.edge().error,
            "{rules}: {} against {exact}",
            found.edge().value
        );
    }
}

#[test]
fn a_cut_shoe_matches_the_published_figures() {
    let found = estimate("casino surrender=no", Strategy::Basic, 10_000_000, 75.0, 2);
    assert!((found.edge().value - 0.004302).abs() < 4.0 * found.edge().error);
    assert!((found.earnings(&Default::default()).deviation - 1.154).abs() < 0.002);
}

#[test]
fn the_seed_alone_decides_the_result() {
    let [one, three] = [1, 3].map(|threads| estimate("casino", Strategy::Basic, 1_700_001, 75.0, threads));
    assert_eq!(one, three);
}

#[test]
fn exactly_the_rounds_asked_for_are_played_even_to_the_last_card() {
    for rounds in [1, 7, 968, 969, 5_000, 600_000] {
        assert_eq!(estimate("casino decks=1", Strategy::Basic, rounds, 100.0, 1).rounds(), rounds);
    }
}
