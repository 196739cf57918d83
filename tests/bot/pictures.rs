//! Set `PICTURES` to a folder to look at what these draw.

use blackjack_bot::analysis::List;
use blackjack_bot::analysis::{Experiment, ListTerms, PlayedLists, Report, Session, Strategy, Terms};
use blackjack_bot::input::TypedCounting;
use blackjack_bot::input::list;
use blackjack_bot::rules::{Bet, Card, Chips, Move, Rank, Round, Rules, Secret, Shoe, Sight, Suit};
use blackjack_bot::store::Language;
use blackjack_bot::view::picture::Stake;
use blackjack_bot::view::{self, picture};
use rand::prelude::*;

/// Decodes it, and gives its size.
pub fn look(name: &str, png: &[u8]) -> (u32, u32) {
    if let Ok(folder) = std::env::var("PICTURES") {
        std::fs::write(format!("{folder}/{name}.png"), png).unwrap();
    }
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().unwrap();
    assert!(reader.info().palette.as_ref().unwrap().len() <= 3 * 256);
    reader.next_frame(&mut vec![0; reader.output_buffer_size().unwrap()]).unwrap();
    reader.info().size()
}

fn stakes(seats: usize) -> Vec<Stake> {
    let bets = [40, 2, 1000, 25, 250, 5, 12_500].map(|chips| Bet::new(chips).unwrap());
    (0..seats).map(|seat| Stake { bet: bets[seat], position: (seats > 1).then_some(seat) }).collect()
}

fn table(seats: usize, cards: &str, moves: &str) -> Vec<u8> {
    let mut round = Round::new(Rules::CASINO, seats);
    let mut moves = moves.split_whitespace();
    let ranks = list::read(cards.as_bytes()).unwrap().remove(0).cards;
    let mut cards =
        ranks.into_iter().enumerate().map(|(index, rank)| Card { rank, suit: Suit::ALL[(index + index / 2) % 4] });
    loop {
        match (round.turn(), moves.clone().next()) {
            _ if round.needs_card() => round.deal(cards.next().unwrap()).unwrap(),
            (Some(_), Some(_)) => round.play(moves.next().unwrap().parse::<Move>().unwrap()).unwrap(),
            _ => return picture::round(&Sight::of(&round).unwrap(), &stakes(seats)),
        }
    }
}

#[test]
fn tables_of_every_shape_are_drawn_small() {
    let seven = "A 10 5 8 K 2 9 10 K 7 6 8 Q 3 7 6 10 3 J 9 4 5 K 10";
    for (name, png, most_kb) in [
        ("open", table(1, "A 9 7 Q", ""), 30),
        ("blackjack", table(1, "A 9 K Q", ""), 30),
        ("won", table(1, "J 10 4 6 7 9", "hit"), 30),
        ("twelve", table(1, "2 10 2 6 2 2 2 2 A A A A A 10", &"hit ".repeat(10)), 30),
        ("split", table(1, "8 10 8 6 8 8 3 K 10 2", "split split split double stand"), 30),
        (
            "split-long",
            table(1, "2 10 2 7 2 2 2 2 2 A A A A A A 9", &format!("split {}stand stand", "hit ".repeat(9))),
            45,
        ),
        ("three", table(3, "A 10 5 8 K 7 6 9 K 4", "stand double"), 45),
        ("seven", table(7, seven, "stand double split"), 45),
        ("seven-done", table(7, seven, "stand double split double stand stand hit stand surrender"), 45),
    ] {
        let (width, height) = look(name, &png);
        assert!(
            png.len() <= most_kb * 1000 && height <= width + width / 5,
            "{name}: {} bytes, {width} by {height}",
            png.len()
        );
    }
    let crowd = table(
        7,
        &"2 ".repeat(400),
        &format!("split split split {}", "hit hit hit hit hit hit hit stand ".repeat(4)).repeat(7),
    );
    assert!(look("crowd", &crowd).1 < 2000);
}

/// All 52 cards, and the back. `UPDATE_PICTURES=1` writes the references anew, to be looked at before they are committed.
#[test]
fn the_card_art_matches_the_reference_pictures() {
    let suits = [(Suit::Spades, "spades", 4), (Suit::Hearts, "hearts", 4), (Suit::Diamonds, "diamonds", 4)];
    for (suit, name, seats) in suits.into_iter().chain([(Suit::Clubs, "clubs", 4), (Suit::Hearts, "plain", 6)]) {
        // The first of four seats hits to 21, so that thirteen cards show.
        let four_seats = [1, 7, 9, 11, 2, 2, 8, 10, 12, 13, 3, 4, 5, 6];
        let six_seats = [1, 2, 3, 4, 5, 6, 7, 7, 8, 9, 10, 11, 12, 13];
        let mut round = Round::new(Rules::CLASSIC, seats);
        for number in if seats == 4 { four_seats } else { six_seats } {
            if !round.needs_card() {
                round.play(Move::Hit).unwrap();
            }
            round.deal(Card { rank: Rank::new(number).unwrap(), suit }).unwrap();
        }
        let drawn = picture::round(&Sight::of(&round).unwrap(), &stakes(seats));
        let path = format!("tests/data/cards-{name}.png");
        if std::env::var("UPDATE_PICTURES").is_ok() {
            std::fs::write(&path, &drawn).unwrap();
        }
        let drawn = colours(&drawn);
        let reference = colours(&std::fs::read(path).unwrap());
        // Processors round the edges of shapes a little differently.
        let differing = drawn.iter().zip(&reference).filter(|(a, b)| a.abs_diff(**b) > 64).count();
        assert!(drawn.len() == reference.len() && differing < 30, "{name}: {differing} values differ");
    }
}

