//! Playing alone.

use blackjack_bot::rules::{Move, Round, Rules, Secret, Shoe};
use futures_util::future::join_all;
use serde_json::json;

use crate::running_bot::{RunningBot, finish, play_hand};
use crate::standin::{Player, TestDatabase, Trouble, until};

on_both!(
    a_deal_takes_the_stake_and_keeps_the_hole_card_back,
    a_hand_is_played_by_buttons_and_commands,
    a_button_works_once,
    a_repeated_event_acts_once,
    a_crash_loses_neither_hand_nor_stake,
    a_failed_reply_leaves_no_one_stuck,
    bets_are_read_or_refused,
    casino_moves_take_their_stakes,
    the_coach_hints_and_reviews,
    a_shuffle_can_be_proven,
);

async fn a_deal_takes_the_stake_and_keeps_the_hole_card_back(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let dealt = bot.low_hand(&player).await;
    let hand = bot.database.rows("hand").remove(0);
    let mut shoe = Shoe::new(
        &Secret::from_hex(hand["secret"].as_str().unwrap()).unwrap(),
        hand["seed"].as_str().unwrap(),
        &Rules::CLASSIC,
    );
    let [first, hole, second, up] = [(); 4].map(|()| shoe.draw().to_string());
    dealt.says(&format!("{first} {second}")).says(&format!("shows `{up}`")).says("Bet: 2 chips").says("classic");
    assert!(
        !dealt.private
            && !dealt.data.to_string().contains(&hole)
            && !dealt.data.to_string().contains(hand["secret"].as_str().unwrap())
    );
    assert_eq!((&bot.wallet(&player)["balance"], &hand["seats"][0]["net"]), (&json!(-2), &json!(null)));
}

async fn a_hand_is_played_by_buttons_and_commands(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let hit = player.press(&bot.low_hand(&player).await, "Hit").await;
    let done = player.run("stand", json!({})).await;
    let seat = bot.database.rows("hand").remove(0)["seats"][0].take();
    assert_eq!((hit.kind, done.kind, &seat["moves"]), (7, 4, &json!(["hit", "stand"])));
    done.says(&format!("Balance: **{} chips**", seat["net"]));
}

#[tokio::test]
async fn a_hand_s_buttons_are_its_player_s_alone() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.player(35).press(&bot.low_hand(&bot.player(34)).await, "Hit").await.refuses("another player's");
}

#[tokio::test]
async fn a_second_deal_shows_the_open_hand() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let dealt = bot.low_hand(&bot.player(34)).await;
    assert_eq!(bot.player(34).run("blackjack", json!({"bet": "50"})).await.text, dealt.text);
}

#[tokio::test]
async fn direct_messages_have_a_wallet_of_their_own() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.player(34).run("daily", json!({})).await;
    let korean = Player { locale: "ko", guild: 0, ..bot.player(34) };
    korean.run("balance", json!({})).await.says("잔액: **0원**");
    korean.run("balance", json!({"user": 35})).await.refuses("서버에서만");
}

async fn a_button_works_once(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let dealt = bot.low_hand(&player).await;
    let clicks = join_all((0..5).map(|_| player.press(&dealt, "Hit"))).await;
    assert!(clicks.iter().all(|click| click.kind == 7 && click.text == clicks[0].text));
    assert_eq!(bot.database.rows("hand")[0]["seats"][0]["moves"], json!(["hit"]));
    finish(&player, clicks[0].clone()).await;

    let dealt = bot.low_hand(&player).await;
    let typed = player.run("hit", json!({})).await;
    assert_eq!(player.press(&dealt, "Hit").await.text, typed.text);
    assert_eq!(bot.database.rows("hand")[1]["seats"][0]["moves"], json!(["hit"]));
}

async fn a_repeated_event_acts_once(database: TestDatabase) {
    let mut bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let early = player.typing("hit", json!({}));
    bot.discord.send(&early).reply().await.refuses("no open hand");
    let deal = bot.rigged(&player, "classic", |round| round.is_over() && !round.dealer().is_two_card_21()).await;
    let mut exchange = bot.discord.send(&deal);
    bot.discord.dispatch(&deal);
    bot.discord.dispatch(&deal);
    exchange.reply().await.says("Blackjack! · +3 chips").says("Balance: **3 chips**");

    bot.low_hand(&player).await;
    bot.crash_and_restart().await;
    bot.discord.dispatch(&deal);
    bot.discord.dispatch(&early);
    player.run("stand", json!({})).await;
    let moves: Vec<_> = bot.database.rows("hand").iter().map(|hand| hand["seats"][0]["moves"].clone()).collect();
    assert_eq!(moves, [json!([]), json!(["stand"])]);
}

