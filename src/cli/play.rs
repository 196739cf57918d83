//! The game in the terminal.

use std::collections::HashMap;
use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::time::Duration;

use super::{Failure, args};
use crate::analysis::{Odds, Question, Verdict, kind_of};
use crate::casino::read_bet;
use crate::input::text;
use crate::rules::{Bet, Card, Chips, Dealer, Hand, Move, Round, Rules, Secret, Shoe, Sight, Turn};
use crate::store::Language;
use crate::view::{self, Locale, t};

// The single Korean letters are what the same keys type on a Korean keyboard.
const YES: &[&str] = &["y", "yes", "ㅛ", "예", "네", "응"];
const NO: &[&str] = &["n", "no", "ㅜ", "아니요", "아니오", "아니"];
const QUIT: &[&str] = &["q", "quit", "exit", "종료"];
const HINT: &[&str] = &["?", "hint", "힌트"];

/// The pause before each of the dealer's cards.
const DEALERS_PACE: Duration = Duration::from_millis(450);
const MAX_ANSWER_BYTES: u64 = 4096;

struct Terminal<'a, W> {
    locale: &'a Locale,
    out: &'a mut W,
    rules: Rules,
    bet: Bet,
}

/// What a player may answer at their turn.
enum Answer {
    Move(Move),
    Hint,
}

/// Deals round after round, until the player has had enough.
pub(super) fn run(args: &args::Play, locale: &Locale, out: &mut impl Write) -> Result<(), Failure> {
    let rules: Rules = args.rules.text.parse()?;
    let bet = read_bet(args.bet.as_deref())?;
    let mut terminal = Terminal { locale, out, rules, bet };
    terminal.say(t!(locale, "play-welcome", rules = rules.to_string(), bet = locale.chips(bet.chips())))?;
    let mut money = Chips::ZERO;
    while let Some(net) = terminal.play_round()? {
        money = money.saturating_add(net);
        terminal.say(t!(locale, "play-money", net = locale.net(net), money = locale.chips(money)))?;
        if terminal.ask(&t!(locale, "play-again"), read_yes_or_no)? != Some(true) {
            break;
        }
    }
    Ok(terminal.say(t!(locale, "play-goodbye", money = locale.chips(money)))?)
}

/// Asks strategy questions until the player quits. Those that they get wrong come up more often in this run.
pub(super) fn drill(args: &args::Play, locale: &Locale, out: &mut impl Write) -> Result<(), Failure> {
    let rules: Rules = args.rules.text.parse()?;
    let mut terminal = Terminal { locale, out, rules, bet: Bet::MIN };
    terminal.say(t!(locale, "drill-welcome", rules = rules.to_string()))?;
    // A count for each cell of the chart. A wrong answer adds one, and a right answer halves the count.
    let mut mistake_counts = HashMap::new();
    let mut costs = Vec::new();
    let mut last = None;
    loop {
        let mistakes = |row, up| mistake_counts.get(&(row, up)).copied().unwrap_or(0);
        let Some(question) = Question::next_in_drill(rules, &mut rand::rng(), mistakes, last) else { break };
        let Some(verdict) = terminal.ask_question(&question)? else { break };
        terminal.say(view::practice::verdict(locale, &verdict).replace("**", ""))?;
        let count = mistake_counts.entry(kind_of(verdict.turn)).or_default();
        *count = if verdict.cost > 0.0 { *count + 1 } else { *count / 2 };
        costs.push(verdict.cost);
        last = Some(verdict.turn);
    }
    let right = costs.iter().filter(|&&cost| cost == 0.0).count();
    let cost = format!("{:.4}", costs.iter().fold(0.0, |sum, cost| sum + cost));
    Ok(terminal.say(t!(locale, "drill-goodbye", right = right, all = costs.len(), cost = cost))?)
}

fn read_yes_or_no(word: &str) -> Option<bool> {
    if YES.contains(&word) {
        Some(true)
    } else if NO.contains(&word) {
        Some(false)
    } else {
        None
    }
}

/// Whether `word` is a short way to type this move.
fn means(word: &str, choice: Move) -> bool {
    match choice {
        Move::Hit => ["h", "ㅗ"].contains(&word) || YES.contains(&word),
        Move::Stand => ["s", "ㄴ"].contains(&word) || NO.contains(&word),
        Move::Double => ["d", "ㅇ"].contains(&word),
        Move::Split => ["p", "ㅔ"].contains(&word),
        Move::Surrender => ["r", "ㄱ"].contains(&word),
        Move::Insure => YES.contains(&word),
        Move::Decline => NO.contains(&word),
    }
}

