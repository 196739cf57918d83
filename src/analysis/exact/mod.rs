//! Exact odds, by going through every hand that the player and the dealer can make.

mod advice;
mod dealer;
mod hands;
mod per_shoe;
mod policy;
mod up_card;

use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};

use quick_cache::unsync::Cache;

pub use self::advice::Advice;
pub use self::dealer::DealerTotals;
pub(super) use self::hands::Counts;
use self::hands::{HANDS, index_of};
use self::up_card::UpCardOdds;
use super::{Cell, Chart, Row};
use crate::rules::{Hand, Move, Moves, Rank, Rules, Turn, Value};

/// One rule set's odds. Each up card is worked out when it is first asked for.
pub struct Odds {
    rules: Rules,
    shoe: Counts,
    /// The odds against each up card.
    against: [OnceLock<UpCardOdds>; 10],
    edge: OnceLock<f64>,
    basic_edge: OnceLock<f64>,
}

/// A cell in which a chart departs from `basic`.
#[derive(Clone, Copy, Debug)]
pub struct Difference {
    pub row: Row,
    pub up: Value,
    pub cell: Cell,
    pub basic: Cell,
    /// In bets, each time that the row's two cards meet this up card.
    pub cost: f64,
}

/// A chart, with the house edge against it and against the best play for the exact cards held.
pub struct RatedChart {
    pub chart: Chart,
    pub edge: f64,
    pub edge_of_best_play: f64,
}

/// Why named cards have no odds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandError {
    TooFewCards,
    Bust,
    NotInShoe {
        rank: Rank,
        most: u8,
    },
    /// A round could use up the cards that are not removed.
    TooFewLeft,
}

impl HandError {
    /// More cards of this value are named than the shoe has.
    const fn too_many(value: Value, shoe: Counts) -> Self {
        Self::NotInShoe { rank: value.rank(), most: shoe.0[value.index()] }
    }
}

impl Odds {
    /// How many rule sets' odds the cache holds. Each takes up to 1 MB.
    const CACHED: usize = 16;

    /// The odds of these rules. Those of `classic` and `casino` are kept for good, and others in a bounded cache.
    pub fn of(rules: &Rules) -> Arc<Self> {
        static PRESETS: LazyLock<[Arc<Odds>; 2]> = LazyLock::new(|| [Rules::CLASSIC, Rules::CASINO].map(Odds::new));
        // A sharded cache would divide its capacity among its shards, and could evict before it is full.
        static OTHERS: LazyLock<Mutex<Cache<Rules, Arc<Odds>>>> =
            LazyLock::new(|| Mutex::new(Cache::new(Odds::CACHED)));
        if let Some(preset) = PRESETS.iter().find(|odds| odds.rules == *rules) {
            return Arc::clone(preset);
        }
        let mut others = OTHERS.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(cached) = others.get(rules) {
            return Arc::clone(cached);
        }
        let odds = Self::new(*rules);
        others.insert(*rules, Arc::clone(&odds));
        odds
    }

    fn new(rules: Rules) -> Arc<Self> {
        Self::with_shoe(rules, Counts::shoe(&rules))
    }

    fn with_shoe(rules: Rules, shoe: Counts) -> Arc<Self> {
        Arc::new(Self { rules, shoe, against: Default::default(), edge: OnceLock::new(), basic_edge: OnceLock::new() })
    }

    /// The odds of a shoe from which these cards are gone.
    pub fn without(rules: &Rules, removed: &[Rank]) -> Result<Arc<Self>, HandError> {
        if removed.is_empty() {
            return Ok(Self::of(rules));
        }
        let full = Counts::shoe(rules);
        let mut shoe = full;
        for value in removed.iter().map(|rank| rank.value()) {
            shoe = shoe.without_one(value).ok_or(HandError::too_many(value, full))?;
        }
        let points: usize =
            Value::all().map(|value| usize::from(value.points()) * usize::from(shoe.0[value.index()])).sum();
        // A hand takes at most 30 points of cards, and the dealer 26.
        if points < 30 * usize::from(rules.hands()) + 26 {
            return Err(HandError::TooFewLeft);
        }
        Ok(Self::with_shoe(*rules, shoe))
    }

    /// How the dealer's hand ends under this up card.
    pub fn dealer_totals(&self, up: Rank) -> Result<DealerTotals, HandError> {
        let up = up.value();
        let shoe = self.shoe.without_one(up).ok_or(HandError::too_many(up, self.shoe))?;
        Ok(dealer::Dealer::new(&self.rules, up).totals(shoe))
    }

    /// What insurance wins on average, in first bets, for a player who holds these cards. `None` if it is not offered.
    pub fn insurance(&self, cards: &[Rank], up: Rank) -> Option<f64> {
        let left = cards.iter().chain([&up]).try_fold(self.shoe, |shoe, rank| shoe.without_one(rank.value()))?;
        self.rules.offers_insurance(up.value()).then(|| dealer::Dealer::new(&self.rules, up.value()).insurance(left))
    }

