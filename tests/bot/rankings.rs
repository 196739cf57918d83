//! Streaks, the leaderboards of days, weeks and past seasons, and the podium.

use blackjack_bot::casino::economy::{AskBalance, ClaimDaily};
use blackjack_bot::casino::fairness::AskFairness;
use blackjack_bot::casino::moderation::TakeBreak;
use blackjack_bot::casino::practice::StartDrill;
use blackjack_bot::casino::rankings::{AskLeaderboard, Standings};
use blackjack_bot::casino::settings::Configure;
use blackjack_bot::rules::{Chips, Move};
use blackjack_bot::store::{Ranking, Score, UserId};
use serde_json::json;

use crate::running_bot::{RunningBot, play_hand};
use crate::standin::{Reply, TestDatabase};
use crate::test_casino::TestCasino;

on_both!(
    a_streak_s_bonus_grows_for_seven_days,
    the_daily_counts_those_who_came_before_today,
    days_and_weeks_turn_in_the_server_s_time_zone,
    a_season_ends_with_a_public_podium_and_keeps_its_standings,
    a_player_is_ranked_once_chips_have_moved_in_the_season,
    a_player_who_is_unseen_for_ninety_days_is_left_off_until_they_return,
);

const HOUR: u64 = 3600;

async fn a_streak_s_bonus_grows_for_seven_days(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.configure(Configure { streak_bonus: Some(5), ..Configure::default() }).await;
    let mut claims = Vec::new();
    for days_later in [0, 1, 1, 1, 1, 1, 1, 1, 2] {
        test.skip(days_later * 24 * HOUR);
        let daily = test.ask(2, ClaimDaily).await.unwrap();
        claims.push((daily.streak, daily.amount.tenths() / 10));
    }
    assert_eq!(claims, [(1, 25), (2, 30), (3, 35), (4, 40), (5, 45), (6, 50), (7, 55), (8, 55), (1, 25)]);
    test.audit();
}

async fn the_daily_counts_those_who_came_before_today(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let mut counts = Vec::new();
    for (player, hours_later) in [(2, 0), (3, 0), (4, 11), (5, 1)] {
        test.skip(hours_later * HOUR);
        counts.push(test.ask(player, ClaimDaily).await.unwrap().came_before);
    }
    assert_eq!(counts, [0, 1, 2, 0]);
}

async fn days_and_weeks_turn_in_the_server_s_time_zone(database: TestDatabase) {
    // It is Monday, 21:00 in Seoul.
    let mut test = TestCasino::open(database).await;
    test.configure(Configure { timezone: Some("Asia/Seoul".into()), ..Configure::default() }).await;
    let mut seen = Vec::new();
    for hours_later in [0, 2, 1, 6 * 24 - 1, 1] {
        test.skip(hours_later * HOUR);
        test.deal(2, "classic", "A9K7").await;
        for standings in [Standings::Today, Standings::ThisWeek] {
            seen.push(test.ask(2, AskLeaderboard { standings, page: 0 }).await.unwrap().leaders[0].score);
        }
    }
    assert_eq!(seen, [3, 3, 6, 6, 3, 9, 3, 12, 3, 3].map(|chips| Score::Chips(Chips::whole(chips))));
}

async fn a_season_ends_with_a_public_podium_and_keeps_its_standings(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    let manager = bot.manager();
    for id in 40..52 {
        manager.run("adjust", json!({"user": id, "amount": id * 10})).await;
    }
    bot.deal(&bot.player(40), "classic", |round| round.net(0).is_some_and(|net| net.bets() > 0.0)).await;
    let confirm = manager.run("season", json!({})).await;
    let mut exchange = bot.discord.send(&manager.pressing(&confirm, "Confirm"));
    exchange.reply().await;
    let podium = Reply::of(exchange.call().await);
    assert!(!podium.says("🥇 Player51 · 510").says("🥉 Player49").says("Best winnings: Player40").private);

    bot.player(50).run("daily", json!({})).await;
    let last = bot.player(50).run("leaderboard", json!({"season": 1})).await;
    last.says("**1.** Player51 · 510").says("**2.** Player50 · 500").says("your place: **#2**");
    bot.player(50).press(&last, "Next").await.says("**12.** Player40");
    bot.player(50).run("leaderboard", json!({"season": 3})).await.refuses("1 to 2");
}

#[tokio::test]
async fn a_loss_is_not_a_season_s_best_winnings() {
    let test = TestCasino::open(TestDatabase::sqlite().await).await;
    test.deal(2, "classic", "5T37").await;
    test.play(2, Move::Stand).await;
    assert!(test.end_season().await.by_winnings.is_none());
}

#[tokio::test]
async fn the_community_economy_says_what_it_set_and_deals_casino() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let set = bot.manager().run("settings", json!({"economy": "community"})).await;
    set.says("Debt: off")
        .says("Starting balance: 1,000")
        .says("Streak bonus: 10")
        .says("Gift limit: 200")
        .says("`casino`");
    play_hand(&bot.player(34), json!({})).await.says("· casino");
    play_hand(&bot.player(35), json!({"rules": "classic"})).await;
    play_hand(&bot.player(35), json!({})).await.says("· classic");
}

