//! Moving a server's balances in and out.

use blackjack_bot::casino::balances::{ConfirmBalances, ProposeBalances};
use blackjack_bot::casino::economy::ClaimDaily;
use blackjack_bot::casino::moderation::Freeze;
use blackjack_bot::casino::settings::Configure;
use blackjack_bot::casino::{Refusal, backup};
use blackjack_bot::input::TableError;
use blackjack_bot::input::balance_file::{self, FileError};
use blackjack_bot::rules::{Chips, Move};
use blackjack_bot::store::{GuildId, UserId};
use serde_json::json;

use crate::running_bot::RunningBot;
use crate::standin::{Player, TestDatabase};
use crate::test_casino::{LOW_HAND, MANAGER, TestCasino, blocking, stacked_shuffle};

on_both!(
    a_file_sets_balances_once_on_confirmation,
    a_file_that_fails_on_the_way_sets_nothing_and_can_be_confirmed_again,
    a_file_calls_off_the_open_rounds_of_its_players_alone,
    a_player_who_is_erased_before_the_confirmation_gets_their_row,
    a_file_that_is_never_confirmed_is_dropped
);

const ANN: u64 = 1_234_567_890_123_456_789;
const SERVER: u64 = 1_200_000_000_000_000_002;
const BO: u64 = 234_567_890_123_456_781;

fn read(text: &str) -> Result<Vec<(u64, f64)>, FileError> {
    let text = text.replace("ANN", &ANN.to_string()).replace("BO", &BO.to_string());
    Ok(balance_file::read(text.as_bytes(), GuildId(SERVER), None)?
        .rows
        .iter()
        .map(|row| (row.player.0, row.balance.as_f64()))
        .collect())
}

#[test]
fn a_file_is_read_as_people_save_it() {
    for text in [
        "ANN,1000\nBO,7.5",
        "user,balance\r\nANN,\"1,000\"\r\n\r\nBO,7.50\r\n,\r\n",
        "\u{feff}Our server, March\n\nBalance;Name;User ID\n1,000;a;ANN\n7.5;\"b;c\";BO\n",
        "1k\t<@ANN>\r7.5\t<@!BO>\r",
        "Rank,User,ID,Balance\n1,ann,ANN,$1000\n2,42,BO,7.5",
        "| 유저 | 잔액 |\n|---|---|\n| <@ANN> | 1,000원 |\n| <@BO> | 7.5 |",
        "user,name,balance\nANN,’Chris,1000\nBO,a·b，c,7.5",
        "Saved on,2026.12.31\nANN,1000\nBO,7.5",
        "user,balance,level\nANN,1000,120\nBO,7.5,300",
        "ANN，１０００\nBO，7.5",
        "Top players\n<@ANN>   1,000\n<@BO> 7.5",
        "id,name,balance\n=\"ANN\",it's \"me,1000\n'BO,b,7.5",
    ] {
        assert_eq!(read(text), Ok(vec![(ANN, 1000.0), (BO, 7.5)]), "{text}");
    }
    let utf16: Vec<u8> = format!("\u{feff}{ANN}\t5").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(balance_file::read(&utf16, GuildId(SERVER), None).unwrap().rows[0].balance, Chips::whole(5));
}

#[test]
fn a_doubtful_file_is_refused_by_its_row() {
    let text = |text: &str| text.to_owned();
    for (file, error) in [
        ("user,balance\nANN,1\n1.4E+18,2", FileError::RoundedId { row: 3, text: text("1.4E+18") }),
        ("ANN,1\n12345,2", FileError::NotAnId { row: 2, text: text("12345") }),
        ("ANNx,1 000\nBO,5", FileError::NotAnId { row: 1, text: format!("{ANN}x") }),
        ("user,balance,note\nANN,1,500,", FileError::ExtraCells { row: 2 }),
        ("user,balance,note\nBO,20,vip\nANN,1,500", FileError::SplitBalance { row: 3 }),
        ("ann,1.000\nBO,2", FileError::NotAnId { row: 1, text: text("ann") }),
        ("ann;2,25\nBO;2", FileError::NotAnId { row: 1, text: text("ann") }),
        ("Rank,ID,Net worth\n1,ANN,12 coins", FileError::NotABalance { row: 2, text: text("12 coins") }),
        ("guild_id,user_id,balance\nBO,alice,10", FileError::OnlyOtherServers),
        ("ANN,1\n\n<@ANN>,2", FileError::RepeatedId { row: 3, first: 1 }),
        ("ann,1\nBO,2", FileError::NotAnId { row: 1, text: text("ann") }),
        ("ANN;1.000", FileError::NotABalance { row: 1, text: text("1.000") }),
        ("ANN,5\nBO,1,000", FileError::ExtraCells { row: 2 }),
        ("hello", FileError::NoRows),
        ("server,user,balance\nBO,ANN,1", FileError::OnlyOtherServers),
        ("{\"ANN\": 1,\n\"BO\"", FileError::Table(TableError::BadJson { line: 2 })),
        (&",".repeat(500).replace(",,", ",1,"), FileError::Table(TableError::TooManyColumns)),
    ] {
        assert_eq!(read(file), Err(error), "{file}");
    }
}

