//! The ids of buttons.

use std::collections::HashSet;

use blackjack_bot::casino::Step;
use blackjack_bot::casino::practice::Asked;
use blackjack_bot::casino::rankings::Standings;
use blackjack_bot::casino::seasons::EndSeason;
use blackjack_bot::rules::{Chips, Move};
use blackjack_bot::store::{Cursor, EntryId, EventId, Ranking, RoundId, UserId};
use blackjack_bot::view::Action;
use strum::{EnumCount, VariantArray};

/// Discord's limit.
const LONGEST_ID: usize = 100;

fn every_action(number: i64) -> Vec<Action> {
    let id = number.cast_unsigned();
    let (round, player) = (RoundId(id), UserId(id));
    let mut actions = vec![
        Action::PlayAgain(round),
        Action::PlayFor(round, number),
        Action::AskNextBet(round),
        Action::AskTableBet(round),
        Action::Join(round),
        Action::PlayAgainAtTable(round),
        Action::Leave(round),
        Action::DealTable(round),
        Action::Rematch(round),
        Action::Hint(round),
        Action::Review(round),
        Action::Share(number),
        Action::ChooseColumns(EventId(id)),
        Action::SetBalances(EventId(id)),
        Action::TakeBreak(player, number),
        Action::EndSeason(EndSeason { ending: number, starting_balance: Chips::from_tenths(number) }),
        Action::Forget(player),
        Action::Daily,
        Action::ChooseTopic,
        Action::SetEconomy(blackjack_bot::casino::settings::Economy::Classic),
        Action::SetEconomy(blackjack_bot::casino::settings::Economy::Community),
    ];
    for &choice in Move::VARIANTS {
        actions.push(Action::Move(choice, Step { round, moves: 7 }));
        actions.push(Action::TableMove(choice, round));
        actions.push(Action::Answer(Asked::Drill { number: id }, choice));
        actions.push(Action::Answer(Asked::Challenge { day: number, index: 9 }, choice));
    }
    for cursor in [Cursor::Before(EntryId(id)), Cursor::After(EntryId(id))] {
        actions.extend([Action::History(player, cursor), Action::Log(cursor)]);
    }
    let seasons = Ranking::VARIANTS.iter().flat_map(|&by| [Standings::ThisSeason(by), Standings::Season(number, by)]);
    let standings = seasons.chain([Standings::Today, Standings::ThisWeek, Standings::Challenge]);
    actions.extend(standings.map(|standings| Action::Leaderboard(standings, 3)));
    actions
}

#[test]
fn every_id_fits_and_reads_back_as_its_action() {
    let kinds: HashSet<_> = every_action(1).iter().map(std::mem::discriminant).collect();
    assert_eq!(kinds.len(), Action::COUNT, "add the new action to this test");
    for action in [0, 12, i64::MAX].into_iter().flat_map(every_action) {
        let id = action.to_string();
        assert!(id.len() <= LONGEST_ID, "{id}");
        assert_eq!(Action::from_id(&id), Some(action), "{id}");
    }
}
