//! A strategy played over a card list.

use std::convert::Infallible;

use super::automaton::{Automaton, Ending, Memory, START};
use super::best_play::BestPlay;
use super::story::{Story, stories};
use super::{BEST, Chart, Indices, Strategy};
use crate::rules::{Bet, Card, Chips, Outcome, Payoff, Rank, Round, Rules};

/// The fewest cards that make a round.
pub const MIN_ROUND_CARDS: usize = 4;

/// A finished round, with the money after it.
pub struct PlayedRound {
    pub round: Round,
    pub net: Chips,
    pub money: Chips,
}

impl PlayedRound {
    /// How each of the player's hands ended.
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome> {
        self.round.results().into_iter().flat_map(|results| results.hands(0)).map(|hand| hand.outcome)
    }
}

/// How many rounds were won, lost and pushed, by their net result. It holds counts or shares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinsAndLosses<T> {
    pub wins: T,
    pub losses: T,
    pub pushes: T,
}

/// A way to play: the rules, a strategy's chart for them, and the bet.
#[derive(Clone, Debug)]
pub struct Terms {
    pub rules: Rules,
    pub strategy: Strategy,
    pub chart: Chart,
    pub bet: Bet,
}

impl Terms {
    /// Works out the strategy's chart for these rules.
    pub fn new(rules: Rules, strategy: Strategy, bet: Bet) -> Self {
        Self { chart: strategy.chart(&rules), rules, strategy, bet }
    }
}

/// A way to play a list.
#[derive(Clone, Debug)]
pub enum ListTerms {
    Chart(Terms),
    /// The most that any legal moves can win, when the order of the cards is known.
    Best {
        rules: Rules,
        bet: Bet,
    },
}

impl ListTerms {
    /// The rules that it plays under.
    pub const fn rules(&self) -> Rules {
        let (Self::Chart(Terms { rules, .. }) | Self::Best { rules, .. }) = self;
        *rules
    }

    /// The bet on each round.
    pub const fn bet(&self) -> Bet {
        let (Self::Chart(Terms { bet, .. }) | Self::Best { bet, .. }) = self;
        *bet
    }

    /// The strategy's name.
    pub fn name(&self) -> String {
        match self {
            Self::Chart(terms) => terms.strategy.to_string(),
            Self::Best { .. } => BEST.into(),
        }
    }

    /// These terms with each other named strategy in turn, and last with the best play.
    pub fn alternatives(&self) -> impl Iterator<Item = Self> {
        let rules = self.rules();
        let bet = self.bet();
        let named = Strategy::NAMED.into_iter().map(move |named| Self::Chart(Terms::new(rules, named, bet)));
        named.chain([Self::Best { rules, bet }]).filter(|other| other.name() != self.name())
    }
}

/// How the money went over a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListResult {
    bet: Bet,
    /// The net result of each finished round.
    nets: Vec<Payoff>,
    /// The length of the list.
    pub cards: usize,
    /// The number of cards left after the last finished round.
    pub unused: usize,
    pub blackjacks: usize,
    /// What the search found, if the list was played as well as possible.
    best_play: Option<BestPlay>,
}

impl ListResult {
    /// Below this many cards, making the automaton takes longer than it saves.
    const AUTOMATON_FROM: usize = 50_000;

    /// Plays the list until its cards run out.
    pub fn play(cards: &[Rank], terms: &ListTerms) -> Self {
        let Ok(result) = Self::try_play(cards, terms, || Ok::<(), Infallible>(()));
        result
    }

    /// Plays the list. The search for the best play asks `go_on` as it goes, and ends with its first error.
    pub(super) fn try_play<E>(cards: &[Rank], terms: &ListTerms, go_on: impl Fn() -> Result<(), E>) -> Result<Self, E> {
        let length = cards.len();
        let mut result =
            Self { bet: terms.bet(), nets: Vec::new(), cards: length, unused: length, blackjacks: 0, best_play: None };
        match terms {
            ListTerms::Best { rules, .. } => result.play_best(cards, BestPlay::new(*rules, cards, go_on)?),
            ListTerms::Chart(Terms { rules, chart, .. }) if length >= Self::AUTOMATON_FROM => {
                result.play_on_automaton(cards, &Automaton::new(rules, chart, &Indices::default()));
            }
            ListTerms::Chart(_) => result.play_on_engine(cards, terms),
        }
        Ok(result)
    }

