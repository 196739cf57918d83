//! Chips outside of play, records, settings and erasure, in Discord.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::running_bot::{RunningBot, play_hand};
use crate::standin::{Player, TestDatabase, codes};
use crate::tables::two_seats;

on_both!(
    racing_claims_pay_once,
    racing_gifts_give_no_more_than_is_not_staked,
    each_server_has_wallets_of_its_own,
    managers_commands_need_the_permission,
    a_bad_setting_changes_nothing,
    settings_take_effect_at_once,
    an_adjustment_goes_on_record,
    a_new_season_resets_wallets_and_rankings,
    a_reset_leaves_wallets_alone,
    history_is_paged,
    a_leaderboard_is_paged,
    statistics_follow_from_the_hands,
    a_forgotten_player_is_gone_and_others_keep_their_records,
    being_forgotten_brings_no_new_chips,
);

async fn racing_claims_pay_once(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let claims = join_all((0..20).map(|_| player.run("daily", json!({})))).await;
    for claim in &claims {
        claim.says(if claim.private { "next is due <t:" } else { "Come back <t:" });
    }
    assert_eq!(claims.iter().filter(|claim| !claim.private).count(), 1);
    assert_eq!(bot.wallet(&player)["balance"], 20);
}

async fn racing_gifts_give_no_more_than_is_not_staked(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    bot.manager().run("settings", json!({"debt": false})).await;
    player.run("daily", json!({})).await;
    bot.low_hand(&player).await;
    join_all((0..20).map(|_| player.run("give", json!({"user": 35, "amount": 4})))).await;
    assert_eq!([34, 35].map(|id| bot.wallet(&bot.player(id))["balance"].clone()), [2, 16]);
}

#[tokio::test]
async fn gifts_are_off_where_debt_is_allowed() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.player(34).run("daily", json!({})).await;
    bot.player(34).run("give", json!({"user": 35, "amount": 1})).await.refuses("bet on credit");
}

#[tokio::test]
async fn a_bad_gift_is_refused_with_its_cause() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    bot.manager().run("settings", json!({"debt": false})).await;
    player.run("daily", json!({})).await;
    for (to, amount, why) in
        [(34, 1, "yourself"), (900, 1, "Bots"), (35, -5, "from 1"), (35, 0, "from 1"), (35, 21, "you have 20")]
    {
        player.run("give", json!({"user": to, "amount": amount})).await.refuses(why);
    }
}

async fn each_server_has_wallets_of_its_own(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    bot.player(35).run("daily", json!({})).await;
    bot.discord.player(13, 34).run("balance", json!({"user": 35})).await.says("**0 chips**");
}

#[tokio::test]
async fn without_debt_an_empty_wallet_is_pointed_to_the_daily_chips() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.manager().run("settings", json!({"debt": false})).await.says("/season");
    bot.player(34).run("blackjack", json!({})).await.refuses("/daily");
}

async fn managers_commands_need_the_permission(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    for (name, options) in
        [("settings", json!({"daily": 500})), ("adjust", json!({"user": 34, "amount": 5})), ("season", json!({}))]
    {
        player.run(name, options).await.refuses("Manage Server");
        assert!(
            bot.discord
                .state()
                .commands
                .iter()
                .any(|command| command["name"] == name && command["default_member_permissions"] == "32")
        );
    }
}

async fn a_bad_setting_changes_nothing(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let manager = bot.manager();
    manager.run("settings", json!({"daily": 5, "min-bet": 2000})).await.refuses("above");
    manager.run("settings", json!({"timezone": "Mars"})).await.refuses("not a time zone");
    manager.run("settings", json!({})).await.says("Daily: 20 chips").says("Debt: allowed");
}

async fn settings_take_effect_at_once(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let manager = bot.manager();
    let changes = json!({"currency": "**@everyone**", "language": "ko", "timezone": "asia/seoul", "daily": 0, "starting-balance": 100});
    manager.run("settings", changes).await.says("Asia/Seoul");
    player.run("daily", json!({})).await.refuses("출석 보상이 없어요");
    player.run("balance", json!({})).await.says("100 \\*\\*\\@\u{200b}everyone\\*\\*");
}

