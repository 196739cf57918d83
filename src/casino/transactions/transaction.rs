//! What one request has read and changed. Nothing is stored, and no one else sees a change, until its commit.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::{SignedDuration, Timestamp};
use tracing::error;

use super::resources::Resources;
use crate::casino::caller::{Caller, Member};
use crate::casino::game::Game;
use crate::casino::player::clean_name;
use crate::casino::refusal::{Decision, Error};
use crate::rules::{Chips, Rules, Secret};
use crate::store::{
    Batch, Db, EntryKind, Erased, EventId, Fault, GuildId, LogEntry, Posting, Result, RoundId, RoundRecord, Settings,
    Stage, UserId, Wallet,
};

/// A request that only reads stores that its player was seen at most this often.
const SEEN_TO_WITHIN: SignedDuration = SignedDuration::from_hours(24);

/// Where a transaction looks first. The cache may be out of date, which the commit would find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Source {
    Cache,
    Database,
}

/// One request's view of one server. It hands out copies, and a copy's changes count once it is saved.
pub struct Transaction<'a> {
    pub(crate) resources: &'a Resources,
    pub(crate) now: Timestamp,
    source: Source,
    caller: UserId,
    /// The display names that came with the request.
    names: Vec<(UserId, String)>,
    read: Reads,
    changes: Changes,
    /// A damaged row's name. It is logged only after the commit, as an outdated cache can look like damage.
    damage: Option<String>,
}

/// The rows as they were read. The commit requires that they are still so.
struct Reads {
    settings: Arc<Settings>,
    wallets: BTreeMap<UserId, Wallet>,
    games: BTreeMap<RoundId, Arc<Game>>,
}

#[derive(Default)]
struct Changes {
    settings: Option<Settings>,
    wallets: BTreeMap<UserId, Wallet>,
    games: BTreeMap<RoundId, Game>,
    deleted_round: Option<RoundId>,
    other_writes: Batch,
}

impl<'a> Transaction<'a> {
    /// Begins by reading the settings of the caller's server.
    pub(crate) async fn begin(resources: &'a Resources, caller: &Caller, source: Source) -> Result<Self> {
        let guild = caller.guild;
        let settings = match (source, resources.cache.settings(guild)) {
            (Source::Cache, Some(settings)) => settings,
            _ => resources.cache.put_settings(resources.store.read(move |db| db.settings(guild)).await?),
        };
        let read = Reads { settings, wallets: BTreeMap::new(), games: BTreeMap::new() };
        let changes = Changes::default();
        let mut tx = Self {
            resources,
            now: caller.now,
            source,
            caller: caller.player,
            names: Vec::new(),
            read,
            changes,
            damage: None,
        };
        tx.note_name(caller.player, &caller.name);
        Ok(tx)
    }

    fn note_name(&mut self, player: UserId, display_name: &str) {
        if let Some(name) = clean_name(display_name) {
            self.names.push((player, name));
        }
    }

    /// Runs queries whose results the commit does not check, such as a leaderboard's.
    pub(crate) async fn query<T: Send + 'static>(
        &self,
        queries: impl Fn(&mut Db<'_>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.resources.store.read(queries).await
    }

    /// The server that the request came from.
    pub(crate) fn guild(&self) -> GuildId {
        self.read.settings.guild
    }

    /// The server's settings, with any change that this transaction has saved.
    pub(crate) fn settings(&self) -> &Settings {
        self.changes.settings.as_ref().unwrap_or(&self.read.settings)
    }

    /// The server's settings, in a form that can outlive the transaction.
    pub(crate) fn shared_settings(&self) -> Arc<Settings> {
        match &self.changes.settings {
            Some(changed) => Arc::new(changed.clone()),
            None => Arc::clone(&self.read.settings),
        }
    }

    /// Makes the changed settings part of the commit.
    pub(crate) fn save_settings(&mut self, settings: Settings) {
        self.changes.settings = Some(settings);
    }

    /// The player's wallet. A new player gets a new wallet, which exists only once it is saved.
    pub(crate) async fn wallet(&mut self, player: UserId) -> Decision<Wallet> {
        let known = self.changes.wallets.get(&player).or(self.read.wallets.get(&player));
        let mut wallet = match known {
            Some(wallet) => wallet.clone(),
            None => {
                let wallet = self.load_wallet(player).await?;
                self.read.wallets.insert(player, wallet.clone());
                wallet
            }
        };
        if let Some((_, name)) = self.names.iter().find(|(named, _)| *named == player) {
            wallet.name = Some(name.clone());
        }
        Ok(wallet)
    }

