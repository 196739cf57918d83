//! Rounds, with their seats.

use std::sync::LazyLock;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::rules::{Bet, Chips, Move, Moves, Rank, Rules, Secret};
use crate::store::sql::record::{Record, UNSTORED, args, record};
use crate::store::{Batch, Db, Fault, GuildId, Result, RoundId, SqlRow, TableRecord, UserId, Value};

/// How far a round has come.
#[derive(Clone, Copy, Debug, Display, EnumString, PartialEq, Eq)]
#[strum(serialize_all = "lowercase")]
pub enum Stage {
    Lobby,
    Open,
    #[strum(serialize = "done")]
    Finished,
}

/// Who made a move: the player alone, the player after help, or the clock.
#[derive(Clone, Copy, Debug, Display, EnumString, PartialEq, Eq)]
#[strum(serialize_all = "lowercase")]
pub enum Chooser {
    Player,
    Helped,
    Timeout,
}

/// How one move compares with the best one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    pub best: Move,
    /// What the move gave away on average, in first bets.
    pub cost: f64,
    pub by: Chooser,
    /// If the player asked for help with this move, the cost of the second-best one. Else 0.
    #[serde(default)]
    pub help_cost: f64,
}

record! {
    /// What all the seats of a round share.
    RoundRecord in "rounds" by [id] {
        pub id: RoundId,
        pub guild: GuildId,
        pub rules: Rules,
        /// The ranks drawn so far.
        pub cards: Vec<Rank>,
        pub secret: Secret,
        pub seed: String,
        /// Whether the server allowed debt at the deal.
        pub debt: bool,
        pub stage: Stage,
        /// Rises with every change to the round, its seats or its table.
        pub version: i64,
        /// Whether its Play again button has been used.
        pub repeated: bool,
        pub at: Timestamp,
        /// Whether the secret replaced one whose commitment the player may have seen.
        #[serde(default)]
        pub secret_renewed: bool,
        /// The seat of each move, in the order in which they were made.
        #[serde(default, rename = "order")]
        pub move_order: Vec<usize>,
        /// The round that replaced this one in its Discord message.
        pub next_round: Option<RoundId>,
        /// `None` at a shared table.
        pub sitting: Option<Sitting>,
    }
}

impl RoundRecord {
    /// Makes this new round the successor of `last`, with a higher version so that its board replaces that of `last`.
    pub const fn follow(&mut self, last: &mut Self) {
        last.next_round = Some(self.id);
        // `last` is about to be saved, which adds 1 to its version.
        self.version = last.version + 2;
    }
}

/// The solo hands that are played one after another in one message.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sitting {
    /// The sitting's first hand. `None` in the first hand itself.
    pub first_round: Option<RoundId>,
    /// Whether only the player sees it.
    pub private: bool,
    pub net: Chips,
    /// The net results of the latest hands, the oldest first.
    pub last_results: Vec<Chips>,
}

impl Sitting {
    const RESULTS_KEPT: usize = 10;

    /// Counts a finished hand.
    pub fn add(&mut self, net: Chips) {
        self.net = self.net.saturating_add(net);
        self.last_results.push(net);
        if self.last_results.len() > Self::RESULTS_KEPT {
            self.last_results.remove(0);
        }
    }
}

record! {
    /// One player's part in a round.
    #[derive(Default)]
    SeatRecord in "seats" by [round, seat] {
        #[serde(skip)]
        round: RoundId,
        #[serde(skip)]
        seat: usize,
        #[serde(skip)]
        guild: GuildId,
        /// `None` once the player is erased.
        #[serde(rename = "user")]
        pub player: Option<UserId>,
        pub bet: Bet,
        pub moves: Vec<Move>,
        /// `None` until the round is over.
        pub net: Option<Chips>,
        /// This seat's part of the round's seed.
        pub seed: String,
        /// Whether the player has had help in this round.
        pub helped: bool,
        /// One judgement for each move.
        pub judgements: Vec<Judgement>,
        /// The player's count of finished hands, with this one.
        pub number: Option<i64>,
        /// The player's net winnings over all hands, after this one.
        pub running: Option<Chips>,
        /// The player's position at a shared table. If `None`, the seat's index is used.
        pub position: Option<usize>,
        /// Whether the player has asked for help since their last move.
        #[serde(default)]
        pub has_asked: bool,
    }
}