#[test]
fn a_column_of_numbers_beside_small_balances_is_no_split_balance() {
    assert_eq!(read("user,balance,level\nANN,1,500\nBO,2,7"), Ok(vec![(ANN, 1.0), (BO, 2.0)]));
}

#[test]
fn a_file_may_have_a_hundred_thousand_rows() {
    let file = |rows: u64| (0..rows).map(|row| format!("{},1\n", ANN + row)).collect::<String>();
    assert_eq!(read(&file(100_000)).unwrap().len(), 100_000);
    assert_eq!(read(&file(100_001)), Err(FileError::TooManyRows));
}

#[tokio::test]
async fn the_list_keeps_names_as_text_and_reads_back_unchanged() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    Player { nickname: Some("=1+1,\"x\""), ..bot.player(ANN) }.run("daily", json!({})).await;
    bot.player(34).run("balances", json!({})).await.refuses("Manage Server");
    let csv = bot.manager().run("balances", json!({})).await.files.remove(0).1;
    assert_eq!(csv, format!("\u{feff}user,name,balance\n{ANN},\"'=1+1,\"\"x\"\"\",20\n"));
    bot.manager().run("balances", json!({"file": bot.discord.attach("b.csv", csv)})).await.says("Changed: 0");
}

async fn a_file_sets_balances_once_on_confirmation(database: TestDatabase) {
    let bot = RunningBot::open(database).await;
    bot.player(ANN).run("daily", json!({})).await;
    let file: String = (0..60).map(|row| format!("{},{}\n", ANN + row, 500 + row)).collect();
    let preview = bot.manager().run("balances", json!({"file": bot.discord.attach("b.csv", file)})).await;
    preview.says("New wallets: 59").says("Changed: 1");
    assert_eq!(bot.database.rows("wallet").len(), 1);
    bot.player(ANN).press(&preview, "Confirm").await.refuses("Manage Server");
    bot.manager().press(&preview, "Confirm").await.says("60");
    bot.manager().press(&preview, "Confirm").await.refuses("has been used");
    let balances: Vec<_> =
        bot.database.rows("wallet").iter().map(|wallet| wallet["balance"].as_i64().unwrap()).collect();
    assert_eq!(balances, (500..560).collect::<Vec<_>>());
}

#[tokio::test]
async fn an_unknown_id_that_ends_in_zeros_is_refused_unless_it_is_a_mention() {
    let test = TestCasino::open(TestDatabase::sqlite().await).await;
    let file = |id: &str| {
        ProposeBalances(balance_file::read(format!("{ANN},1\n{id},2").as_bytes(), GuildId(SERVER), None).unwrap().rows)
    };
    let rounded = FileError::RoundedId { row: 2, text: "412345678901234000".into() };
    assert_eq!(test.change(MANAGER, file("412345678901234000")).await.err(), Some(Refusal::BalanceFile(rounded)));
    test.change(MANAGER, file("<@412345678901234000>")).await.unwrap();
    test.ask(412_345_678_901_234_000, ClaimDaily).await.unwrap();
    test.change(MANAGER, file("412345678901234000")).await.unwrap();
}

#[tokio::test]
async fn a_debt_is_not_set_once_debt_is_off() {
    let test = TestCasino::open(TestDatabase::sqlite().await).await;
    let file = test.preview("2,-500").await;
    test.configure(Configure { debt: Some(false), ..Configure::default() }).await;
    assert_eq!(test.change(MANAGER, ConfirmBalances(file)).await.unwrap_err(), Refusal::FileUsed);
}

