//! A player's drill and daily challenge, and the kinds of mistake that they make.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::rules::{Move, Rules};
use crate::store::sql::record::{args, record};
use crate::store::{Batch, Db, GuildId, Result, UserId};

/// A player's progress in the drill and the daily challenge. It is stored in their wallet.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Practice {
    pub drill: Option<Drill>,
    pub attempt: Option<Attempt>,
    /// Days in a row with a finished challenge.
    pub streak: i64,
    /// The day of a try that `/forget` erased. The player gets no second try on that day.
    pub erased_attempt: Option<i64>,
}

impl Practice {
    /// The day of the last try at a challenge.
    pub fn last_attempt(&self) -> Option<i64> {
        self.attempt.as_ref().map(|attempt| attempt.day).or(self.erased_attempt)
    }
}

/// A drill's open question.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drill {
    /// It rises with every question, so that a button works once.
    pub number: u64,
    pub rules: Rules,
    /// The two cards and the up card, by their numbers in an unshuffled deck.
    pub cards: [usize; 3],
    /// The card that a hit has brought, if the hand has three.
    pub third_card: Option<usize>,
    #[serde(default)]
    pub is_about_insurance: bool,
    #[serde(default)]
    pub score: DrillScore,
}

/// The answers since `/drill` was last typed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DrillScore {
    pub right: u32,
    pub answers: u32,
    /// Right answers in a row.
    pub streak: u32,
}

impl DrillScore {
    /// The score with one more answer.
    pub fn after(self, is_right: bool) -> Self {
        Self {
            right: self.right.saturating_add(is_right.into()),
            answers: self.answers.saturating_add(1),
            streak: if is_right { self.streak.saturating_add(1) } else { 0 },
        }
    }
}

/// A player's one try at a day's challenge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub day: i64,
    pub began: Timestamp,
    pub answers: Vec<Move>,
    /// Whether the player looked up odds during it.
    #[serde(default)]
    pub helped: bool,
}

/// A finished challenge. Less cost ranks higher, and then less time.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct ChallengeScore {
    /// What the mistakes gave away, in bets.
    pub cost: f64,
    pub seconds: f64,
}

record! {
    /// All of a player's mistakes on one kind of decision, in play and in practice.
    Mistake in "mistakes" by [player, guild, hand, up] {
        #[serde(rename = "user")]
        pub player: UserId,
        pub guild: GuildId,
        /// A chart's row, as in `hard 16`, or `insurance`.
        pub hand: String,
        /// The up card's points, with 1 for the ace.
        pub up: i64,
        /// The best move at the latest of these mistakes.
        pub best: Move,
        pub times: i64,
        /// What these mistakes cost in all, in bets.
        pub cost: f64,
        /// Each mistake adds 1, and each right answer in a drill halves it. Drills ask more often where it is high.
        pub unlearned: i64,
    }
}

impl Db<'_> {
    /// The player's kinds of mistake, the costliest first.
    pub fn mistakes(&mut self, guild: GuildId, player: UserId) -> Result<Vec<Mistake>> {
        self.select("WHERE player = ?1 AND guild = ?2 ORDER BY cost DESC, hand, up", &args![player, guild])
    }
}

impl Batch {
    /// Adds one mistake to the player's totals for its kind of decision.
    pub fn add_mistake(&mut self, mistake: &Mistake) {
        let sql = "INSERT INTO mistakes (player, guild, hand, up, best, times, cost, unlearned)
                   VALUES (?1, ?2, ?3, ?4, ?5, 1, ?6, 1) ON CONFLICT (player, guild, hand, up) DO UPDATE
                   SET best = ?5, times = mistakes.times + 1, cost = mistakes.cost + ?6, unlearned = mistakes.unlearned + 1";
        let Mistake { player, guild, hand, up, best, cost, .. } = mistake;
        self.write(sql, args![*player, *guild, *hand, *up, *best, *cost]);
    }

    /// Counts a right answer against the mistakes on that kind of decision.
    pub fn add_right_answer(&mut self, kind: &Mistake) {
        let sql =
            "UPDATE mistakes SET unlearned = unlearned / 2 WHERE player = ?1 AND guild = ?2 AND hand = ?3 AND up = ?4";
        self.write(sql, args![kind.player, kind.guild, kind.hand, kind.up]);
    }
}

crate::store::sql::column::stored_as_json!(Practice);
crate::store::sql::column::stored_as_json!(ChallengeScore);