async fn a_crash_loses_neither_hand_nor_stake(database: TestDatabase) {
    let mut bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let hit = player.press(&bot.low_hand(&player).await, "Hit").await;
    bot.crash_and_restart().await;
    assert_eq!(player.run("blackjack", json!({})).await.text, hit.text);
    assert!(player.press(&hit, "Stand").await.offers("Play again"));
    assert_eq!(bot.wallet(&player)["balance"], bot.database.rows("hand")[0]["seats"][0]["net"]);
}

async fn a_failed_reply_leaves_no_one_stuck(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let deal = bot.rigged(&player, "classic", |round| !round.is_over()).await;
    bot.discord.state().troubles.push_back(Trouble::Status(404, 10062));
    bot.discord.send(&deal);
    until("the reply has failed", async || bot.log().contains("10062")).await;
    assert!(play_hand(&player, json!({})).await.offers("Play again"));
    assert_eq!(bot.database.rows("hand").len(), 1);
}

async fn bets_are_read_or_refused(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let manager = bot.manager();
    for bad in ["0", "-5", "1001", "99999999999999999999999999999999999999999999999"] {
        player.run("blackjack", json!({"bet": bad})).await.refuses("from 1 to 1,000");
    }
    for bad in ["lots", "2.5", "1,5", "1.000", "1e3", "1k5", "k", "150%", "NaN", "1 0", "@everyone `x`"] {
        player.run("blackjack", json!({"bet": bad})).await.refuses("is not a bet");
    }
    player.run("blackjack", json!({"bet": "half"})).await.refuses("`bet:1`");
    assert!(bot.database.rows("hand").is_empty());

    manager.run("settings", json!({"max-bet": 20000, "min-bet": 5, "starting-balance": 30001})).await;
    let bets = [
        ("10", 10),
        ("1,000", 1000),
        ("1K", 1000),
        ("0.5k", 500),
        ("half", 15000),
        ("ALL", 20000),
        ("max", 20000),
        ("25%", 7500),
    ];
    let korean = [
        ("올인", 20000),
        ("1천", 1000),
        ("1만", 10000),
        ("1만 5천원", 15000),
        ("절반", 15000),
        ("１０", 10),
        ("천", 1000),
    ];
    for (id, (typed, bet)) in (100..).zip(bets.into_iter().chain(korean)) {
        let hand = play_hand(&bot.player(id), json!({"bet": typed})).await;
        assert_eq!(hand.buttons[0].0.replace(',', ""), format!("Play again ({bet})"), "{typed}");
    }
    player.run("blackjack", json!({})).await.says("Bet: 5 chips");

    let most = 10_000_000_000_000_i64;
    manager.run("adjust", json!({"user": 50, "amount": 1})).await;
    bot.database.sql(&format!("UPDATE wallets SET version = version + 1, balance = balance + {most}0 WHERE player = 50; UPDATE ledger SET amount = amount + {most}0 WHERE player = 50 AND kind = 'adjust'")).await;
    bot.player(50).run("blackjack", json!({})).await.refuses("limit");
    bot.player(50).run("daily", json!({})).await.refuses("limit");
}

