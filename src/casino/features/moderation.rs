//! Freezing a player, taking a break, and the server's log.

use jiff::{SignedDuration, Timestamp};

use super::economy::read_reason;
use super::pages::Page;
use crate::casino::caller::{Caller, Member};
use crate::casino::player::Player;
use crate::casino::refusal::{Decision, Detail, Refusal};
use crate::casino::transactions::request::Request;
use crate::casino::transactions::transaction::Transaction;
use crate::store::{Cursor, Erased, LogEntry, LogKind, LogLine, UserId};

/// The longest break.
pub const MAX_BREAK_DAYS: i64 = 365;

/// Freezes or unfreezes a player. A frozen player has no bets, gifts or daily, and is left out of the rankings.
#[derive(Clone, Debug)]
pub struct Freeze {
    pub player: Member,
    pub frozen: bool,
    pub reason: Option<String>,
}

/// A player who was frozen, or freed.
#[derive(Clone, Debug)]
pub struct Frozen {
    pub player: Player,
    pub frozen: bool,
}

impl Request for Freeze {
    type Reply = Frozen;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Frozen> {
        caller.require_manager()?;
        if self.player.is_bot {
            return Err(Refusal::IsBot.into());
        }
        let detail = read_reason(self.reason.as_deref())?;
        let mut wallet = tx.wallet_of(&self.player).await?;
        let reply = Frozen { player: Player::of(&wallet), frozen: self.frozen };
        if wallet.frozen == self.frozen {
            return Ok(reply);
        }
        wallet.frozen = self.frozen;
        tx.save_wallet(wallet);
        let hash = Erased::hash(tx.resources.salt().await?, caller.guild, self.player.id);
        tx.other_writes().unfreeze_erased(hash);
        let kind = if self.frozen { LogKind::Freeze } else { LogKind::Unfreeze };
        tx.log(LogEntry { target: Some(self.player.id), detail, ..caller.log_entry(kind) });
        Ok(reply)
    }
}

/// Asks what a break of this many days would mean, so that the player can confirm it.
#[derive(Clone, Copy, Debug)]
pub struct ProposeBreak(pub i64);

/// A time without bets.
#[derive(Clone, Copy, Debug)]
pub struct Break {
    pub player: UserId,
    pub days: i64,
    pub until: Timestamp,
}

impl Request for ProposeBreak {
    type Reply = Break;
    const IS_LOOK_UP: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Break> {
        let days = Detail::BreakDays.require_range(self.0, 1..=MAX_BREAK_DAYS)?;
        let asked = tx.now + SignedDuration::from_hours(24 * days);
        // A shorter break never replaces a longer one.
        let until = tx.wallet(caller.player).await?.break_until.map_or(asked, |until| until.max(asked));
        Ok(Break { player: caller.player, days, until })
    }
}

/// Bars the player to whom the button was shown from betting in this server.
#[derive(Clone, Copy, Debug)]
pub struct TakeBreak {
    pub player: UserId,
    pub days: i64,
}

impl Request for TakeBreak {
    type Reply = Break;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Break> {
        if self.player != caller.player {
            return Err(Refusal::NotYours.into());
        }
        let taken = ProposeBreak(self.days).decide(tx, caller).await?;
        let mut wallet = tx.wallet(caller.player).await?;
        wallet.break_until = Some(taken.until);
        tx.save_wallet(wallet);
        Ok(taken)
    }
}

/// Asks for a page of the server's gifts and managers' actions.
#[derive(Clone, Copy, Debug)]
pub struct AskLog(pub Cursor);

impl Request for AskLog {
    type Reply = Page<LogLine>;
    const IS_LOOK_UP: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Page<LogLine>> {
        caller.require_manager()?;
        let guild = caller.guild;
        let Self(cursor) = *self;
        let lines = tx.query(move |db| db.log(guild, cursor, Page::<LogLine>::TO_READ)).await?;
        Ok(Page::of(lines, cursor, |line| line.entry.id))
    }
}
