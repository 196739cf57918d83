//! What a button does, in its id. Old messages keep their buttons, so these forms must stay readable.

use crate::casino::Step;
use crate::store::{Cursor, EntryId, RoundId, UserId};
use crate::view::Press;

pub(super) fn write(press: Press) -> String {
    match press {
        Press::Move(choice, Step { round, moves }) => format!("{}:{round}:{moves}", choice.name()),
        Press::Again(round) => format!("again:{round}"),
        Press::Join(round) => format!("join:{round}"),
        Press::Leave(round) => format!("leave:{round}"),
        Press::Deal(round) => format!("deal:{round}"),
        Press::Hint(round) => format!("hint:{round}"),
        Press::Review(round) => format!("review:{round}"),
        Press::History(player, Cursor::Before(entry)) => format!("older:{player}:{entry}"),
        Press::History(player, Cursor::After(entry)) => format!("newer:{player}:{entry}"),
        Press::Leaderboard(by, page) => format!("{by}:{page}"),
        Press::Season(season) => format!("season:{season}"),
        Press::Forget(player) => format!("forget:{player}"),
    }
}

pub(super) fn read(id: &str) -> Option<Press> {
    let (name, numbers) = id.split_once(':')?;
    let numbers: Vec<u64> = numbers.split(':').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    Some(match (name, &numbers[..]) {
        ("again", &[round]) => Press::Again(RoundId(round)),
        ("join", &[round]) => Press::Join(RoundId(round)),
        ("leave", &[round]) => Press::Leave(RoundId(round)),
        ("deal", &[round]) => Press::Deal(RoundId(round)),
        ("hint", &[round]) => Press::Hint(RoundId(round)),
        ("review", &[round]) => Press::Review(RoundId(round)),
        ("older", &[player, entry]) => Press::History(UserId(player), Cursor::Before(EntryId(entry))),
        ("newer", &[player, entry]) => Press::History(UserId(player), Cursor::After(EntryId(entry))),
        ("season", &[season]) => Press::Season(season.try_into().ok()?),
        ("forget", &[player]) => Press::Forget(UserId(player)),
        (by, &[page]) => Press::Leaderboard(by.parse().ok()?, page.try_into().ok()?),
        (choice, &[round, moves]) => {
            Press::Move(choice.parse().ok()?, Step { round: RoundId(round), moves: moves.try_into().ok()? })
        }
        _ => return None,
    })
}
