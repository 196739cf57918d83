//! Dealing, moving and settling, alone or at a table.

use super::coach::{advise, tally};
use super::desk::{Desk, Done, require};
use super::game::Game;
use super::{Board, Caller, Lobby, Refusal, Reply, Scene, Sitter, Step, TURN_TIME, wager};
use crate::rules::{Bet, Chips, Move, Rules, Secret, Sight, Turn};
use crate::store::{
    Chooser, EntryKind, Fault, HandRecord, Judgement, Posting, Result, RoundId, RoundRecord, SeatRecord, Stage, UserId,
    Wallet,
};

pub(super) fn require_chips(debt: bool, wallet: &Wallet, need: Chips) -> Done<()> {
    require(debt || need == Chips::ZERO || wallet.balance >= need, Refusal::Short { need, balance: wallet.balance })
}

/// The seed holds the event's id, which Discord makes after the secret is fixed.
pub(super) fn seat(caller: &Caller, wallet: &Wallet, bet: Bet) -> SeatRecord {
    let text = wallet.seed_text.as_ref().map_or(String::new(), |text| format!("{text}:"));
    SeatRecord { player: Some(caller.player), bet, seed: format!("{text}{}", caller.event), ..SeatRecord::default() }
}

impl Desk<'_, '_> {
    pub(super) fn deal(&mut self, caller: &Caller, bet: Option<&str>, rules: Option<&str>) -> Done {
        let mut wallet = self.wallet(caller.player)?;
        if let Some(open) = self.open_board(&wallet)? {
            return Ok(Reply::Unchanged(open));
        }
        let (bet, rules) = self.terms(&mut wallet, bet, rules)?;
        self.deal_solo(caller, wallet, bet, rules)
    }

    /// The same bet and rules as a finished round, once.
    pub(super) fn again(&mut self, caller: &Caller, round: RoundId) -> Done {
        let mut last = self.game(round)?.ok_or(Refusal::NoSuchHand)?;
        let bet = last.record.seats[last.seat_of(caller.player).ok_or(Refusal::NotYours)?].bet;
        let wallet = self.wallet(caller.player)?;
        require(wallet.round.is_none(), Refusal::InRound)?;
        require(!std::mem::replace(&mut last.record.round.repeated, true), Refusal::AlreadyRepeated)?;
        let (bet, rules) =
            (wager::within_limits(bet.get(), &self.settings)?, self.settings.rules.unwrap_or(last.record.round.rules));
        self.tx.save_round(&mut last.record.round)?;
        match last.record.table {
            Some(_) => self.open_lobby(caller, wallet, bet, rules),
            None => self.deal_solo(caller, wallet, bet, rules),
        }
    }

    pub(super) fn make_move(&mut self, caller: &Caller, choice: Move, pressed: Option<Step>) -> Done {
        let round = match pressed {
            Some(step) => step.round,
            None => self.subject(caller, None)?.round.ok_or(Refusal::NoHand)?,
        };
        let game = self.game(round)?.ok_or(Refusal::NoSuchHand)?;
        let seat = game.seat_of(caller.player).ok_or(Refusal::NotYours)?;
        require(!game.is_lobby(), Refusal::NotDealtYet)?;
        let Some(turn) = game.round.turn().filter(|_| pressed.is_none_or(|step| step == game.step())) else {
            return Ok(Reply::Unchanged(self.board(&game)?));
        };
        require(turn.seat == seat, Refusal::NotYourTurn)?;
        let by = if game.record.seats[seat].helped { Chooser::Helped } else { Chooser::Player };
        self.play(game, turn, choice, by).map(Reply::Changed)
    }

    /// The bet and rules that a player asks for. Their choice of rules is remembered.
    pub(super) fn terms(&self, wallet: &mut Wallet, bet: Option<&str>, rules: Option<&str>) -> Done<(Bet, Rules)> {
        let asked: Option<Rules> = rules.map(str::parse).transpose().map_err(Refusal::Rules)?;
        if let Some(fixed) = self.settings.rules {
            require(asked.is_none_or(|asked| asked == fixed), Refusal::RulesFixed(fixed))?;
        }
        wallet.rules = asked.unwrap_or(wallet.rules);
        Ok((wager::read(bet, wallet.balance, &self.settings)?, self.settings.rules.unwrap_or(wallet.rules)))
    }

    pub(super) fn require_stake(&self, wallet: &Wallet, bet: Bet) -> Done<()> {
        require_chips(self.settings.debt, wallet, bet.chips())?;
        Self::require_room(wallet, bet.chips())?;
        Self::require_room(wallet, -bet.chips())
    }

    pub(super) fn open_round(&mut self, secret: Secret, rules: Rules, first: SeatRecord) -> Result<HandRecord> {
        let mut round = RoundRecord {
            id: RoundId::default(),
            guild: self.settings.guild,
            rules,
            cards: Vec::new(),
            secret,
            seed: String::new(),
            debt: self.settings.debt,
            stage: Stage::Lobby,
            version: 0,
            repeated: false,
            at: self.now,
        };
        self.tx.open_round(&mut round)?;
        Ok(HandRecord { round, seats: vec![first], table: None })
    }

