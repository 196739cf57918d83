//! Shared tables in Discord. `table_rounds` has their rules, and `clocks` their timing.

use blackjack_bot::rules::{Move, Round, Rules, Secret, Shoe};
use futures_util::future::join_all;
use serde_json::json;

use crate::running_bot::RunningBot;
use crate::standin::{Conditions, Exchange, Player, Reply, TestDatabase, until};

on_both!(
    five_players_play_ten_rounds_in_one_message,
    a_table_survives_a_crash_on_a_harsh_network,
    a_full_table_deals_itself
);

async fn open() -> RunningBot {
    RunningBot::open(TestDatabase::sqlite().await).await
}

/// Players 34 and 35 are dealt in, and both have a decision. The exchange is the Deal press's.
pub async fn two_seats(bot: &RunningBot, host: &Player) -> (Reply, Exchange) {
    two_seats_under(bot, host, Rules::CLASSIC, |_| true).await
}

/// The same, in a round that is as `wanted` after the deal.
async fn two_seats_under(
    bot: &RunningBot,
    host: &Player,
    rules: Rules,
    wanted: impl Fn(&Round) -> bool,
) -> (Reply, Exchange) {
    let lobby = host.run("table", json!({"bet": "10", "rules": rules.to_string()})).await;
    let stored = bot.database.rows("lobby").remove(0);
    let secret = Secret::from_hex(stored["secret"].as_str().unwrap()).unwrap();
    loop {
        let join = bot.player(35).pressing(&lobby, &lobby.buttons[0].0);
        let seed = format!("{},{}", stored["seats"][0]["seed"].as_str().unwrap(), join["id"].as_str().unwrap());
        let mut round = Round::new(rules, 2);
        Shoe::new(&secret, &seed, &rules).deal_to(&mut round);
        if round.seats().iter().all(|seat| !seat.has_blackjack()) && wanted(&round) {
            let joined = bot.discord.send(&join).reply().await;
            let mut deal = bot.discord.send(&host.pressing(&joined, &joined.buttons[2].0));
            return (deal.reply().await, deal);
        }
    }
}

/// No first hit can end such a hand.
fn all_hands_are_low(round: &Round) -> bool {
    round.seats().iter().all(|seat| seat.hands()[0].hand.total().points() < 10)
}

fn moves_of_the_host(bot: &RunningBot) -> serde_json::Value {
    bot.database.rows("hand")[0]["seats"][0]["moves"].clone()
}

#[tokio::test]
async fn every_button_keeps_its_id_and_place_through_a_round() {
    let bot = open().await;
    let has_insurance_and_goes_on = |round: &Round| {
        let is_offered = round.turn().is_some_and(|turn| turn.moves.has(Move::Insure));
        is_offered && !round.dealer().is_two_card_21() && all_hands_are_low(round)
    };
    let (dealt, _) = two_seats_under(&bot, &bot.player(34), Rules::CASINO, has_insurance_and_goes_on).await;
    assert_eq!(dealt.disabled(), ["Hit", "Stand", "Double", "Split", "Surrender"]);
    for (player, label) in [(34, "Decline"), (35, "Insure"), (35, "Hit"), (34, "Stand")] {
        let after = bot.player(player).tap(&dealt, label).unwrap().reply().await;
        assert_eq!((&after.buttons, after.rows()), (&dealt.buttons, dealt.rows()));
    }
    assert_eq!(bot.discord.shown(dealt.message).disabled(), ["Double", "Split", "Surrender", "Insure", "Decline"]);
}

