//! `audit`, `export`, `import`, snapshots, and the secrets of a database that was restored.

use blackjack_bot::casino::fairness::AskFairness;
use blackjack_bot::casino::play::MakeMove;
use blackjack_bot::casino::tables::Join;
use blackjack_bot::rules::Move;
use jiff::civil::date;
use serde_json::json;

use crate::format_one::EXPORT;
use crate::running_bot::{RunningBot, finish, play_hand};
use crate::standin::{Discord, Process, TestDatabase, until};
use crate::test_casino::{LOW_HAND, TestCasino, lobby};

on_both!(
    an_export_that_is_moved_plays_on_with_its_secrets,
    an_import_renews_secrets_and_returns_open_stakes,
    an_import_takes_all_or_nothing,
    audit_finds_tampering,
    a_newer_database_is_refused_untouched,
    secrets_outlast_a_short_stop,
    secrets_are_renewed_after_an_hour_without_a_bot,
    a_lobby_s_secret_is_renewed_after_an_hour_without_a_bot,
);

fn import(database: &TestDatabase, text: &str) -> (Option<i32>, String) {
    let output = database.cli(&["import", "--new-secrets=no"], text.as_bytes());
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

/// Asserts that the sample export's secrets are gone, and that player 40 has the stake of their open hand back.
async fn is_safe_to_play(bot: &RunningBot) {
    let wallets = bot.database.rows("wallet");
    assert!(wallets.iter().all(|wallet| !EXPORT.contains(wallet["last_secret"].as_str().unwrap())));
    assert_ne!(wallets[0]["last_secret"], wallets[1]["last_secret"]);
    assert!(bot.database.rows("lobby").is_empty());
    assert_eq!(bot.database.rows("hand").len(), 5);
    let player = bot.player(40);
    player.run("balance", json!({})).await.says("**100 ");
    play_hand(&player, json!({})).await.says("new secret");
    assert!(!play_hand(&player, json!({})).await.text.contains("new secret"));
}

async fn an_export_that_is_moved_plays_on_with_its_secrets(database: TestDatabase) {
    let text = format!("\u{feff}{}", EXPORT.replace('\n', "\r\n\r\n"));
    let as_powershell_saves_it: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(database.cli(&["import", "--new-secrets=no"], &as_powershell_saves_it).status.code(), Some(0));
    let bot = RunningBot::open(database).await;
    let player = bot.player(40);
    assert!(EXPORT.contains(bot.wallet(&player)["last_secret"].as_str().unwrap()));
    assert!(player.run("stand", json!({})).await.offers("Play again"));
    assert_eq!(player.run("blackjack", json!({})).await.after("Hand #"), "8");
}

async fn an_import_renews_secrets_and_returns_open_stakes(database: TestDatabase) {
    assert!(database.cli(&["import"], EXPORT.as_bytes()).status.success());
    is_safe_to_play(&RunningBot::open(database).await).await;
}

#[tokio::test]
async fn the_new_secrets_flag_does_what_a_plain_import_does() {
    let database = TestDatabase::sqlite().await;
    assert!(database.cli(&["import", "--new-secrets"], EXPORT.as_bytes()).status.success());
    is_safe_to_play(&RunningBot::open(database).await).await;
}

async fn an_import_takes_all_or_nothing(database: TestDatabase) {
    let lines: Vec<&str> = EXPORT.lines().collect();
    let without = |gone: usize| [&lines[..gone], &lines[gone + 1..]].concat().join("\n");
    for (text, why) in [
        (without(lines.len() - 1), "cut off"),
        (without(5), "rows"),
        (EXPORT.replacen("\"balance\":", "\"balance\":x", 3), "line 3"),
        (EXPORT.replace("\"version\":1,\"salt\"", "\"version\":99,\"salt\""), "newer"),
        (String::new(), "cut off"),
    ] {
        let (status, said) = import(&database, &text);
        assert!(status == Some(2) && said.contains(why), "{said}");
        assert_eq!(database.export().lines().count(), 2);
    }
    assert_eq!(import(&database, EXPORT).0, Some(0));
    assert!(import(&database, EXPORT).1.contains("empty database"));
}

async fn audit_finds_tampering(database: TestDatabase) {
    assert_eq!(database.cli(&["audit"], b"").status.code(), Some(2));
    import(&database, EXPORT);
    for (table, change, finding) in [
        ("wallets", "balance = balance + 10 WHERE player = 35", "wallet of 35"),
        ("seats", "net = net + 10 WHERE round = 1", "hand 1: its result"),
        ("seats", "moves = '[\"stand\",\"stand\",\"stand\"]' WHERE round = 1", "hand 1: its moves"),
        ("rounds", "cards = '[1,1,1,1]' WHERE id = 1", "hand 1: its cards"),
        ("ledger", "round = 2 WHERE round = 1 AND kind = 'stake'", "hand 1: the ledger"),
        ("ledger", "kind = 'loan' WHERE id = 1", "ledger (id 1)"),
        ("wallets", "round = NULL, staked = 0 WHERE player = 40", "it seats 40"),
        ("wallets", "staked = 1 WHERE player = 40", "the stake of 40"),
    ] {
        database.audit();
        database.sql(&format!("CREATE TABLE saved AS SELECT * FROM {table}; UPDATE {table} SET {change}")).await;
        let audit = database.cli(&["audit"], b"");
        assert!(
            audit.status.code() == Some(1) && String::from_utf8_lossy(&audit.stdout).contains(finding),
            "{audit:?}"
        );
        database.sql(&format!("DELETE FROM {table}; INSERT INTO {table} SELECT * FROM saved; DROP TABLE saved")).await;
    }
}

async fn a_newer_database_is_refused_untouched(database: TestDatabase) {
    import(&database, EXPORT);
    let exported = database.export();
    database.sql("UPDATE meta SET version = version + 1").await;
    let bytes = || std::fs::read(database.folder.path().join("blackjack.db")).ok();
    let before = bytes();
    let mut process = Process::launch(&Discord::start().await, &database, &[]);
    assert!(process.exit().await == Some(2) && process.log().contains("newer"));
    assert!(database.cli(&["export"], b"").status.code() == Some(2) && bytes() == before);
    database.sql("UPDATE meta SET version = version - 1").await;
    assert_eq!(database.export(), exported);
}

async fn secrets_outlast_a_short_stop(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let promised = test.ask(2, AskFairness::default()).await.unwrap().next_hands.unwrap().commitment;
    test.skip(5 * 3600);
    test.casino.mark_alive(test.now).await.unwrap();
    test.skip(3599);
    test.restart();
    let hand = test.deal(2, "classic", LOW_HAND).await;
    assert!(test.round(hand.step.round).unwrap().round.secret.commitment() == promised && !hand.secret_renewed);
}

async fn secrets_are_renewed_after_an_hour_without_a_bot(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let promised = test.ask(2, AskFairness::default()).await.unwrap().next_hands.unwrap().commitment;
    test.deal(3, "classic", LOW_HAND).await;
    test.skip(3600);
    test.restart();
    let hand = test.deal(2, "classic", LOW_HAND).await;
    assert!(test.round(hand.step.round).unwrap().round.secret.commitment() != promised && hand.secret_renewed);
    assert!(!test.play(3, Move::Stand).await.secret_renewed);
}

async fn a_lobby_s_secret_is_renewed_after_an_hour_without_a_bot(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.table_in_play([2, 3]).await;
    test.play(2, Move::Stand).await;
    let before = lobby(test.board(3, MakeMove { choice: Move::Stand, step: None }).await);
    let secret = test.round(before.table.round).unwrap().round.secret;
    test.board(2, Join(before.table.round)).await;
    test.skip(3600);
    test.restart();
    let after = lobby(test.tick().await.remove(0));
    assert_ne!(test.round(after.table.round).unwrap().round.secret, secret);
}

#[tokio::test]
async fn the_last_seven_snapshots_are_kept() {
    let database = TestDatabase::sqlite().await;
    import(&database, EXPORT);
    let write = |day| database.parsed().write_snapshot(date(2020, 1, day)).unwrap();
    let written: Vec<_> = (1..=9).map(|day| write(day).unwrap()).collect();
    assert_eq!(write(9), None);
    assert_eq!(written.iter().position(|path| path.exists()), Some(2));
    assert!(written[2..].iter().all(|path| path.exists()));
}

#[tokio::test]
async fn a_restored_snapshot_renews_secrets_and_returns_open_stakes() {
    let original = TestDatabase::sqlite().await;
    let restored = TestDatabase::sqlite().await;
    import(&original, EXPORT);
    let snapshot = original.parsed().write_snapshot(date(2020, 1, 1)).unwrap().unwrap();
    std::fs::copy(snapshot, restored.folder.path().join("blackjack.db")).unwrap();
    assert_eq!(restored.export(), original.export());
    is_safe_to_play(&RunningBot::open(restored).await).await;
}

#[tokio::test]
async fn a_missing_or_empty_database_beside_a_snapshot_is_an_error() {
    let database = TestDatabase::sqlite().await;
    let discord = Discord::start().await;
    import(&database, EXPORT);
    database.parsed().write_snapshot(date(2020, 1, 1)).unwrap();
    let path = database.folder.path().join("blackjack.db");
    let ways: [&dyn Fn(); 3] =
        [&|| std::fs::remove_file(&path).unwrap(), &|| std::fs::write(&path, "").unwrap(), &|| {
            assert!(database.parsed().prepare().unwrap())
        }];
    for empty in ways {
        empty();
        let mut process = Process::launch(&discord, &database, &[]);
        assert!(process.exit().await == Some(2) && process.log().contains("2020-01-01.snapshot"));
        assert!(process.log().contains("remove the database's -wal"));
        assert_eq!(database.cli(&["audit"], b"").status.code(), Some(2));
    }
    assert_eq!(import(&database, EXPORT).0, Some(0));
}

#[cfg(unix)]
#[tokio::test]
async fn a_stopped_bot_leaves_one_whole_file() {
    let mut bot = RunningBot::open(TestDatabase::sqlite().await).await;
    for _ in 0..30 {
        play_hand(&bot.player(34), json!({})).await;
    }
    assert_eq!(bot.process.as_mut().unwrap().stop().await, Some(0));
    let folder = bot.database.folder.path();
    assert!(!folder.join("blackjack.db-wal").exists() && !folder.join("blackjack.db-shm").exists());
    let copy = TestDatabase::sqlite().await;
    std::fs::copy(folder.join("blackjack.db"), copy.folder.path().join("blackjack.db")).unwrap();
    assert_eq!(copy.rows("hand").len(), 30);
}

#[cfg(unix)]
#[tokio::test]
async fn a_database_that_is_removed_under_the_bot_takes_no_more_moves() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let player = bot.player(34);
    let hand = bot.low_hand(&player).await;
    until("the snapshot is written", async || bot.log().contains(".snapshot")).await;
    let [path, elsewhere] = ["blackjack.db", "gone"].map(|name| bot.database.folder.path().join(name));
    std::fs::rename(&path, &elsewhere).unwrap();
    player.press(&hand, "Hit").await.refuses("Nothing has changed");
    assert!(bot.log().contains("deleted or replaced"));
    std::fs::rename(&elsewhere, &path).unwrap();
    assert!(finish(&player, hand).await.offers("Play again"));
}

