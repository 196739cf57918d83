//! Leaderboards and a player's winnings over time, each read from an index.

use std::cmp::Ordering;
use std::ops::Range;

use jiff::{SignedDuration, Timestamp};
use strum::{Display, EnumString, VariantArray};

use crate::rules::Chips;
use crate::store::sql::column::{Column, Value};
use crate::store::sql::record::args;
use crate::store::{ChallengeScore, Db, GuildId, Result, SqlRow, UserId, Wallet};

/// A player who has not been seen for this long has likely left the server.
pub(in crate::store) const RANKED_WHILE_AWAY: SignedDuration = SignedDuration::from_hours(90 * 24);

/// What a season's leaderboard ranks by. Each is displayed as the name of its column.
#[derive(Clone, Copy, Debug, Display, EnumString, VariantArray, PartialEq, Eq)]
#[strum(serialize_all = "lowercase")]
pub enum Ranking {
    Balance,
    Winnings,
    Skill,
}

/// One of a server's leaderboards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ladder {
    /// The season that is under way at this time.
    Season(Timestamp, Ranking),
    PastSeason(i64, Ranking),
    /// Winnings on the day with this number.
    Day(i64),
    /// Winnings in the week that begins on that day.
    Week(i64),
}

/// A player's value in a ranking.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Score {
    Chips(Chips),
    Skill(f64),
    Challenge(ChallengeScore),
}

/// A player in a ranking.
pub struct Ranked {
    pub player: UserId,
    pub name: Option<String>,
    pub score: Score,
}

impl Ranked {
    /// `None` for a damaged wallet, which is left out so that everyone else's rank can still be shown.
    fn read(row: &mut SqlRow) -> Option<Self> {
        Some(Self { player: row.try_get()?, name: row.try_get()?, score: row.try_get()? })
    }
}

impl Column for Score {
    const NULL: Value = Chips::NULL;

    fn to_sql(&self) -> Value {
        match self {
            Self::Chips(chips) => chips.to_sql(),
            Self::Skill(skill) => skill.to_sql(),
            Self::Challenge(score) => score.to_sql(),
        }
    }

    fn from_sql(value: &Value) -> Option<Self> {
        match value {
            Value::Real(_) => f64::from_sql(value).map(Self::Skill),
            Value::Int(_) => Chips::from_sql(value).map(Self::Chips),
            Value::Text(_) => ChallengeScore::from_sql(value).map(Self::Challenge),
        }
    }
}

/// The SQL that finds a ladder's players. Its parameters are the server, `number`, and the player who asks.
struct Entrants {
    score: String,
    /// A `FROM` with its `WHERE`.
    source: String,
    number: i64,
}

impl Entrants {
    fn of(ladder: Ladder) -> Self {
        let (source, score, number) = match ladder {
            Ladder::Season(now, by) => {
                // The player who asks is here, though that is not stored yet.
                let source = "wallets WHERE is_ranked = 1 AND (seen_at > ?2 OR player = ?3)";
                (source, by.to_string(), (now - RANKED_WHILE_AWAY).as_millisecond())
            }
            Ladder::PastSeason(season, by) => ("standings WHERE season = ?2", by.to_string(), season),
            Ladder::Day(day) => ("wallets WHERE day = ?2", "day_winnings".into(), day),
            Ladder::Week(week) => ("wallets WHERE week = ?2", "week_winnings".into(), week),
        };
        let frozen = "SELECT player FROM wallets WHERE guild = ?1 AND frozen = 1";
        let source = format!("{source} AND guild = ?1 AND {score} IS NOT NULL AND player NOT IN ({frozen})");
        Self { score, source, number }
    }
}

impl Db<'_> {
    /// Some places of a ranking, counted from 0. Equal scores are sorted by player id, so that pages do not overlap.
    pub fn leaders(
        &mut self,
        guild: GuildId,
        ladder: Ladder,
        asker: UserId,
        places: Range<usize>,
    ) -> Result<Vec<Ranked>> {
        let Entrants { score, source, number } = Entrants::of(ladder);
        let sql = format!(
            "SELECT player, (SELECT name FROM wallets WHERE wallets.player = page.player AND guild = ?1), score FROM (
                 SELECT player, {score} AS score FROM {source} ORDER BY {score} DESC, player LIMIT ?4 OFFSET ?5
             ) AS page ORDER BY score DESC, player"
        );
        let leaders =
            self.rows(&sql, &args![guild, number, asker, places.len(), places.start], |row| Ok(Ranked::read(row)))?;
        Ok(leaders.into_iter().flatten().collect())
    }

    /// The player's rank, from 1, and their score. `None` if they are not in the ladder.
    pub fn rank(&mut self, guild: GuildId, ladder: Ladder, player: UserId) -> Result<Option<(usize, Score)>> {
        let Entrants { score, source, number } = Entrants::of(ladder);
        let own = format!("SELECT {score} FROM {source} AND player = ?3");
        let Some(own) = self.value::<Score>(&own, &args![guild, number, player])? else { return Ok(None) };
        let sql = format!(
            "SELECT (SELECT COUNT(*) FROM {source} AND {score} > ?4)
                  + (SELECT COUNT(*) FROM {source} AND {score} = ?4 AND player < ?3)"
        );
        let ahead: Option<usize> = self.value(&sql, &args![guild, number, player, own])?;
        Ok(Some((ahead.unwrap_or(0) + 1, own)))
    }

    /// Everyone who is ranked in that day's challenge, the best first.
    pub fn challenge_ranking(&mut self, guild: GuildId, day: i64) -> Result<Vec<Ranked>> {
        let sql = "SELECT player, name, challenge FROM wallets
                   WHERE guild = ?1 AND challenge_day = ?2 AND challenge IS NOT NULL AND frozen = 0 ORDER BY player";
        let rows = self.rows(sql, &args![guild, day], |row| Ok(Ranked::read(row)))?;
        let mut ranking: Vec<Ranked> = rows.into_iter().flatten().collect();
        ranking.sort_by(|first, second| first.score.partial_cmp(&second.score).unwrap_or(Ordering::Equal));
        Ok(ranking)
    }

    /// Up to `points` pairs of a hand's number and the net winnings after it, evenly spaced up to the last hand.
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
