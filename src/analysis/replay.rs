//! A strategy played over a card list.

use super::automaton::{Automaton, ENDINGS, Ending, ROW, SPLIT, START};
use super::{Chart, Strategy};
use crate::rules::{Bet, Card, Chips, Payoff, Rank, Round, Rules};

/// A finished round, with the money after it.
pub struct Played {
    pub round: Round,
    pub net: Chips,
    pub money: Chips,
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
    pub fn new(rules: Rules, strategy: Strategy, bet: Bet) -> Self {
        Self { chart: strategy.chart(&rules), rules, strategy, bet }
    }

    /// The same with each other named strategy.
    pub fn rivals(&self) -> impl Iterator<Item = Self> {
        Strategy::NAMED
            .into_iter()
            .filter(|named| *named != self.strategy)
            .map(|named| Self::new(self.rules, named, self.bet))
    }

    /// The list's rounds in full, from the round engine.
    pub fn rounds(&self, cards: &[Rank]) -> impl Iterator<Item = Played> {
        let mut cards = cards.iter().map(|&rank| Card::from(rank));
        let mut money = Chips::ZERO;
        std::iter::from_fn(move || {
            let mut round = Round::new(self.rules, 1);
            self.chart.play(&mut round, &mut cards);
            let net = self.bet * round.net(0)?;
            money = money.checked_add(net)?;
            Some(Played { round, net, money })
        })
    }
}

/// How the money went over a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    bet: Bet,
    nets: Vec<Payoff>,
    pub cards: usize,
    /// The cards of the void last round.
    pub unused: usize,
    pub blackjacks: usize,
}

impl Course {
    /// Below this many cards, making the automaton takes longer than it saves.
    const WORTH_A_TABLE: usize = 50_000;

    pub fn play(cards: &[Rank], terms: &Terms) -> Self {
        let Terms { rules, chart, bet, .. } = terms;
        let mut course = Self { bet: *bet, nets: Vec::new(), cards: cards.len(), unused: cards.len(), blackjacks: 0 };
        if cards.len() < Self::WORTH_A_TABLE {
            for Played { round, .. } in terms.rounds(cards) {
                let held: usize = round.seats()[0].hands().iter().map(|held| held.hand.cards().len()).sum();
                course.unused -= held + round.dealer().cards().len();
                course.nets.extend(round.net(0));
                course.blackjacks += usize::from(Ending::of(&round).is_some_and(|ending| ending.blackjack));
            }
        } else {
            course.run(cards, &Automaton::new(rules, chart));
        }
        course
    }

    /// Every card writes a result, and only one that ends a round keeps it: no branch to mispredict.
    fn run(&mut self, cards: &[Rank], automaton: &Automaton) {
        let mut endings = [Ending::default(); ENDINGS + 1];
        endings[..ENDINGS].copy_from_slice(&automaton.endings);
        let mut nets = vec![Payoff::ZERO; cards.len() / 4 + 1];
        let (mut state, mut rounds, mut rest) = (START, 0, cards.iter());
        while let Some(rank) = rest.next() {
            state = automaton.step(state, rank.value().index() as u16);
            let mut ending = endings[usize::from(state.min(START) / ROW)];
            if state >= SPLIT {
                let Some(net) = automaton.finish_split(state, rest.by_ref().map(|&rank| rank.into())) else { break };
                (state, ending.net) = (0, net);
            }
            nets[rounds] = ending.net;
            self.blackjacks += usize::from(ending.blackjack);
            rounds += usize::from(state < START);
            self.unused = std::hint::select_unpredictable(state < START, rest.len(), self.unused);
        }
        nets.truncate(rounds);
        self.nets = nets;
    }

    pub fn rounds(&self) -> usize {
        self.nets.len()
    }

    /// Rounds won, lost and pushed, by their net result.
    pub fn record(&self) -> [usize; 3] {
        [1, -1, 0].map(|sign| self.nets.iter().filter(|net| net.tenths().signum() == sign).count())
    }

    /// The money at the start and after each round.
    pub fn path(&self) -> impl Iterator<Item = Chips> + Clone {
        let steps = std::iter::once(&Payoff::ZERO).chain(&self.nets);
        steps.scan(0, |money, &net| {
            *money += (self.bet * net).tenths();
            Some(Chips::from_tenths(*money))
        })
    }

    pub fn money(&self) -> Chips {
        self.path().last().unwrap_or_default()
    }

    /// The low point and the high.
    pub fn range(&self) -> (Chips, Chips) {
        self.path().fold(Default::default(), |(low, high), money| (money.min(low), money.max(high)))
    }
}