    /// The rounds in full, from the round engine. The cards and terms are those that gave this result.
    pub fn played_rounds(&self, cards: &[Rank], terms: &ListTerms) -> impl Iterator<Item = PlayedRound> {
        rounds_on_engine(cards, terms, self.best_play.as_ref())
    }

    /// The rounds step by step. The cards and terms are those that gave this result.
    pub fn stories(&self, cards: &[Rank], terms: &ListTerms) -> impl Iterator<Item = Story> {
        stories(cards, terms, self.best_play.as_ref())
    }

    fn play_best(&mut self, cards: &[Rank], best_play: BestPlay) {
        for plan in best_play.plans(cards) {
            self.unused = cards.len() - plan.end;
            self.nets.push(plan.net);
            self.blackjacks += usize::from(plan.is_blackjack);
        }
        self.best_play = Some(best_play);
    }

    fn play_on_engine(&mut self, cards: &[Rank], terms: &ListTerms) {
        for PlayedRound { round, .. } in rounds_on_engine(cards, terms, None) {
            let players_cards: usize = round.seats()[0].hands().iter().map(|held| held.hand.cards().len()).sum();
            self.unused -= players_cards + round.dealer().cards().len();
            if let Some(ending) = Ending::of(&round) {
                self.nets.push(ending.net);
                self.blackjacks += usize::from(ending.blackjack);
            }
        }
    }

    /// Every card writes to the current round's result, and only a card that ends the round moves on to the next.
    /// That avoids a branch which the CPU could not predict.
    fn play_on_automaton(&mut self, cards: &[Rank], automaton: &Automaton) {
        let mut nets = vec![Payoff::ZERO; cards.len() / MIN_ROUND_CARDS + 1];
        let mut state = START;
        let mut memory = Memory::default();
        let mut rounds = 0;
        let mut rest = cards.iter();
        while let Some(rank) = rest.next() {
            state = automaton.step(state, rank.value().index() as u16);
            // A list has no index plays, so no count is asked for.
            state = automaton.resume(state, &mut memory, |_, _| false);
            let ending = automaton.ending(state.min(START), &mut memory);
            nets[rounds] = ending.net;
            self.blackjacks += usize::from(ending.blackjack);
            let round_has_ended = state < START;
            rounds += usize::from(round_has_ended);
            self.unused = std::hint::select_unpredictable(round_has_ended, rest.len(), self.unused);
        }
        nets.truncate(rounds);
        self.nets = nets;
    }

    /// The rounds that were finished.
    pub fn rounds(&self) -> usize {
        self.nets.len()
    }

    /// Rounds won, lost and pushed, by their net result.
    pub fn wins_and_losses(&self) -> WinsAndLosses<usize> {
        let wins = self.nets.iter().filter(|&&net| net > Payoff::ZERO).count();
        let losses = self.nets.iter().filter(|&&net| net < Payoff::ZERO).count();
        WinsAndLosses { wins, losses, pushes: self.rounds() - wins - losses }
    }

    /// The money at the start and after each round.
    pub fn path(&self) -> impl Iterator<Item = Chips> + Clone {
        let steps = std::iter::once(&Payoff::ZERO).chain(&self.nets);
        steps.scan(0, |money, &net| {
            *money += (self.bet * net).tenths();
            Some(Chips::from_tenths(*money))
        })
    }

    /// The money at the end.
    pub fn money(&self) -> Chips {
        self.path().last().unwrap_or_default()
    }

    /// The lowest and the highest that the money has been.
    pub fn range(&self) -> (Chips, Chips) {
        self.path().fold(Default::default(), |(low, high), money| (money.min(low), money.max(high)))
    }
}

fn rounds_on_engine(
    cards: &[Rank],
    terms: &ListTerms,
    best_play: Option<&BestPlay>,
) -> impl Iterator<Item = PlayedRound> {
    let mut best_plans = best_play.into_iter().flat_map(|best_play| best_play.plans(cards));
    let mut rest = cards.iter().map(|&rank| Card::from(rank));
    let mut money = Chips::ZERO;
    std::iter::from_fn(move || {
        let mut round = Round::new(terms.rules(), 1);
        match terms {
            ListTerms::Chart(terms) => terms.chart.play(&mut round, &mut rest),
            ListTerms::Best { .. } => best_plans.next()?.play(&mut round, &mut rest),
        }
        let net = terms.bet() * round.net(0)?;
        money = money.checked_add(net)?;
        Some(PlayedRound { round, net, money })
    })
}
