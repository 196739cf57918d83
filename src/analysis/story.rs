//! A list's rounds step by step, for someone who wants to know why their own answer differs.

use super::best_play::BestPlay;
use super::{ListTerms, PlayedRound};
use crate::rules::{Chips, Hand, Move, Rank, Round, Turn};

/// One round of a list.
pub struct Story {
    pub steps: Vec<Step>,
    /// `None` if the cards ran out in it.
    pub end: Option<PlayedRound>,
}

/// A card that is dealt, or a decision. A position counts the list's cards from 1.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    /// `hand` is the hand with this card in it.
    Card {
        position: usize,
        rank: Rank,
        to: Receiver,
        hand: Hand,
    },
    Choice(Turn, Move),
}

/// Who gets a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Receiver {
    Player,
    /// One of the player's hands after a split, counted from 0.
    SplitHand(usize),
    HoleCard,
    UpCard,
    /// The dealer draws to this hand.
    Dealer(Hand),
}

/// Every round, and last the one in which the cards run out, if there is one.
pub(super) fn stories(cards: &[Rank], terms: &ListTerms, best_play: Option<&BestPlay>) -> impl Iterator<Item = Story> {
    let mut plans = best_play.into_iter().flat_map(|best_play| best_play.plans(cards));
    let mut rest = cards.iter().copied().zip(1..).peekable();
    let mut money = Chips::ZERO;
    std::iter::from_fn(move || {
        rest.peek()?;
        let mut plan = plans.next();
        let mut round = Round::new(terms.rules(), 1);
        let mut steps = Vec::new();
        while !round.is_over() {
            if let Some(turn) = round.turn() {
                let choice = match (terms, &mut plan) {
                    (ListTerms::Chart(terms), _) => terms.chart.choose(&turn.hand, turn.up, turn.moves),
                    (ListTerms::Best { .. }, Some(plan)) => plan.next_move(&turn),
                    // The best play does not finish this round.
                    (ListTerms::Best { .. }, None) => break,
                };
                round.play(choice).ok()?;
                steps.push(Step::Choice(turn, choice));
            } else if let Some((rank, position)) = rest.next() {
                let (to, hand) = deal(&mut round, rank)?;
                steps.push(Step::Card { position, rank, to, hand });
            } else {
                break;
            }
        }
        let Some(net) = round.net(0).map(|net| terms.bet() * net) else {
            rest.by_ref().for_each(drop);
            return Some(Story { steps, end: None });
        };
        money = money.checked_add(net)?;
        Some(Story { steps, end: Some(PlayedRound { round, net, money }) })
    })
}

/// Deals the card, and finds out who got it.
fn deal(round: &mut Round, rank: Rank) -> Option<(Receiver, Hand)> {
    let before = round.clone();
    round.deal(rank.into()).ok()?;
    if round.dealer() != before.dealer() {
        let to = match before.dealer().cards().len() {
            0 => Receiver::HoleCard,
            1 => Receiver::UpCard,
            _ => Receiver::Dealer(*before.dealer()),
        };
        return Some((to, *round.dealer()));
    }
    let hands = round.seats()[0].hands();
    let earlier = before.seats()[0].hands();
    let index = (0..hands.len()).find(|&index| earlier.get(index).is_none_or(|held| held.hand != hands[index].hand))?;
    Some((if hands.len() > 1 { Receiver::SplitHand(index) } else { Receiver::Player }, hands[index].hand))
}
