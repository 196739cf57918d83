//! The databases and exports that storage format 1 wrote. Every later version must open them whole.

use serde_json::{Value, json};

use crate::old_formats::{install, migrate, move_in, rows_missing};
use crate::running_bot::RunningBot;
use crate::standin::{Player, Reply, TestDatabase, until};

on_both!(
    its_database_opens_whole,
    its_export_imports_whole,
    underpaid_hands_in_its_database_are_corrected,
    underpaid_hands_in_its_export_are_corrected,
    its_buttons_play_on,
    export_and_audit_leave_its_database_as_it_is,
    an_import_into_its_database_leaves_it_as_it_is,
);

pub const EXPORT: &str = include_str!("../data/v1.jsonl");
const DATABASE: &[u8] = include_bytes!("../data/v1.sqlite");
/// Players 50 and 52 were underpaid in an earlier season, and 51 in this one. Hand 4 is open, 5 is a table, 6 a lobby.
const UNDERPAID_EXPORT: &str = include_str!("../data/v1-underpaid.jsonl");
const UNDERPAID_DATABASE: &[u8] = include_bytes!("../data/v1-underpaid.sqlite");

async fn its_database_opens_whole(database: TestDatabase) {
    install(&database, DATABASE).await;
    migrate(&database);
    assert_eq!(rows_missing(&database, EXPORT), [Value::Null; 0]);
    database.audit();
}

async fn its_export_imports_whole(database: TestDatabase) {
    move_in(&database, EXPORT);
    assert_eq!(rows_missing(&database, EXPORT), [Value::Null; 0]);
    database.audit();
}

#[track_caller]
fn is_corrected(database: &TestDatabase) {
    let changed = rows_missing(database, UNDERPAID_EXPORT);
    assert!(changed.len() == 1 && changed[0]["user"] == "51", "{changed:?}");
    let wallets = database.rows("wallet");
    let money: Vec<Value> =
        wallets[4..].iter().map(|row| json!([row["user"], row["balance"], row["winnings"]])).collect();
    assert_eq!(money, [json!(["50", 0, null]), json!(["51", 34, 14]), json!(["52", 0, null])]);
    let corrections = database.rows("ledger").into_iter().filter(|entry| entry["kind"] == "correction");
    let corrections: Vec<Value> = corrections.map(|entry| json!([entry["round"], entry["amount"]])).collect();
    assert_eq!(corrections, [json!(["1", 51.2]), json!(["2", 51.2]), json!(["3", 51.2])]);
    database.audit();
}

async fn underpaid_hands_in_its_database_are_corrected(database: TestDatabase) {
    install(&database, UNDERPAID_DATABASE).await;
    migrate(&database);
    is_corrected(&database);
}

async fn underpaid_hands_in_its_export_are_corrected(database: TestDatabase) {
    move_in(&database, UNDERPAID_EXPORT);
    is_corrected(&database);
    let moved_again = TestDatabase::sqlite().await;
    move_in(&moved_again, &database.export());
    is_corrected(&moved_again);
}

async fn press(player: &Player, message: u64, id: &str) -> Reply {
    player.discord.send(&player.pressing_id(message, id)).reply().await
}

async fn its_buttons_play_on(database: TestDatabase) {
    install(&database, UNDERPAID_DATABASE).await;
    // The lobby's time must not have run out.
    database.sql("UPDATE shared_tables SET deadline = 99999999999999").await;
    let bot = RunningBot::open(database).await;
    until("the tables are shown afresh", async || bot.discord.state().edits.len() == 2).await;
    let manager = bot.manager();
    for (player, message, id, words) in [
        (40, 7004, "hint:4", "Best move"),
        (40, 7004, "stand:4:0", "Balance: **"),
        (40, 7004, "review:4", "Review of hand #4"),
        (40, 7004, "again:4", "Hand #7"),
        (41, 7005, "stand:5:0", "Player41"),
        (41, 7005, "again:5", "Play on with"),
        (44, 7006, "join:6", "2 of 7"),
        (44, 7006, "leave:6", "1 of 7"),
        (43, 7006, "deal:6", "Hand #6"),
        (51, 7010, "older:51:99", "Rest of the payout for hand #2"),
        (51, 7010, "newer:51:11", "Hand #2"),
        (51, 7011, "winnings:0", "+14 chips"),
        (50, 7012, "forget:50", "erased"),
    ] {
        press(&bot.player(player), message, id).await.says(words);
    }
    press(&manager, 7013, "season:2:0").await.says("Season 3");
}

/// What a bot of format 1 reads before each request.
const OLD_BOTS_QUERY: &str = "SELECT season FROM settings";

async fn export_and_audit_leave_its_database_as_it_is(database: TestDatabase) {
    install(&database, UNDERPAID_DATABASE).await;
    is_corrected(&database);
    assert_eq!(database.try_sql(OLD_BOTS_QUERY).await, Ok(()));
    migrate(&database);
    assert!(database.try_sql(OLD_BOTS_QUERY).await.is_err());
}

async fn an_import_into_its_database_leaves_it_as_it_is(database: TestDatabase) {
    install(&database, DATABASE).await;
    assert_eq!(database.cli(&["import"], EXPORT.as_bytes()).status.code(), Some(2));
    assert_eq!(database.try_sql(OLD_BOTS_QUERY).await, Ok(()));
}