#[tokio::test]
async fn a_double_tap_acts_once_even_if_discord_has_the_new_card_already() {
    let bot = open().await;
    let host = bot.player(34);
    let (dealt, _) = two_seats_under(&bot, &host, Rules::CLASSIC, all_hands_are_low).await;
    let first = host.pressing(&dealt, "Hit");
    let after = bot.discord.send(&first).reply().await;
    let first_id: u64 = first["id"].as_str().unwrap().parse().unwrap();
    let tap_later = async |on: &Reply, milliseconds: u64| {
        let mut tap = host.pressing(on, "Hit");
        tap["id"] = (first_id + (milliseconds << 22)).to_string().into();
        bot.discord.send(&tap).reply().await;
        moves_of_the_host(&bot)
    };
    assert_eq!(tap_later(&after, 450).await, json!(["hit"]));
    assert_eq!(tap_later(&dealt, 2_000).await, json!(["hit"]), "the message that was tapped lacks the new card");
    assert_eq!(tap_later(&after, 4_000).await, json!(["hit", "hit"]));
}

#[tokio::test]
async fn a_tap_that_was_meant_for_the_last_round_does_nothing_in_the_next() {
    let bot = open().await;
    let (dealt, _) = two_seats(&bot, &bot.player(34)).await;
    for label in ["Stand", "Play again"] {
        for player in [34, 35] {
            bot.player(player).tap(&bot.discord.shown(dealt.message), label).unwrap().reply().await;
        }
    }
    assert!(bot.player(34).tap(&dealt, "Hit").is_none());
    bot.player(34).press(&dealt, "Hit").await;
    assert_eq!(bot.database.rows("hand")[1]["seats"][0]["moves"], json!([]));
}

async fn five_players_play_ten_rounds_in_one_message(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let players: Vec<Player> = (34..39).map(|id| bot.player(id)).collect();
    let mut table = players[0].run("table", json!({"rules": "casino"})).await;
    let message = table.message;
    for round in 0..10 {
        for player in players.iter().rev() {
            let first_label = if player.id == 34 { "Deal" } else { "Join" };
            table = player.press(&table, if round == 0 { first_label } else { "Play again" }).await;
        }
        for label in ["Decline", "Stand"] {
            let seen = table.clone();
            for player in players.iter().filter(|player| seen.offers(label) && seen.waits_for(player)) {
                table = player.press(&seen, label).await;
            }
        }
        assert!(table.offers("Play again") && table.message == message, "{table:?}");
    }
    let hands = bot.database.rows("hand");
    assert!(hands.len() == 10 && hands.iter().all(|hand| hand["seats"].as_array().unwrap().len() == 5));
}

#[tokio::test]
async fn a_table_speaks_its_host_s_language_and_refuses_in_each_player_s_own() {
    let bot = open().await;
    let (dealt, _) = two_seats(&bot, &Player { locale: "ko", ..bot.player(34) }).await;
    bot.player(35).press(&dealt, "스탠드").await.says("딜러");
    bot.player(36).press(&dealt, "히트").await.refuses("no hand in this round");
}

#[tokio::test]
async fn a_table_needs_a_server() {
    open().await.discord.player(0, 34).run("table", json!({})).await.refuses("only in a server");
}

#[tokio::test]
async fn a_typed_move_is_answered_in_private_and_the_table_follows() {
    let bot = open().await;
    let (dealt, _) = two_seats(&bot, &bot.player(34)).await;
    assert!(bot.player(35).run("stand", json!({})).await.private);
    until("the table shows it", async || !bot.discord.shown(dealt.message).waits_for(&bot.player(35))).await;
}

#[tokio::test]
async fn a_seat_has_one_line_that_begins_with_its_colour() {
    let bot = open().await;
    let (dealt, _) = two_seats(&bot, &bot.player(34)).await;
    dealt.says("\n🔴 Player34 ▶ `").says("\n🔵 Player35 ▶ `");
    assert!(!dealt.text.contains("ommitment"));
}

#[tokio::test]
async fn a_bet_is_set_in_a_box() {
    let bot = open().await;
    let lobby = bot.player(34).run("table", json!({"bet": "10"})).await;
    bot.player(34).fill_in(&lobby, "Bet…", "25").await.says("Player34 · 25 chips");
    bot.player(35).press(&lobby, "Join").await.says("Player35 · 10 chips");
}

