use serde_json::{Value, json};

use crate::standin::TestDatabase;

/// The exit status, standard output and standard error.
fn run(args: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
    let output = TestDatabase::sqlite_in(env!("CARGO_TARGET_TMPDIR")).cli(args, input.as_ref());
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn json_of(args: &[&str]) -> Value {
    serde_json::from_str(&run(&[args, &["--json"]].concat(), "").1).unwrap()
}

#[track_caller]
fn refused(args: &[&str], input: impl AsRef<[u8]>, why: &str) {
    let (status, out, said) = run(args, input);
    assert!(
        status == 2 && out.is_empty() && said.to_lowercase().replace('`', "").contains(&why.to_lowercase()),
        "{why}: {status} {out} {said}"
    );
}

#[test]
fn simulate_prints_the_money_alone() {
    assert_eq!(
        run(&["simulate", "12", "7", "11", "6", "2", "12"], ""),
        (0, "2\n".into(), "Rules: classic · Strategy: simple · Bet: 2\n".into())
    );
    assert_eq!(run(&["simulate", "--bet", "5"], "[1,4,10,6,9,1,8,13] [1,5,10,6]").1, "2.5\n7.5\n");
    assert_eq!(
        run(&["simulate", "--trace"], "10 13 10 1 2 3").1,
        "1. 10 10 (20) vs K A (soft 21): dealer is higher -2 → -2\nRound 2 is void: the cards ran out (2 3).\n-2\n"
    );
    let summary = json_of(&["simulate", "10 13 10 1 2 3 4 5 6 2"]);
    assert_eq!(["money", "rounds", "cards", "unused"].map(|key| summary[key].clone()), [-2, 1, 10, 6]);
    assert_eq!(run(&["simulate", "--rules", "casino", "--strategy", "basic", "8 10 8 7 3 10 10"], "").1, "6\n");
}

#[test]
fn each_refusal_of_a_list_names_its_cause() {
    for line in concat!(
        include_str!("../data/posted-lists.jsonl"),
        include_str!("../data/more-lists.jsonl"),
        include_str!("../data/wild-lists.jsonl")
    )
    .lines()
    {
        let case: Value = serde_json::from_str(line).unwrap();
        if let Some(cause) = case["refused"].as_str() {
            let cause = cause.trim_start_matches("it ").trim_start_matches("the ").split(": a ").next().unwrap();
            refused(
                &["simulate"],
                case["text"].as_str().unwrap(),
                cause.split([',']).next().unwrap().split(": the").next().unwrap(),
            );
        }
    }
    refused(&["simulate", "1", "4", "-10"], "", "card 3 is -10");
    refused(&["simulate", "--lang", "ko", "1 4 x"], "", "3번째 카드");
    refused(&["simulate"], vec![b' '; (64 << 20) + 1], "64 MiB");
    refused(&["simulate", "--file", "absent.txt"], "", "absent.txt");
    refused(&["simulate", "--bet", "0", "1"], "", "from 1");
    refused(&["simulate", "--rules", "surrender=yes", "1"], "", "peek=yes");
    refused(&["simulate", "--rounds", "10", "--penetration", "0.75"], "", "75");
}

#[test]
fn what_the_reader_decided_is_said() {
    let notes =
        include_str!("../data/wild-lists.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let said =
        notes.filter(|case| case["note"].is_string()).map(|case| run(&["simulate"], case["text"].as_str().unwrap()).2);
    for (said, words) in said.zip(["`run this`", "`이거 돌려 주세요`", "struck out: `4`", "11 was read as a jack"])
    {
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn the_best_play_is_for_lists_alone() {
    assert!(run(&["simulate", "--strategy", "best", "--trace", "10 10 6 10 5"], "").1.starts_with("1. 10 6 5 (21)"));
    refused(&["simulate", "--strategy", "best", "--rounds", "10"], "", "only on a card list");
    refused(&["odds", "--strategy", "best"], "", "only on a card list");
}

#[test]
fn odds_says_which_cards_it_assumed() {
    assert!(
        run(&["odds", "--hand", "16", "--dealer", "9", "--rules", "6D S17"], "").2.contains("10 6 against 9 (these")
    );
}

#[test]
fn a_chart_goes_out_and_comes_back_edited() {
    let folder = tempfile::tempdir().unwrap();
    let chart = folder.path().join("mine.csv");
    let plot = folder.path().join("plot.png");
    let chart_path = chart.to_str().unwrap();
    let basic = run(&["odds", "--rules", "casino", "--chart"], "").1;
    let edge = |strategy: &str| {
        json_of(&["odds", "--rules", "casino", "--strategy", strategy])["edge_percent"].as_f64().unwrap()
    };
    std::fs::write(&chart, basic.replace(',', ";")).unwrap();
    assert!((edge(chart_path) - 0.3332156).abs() < 1e-6);
    std::fs::write(&chart, basic.replace("hard,11,Dh", "hard,11,S")).unwrap();
    assert!(edge(chart_path) > edge("basic") + 0.1);

    let simulated = json_of(&[
        "simulate",
        "--rounds",
        "1000",
        "--seed",
        "3",
        "--strategy",
        chart_path,
        "--plot",
        plot.to_str().unwrap(),
    ]);
    assert!(
        simulated["rounds"] == 1000
            && ["edge_percent", "standard_error_percent", "sd_per_round"].iter().all(|key| simulated[key].is_f64())
    );
    assert!(std::fs::read(plot).unwrap().starts_with(b"\x89PNG"));
    std::fs::write(&chart, basic.replace("hard,11,Dh", "hard,11,Q")).unwrap();
    refused(&["odds", "--strategy", chart_path], "", "row hard 11, column 2");
}

#[test]
fn odds_has_a_value_for_each_legal_move() {
    let hand = json_of(&["odds", "--hand", "10 6", "--dealer", "K", "--rules", "casino"]);
    assert_eq!((&hand["best"], &hand["surrender"], &hand["split"]), (&json!("surrender"), &json!(-0.5), &json!(null)));
    assert!((hand["hit"].as_f64().unwrap() + 0.534675562453).abs() < 1e-9);
    assert!(run(&["odds"], "").1.contains("1.5521%"));
    refused(&["odds", "--hand", "10 6", "--dealer", "10 5"], "", "one up card");
}

#[test]
fn verify_gives_a_known_shuffle() {
    // From the script in docs/fairness.md.
    let out = run(&["verify", "--secret", &"AB".repeat(32), "--seed", "56"], "").1;
    assert!(out.starts_with("commitment: 271a413bd339c5709fdceaec41f14f11e9fbfb5042d72d331c65f32b284cd09a\ncards: 4♣ 8♣ 4♠ J♠ 7♣ J♦ A♦ 7♦ "), "{out}");
    refused(&["verify", "--secret", "9f", "--seed", "56"], "", "64");
}

#[test]
fn play_keeps_the_money_and_ends_with_its_input() {
    // "s" stands and is no answer to "again?"; "Y" draws or plays again.
    let (status, out, _) = run(&["play", "--bet", "10"], "what\n?\nS\nY\n".repeat(60));
    let nets = out.lines().filter_map(|line| line.strip_prefix("Net: ")?.split(' ').next()?.parse::<i64>().ok());
    assert!(status == 0 && out.ends_with(&format!("Final money: {} chips\n", nets.sum::<i64>())), "{out}");
    for words in
        ["one card face down", "Please answer", "Best move", "The dealer turns over", "The dealer draws", "Play again?"]
    {
        assert!(out.contains(words), "{words}");
    }
    let korean = run(&["play", "--lang", "ko", "--rules", "casino"], "d\nㅛ\n".repeat(60)).1;
    assert!(["딜러", "하트", "에이스", "더블,", "최종 금액"].iter().all(|words| korean.contains(words)), "{korean}");
    assert_eq!(run(&["play"], b"\xff\xfe").0, 0);
}

#[test]
fn a_drill_judges_each_answer() {
    let out = run(&["play", "--drill", "--rules", "casino"], "s\n".repeat(20)).1;
    assert!(out.matches(['✓', '✗']).count() == 20 && out.contains(" of 20. Mistakes cost"), "{out}");
}

#[test]
fn counting_reports_its_figures() {
    let args = ["simulate", "--rounds", "100k", "--rules", "vegas", "--strategy", "basic", "--penetration", "75"];
    let found = json_of(&[&args[..], &["--count", "-1 1 1 1 1 1 0 0 0 -1", "--spread", "-1:0 2:4"]].concat());
    assert!(
        ["win_per_round", "win_standard_error", "average_bet", "sd_per_round"].iter().all(|key| found[key].is_f64())
    );
    assert_eq!(found["by_count"][10]["true_count"], 0);
    refused(&["simulate", "--rounds", "10", "--count", "hi-lo"], "", "penetration");
}

#[test]
fn odds_take_removed_cards_and_a_dealer_alone() {
    let bust = |removed| json_of(&["odds", "--dealer", "6", "--removed", removed])["bust"].as_f64().unwrap();
    assert!(bust("5 5 5") > bust("K K K"));
}
