//! Leaderboards and a player's winnings over time, each read from an index.

use strum::{Display, EnumString, VariantArray};

use super::column::{Column, Value};
use super::record::args;
use super::{Db, Result, Row, Settings, UserId, Wallet};
use crate::rules::Chips;

/// What a leaderboard ranks by. Each is displayed as the name of its column.
#[derive(Clone, Copy, Debug, Display, EnumString, VariantArray, PartialEq, Eq)]
#[strum(serialize_all = "lowercase")]
pub enum Ranking {
    Balance,
    Winnings,
    Skill,
}

/// A player's value in a ranking.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    Chips(Chips),
    Skill(f64),
}

/// A wallet in a ranking.
pub struct Ranked {
    pub player: UserId,
    pub name: Option<String>,
    pub score: Score,
}

impl Column for Score {
    const NULL: Value = Chips::NULL;

    fn to_sql(&self) -> Value {
        match self {
            Self::Chips(chips) => chips.to_sql(),
            Self::Skill(skill) => skill.to_sql(),
        }
    }

    fn from_sql(value: &Value) -> Option<Self> {
        match value {
            Value::Real(_) => f64::from_sql(value).map(Self::Skill),
            _ => Chips::from_sql(value).map(Self::Chips),
        }
    }
}

impl Ranking {
    /// `None` if the wallet has no value in this ranking yet.
    pub fn score(self, wallet: &Wallet) -> Option<Score> {
        match self {
            Self::Balance => Some(Score::Chips(wallet.balance())),
            Self::Winnings => wallet.winnings().map(Score::Chips),
            Self::Skill => wallet.skill.map(Score::Skill),
        }
    }
}

impl Db<'_> {
    /// This season's leaders, the best first. Equal scores go by id, so that pages do not overlap.
    pub fn leaders(&mut self, settings: &Settings, by: Ranking, skip: usize, limit: usize) -> Result<Vec<Ranked>> {
        let sql = format!(
            "SELECT player, name, {by} FROM wallets WHERE guild = ?1 AND season = ?2 AND {by} IS NOT NULL
             ORDER BY {by} DESC, player LIMIT {limit} OFFSET ?3"
        );
        let args = args![settings.guild, settings.current_season, skip];
        // A damaged wallet is left out, so that everyone else's rank can still be shown.
        let read = |row: &mut Row| Some(Ranked { player: row.try_get()?, name: row.try_get()?, score: row.try_get()? });
        let leaders = self.rows(&sql, &args, |row| Ok(read(row)))?;
        Ok(leaders.into_iter().flatten().collect())
    }

    /// The wallet's rank in its season, from 1.
    pub fn rank(&mut self, wallet: &Wallet, by: Ranking, score: Score) -> Result<usize> {
        let sql = format!(
            "SELECT (SELECT COUNT(*) FROM wallets WHERE guild = ?1 AND season = ?2 AND {by} > ?3)
                  + (SELECT COUNT(*) FROM wallets WHERE guild = ?1 AND season = ?2 AND {by} = ?3 AND player < ?4)"
        );
        let ahead: Option<usize> = self.value(&sql, &args![wallet.guild, wallet.season(), score, wallet.player])?;
        Ok(ahead.unwrap_or(0) + 1)
    }

    /// Net winnings after at most `points` of a player's hands, evenly spread and ending with the last.
    pub fn winnings_by_hand(&mut self, wallet: &Wallet, points: i64) -> Result<Vec<(i64, Chips)>> {
        let sql = "WITH RECURSIVE picks (n) AS (SELECT ?3 UNION ALL SELECT n - ?4 FROM picks WHERE n > ?4)
                   SELECT n, (SELECT MAX(running) FROM seats WHERE player = ?1 AND guild = ?2 AND number = n)
                   FROM picks ORDER BY n";
        let hands = wallet.tally.hands;
        let args = args![wallet.player, wallet.guild, hands, hands / points + 1];
        let picks = self.rows(sql, &args, |row| Ok(row.try_get().zip(row.try_get())))?;
        Ok(picks.into_iter().flatten().collect())
    }
}
