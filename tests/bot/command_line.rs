//! The subcommands that need no Discord.

use serde_json::{Value, json};
use tempfile::NamedTempFile;

use crate::standin::TestDatabase;

/// The exit status, standard output and standard error.
pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> (i32, String, String) {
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
}

#[test]
fn simulate_prints_a_line_for_each_list() {
    assert_eq!(run(&["simulate", "--bet", "5"], "[1,4,10,6,9,1,8,13] [1,5,10,6]").1, "2.5\n7.5\n");
}

#[test]
fn a_trace_shows_each_round_and_a_void_one() {
    assert_eq!(
        run(&["simulate", "--trace"], "10 13 10 1 2 3").1,
        "1. 10 10 (20) vs K A (soft 21): dealer is higher -2 → -2\nRound 2 is void: the cards ran out (2 3).\n-2\n"
    );
}

#[test]
fn simulate_gives_its_figures_as_json() {
    let summary = json_of(&["simulate", "10 13 10 1 2 3 4 5 6 2"]);
    assert_eq!(["money", "rounds", "cards", "unused"].map(|key| summary[key].clone()), [-2, 1, 10, 6]);
}

#[test]
fn simulate_takes_rules_and_a_strategy() {
    assert_eq!(run(&["simulate", "--rules", "casino", "--strategy", "basic", "8 10 8 7 3 10 10"], "").1, "6\n");
}

#[test]
fn each_refusal_of_a_list_names_its_cause() {
    let lists = concat!(
        include_str!("../data/posted-lists.jsonl"),
        include_str!("../data/more-lists.jsonl"),
        include_str!("../data/wild-lists.jsonl")
    );
    let cases = lists.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let refusals: Vec<Value> = cases.filter(|case| case["refused"].is_string()).collect();
    assert!(!refusals.is_empty());
    for case in refusals {
        // A case gives its cause as a sentence. The message must have the sentence's first clause.
        let cause = case["refused"].as_str().unwrap().trim_start_matches("it ").trim_start_matches("the ");
        let clause_ends = [": a ", ": the", ","].into_iter().filter_map(|end| cause.find(end));
        let clause = &cause[..clause_ends.min().unwrap_or(cause.len())];
        refused(&["simulate"], case["text"].as_str().unwrap(), clause);
    }
}

#[test]
fn an_explanation_says_when_an_ace_falls_to_one() {
    let (_, out, errors) = run(&["simulate", "--explain", "1 10 5 9 10 4"], "");
    assert_eq!(format!("{out}{errors}").matches("who has 16. The ace now counts 1").count(), 1);
}

#[test]
fn a_negative_number_is_a_bad_card_and_not_an_option() {
    refused(&["simulate", "1", "4", "-10"], "", "card 3 is -10");
}

#[test]
fn a_refusal_comes_in_the_language_asked_for() {
    refused(&["simulate", "--lang", "ko", "1 4 x"], "", "3번째 카드");
}

#[test]
fn input_over_the_limit_is_refused() {
    refused(&["simulate"], vec![b' '; (64 << 20) + 1], "64 MiB");
}

