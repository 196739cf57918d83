//! The most that legal moves can win from a list whose order is known.
//!
//! A round depends only on where it starts. So the most that can be won from each card on follows from the same figure
//! for later cards, and the list is worked through from its end. The search asks `rules` for every move and payout,
//! and the moves that it finds are played through the round engine for a trace.

mod splits;

use crate::rules::{Card, Hand, Move, Moves, Outcome, Payoff, Rank, Round, Rules, Total, Turn};

/// The player's cards, the hole card and the up card.
const CARDS_DEALT: usize = 4;

/// How many cards are searched between two checks on whether to go on. The slowest take 0.1 ms each.
const CARDS_PER_CHECK: usize = 256;

/// How one hand is played: first its splits, then its hits, and then `last` if it may still move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct HandPlan {
    splits: u8,
    hits: u8,
    last: Move,
}

impl HandPlan {
    const STAND: Self = Self { splits: 0, hits: 0, last: Move::Stand };
}

/// One way to play a round to its end.
#[derive(Clone, Copy, Debug)]
pub(super) struct RoundPlan {
    pub net: Payoff,
    /// The index of the next round's first card.
    pub end: usize,
    pub is_blackjack: bool,
    insures: bool,
    hands: [HandPlan; 4],
}

/// The best play of a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct BestPlay {
    rules: Rules,
    /// The most that can be won from each index on, in tenths of the bet.
    money: Vec<i32>,
}

impl BestPlay {
    /// Searches the whole list, unless `go_on` fails on the way.
    pub fn new<E>(rules: Rules, cards: &[Rank], go_on: impl Fn() -> Result<(), E>) -> Result<Self, E> {
        let mut best = Self { rules, money: vec![0; cards.len() + 1] };
        for start in (0..cards.len()).rev() {
            if start % CARDS_PER_CHECK == 0 {
                go_on()?;
            }
            let mut most = i32::MIN;
            let can_run_out = best.search(cards, start, |plan| most = most.max(best.worth(&plan)));
            // A round that runs out of cards is void, so it loses nothing.
            best.money[start] = if can_run_out { most.max(0) } else { most };
        }
        Ok(best)
    }

    /// Each round's plan, until the cards that were searched run out.
    pub fn plans(&self, cards: &[Rank]) -> impl Iterator<Item = RoundPlan> {
        let mut start = 0;
        std::iter::from_fn(move || {
            let mut found = None;
            self.search(cards, start, |plan| {
                if found.is_none() && self.worth(&plan) == self.money[start] {
                    found = Some(plan);
                }
            });
            start = found?.end;
            found
        })
    }

    /// What a plan wins, with the best play of the cards after it.
    #[inline(always)]
    fn worth(&self, plan: &RoundPlan) -> i32 {
        i32::from(plan.net.tenths()).saturating_add(self.money[plan.end])
    }

    /// Visits the plans that finish the round at `start`. Returns whether some way to play it runs out of cards.
    #[inline(always)]
    fn search(&self, cards: &[Rank], start: usize, mut visit: impl FnMut(RoundPlan)) -> bool {
        let Some(&[first, hole, second, up]) = cards[start..].first_chunk::<CARDS_DEALT>() else { return true };
        let rules = &self.rules;
        let dealer = Total::default().plus(hole.value()).plus(up.value());
        let dealer_has_blackjack = dealer.points() == 21;
        let insures = dealer_has_blackjack && rules.offers_insurance(up.value());
        let insurance = if insures { rules.insurance_payoff(true) } else { Payoff::ZERO };
        let mut finish = |net: Payoff, end: usize, is_blackjack: bool, hands: [HandPlan; 4]| {
            visit(RoundPlan { net: net + insurance, end, is_blackjack, insures, hands });
        };
        let next = start + CARDS_DEALT;
        let Some(hand) = Hand::of([first.into(), second.into()]) else { return true };
        if let Some(outcome) = Outcome::of_the_deal(hand.is_two_card_21(), dealer_has_blackjack, rules) {
            finish(outcome.payoff(rules), next, outcome == Outcome::Blackjack, [HandPlan::STAND; 4]);
            return false;
        }

        let deal = Deal { rules, cards, dealer };
        let moves = rules.legal_moves(&hand, None);
        let mut can_run_out = false;
        let hand_runs_out =
            deal.play_hand(hand.total(), moves, next, |plan, total, end| match deal.settle(plan, total, end) {
                Some((net, end)) => finish(net, end, false, [plan; 4]),
                None => can_run_out = true,
            });
        if moves.has(Move::Split)
            && let Some(pair) = hand.pair()
        {
            can_run_out |= splits::search(&deal, pair, next, &mut |net, end, hands| finish(net, end, false, hands));
        }
        can_run_out || hand_runs_out
    }
}