#[tokio::test]
async fn the_classic_economy_is_the_default_one() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let defaults = bot.manager().run("settings", json!({})).await;
    bot.manager().run("settings", json!({"economy": "community"})).await;
    let classic = bot.manager().run("settings", json!({"economy": "classic"})).await;
    assert_eq!(classic.data["embeds"][0]["description"], defaults.data["embeds"][0]["description"]);
}

#[tokio::test]
async fn help_opens_with_five_lines_and_offers_only_what_works_here() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let page = async |player: &crate::standin::Player, topic: &str| {
        player.choose(&player.run("help", json!({})).await, &[topic]).await.text
    };
    let player = bot.player(34);
    let first = player.run("help", json!({})).await;
    assert_eq!(first.says("Press **Hit** for").data["embeds"][0]["description"].as_str().unwrap().lines().count(), 5);
    assert!(!first.data.to_string().contains("For managers"));
    assert!(!bot.discord.player(0, 34).run("help", json!({})).await.data.to_string().contains("with friends"));
    assert!(page(&bot.manager(), "For managers").await.contains("economy:community"));
    for is_community in [false, true] {
        assert_eq!(page(&player, "Chips").await.contains("/give"), is_community);
        assert_eq!(page(&player, "Moves and rules").await.contains("/double"), is_community);
        bot.manager().run("settings", json!({"economy": "community"})).await;
    }
}

#[tokio::test]
async fn with_debt_off_only_a_manager_picks_rules_that_beat_the_house() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let generous = json!({"rules": "casino decks=1 rsa=yes"});
    bot.manager().run("settings", json!({"starting-balance": 1_000})).await;
    let on_credit = play_hand(&player, generous.clone()).await;
    bot.manager().run("settings", json!({"debt": false})).await;
    player.press(&on_credit, "Play again").await.refuses("beat the house");
    for (name, options) in [("blackjack", json!({})), ("blackjack", generous.clone()), ("table", generous.clone())] {
        player.run(name, options).await.refuses("beat the house");
    }
    play_hand(&player, json!({"rules": "casino"})).await.says("Dealer");
    play_hand(&bot.manager(), generous.clone()).await.says("decks=1");
    bot.manager().run("settings", generous).await;
    play_hand(&player, json!({})).await.says("decks=1");
}

async fn ranked_by_balance(test: &TestCasino) -> Vec<u64> {
    test.ranking(Standings::ThisSeason(Ranking::Balance)).await.iter().map(|leader| leader.0).collect()
}

async fn a_player_is_ranked_once_chips_have_moved_in_the_season(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    test.configure(Configure { starting_balance: Some(100), ..Configure::default() }).await;
    test.ask(6, ClaimDaily).await.unwrap();
    for expected in [vec![6, 5], vec![5]] {
        test.ask(2, AskFairness::default()).await.unwrap();
        test.ask(3, StartDrill(None)).await.unwrap();
        test.ask(4, TakeBreak { player: UserId(4), days: 1 }).await.unwrap();
        test.deal(5, "classic", "5T37").await;
        test.play(5, Move::Stand).await;
        assert_eq!(ranked_by_balance(&test).await, expected);
        assert_eq!(test.end_season().await.by_balance.len(), expected.len());
    }
}

async fn a_player_who_is_unseen_for_ninety_days_is_left_off_until_they_return(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    for player in [2, 3, 4] {
        test.ask(player, ClaimDaily).await.unwrap();
    }
    test.skip(89 * 24 * HOUR);
    test.ask(3, AskBalance(None)).await.unwrap();
    test.ask(3, AskBalance(Some(UserId(4).into()))).await.unwrap();
    assert_eq!(ranked_by_balance(&test).await, [2, 3, 4]);
    test.skip(2 * 24 * HOUR);
    assert_eq!(ranked_by_balance(&test).await, [3]);

    let own_look = AskLeaderboard { standings: Standings::ThisSeason(Ranking::Balance), page: 0 };
    assert_eq!(test.ask(2, own_look).await.unwrap().own.unwrap().rank, 1);
    assert_eq!(ranked_by_balance(&test).await, [2, 3]);
    assert_eq!(test.end_season().await.by_balance.len(), 2);
}

#[tokio::test]
async fn a_period_ranks_the_winnings_of_that_day_or_week() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    for player in [34, 35] {
        play_hand(&bot.player(player), json!({})).await;
    }
    bot.database.sql("UPDATE wallets SET day = day - 1, week_winnings = 770 WHERE player = 35").await;
    let ask = async |options| bot.player(34).run("leaderboard", options).await;
    let today = ask(json!({"period": "today"})).await;
    assert!(!today.says("**1.** Player34").text.contains("Player35"), "{today:?}");
    ask(json!({"period": "week"})).await.says("**1.** Player35 · +77 chips").says("**2.** Player34");
    ask(json!({"period": "today", "by": "skill"})).await.refuses("`period`");
}

#[tokio::test]
async fn a_manager_is_offered_the_community_economy_after_their_first_hand() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let manager = bot.manager();
    let mut stand = bot.discord.send(&manager.pressing(&bot.low_hand(&manager).await, "Stand"));
    stand.reply().await.says("Balance");
    let offer = stand.reply().await;
    assert!(offer.private);
    assert!(
        !manager.press(&offer, "Use the community").await.says("Starting balance: 1,000").offers("Use the community")
    );
    bot.player(34).press(&offer, "Use the community").await.refuses("Manage Server");
}