async fn an_adjustment_goes_on_record(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let manager = bot.manager();
    manager
        .run("adjust", json!({"user": 34, "amount": -30, "reason": "'); DROP TABLE ledger; `<@1>`"}))
        .await
        .says("Balance: **-30 chips**");
    let entry = bot.database.rows("ledger").pop().unwrap();
    assert_eq!((&entry["other"], &entry["reason"]), (&json!("99"), &json!("'); DROP TABLE ledger; `<@1>`")));
    bot.player(34).run("history", json!({})).await.says("Adjusted by a manager");
}

async fn a_new_season_resets_wallets_and_rankings(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let manager = bot.manager();
    manager.run("settings", json!({"starting-balance": 100})).await;
    player.run("daily", json!({})).await;
    play_hand(&player, json!({})).await;
    let open = bot.low_hand(&bot.player(35)).await;
    let confirm = manager.run("season", json!({})).await;
    player.press(&confirm, "Confirm").await.refuses("Manage Server");
    assert!(manager.press(&confirm, "Confirm").await.says("Season 2").buttons.is_empty());
    manager.press(&confirm, "Confirm").await.refuses("ended already");
    assert_eq!([34, 35].map(|id| bot.wallet(&bot.player(id))["balance"].clone()), [100, 100]);
    player.run("leaderboard", json!({"by": "winnings"})).await.says("No one is ranked").says("not ranked yet");
    player.run("history", json!({})).await.says("New season").says("Hand #1");
    bot.player(35).press(&open, "Stand").await;
    assert_eq!(bot.wallet(&bot.player(35))["balance"], 100);
}

async fn a_reset_leaves_wallets_alone(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    bot.manager().run("settings", json!({"starting-balance": 100})).await;
    bot.player(34).run("daily", json!({})).await;
    bot.manager().run("settings", json!({"reset": true})).await.says("Starting balance: 0 chips");
    assert_eq!(bot.wallet(&bot.player(34))["balance"], 120);
}

async fn statistics_follow_from_the_hands(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    player.run("stats", json!({})).await.says("not finished a hand");
    player.run("leaderboard", json!({"by": "skill"})).await.says("No one is ranked");
    for _ in 0..70 {
        play_hand(&player, json!({})).await;
    }
    let seats: Vec<Value> = bot.database.rows("hand").into_iter().map(|mut hand| hand["seats"][0].take()).collect();
    let nets: Vec<i64> = seats.iter().map(|seat| seat["net"].as_i64().unwrap()).collect();
    let costs: Vec<f64> = seats.iter().filter_map(|seat| seat["judgements"][0]["cost"].as_f64()).collect();
    let decided: Vec<i64> = nets.iter().map(|net| net.signum()).filter(|&sign| sign != 0).collect();
    let streak = decided.split(|&sign| sign < 0).map(<[i64]>::len).max().unwrap();
    let stats = player.run("stats", json!({})).await;
    crate::pictures::look("stats", &stats.files[0].1);
    stats
        .says(&format!("Hands: 70 · Wins: {} ", nets.iter().filter(|&&net| net > 0).count()))
        .says(&format!("Most wins in a row: {streak} "));
    stats
        .says(&format!("({} of {})", costs.iter().filter(|&&cost| cost == 0.0).count(), costs.len()))
        .says("House edge: -2.17 chips");
    let [mistakes, luck] = ["Mistakes: ", "Luck: "].map(|name| stats.after(name).parse::<f64>().unwrap());
    assert!(
        (mistakes + 2.0 * costs.iter().sum::<f64>()).abs() < 0.01
            && (luck + mistakes - 2.17 - nets.iter().sum::<i64>() as f64).abs() < 0.02
    );
    player
        .run("leaderboard", json!({"by": "skill"}))
        .await
        .says(&format!("**1.** Player34 · {:.4} bets", costs.iter().sum::<f64>() / costs.len() as f64));
}

