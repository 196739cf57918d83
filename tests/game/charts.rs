//! Charts as people have them.

use blackjack_bot::analysis::{Cell, Chart, Odds, Row, Strategy};
use blackjack_bot::input::{ChartError, ChartFile};
use blackjack_bot::rules::{Rules, Value};

const BASIC: &str = include_str!("../data/basic-chart.csv");
const ONE_LABEL: &str = include_str!("../data/wild-charts/one-label.csv");

fn read(text: &str) -> Result<Chart, ChartError> {
    Ok(ChartFile::read(text.as_bytes(), &Rules::CASINO)?.chart)
}

fn without_surrender() -> Rules {
    "casino surrender=no".parse().unwrap()
}

#[test]
fn public_layouts_are_read() {
    for text in [
        ONE_LABEL,
        include_str!("../data/wild-charts/long.csv"),
        include_str!("../data/wild-charts/prefixes.txt"),
        include_str!("../data/wild-charts/words.csv"),
    ] {
        assert_eq!(read(text), Ok(Strategy::Basic.chart(&without_surrender())), "{text}");
    }
}

#[test]
fn a_chart_without_labels_is_refused() {
    assert_eq!(read(include_str!("../data/wild-charts/no-labels.csv")), Err(ChartError::NoHeader));
}

#[test]
fn other_labels_and_headers_are_read() {
    let header = "2,3,4,5,6,7,8,9,10,A\n";
    let in_sections = (2..=9)
        .fold(ONE_LABEL.replace("\nA2,", &format!("\n\nSoft totals,{header}A2,")), |text, card| {
            text.replace(&format!("\nA{card},"), &format!("\n{},", card + 11))
        });
    let with_faces = ONE_LABEL.lines().map(|line| {
        let ten = line.rsplit(',').nth(1).unwrap();
        if ten == "10" { format!("{line},J,Queen,K\r") } else { format!("{line},{ten},{ten},{ten}\r") }
    });
    for text in [
        in_sections.replace("\nAA,", &format!("\nPairs\n,{header}A,")).replace("\n88,", "\n8,"),
        ONE_LABEL.replace("\nA7,", "\nA,7,").replace("\nA8,", "\n\"A,8\",").replace("\nTT,", "\nT-T,"),
        ONE_LABEL.replace("\n5,H,", "\n5-7,H,").replace("\n17,", "\n17+,").replace("Player,", ""),
        ONE_LABEL.replace("TT,S,S,S,S,S,S,S,S,S,S", "10-10,N,N,N,N,N,N,N,N,N,N"),
        with_faces.collect(),
        ONE_LABEL.replace("\nAA,", "\n1111,").replace("\n22,", "\n\"2,2–3,3\",").replace("\nA2,", "\n\"A,2 / A,3\","),
        format!(
            "The columns are the dealer's card, the rows your hand, and each cell is the move.\n{}",
            ONE_LABEL.replace(',', "|")
        ),
        format!("Dealer stands on soft 17\n6 decks, double after split\n딜러 소프트 17 스탠드\n{ONE_LABEL}"),
    ] {
        assert_eq!(read(&text), read(ONE_LABEL), "{text}");
    }
}

#[test]
fn an_open_range_is_read_in_words_and_signs() {
    for (or_less, or_more) in
        [("<=7", ">=17"), ("≤ 7", "17 and up"), ("7 이하", "하드 17이상"), ("7 or less", "17 or higher")]
    {
        let text = ONE_LABEL.replace("\n5,H,", &format!("\n{or_less},H,")).replace("\n17,", &format!("\n{or_more},"));
        assert_eq!(read(&text), read(ONE_LABEL), "{text}");
    }
}

#[test]
fn a_chart_reads_back_as_spreadsheets_save_it() {
    assert_eq!(read(BASIC).unwrap().to_csv(), BASIC);
    let mut reversed: Vec<&str> = BASIC.lines().collect();
    reversed[1..].reverse();
    for text in [
        BASIC.replace(',', ";").replace('\n', "\r\n"),
        BASIC.replace(',', "\t").to_uppercase(),
        format!("\u{feff}My chart,,\n\n{}\n,,,\nsaved on Friday\n", BASIC.replace(",T,", ",10,")),
        BASIC.replace(',', " , ").replace("88", "88.0"),
        reversed.join("\n"),
    ] {
        assert_eq!(read(&text), read(BASIC), "{text}");
    }
}