fn colours(png: &[u8]) -> Vec<u8> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut colours = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut colours).unwrap();
    colours
}

#[test]
fn a_picture_made_of_kept_strips_has_the_pixels_of_one_drawn_whole() {
    let mut random = StdRng::seed_from_u64(5);
    for _ in 0..400 {
        let seats = *[1, 1, 1, 2].choose(&mut random).unwrap();
        let bet = Bet::new(*[2, 25, 999_999_999].choose(&mut random).unwrap()).unwrap();
        let stakes: Vec<Stake> = stakes(seats).into_iter().map(|stake| Stake { bet, ..stake }).collect();
        let mut round = Round::new(Rules::CASINO, seats);
        let mut shoe = Shoe::new(&Secret::new(random.random()), "", &Rules::CASINO);
        while !round.is_over() {
            if let Some(turn) = round.turn() {
                round.play(turn.moves.iter().choose(&mut random).unwrap()).unwrap();
            }
            shoe.deal_to(&mut round);
            let sight = Sight::of(&round).unwrap();
            assert!(entries(&picture::round(&sight, &stakes)) == picture::round_pixels(&sight, &stakes), "{sight:?}");
        }
    }
}

/// Each pixel's palette entry. It fails on a wrong checksum.
fn entries(png: &[u8]) -> Vec<u8> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.ignore_checksums(false);
    let mut reader = decoder.read_info().unwrap();
    let mut entries = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut entries).unwrap();
    reader.finish().unwrap();
    entries
}

#[test]
fn the_hole_card_is_not_in_the_picture() {
    assert_eq!(table(1, "A 9 7 Q", ""), table(1, "A 2 7 Q", ""));
    assert_ne!(table(1, "A 9 7 Q", ""), table(1, "A 9 7 K", ""));
}

#[test]
fn plots_keep_their_peaks_at_any_length() {
    let terms = Terms::new(Rules::CLASSIC, Strategy::Simple, Bet::default());
    let english = &view::Locale::plain(Language::English);
    let korean = &view::Locale::plain(Language::Korean);
    let mut random = StdRng::seed_from_u64(3);
    for length in [3, 18, 500, 5_400_000] {
        let list = List {
            cards: (0..length).map(|_| Rank::new(random.random_range(1..=13)).unwrap()).collect(),
            notes: Vec::new(),
        };
        let mut played = PlayedLists::play(vec![list], ListTerms::Chart(terms.clone()));
        played.compare(|| length < 1000);
        let result = &played.lists[0].result;
        let plot = view::simulate::plot(english, &played);
        assert!(
            view::simulate::plot(korean, &played).lines.iter().all(|line| !line.name.contains(char::is_alphabetic))
        );
        let points = &plot.lines[0].points;
        let (low, high) = result.range();
        assert!(
            points.len() < 500 && [low, high].iter().all(|peak| points.iter().any(|point| point.1 == peak.as_f64()))
        );
        assert_eq!(
            (points.last(), plot.lines.len()),
            (Some(&(result.rounds() as f64, result.money().as_f64())), 4 + usize::from(length < 1000))
        );
        look(&format!("plot-{length}"), &plot.png(english));
    }
    for (name, count) in [("bankroll", None), ("counts", Some("hi-lo"))] {
        let counting =
            TypedCounting { count, spread: count.and(Some("2:2 3:4 4:8")), indices: None }.read(None).unwrap();
        let terms = Terms::new(Rules::CASINO, Strategy::Basic, Bet::default());
        let experiment = Experiment { terms, rounds: 2_000_000, seed: 1, penetration: 75.0, counting, pace: 100 };
        let session = Session { rounds: None, bankroll: Some(Chips::whole(150)) };
        let forecast = Report::of(experiment, Some(session), |_| {}).forecast.unwrap();
        look(name, &view::shoes::png(english, &forecast));
        look(&format!("{name}-ko"), &view::shoes::png(korean, &forecast));
    }
    for (name, locale) in [("chart", english), ("chart-ko", korean)] {
        look(name, &picture::chart(locale, &Strategy::Basic.chart(&Rules::CASINO), &Rules::CASINO));
    }
}
