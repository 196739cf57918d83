//! Copies of stored rows, so that a move needs no read. An outdated copy is safe, as each commit checks versions.

use std::sync::Arc;

use dashmap::DashMap;
use jiff::{SignedDuration, Timestamp};
use quick_cache::sync::Cache as Bounded;

use crate::casino::game::Game;
use crate::store::{GuildId, RoundId, Settings, Stage, UserId, Wallet};

const SETTINGS: usize = 4_096;
const WALLETS: usize = 8_192;
const FINISHED_GAMES: usize = 1_024;
/// A live game that no one touches for this long leaves memory. It stays in the database.
const MAX_IDLE: SignedDuration = SignedDuration::from_mins(5);

/// The rows that were used last. Only live games are held without a limit on their number.
pub struct Cache {
    settings: Bounded<GuildId, Arc<Settings>>,
    wallets: Bounded<(GuildId, UserId), Box<Wallet>>,
    live_games: DashMap<RoundId, LiveGame>,
    /// Finished games whose Play again button can still be pressed.
    finished_games: Bounded<RoundId, Arc<Game>>,
}

struct LiveGame {
    game: Arc<Game>,
    touched: Timestamp,
}

impl Cache {
    /// An empty cache.
    pub fn new() -> Self {
        Self {
            settings: Bounded::new(SETTINGS),
            wallets: Bounded::new(WALLETS),
            live_games: DashMap::new(),
            finished_games: Bounded::new(FINISHED_GAMES),
        }
    }

    /// A server's settings, if they are held.
    pub fn settings(&self, guild: GuildId) -> Option<Arc<Settings>> {
        self.settings.get(&guild)
    }

    /// Holds a server's settings, and returns the shared copy.
    pub fn put_settings(&self, settings: Settings) -> Arc<Settings> {
        let settings = Arc::new(settings);
        self.settings.insert(settings.guild, Arc::clone(&settings));
        settings
    }

    /// A copy of the wallet, if it is held.
    pub fn wallet(&self, guild: GuildId, player: UserId) -> Option<Wallet> {
        self.wallets.get(&(guild, player)).map(|wallet| *wallet)
    }

    /// Holds a wallet as it is stored.
    pub fn put_wallet(&self, wallet: Wallet) {
        self.wallets.insert((wallet.guild, wallet.player), Box::new(wallet));
    }

    /// Makes the next request read the wallet.
    pub fn remove_wallet(&self, guild: GuildId, player: UserId) {
        self.wallets.remove(&(guild, player));
    }

    /// A live or finished game, if it is held.
    pub fn game(&self, round: RoundId) -> Option<Arc<Game>> {
        let live = self.live_games.get(&round).map(|live| Arc::clone(&live.game));
        live.or_else(|| self.finished_games.get(&round))
    }

    /// Holds a game as it is stored, unless it is finished and its Play again button has been used.
    pub fn put_game(&self, game: Arc<Game>, now: Timestamp) {
        let round = game.id();
        if game.record.round.stage != Stage::Finished {
            self.live_games.insert(round, LiveGame { game, touched: now });
            return;
        }
        self.remove_game(round);
        if !game.record.round.repeated {
            self.finished_games.insert(round, game);
        }
    }

    /// Makes the next request read the round.
    pub fn remove_game(&self, round: RoundId) {
        self.live_games.remove(&round);
        self.finished_games.remove(&round);
    }

    /// Drops all that is held of an erased player.
    pub fn remove_player(&self, player: UserId) {
        self.wallets.retain(|&(_, owner), _| owner != player);
        self.finished_games.retain(|_, game| game.seat_of(player).is_none());
    }

    /// How many lobbies and open rounds are held.
    pub fn live_games(&self) -> usize {
        self.live_games.len()
    }

    /// Lets go of the live games that no one has touched for a while.
    pub fn remove_idle_games(&self, now: Timestamp) {
        self.live_games.retain(|_, live| now.duration_since(live.touched).abs() < MAX_IDLE);
        self.live_games.shrink_to_fit();
    }
}
