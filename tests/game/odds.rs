use blackjack_bot::analysis::list::read_position;
use blackjack_bot::analysis::*;
use blackjack_bot::rules::{Move, Rules, Value};

const BASIC: &str = include_str!("../data/basic-chart.csv");

fn rows(csv: &str) -> impl Iterator<Item = Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect())
}

fn ask(rules: &str, hand: &str, up: &str) -> Result<Advice, HandError> {
    let (hand, up) = read_position(hand, up).unwrap();
    Odds::of(&rules.parse().unwrap()).ask(&hand, up)
}

#[test]
fn hand_values_match_the_reference() {
    for row in rows(include_str!("../data/hand-values.csv")) {
        let advice = ask(row[0], row[1], row[2]).unwrap();
        for (choice, expected) in [Move::Stand, Move::Hit, Move::Double, Move::Split].into_iter().zip(&row[3..]) {
            let found = advice.values().iter().find(|(other, _)| *other == choice).map(|(_, value)| *value);
            match (found, expected.parse::<f64>().ok()) {
                (Some(found), Some(expected)) => {
                    assert!((found - expected).abs() < 1e-8, "{row:?} {choice:?}: {found}")
                }
                (found, expected) => assert_eq!(found, expected, "{row:?} {choice:?}"),
            }
        }
    }
}

#[test]
fn house_edges_match_the_reference() {
    for row in rows(include_str!("../data/house-edge.csv")) {
        let rules: Rules = row[0].parse().unwrap();
        let odds = Odds::of(&rules);
        let edge =
            row[1].parse::<Strategy>().map_or_else(|_| odds.edge(), |strategy| odds.edge_of(&strategy.chart(&rules)));
        assert!((edge * 100.0 - row[2].parse::<f64>().unwrap()).abs() < 1e-6, "{row:?}: {edge}");
    }
}

#[test]
fn basic_is_the_standard_chart_for_four_to_eight_decks() {
    for decks in 4..=8 {
        let rules = format!("casino decks={decks}").parse().unwrap();
        assert_eq!(Strategy::Basic.chart(&rules).to_csv(), BASIC, "{decks} decks");
    }
    let harsher = Strategy::Basic.chart(&"casino soft17=hit".parse().unwrap());
    assert_eq!(harsher.cell(Row::Hard(17), Value::ACE), Cell::SurrenderOrStand);
    assert!(harsher.to_csv().contains("pair,88,P,P,P,P,P,P,P,P,P,Rp"));
}

#[test]
fn the_chance_of_busting_counts_the_cards_seen() {
    // Of the 49 unseen cards, 29 are a 6 or more.
    assert!((ask("classic", "10 6", "10").unwrap().bust.unwrap() - 29.0 / 49.0).abs() < 1e-12);
    assert_eq!(ask("classic", "A 6", "10").unwrap().bust, Some(0.0));
}

#[test]
fn impossible_hands_are_refused() {
    assert!(matches!(ask("classic", "2 2 2 2", "2"), Err(HandError::NotInShoe { most: 4, .. })));
    assert_eq!(ask("classic", "10 10 2", "2"), Err(HandError::Bust));
    assert_eq!(ask("classic", "10", "2"), Err(HandError::TooFewCards));
    assert_eq!(ask("casino", "A K", "5").unwrap().values(), [(Move::Stand, 1.5)]);
}

#[test]
fn a_chart_reads_back_as_spreadsheets_save_it() {
    let chart = Chart::from_csv(BASIC.as_bytes()).unwrap();
    assert_eq!(chart.to_csv(), BASIC);
    let mut reversed: Vec<&str> = BASIC.lines().collect();
    reversed[1..].reverse();
    for text in [
        BASIC.replace(',', ";").replace('\n', "\r\n"),
        BASIC.replace(',', "\t").to_uppercase(),
        format!("\u{feff}My chart,,\n\n{}\n,,,\nsaved on Friday\n", BASIC.replace(",T,", ",10,")),
        BASIC.replace(',', " , ").replace("88", "88.0"),
        reversed.join("\n"),
    ] {
        assert_eq!(Chart::from_csv(text.as_bytes()).as_ref(), Ok(&chart), "{text}");
    }
}

#[test]
fn a_bad_chart_is_refused_by_row_and_column() {
    let error = |from: &str, to: &str| Chart::from_csv(BASIC.replace(from, to).as_bytes()).unwrap_err();
    let two = Value::all().nth(1).unwrap();
    assert_eq!(error("hard,9,H", "hard,9,"), ChartError::MissingCell(Row::Hard(9), two));
    assert_eq!(error("hard,9,H", "hard,9,X"), ChartError::UnknownCell(Row::Hard(9), two, "X".into()));
    assert_eq!(error("hard,9,H", "hard,9,P"), ChartError::UnknownCell(Row::Hard(9), two, "P".into()));
    assert_eq!(error("hard,9,H", "hard,9,H,H"), ChartError::LongRow(Row::Hard(9)));
    assert_eq!(error("hard,9,", "hard,8,"), ChartError::RepeatedRow(Row::Hard(8)));
    assert_eq!(error("soft,21,S,S,S,S,S,S,S,S,S,S\n", ""), ChartError::MissingRow(Row::Soft(21)));
    assert_eq!(error("hand,2,", "hand,x,"), ChartError::MissingColumn(two));
}

#[test]
fn thresholds_name_what_they_miss_or_repeat() {
    for text in ["A,7-10:17 2-3:12 4-6:stand", "7-a: 17; 2 - 3 = 12, 4,5,6:STAND"] {
        assert_eq!(text.parse::<Strategy>().unwrap().chart(&Rules::CLASSIC), Strategy::Simple.chart(&Rules::CLASSIC));
    }
    assert_eq!("2-10:17".parse::<Strategy>(), Err(StrategyError::Missing(vec![Value::ACE])));
    assert_eq!("A-10:17 K:12".parse::<Strategy>(), Err(StrategyError::Repeated(Value::TEN)));
    assert_eq!("A-10:22".parse::<Strategy>(), Err(StrategyError::BadTotal("22".into())));
    assert_eq!("Never Bust".parse(), Ok(Strategy::NeverBust));
}
