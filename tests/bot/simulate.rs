//! `/simulate` and `/odds`.

use blackjack_bot::view::limits;
use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::embedded_bot::{EmbeddedBot, skip_until};
use crate::running_bot::RunningBot;
use crate::standin::{Discord, Exchange, Player, Route, TestDatabase, codes, until};

const LIST: &str = "1 4 10 6 9 1 8 13";

#[tokio::test]
async fn a_typed_list_is_played_round_by_round() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let typed = player.run("simulate", json!({"cards": LIST})).await;
    assert!(typed.text.starts_with("Final money: **1 chip**") && !typed.private && typed.files.is_empty(), "{typed:?}");
    typed
        .says("Wins: 1 · Blackjacks: 1 · Losses: 1")
        .says("High: 3 · Low: 0")
        .says("Result: dealer is higher, -2. The money is now 1.");
    assert!(bot.database.rows("wallet").is_empty());
}

#[tokio::test]
async fn a_server_s_rules_and_limits_do_not_touch_a_list() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    bot.manager().run("settings", json!({"rules": "casino", "min-bet": 10})).await;
    player.run("simulate", json!({"cards": LIST})).await.says("Final money: **1 chip**").says("classic");
}

#[tokio::test]
async fn a_list_in_a_file_gives_what_the_typed_one_does() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let typed = player.run("simulate", json!({"cards": LIST})).await;
    let file = bot.discord.attach("cards.csv", LIST.replace(' ', ";"));
    assert_eq!(player.run("simulate", json!({"file": file})).await.text, typed.text);
}

#[tokio::test]
async fn the_message_menu_plays_the_file_of_a_message_without_a_list() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let file = bot.discord.attach("cards.txt", LIST);
    player.menu("<@5> look at my 2 games", json!([file])).await.says("Final money: **1 chip**");
}

#[tokio::test]
async fn the_message_menu_plays_the_lists_in_a_message_before_its_file() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let file = bot.discord.attach("cards.txt", LIST);
    player
        .menu("[12,7,11,6,2,12] or [3,3,3,3,3,3,3,3,3,3]?", json!([file]))
        .await
        .says("List 1, final money: **2 chips**")
        .says("List 2, final money: **-2 chips**");
}

#[tokio::test]
async fn without_a_list_a_form_asks_for_one() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let modal = player.run("simulate", json!({"bet": "10"})).await;
    assert_eq!(modal.kind, codes::MODAL);
    let rows = modal.data["components"].as_array().unwrap().iter().map(|row| {
        let input = &row["components"][0];
        json!({"type": 1, "components": [{"type": 4, "custom_id": input["custom_id"], "value": input["value"].as_str().unwrap_or("8\n1 4 10 6 9 1 8 13")}]})
    });
    let submit = player
        .interaction(codes::FORM, json!({"custom_id": modal.data["custom_id"], "components": rows.collect::<Value>()}));
    bot.discord.send(&submit).reply().await.says("Final money: **5 chips**").says("read as the list's length");
}

#[tokio::test]
async fn a_void_round_is_reported_in_korean() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let korean = Player { locale: "ko", ..bot.player(34) };
    korean.run("simulate", json!({"cards": "10 13 10 1 2 3 4 5 6 2"})).await.says("최종 금액: **-2원**").says("무효");
}

#[tokio::test]
async fn a_list_takes_rules_and_a_strategy() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let options = json!({"cards": "5 9 6 6 10 10", "rules": "casino", "strategy": "basic"});
    player.run("simulate", options).await.says("**4 chips**");
}

#[tokio::test]
async fn a_word_that_is_no_card_is_refused_by_its_position() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    player.run("simulate", json!({"cards": "1 4 @everyone 6"})).await.refuses("Card 3 is");
}

#[tokio::test]
async fn a_strategy_that_misses_an_up_card_is_refused() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    player.run("simulate", json!({"cards": LIST, "strategy": "2-10:17"})).await.refuses("miss these up cards: A");
}

#[tokio::test]
async fn the_file_of_rounds_is_cut_to_the_upload_limit() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    bot.manager().run("settings", json!({"currency": "*".repeat(24)})).await;
    let mut long =
        player.typing("simulate", json!({"file": bot.discord.attach("long.txt", "10 9 10 8 ".repeat(100_000))}));
    long["attachment_size_limit"] = 300_000.into();
    let reply = bot.discord.send(&long).reply().await;
    reply.says("**200,000 \\*").says("cut to the upload limit");
    let csv = &reply.files[1].1;
    assert!(reply.kind == codes::DEFERRED_MESSAGE && (299_900..=300_000).contains(&csv.len()) && csv.ends_with(b"\n"));
    assert!(csv.starts_with(
        b"list,round,player,player_total,dealer,dealer_total,result,net,money\n1,1,10 10,20,9 8,17,win,2,2\n"
    ));
}

