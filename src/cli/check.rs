//! `check`: tests someone's solution to the card-list problem, and explains the first list that it gets wrong.

use std::io::Write;
use std::mem::discriminant;

use indicatif::ProgressBar;
use serde_json::json;

use super::Failure;
use super::args::{Check, InputForm};
use super::solution::{self, Outcome};
use crate::analysis::{List, ListResult, ListTerms, PlayedList, Strategy, Terms, shorter_lists, test_lists};
use crate::rules::{Bet, Rank, Rules};
use crate::view::{self, Locale, t};

/// A list that the program gets wrong.
struct Difference {
    played: PlayedList,
    got: Outcome,
}

impl Difference {
    /// A list that ends in mid-round would hide the rule that a whole round shows.
    fn is_of_the_kind_of(&self, longer: &Self) -> bool {
        let ends_no_worse = self.played.result.unused == 0 || longer.played.result.unused > 0;
        ends_no_worse && discriminant(&self.got) == discriminant(&longer.got)
    }
}

/// Prints that every list passed, or the shortest one found that does not.
pub(super) fn run(args: &Check, locale: &Locale, out: &mut impl Write) -> Result<(), Failure> {
    let terms = ListTerms::Chart(Terms::new(Rules::CLASSIC, Strategy::Simple, Bet::default()));
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let Some(difference) = runtime.block_on(find_difference(args, &terms))? else {
        if args.json {
            return Ok(writeln!(out, "{}", json!({ "passed": args.lists }))?);
        }
        return Ok(writeln!(out, "{}", t!(locale, "check-passed", lists = args.lists))?);
    };
    if args.json {
        writeln!(out, "{}", to_json(&difference))?;
    } else {
        print_difference(args, &difference, &terms, locale, out)?;
    }
    out.flush()?;
    Err(Failure::Reported)
}

async fn find_difference(args: &Check, terms: &ListTerms) -> Result<Option<Difference>, Failure> {
    let bar = ProgressBar::new(args.lists as u64);
    let mut found = None;
    for cards in test_lists(args.seed).take(args.lists) {
        found = try_list(args, terms, cards).await?;
        if found.is_some() {
            break;
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    match found {
        Some(difference) => shrink(args, terms, difference).await.map(Some),
        None => Ok(None),
    }
}

/// Takes cards out for as long as the program goes on failing in the same way.
async fn shrink(args: &Check, terms: &ListTerms, mut difference: Difference) -> Result<Difference, Failure> {
    // Each try at a program that hangs would take the whole time limit.
    'shorter: while difference.got != Outcome::Hung {
        let cards = difference.played.list.cards.clone();
        for shorter in shorter_lists(&cards) {
            match try_list(args, terms, shorter).await? {
                Some(found) if found.is_of_the_kind_of(&difference) => {
                    difference = found;
                    continue 'shorter;
                }
                Some(Difference { got: Outcome::Hung, .. }) => break,
                _ => {}
            }
        }
        break;
    }
    Ok(difference)
}

async fn try_list(args: &Check, terms: &ListTerms, cards: Vec<Rank>) -> Result<Option<Difference>, Failure> {
    let cannot_start = |error| Failure::Unusable(format!("cannot run {}: {error}", args.program[0]));
    let got = solution::run(args, &cards).await.map_err(cannot_start)?;
    let result = ListResult::play(&cards, terms);
    let is_right = got == Outcome::Printed(result.money().as_f64());
    Ok((!is_right).then(|| Difference { played: PlayedList { list: List::of(cards), result }, got }))
}

fn print_difference(
    args: &Check,
    Difference { played, got }: &Difference,
    terms: &ListTerms,
    locale: &Locale,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let happened = match got {
        Outcome::Printed(number) => t!(locale, "check-printed", got = number.to_string()),
        Outcome::NoNumber => t!(locale, "check-no-number"),
        Outcome::Crashed(status) => t!(locale, "check-crashed", status = status.to_string()),
        Outcome::Hung => t!(locale, "check-hung", seconds = args.timeout),
        Outcome::Flooded => t!(locale, "check-flooded"),
    };
    writeln!(out, "{}\n\n{}", t!(locale, "check-input"), solution::input_for(&played.list.cards, args.input))?;
    writeln!(out, "{} {happened}", t!(locale, "check-expected", money = played.result.money().to_string()))?;
    if args.input == InputForm::Counted {
        writeln!(out, "{}", t!(locale, "check-other-input"))?;
    }
    for round in view::explanation::rounds(locale, played, terms) {
        writeln!(out, "\n{round}")?;
    }
    Ok(())
}

fn to_json(Difference { played, got }: &Difference) -> serde_json::Value {
    let cards: Vec<u8> = played.list.cards.iter().map(|rank| rank.number()).collect();
    let (number, problem) = match *got {
        Outcome::Printed(number) if number.fract() == 0.0 => (json!(number as i64), "wrong answer"),
        Outcome::Printed(number) => (json!(number), "wrong answer"),
        Outcome::NoNumber => (json!(null), "no number"),
        Outcome::Crashed(_) => (json!(null), "crashed"),
        Outcome::Hung => (json!(null), "hung"),
        Outcome::Flooded => (json!(null), "flooded"),
    };
    json!({ "cards": cards, "expected": played.result.money(), "got": number, "problem": problem })
}
