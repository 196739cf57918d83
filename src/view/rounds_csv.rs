//! The rounds of card lists as CSV. No cell holds a user's text, or needs quotes.

use std::io::{self, Write};

use tracing::error;

use crate::analysis::{PlayedLists, PlayedRound};
use crate::rules::Hand;

const HEADER: &[u8] = b"list,round,player,player_total,dealer,dealer_total,result,net,money\n";
/// What stands between split hands. No spreadsheet takes it for a date.
const HAND_SEPARATOR: &str = " | ";

/// A file, and how many rounds it holds.
pub(super) struct RoundsCsv {
    pub bytes: Vec<u8>,
    pub rounds: usize,
}

/// Writes as many rounds as fit in `limit` bytes.
pub(super) fn write(all: &PlayedLists, limit: usize) -> RoundsCsv {
    let mut csv = RoundsCsv { bytes: HEADER.into(), rounds: 0 };
    let mut row = Vec::new();
    for (list, list_number) in all.lists.iter().zip(1..) {
        for (played, round_number) in all.rounds(list).zip(1..) {
            row.clear();
            if let Err(error) = write_row(&mut row, list_number, round_number, &played) {
                error!("the CSV of rounds is cut short: {error}");
                return csv;
            }
            if csv.bytes.len() + row.len() > limit {
                return csv;
            }
            csv.bytes.extend_from_slice(&row);
            csv.rounds += 1;
        }
    }
    csv
}

fn write_row(out: &mut Vec<u8>, list: usize, round: usize, played: &PlayedRound) -> io::Result<()> {
    let hands = played.round.seats()[0].hands();
    let dealer = played.round.dealer();
    write!(out, "{list},{round},")?;
    write_joined(out, hands, HAND_SEPARATOR, |out, held| write_ranks(out, &held.hand))?;
    write!(out, ",")?;
    write_joined(out, hands, HAND_SEPARATOR, |out, held| write!(out, "{}", held.hand.total().points()))?;
    write!(out, ",")?;
    write_ranks(out, dealer)?;
    write!(out, ",{},", dealer.total().points())?;
    write_joined(out, played.outcomes(), HAND_SEPARATOR, |out, outcome| write!(out, "{}", <&str>::from(outcome)))?;
    writeln!(out, ",{},{}", played.net, played.money)
}

fn write_ranks(out: &mut Vec<u8>, hand: &Hand) -> io::Result<()> {
    write_joined(out, hand.cards(), " ", |out, card| write!(out, "{}", card.rank))
}

fn write_joined<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    separator: &str,
    write_one: impl Fn(&mut Vec<u8>, T) -> io::Result<()>,
) -> io::Result<()> {
    for (index, item) in items.into_iter().enumerate() {
        if index > 0 {
            out.extend_from_slice(separator.as_bytes());
        }
        write_one(out, item)?;
    }
    Ok(())
}
