//! The lines of a round that splits.
//!
//! Four hands can be played in a hundred thousand ways. But ways that reach the same card with the same hands left go
//! on alike, so only the best of them is kept, for each total that the dealer may end on.

use super::{HandPlan, Table};
use crate::rules::{Hand, Move, Payoff, Splits, Total, Value};

/// 17 to 21, and a bust.
const DEALER_ENDS: usize = 6;

/// The hands that are finished, and what they win together.
#[derive(Clone, Copy)]
struct Way {
    net: Payoff,
    hands: [HandPlan; 4],
}

/// All that the rest of the round depends on. The next hand has one card.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Stage {
    next: usize,
    finished: u8,
    hands: u8,
    /// If every hand busts, the dealer draws no card.
    any_in_play: bool,
}

/// The stages that are yet to be gone on from, the earliest last.
struct Open(Vec<(Stage, [Way; DEALER_ENDS])>);

impl Open {
    fn offer(&mut self, stage: Stage, ways: [Way; DEALER_ENDS]) {
        match self.0.binary_search_by(|(other, _)| stage.cmp(other)) {
            Err(index) => self.0.insert(index, (stage, ways)),
            Ok(index) => {
                for (kept, way) in self.0[index].1.iter_mut().zip(ways) {
                    *kept = if way.net > kept.net { way } else { *kept };
                }
            }
        }
    }
}

/// Visits the best lines that split this pair, as their net, end and hands. Returns whether one runs out of cards.
pub(super) fn search(
    table: &Table<'_>,
    pair: Value,
    next: usize,
    visit: &mut dyn FnMut(Payoff, usize, [HandPlan; 4]),
) -> bool {
    let mut hands = [HandPlan::STAND; 4];
    hands[0].splits = 1;
    let start = Stage { next, finished: 0, hands: 2, any_in_play: false };
    let mut open = Open(vec![(start, [Way { net: Payoff::ZERO, hands }; DEALER_ENDS])]);
    let mut can_run_out = false;
    while let Some((stage, ways)) = open.0.pop() {
        if stage.finished < stage.hands {
            can_run_out |= play_next_hand(table, pair, stage, ways, &mut open);
            continue;
        }
        let ending = if stage.any_in_play { table.dealer_draws(stage.next) } else { Some((table.dealer, stage.next)) };
        match ending {
            Some((dealer, end)) => {
                let way = ways[usize::from(dealer.points().clamp(17, 22) - 17)];
                visit(way.net, end, way.hands);
            }
            None => can_run_out = true,
        }
    }
    can_run_out
}

/// Returns whether the hand can ask for a card that is not there.
fn play_next_hand(table: &Table<'_>, pair: Value, stage: Stage, ways: [Way; DEALER_ENDS], open: &mut Open) -> bool {
    let Some(hand) = table.cards.get(stage.next).and_then(|&second| Hand::of([pair.into(), second.into()])) else {
        return true;
    };
    let index = usize::from(stage.finished);
    let next = stage.next + 1;
    let moves = table.rules.legal_moves(&hand, Some(Splits { pair, hands: stage.hands }));
    if moves.has(Move::Split) {
        let mut ways = ways;
        ways.iter_mut().for_each(|way| way.hands[index].splits += 1);
        open.offer(Stage { next, hands: stage.hands + 1, ..stage }, ways);
    }
    table.play_hand(hand.total(), moves, next, |plan, total, next| {
        let mut ways = ways;
        for (way, points) in ways.iter_mut().zip(17..) {
            way.net = way.net + table.payoff(plan, total, Total::new(points, false));
            way.hands[index] = HandPlan { splits: way.hands[index].splits, ..plan };
        }
        let any_in_play = stage.any_in_play || !total.is_bust();
        open.offer(Stage { next, finished: stage.finished + 1, any_in_play, ..stage }, ways);
    })
}