async fn history_is_paged(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    for _ in 0..25 {
        play_hand(&player, json!({})).await;
    }
    let newest = player.run("history", json!({})).await;
    let older = player.press(newest.says("Hand #25 ").says("Hand #16 "), "Next").await;
    assert_eq!(player.press(older.says("Hand #15 ").says("Hand #6 "), "Previous").await.text, newest.text);
}

async fn a_leaderboard_is_paged(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    for id in 100..112 {
        bot.manager().run("adjust", json!({"user": id, "amount": 1000 + id / 2})).await;
    }
    let first = bot.player(101).run("leaderboard", json!({})).await;
    let second = bot.player(101).press(first.says("**1.** Player110").says("your place: **#12**"), "Next").await;
    assert!(second.says("**12.** Player101").kind == codes::UPDATE && !second.offers("Next"));
    bot.discord.player(0, 34).run("leaderboard", json!({})).await.refuses("only in a server");
}

#[tokio::test]
async fn a_player_at_a_table_anywhere_is_not_forgotten_yet() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    two_seats(&bot, &bot.player(34)).await;
    bot.discord.player(13, 34).run("forget", json!({})).await.refuses("at a table");
}

#[tokio::test]
async fn only_the_player_confirms_being_forgotten() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let confirm = bot.player(34).run("forget", json!({})).await;
    bot.player(35).press(&confirm, "Confirm").await.refuses("another player's");
}

async fn a_forgotten_player_is_gone_and_others_keep_their_records(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    let friend = bot.player(35);
    bot.manager().run("settings", json!({"debt": false, "starting-balance": 50})).await;
    let (dealt, _) = two_seats(&bot, &player).await;
    let done = friend.press(&player.press(&dealt, "Stand").await, "Stand").await;
    player.press(&done, "Leave").await;
    player.run("give", json!({"user": 35, "amount": 10})).await;
    play_hand(&Player { guild: 13, ..player.clone() }, json!({})).await;
    let kept = bot.wallet(&friend);

    player.press(&player.run("forget", json!({})).await, "Confirm").await.says("erased");
    assert!(!String::from_utf8(bot.database.cli(&["export"], b"").stdout).unwrap().contains("\"34\""));
    assert_eq!((bot.database.rows("hand").len(), bot.wallet(&friend)), (1, kept));
    friend.run("history", json!({})).await.says("Gift from a former player");
    friend.press(&dealt, "Stand").await.says("a former player");
    friend.press(&done, "Review").await.says("Stand");
    bot.database.audit();
}

async fn being_forgotten_brings_no_new_chips(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let player = bot.player(34);
    bot.manager().run("settings", json!({"debt": false, "starting-balance": 50})).await;
    player.run("daily", json!({})).await;
    player.run("give", json!({"user": 35, "amount": 67})).await;

    player.press(&player.run("forget", json!({})).await, "Confirm").await.says("erased");
    player.run("daily", json!({})).await.refuses("had today's");
    player.run("balance", json!({})).await.says("**3 chips**");
}

#[tokio::test]
async fn gifts_and_adjustments_take_amounts_as_bets_are_typed() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.manager().run("settings", json!({"debt": false})).await;
    for (amount, balance) in [("1b", 1_000_000_000), ("-999m", 1_000_000), ("2e3", 1_002_000)] {
        bot.manager().run("adjust", json!({"user": 34, "amount": amount})).await;
        assert_eq!(bot.wallet(&bot.player(34))["balance"], balance);
    }
    let give = async |amount: &str| bot.player(34).run("give", json!({"user": 35, "amount": amount})).await;
    give("2k").await.says("2,000 chips");
    give("half").await.says("500,000 chips");
    give("lots").await.refuses("is not an amount");
    give("-5").await.refuses("from 1");
}
