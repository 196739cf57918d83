use blackjack_bot::analysis::Strategy;
use blackjack_bot::rules::{Bet, Round, Rules, Secret, Shoe, Sight};
use blackjack_bot::view::picture;

use crate::{cpu, percentile};

/// Every position of 2,000 rounds, with the first drawing of each card counted in.
pub fn run() {
    let chart = Strategy::Basic.chart(&Rules::CASINO);
    for (seats, rounds) in [(1, 2000), (7, 100)] {
        let mut sights = Vec::new();
        for _ in 0..rounds {
            let mut round = Round::new(Rules::CASINO, seats);
            let mut shoe = Shoe::new(&Secret::new(rand::random()), "", &Rules::CASINO);
            while !round.is_over() {
                if let Some(turn) = round.turn() {
                    round.play(chart.choose(&turn.hand, turn.up, turn.moves)).unwrap();
                }
                shoe.deal_to(&mut round);
                sights.push(Sight::of(&round).unwrap());
            }
        }
        let began = cpu(std::process::id());
        let bets = Vec::from_iter(
            (0..seats).map(|seat| picture::Stake { bet: Bet::default(), position: (seats > 1).then_some(seat) }),
        );
        let sizes: Vec<f64> = sights.iter().map(|sight| picture::round(sight, &bets).len() as f64 / 1000.0).collect();
        let each = (cpu(std::process::id()) - began) * 1000.0 / sights.len() as f64;
        let [median, high, most] = [0.5, 0.99, 0.999_999].map(|share| percentile(sizes.clone(), share));
        println!("{seats} seats: {each:.3} ms of CPU; median {median:.1} KB, p99 {high:.1} KB, most {most:.1} KB");
    }
}