    /// The [edge](Self::edge), if it has been worked out.
    pub fn known_edge(&self) -> Option<f64> {
        self.edge.get().copied()
    }

    /// Whether [advice](Self::advise) on this turn is only a look-up.
    pub fn has_cached_advice(&self, turn: &Turn) -> bool {
        let Some(against) = self.against[turn.up.index()].get() else { return false };
        match turn.hand.pair() {
            Some(pair) if turn.moves.has(Move::Split) => against.knows_split(pair),
            _ => true,
        }
    }

    /// The house's share of the first bet, against the best play for the exact cards held.
    pub fn edge(&self) -> f64 {
        *self.edge.get_or_init(|| self.edge_against(None))
    }

    /// The house's share of the first bet, against this chart.
    pub fn edge_of(&self, chart: &Chart) -> f64 {
        let edge = || self.edge_against(Some(chart));
        // Only a chart that splits is slow to judge, and that is nearly always `basic`.
        if chart.splits() && *chart == self.basic() { *self.basic_edge.get_or_init(edge) } else { edge() }
    }

    /// The chart with its edge.
    pub fn rate(&self, chart: Chart) -> RatedChart {
        RatedChart { edge: self.edge_of(&chart), edge_of_best_play: self.edge(), chart }
    }

    /// The chart that does best under these rules.
    pub fn basic(&self) -> Chart {
        Chart::from_fn(|row, up| self.against(up).cell(row))
    }

    /// The cells in which a chart plays differently from `basic`, the costliest first.
    pub fn differences(&self, chart: &Chart) -> Vec<Difference> {
        let mut differences = Vec::new();
        for row in Row::all() {
            for up in Chart::columns() {
                let cell = chart.cell(row, up);
                let basic = self.against(up).cell(row);
                if let Some(cost) = self.against(up).cost(row, cell, basic) {
                    differences.push(Difference { row, up, cell, basic, cost });
                }
            }
        }
        differences.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        differences
    }

    /// Advice on a decision in play. A split hand is valued as the same cards would be unsplit.
    pub fn advise(&self, turn: &Turn) -> Option<Advice> {
        self.advice_for(&turn.hand, turn.up, turn.moves).ok()
    }

    /// Advice on cards that someone names.
    pub fn ask(&self, cards: &[Rank], up: Rank) -> Result<Advice, HandError> {
        let hand = Hand::of(cards.iter().map(|&rank| rank.into())).ok_or(HandError::Bust)?;
        if cards.len() < 2 {
            return Err(HandError::TooFewCards);
        }
        self.advice_for(&hand, up.value(), self.rules.legal_moves(&hand, None))
    }

    fn advice_for(&self, hand: &Hand, up: Value, moves: Moves) -> Result<Advice, HandError> {
        let index = index_of(hand.cards().iter().map(|card| card.value())).ok_or(HandError::Bust)?;
        let seen = HANDS[index].counts.plus(up, 1);
        if let Some(value) = Value::all().find(|value| seen.0[value.index()] > self.shoe.0[value.index()]) {
            return Err(HandError::too_many(value, self.shoe));
        }
        let against = self.against(up);
        let dealer = &against.dealer;
        let left = against.left(index);
        // Stored results are multiplied by this chance. A player who moves has survived the peek, so it is divided out.
        let survives_peek = dealer.survives_peek(left);
        if survives_peek == 0.0 {
            return Err(HandError::TooFewLeft);
        }
        let worth = |choice: Move| match choice {
            Move::Insure => dealer.insurance(left),
            Move::Decline => 0.0,
            _ if hand.is_two_card_21() => against.blackjack(index) / survives_peek,
            _ => against.result(index, choice) / survives_peek,
        };
        // A hand of 21 has no choice, and still has a value.
        let moves = moves.set(moves.passive(), true);
        let values = moves.iter().map(|choice| (choice, worth(choice))).collect();

        let mut bust = 0.0;
        for value in Value::all().filter(|&value| hand.total().plus(value).is_bust()) {
            bust += left.chance(value) * dealer.survives_peek_without(left, value);
        }
        let basic = Chart::choose_by(|row| against.cell(row), hand, moves);
        Ok(Advice::new(values, basic, moves.has(Move::Hit).then_some(bust / survives_peek)))
    }

    /// The house edge against a chart, or against the best play if there is no chart.
    fn edge_against(&self, chart: Option<&Chart>) -> f64 {
        let players_result: f64 =
            Value::all().map(|up| self.shoe.chance(up) * self.against(up).expectation(chart)).sum();
        -players_result
    }

    fn against(&self, up: Value) -> &UpCardOdds {
        self.against[up.index()].get_or_init(|| UpCardOdds::new(&self.rules, self.shoe, up))
    }
}
