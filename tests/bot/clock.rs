//! All that depends on time.

use blackjack_bot::casino::{Board, Caller, Changes, Refusal, Reply, Request, Scene};
use blackjack_bot::rules::{Chips, Move};
use blackjack_bot::store::{EventId, RoundId, UserId};

use crate::house::House;
use crate::standin::Place;

on_both!(
    a_lobby_deals_after_a_minute_and_a_turn_stands_after_half_of_one,
    a_press_racing_the_timeout_moves_once,
    the_next_seat_hosts_when_the_host_leaves,
    downtime_costs_no_one_a_hand,
    a_player_who_cannot_cover_the_stake_is_left_out,
    a_copy_in_memory_never_outvotes_the_database,
    the_daily_turns_at_the_servers_midnight,
    an_erased_balance_is_kept_for_thirty_days,
    four_winning_hands_with_three_doubles_are_paid_in_full,
);

const DAY: i64 = 24 * 3600;

async fn lobby(house: &House, rules: &str, players: &[u64]) -> RoundId {
    let round =
        house.board(players[0], Request::Table { bet: None, rules: Some(rules.into()) }).await.table().unwrap().round;
    for &player in &players[1..] {
        house.board(player, Request::Join(round)).await;
    }
    round
}

fn scene(board: Board) -> Scene {
    let Board::Round(scene) = board else { panic!("{board:?}") };
    scene
}

/// Deals to players 2 and 3 until the first of them has `choice`, and the second has no blackjack.
async fn table_offering(house: &House, rules: &str, choice: Move) -> Scene {
    loop {
        let mut dealt = scene(house.board(2, Request::Start(lobby(house, rules, &[2, 3]).await)).await);
        if dealt.sight.turn().is_some_and(|turn| turn.seat == 0 && turn.moves.has(choice))
            && !dealt.sight.seats[1].has_blackjack()
        {
            return dealt;
        }
        while let Some(turn) = dealt.sight.turn() {
            dealt = scene(house.board(2 + turn.seat as u64, Request::Move(turn.moves.passive(), None)).await);
        }
    }
}

async fn configure(house: &House, changes: Changes) {
    house.ask(9, Request::Settings(Box::new(changes))).await.unwrap();
}

async fn a_lobby_deals_after_a_minute_and_a_turn_stands_after_half_of_one(place: Place) {
    let mut house = House::open(place);
    let round = lobby(&house, "classic", &[4, 5]).await;
    assert!(matches!(house.ask(5, Request::Join(round)).await, Ok(Reply::Unchanged(_))));
    assert_eq!(house.ask(5, Request::Start(round)).await.unwrap_err(), Refusal::NotHost);
    house.pass(59);
    assert!(house.tick(&house.casino, false).await.is_empty() && house.wallet(4).balance == Chips::ZERO);
    house.pass(1);
    assert_eq!(scene(house.tick(&house.casino, false).await.remove(0)).seats.len(), 2);
    while house.wallet(4).round.is_some() {
        house.pass(30);
        house.tick(&house.casino, false).await;
    }

    let dealt = table_offering(&house, "casino", Move::Insure).await;
    assert_eq!(house.ask(3, Request::Move(Move::Insure, Some(dealt.step))).await.unwrap_err(), Refusal::NotYourTurn);
    house.pass(29);
    assert!(house.tick(&house.casino, false).await.is_empty());
    house.pass(1);
    let next = scene(house.tick(&house.casino, false).await.remove(0));
    assert!(next.seats[0].timed_out && !next.sight.seats[0].is_insured() && next.sight.turn().unwrap().seat == 1);
    assert!(house.tick(&house.casino, false).await.is_empty());
    house.place.audit();
}

async fn a_press_racing_the_timeout_moves_once(place: Place) {
    let mut house = House::open(place);
    let (twin, dealt) = (house.twin(), table_offering(&house, "classic", Move::Stand).await);
    house.pass(30);
    let (pressed, ours, theirs) = tokio::join!(
        house.ask(2, Request::Move(Move::Stand, Some(dealt.step))),
        house.tick(&house.casino, false),
        house.tick(&twin, false)
    );
    assert_eq!(usize::from(matches!(pressed, Ok(Reply::Changed(_)))) + ours.len() + theirs.len(), 1);
    let hand = house.read(|tx| tx.hand(dealt.step.round)).unwrap();
    assert_eq!((hand.seats[0].moves.len(), hand.seats[1].moves.len()), (1, 0));
}

async fn the_next_seat_hosts_when_the_host_leaves(place: Place) {
    let house = House::open(place);
    let round = lobby(&house, "classic", &[2, 3, 4]).await;
    assert!(
        matches!(house.board(2, Request::Leave(round)).await, Board::Lobby(lobby) if lobby.players == [UserId(3), UserId(4)])
    );
    assert_eq!(house.ask(2, Request::Leave(round)).await.unwrap_err(), Refusal::NotSeated);
    let other = lobby(&house, "classic", &[2]).await;
    assert_eq!(house.ask(3, Request::Join(other)).await.unwrap_err(), Refusal::InRound);
    assert_eq!(scene(house.board(3, Request::Start(round)).await).seats.len(), 2);
    house.place.audit();
}