/// A round after its deal.
struct Deal<'a> {
    rules: &'a Rules,
    cards: &'a [Rank],
    /// The dealer's first two cards.
    dealer: Total,
}

impl Deal<'_> {
    /// Visits each way to finish a hand of two cards, with its total and the next card's index. Returns whether the
    /// hand can ask for a card that is not there.
    #[inline(always)]
    fn play_hand(
        &self,
        mut total: Total,
        moves: Moves,
        mut next: usize,
        mut visit: impl FnMut(HandPlan, Total, usize),
    ) -> bool {
        let mut plan = HandPlan::STAND;
        visit(plan, total, next);
        if moves.has(Move::Surrender) {
            visit(HandPlan { last: Move::Surrender, ..plan }, total, next);
        }
        let mut can_hit = moves.has(Move::Hit);
        while can_hit {
            let Some(card) = self.cards.get(next) else { return true };
            total = total.plus(card.value());
            next += 1;
            if plan.hits == 0 && moves.has(Move::Double) {
                visit(HandPlan { last: Move::Double, ..plan }, total, next);
            }
            plan.hits += 1;
            visit(plan, total, next);
            can_hit = self.rules.may_hit(total);
        }
        false
    }

    /// The result of an unsplit hand, and where its round ends. `None` if the dealer runs out of cards.
    #[inline(always)]
    fn settle(&self, plan: HandPlan, total: Total, next: usize) -> Option<(Payoff, usize)> {
        if plan.last == Move::Surrender {
            return Some((Outcome::Surrender.payoff(self.rules), next));
        }
        let (dealer, end) = self.dealer_plays(next, !total.is_bust())?;
        Some((self.payoff(plan, total, dealer), end))
    }

    /// The dealer's last total, and the index of the card after it. `None` if the cards run out.
    #[inline(always)]
    fn dealer_plays(&self, mut next: usize, any_hand_in_play: bool) -> Option<(Total, usize)> {
        let mut dealer = self.dealer;
        while any_hand_in_play && self.rules.dealer_hits(dealer) {
            dealer = dealer.plus(self.cards.get(next)?.value());
            next += 1;
        }
        Some((dealer, next))
    }

    #[inline(always)]
    fn payoff(&self, plan: HandPlan, total: Total, dealer: Total) -> Payoff {
        let payoff = Outcome::of_played_hand(total, dealer, self.dealer.points() == 21, self.rules).payoff(self.rules);
        payoff.doubled_if(plan.last == Move::Double)
    }
}

impl RoundPlan {
    /// Plays the plan through the round engine.
    pub fn play(mut self, round: &mut Round, cards: impl Iterator<Item = Card>) {
        round.play_out(cards, |turn| self.next_move(turn));
    }

    /// The plan's move at this turn, which must be the next of its round.
    pub fn next_move(&mut self, turn: &Turn) -> Move {
        match turn.moves.has(Move::Insure) {
            true if self.insures => Move::Insure,
            true => Move::Decline,
            false => self.hands[turn.hand_index].next_move(),
        }
    }
}

impl HandPlan {
    const fn next_move(&mut self) -> Move {
        if self.splits > 0 {
            self.splits -= 1;
            Move::Split
        } else if self.hits > 0 {
            self.hits -= 1;
            Move::Hit
        } else {
            self.last
        }
    }
}