#[test]
fn a_bad_option_is_refused_with_its_cause() {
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

/// The basic chart for `casino`, as `odds` prints it, saved with each `from` changed to `to`.
fn edited_chart(from: &str, to: &str) -> NamedTempFile {
    let basic = run(&["odds", "--rules", "casino", "--chart"], "").1;
    let file = NamedTempFile::with_suffix(".csv").unwrap();
    std::fs::write(&file, basic.replace(from, to)).unwrap();
    file
}

fn edge_percent(strategy: &str) -> f64 {
    json_of(&["odds", "--rules", "casino", "--strategy", strategy])["edge_percent"].as_f64().unwrap()
}

#[test]
fn a_chart_saved_with_semicolons_has_the_same_edge() {
    let chart = edited_chart(",", ";");
    assert!((edge_percent(chart.path().to_str().unwrap()) - 0.3332156).abs() < 1e-6);
}

#[test]
fn a_worse_cell_in_a_chart_raises_the_edge() {
    let chart = edited_chart("hard,11,Dh", "hard,11,S");
    assert!(edge_percent(chart.path().to_str().unwrap()) > edge_percent("basic") + 0.1);
}

#[test]
fn a_bad_cell_in_a_chart_is_named() {
    let chart = edited_chart("hard,11,Dh", "hard,11,Q");
    refused(&["odds", "--strategy", chart.path().to_str().unwrap()], "", "row hard 11, column 2");
}

#[test]
fn a_chart_s_simulation_gives_figures_and_a_plot() {
    let chart = edited_chart("hard,11,Dh", "hard,11,S");
    let folder = tempfile::tempdir().unwrap();
    let plot = folder.path().join("plot.png");
    let files = ["--strategy", chart.path().to_str().unwrap(), "--plot", plot.to_str().unwrap()];
    let simulated = json_of(&[&["simulate", "--rounds", "1000", "--seed", "3"][..], &files].concat());
    assert_eq!(simulated["rounds"], 1000);
    assert!(["edge_percent", "standard_error_percent", "sd_per_round"].iter().all(|key| simulated[key].is_f64()));
    assert!(std::fs::read(plot).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn odds_has_a_value_for_each_legal_move() {
    let hand = json_of(&["odds", "--hand", "10 6", "--dealer", "K", "--rules", "casino"]);
    assert_eq!((&hand["best"], &hand["surrender"], &hand["split"]), (&json!("surrender"), &json!(-0.5), &json!(null)));
    assert!((hand["hit"].as_f64().unwrap() + 0.534675562453).abs() < 1e-9);
}

#[test]
fn odds_alone_gives_the_house_edge() {
    assert!(run(&["odds"], "").1.contains("1.5521%"));
}

#[test]
fn odds_refuses_two_up_cards() {
    refused(&["odds", "--hand", "10 6", "--dealer", "10 5"], "", "one up card");
}

#[test]
fn verify_gives_a_known_shuffle() {
    // From the script in docs/fairness.md.
    let out = run(&["verify", "--secret", &"AB".repeat(32), "--seed", "56"], "").1;
    assert!(out.starts_with("commitment: 271a413bd339c5709fdceaec41f14f11e9fbfb5042d72d331c65f32b284cd09a\ncards: 4♣ 8♣ 4♠ J♠ 7♣ J♦ A♦ 7♦ "), "{out}");
}

#[test]
fn verify_prints_a_second_shoe_after_the_first() {
    let cards = |shoes: &str| {
        let out = run(&["verify", "--secret", &"AB".repeat(32), "--seed", "56", "--shoes", shoes], "").1;
        out.lines().nth(1).unwrap().split(' ').skip(1).map(String::from).collect::<Vec<_>>()
    };
    let both = cards("2");
    let (first, second) = both.split_at(52);
    assert_eq!(first, cards("1"));
    assert_ne!(first, second);
    assert_eq!(second.iter().collect::<std::collections::HashSet<_>>().len(), 52);
}

#[test]
fn verify_refuses_a_short_secret() {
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
}

#[test]
fn play_speaks_korean() {
    let korean = run(&["play", "--lang", "ko", "--rules", "casino"], "d\nㅛ\n".repeat(60)).1;
    assert!(["딜러", "하트", "에이스", "더블,", "최종 금액"].iter().all(|words| korean.contains(words)), "{korean}");
}

#[test]
fn play_ends_cleanly_on_input_that_is_no_text() {
    assert_eq!(run(&["play"], b"\xff\xfe").0, 0);
}

#[test]
fn a_drill_judges_each_answer() {
    let out = run(&["play", "--drill", "--rules", "casino"], "n\n".repeat(20)).1;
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
}

#[test]
fn a_simulation_leads_with_money_and_says_when_it_is_noise() {
    let args = ["simulate", "--rules", "casino", "--count", "hi-lo", "--spread", "1:2 2:4 3:8 4:12", "--seed", "1"];
    let args = [&args[..], &["--bet", "25", "--pace", "80", "--rounds"]].concat();
    let found = json_of(&[&args[..], &["5m"]].concat());
    let figure = |key: &str| found[key].as_f64().unwrap();
    let (win, deviation) = (figure("win_per_round"), figure("sd_per_round"));
    assert!((figure("win_per_hour") - win * 25.0 * 80.0).abs() < 1e-9);
    assert!(((-2.0 * win * figure("bankroll_for_5_percent") / 25.0 / deviation.powi(2)).exp() - 0.05).abs() < 1e-9);
    assert!((figure("score") - (1000.0 * win / deviation).powi(2)).abs() < 1e-9);

    let said = run(&[&args[..], &["5m"]].concat(), "").1;
    assert!(said.starts_with(&format!("You win about {:.0} chips an hour", figure("win_per_hour"))), "{said}");
    let said = run(&[&args[..], &["2000"]].concat(), "").1;
    assert!(said.starts_with("This result is mostly noise") && !said.contains("Bring about"), "{said}");
    let losing = json_of(&["simulate", "--rounds", "1m"]);
    assert!(losing["win_per_hour"].as_f64() < Some(0.0) && losing["bankroll_for_5_percent"].is_null());
}

#[test]
fn a_simulation_points_out_what_is_easily_misread() {
    let said =
        |more: &[&str]| run(&[&["simulate", "--rules", "casino", "--seed", "1", "--bet", "25"], more].concat(), "").1;
    let rotated = said(&["--rounds", "10", "--count", "1 1 1 1 1 0 0 0 -1 -1", "--spread", "0:0 1:25 2:200"]);
    for expected in ["may have meant `hi-lo`", "bets from 0 to 5,000 chips", "begin with `-50:0`"] {
        assert!(rotated.contains(expected), "{rotated}");
    }
    let unsure = said(&["--rounds", "3m", "--count", "hi-lo", "--spread", "1:2 2:4 3:8 4:12"]);
    assert!(unsure.contains("you need between"), "{unsure}");
    let safe = said(&["--rounds", "10", "--bankroll", "1m"]);
    assert!(safe.contains("on the way: < 0.001"), "{safe}");
    let idle = said(&["--rounds", "10", "--count", "hi-lo", "--indices", "stand 16v10 0, double 11 v 6 at 1"]);
    assert!(idle.contains("always makes it: `double 11 v 6 at 1`"), "{idle}");
}

#[test]
fn shuffled_shoes_are_played_by_basic_except_plain_classic_ones() {
    let terms = |more: &[&str]| run(&[&["simulate", "--rounds", "10", "--penetration", "50"], more].concat(), "").2;
    assert!(terms(&[]).contains("Strategy: simple"));
    assert!(terms(&["--count", "hi-lo"]).contains("Strategy: basic"));
    assert!(terms(&["--rules", "casino"]).contains("Strategy: basic"));
    assert!(terms(&["--rules", "casino", "--strategy", "simple"]).contains("Strategy: simple"));
}

#[test]
fn a_count_is_dealt_to_75_percent_and_shown_by_card() {
    let out = run(&["simulate", "--rounds", "10", "--count", "halves"], "").1;
    assert!(out.contains("dealt to 75%") && out.contains("A:-1 2:+0.5 3:+1 4:+1 5:+1.5 6:+1 7:+0.5 8:0 9:-0.5 10:-1"));
    refused(&["simulate", "--rounds", "10", "--count", "hi-lo", "--penetration", "0"], "", "nothing to count");
    refused(&["simulate", "--rounds", "10", "--count", "ko"], "", "adds up to +4");
}

#[test]
fn odds_under_an_ace_give_the_value_of_insurance() {
    let odds = |more: &[&str]| json_of(&[&["odds", "--rules", "casino decks=1", "--dealer"], more].concat());
    // Half a bet is staked, and the tens pay it twice.
    let worth = |tens: f64, cards: f64| (3.0 * tens / cards - 1.0) / 2.0;
    for (more, expected) in [
        (&["A"][..], worth(16.0, 51.0)),
        (&["A", "--hand", "K 6"], worth(15.0, 49.0)),
        (&["A", "--hand", "5 6", "--removed", "2 3 4"], worth(16.0, 46.0)),
    ] {
        assert!((odds(more)["insurance"].as_f64().unwrap() - expected).abs() < 1e-12, "{more:?}");
    }
    assert!(odds(&["10"]).get("insurance").is_none());
}

#[test]
fn odds_take_removed_cards_and_a_dealer_alone() {
    let bust = |removed| json_of(&["odds", "--dealer", "6", "--removed", removed])["bust"].as_f64().unwrap();
    assert!(bust("5 5 5") > bust("K K K"));
}

#[test]
fn explain_tells_each_card_and_the_rule_behind_it() {
    let told = run(&["simulate", "--explain", "2 5 13 12 1 6 1 9 7"], "").1;
    let expected = "Round 1
Card 1 is 2, for the player, who has 2.
Card 2 is 5, the dealer's hole card.
Card 3 is 13 (K), for the player, who has 12.
Card 4 is 12 (Q), the dealer's up card. It counts as 10.
On 12 the player chooses Hit: against 10, simple hits below 17.
Card 5 is 1 (A), for the player, who has 13.
On 13 the player chooses Hit: against 10, simple hits below 17.
Card 6 is 6, for the player, who has 19.
On 19 the player chooses Stand: against 10, simple hits below 17.
The dealer has 15, and must draw below 17. Card 7 is 1 (A), which makes 16.
The dealer has 16, and must draw below 17. Card 8 is 9, which makes 25, bust.
The dealer is over 21.
Result: dealer busts, +2. The money is now 2.

Round 2
Card 9 is 7, for the player, who has 7.
The list ends at card 9, before this round does. So the round is void, and play ends.

2
";
    assert_eq!(told, expected);
}

#[test]
fn explain_follows_splits_and_the_best_play() {
    for strategy in ["basic", "best"] {
        let told =
            run(&["simulate", "--explain", "--rules", "casino", "--strategy", strategy, "8 10 8 7 3 10 10"], "").1;
        assert!(
            told.contains("Card 7 is 10, for the player's hand 2") && told.contains("The money is now 6."),
            "{told}"
        );
    }
}