impl SeatRecord {
    /// A seat that has not moved yet.
    pub fn new(player: UserId, bet: Bet, seed: String, position: usize) -> Self {
        Self { player: Some(player), bet, seed, position: Some(position), ..Self::default() }
    }

    /// Whether the clock made its last move. Letting an offer of insurance lapse does not count.
    pub fn has_timed_out(&self) -> bool {
        let was_the_clock = self.judgements.last().is_some_and(|judgement| judgement.by == Chooser::Timeout);
        was_the_clock && self.moves.last() != Some(&Move::Decline)
    }
}

/// A round with all of its rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredRound {
    #[serde(flatten)]
    pub round: RoundRecord,
    pub seats: Vec<SeatRecord>,
    /// `None` for a solo hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<TableRecord>,
}

impl StoredRound {
    /// The first round of its sitting or table.
    pub fn first_round(&self) -> RoundId {
        let of_table = self.table.as_ref().and_then(|table| table.first_round);
        let of_sitting = self.round.sitting.as_ref().and_then(|sitting| sitting.first_round);
        of_table.or(of_sitting).unwrap_or(self.round.id)
    }

    /// Fills in `move_order`, which storage format 1 lacks. Its seats answered insurance in turn, then played in turn.
    fn with_order(mut self) -> Self {
        if self.round.move_order.is_empty() {
            let mut answers = Vec::new();
            let mut plays = Vec::new();
            for (index, seat) in self.seats.iter().enumerate() {
                for &choice in &seat.moves {
                    if Moves::INSURANCE.has(choice) { answers.push(index) } else { plays.push(index) }
                }
            }
            self.round.move_order = [answers, plays].concat();
        }
        self
    }

    /// Gives the seats and the table the keys of their round.
    pub(in crate::store) fn fill_keys(&mut self) {
        for (index, seat) in self.seats.iter_mut().enumerate() {
            seat.round = self.round.id;
            seat.seat = index;
            seat.guild = self.round.guild;
        }
        if let Some(table) = &mut self.table {
            table.round = self.round.id;
            table.guild = self.round.guild;
        }
    }
}

/// Gives one row for each seat, with its round and table.
static SELECT_ROUNDS: LazyLock<String> = LazyLock::new(|| {
    format!(
        "SELECT rounds.id, {}, {}, {} FROM rounds
         LEFT JOIN seats ON seats.round = rounds.id LEFT JOIN shared_tables ON shared_tables.round = rounds.id",
        RoundRecord::sql().columns,
        SeatRecord::sql().columns,
        TableRecord::sql().columns,
    )
});