    /// Takes every seat's stake and deals. `wallets` are in seat order.
    pub(super) fn begin(
        &mut self,
        mut record: HandRecord,
        wallets: Vec<Wallet>,
        left_out: Vec<UserId>,
    ) -> Result<Board> {
        for (seat, mut wallet) in record.seats.iter().zip(wallets) {
            wallet.round = Some(record.round.id);
            self.pay(&mut wallet, EntryKind::Stake, -seat.bet.chips(), record.round.id)?;
        }
        record.round.seed = record.seats.iter().map(|seat| seat.seed.as_str()).collect::<Vec<_>>().join(",");
        (record.round.debt, record.round.at) = (self.settings.debt, self.now);
        self.conclude(Game { left_out, ..Game::deal(record) })
    }

    pub(super) fn play(&mut self, mut game: Game, turn: Turn, choice: Move, by: Chooser) -> Done<Board> {
        let seat = &game.record.seats[turn.seat];
        let (mut wallet, stake) = (self.seated(seat)?, seat.bet * choice.stake());
        let advice = advise(&game, turn, &wallet);
        require(game.advance(turn, choice), Refusal::IllegalMove { choice, legal: turn.moves })?;
        require_chips(game.record.round.debt, &wallet, stake)?;
        if stake != Chips::ZERO {
            self.pay(&mut wallet, EntryKind::Stake, -stake, game.id())?;
        }
        let (best, cost) = advice.map_or((choice, 0.0), |advice| (advice.best(), advice.cost(choice)));
        game.record.seats[turn.seat].moves.push(choice);
        game.record.seats[turn.seat].judgements.push(Judgement { best, cost, by });
        Ok(self.conclude(game)?)
    }

    /// Stores a game after a deal or a move: pays out if it is over, and else starts a table's clock.
    pub(super) fn conclude(&mut self, mut game: Game) -> Result<Board> {
        let (id, rules, over) = (game.id(), game.record.round.rules, game.round.is_over());
        game.record.round.cards = game.shoe.drawn().iter().map(|card| card.rank).collect();
        game.record.round.stage = if over { Stage::Done } else { Stage::Open };
        if let Some(table) = &mut game.record.table {
            table.deadline = (!over).then(|| self.now + TURN_TIME);
        }
        let mut wallets = Vec::new();
        for (place, (seat, played)) in game.record.seats.iter_mut().zip(game.round.seats()).enumerate() {
            let Some(net) = game.round.net(place) else { break };
            let mut wallet = self.seated(seat)?;
            seat.net = Some(seat.bet * net);
            tally(&mut wallet, seat, played.has_blackjack(), &rules);
            (seat.number, seat.running, wallet.round) = (Some(wallet.tally.hands), Some(wallet.tally.net), None);
            self.pay(&mut wallet, EntryKind::Payout, seat.bet * (played.staked() + net), id)?;
            wallets.push(wallet);
        }
        let board = show(&game, &wallets);
        self.save(game)?;
        board
    }

    pub(super) fn board(&mut self, game: &Game) -> Result<Board> {
        let players = if game.round.is_over() { game.players() } else { Vec::new() };
        let wallets = players.into_iter().filter_map(|player| self.tx.wallet(self.settings.guild, player).transpose());
        show(game, &wallets.collect::<Result<Vec<_>>>()?)
    }

    fn open_board(&mut self, wallet: &Wallet) -> Result<Option<Board>> {
        let game = wallet.round.map(|round| self.game(round)).transpose()?.flatten();
        game.map(|game| self.board(&game)).transpose()
    }

    fn deal_solo(&mut self, caller: &Caller, mut wallet: Wallet, bet: Bet, rules: Rules) -> Done {
        self.require_stake(&wallet, bet)?;
        let secret = std::mem::replace(&mut wallet.next_secret, self.new_secret());
        let record = self.open_round(secret, rules, seat(caller, &wallet, bet))?;
        Ok(Reply::Opened(self.begin(record, vec![wallet], Vec::new())?))
    }

    /// No one is erased while they are in a round.
    pub(super) fn seated(&mut self, seat: &SeatRecord) -> Result<Wallet> {
        self.wallet(seat.player.ok_or_else(|| Fault::Damaged(format!("hand {}: an open seat is empty", seat.round)))?)
    }

    fn pay(&mut self, wallet: &mut Wallet, kind: EntryKind, amount: Chips, round: RoundId) -> Result<()> {
        wallet.winnings = Some(wallet.winnings.unwrap_or_default().saturating_add(amount));
        self.tx.post(wallet, Posting { round: Some(round), ..Posting::new(kind, amount) }, self.now)
    }
}

/// `wallets` are those of a finished round's players.
pub(super) fn show(game: &Game, wallets: &[Wallet]) -> Result<Board> {
    let HandRecord { round, seats, table } = &game.record;
    let wallet = |player: Option<UserId>| wallets.iter().find(|wallet| Some(wallet.player) == player);
    let next = wallets.first().filter(|_| table.is_none()).map(|wallet| wallet.next_secret);
    let commitment = next.unwrap_or(round.secret).commitment();
    match (Sight::of(&game.round), table.clone()) {
        (Some(sight), table) => {
            let seats = seats.iter().map(|seat| Sitter {
                player: seat.player,
                bet: seat.bet,
                balance: wallet(seat.player).map(|wallet| wallet.balance),
                timed_out: seat.judgements.iter().any(|judgement| judgement.by == Chooser::Timeout),
            });
            Ok(Board::Round(Scene {
                step: game.step(),
                sight,
                seats: seats.collect(),
                table,
                commitment,
                left_out: game.left_out.clone(),
            }))
        }
        (None, Some(table)) => {
            Ok(Board::Lobby(Lobby { table, rules: round.rules, players: game.players(), commitment }))
        }
        (None, None) => Err(Fault::Damaged(format!("hand {}: it was never dealt", round.id))),
    }
}
