//! The game in the terminal.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::time::Duration;

use super::{Failure, args};
use crate::analysis::{Odds, text};
use crate::casino::read_bet;
use crate::rules::{Bet, Card, Chips, Dealer, Hand, Move, Round, Rules, Secret, Shoe, Sight, Turn};
use crate::store::Language;
use crate::view::{Voice, advice_lines, t};

/// With the letters that the same keys type in Korean.
const YES: &[&str] = &["y", "yes", "ㅛ", "예", "네", "응"];
const NO: &[&str] = &["n", "no", "ㅜ", "아니요", "아니오", "아니"];
const QUIT: &[&str] = &["q", "quit", "exit", "종료"];
const HINT: &[&str] = &["?", "hint", "힌트"];
const LETTERS: [(Move, [&str; 2]); 5] = [
    (Move::Hit, ["h", "ㅗ"]),
    (Move::Stand, ["s", "ㄴ"]),
    (Move::Double, ["d", "ㅇ"]),
    (Move::Split, ["p", "ㅔ"]),
    (Move::Surrender, ["r", "ㄱ"]),
];
const DEALERS_PACE: Duration = Duration::from_millis(450);

struct Table<'a, W> {
    voice: &'a Voice,
    out: &'a mut W,
    rules: Rules,
    bet: Bet,
}

pub(super) fn run(args: &args::Play, voice: &Voice, out: &mut impl Write) -> Result<(), Failure> {
    let mut table = Table { voice, out, rules: args.table.rules.parse()?, bet: read_bet(args.bet.as_deref())? };
    table.say(t!(voice, "play-welcome", rules = table.rules, bet = voice.chips(table.bet.chips())))?;
    let mut money = Chips::ZERO;
    while let Some(net) = table.round()? {
        money = money.saturating_add(net);
        table.say(t!(voice, "play-money", net = voice.net(net), money = voice.chips(money)))?;
        let again = |word: &str| {
            [(YES, true), (NO, false)].into_iter().find(|(words, _)| words.contains(&word)).map(|(_, again)| again)
        };
        if table.ask(&t!(voice, "play-again"), again)? != Some(true) {
            break;
        }
    }
    Ok(table.say(t!(voice, "play-goodbye", money = voice.chips(money)))?)
}

impl<W: Write> Table<'_, W> {
    /// The net result, or `None` if the input ends first.
    fn round(&mut self) -> io::Result<Option<Chips>> {
        let (mut round, mut shoe) =
            (Round::new(self.rules, 1), Shoe::new(&Secret::new(rand::random()), "", &self.rules));
        let voice = self.voice;
        loop {
            shoe.serve(&mut round);
            let Some(sight) = Sight::of(&round) else { return Ok(None) };
            self.say("")?;
            let hands = format!(
                "{}: {}",
                t!(voice, "player"),
                voice.seat_lines(&sight, 0, self.bet, |hand| self.hand(hand)).join("\n    ")
            );
            match &sight.dealer {
                Dealer::Waiting { up, turn } => {
                    self.say(format_args!(
                        "{}: {}\n{hands}",
                        t!(voice, "dealer"),
                        t!(voice, "dealer-shows", card = self.card(*up))
                    ))?;
                    let Some(choice) = self.choose(turn)? else { return Ok(None) };
                    round.play(choice).map_err(io::Error::other)?;
                }
                Dealer::Done { hand, results } => {
                    let held: Vec<String> = sight.seats[0].hands().iter().map(|held| self.hand(&held.hand)).collect();
                    self.say(format_args!("{}: {}", t!(voice, "player"), held.join(" / ")))?;
                    self.play_dealer(hand)?;
                    let net = self.bet * results[0].net;
                    self.say(format_args!("\n{}\n{hands}", voice.verdict(net)))?;
                    return Ok(Some(net));
                }
            }
        }
    }

    fn play_dealer(&mut self, hand: &Hand) -> io::Result<()> {
        let cards = hand.cards();
        self.say(format_args!(
            "{}: {}",
            t!(self.voice, "dealer"),
            t!(self.voice, "dealer-shows", card = self.card(cards[1]))
        ))?;
        for (place, &card) in cards.iter().enumerate().filter(|&(place, _)| place != 1) {
            if io::stdout().is_terminal() {
                std::thread::sleep(DEALERS_PACE);
            }
            self.say(t!(self.voice, if place == 0 { "play-turns" } else { "play-draws" }, card = self.card(card)))?;
        }
        self.say(format_args!("{}: {}", t!(self.voice, "dealer"), self.hand(hand)))
    }

    fn choose(&mut self, turn: &Turn) -> io::Result<Option<Move>> {
        let voice = self.voice;
        let insuring = turn.moves.has(Move::Insure);
        let more =
            turn.moves.iter().skip(2).map(|choice| format!(", {}", t!(voice, format!("play-{}", choice.name()))));
        let question =
            if insuring { t!(voice, "play-insure") } else { t!(voice, "play-draw", more = more.collect::<String>()) };
        let means = |word: &str, choice: Move| {
            let (yes, no) = (matches!(choice, Move::Hit | Move::Insure), choice == turn.moves.passive());
            let named = word == choice.name() || word == voice.choice(choice);
            named
                || yes && YES.contains(&word)
                || no && NO.contains(&word)
                || LETTERS.iter().any(|(its, letters)| *its == choice && letters.contains(&word))
        };
        if insuring {
            self.say(t!(voice, "insurance-offer", stake = voice.chips(self.bet * Move::Insure.stake())))?;
        }
        loop {
            let answer = |word: &str| {
                if HINT.contains(&word) {
                    Some(None)
                } else {
                    turn.moves.iter().find(|&choice| means(word, choice)).map(Some)
                }
            };
            match self.ask(&question, answer)? {
                Some(None) => {
                    let advice = Odds::of(&self.rules).advise(turn);
                    self.say(advice.map_or_else(
                        || t!(voice, "no-advice"),
                        |advice| advice_lines(voice, &advice, Some(self.bet)).join("\n  "),
                    ))?;
                }
                chosen => return Ok(chosen.flatten()),
            }
        }
    }

    /// Asks until `read` understands. `None` at the end of input, or if the player quits.
    fn ask<T>(&mut self, question: &str, read: impl Fn(&str) -> Option<T>) -> io::Result<Option<T>> {
        loop {
            write!(self.out, "{question} ")?;
            self.out.flush()?;
            let mut line = Vec::new();
            let ended = io::stdin().lock().take(4096).read_until(b'\n', &mut line)? == 0;
            // A terminal has echoed the line's end, and a pipe has not.
            if ended || !io::stdin().is_terminal() {
                self.say("")?;
            }
            let word = text::fold(&text::decode(&line)).trim().to_lowercase();
            match read(&word) {
                None if !ended && !QUIT.contains(&word.as_str()) => self.say(t!(self.voice, "play-unclear"))?,
                answer => return Ok(answer),
            }
        }
    }

    /// Korean players say the names; in English the symbols are shorter.
    fn card(&self, card: Card) -> String {
        if self.voice.language == Language::Korean { self.voice.card_name(card) } else { card.to_string() }
    }

    fn hand(&self, hand: &Hand) -> String {
        self.voice
            .hand_as(hand, if self.voice.language == Language::Korean { ", " } else { " " }, |card| self.card(card))
    }

    fn say(&mut self, line: impl std::fmt::Display) -> io::Result<()> {
        writeln!(self.out, "{line}")?;
        self.out.flush()
    }
}
