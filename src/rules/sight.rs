use super::{Card, Hand, Outcome, Payoff, Round, Rules, Seat, Turn};

/// What players may see of a round. While it is open, the hole card is not in here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sight {
    pub rules: Rules,
    pub seats: Vec<Seat>,
    pub dealer: Dealer,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Dealer {
    Waiting { up: Card, turn: Turn },
    Done { hand: Hand, results: Vec<SeatResult> },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatResult {
    pub hands: Vec<(Outcome, Payoff)>,
    pub insurance: Option<Payoff>,
    pub net: Payoff,
}

impl Sight {
    /// `None` while the round waits for a card.
    pub fn of(round: &Round) -> Option<Self> {
        let result = |seat| {
            let net = round.net(seat)?;
            Some(SeatResult { hands: round.results(seat).collect(), insurance: round.insurance(seat), net })
        };
        let dealer = match round.turn() {
            Some(turn) => Dealer::Waiting { up: round.dealer().cards()[1], turn },
            None => {
                let results = (0..round.seats().len()).map(result).collect::<Option<_>>()?;
                Dealer::Done { hand: *round.dealer(), results }
            }
        };
        Some(Self { rules: *round.rules(), seats: round.seats().to_vec(), dealer })
    }

    pub const fn turn(&self) -> Option<&Turn> {
        match &self.dealer {
            Dealer::Waiting { turn, .. } => Some(turn),
            Dealer::Done { .. } => None,
        }
    }

    pub fn result(&self, seat: usize) -> Option<&SeatResult> {
        match &self.dealer {
            Dealer::Waiting { .. } => None,
            Dealer::Done { results, .. } => results.get(seat),
        }
    }
}
