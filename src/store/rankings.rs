//! Leaderboards and a player's course, each from an index.

use super::column::{Column, Value};
use super::records::named;
use super::sql::args;
use super::{GuildId, Result, Tx, UserId, Wallet};
use crate::rules::Chips;

named!(
    /// Each is named after its column.
    Ranking { Balance = "balance", Winnings = "winnings", Skill = "skill" }
);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Score {
    Chips(Chips),
    Skill(f64),
}

impl Column for Score {
    const NULL: Value = Chips::NULL;

    fn to_sql(&self) -> Value {
        match self {
            Self::Chips(chips) => chips.to_sql(),
            Self::Skill(skill) => skill.to_sql(),
        }
    }

    fn from_sql(value: Value) -> Option<Self> {
        f64::from_sql(value.clone()).map(Self::Skill).or_else(|| Chips::from_sql(value).map(Self::Chips))
    }
}

impl Tx<'_> {
    /// The best first. Equal scores go by id, so that pages do not overlap.
    pub fn leaders(&mut self, guild: GuildId, by: Ranking, skip: usize, limit: usize) -> Result<Vec<(UserId, Score)>> {
        let by = by.name();
        let sql = format!(
            "SELECT player, {by} FROM wallets WHERE guild = ?1 AND {by} IS NOT NULL
             ORDER BY {by} DESC, player LIMIT {limit} OFFSET ?2"
        );
        self.rows(&sql, &args![guild, skip], |row| Ok((row.get()?, row.get()?)))
    }

    /// From 1, if the wallet is ranked.
    pub fn place(&mut self, wallet: &Wallet, by: Ranking) -> Result<Option<(usize, Score)>> {
        let score = match by {
            Ranking::Balance => Some(Score::Chips(wallet.balance)),
            Ranking::Winnings => wallet.winnings.map(Score::Chips),
            Ranking::Skill => wallet.skill.map(Score::Skill),
        };
        let (Some(score), by) = (score, by.name()) else { return Ok(None) };
        let sql = format!(
            "SELECT 1 + (SELECT COUNT(*) FROM wallets WHERE guild = ?1 AND {by} > ?2)
                      + (SELECT COUNT(*) FROM wallets WHERE guild = ?1 AND {by} = ?2 AND player < ?3)"
        );
        Ok(self.value(&sql, &args![wallet.guild, score, wallet.player])?.map(|place| (place, score)))
    }

    /// Net winnings after at most `points` of a player's hands, evenly spread and ending with the last.
    pub fn course(&mut self, wallet: &Wallet, points: i64) -> Result<Vec<(i64, Chips)>> {
        let sql = "WITH RECURSIVE picks (n) AS (SELECT ?3 UNION ALL SELECT n - ?4 FROM picks WHERE n > ?4)
                   SELECT n, (SELECT MAX(running) FROM seats WHERE player = ?1 AND guild = ?2 AND number = n)
                   FROM picks ORDER BY n";
        let args = args![wallet.player, wallet.guild, wallet.tally.hands, wallet.tally.hands / points + 1];
        let picks = self.rows(sql, &args, |row| Ok((row.get::<i64>()?, row.get::<Option<Chips>>()?)))?;
        Ok(picks.into_iter().filter_map(|(hand, net)| Some((hand, net?))).collect())
    }
}