    /// The wallet of someone whom the request names.
    pub(crate) async fn wallet_of(&mut self, member: &Member) -> Decision<Wallet> {
        self.note_name(member.id, &member.name);
        self.wallet(member.id).await
    }

    /// The wallet that a command asks about, by default the caller's. In direct messages it can be no one else's.
    pub(crate) async fn wallet_asked_about(&mut self, caller: &Caller, named: Option<&Member>) -> Decision<Wallet> {
        let Some(member) = named.filter(|member| member.id != caller.player) else {
            return self.wallet(caller.player).await;
        };
        caller.require_server()?;
        self.wallet_of(member).await
    }

    /// Saves what the request shows of its players: a new name, or that the caller has come back. Returns whether
    /// there was anything to save. It opens no wallet.
    pub(crate) fn save_sightings(&mut self) -> bool {
        let mut any_saved = false;
        for (player, read) in self.read.wallets.iter().filter(|(_, read)| read.is_stored()) {
            let name = self.names.iter().find(|(named, _)| named == player).map(|(_, name)| name);
            let has_new_name = name.is_some_and(|name| read.name.as_ref() != Some(name));
            let is_back = *player == self.caller && self.now.duration_since(read.seen_at).abs() > SEEN_TO_WITHIN;
            if !has_new_name && !is_back {
                continue;
            }
            let wallet = self.changes.wallets.entry(*player).or_insert_with(|| read.clone());
            if has_new_name {
                wallet.name = name.cloned();
            }
            if is_back {
                wallet.seen_at = self.now;
            }
            any_saved = true;
        }
        any_saved
    }

    /// Makes the changed wallet, and what was posted to it, part of the commit.
    pub(crate) fn save_wallet(&mut self, wallet: Wallet) {
        self.changes.wallets.insert(wallet.player, wallet);
    }

    async fn load_wallet(&self, player: UserId) -> Decision<Wallet> {
        let guild = self.guild();
        if self.source == Source::Cache
            && let Some(wallet) = self.resources.cache.wallet(guild, player)
        {
            return Ok(wallet);
        }
        let stored = self.query(move |db| db.wallet(guild, player)).await;
        self.resources.cache.remove_wallet(guild, player);
        match stored? {
            Some(wallet) => {
                self.resources.cache.put_wallet(wallet.clone());
                Ok(wallet)
            }
            None => self.new_wallet(player).await,
        }
    }

    /// A wallet for a player who has none in this server. One who was erased gets back what is kept of their last.
    async fn new_wallet(&self, player: UserId) -> Decision<Wallet> {
        let hash = Erased::hash(self.resources.salt().await?, self.guild(), player);
        let mut wallet = Wallet::new(self.settings(), player, self.resources.new_secret(), self.now);
        let mut balance = self.settings().starting_balance;
        if let Some(erased) = self.query(move |db| db.erased(&hash)).await? {
            erased.restore(&mut wallet, self.now);
            balance = erased.starting_balance(balance, self.now);
        }
        if balance != Chips::ZERO {
            wallet.post(Posting::new(EntryKind::Start, balance), self.now)?;
        }
        Ok(wallet)
    }

    /// A round of this server.
    pub(crate) async fn game(&mut self, round: RoundId) -> Decision<Option<Game>> {
        if let Some(changed) = self.changes.games.get(&round) {
            return Ok(Some(changed.clone()));
        }
        let game = match self.read.games.get(&round) {
            Some(read) => Some(Arc::clone(read)),
            None => self.load_game(round).await.map_err(|fault| Error::in_round(round, fault))?,
        };
        let Some(game) = game.filter(|game| game.record.round.guild == self.guild()) else { return Ok(None) };
        self.read.games.insert(round, Arc::clone(&game));
        Ok(Some(Game::clone(&game)))
    }

    async fn load_game(&self, round: RoundId) -> Result<Option<Arc<Game>>> {
        if self.source == Source::Cache
            && let Some(game) = self.resources.cache.game(round)
        {
            return Ok(Some(game));
        }
        self.resources.cache.remove_game(round);
        let Some(record) = self.query(move |db| db.round(round)).await? else { return Ok(None) };
        let game = Arc::new(Game::replay(record, self.resources.shuffle)?);
        self.resources.cache.put_game(Arc::clone(&game), self.now);
        Ok(Some(game))
    }

