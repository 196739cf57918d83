use blackjack_bot::analysis::Note;
use blackjack_bot::analysis::{self, ListResult, ListTerms, Terms};
use blackjack_bot::input::list::{self, ListError};
use blackjack_bot::input::{ChartFile, TableError};
use blackjack_bot::rules::{Bet, Rank, Rules};
use proptest::prelude::*;

use crate::{any_rank, cases, ranks, seeded};

fn read(bytes: impl AsRef<[u8]>) -> Result<Vec<Vec<Rank>>, ListError> {
    Ok(list::read(bytes.as_ref())?.into_iter().map(|list| list.cards).collect())
}

#[test]
fn evaluator_cases_give_their_money() {
    let terms = ListTerms::Chart(Terms::new(Rules::CLASSIC, analysis::Strategy::Simple, Bet::default()));
    for case in cases(include_str!("../data/evaluator-cases.jsonl")) {
        let result = ListResult::play(&ranks(&case["cards"]), &terms);
        assert_eq!(result.money().to_string(), case["money"].to_string(), "{case}");
    }
}

/// The refusals' wording is checked on the command line.
#[test]
fn posted_lists_read_as_they_were_meant() {
    let mut wrong = Vec::new();
    for case in cases(concat!(
        include_str!("../data/posted-lists.jsonl"),
        include_str!("../data/more-lists.jsonl"),
        include_str!("../data/wild-lists.jsonl")
    )) {
        let found = read(case["text"].as_str().unwrap());
        if found.clone().ok() != case["lists"].as_array().map(|lists| lists.iter().map(ranks).collect()) {
            wrong.push(format!("{case}: {found:?}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn what_is_not_read_as_a_card_is_noted() {
    let notes = |text: &str| list::read(text.as_bytes()).unwrap().remove(0).notes;
    assert_eq!(notes("Friday\n4\n1 4 10 6"), [Note::LeftOut("Friday".into()), Note::Count(4)]);
    assert_eq!(notes("5\n1 4 10 6"), [Note::NotCount(5)]);
    assert_eq!(notes("4\n1\n4\n10\n6"), [Note::NotCount(4)]);
    assert_eq!(notes("1 4 10 6\n\n2\nAnswer: 3"), [Note::Joined, Note::LeftOut("Answer: 3".into())]);
    assert_eq!(notes("12 7 11 6 2 12 expected -2, I get 0"), [Note::LeftOut("expected -2, I get 0".into())]);
    assert_eq!(notes("하트 퀸, 스페이드 7, 클로버 잭, 다이아 6 하트 2"), []);
}

#[test]
fn a_hundred_thousand_lists_are_read() {
    let file = |lists: usize| "{\"cards\": [1, 4, 10, 6], \"moves\": [1, 2]}\n".repeat(lists);
    assert_eq!(read(file(100_000)).unwrap().len(), 100_000);
    assert_eq!(read(file(100_001)), Err(ListError::TooManyLists { most: 100_000 }));
}

#[test]
fn other_encodings_are_read_or_named() {
    let utf16: Vec<u8> = "\u{feff}에이스 4 10 킹".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(read(utf16), read("1 4 10 13"));
    let legacy = |text: &str| read(encoding_rs::EUC_KR.encode(text).0);
    assert_eq!(legacy("금요일 게임\n카드\n1\n4\n10\n13"), read("1 4 10 13"));
    for text in ["에이스 4 10 6", "에이스\n4\n10\n6", "4\n10\n퀸\n6", "퀸 하트, 잭 클로버"] {
        assert_eq!(legacy(text), Err(TableError::NotText.into()), "{text}");
    }
    // This word's bytes happen to be valid UTF-8.
    assert!(matches!(legacy("킹\n4\n10\n6"), Err(ListError::NotACard { position: 1, .. })));
}

fn spell(rank: Rank, style: usize, index: usize) -> String {
    let korean =
        ["에이스", "2", "3", "4", "5", "6", "7", "8", "9", "10", "잭", "퀸", "킹"][usize::from(rank.number()) - 1];
    match style {
        0 => rank.number().to_string(),
        1 => format!("{}.0", rank.number()),
        2 => format!("'{rank}'").to_lowercase(),
        3 => format!("{rank}{}", ["♠️", "♥", "d", "C"][index % 4]),
        4 => format!("{korean} {}", ["하트", "스페이드"][index % 2]),
        5 => format!("클로버 {korean}"),
        _ => format!("(\"{rank}\", \"hearts\")"),
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn any_list_in_any_form_reads_back(
        cards in prop::collection::vec(any_rank(), 4..40),
        style in 0..7usize,
        separator in prop::sample::select(vec![" ", ",", ", ", ";", "\t", "\n", "\r\n", " | ", "，"]),
        (before, after) in prop::sample::select(vec![
            ("", ""), ("[", "]"), ("int deck[] = {", "};"), ("Friday game 2\n\n", "\n"), ("cards: ", ""), ("```\n", "\n```"), ("\u{feff}", "\r\n\r\n"),
        ]),
    ) {
        let words: Vec<String> = cards.iter().enumerate().map(|(index, &rank)| spell(rank, style, index)).collect();
        let text = format!("{before}{}{after}", words.join(separator));
        prop_assert_eq!(read(&text), Ok(vec![cards]), "{}", text);
    }

    #[test]
    fn no_bytes_cause_a_panic(bytes in prop_oneof![
        any::<Vec<u8>>(),
        "(card|rank|no|of|킹|♠|1[0-4]?|[-0-9AKs.,;:=|\"`~#()<>{}\\[\\] \t\n]){0,40}".prop_map(String::into_bytes),
    ]) {
        let lists = read(&bytes).unwrap_or_default();
        prop_assert!(lists.iter().all(|cards| !cards.is_empty()));
        prop_assert!(ChartFile::read(&bytes, &Rules::CASINO).is_err());
    }
}
