//! The database and the export that storage format 2 wrote, with everything under way that it could leave unfinished.
//!
//! In server 12, season 2 has begun with 100 chips, and most wallets have not entered it. Player 40's hand was open then,
//! and still is, and 41 and 42 are playing at a table. A file has reached 32, and not 33 or 60. Player 50 is being
//! erased. In server 13 a file waits to be confirmed.

use serde_json::{Value, json};

use crate::old_formats::{install, migrate, move_in, rows_missing};
use crate::running_bot::{RunningBot, play_hand};
use crate::standin::TestDatabase;

on_both!(
    its_database_opens_whole,
    its_export_imports_whole,
    export_and_audit_leave_its_database_as_it_is,
    its_open_hand_and_table_play_on,
);

const EXPORT: &str = include_str!("../data/v2.jsonl");
const DATABASE: &[u8] = include_bytes!("../data/v2.sqlite");

/// Every row is there, other than those that the unfinished work changes.
#[track_caller]
fn is_whole_and_finished(database: &TestDatabase) {
    for row in rows_missing(database, EXPORT) {
        let is_of_the_erased = row.to_string().contains(r#"":"50""#);
        let is_of_the_file = row["type"] == "new_balance" && row["guild"] == "12";
        // The season clears the day's winnings of these three, and the file sets the balance of 33.
        let is_reset = row["type"] == "wallet" && ["31", "33", "34"].iter().any(|user| row["user"] == *user);
        assert!(is_of_the_erased || is_of_the_file || is_reset, "{row}");
    }
    let wallets = database.rows("wallet").into_iter().filter(|wallet| wallet["guild"] == "12");
    let balances: Vec<Value> = wallets.map(|wallet| json!([wallet["user"], wallet["balance"]])).collect();
    let expected = json!([
        ["30", 120],
        ["31", 100],
        ["32", 520],
        ["33", 600],
        ["34", 100],
        ["35", 100],
        ["40", 90],
        ["41", 98],
        ["42", 98],
        ["60", 700]
    ]);
    assert_eq!(json!(balances), expected);
    assert_eq!(database.rows("wallet")[0]["challenge"], json!({"cost": 1.6504, "seconds": 42.5}));
    let export = database.export();
    assert!(!export.contains(r#""user":"50""#) && !export.contains(r#""target":"50""#));
    assert_eq!(database.rows("new_balance").len(), 1);
    let ranked = database.rows("wallet").into_iter().filter(|row| row["guild"] == "12" && row["is_ranked"] == true);
    assert_eq!(
        json!(ranked.map(|row| row["user"].clone()).collect::<Value>()),
        json!(["30", "32", "33", "40", "41", "42", "60"])
    );
    database.audit();
}

async fn its_database_opens_whole(database: TestDatabase) {
    install(&database, DATABASE).await;
    migrate(&database);
    is_whole_and_finished(&database);
}

async fn its_export_imports_whole(database: TestDatabase) {
    move_in(&database, EXPORT);
    is_whole_and_finished(&database);
}

async fn export_and_audit_leave_its_database_as_it_is(database: TestDatabase) {
    const OLD_BOTS_QUERY: &str = "SELECT season_balance FROM settings";
    install(&database, DATABASE).await;
    is_whole_and_finished(&database);
    assert_eq!(database.try_sql(OLD_BOTS_QUERY).await, Ok(()));
    migrate(&database);
    assert!(database.try_sql(OLD_BOTS_QUERY).await.is_err());
}

async fn its_open_hand_and_table_play_on(database: TestDatabase) {
    install(&database, DATABASE).await;
    // After an hour without a bot, the promised secrets would be renewed.
    database.sql(&format!("UPDATE meta SET alive_at = {}", jiff::Timestamp::now().as_millisecond())).await;
    let bot = RunningBot::open(database).await;
    for player in [40, 41, 42] {
        bot.player(player).run("stand", json!({})).await.says("Dealer");
    }
    assert!(bot.database.rows("hand").iter().all(|hand| !hand["seats"][0]["net"].is_null()));
    bot.player(30).run("verify", json!({"hand": "1"})).await.says("Seed: `lucky:");
    let promised = EXPORT.split(r#""next_secret":""#).nth(1).unwrap()[..64].to_owned();
    let next = play_hand(&bot.player(30), json!({})).await.after("Hand #");
    bot.player(30)
        .run("verify", json!({"hand": next}))
        .await
        .says(&promised)
        .says("Seed: `lucky:3`")
        .says("set a new text");
    bot.player(30).run("leaderboard", json!({"season": 1})).await.says("Player31");
}