async fn a_file_that_fails_on_the_way_sets_nothing_and_can_be_confirmed_again(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.deal(2, "classic", LOW_HAND).await;
    let file = test.preview("2,500\n3,600").await;
    let export = |test: &TestCasino| {
        let mut export = Vec::new();
        blocking(|| backup::export(&test.database.parsed(), &mut export, stacked_shuffle)).unwrap();
        export
    };
    let before = export(&test);
    // The log's entry is the last thing that is written.
    test.database.sql("ALTER TABLE log RENAME TO lost").await;
    assert!(test.casino.change(&test.caller(MANAGER), ConfirmBalances(file)).await.is_err());
    test.database.sql("ALTER TABLE lost RENAME TO log").await;
    assert_eq!(export(&test), before);

    test.restart();
    assert_eq!(test.change(MANAGER, ConfirmBalances(file)).await.unwrap().wallets, 2);
    assert_eq!([test.balance(2), test.balance(3)], [500, 600].map(Chips::whole));
    test.audit();
}

async fn a_file_calls_off_the_open_rounds_of_its_players_alone(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    test.deal(2, "classic", "TTT7").await;
    test.table_in_play([3, 4]).await;
    test.deal(5, "classic", "TTT7").await;
    assert_eq!(test.set_balances("2,0\n3,70").await.called_off.len(), 2);
    assert_eq!([2, 3, 4].map(|player| test.balance(player)), [0, 70, 0].map(Chips::whole));
    assert!([2, 3, 4].iter().all(|&player| test.wallet(player).round().is_none()));
    assert_eq!(test.play(5, Move::Stand).await.seats[0].balance, Some(Chips::whole(2)));
    test.audit();
}

async fn a_player_who_is_erased_before_the_confirmation_gets_their_row(database: TestDatabase) {
    let test = TestCasino::open(database).await;
    test.ask(MANAGER, Freeze { player: UserId(2).into(), frozen: true, reason: None }).await.unwrap();
    let file = test.preview("2,-500\n3,600").await;
    test.forget(2).await.unwrap();
    test.change(MANAGER, ConfirmBalances(file)).await.unwrap();
    assert_eq!((test.balance(2), test.wallet(2).frozen, test.wallet(3).frozen), (Chips::whole(-500), true, false));
    test.audit();
}

async fn a_file_that_is_never_confirmed_is_dropped(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let file = test.preview("2,500\n3,600").await;
    test.skip(3 * 3600);
    assert_eq!(test.change(MANAGER, ConfirmBalances(file)).await.unwrap_err(), Refusal::FileUsed);
    assert_eq!(test.database.rows("new_balance").len(), 2);
    test.casino.tidy(test.now).await.unwrap();
    assert!(test.database.rows("new_balance").is_empty() && test.database.rows("wallet").is_empty());
}

#[tokio::test]
async fn the_list_counts_an_open_stake_as_the_player_s() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.low_hand(&bot.player(ANN)).await;
    let csv = bot.manager().run("balances", json!({})).await.files.remove(0).1;
    assert!(csv.ends_with(b",0\n"), "{csv:?}");
}

