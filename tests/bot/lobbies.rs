//! A table before its first deal: who may deal, leave and join.

use blackjack_bot::casino::economy::ClaimDaily;
use blackjack_bot::casino::settings::Configure;
use blackjack_bot::casino::tables::{DealTable, Join, Leave};
use blackjack_bot::casino::{Player, Refusal};
use blackjack_bot::rules::Move;

use crate::standin::TestDatabase;
use crate::test_casino::{TestCasino, dealt};

on_both!(
    only_the_host_deals,
    only_a_member_leaves,
    the_next_seat_hosts_when_the_host_leaves,
    a_player_who_cannot_cover_the_stake_cannot_join,
    a_player_who_cannot_cover_the_stake_at_the_deal_is_left_out,
);

fn ids(players: &[Player]) -> Vec<u64> {
    players.iter().map(|player| player.id.0).collect()
}

async fn only_the_host_deals(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let round = test.lobby("classic", "", &[2, 3]).await;
    assert_eq!(test.ask(3, DealTable(round)).await.unwrap_err(), Refusal::NotHost);
}

async fn only_a_member_leaves(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let round = test.lobby("classic", "", &[2, 3]).await;
    assert_eq!(test.ask(4, Leave(round)).await.unwrap_err(), Refusal::NotSeated);
}

async fn the_next_seat_hosts_when_the_host_leaves(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let round = test.lobby("classic", "", &[2, 3, 4]).await;
    test.board(2, Leave(round)).await;
    let seats = dealt(test.board(3, DealTable(round)).await).seats;
    let players: Vec<Player> = seats.into_iter().filter_map(|seat| seat.player).collect();
    assert_eq!(ids(&players), [3, 4]);
    test.audit();
}

async fn a_player_who_cannot_cover_the_stake_cannot_join(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    let round = test.lobby("classic", "", &[2]).await;
    test.configure(Configure { debt: Some(false), ..Configure::default() }).await;
    assert!(matches!(test.ask(3, Join(round)).await, Err(Refusal::NotEnoughChips(_))));
}

async fn a_player_who_cannot_cover_the_stake_at_the_deal_is_left_out(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    test.ask(2, ClaimDaily).await.unwrap();
    let round = test.lobby("classic", "TT27", &[2, 3]).await;
    test.configure(Configure { debt: Some(false), ..Configure::default() }).await;
    let table = dealt(test.board(2, DealTable(round)).await);
    assert_eq!((table.seats.len(), ids(&table.left_out), test.wallet(3).round()), (1, vec![3], None));
    assert_eq!(ids(&test.play(2, Move::Stand).await.left_out), [3]);
    test.audit();
}
