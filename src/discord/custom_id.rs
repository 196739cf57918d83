//! What a button does, in its id. Old messages keep their buttons, so these forms must stay readable.

use crate::casino::{Request, Step};
use crate::rules::Move;
use crate::store::{Cursor, EntryId, Ranking, RoundId, UserId};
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
        Press::Leaderboard(by, page) => format!("{}:{page}", by.name()),
        Press::Season(season) => format!("season:{season}"),
        Press::Forget(player) => format!("forget:{player}"),
    }
}

pub(super) fn read(id: &str) -> Option<Request> {
    let (name, numbers) = id.split_once(':')?;
    let numbers: Vec<u64> = numbers.split(':').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    Some(match (name, &numbers[..]) {
        ("again", &[round]) => Request::Again(RoundId(round)),
        ("join", &[round]) => Request::Join(RoundId(round)),
        ("leave", &[round]) => Request::Leave(RoundId(round)),
        ("deal", &[round]) => Request::Start(RoundId(round)),
        ("hint", &[round]) => Request::Hint(RoundId(round)),
        ("review", &[round]) => Request::Review(RoundId(round)),
        ("older", &[player, entry]) => Request::History(Some(UserId(player)), Cursor::Before(EntryId(entry))),
        ("newer", &[player, entry]) => Request::History(Some(UserId(player)), Cursor::After(EntryId(entry))),
        ("season", &[season]) => Request::Season(Some(season.try_into().ok()?)),
        ("forget", &[player]) => Request::Forget(Some(UserId(player))),
        (by, &[page]) => Request::Leaderboard(Ranking::named(by)?, page.try_into().ok()?),
        (choice, &[round, moves]) => {
            Request::Move(Move::named(choice)?, Some(Step { round: RoundId(round), moves: moves.try_into().ok()? }))
        }
        _ => return None,
    })
}
