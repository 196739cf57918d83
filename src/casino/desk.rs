//! One transaction in one server, and what every kind of request needs of it.

use std::sync::{Arc, PoisonError};

use jiff::Timestamp;
use rand::RngExt;

use super::game::Game;
use super::{Caller, Live, Refusal, Reply, Request};
use crate::rules::{Chips, Rules, Secret};
use crate::store::{EntryKind, Fault, GuildId, Posting, Result, RoundId, Settings, Stage, Tally, Tx, UserId, Wallet};

/// No new bet or credit is taken beyond this, either way. It is so far inside `Chips` that a payout always fits.
const WALLET_LIMIT: Chips = Chips::whole(10_000_000_000_000);

pub(super) enum Stop {
    Refused(Refusal),
    Fault(Fault),
}

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Self {
        Self::Fault(fault)
    }
}

pub(super) type Done<T = Reply> = Result<T, Stop>;

pub(super) fn require(allowed: bool, refusal: Refusal) -> Done<()> {
    if allowed { Ok(()) } else { Err(refusal.into()) }
}

pub(super) struct Desk<'a, 'tx> {
    pub tx: &'a mut Tx<'tx>,
    pub live: &'a Live,
    pub settings: Settings,
    pub now: Timestamp,
    /// The game that was written, or `None` beside its id if it is no longer live.
    pub changed: Option<(RoundId, Option<Game>)>,
}

impl Desk<'_, '_> {
    /// A refusal or a fault undoes `work` and nothing else. The outer error ends the whole transaction.
    pub fn attempt<T>(
        &mut self,
        work: impl FnOnce(&mut Desk<'_, '_>) -> Done<T>,
    ) -> Result<Result<Result<T, Refusal>>> {
        let outcome = self.tx.attempt(|tx| {
            let mut desk = Desk { tx, live: self.live, settings: self.settings.clone(), now: self.now, changed: None };
            work(&mut desk).map(|done| (done, desk.settings, desk.changed))
        })?;
        Ok(match outcome {
            Ok((done, settings, changed)) => {
                (self.settings, self.changed) = (settings, changed);
                Ok(Ok(done))
            }
            Err(Stop::Refused(refusal)) => Ok(Err(refusal)),
            Err(Stop::Fault(fault)) => Err(fault),
        })
    }

    pub fn serve(&mut self, caller: &Caller, request: Request) -> Done {
        match request {
            Request::Deal { bet, rules } => self.deal(caller, bet.as_deref(), rules.as_deref()),
            Request::Move(choice, step) => self.make_move(caller, choice, step),
            Request::Again(round) => self.again(caller, round),
            Request::Table { bet, rules } => self.open_table(caller, bet.as_deref(), rules.as_deref()),
            Request::Join(round) => self.join(caller, round),
            Request::Leave(round) => self.leave(caller, round),
            Request::Start(round) => self.start(caller, round),
            Request::Hint(round) => self.hint(caller, round),
            Request::Review(round) => self.review(caller, round),
            Request::Balance(of) => {
                self.subject(caller, of).map(|of| Reply::Balance { player: of.player, balance: of.balance })
            }
            Request::Daily => self.daily(caller),
            Request::Give { to, is_bot, amount } => self.give(caller, to, is_bot, &amount),
            Request::Adjust { of, is_bot, amount, reason } => self.adjust(caller, of, is_bot, &amount, reason),
            Request::Season(ending) => self.season(caller, ending),
            Request::Settings(changes) => self.configure(caller, &changes),
            Request::Stats(of) => self.stats(caller, of),
            Request::History(of, cursor) => self.history(caller, of, cursor),
            Request::Leaderboard(by, page) => self.leaderboard(caller, by, page),
            Request::Verify { hand, seed } => self.verify(caller, hand.as_deref(), seed),
            Request::Forget(confirmed) => self.forget(caller, confirmed),
            Request::Help => Ok(Reply::Help(self.rules_in_force(caller.player)?)),
        }
    }

    pub fn new_secret(&self) -> Secret {
        Secret::new(self.live.secrets.lock().unwrap_or_else(PoisonError::into_inner).random())
    }

    pub fn rules_in_force(&mut self, player: UserId) -> Result<Rules> {
        let chosen = self.tx.wallet(self.settings.guild, player)?.map(|wallet| wallet.rules);
        Ok(self.settings.rules.or(chosen).unwrap_or_default())
    }

    pub fn require_server(&self) -> Done<()> {
        require(self.settings.guild != GuildId::DIRECT, Refusal::ServerOnly)
    }

    pub fn require_manager(&self, caller: &Caller) -> Done<()> {
        self.require_server()?;
        require(caller.manages, Refusal::ManagersOnly)
    }

    /// Opens the wallet if this is the player's first time.
    pub fn wallet(&mut self, player: UserId) -> Result<Wallet> {
        if let Some(wallet) = self.tx.wallet(self.settings.guild, player)? {
            return Ok(wallet);
        }
        let mut wallet = self.unopened(player)?;
        let start = std::mem::take(&mut wallet.balance);
        if start == Chips::ZERO {
            self.tx.save_wallet(&wallet)?;
        } else {
            self.tx.post(&mut wallet, Posting::new(EntryKind::Start, start), self.now)?;
        }
        Ok(wallet)
    }

    /// The wallet that the caller asks to see. Looking opens none.
    pub fn subject(&mut self, caller: &Caller, of: Option<UserId>) -> Done<Wallet> {
        let player = of.unwrap_or(caller.player);
        if player != caller.player {
            self.require_server()?;
        }
        Ok(self.tx.wallet(self.settings.guild, player)?.map_or_else(|| self.unopened(player), Ok)?)
    }

    fn unopened(&mut self, player: UserId) -> Result<Wallet> {
        let (erased, start) = (self.recently_erased(player)?, self.settings.starting_balance);
        Ok(Wallet {
            guild: self.settings.guild,
            player,
            balance: erased.as_ref().map_or(start, |erased| erased.balance.min(start)),
            round: None,
            next_secret: self.new_secret(),
            seed_text: None,
            rules: Rules::default(),
            daily_at: erased.and_then(|erased| erased.daily_at),
            winnings: None,
            ranked_decisions: 0,
            ranked_cost: 0.0,
            skill: None,
            tally: Tally::default(),
        })
    }

    /// Whether the wallet may take on this much more, or less.
    pub fn require_room(wallet: &Wallet, amount: Chips) -> Done<()> {
        let limit = if amount < Chips::ZERO { -WALLET_LIMIT..=Chips::MAX } else { Chips::MIN..=WALLET_LIMIT };
        require(wallet.balance.checked_add(amount).is_some_and(|after| limit.contains(&after)), Refusal::WalletFull)
    }

    /// A round of this server.
    pub fn game(&mut self, round: RoundId) -> Result<Option<Game>> {
        let known = self.live.games.get(&round).map(|game| Arc::clone(&game));
        let game = match known {
            Some(game) if self.tx.version_of(round)? == Some(game.record.round.version) => Some(Game::clone(&game)),
            _ => self.tx.hand(round)?.map(Game::replay).transpose()?,
        };
        Ok(game.filter(|game| game.record.round.guild == self.settings.guild))
    }

    pub fn save(&mut self, mut game: Game) -> Result<()> {
        self.tx.save_hand(&mut game.record)?;
        game.touched = self.now;
        self.changed = Some((game.id(), (game.record.round.stage != Stage::Done).then_some(game)));
        Ok(())
    }
}
