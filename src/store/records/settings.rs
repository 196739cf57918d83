//! A server's settings.

use strum::{Display, EnumString, VariantArray};

use crate::rules::{Bet, Chips, Rules};
use crate::store::sql::record::{UNSTORED, args, first_version, record};
use crate::store::{Batch, Db, GuildId, Result};

/// A language that the bot speaks.
#[derive(Clone, Copy, Debug, Display, EnumString, VariantArray, PartialEq, Eq)]
pub enum Language {
    #[strum(serialize = "en")]
    English,
    #[strum(serialize = "ko")]
    Korean,
}

record! {
    /// What a server's managers have chosen, and the season that it is in.
    Settings in "settings" by [guild] {
        pub guild: GuildId,
        /// If set, the only rules that are dealt.
        pub rules: Option<Rules>,
        pub min_bet: Bet,
        pub max_bet: Bet,
        pub starting_balance: Chips,
        /// Whether players may bet more than they have.
        pub debt: bool,
        pub daily: Chips,
        pub currency: Option<String>,
        pub language: Option<Language>,
        pub timezone: String,
        #[serde(rename = "season")]
        pub current_season: i64,
        /// The rules for players who have not chosen their own.
        #[serde(default)]
        pub usual_rules: Rules,
        /// What each day of a streak adds to the daily.
        #[serde(default)]
        pub streak_bonus: Chips,
        /// What one player may receive in a day.
        pub gift_limit: Option<Chips>,
        #[serde(skip, default = "first_version")]
        version: i64,
    }
}

impl Settings {
    /// The settings of a server that has changed none.
    pub fn new(guild: GuildId) -> Self {
        Self {
            guild,
            rules: None,
            min_bet: Bet::MIN,
            max_bet: Bet::new(1_000).unwrap_or(Bet::MAX),
            starting_balance: Chips::ZERO,
            debt: true,
            daily: Chips::whole(20),
            currency: None,
            language: None,
            timezone: "UTC".into(),
            current_season: 1,
            usual_rules: Rules::CLASSIC,
            streak_bonus: Chips::ZERO,
            gift_limit: None,
            version: UNSTORED,
        }
    }

    /// The default choices, in the same season.
    pub fn reset(&self) -> Self {
        Self { current_season: self.current_season, version: self.version, ..Self::new(self.guild) }
    }
}

impl Db<'_> {
    /// The server's settings, or the defaults if it has stored none.
    pub fn settings(&mut self, guild: GuildId) -> Result<Settings> {
        let stored = self.select("WHERE guild = ?1", &args![guild])?.pop();
        Ok(stored.unwrap_or_else(|| Settings::new(guild)))
    }
}

impl Batch {
    /// Requires that the stored settings are still these.
    pub fn check_settings(&mut self, settings: &Settings) {
        let sql = "SELECT 1 WHERE COALESCE((SELECT version FROM settings WHERE guild = ?1), 0) = ?2";
        self.check(sql, args![settings.guild, settings.version]);
    }

    /// Writes the settings, and gives them the version that they have once the batch is stored.
    pub fn save_settings(&mut self, settings: &mut Settings) {
        let version_read = settings.version;
        settings.version += 1;
        self.save(settings, version_read);
    }
}

crate::store::sql::column::stored_as_text!(Language);