#[tokio::test]
async fn the_file_of_rounds_fits_in_one_request_whatever_a_server_allows() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let file = bot.discord.attach("long.txt", "10 9 10 8 ".repeat(800_000));
    let mut long = bot.player(34).typing("simulate", json!({"file": file}));
    long["attachment_size_limit"] = (100 << 20).into();
    let reply = bot.discord.send(&long).reply().await;
    let bytes: usize = reply.says("cut to the upload limit").files.iter().map(|file| file.1.len()).sum();
    assert!((20 << 20..limits::REQUEST_BYTES).contains(&bytes));
}

#[tokio::test]
async fn the_longest_answers_fit_in_a_message() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    bot.manager().run("settings", json!({"currency": "*".repeat(24)})).await;
    let most = json!({"rules": "casino decks=8 soft17=hit", "strategy": "basic", "bet": "1,000,000,000"});
    for lists in [1, 8, 20] {
        let mut options = most.clone();
        options["file"] = bot.discord.attach("twos.txt", format!("[{}]", "2 ".repeat(5_039)).repeat(lists));
        assert!(!player.run("simulate", options).await.private);
    }
}

#[tokio::test]
async fn more_than_twenty_lists_are_refused() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    player.run("simulate", json!({"cards": "[1 4 10 6]".repeat(21)})).await.refuses("20 lists");
}

#[tokio::test]
async fn the_best_play_is_left_out_where_it_would_be_slow() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let twos = bot.discord.attach("twos.txt", "2 ".repeat(99_000));
    bot.player(34).run("simulate", json!({"file": twos, "rules": "vegas"})).await.says("`best` is left out");
}

/// Starts a search that would take minutes, and returns once it has been acknowledged.
async fn endless_job(player: &Player) -> Exchange {
    let twos = player.discord.attach("twos.txt", "2 ".repeat(2_000_000));
    let options = json!({"file": twos, "rules": "vegas", "strategy": "best"});
    let mut job = player.discord.send(&player.typing("simulate", options));
    assert!(job.call().await.is_deferral());
    job
}

#[tokio::test]
async fn a_job_that_runs_out_of_time_points_to_the_command_line() {
    let bot = EmbeddedBot::open().await;
    let mut job = endless_job(&bot.player(34)).await;
    skip_until("it is given up", async || !job.calls.is_empty()).await;
    job.reply().await.refuses("`blackjack-bot simulate`");
    // The test's runtime waits for the job's thread, so the test would hang if the search went on.
}

#[tokio::test]
async fn short_jobs_are_answered_while_long_ones_run_and_a_stop_cancels_those() {
    let bot = EmbeddedBot::open().await;
    let jobs = join_all((34..39).map(async |id| endless_job(&bot.player(id)).await)).await;
    let file = bot.discord.attach("cards.txt", LIST);
    bot.player(40).run("simulate", json!({"file": file})).await.says("Final money: **1 chip**");
    bot.player(41).run("odds", json!({"hand": "10 6", "dealer": "10"})).await.says("Best move");
    bot.manager().run("balances", json!({})).await.says("every wallet");
    bot.stop().await;
    let mut cancelled = 0;
    for mut job in jobs {
        cancelled += usize::from(job.reply().await.text.contains("The bot is stopping"));
    }
    assert!(cancelled >= 2, "those that were waiting for memory cannot have run out of time");
}

#[tokio::test]
async fn a_file_over_the_limit_is_refused_whatever_size_it_claims() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let mut file = bot.discord.attach("big.txt", "1 ".repeat((5 << 20) + 1));
    player.run("simulate", json!({"file": file})).await.refuses("10 MiB");
    file["size"] = 11.into();
    player.run("simulate", json!({"file": file})).await.refuses("10 MiB");
}

#[tokio::test]
async fn a_failed_download_is_an_error_and_not_a_list() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let mut file = bot.discord.attach("cards.txt", LIST);
    for name in ["gone", "cut-off"] {
        file["url"] = format!("{}/attachments/{name}", bot.discord.url).into();
        player.run("simulate", json!({"file": file})).await.refuses("could not be downloaded");
    }
}

#[tokio::test]
async fn a_file_is_not_fetched_from_another_host() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let elsewhere = Discord::start().await;
    let file = elsewhere.attach("cards.txt", LIST);
    player.run("simulate", json!({"file": file})).await.refuses("could not be downloaded");
}

#[tokio::test]
async fn a_refusal_that_comes_late_is_still_private() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let file = bot.discord.attach_late();
    let mut exchange = bot.discord.send(&bot.player(34).typing("simulate", json!({"file": file})));
    assert_eq!(exchange.call().await.json["type"], codes::DEFERRED_MESSAGE);
    bot.discord.attach("late", "1 4 x 6");
    assert_eq!(exchange.call().await.route, Route::Delete);
    exchange.reply().await.refuses("Card 3 is `x`");
}