#[tokio::test]
async fn a_snapshot_is_restored_although_a_server_s_settings_are_damaged() {
    let mut test = TestCasino::open(TestDatabase::sqlite().await).await;
    test.configure(blackjack_bot::casino::settings::Configure { daily: Some(5), ..Default::default() }).await;
    test.deal(2, "classic", LOW_HAND).await;
    test.database.sql("UPDATE settings SET rules = 'garbage'").await;
    let snapshot = test.database.parsed().write_snapshot(jiff::civil::date(2027, 3, 1)).unwrap().unwrap();
    test.casino.close().unwrap();
    std::fs::copy(snapshot, test.database.folder.path().join("blackjack.db")).unwrap();
    test.restart();
    assert_eq!(test.balance(2), blackjack_bot::rules::Chips::ZERO);
}

#[tokio::test]
async fn an_export_is_plain_ascii_and_goes_through_files() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.manager().run("settings", json!({"currency": "칩🍪é"})).await;
    let file = bot.database.folder.path().join("백업.jsonl");
    std::fs::write(&file, "an older export").unwrap();
    let written = bot.database.cli(&["export", "--file", "백업.jsonl"], b"");
    assert!(written.status.success() && written.stdout.is_empty(), "{written:?}");
    assert!(std::fs::read(&file).unwrap().is_ascii());

    let copy = TestDatabase::sqlite().await;
    assert!(copy.cli(&["import", "--file", file.to_str().unwrap()], b"").status.success());
    assert_eq!(copy.rows("settings")[0]["currency"], "칩🍪é");
}

#[tokio::test]
async fn an_export_replaces_neither_the_database_nor_a_better_export() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.player(34).run("daily", json!({})).await;
    let status = |name: &str| bot.database.cli(&["export", "--file", name], b"").status.code();
    assert_eq!(["./blackjack.db", "blackjack.db-wal", ".", "no/folder", "good"].map(status), [2, 2, 2, 2, 0].map(Some));
    assert_eq!([".env", "blackjack.db.2027-01-01.snapshot"].map(status), [Some(2); 2]);
    let read = |name: &str| std::fs::read_to_string(bot.database.folder.path().join(name)).unwrap();
    let good = read("good");

    bot.database.sql("UPDATE ledger SET kind = 'torn'").await;
    assert_eq!(status("good"), Some(1));
    assert!(read("good.incomplete").contains("damaged"));
    bot.database.sql("UPDATE ledger SET kind = 'daily'; ALTER TABLE log RENAME TO away").await;
    assert_eq!(status("good"), Some(1));
    bot.database.sql("ALTER TABLE away RENAME TO log").await;
    assert_eq!(read("good"), good);
}
