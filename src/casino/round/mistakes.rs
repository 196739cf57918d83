//! Keeping count of the kinds of decision that a player gets wrong.

use crate::analysis::{Row, Verdict};
use crate::casino::transactions::transaction::Transaction;
use crate::rules::Move;
use crate::store::{Mistake, UserId};

/// The `hand` under which a decision on insurance is stored, as it has no row in a strategy chart.
const INSURANCE: &str = "insurance";

/// Records a mistake. A right move is not recorded, so that it costs no write.
pub(crate) fn note(tx: &mut Transaction<'_>, player: UserId, verdict: &Verdict) {
    if verdict.cost > 0.0 {
        let mistake = to_mistake(tx, player, verdict);
        tx.other_writes().add_mistake(&mistake);
    }
}

/// Records an answer in practice. A wrong one is a mistake, and a right one makes its kind come up less often.
pub(crate) fn note_answer(tx: &mut Transaction<'_>, player: UserId, verdict: &Verdict) {
    if verdict.cost > 0.0 {
        return note(tx, player, verdict);
    }
    let kind = to_mistake(tx, player, verdict);
    tx.other_writes().add_right_answer(&kind);
}

/// The row of the strategy chart in which a mistake was made. `None` for insurance.
pub fn row_of(mistake: &Mistake) -> Option<Row> {
    Row::all().find(|&row| row_name(row) == mistake.hand)
}

fn to_mistake(tx: &Transaction<'_>, player: UserId, &Verdict { turn, best, cost, .. }: &Verdict) -> Mistake {
    let hand = if turn.moves.has(Move::Insure) { INSURANCE.into() } else { row_name(Row::of(&turn.hand, turn.moves)) };
    Mistake { player, guild: tx.guild(), hand, up: turn.up.points().into(), best, times: 1, cost, unlearned: 1 }
}

fn row_name(row: Row) -> String {
    format!("{} {}", row.kind(), row.hand())
}