    /// A round that is yet to be dealt, with a new id.
    pub(crate) async fn new_round(&self, rules: Rules, secret: Secret) -> Result<RoundRecord> {
        Ok(RoundRecord {
            id: self.resources.round_ids.next(&self.resources.store).await?,
            guild: self.guild(),
            rules,
            cards: Vec::new(),
            secret,
            seed: String::new(),
            debt: self.settings().debt,
            stage: Stage::Lobby,
            version: 1,
            repeated: false,
            at: self.now,
            secret_renewed: false,
            move_order: Vec::new(),
            next_round: None,
            sitting: None,
        })
    }

    /// The version that a round has once this transaction has saved it.
    pub(crate) fn next_version(&self, game: &Game) -> i64 {
        self.version_read(game.id()).map_or(game.record.round.version, |version| version + 1)
    }

    /// Makes the changed game part of the commit, under its next version.
    pub(crate) fn save_game(&mut self, mut game: Game) {
        game.record.round.version = self.next_version(&game);
        self.changes.games.insert(game.id(), game);
    }

    /// Makes the commit delete a round that was never finished.
    pub(crate) fn delete_round(&mut self, round: RoundId) {
        self.changes.games.remove(&round);
        self.changes.deleted_round = Some(round);
    }

    /// The batch for writes to rows that have no version and are not cached, such as the log and mistakes.
    pub(crate) const fn other_writes(&mut self) -> &mut Batch {
        &mut self.changes.other_writes
    }

    /// Adds to the server's log.
    pub(crate) fn log(&mut self, entry: LogEntry) {
        self.other_writes().add_to_log(&entry);
    }

    /// Keeps only what was read, so that the commit still checks it.
    pub(crate) fn discard_changes(&mut self) {
        self.changes = Changes::default();
    }

    /// Keeps the name of a damaged row for the log.
    pub(crate) fn note_damage(&mut self, damage: String) {
        self.damage = Some(damage);
    }

    /// Logs the damage that was noted, if any was.
    pub(crate) fn log_damage(&mut self) {
        if let Some(damage) = self.damage.take() {
            error!("{}", Fault::Damaged(damage));
        }
    }

    /// The changes, and a check of each row that was only read.
    ///
    /// Rows are written in one order, rounds and then wallets by id, so that two commits cannot deadlock.
    pub(crate) fn batch(&mut self, event: EventId) -> Batch {
        let mut batch = Batch::claiming(event, self.now);
        match &mut self.changes.settings {
            Some(changed) => batch.save_settings(changed),
            None => batch.check_settings(&self.read.settings),
        }

        for (id, read) in &self.read.games {
            if !self.changes.games.contains_key(id) && self.changes.deleted_round != Some(*id) {
                batch.check_round(&read.record.round);
            }
        }
        for (id, changed) in &mut self.changes.games {
            batch.save_round(&mut changed.record, self.read.games.get(id).map(|read| &read.record));
        }
        if let Some(round) = self.changes.deleted_round {
            batch.delete_round(round, self.version_read(round));
        }

        for (player, read) in &self.read.wallets {
            if !self.changes.wallets.contains_key(player) {
                batch.check_wallet(read);
            }
        }
        for changed in self.changes.wallets.values_mut() {
            batch.save_wallet(changed);
        }
        batch.append(std::mem::take(&mut self.changes.other_writes));
        batch
    }

    /// Brings the cache up to date, once the [batch](Self::batch) is stored.
    pub(crate) fn committed(mut self) {
        self.log_damage();
        let cache = &self.resources.cache;
        if let Some(settings) = self.changes.settings {
            cache.put_settings(settings);
        }
        for wallet in self.changes.wallets.into_values() {
            cache.put_wallet(wallet);
        }
        for game in self.changes.games.into_values() {
            cache.put_game(Arc::new(game), self.now);
        }
        if let Some(round) = self.changes.deleted_round {
            cache.remove_game(round);
        }
    }

    fn version_read(&self, round: RoundId) -> Option<i64> {
        self.read.games.get(&round).map(|read| read.record.round.version)
    }
}
