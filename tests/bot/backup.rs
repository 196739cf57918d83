//! `audit`, `export`, `import`, snapshots and storage formats.

use blackjack_bot::store::Database;
use jiff::civil::date;
use serde_json::json;

use crate::room::Room;
use crate::standin::{Bot, Discord, Place};

on_both!(
    an_export_imports_whole_and_plays_on,
    an_import_takes_all_or_nothing,
    audit_finds_tampering,
    a_newer_database_is_refused_untouched
);

const EXPORT: &str = include_str!("../data/v1.jsonl");

fn export(place: &Place) -> String {
    String::from_utf8(place.cli(&["export"], b"").stdout).unwrap()
}

fn import(place: &Place, text: &str) -> (Option<i32>, String) {
    let output = place.cli(&["import"], text.as_bytes());
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

fn knows_no_secret(place: &Place) -> bool {
    place.rows("wallet").iter().all(|wallet| !EXPORT.contains(wallet["next_secret"].as_str().unwrap()))
}

async fn an_export_imports_whole_and_plays_on(place: Place) {
    let text = format!("\u{feff}{}", EXPORT.replace('\n', "\r\n\r\n"));
    let as_powershell_saves_it: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(place.cli(&["import"], &as_powershell_saves_it).status.code(), Some(0));
    assert_eq!(export(&place), EXPORT);
    let last: u64 = place.rows("hand").last().unwrap()["id"].as_str().unwrap().parse().unwrap();
    let room = Room::open(place).await;
    let player = room.player(40);
    assert!(player.run("stand", json!({})).await.offers("Play again"));
    assert!(player.run("blackjack", json!({})).await.after("Hand #").parse::<u64>().unwrap() > last);
}

async fn an_import_takes_all_or_nothing(place: Place) {
    let lines: Vec<&str> = EXPORT.lines().collect();
    let without = |gone: usize| [&lines[..gone], &lines[gone + 1..]].concat().join("\n");
    for (text, why) in [
        (without(lines.len() - 1), "cut off"),
        (without(5), "rows"),
        (EXPORT.replacen("\"balance\":", "\"balance\":x", 3), "line 3"),
        (EXPORT.replace("\"version\":1,\"salt\"", "\"version\":2,\"salt\""), "newer"),
        (String::new(), "cut off"),
    ] {
        let (status, said) = import(&place, &text);
        assert!(status == Some(2) && said.contains(why), "{said}");
        assert_eq!(export(&place).lines().count(), 2);
    }
    assert!(place.cli(&["import", "--new-secrets"], EXPORT.as_bytes()).status.success() && knows_no_secret(&place));
    assert!(import(&place, EXPORT).1.contains("empty database"));
}

async fn audit_finds_tampering(place: Place) {
    assert_eq!(place.cli(&["audit"], b"").status.code(), Some(2));
    import(&place, EXPORT);
    for (table, column, value, which, finding) in [
        ("wallets", "balance", "balance + 10", "player = 35", "wallet of 35"),
        ("seats", "net", "net + 10", "round = 1", "hand 1: its result"),
        ("seats", "moves", "'[\"stand\",\"stand\",\"stand\"]'", "round = 1", "hand 1: its moves"),
        ("rounds", "cards", "'[1,1,1,1]'", "id = 1", "hand 1: its cards"),
        ("ledger", "round", "2", "round = 1 AND kind = 'stake'", "hand 1: the ledger"),
        ("wallets", "round", "NULL", "player = 40", "it seats 40"),
    ] {
        place.audit();
        place
            .sql(&format!(
                "CREATE TABLE saved AS SELECT * FROM {table}; UPDATE {table} SET {column} = {value} WHERE {which}"
            ))
            .await;
        let audit = place.cli(&["audit"], b"");
        assert!(
            audit.status.code() == Some(1) && String::from_utf8_lossy(&audit.stdout).contains(finding),
            "{audit:?}"
        );
        place.sql(&format!("DELETE FROM {table}; INSERT INTO {table} SELECT * FROM saved; DROP TABLE saved")).await;
    }
}

async fn a_newer_database_is_refused_untouched(place: Place) {
    import(&place, EXPORT);
    place.sql("UPDATE meta SET version = 2").await;
    let bytes = || std::fs::read(place.folder.path().join("blackjack.db")).ok();
    let before = bytes();
    let mut bot = Bot::launch(&Discord::start().await, &place, &[]);
    assert!(bot.exit().await == Some(2) && bot.log().contains("newer"));
    assert!(place.cli(&["export"], b"").status.code() == Some(2) && bytes() == before);
    place.sql("UPDATE meta SET version = 1").await;
    assert_eq!(export(&place), EXPORT);
}

#[tokio::test]
async fn a_database_in_format_one_opens_whole() {
    let place = Place::sqlite().await;
    std::fs::write(place.folder.path().join("blackjack.db"), include_bytes!("../data/v1.sqlite")).unwrap();
    assert_eq!(export(&place), EXPORT);
    place.audit();
}

#[tokio::test]
async fn seven_snapshots_are_kept_and_one_restores() {
    let place = Place::sqlite().await;
    import(&place, EXPORT);
    let database: Database = place.url.parse().unwrap();
    let written: Vec<_> = (1..=9).map(|day| database.snapshot(date(2020, 1, day)).unwrap().unwrap()).collect();
    assert_eq!(database.snapshot(date(2020, 1, 9)).unwrap(), None);
    assert_eq!(
        written.iter().map(|path| path.exists()).collect::<Vec<_>>(),
        [false, false, true, true, true, true, true, true, true]
    );

    let restored = Place::sqlite().await;
    std::fs::copy(&written[8], restored.folder.path().join("blackjack.db")).unwrap();
    assert_eq!(export(&restored), EXPORT);
    let room = Room::open(restored).await;
    assert!(knows_no_secret(&room.place));
    assert!(room.player(40).run("stand", json!({})).await.offers("Play again"));
    crate::standin::until("the bot writes its own", async || room.log().contains(".snapshot")).await;
}

#[tokio::test]
#[ignore = "needs TEST_POSTGRES_URL, with a self-signed certificate"]
async fn postgres_uses_tls_as_the_url_asks() {
    let mut place = Place::postgres().await;
    let url = place.url.clone();
    place.url = format!("{url}?sslmode=require");
    assert_eq!(import(&place, EXPORT).0, Some(0));
    place.url = format!("{url}?sslmode=verify-full");
    let refused = place.cli(&["audit"], b"");
    assert!(
        refused.status.code() == Some(1) && String::from_utf8_lossy(&refused.stderr).contains("certificate"),
        "{refused:?}"
    );
}