async fn downtime_costs_no_one_a_hand(place: Place) {
    let mut house = House::open(place);
    let dealt = table_offering(&house, "classic", Move::Stand).await;
    lobby(&house, "classic", &[4]).await;
    house.pass(50);
    let young = lobby(&house, "classic", &[5]).await;
    house.pass(20);
    house.casino = house.twin();
    let [Board::Round(resumed), Board::Closed { .. }] = &house.tick(&house.casino, true).await[..] else { panic!() };
    assert_eq!((&resumed.sight, resumed.step), (&dealt.sight, dealt.step));
    assert_eq!(
        (house.wallet(4).round, house.wallet(4).balance, house.wallet(5).round),
        (None, Chips::ZERO, Some(young))
    );
    house.pass(29);
    assert!(house.tick(&house.casino, false).await.is_empty());
    assert!(matches!(house.ask(2, Request::Move(Move::Stand, Some(dealt.step))).await, Ok(Reply::Changed(_))));
}

async fn a_player_who_cannot_cover_the_stake_is_left_out(place: Place) {
    let house = House::open(place);
    house.ask(2, Request::Daily).await.unwrap();
    let round = lobby(&house, "classic", &[2, 3]).await;
    configure(&house, Changes { debt: Some(false), ..Changes::default() }).await;
    assert!(matches!(house.ask(4, Request::Join(round)).await, Err(Refusal::Short { .. })));
    let dealt = scene(house.board(2, Request::Start(round)).await);
    assert_eq!((dealt.seats.len(), dealt.left_out, house.wallet(3).round), (1, vec![UserId(3)], None));
    if let Ok(Reply::Changed(board)) = house.ask(2, Request::Move(Move::Stand, None)).await {
        assert_eq!(scene(board).left_out, [UserId(3)]);
    }
    house.place.audit();
}

async fn a_copy_in_memory_never_outvotes_the_database(place: Place) {
    let mut house = House::open(place);
    let dealt = table_offering(&house, "classic", Move::Stand).await;
    house.twin().serve(house.caller(12, 2), Request::Move(Move::Stand, None), drop).await.unwrap();
    assert!(matches!(house.ask(2, Request::Move(Move::Hit, Some(dealt.step))).await, Ok(Reply::Unchanged(_))));
    assert_eq!(house.casino.games_in_memory(), 1);
    house.pass(301);
    house.casino.tidy(house.now).await.unwrap();
    assert_eq!(house.casino.games_in_memory(), 0);
    assert!(scene(house.board(3, Request::Move(Move::Stand, None)).await).sight.turn().is_none());
    assert_eq!(house.casino.games_in_memory(), 0);
}

async fn the_daily_turns_at_the_servers_midnight(place: Place) {
    let mut house = House::open(place);
    configure(&house, Changes { timezone: Some("Asia/Seoul".into()), ..Changes::default() }).await;
    house.ask(2, Request::Daily).await.unwrap();
    house.pass(3 * 3600 - 1);
    assert_eq!(
        house.ask(2, Request::Daily).await.unwrap_err(),
        Refusal::DailyClaimed { next: "2027-03-01T15:00:00Z".parse().unwrap() }
    );
    house.pass(1);
    assert!(
        matches!(house.ask(2, Request::Daily).await, Ok(Reply::Daily { balance, .. }) if balance == Chips::whole(40))
    );
}

async fn an_erased_balance_is_kept_for_thirty_days(place: Place) {
    let mut house = House::open(place);
    for (player, amount) in [(2, "-70"), (3, "-70"), (4, "70")] {
        house
            .ask(9, Request::Adjust { of: UserId(player), is_bot: false, amount: amount.into(), reason: None })
            .await
            .unwrap();
        for _ in 0..2 {
            house.ask(player, Request::Forget(Some(UserId(player)))).await.unwrap();
        }
    }
    for (player, wait, balance) in [(4, 0, 0), (2, 30 * DAY, -70), (3, 1, 0)] {
        house.pass(wait);
        house.ask(player, Request::Daily).await.unwrap();
        assert_eq!(house.wallet(player).balance, Chips::whole(balance + 20));
    }
    house.casino.tidy(house.now).await.unwrap();
    assert!(house.place.rows("erased").is_empty());
    house.place.audit();
}

async fn four_winning_hands_with_three_doubles_are_paid_in_full(place: Place) {
    use Move::{Double, Split, Stand};
    let house = House::open(place);
    house.ask(2, Request::Daily).await.unwrap();
    house.place.sql(&format!("UPDATE wallets SET next_secret = '{}'", "ab".repeat(32))).await;
    let caller = Caller { event: EventId(121), ..house.caller(12, 2) };
    house.casino.serve(caller, Request::Deal { bet: None, rules: Some("casino".into()) }, drop).await.unwrap();
    for choice in [Split, Double, Split, Double, Split, Double, Stand] {
        house.board(2, Request::Move(choice, None)).await;
    }
    assert_eq!(house.wallet(2).balance, Chips::whole(20 + 14));
    house.place.audit();
}