#[tokio::test]
async fn a_table_closes_when_everyone_has_left() {
    let bot = open().await;
    let (dealt, _) = two_seats(&bot, &bot.player(34)).await;
    bot.player(34).press(&dealt, "Stand").await;
    let done = bot.player(35).press(&dealt, "Stand").await;
    bot.player(34).press(&done, "Leave").await;
    assert_eq!(bot.player(35).press(&done, "Leave").await.says("closed").says("Dealer").rows(), [["Review"]]);
    bot.player(34).press(&done, "Play again").await.refuses("closed");
}

#[tokio::test]
async fn a_proof_gives_the_order_of_the_moves() {
    let bot = open().await;
    let (dealt, _) = two_seats(&bot, &bot.player(34)).await;
    bot.player(35).press(&dealt, "Stand").await;
    bot.player(34).press(&dealt, "Stand").await;
    bot.player(36).run("verify", json!({"hand": dealt.after("Hand #")})).await.says("in this order: 2 1");
}

async fn a_table_survives_a_crash_on_a_harsh_network(database: TestDatabase) {
    let mut bot = RunningBot::open(database).await;
    let (dealt, _) = two_seats(&bot, &bot.player(34)).await;
    bot.player(35).press(&dealt, "Stand").await;
    bot.discord.set_conditions(Conditions::HARSH, 5);
    bot.crash_and_restart().await;
    until("the turn starts afresh", async || !bot.discord.state().edits.is_empty()).await;
    assert!(bot.discord.shown(dealt.message).waits_for(&bot.player(34)));

    bot.discord.send(&bot.player(34).pressing(&dealt, "Stand"));
    until("the result shows", async || bot.discord.shown(dealt.message).offers("Play again")).await;
    assert_eq!(bot.database.rows("hand")[0]["seats"][1]["net"], bot.wallet(&bot.player(35))["balance"]);
}

async fn a_full_table_deals_itself(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let lobby = bot.player(34).run("table", json!({"rules": "casino"})).await;
    let join = async |id| bot.discord.send(&bot.player(id).pressing(&lobby, "Join")).call().await;
    let answers = join_all((35..43).map(join)).await;
    assert_eq!(answers.iter().filter(|answer| answer.json.to_string().contains("This table is full")).count(), 2);
    bot.discord.settle(&bot.log()).await;
    bot.discord.shown(lobby.message).says("Dealer").says("⚪");
    assert_eq!(bot.database.rows("hand")[0]["seats"].as_array().unwrap().len(), 7);
}

#[tokio::test]
async fn idle_seats_time_out_on_a_harsh_network() {
    let bot = open().await;
    let (dealt, _) = two_seats(&bot, &bot.player(34)).await;
    bot.discord.set_conditions(Conditions::HARSH, 6);
    // The stored length of the turn is the one way to move the real binary's clock.
    bot.database.sql("UPDATE shared_tables SET seconds = 0").await;
    until("the result shows", async || bot.discord.shown(dealt.message).offers("Play again")).await;
    assert_eq!(bot.discord.shown(dealt.message).text.matches("· away").count(), 2);
}

#[tokio::test]
async fn a_newcomer_sees_what_join_will_stake_and_play_again_stakes_nothing_of_theirs() {
    let bot = open().await;
    let (dealt, _) = two_seats(&bot, &bot.player(34)).await;
    bot.player(34).press(&dealt, "Stand").await;
    let mut lobby = bot.player(35).press(&dealt, "Stand").await;
    for player in [34, 35] {
        lobby = bot.player(player).fill_in(&lobby, "Bet…", "3").await;
    }
    bot.player(36).press(&lobby, "Play again").await.refuses("Join to play for 10 chips");
    lobby.says("press Join to play for 10 chips");
    bot.player(36).press(&lobby, "Join").await.says("Ready: Player36 (10)");
}
