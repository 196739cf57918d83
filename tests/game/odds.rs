use blackjack_bot::analysis::*;
use blackjack_bot::input::list::read_up_card;
use blackjack_bot::input::{NamedHand, StrategyError, list};
use blackjack_bot::rules::{Move, Rules, Value};

const BASIC: &str = include_str!("../data/basic-chart.csv");

fn rows(csv: &str) -> impl Iterator<Item = Vec<&str>> {
    csv.lines().skip(1).map(|line| line.split(',').collect())
}

fn ask(rules: &str, hand: &str, up: &str) -> Result<Advice, HandError> {
    Odds::of(&rules.parse().unwrap()).ask(&NamedHand::read(hand).unwrap().cards, read_up_card(up).unwrap())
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
        let rules = Rules::from_stored(row[0]).unwrap();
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
    assert_eq!(ask("classic", "K", "2"), Err(HandError::TooFewCards));
    assert_eq!(ask("casino", "A K", "5").unwrap().values(), [(Move::Stand, 1.5)]);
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

#[test]
fn a_hand_may_be_named_as_a_whole() {
    for (name, cards) in [
        ("16", "10 6"),
        ("11", "6 5"),
        ("Soft 18", "A 7"),
        ("A7", "A 7"),
        ("88", "8 8"),
        ("1010", "10 10"),
        ("K5", "10 5"),
    ] {
        assert_eq!(
            NamedHand::read(name),
            Ok(NamedHand { is_assumed: true, ..NamedHand::read(cards).unwrap() }),
            "{name}"
        );
    }
    assert!(NamedHand::read("25").is_err());
}

#[test]
fn more_edges_match_their_references() {
    for row in rows(include_str!("../data/more-edges.csv")) {
        let odds = Odds::without(&row[0].parse().unwrap(), &list::read_cards(row[1]).unwrap()).unwrap();
        assert!(
            (odds.edge() * 100.0 - row[2].parse::<f64>().unwrap()).abs() < row[3].parse().unwrap(),
            "{row:?}: {}",
            odds.edge()
        );
    }
}

#[test]
fn a_shoe_may_lack_a_whole_value() {
    let odds =
        Odds::without(&"casino decks=1".parse().unwrap(), &list::read_cards("5 5 5 5 A A A A").unwrap()).unwrap();
    assert!(odds.edge().abs() < 0.05 && odds.edge_of(&odds.basic()) >= odds.edge() - 1e-4);
}

#[test]
fn a_shoe_that_could_run_out_is_refused() {
    let without =
        |cards: String| Odds::without(&"casino decks=1".parse().unwrap(), &list::read_cards(&cards).unwrap()).err();
    assert_eq!(without("K ".repeat(16) + &"9 8 ".repeat(4)), Some(HandError::TooFewLeft));
    assert!(matches!(without("5 ".repeat(5)), Some(HandError::NotInShoe { most: 4, .. })));
}

#[test]
fn the_dealer_s_totals_are_the_same_whatever_a_blackjack_does() {
    let totals = |rules: &str, up| Odds::of(&rules.parse().unwrap()).dealer_totals(read_up_card(up).unwrap()).unwrap();
    assert!((totals("casino", "6").bust - 0.4228).abs() < 1e-4);
    let peek = totals("casino", "A");
    let no_peek = totals("decks=6", "A");
    assert!((peek.blackjack - 96.0 / 311.0).abs() < 1e-12 && (peek.totals[4] - no_peek.totals[4]).abs() < 1e-12);
    assert!((peek.totals.iter().sum::<f64>() + peek.blackjack + peek.bust - 1.0).abs() < 1e-12);
}