#[tokio::test]
async fn odds_give_a_hand_s_values() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    player
        .run("odds", json!({"hand": "8,8", "dealer": "10", "rules": "casino"}))
        .await
        .says("Best move: Split")
        .says("-0.4749");
}

#[tokio::test]
async fn odds_refuse_a_hand_that_cannot_be_valued() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    player.run("odds", json!({"hand": "A A A A A", "dealer": "10"})).await.refuses("only 4");
    player.run("odds", json!({"hand": "10 6"})).await.refuses("`dealer`");
}

#[tokio::test]
async fn the_chart_that_odds_give_can_be_played() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let chart = player.run("odds", json!({"rules": "casino"})).await;
    assert_eq!(chart.says("0.3332%").says("0.3303%").files[1].1, include_str!("../data/basic-chart.csv"));

    let options = json!({"rounds": 200_000, "seed": 7, "rules": "casino", "chart": bot.discord.attach("mine.csv", chart.files[1].1.clone())});
    let simulated = player.run("simulate", options).await;
    simulated.says("Rounds: 200,000").says("Exact edge: 0.3332%").says("Seed: 7");
}

#[tokio::test]
async fn a_seed_gives_the_same_result_as_on_the_command_line() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let options = json!({"rounds": 200_000, "seed": 7, "rules": "casino"});
    let simulated = bot.player(34).run("simulate", options).await;
    let offline = bot
        .database
        .cli(&["simulate", "--rounds", "200k", "--seed", "7", "--rules", "casino", "--session", "1000"], b"");
    simulated.says(String::from_utf8(offline.stdout).unwrap().trim());
}

#[tokio::test]
async fn odds_say_when_to_take_insurance() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let options = json!({"rules": "casino decks=1", "hand": "5 6", "dealer": "A", "removed": "2 3 4"});
    bot.player(34).run("odds", options).await.says("Insurance: +0.0217 bets, so take it.");
}

#[tokio::test]
async fn too_many_rounds_are_refused() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.player(34).run("simulate", json!({"rounds": 100_000_001})).await.refuses("100,000,000");
}

#[tokio::test]
async fn a_player_has_one_job_at_a_time_while_others_run_theirs() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let mut held = bot.discord.send(&bot.player(34).typing("simulate", json!({"file": bot.discord.attach_late()})));
    until("the job waits for its file", async || bot.discord.state().late_downloads == 1).await;
    bot.player(34).run("simulate", json!({"rounds": 10})).await.refuses("still running");
    bot.player(35).run("simulate", json!({"rounds": 10})).await.says("Rounds: 10");
    bot.discord.attach("late", LIST);
    held.reply().await.says("Final money: **1 chip**");
}

#[tokio::test]
async fn a_forecast_gives_the_chance_of_ruin() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let options = json!({"rounds": 200, "session": 50, "bankroll": 20});
    bot.player(34).run("simulate", options).await.says("After 50 rounds").says("Chance of losing 20 chips");
}

#[tokio::test]
async fn index_plays_are_listed_with_those_that_change_nothing() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let indices = "stand 16v10 0, double 11 v A at 1";
    let options = json!({"rounds": 200, "rules": "vegas", "count": "hi-lo", "indices": indices});
    let reply = bot.player(34).run("simulate", options).await;
    reply.says("plays: `stand 16 v 10 at 0, double 11 v A at 1`").says("always makes it: `double 11 v A at 1`");
    bot.player(34).run("simulate", json!({"rounds": 200, "indices": "i18"})).await.refuses("`count`");
}

#[tokio::test]
async fn a_range_of_bets_and_a_pace_are_taken() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let options = json!({"rounds": 2000, "session": 50, "rules": "casino", "count": "zen", "spread": "1-8", "bet": "25", "pace": 80});
    let reply = bot.player(34).run("simulate", options).await;
    reply.says("80 rounds an hour").says("best spread").says("from 25 to 200 chips").says("dealt to 75%");
}

#[tokio::test]
async fn counting_is_refused_on_a_list() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.player(34).run("simulate", json!({"cards": "1 4 10 6", "count": "hi-lo"})).await.refuses("`rounds`");
}

#[tokio::test]
async fn a_short_list_is_explained_and_a_longer_one_is_compared() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let ask = async |rounds: usize, explain: Option<bool>| {
        let mut options = json!({"cards": "10 9 10 8 ".repeat(rounds)});
        if let Some(explain) = explain {
            options["explain"] = explain.into();
        }
        let reply = bot.player(34).run("simulate", options).await;
        (reply.text.contains("hole card"), reply.text.contains("On the same cards"), !reply.files.is_empty())
    };
    assert_eq!(ask(5, None).await, (true, false, false));
    assert_eq!(ask(5, Some(false)).await, (false, false, false));
    assert_eq!(ask(9, None).await, (false, false, false));
    assert_eq!(ask(10, None).await, (false, true, true));
    assert_eq!(ask(100, Some(true)).await, (true, true, true));
}
