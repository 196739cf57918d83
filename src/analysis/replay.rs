//! A strategy played over a card list.

use super::automaton::{Automaton, ENDINGS, EVENT, Ending, ROW, SPLIT_ENDED, START};
use super::best_play::BestPlay;
use super::split_rounds::{Resumed, SplitRound};
use super::{BEST, Chart, Strategy};
use crate::rules::{Bet, Card, Chips, Outcome, Payoff, Rank, Round, Rules};

/// A finished round, with the money after it.
pub struct Played {
    pub round: Round,
    pub net: Chips,
    pub money: Chips,
}

impl Played {
    /// How each of the player's hands ended.
    pub fn outcomes(&self) -> impl Iterator<Item = Outcome> {
        self.round.results().into_iter().flat_map(|results| results.hands(0)).map(|hand| hand.outcome)
    }
}

/// How many rounds were won, lost and pushed, by their net result. It holds counts or shares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record<T> {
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

    /// The same with each other named strategy, and last with the best play.
    pub fn rivals(&self) -> impl Iterator<Item = Self> {
        let (rules, bet) = (self.rules(), self.bet());
        let named = Strategy::NAMED.into_iter().map(move |named| Self::Chart(Terms::new(rules, named, bet)));
        named.chain([Self::Best { rules, bet }]).filter(|rival| rival.name() != self.name())
    }

    /// The list's rounds in full, from the round engine.
    pub fn rounds<'a>(&'a self, cards: &'a [Rank]) -> impl Iterator<Item = Played> + 'a {
        let mut best_lines = None;
        let mut rest = cards.iter().map(|&rank| Card::from(rank));
        let mut money = Chips::ZERO;
        std::iter::from_fn(move || {
            let mut round = Round::new(self.rules(), 1);
            match self {
                Self::Chart(terms) => terms.chart.play(&mut round, &mut rest),
                Self::Best { rules, .. } => {
                    let lines = best_lines.get_or_insert_with(|| BestPlay::new(*rules, cards).lines());
                    lines.next()?.play(&mut round, &mut rest);
                }
            }
            let net = self.bet() * round.net(0)?;
            money = money.checked_add(net)?;
            Some(Played { round, net, money })
        })
    }
}

/// How the money went over a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListResult {
    bet: Bet,
    nets: Vec<Payoff>,
    pub cards: usize,
    /// The cards of the void last round.
    pub unused: usize,
    pub blackjacks: usize,
}

impl ListResult {
    /// Below this many cards, making the automaton takes longer than it saves.
    const AUTOMATON_FROM: usize = 50_000;

    /// Plays the list until its cards run out.
    pub fn play(cards: &[Rank], terms: &ListTerms) -> Self {
        let mut result =
            Self { bet: terms.bet(), nets: Vec::new(), cards: cards.len(), unused: cards.len(), blackjacks: 0 };
        match terms {
            ListTerms::Best { rules, .. } => {
                for line in BestPlay::new(*rules, cards).lines() {
                    result.unused = cards.len() - line.end;
                    result.nets.push(line.net);
                    result.blackjacks += usize::from(line.is_blackjack);
                }
            }
            ListTerms::Chart(Terms { rules, chart, .. }) if cards.len() >= Self::AUTOMATON_FROM => {
                result.run(cards, &Automaton::new(rules, chart));
            }
            ListTerms::Chart(_) => {
                for Played { round, .. } in terms.rounds(cards) {
                    let held: usize = round.seats()[0].hands().iter().map(|held| held.hand.cards().len()).sum();
                    result.unused -= held + round.dealer().cards().len();
                    result.nets.extend(round.net(0));
                    result.blackjacks += usize::from(Ending::of(&round).is_some_and(|ending| ending.blackjack));
                }
            }
        }
        result
    }

    /// Every card writes a result, and only one that ends a round keeps it: no branch to mispredict.
    fn run(&mut self, cards: &[Rank], automaton: &Automaton) {
        let mut endings = [Ending::default(); ENDINGS + 2];
        endings[..ENDINGS].copy_from_slice(&automaton.endings);
        let mut nets = vec![Payoff::ZERO; cards.len() / 4 + 1];
        let mut state = START;
        let mut split = SplitRound::default();
        let mut rounds = 0;
        let mut rest = cards.iter();
        while let Some(rank) = rest.next() {
            state = automaton.step(state, rank.value().index() as u16);
            let mut ending = endings[usize::from(state.min(START) / ROW)];
            if state >= EVENT {
                match automaton.resume(state, &mut split) {
                    Resumed::At(next) => state = next,
                    Resumed::Over(net) => {
                        state = SPLIT_ENDED;
                        ending.net = net;
                    }
                }
            }
            nets[rounds] = ending.net;
            self.blackjacks += usize::from(ending.blackjack);
            rounds += usize::from(state < START);
            self.unused = std::hint::select_unpredictable(state < START, rest.len(), self.unused);
        }
        nets.truncate(rounds);
        self.nets = nets;
    }

    /// The rounds that were finished.
    pub fn rounds(&self) -> usize {
        self.nets.len()
    }

    /// Rounds won, lost and pushed, by their net result.
    pub fn record(&self) -> Record<usize> {
        let wins = self.nets.iter().filter(|&&net| net > Payoff::ZERO).count();
        let losses = self.nets.iter().filter(|&&net| net < Payoff::ZERO).count();
        Record { wins, losses, pushes: self.rounds() - wins - losses }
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

    /// The low point and the high.
    pub fn range(&self) -> (Chips, Chips) {
        self.path().fold(Default::default(), |(low, high), money| (money.min(low), money.max(high)))
    }
}
