//! Hints, reviews, and the running judgement of a player's moves.

use jiff::Timestamp;

use super::desk::{Desk, Done, require};
use super::game::Game;
use super::play::require_chips;
use super::{Caller, Casino, RANKED_AFTER, Refusal, Reply, Review, request};
use crate::analysis::{Advice, Odds};
use crate::rules::{Chips, Move, Rules, Turn};
use crate::store::{Chooser, Result, RoundId, SeatRecord, UserId, Wallet};

/// Over the moves that the player can pay for: lacking the chips to double is no mistake.
pub(super) fn advise(game: &Game, turn: Turn, wallet: &Wallet) -> Option<Advice> {
    let (stored, bet) = (&game.record.round, game.record.seats[turn.seat].bet);
    let affords = |choice: Move| require_chips(stored.debt, wallet, bet * choice.stake()).is_ok();
    let moves = turn.moves.iter().fold(turn.moves, |moves, choice| moves.set(choice, affords(choice)));
    Odds::of(&stored.rules).advise(&Turn { moves, ..turn })
}

/// Adds a finished seat to its player's totals.
pub(super) fn tally(wallet: &mut Wallet, seat: &SeatRecord, blackjack: bool, rules: &Rules) {
    let (tally, net, bet) = (&mut wallet.tally, seat.net.unwrap_or_default(), seat.bet.chips().as_f64());
    tally.hands += 1;
    tally.blackjacks += i64::from(blackjack);
    tally.net = tally.net.saturating_add(net);
    tally.expected -= Odds::of(rules).edge() * bet;
    // A push leaves a streak as it is.
    if net > Chips::ZERO {
        (tally.wins, tally.streak) = (tally.wins + 1, tally.streak.max(0) + 1);
    } else if net < Chips::ZERO {
        (tally.losses, tally.streak) = (tally.losses + 1, tally.streak.min(0) - 1);
    }
    (tally.best_streak, tally.worst_streak) =
        (tally.best_streak.max(tally.streak), tally.worst_streak.min(tally.streak));
    for judgement in &seat.judgements {
        tally.mistakes += judgement.cost * bet;
        if judgement.by != Chooser::Timeout {
            tally.decisions += 1;
            tally.best_moves += i64::from(judgement.cost == 0.0);
        }
        if judgement.by == Chooser::Player {
            wallet.ranked_decisions += 1;
            wallet.ranked_cost += judgement.cost;
        }
    }
    wallet.skill =
        (wallet.ranked_decisions >= RANKED_AFTER).then(|| 0.0 - wallet.ranked_cost / wallet.ranked_decisions as f64);
}

impl Desk<'_, '_> {
    pub(super) fn hint(&mut self, caller: &Caller, round: RoundId) -> Done {
        let game = self.game(round)?.ok_or(Refusal::NoSuchHand)?;
        let seat = game.seat_of(caller.player).ok_or(Refusal::NotYours)?;
        let turn = game.round.turn().ok_or(Refusal::NoHand)?;
        require(turn.seat == seat, Refusal::NotYourTurn)?;
        let advice = advise(&game, turn, &self.wallet(caller.player)?).ok_or(Refusal::NoAdvice)?;
        let bet = game.record.seats[seat].bet;
        self.mark_helped(game, caller.player)?;
        Ok(Reply::Hint { turn, advice, bet })
    }

    pub(super) fn review(&mut self, caller: &Caller, round: RoundId) -> Done {
        let game = self.game(round)?.ok_or(Refusal::NoSuchHand)?;
        let place = game.seat_of(caller.player).ok_or(Refusal::NotYours)?;
        require(game.round.is_over(), Refusal::StillOpen)?;
        let seat = &game.record.seats[place];
        let made = game.turns.iter().filter(|turn| turn.seat == place).zip(&seat.moves).zip(&seat.judgements);
        let decisions = made.map(|((&turn, &choice), &judgement)| (turn, choice, judgement)).collect();
        Ok(Reply::Review(Review { round, bet: seat.bet, decisions }))
    }

    /// From here on. Earlier moves stay ranked, so a hint cannot wipe out a mistake.
    fn mark_helped(&mut self, mut game: Game, player: UserId) -> Result<()> {
        match game.seat_of(player).filter(|_| game.round.turn().is_some()) {
            Some(seat) if !std::mem::replace(&mut game.record.seats[seat].helped, true) => self.save(game),
            _ => Ok(()),
        }
    }
}

impl Casino {
    /// Looking up odds helps with every hand that the player has open, wherever they ask.
    pub async fn note_help(&self, player: UserId, now: Timestamp) -> Result<()> {
        for wallet in self.read(move |tx| tx.wallets_of(player)).await? {
            let Some(round) = wallet.round else { continue };
            let work =
                move |desk: &mut Desk<'_, '_>| desk.game(round)?.map_or(Ok(()), |game| desk.mark_helped(game, player));
            self.at_desk(request::scope(wallet.guild, player), (wallet.guild, now), work).await?;
        }
        Ok(())
    }
}
