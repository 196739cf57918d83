//! The plans for a round that splits.
//!
//! Four hands can be played in a hundred thousand ways. But ways that reach the same card with the same hands left have
//! the same future, so only the best of them is kept, for each total that the dealer may end on.

use super::{Deal, HandPlan};
use crate::analysis::dealer_ends;
use crate::rules::{Hand, Move, Payoff, Splits, Value};

/// How the finished hands were played, and what they win together.
#[derive(Clone, Copy)]
struct PartialPlan {
    net: Payoff,
    hands: [HandPlan; 4],
}

/// The best plan so far against each of the dealer's ends. A blackjack needs no entry, as the deal decides it.
type BestPlans = [PartialPlan; dealer_ends::BUST + 1];

/// All that the rest of the round depends on. The next hand has one card.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Progress {
    next_card: usize,
    finished_hands: u8,
    hands: u8,
    /// If every hand busts, the dealer draws no card.
    any_in_play: bool,
}

/// The states that are yet to be searched.
/// A state leads only to states at later cards, so the plans of the earliest state can no longer improve.
struct Queue(Vec<(Progress, BestPlans)>);

impl Queue {
    /// Queues the state. If it is already queued, keeps the better plan for each of the dealer's ends.
    fn offer(&mut self, progress: Progress, plans: BestPlans) {
        // The latest is first, so that the earliest can be popped.
        match self.0.binary_search_by(|(queued, _)| progress.cmp(queued)) {
            Err(index) => self.0.insert(index, (progress, plans)),
            Ok(index) => {
                let (_, kept) = &mut self.0[index];
                for (kept, plan) in kept.iter_mut().zip(plans) {
                    *kept = if plan.net > kept.net { plan } else { *kept };
                }
            }
        }
    }

    fn pop_earliest(&mut self) -> Option<(Progress, BestPlans)> {
        self.0.pop()
    }
}

/// Visits the best plans that split this pair, as their net, end and hands. Returns whether any runs out of cards.
pub(super) fn search(
    deal: &Deal<'_>,
    pair: Value,
    next_card: usize,
    visit: &mut dyn FnMut(Payoff, usize, [HandPlan; 4]),
) -> bool {
    let mut hands = [HandPlan::STAND; 4];
    hands[0].splits = 1;
    let start = Progress { next_card, finished_hands: 0, hands: 2, any_in_play: false };
    let mut queue = Queue(vec![(start, [PartialPlan { net: Payoff::ZERO, hands }; _])]);
    let mut can_run_out = false;
    while let Some((progress, plans)) = queue.pop_earliest() {
        if progress.finished_hands < progress.hands {
            can_run_out |= play_next_hand(deal, pair, progress, plans, &mut queue);
        } else if let Some((dealer, end)) = deal.dealer_plays(progress.next_card, progress.any_in_play) {
            let best = plans[dealer_ends::of(dealer)];
            visit(best.net, end, best.hands);
        } else {
            can_run_out = true;
        }
    }
    can_run_out
}

/// Queues each way to play the next hand. Returns whether it can ask for a card that is not there.
fn play_next_hand(deal: &Deal<'_>, pair: Value, progress: Progress, plans: BestPlans, queue: &mut Queue) -> bool {
    let Some(&second) = deal.cards.get(progress.next_card) else { return true };
    let Some(hand) = Hand::of([pair.into(), second.into()]) else { return true };
    let index = usize::from(progress.finished_hands);
    let next_card = progress.next_card + 1;
    let moves = deal.rules.legal_moves(&hand, Some(Splits { pair, hands: progress.hands }));
    if moves.has(Move::Split) {
        let mut plans = plans;
        for plan in &mut plans {
            plan.hands[index].splits += 1;
        }
        queue.offer(Progress { next_card, hands: progress.hands + 1, ..progress }, plans);
    }
    deal.play_hand(hand.total(), moves, next_card, |hand_plan, total, next_card| {
        let mut plans = plans;
        for (end, plan) in plans.iter_mut().enumerate() {
            plan.net = plan.net + deal.payoff(hand_plan, total, dealer_ends::total(end));
            plan.hands[index] = HandPlan { splits: plan.hands[index].splits, ..hand_plan };
        }
        let finished_hands = progress.finished_hands + 1;
        let any_in_play = progress.any_in_play || !total.is_bust();
        queue.offer(Progress { next_card, finished_hands, any_in_play, ..progress }, plans);
    })
}