#[test]
fn a_bad_chart_is_refused_by_row_and_column() {
    let error = |from: &str, to: &str| read(&BASIC.replace(from, to)).unwrap_err();
    let [two, three] = [1, 2].map(Value::at);
    assert_eq!(error("hard,9,H", "hard,9,"), ChartError::MissingCell(Row::Hard(9), two));
    assert_eq!(error("hard,9,H", "hard,9,X"), ChartError::UnknownCell(Row::Hard(9), two, "X".into()));
    assert_eq!(error("hard,9,H", "hard,9,P"), ChartError::UnknownCell(Row::Hard(9), two, "P".into()));
    assert_eq!(error("hard,9,H", "hard,9,H,H"), ChartError::UnknownRow("hard 9 H".into()));
    assert_eq!(error("hard,9,", "hard,8,"), ChartError::Contradiction(Row::Hard(8), three));
    assert_eq!(error("soft,20,S,S,S,S,S,S,S,S,S,S\n", ""), ChartError::MissingRow(Row::Soft(20)));
    assert_eq!(
        error("hard,9,H,Dh,Dh,Dh,Dh,H,H,H,H,H", "hard,9,H,1,1,1,1,0,0,0,0,0"),
        ChartError::UnknownCell(Row::Hard(9), three, "1".into())
    );
    assert_eq!(
        error("hard,9,H,Dh,Dh,Dh,Dh,H,H,H,H,H", "hard,9,1,1,1,1,1,1,1,1,1,1"),
        ChartError::UnknownCell(Row::Hard(9), two, "1".into())
    );
    assert_eq!(error("hand,2,", "hand,x,"), ChartError::MissingColumn(two));
}

#[test]
fn what_was_filled_in_is_told() {
    let file = ChartFile::read(ONE_LABEL.as_bytes(), &Rules::CASINO).unwrap();
    assert_eq!((file.continued_rows, file.has_bare_double), (vec![Row::Hard(4), Row::Soft(12), Row::Soft(21)], true));
}

#[test]
fn cells_that_differ_from_basic_are_listed_with_the_costliest_first() {
    let chart = read(&ONE_LABEL.replace("\n20,S", "\n20,H").replace("\n12,H", "\n12,S")).unwrap();
    let differences = Odds::of(&without_surrender()).differences(&chart);
    let cells: Vec<_> = differences.iter().map(|difference| (difference.row, difference.cell)).collect();
    assert_eq!(cells, [(Row::Hard(20), Cell::Hit), (Row::Hard(12), Cell::Stand)]);
    assert!((differences[1].cost - 0.04).abs() < 0.005, "{differences:?}");
}

#[test]
fn sparse_sections_and_short_ranges_play_as_basic_does() {
    for text in [
        include_str!("../data/wild-charts/casino/ph.csv"),
        include_str!("../data/wild-charts/casino/starts-at-8.csv"),
        include_str!("../data/wild-charts/casino/surrender-section.csv"),
        include_str!("../data/wild-charts/casino/title-names-cards.txt"),
    ] {
        assert_eq!(read(text), Ok(Strategy::Basic.chart(&Rules::CASINO)), "{text}");
    }
}

#[test]
fn a_cell_is_a_move_and_a_fallback_in_letters_or_words() {
    for (ours, theirs) in
        [("Rh", "Uh"), ("Rh", "Sr"), ("Dh", "double down/hit"), ("Ds", "Double, otherwise stand"), ("P", "SP")]
    {
        let text = BASIC.replace(&format!(",{ours}"), &format!(",\"{theirs}\""));
        assert_eq!(read(&text), read(BASIC), "{theirs}");
    }
}

