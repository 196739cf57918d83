//! Shared tables in Discord. `clock` has their timing.

use blackjack_bot::rules::{Round, Rules, Secret, Shoe};
use futures_util::future::join_all;
use serde_json::json;

use crate::running_bot::RunningBot;
use crate::standin::{Exchange, Player, Reply, TestDatabase, until};

on_both!(friends_play_in_turn, a_table_survives_a_crash, a_full_table_deals_itself);

/// Players 34 and 35 are dealt in, and it is 34's turn with 35's to follow. The exchange is the Deal press's.
pub async fn two_seats(bot: &RunningBot, host: &Player) -> (Reply, Exchange) {
    let lobby = host.run("table", json!({"bet": "10"})).await;
    let stored = bot.database.rows("lobby").remove(0);
    let secret = Secret::from_hex(stored["secret"].as_str().unwrap()).unwrap();
    lobby.says(&secret.commitment());
    loop {
        let join = bot.player(35).pressing(&lobby, &lobby.buttons[0].0);
        let seed = format!("{},{}", stored["seats"][0]["seed"].as_str().unwrap(), join["id"].as_str().unwrap());
        let mut round = Round::new(Rules::CLASSIC, 2);
        Shoe::new(&secret, &seed, &Rules::CLASSIC).serve(&mut round);
        if round.seats().iter().all(|seat| !seat.has_blackjack()) {
            let joined = bot.discord.send(&join).reply().await;
            assert!(joined.kind == 7 && joined.text.contains("2. Player35"));
            let mut deal = bot.discord.send(&host.pressing(&joined, &joined.buttons[2].0));
            return (deal.reply().await, deal);
        }
    }
}

async fn friends_play_in_turn(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let (host, guest) = (Player { locale: "ko", ..bot.player(34) }, bot.player(35));
    bot.discord.player(0, 34).run("table", json!({})).await.refuses("only in a server");
    let (dealt, _) = two_seats(&bot, &host).await;
    dealt.says("Player34 님 차례").says("<t:");
    assert_eq!([&host, &guest].map(|player| bot.wallet(player)["balance"].clone()), [-10, -10]);
    guest.press(&dealt, "히트").await.refuses("not your turn");
    guest.run("table", json!({})).await.refuses("in a round already");
    assert!(guest.run("blackjack", json!({})).await.private);

    let mut stand = bot.discord.send(&host.pressing(&dealt, "스탠드"));
    stand.reply().await.says("Player35 님 차례");
    assert!(guest.run("stand", json!({})).await.private);
    let done = Reply::of(stand.call().await);
    assert_eq!((done.says("손익").message, done.offers("한 판 더")), (dealt.message, true));
    let next = guest.press(&done, "한 판 더").await;
    assert_eq!(next.says("1. Player35 · host").says("10 chips").kind, 4);
    assert!(guest.press(&next, "Leave").await.says("closed").buttons.is_empty());
    host.press(&next, "Join").await.refuses("닫혔어요");
}

async fn a_table_survives_a_crash(database: TestDatabase) {
    let mut bot = RunningBot::open(database).await;
    let (dealt, _) = two_seats(&bot, &bot.player(34)).await;
    until("the message is on record", async || !bot.database.rows("hand")[0]["table"]["message"].is_null()).await;
    bot.crash_and_restart().await;
    until("the turn starts afresh", async || !bot.discord.state().edits.is_empty()).await;
    let (_, edit) = bot.discord.state().edits.remove(0);
    assert_eq!(Reply::of(edit).says("Player34's turn").message, dealt.message);

    bot.player(34).press(&dealt, "Stand").await.says("Player35's turn");
    bot.player(35).run("stand", json!({})).await;
    let seat = &bot.database.rows("hand")[0]["seats"][1];
    assert!(seat["moves"] == json!(["stand"]) && seat["net"] == bot.wallet(&bot.player(35))["balance"]);
}

async fn a_full_table_deals_itself(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let lobby = bot.player(34).run("table", json!({"rules": "casino"})).await;
    let join = async |id| bot.discord.send(&bot.player(id).pressing(&lobby, "Join")).call().await;
    let answers = join_all((35..43).map(join)).await;
    assert_eq!(answers.iter().filter(|answer| answer.json.to_string().contains("dealt already")).count(), 2);
    bot.discord.settle().await;
    bot.discord.shown(lobby.message).says("Seat 7");
    assert_eq!(bot.database.rows("hand")[0]["seats"].as_array().unwrap().len(), 7);
}