async fn casino_moves_take_their_stakes(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let rules = "casino decks=1";
    let offers = |choice| {
        move |round: &Round| round.turn().is_some_and(|turn| turn.moves.has(choice) && !turn.hand.total().is_soft())
    };
    player.run("blackjack", json!({"rules": "casino decks=9"})).await.refuses("1, 2, 3, 4, 5, 6, 7, 8");
    let low_pair = |round: &Round| offers(Move::Split)(round) && round.turn().unwrap().hand.total().points() < 18;
    let pair = bot.deal(&player, rules, low_pair).await;
    let labels: Vec<_> = pair.buttons.iter().map(|button| &button.0).collect();
    assert_eq!(labels, ["Hit", "Stand", "Double", "Split", "Surrender", "Hint"]);
    bot.manager().run("settings", json!({"debt": false, "rules": "classic"})).await;
    let split = player.run("split", json!({})).await;
    assert!(!split.says("▶").says(rules).offers("Surrender"));
    assert_eq!(bot.wallet(&player)["balance"], -4);
    let doubled = player.press(&split, "Double").await;
    assert_eq!(bot.wallet(&player)["balance"], -6);
    finish(&player, doubled).await.says("doubled");
    player.run("blackjack", json!({"rules": "casino"})).await.refuses("`classic` only");
    bot.manager().run("settings", json!({"reset": true})).await;
    play_hand(&player, json!({})).await.says(rules);

    let second = bot.player(35);
    let third = bot.player(36);
    bot.deal(&second, rules, |round| offers(Move::Insure)(round) && round.dealer().is_two_card_21())
        .await
        .says("costs 1 chip");
    second.run("insurance", json!({"take": true})).await.says("Insurance: +2 chips").says("Balance: **0 chips**");
    bot.deal(&third, rules, offers(Move::Surrender)).await;
    third.run("surrender", json!({})).await.says("Surrendered · -1 chip");

    bot.manager().run("settings", json!({"debt": false, "starting-balance": 3})).await;
    let poor = bot.player(37);
    let eleven = |round: &Round| offers(Move::Double)(round) && round.turn().unwrap().hand.total().points() == 11;
    let hand = bot.deal(&poor, rules, eleven).await;
    assert_eq!(hand.disabled(), ["Double"]);
    poor.press(&hand, "Double").await.refuses("/daily");
    poor.press(&hand, "Hint").await.says("Best move: Hit");
}

async fn the_coach_hints_and_reviews(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let sixteen = |round: &Round| {
        round.turn().is_some_and(|turn| {
            turn.up.points() == 10
                && matches!(turn.hand.cards(), [a, b] if a.rank.number() == 10 && b.rank.number() == 6)
        })
    };
    let mut hints = Vec::new();
    for (id, blackjack) in [(34, false), (35, true)] {
        let player = bot.player(id);
        let hand =
            bot.deal(&player, "classic", |round| sixteen(round) && round.dealer().is_two_card_21() == blackjack).await;
        bot.player(36).press(&hand, "Hint").await.refuses("another player's");
        hints.push(player.press(&hand, "Hint").await);
        let done = player.press(&hand, "Stand").await;
        player.press(&done, "Review").await.says("**Hit** was best; the mistake costs 0.08 chips").says("with help");
    }
    hints[0].says("Best move: Hit").says("Hit: -1.08 chips").says("Stand: -1.16 chips").says("59.2%");
    assert!(hints[0].private && hints[0].data == hints[1].data);

    // Help counts from when it is taken, even in direct messages.
    let player = bot.player(37);
    let hit = player.press(&bot.low_hand(&player).await, "Hit").await;
    Player { guild: 0, ..player.clone() }.run("odds", json!({"hand": "10 6", "dealer": "10"})).await;
    player.press(&hit, "Stand").await;
    let seat = &bot.database.rows("hand")[2]["seats"][0];
    assert_eq!((&seat["judgements"][0]["by"], &seat["judgements"][1]["by"]), (&json!("player"), &json!("helped")));
    assert_eq!(bot.wallet(&player)["ranked_decisions"], 1);
}

async fn a_shuffle_can_be_proven(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let open = bot.low_hand(&player).await;
    player.run("verify", json!({"hand": open.after("Hand #")})).await.refuses("still being played");
    let promised = finish(&player, open).await.after("Next hand's commitment: ");
    player.run("verify", json!({"seed": "행운, *7*"})).await.says(&promised);
    let deal = player.typing("blackjack", json!({"rules": "casino"}));
    let done = finish(&player, bot.discord.send(&deal).reply().await).await;
    assert_ne!(done.after("Next hand's commitment: "), promised);

    let proof = player.run("verify", json!({"hand": done.after("Hand #")})).await;
    let seed = format!("행운, *7*:{}", deal["id"].as_str().unwrap());
    proof.says(&format!("Seed: `{seed}`")).says(&format!("Commitment: `{promised}`"));
    let offline =
        bot.database.cli(&["verify", "--secret", &proof.after("Secret: `"), "--seed", &seed, "--rules", "casino"], b"");
    let cards = proof.text.lines().find_map(|line| line.strip_prefix("Cards: ")).unwrap().trim_matches('`');
    assert!(
        String::from_utf8(offline.stdout).unwrap().starts_with(&format!("commitment: {promised}\ncards: {cards} "))
    );

    bot.discord.player(13, 34).run("verify", json!({"hand": "1"})).await.refuses("no such hand");
    let private = play_hand(&bot.discord.player(0, 34), json!({})).await;
    bot.discord.player(0, 35).run("verify", json!({"hand": private.after("Hand #")})).await.refuses("no such hand");
}