impl Db<'_> {
    /// One round with its seats and table.
    pub fn round(&mut self, id: RoundId) -> Result<Option<StoredRound>> {
        let mut found = None;
        self.stream_rounds("WHERE rounds.id = ?1", &args![id], |round| {
            found = Some(round?);
            Ok(())
        })?;
        Ok(found)
    }

    /// Streams every round in order. A damaged one reaches `visit` as a fault, and the others still follow.
    pub fn each_round(&mut self, visit: impl FnMut(Result<StoredRound>) -> Result<()>) -> Result<()> {
        self.stream_rounds("", &[], visit)
    }

    /// Streams the rounds that a `WHERE` clause picks.
    pub(in crate::store) fn stream_rounds(
        &mut self,
        filter: &str,
        args: &[Value],
        mut visit: impl FnMut(Result<StoredRound>) -> Result<()>,
    ) -> Result<()> {
        let sql = format!("{} {filter} ORDER BY rounds.id, seats.seat", *SELECT_ROUNDS);
        // The round whose seats are still coming in.
        let mut current: Option<(RoundId, Result<StoredRound>)> = None;
        self.0.query(&sql, args, &mut |row| {
            let id: RoundId = row.get()?;
            let part = read_one_seat(row).map_err(|fault| name_the_hand(id, fault));
            match current.take() {
                Some((same, earlier)) if same == id => current = Some((id, add_seats(earlier, part))),
                Some((_, complete)) => {
                    visit(complete.map(StoredRound::with_order))?;
                    current = Some((id, part));
                }
                None => current = Some((id, part)),
            }
            Ok(())
        })?;
        match current {
            Some((_, last)) => visit(last.map(StoredRound::with_order)),
            None => Ok(()),
        }
    }

    /// The players whom a round seats, even if its rows are damaged otherwise.
    pub fn seated_players(&mut self, round: RoundId) -> Result<Vec<UserId>> {
        let players = self.rows("SELECT player FROM seats WHERE round = ?1", &args![round], |row| Ok(row.try_get()))?;
        Ok(players.into_iter().flatten().collect())
    }

    /// Whether any seat of the round has a result.
    pub fn is_settled(&mut self, round: RoundId) -> Result<bool> {
        Ok(self.run("SELECT 1 FROM seats WHERE round = ?1 AND net IS NOT NULL", &args![round])? > 0)
    }

    /// Every lobby and every round that is being played.
    pub fn unfinished_rounds(&mut self) -> Result<Vec<RoundId>> {
        self.rows("SELECT id FROM rounds WHERE stage <> 'done'", &[], SqlRow::get)
    }

    /// How many there are of [`Self::unfinished_rounds`].
    pub fn count_unfinished_rounds(&mut self) -> Result<i64> {
        Ok(self.value("SELECT COUNT(*) FROM rounds WHERE stage <> 'done'", &[])?.unwrap_or(0))
    }
}

fn read_one_seat(row: &mut SqlRow) -> Result<StoredRound> {
    let round = row.record()?;
    let seat = row.optional_record()?;
    let table = row.optional_record()?;
    Ok(StoredRound { round, seats: seat.into_iter().collect(), table })
}

fn add_seats(round: Result<StoredRound>, more: Result<StoredRound>) -> Result<StoredRound> {
    let mut round = round?;
    round.seats.extend(more?.seats);
    Ok(round)
}

fn name_the_hand(id: RoundId, fault: Fault) -> Fault {
    match fault {
        Fault::Damaged(row) => Fault::Damaged(format!("hand {id}: {row}")),
        other => other,
    }
}

impl Batch {
    /// Requires that the stored round is still this one.
    pub fn check_round(&mut self, round: &RoundRecord) {
        self.check("SELECT 1 FROM rounds WHERE id = ?1 AND version = ?2", args![round.id, round.version]);
    }

    /// Writes the rows in which a round differs from how it was read. `read` is `None` for a new round.
    pub fn save_round(&mut self, changed: &mut StoredRound, read: Option<&StoredRound>) {
        changed.fill_keys();
        self.save(&changed.round, read.map_or(UNSTORED, |read| read.round.version));

        let seats_read = read.map_or(&[][..], |read| &read.seats);
        for (index, seat) in changed.seats.iter().enumerate() {
            if seats_read.get(index) != Some(seat) {
                self.upsert(seat);
            }
        }
        if changed.seats.len() < seats_read.len() {
            let args = args![changed.round.id, changed.seats.len()];
            self.write("DELETE FROM seats WHERE round = ?1 AND seat >= ?2", args);
        }

        let table_read = read.and_then(|read| read.table.as_ref());
        if let Some(table) = &changed.table
            && table_read != Some(table)
        {
            self.upsert(table);
        }
    }

    /// Deletes a round that was never finished. If `version_read` is given, the round must still have that version.
    pub fn delete_round(&mut self, id: RoundId, version_read: Option<i64>) {
        match version_read {
            Some(version) => {
                self.guarded_write("DELETE FROM rounds WHERE id = ?1 AND version = ?2", args![id, version])
            }
            None => self.write("DELETE FROM rounds WHERE id = ?1", args![id]),
        }
        self.write("DELETE FROM seats WHERE round = ?1", args![id]);
        self.write("DELETE FROM shared_tables WHERE round = ?1", args![id]);
    }
}

crate::store::sql::column::stored_as_text!(Stage, Chooser);
crate::store::sql::column::stored_as_json!(Sitting);
