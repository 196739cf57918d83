//! Keeping count of the kinds of decision that a player gets wrong.

use super::Transaction;
use crate::analysis::{Row, Verdict};
use crate::rules::Move;
use crate::store::{Mistake, UserId};

/// What a decision on insurance is kept under, in place of a row.
const INSURANCE: &str = "insurance";

/// Records a mistake. A right move is not recorded, so that it costs no write.
pub(super) fn note(tx: &mut Transaction<'_>, player: UserId, verdict: &Verdict) {
    if verdict.cost > 0.0 {
        let mistake = of(tx, player, verdict);
        tx.other_writes().add_mistake(&mistake);
    }
}

/// Records an answer in practice. A wrong one is a mistake, and a right one makes its kind come up less often.
pub(super) fn note_answer(tx: &mut Transaction<'_>, player: UserId, verdict: &Verdict) {
    if verdict.cost > 0.0 {
        return note(tx, player, verdict);
    }
    let kind = of(tx, player, verdict);
    tx.other_writes().add_right_answer(&kind);
}

/// The row that a mistake was made in. `None` for insurance.
pub fn row_of(mistake: &Mistake) -> Option<Row> {
    Row::all().find(|&row| name(row) == mistake.hand)
}

fn of(tx: &Transaction<'_>, player: UserId, &Verdict { turn, best, cost, .. }: &Verdict) -> Mistake {
    let hand = if turn.moves.has(Move::Insure) { INSURANCE.into() } else { name(Row::of(&turn.hand, turn.moves)) };
    Mistake { player, guild: tx.guild(), hand, up: turn.up.points().into(), best, times: 1, cost, unlearned: 1 }
}

fn name(row: Row) -> String {
    format!("{} {}", row.kind(), row.hand())
}