impl<W: Write> Terminal<'_, W> {
    /// Plays one round. Returns its net result, or `None` if the player quits first.
    fn play_round(&mut self) -> io::Result<Option<Chips>> {
        let mut round = Round::new(self.rules, 1);
        let mut shoe = Shoe::new(&Secret::new(rand::random()), "", &self.rules);
        loop {
            shoe.deal_to(&mut round);
            let Some(sight) = Sight::of(&round) else { return Ok(None) };
            self.say("")?;
            match &sight.dealer {
                Dealer::Waiting(turns) => {
                    let turn = &turns[0];
                    self.show_up_card(&sight)?;
                    self.show_seat(&sight)?;
                    let Some(choice) = self.choose(turn)? else { return Ok(None) };
                    round.play(choice).map_err(io::Error::other)?;
                }
                Dealer::Finished { hand, revealed, results } => {
                    self.show_dealers_play(&sight, hand, revealed)?;
                    let net = self.bet * results[0].net;
                    self.say(format_args!("\n{}", self.locale.verdict(net)))?;
                    self.show_seat(&sight)?;
                    return Ok(Some(net));
                }
            }
        }
    }

    /// The verdict on the player's answer, or `None` if they quit.
    fn ask_question(&mut self, question: &Question) -> io::Result<Option<Verdict>> {
        let (Some(sight), Some(turn)) = (question.sight(), question.turn()) else { return Ok(None) };
        self.say("")?;
        self.show_up_card(&sight)?;
        self.show_seat(&sight)?;
        Ok(self.choose(&turn)?.and_then(|choice| question.judge(choice)))
    }

    fn show_up_card(&mut self, sight: &Sight) -> io::Result<()> {
        let shows = t!(self.locale, "dealer-shows", card = self.card(sight.up));
        self.say(format_args!("{}: {shows}", t!(self.locale, "dealer")))
    }

    fn show_seat(&mut self, sight: &Sight) -> io::Result<()> {
        let lines = self.locale.seat_lines(sight, 0, self.bet, |hand| self.hand(hand));
        self.say(format_args!("{}: {}", t!(self.locale, "player"), lines.join("\n    ")))
    }

    /// The player's cards without their results, and then the dealer's, one at a time.
    fn show_dealers_play(&mut self, sight: &Sight, dealer: &Hand, revealed: &[Card]) -> io::Result<()> {
        let hands: Vec<String> = sight.seats[0].hands().iter().map(|held| self.hand(&held.hand)).collect();
        self.say(format_args!("{}: {}", t!(self.locale, "player"), hands.join(" / ")))?;
        self.show_up_card(sight)?;
        for (index, &card) in revealed.iter().enumerate() {
            if io::stdout().is_terminal() {
                std::thread::sleep(DEALERS_PACE);
            }
            match index {
                0 => self.say(t!(self.locale, "play-turns", card = self.card(card)))?,
                _ => self.say(t!(self.locale, "play-draws", card = self.card(card)))?,
            }
        }
        self.say(format_args!("{}: {}", t!(self.locale, "dealer"), self.hand(dealer)))
    }

    /// Asks for a move, and gives hints until one comes. `None` if the player quits.
    fn choose(&mut self, turn: &Turn) -> io::Result<Option<Move>> {
        let locale = self.locale;
        if turn.moves.has(Move::Insure) {
            self.say(t!(locale, "insurance-offer", stake = locale.chips(self.bet * Move::Insure.stake())))?;
        }
        let question = self.prompt(turn);
        let read = |word: &str| {
            if HINT.contains(&word) {
                return Some(Answer::Hint);
            }
            let is_meant =
                |&choice: &Move| word == choice.to_string() || word == locale.move_name(choice) || means(word, choice);
            turn.moves.iter().find(is_meant).map(Answer::Move)
        };
        loop {
            match self.ask(&question, read)? {
                Some(Answer::Hint) => self.show_hint(turn)?,
                Some(Answer::Move(choice)) => return Ok(Some(choice)),
                None => return Ok(None),
            }
        }
    }

    fn prompt(&self, turn: &Turn) -> String {
        let locale = self.locale;
        if turn.moves.has(Move::Insure) {
            return t!(locale, "play-insure");
        }
        if !turn.moves.has(Move::Hit) {
            return t!(locale, "play-resplit");
        }
        let other_moves = turn.moves.iter().filter_map(|choice| match choice {
            Move::Double => Some(t!(locale, "play-double")),
            Move::Split => Some(t!(locale, "play-split")),
            Move::Surrender => Some(t!(locale, "play-surrender")),
            Move::Hit | Move::Stand | Move::Insure | Move::Decline => None,
        });
        t!(locale, "play-draw", more = other_moves.map(|words| format!(", {words}")).collect::<String>())
    }

    fn show_hint(&mut self, turn: &Turn) -> io::Result<()> {
        match Odds::of(&self.rules).advise(turn) {
            Some(advice) => self.say(view::coach::advice_lines(self.locale, &advice, Some(self.bet)).join("\n  ")),
            None => self.say(t!(self.locale, "no-advice")),
        }
    }

    /// Repeats the question until `read` accepts the answer. `None` at the end of input, or if the player quits.
    fn ask<T>(&mut self, question: &str, read: impl Fn(&str) -> Option<T>) -> io::Result<Option<T>> {
        loop {
            write!(self.out, "{question} ")?;
            self.out.flush()?;
            let mut line = Vec::new();
            let has_ended = io::stdin().lock().take(MAX_ANSWER_BYTES).read_until(b'\n', &mut line)? == 0;
            // A terminal echoes the newline that was typed. After piped input, or at its end, one must be printed.
            if has_ended || !io::stdin().is_terminal() {
                self.say("")?;
            }
            let word = text::normalise(&text::decode(&line)).trim().to_lowercase();
            if has_ended || QUIT.contains(&word.as_str()) {
                return Ok(None);
            }
            if let Some(answer) = read(&word) {
                return Ok(Some(answer));
            }
            self.say(t!(self.locale, "play-unclear"))?;
        }
    }

    /// A card as text: its full name in Korean, as Korean players say it, and its short symbol in English.
    fn card(&self, card: Card) -> String {
        match self.locale.language {
            Language::English => card.to_string(),
            Language::Korean => self.locale.card_name(card),
        }
    }

    fn hand(&self, hand: &Hand) -> String {
        let separator = match self.locale.language {
            Language::English => " ",
            Language::Korean => ", ",
        };
        self.locale.hand(hand, separator, |card| self.card(card))
    }

    fn say(&mut self, line: impl Display) -> io::Result<()> {
        writeln!(self.out, "{line}")?;
        self.out.flush()
    }
}
