//! Shared tables. A table plays one round after another, and each round has a row that says how the table stands.

use std::time::Duration;

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

use crate::rules::{Bet, Chips};
use crate::store::sql::record::{args, record};
use crate::store::{ChannelId, Contest, Db, GuildId, Language, MessageId, Result, RoundId, SqlRow, UserId};

record! {
    /// Where a shared round is shown, who sits at its table, and its clock.
    TableRecord in "shared_tables" by [round] {
        #[serde(skip)]
        pub round: RoundId,
        #[serde(skip)]
        pub guild: GuildId,
        pub channel: ChannelId,
        pub message: Option<MessageId>,
        pub language: Language,
        /// The bet that a new member starts with.
        pub bet: Bet,
        /// When the clock runs out, as players are shown it. `None` once the round is over.
        pub deadline: Option<Timestamp>,
        /// How long the clock runs.
        #[serde(default)]
        pub seconds: i64,
        /// The players at the table, in the order in which they joined. Once this round is over, the next has the list.
        #[serde(default)]
        pub members: Vec<TableMember>,
        /// The table's first round and the one before this. Both are `None` in the first.
        pub first_round: Option<RoundId>,
        pub previous_round: Option<RoundId>,
        /// Which of the table's rounds this is, from 1.
        #[serde(default = "first_number")]
        pub round_number: i64,
        /// `None` if the table plays for the chips in wallets.
        pub contest: Option<Contest>,
    }
}

const fn first_number() -> i64 {
    1
}

/// A player at a table. They stay from round to round, and have a seat only in the rounds that they stake on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableMember {
    #[serde(rename = "user")]
    pub player: UserId,
    /// From 0 to 6. It gives the player their colour.
    pub position: usize,
    pub bet: Bet,
    /// Rounds in a row that the player has sat out.
    pub missed: u8,
    /// Whether they sat out or timed out, and have not pressed since. No deal waits for them.
    #[serde(default)]
    pub is_away: bool,
    /// What they have won or lost since they sat down.
    #[serde(default)]
    pub net: Chips,
    /// How many rounds they have finished since then.
    #[serde(default)]
    pub rounds: i64,
    /// Whether a contestant has placed a bet on this round. They have a seat in it either way.
    #[serde(default)]
    pub has_bet: bool,
}

impl TableMember {
    /// Someone who has just sat down.
    pub const fn new(player: UserId, position: usize, bet: Bet) -> Self {
        Self { player, position, bet, missed: 0, is_away: false, net: Chips::ZERO, rounds: 0, has_bet: false }
    }
}

impl TableRecord {
    /// Sets the deadline to `time` from now.
    pub fn start_clock(&mut self, now: Timestamp, time: Duration) {
        // The database keeps only milliseconds. Clocks tell turns apart by deadline, so it must read back unchanged.
        let deadline = now + time;
        let below_a_millisecond = SignedDuration::from_nanos((deadline.subsec_nanosecond() % 1_000_000).into());
        self.deadline = Some(deadline - below_a_millisecond);
        self.seconds = time.as_secs().cast_signed();
    }

    /// Whether the member is a contestant who can no longer bet.
    pub fn is_out(&self, member: &TableMember) -> bool {
        self.contest.is_some() && Contest::is_out(member)
    }

    /// `None` if the player is not at the table.
    pub fn member(&self, player: UserId) -> Option<TableMember> {
        self.members.iter().find(|member| member.player == player).copied()
    }

    /// `None` if the player is not at the table.
    pub fn member_mut(&mut self, player: UserId) -> Option<&mut TableMember> {
        self.members.iter_mut().find(|member| member.player == player)
    }
}

/// A shared table whose clock is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RunningTable {
    pub round: RoundId,
    /// This field and the next two are `None` if they are damaged, so that one bad row does not hide the others.
    pub guild: Option<GuildId>,
    pub deadline: Option<Timestamp>,
    pub seconds: Option<i64>,
}

impl Db<'_> {
    /// The shared table of a round, even if the round's other rows are damaged.
    pub fn shared_table(&mut self, round: RoundId) -> Result<Option<TableRecord>> {
        Ok(self.select("WHERE round = ?1", &args![round])?.pop())
    }

    /// Every shared table whose clock is running.
    pub fn open_tables(&mut self) -> Result<Vec<RunningTable>> {
        let sql = "SELECT rounds.id, rounds.guild, deadline, seconds
                   FROM shared_tables JOIN rounds ON rounds.id = shared_tables.round WHERE deadline IS NOT NULL";
        self.rows(sql, &[], |row| {
            Ok(RunningTable {
                round: row.get()?,
                guild: row.try_get(),
                deadline: row.try_get(),
                seconds: row.try_get(),
            })
        })
    }

    /// What each player has won in the finished rounds of the table that began with `first`, leaving out one round.
    pub fn nets_at_table(&mut self, first: RoundId, without: RoundId) -> Result<Vec<(UserId, Chips)>> {
        let sql = "SELECT player, CAST(SUM(net) AS BIGINT) FROM seats
                   WHERE round IN (SELECT round FROM shared_tables WHERE round = ?1 OR first_round = ?1)
                   AND round <> ?2 AND player IS NOT NULL AND net IS NOT NULL GROUP BY player";
        self.rows(sql, &args![first, without], |row| Ok((row.get()?, row.get()?)))
    }

    /// The current round of each table in this channel at which the player is a member.
    pub fn tables_in(&mut self, channel: ChannelId, player: UserId) -> Result<Vec<RoundId>> {
        let sql = "SELECT round FROM shared_tables WHERE deadline IS NOT NULL AND channel = ?1 AND members LIKE ?2";
        self.rows(sql, &args![channel, format!("%\"{player}\"%")], SqlRow::get)
    }

    /// The current round of each table at which the player is a member, or has left a hand.
    pub fn tables_of(&mut self, player: UserId) -> Result<Vec<RoundId>> {
        let sql = "SELECT round FROM shared_tables WHERE deadline IS NOT NULL
                   AND (members LIKE ?1 OR round IN (SELECT round FROM wallets WHERE player = ?2))";
        self.rows(sql, &args![format!("%\"{player}\"%"), player], SqlRow::get)
    }
}