fn wild(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/wild-balances/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn other_bots_layouts_give_each_player_all_of_their_money() {
    for (name, balances) in [
        ("bank-dropped.csv", &[9054.0, 5000.0][..]),
        ("cash-bank-total.csv", &[9054.0, 5020.0]),
        ("cents.csv", &[700.0, 88.3]),
        ("flat.json", &[900.0, 500.0]),
        ("nested.json", &[900.0, 500.0]),
        ("records.json", &[9054.0, 5020.0]),
        ("two-servers.csv", &[900.0]),
        ("wallet-bank.json", &[9054.0, 5000.0]),
        ("wrong-column.csv", &[9054.0, 5000.0]),
        ("workbook.xlsx", &[9054.0, 5020.5]),
    ] {
        let rows = balance_file::read(&wild(name), GuildId(SERVER), None).unwrap().rows;
        assert_eq!(rows.iter().map(|row| row.balance.as_f64()).collect::<Vec<_>>(), balances, "{name}");
        assert_eq!(rows[0].player, UserId(1_400_000_000_001_000_004), "{name}");
    }
}

#[test]
fn json_leaves_out_other_servers_and_objects_that_are_no_wallets() {
    let json = format!(
        r#"{{"GUILD": {{"{SERVER}": {{"default_balance": 100}}}}, "MEMBER": {{"{SERVER}": {{"ANN": {{"balance": 7}}}}, "BO": {{"ANN": {{"balance": 9}}}}}}}}"#
    );
    assert_eq!(read(&json), Ok(vec![(ANN, 7.0)]));
}

#[tokio::test]
async fn the_preview_says_how_the_file_was_read() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let manager = Player { guild: SERVER, ..bot.manager() };
    let preview = async |file: Vec<u8>| manager.run("balances", json!({"file": bot.discord.attach("b", file)})).await;
    preview(wild("bank-dropped.csv")).await.says("from `balance` + `bank`");
    let in_a_list = format!(r#"[{{"user_id":"{ANN}","wallet":1,"pots":[{{"balance":5}}]}}]"#);
    preview(in_a_list.into()).await.says("left out: `balance`");
    preview(wild("two-servers.csv")).await.says("other servers are left out: 1");
    assert!(!preview(wild("cents.csv")).await.says("rounded: 1").text.contains("maximum bet"));
    preview(format!("{ANN},5m").into()).await.says("maximum bet of 1,000 chips");
}

#[tokio::test]
async fn money_is_found_however_a_player_s_record_is_nested() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let manager = Player { guild: SERVER, ..bot.manager() };
    for layout in [
        r#"[{"user_id":"ANN","wallet":5,"bank":{"balance":300}}]"#,
        r#"[{"user_id":"ANN","economy":{"wallet":5,"bank":300}}]"#,
        r#"[{"user":{"id":"ANN","name":"a"},"balance":305}]"#,
        "{\"user_id\":\"ANN\",\"wallet\":5,\"bank\":{\"balance\":300}}\n{}",
        r#"{"ANN":{"wallet":5,"bank":300,"bag":[{"item":"Watch","amount":1}]}}"#,
        r#"{"ANN":{"HERE":{"balance":305},"1500000000000000001":{"balance":7}}}"#,
        r#"{"HERE":[{"user_id":"ANN","cash":305}],"1500000000000000001":[{"user_id":"ANN","cash":"Infinity"}]}"#,
        r#"{"users":{"ann":{"id":"ANN","balance":305}}}"#,
        r#"{"ANN":{"money":{"cash":5,"bank":300,"total":305}}}"#,
        r#"{"ANN":{"wallet":5,"bank":{"balance":300,"loan":1000},"inventory":{"gold_bar":2}}}"#,
        r#"[{"guild_id":"HERE","members":[{"user_id":"ANN","cash":305}]},{"guild_id":"1500000000000000001","members":[{"user_id":"ANN","cash":7}]}]"#,
        "user_id,server_balance,server_rank,cash_spent\nANN,305,3,40",
    ] {
        let file = layout.replace("ANN", &ANN.to_string()).replace("HERE", &SERVER.to_string());
        let preview = manager.run("balances", json!({"file": bot.discord.attach("b", file)})).await;
        assert!(preview.text.contains("Rows: 1 ") && preview.text.contains("**305 chips**"), "{layout}: {preview:?}");
    }
}

#[tokio::test]
async fn a_manager_chooses_the_columns_that_are_added_up() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let manager = bot.manager();
    let preview = manager.run("balances", json!({"file": bot.discord.attach("b", wild("records.json"))})).await;
    preview.says("from `total`").says("left out: `rank`, `cash`, `bank`");
    bot.player(34).choose(&preview, &["cash"]).await.refuses("Manage Server");
    let chosen = manager.choose(&preview, &["cash", "rank"]).await;
    manager.press(chosen.says("from `rank` + `cash`"), "Confirm").await.says("Wallets: 2");
    assert_eq!(bot.wallet(&bot.player(1_400_000_000_001_000_004))["balance"], 55);
}

#[tokio::test]
async fn columns_without_headings_are_asked_about() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let question = bot.manager().run("balances", json!({"file": bot.discord.attach("b", format!("{ANN};30;4"))})).await;
    assert!(question.says("Choose one or more").buttons.is_empty());
    bot.manager().choose(&question, &["column 3"]).await.says("to **4 chips**");
}
