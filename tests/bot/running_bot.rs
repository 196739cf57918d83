//! A running bot with its stand-in and database.

use blackjack_bot::rules::{Round, Rules, Secret, Shoe};
use blackjack_bot::store::Wallet;
use serde_json::{Value, json};

use crate::standin::{Conditions, Discord, Player, Process, Reply, TestDatabase};

pub const GUILD: u64 = 12;

pub struct RunningBot {
    pub process: Option<Process>,
    pub discord: Discord,
    pub database: TestDatabase,
}

impl RunningBot {
    pub async fn open(database: TestDatabase) -> Self {
        Self::open_with(database, &[]).await
    }

    pub async fn open_with(database: TestDatabase, settings: &[(&str, &str)]) -> Self {
        let discord = Discord::start().await;
        discord.set_conditions(Conditions::PERFECT, 0);
        Self { process: Some(Process::start(&discord, &database, settings).await), discord, database }
    }

    pub fn player(&self, id: u64) -> Player {
        self.discord.player(GUILD, id)
    }

    pub fn manager(&self) -> Player {
        Player { manages: true, ..self.player(99) }
    }

    pub fn log(&self) -> String {
        self.process.as_ref().unwrap().log()
    }

    pub async fn crash_and_restart(&mut self) {
        self.process = None;
        self.process = Some(Process::start(&self.discord, &self.database, &[]).await);
    }

    pub fn wallet(&self, player: &Player) -> Value {
        let user = player.id.to_string();
        let guild = player.guild.to_string();
        let theirs = |row: &Value| row["user"] == user && row["guild"] == guild;
        self.database.rows("wallet").into_iter().find(theirs).unwrap_or_default()
    }

    pub fn next_secret(&self, player: &Player) -> Secret {
        serde_json::from_value::<Wallet>(self.wallet(player)).unwrap().next_secret()
    }

    /// A `/blackjack` whose id makes the deal come out as `wanted`, as only someone who holds the database could.
    pub async fn rigged(&self, player: &Player, rules: &str, wanted: impl Fn(&Round) -> bool) -> Value {
        self.rigged_with(player, json!({"rules": rules}), wanted).await
    }

    pub async fn rigged_with(&self, player: &Player, options: Value, wanted: impl Fn(&Round) -> bool) -> Value {
        let rules: Rules = options["rules"].as_str().unwrap().parse().unwrap();
        player.run("verify", json!({})).await;
        let secret = self.next_secret(player);
        loop {
            let deal = player.typing("blackjack", options.clone());
            let mut round = Round::new(rules, 1);
            Shoe::new(&secret, deal["id"].as_str().unwrap(), &rules).deal_to(&mut round);
            if wanted(&round) {
                return deal;
            }
        }
    }

    pub async fn deal(&self, player: &Player, rules: &str, wanted: impl Fn(&Round) -> bool) -> Reply {
        self.discord.send(&self.rigged(player, rules, wanted).await).reply().await
    }

    /// A hand that stays open after a hit, whatever comes.
    pub async fn low_hand(&self, player: &Player) -> Reply {
        self.deal(player, "classic", |round| round.turn().is_some_and(|turn| turn.hand.total().points() < 10)).await
    }
}

/// Every test ends with Discord's limits kept and the books right.
impl Drop for RunningBot {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            assert_eq!(self.discord.state().violations, [""; 0]);
            self.database.audit();
        }
    }
}

/// Plays a solo hand out, without taking a card.
pub async fn finish(player: &Player, mut hand: Reply) -> Reply {
    while let Some(label) = ["Decline", "Stand"].into_iter().find(|label| hand.offers(label)) {
        hand = player.press(&hand, label).await;
    }
    hand
}

pub async fn play_hand(player: &Player, options: Value) -> Reply {
    finish(player, player.run("blackjack", options).await).await
}