#[test]
fn a_split_that_needs_a_double_after_it_follows_the_rules() {
    let text = include_bytes!("../data/wild-charts/casino/ph.csv");
    let chart = ChartFile::read(text, &"casino das=no".parse().unwrap()).unwrap().chart;
    let twos = Row::Pair(Value::at(1));
    assert_eq!([1, 3].map(|up| chart.cell(twos, Value::at(up))), [Cell::Hit, Cell::Split]);
}

#[test]
fn a_label_has_its_kind_on_either_side_and_pairs_may_go_by_their_totals() {
    let relabel = |label: fn(&str, &str) -> String| -> String {
        let line = |line: &str| {
            let [kind, hand, cells] = line.splitn(3, ',').collect::<Vec<_>>()[..] else { unreachable!() };
            format!("{},{cells}\n", label(kind, hand))
        };
        BASIC.lines().map(line).collect()
    };
    let by_total = relabel(|kind, hand| match (kind, hand) {
        ("pair", "AA") => "pair 2".into(),
        ("pair", "TT") => "pair 20".into(),
        ("pair", _) => format!("pair {}", 2 * hand[1..].parse::<u8>().unwrap()),
        _ => format!("{kind} {hand}"),
    });
    let impossible = format!("{BASIC}hard,3,H,H,H,H,H,H,H,H,H,H\nsoft,11,H,H,H,H,H,H,H,H,H,H\n");
    for text in [
        relabel(|kind, hand| format!("{kind}{hand}")),
        relabel(|kind, hand| format!("{hand} ({kind})")),
        by_total,
        impossible,
    ] {
        assert_eq!(read(&text), read(BASIC), "{text}");
    }
}

#[test]
fn a_missing_pair_plays_by_its_total() {
    let text: Vec<&str> = BASIC.lines().filter(|line| !line.starts_with("pair,55")).collect();
    let file = ChartFile::read(text.join("\n").as_bytes(), &Rules::CASINO).unwrap();
    assert_eq!((Ok(file.chart), file.rows_by_total), (read(BASIC), vec![Row::Pair(Value::at(4))]));
}

#[test]
fn a_chart_that_stops_while_it_still_hits_is_refused() {
    let is_high = |line: &&str| (17..=21).any(|total| line.starts_with(&format!("hard,{total}")));
    let text: Vec<&str> = BASIC.lines().filter(|line| !is_high(line)).collect();
    assert_eq!(read(&text.join("\n")), Err(ChartError::MissingRow(Row::Hard(17))));
}

#[test]
fn a_chart_is_read_from_json() {
    let mut json = serde_json::json!({});
    for row in Row::all() {
        for up in Chart::columns() {
            json[row.kind()][row.hand()][up.to_string()] = read(BASIC).unwrap().cell(row, up).code().into();
        }
    }
    assert_eq!(read(&json.to_string()), read(BASIC));
}

#[test]
fn a_surrender_is_read_or_refused_and_never_skipped() {
    let marked = |mark: &str| format!("16,,,,,,,,{mark},{mark},{mark}\n");
    let expected = read(&format!("{ONE_LABEL}Surrender\n{}", marked("R"))).unwrap();
    assert_ne!(expected, read(ONE_LABEL).unwrap());
    for text in [
        format!("{ONE_LABEL}Surrender\n{}", marked("X")),
        format!("{ONE_LABEL}Surrender\n{}", marked("✓")),
        format!("{ONE_LABEL}Surrender (hard totals)\n{}", marked("R")),
        ONE_LABEL.replacen("\n", &format!("\n{}", marked("R")), 1),
    ] {
        assert_eq!(read(&text).as_ref(), Ok(&expected), "{text}");
    }
    for ending in [marked("X"), "Surrender\n16 vs 9, 10, A".into()] {
        assert!(read(&format!("{ONE_LABEL}{ending}")).is_err(), "{ending}");
    }
}

#[test]
fn a_strategy_may_be_named_in_korean() {
    for (korean, english) in [("기본", "basic"), ("기본 전략", "basic"), ("딜러", "dealer"), ("최선", "best")]
    {
        assert_eq!(korean.parse::<blackjack_bot::analysis::Strategy>(), english.parse());
    }
}
