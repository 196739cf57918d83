//! The answer to a card list.

use std::io::Write;

use super::picture::{Line, Plot};
use super::voice::{grouped, quote};
use super::{File, Message, Tone, Voice, t};
use crate::analysis::list::{List, Note};
use crate::analysis::{Course, Played, Terms};
use crate::rules::Hand;

/// The rounds in the message itself. Their lines, at the longest, still fit an embed.
const SHOWN_ROUNDS: usize = 20;
const SHOWN_LETTERS: usize = 2400;
/// With more lists than this, each gets one line.
const IN_FULL: usize = 8;

pub fn lists(voice: &Voice, lists: &[List], terms: &Terms, upload_limit: usize) -> Message {
    let courses: Vec<Course> = lists.iter().map(|list| Course::play(&list.cards, terms)).collect();
    let mut message = Message::default();
    let mut lines = Vec::new();
    let mut shown = 0;
    if let ([list], [course]) = (lists, &courses[..]) {
        lines.extend([t!(voice, "list-money", money = voice.chips(course.money())), summary(voice, list, course)]);
        let rounds = terms
            .rounds(&list.cards)
            .take(SHOWN_ROUNDS)
            .zip(1..)
            .map(|(played, number)| trace_line(voice, number, &played));
        let fitting = rounds.scan(0, |letters, line| {
            *letters += line.chars().count() + 1;
            (*letters < SHOWN_LETTERS).then_some(line)
        });
        let rounds: Vec<String> = fitting.collect();
        shown = rounds.len();
        lines.extend((shown > 0).then(|| format!("```\n{}\n```", rounds.join("\n"))));
        message.tone = Tone::of(course.money());
    } else {
        for ((list, course), number) in lists.iter().zip(&courses).zip(1..) {
            lines.push(t!(
                voice,
                "list-numbered",
                number = number,
                money = voice.chips(course.money()),
                cards = grouped(course.cards),
                rounds = grouped(course.rounds())
            ));
            message.fields.extend(
                (lists.len() <= IN_FULL)
                    .then(|| (t!(voice, "list-name", number = number), summary(voice, list, course))),
            );
        }
    }
    let all: usize = courses.iter().map(Course::rounds).sum();
    if all > shown {
        let (bytes, kept) = csv(lists, terms, upload_limit);
        lines.push(t!(
            voice,
            if kept < all { "list-csv-cut" } else { "list-csv" },
            kept = grouped(kept),
            all = grouped(all)
        ));
        message.file = Some(File { name: "rounds.csv", alt: t!(voice, "list-csv-alt"), bytes });
    }
    let plot = plot(lists, &courses, terms);
    if let [_] = lists {
        message.fields.push((
            t!(voice, "list-rivals"),
            plot.lines.iter().map(|line| line.name.as_str()).collect::<Vec<_>>().join(" · "),
        ));
    }
    message.picture = Some(File { name: "money.png", alt: t!(voice, "list-alt"), bytes: plot.png() });
    message.footer =
        Some(t!(voice, "terms", rules = terms.rules, strategy = terms.strategy, bet = grouped(terms.bet.get())));
    message.text = lines.join("\n");
    message
}

fn summary(voice: &Voice, list: &List, course: &Course) -> String {
    let ([wins, losses, pushes], (low, high)) = (course.record().map(grouped), course.range());
    let counts = t!(
        voice,
        "list-summary",
        cards = grouped(course.cards),
        rounds = grouped(course.rounds()),
        wins = wins,
        blackjacks = grouped(course.blackjacks),
        losses = losses,
        pushes = pushes,
        high = grouped(high),
        low = grouped(low),
    );
    let notes = list.notes.iter().map(|noted| note(voice, noted));
    std::iter::once(counts).chain(void_round(voice, list, course)).chain(notes).collect::<Vec<_>>().join("\n")
}

pub fn void_round(voice: &Voice, list: &List, course: &Course) -> Option<String> {
    let left: Vec<String> = list.cards[course.cards - course.unused..].iter().map(ToString::to_string).collect();
    (course.unused > 0).then(|| t!(voice, "list-void", round = grouped(course.rounds() + 1), cards = left.join(" ")))
}

pub fn note(voice: &Voice, note: &Note) -> String {
    match note {
        Note::Title(title) => t!(voice, "note-title", title = quote(title)),
        Note::Answer(heading) => t!(voice, "note-answer", heading = quote(heading)),
        Note::Joined => t!(voice, "note-joined"),
        Note::Count(number) => t!(voice, "note-count", number = number),
        Note::NotCount(number) => t!(voice, "note-not-count", number = number),
    }
}

pub fn trace_line(voice: &Voice, number: usize, Played { round, net, money }: &Played) -> String {
    let hands: Vec<String> = round.seats()[0].hands().iter().map(|held| voice.ranks(&held.hand)).collect();
    let outcomes: Vec<String> = round.results(0).map(|(outcome, _)| voice.outcome(outcome)).collect();
    let (hands, dealer, outcomes) = (hands.join(" / "), voice.ranks(round.dealer()), outcomes.join(" / "));
    format!("{number}. {hands} vs {dealer}: {outcomes} {net:+} → {money}")
}

/// One list under each named strategy, or the first lists under the one that was asked for.
pub fn plot(lists: &[List], courses: &[Course], terms: &Terms) -> Plot {
    let line = |name: &dyn std::fmt::Display, course: &Course| {
        let name = format!("{name} {}", grouped(format_args!("{:+}", course.money())));
        Line::thinned(name, course.rounds(), course.path().map(|money| money.as_f64()))
    };
    let lines = match (lists, courses) {
        ([list], [course]) => {
            let rivals = terms.rivals().map(|rival| line(&rival.strategy, &Course::play(&list.cards, &rival)));
            std::iter::once(line(&terms.strategy, course)).chain(rivals).collect()
        }
        _ => courses
            .iter()
            .zip(1..=Plot::MAX_LINES)
            .map(|(course, number)| line(&format_args!("#{number}"), course))
            .collect(),
    };
    Plot { lines, band: None }
}

/// As many rounds as fit in `limit` bytes, and how many those are. No cell holds a user's text or needs quotes.
fn csv(lists: &[List], terms: &Terms, limit: usize) -> (Vec<u8>, usize) {
    let mut out = b"list,round,player,player_total,dealer,dealer_total,result,net,money\n".to_vec();
    let mut kept = 0;
    for (list, which) in lists.iter().zip(1..) {
        for (played, number) in terms.rounds(&list.cards).zip(1..) {
            let before = out.len();
            if csv_row(&mut out, which, number, &played).is_err() || out.len() > limit {
                out.truncate(before);
                return (out, kept);
            }
            kept += 1;
        }
    }
    (out, kept)
}

fn csv_row(
    out: &mut Vec<u8>,
    list: usize,
    number: usize,
    Played { round, net, money }: &Played,
) -> std::io::Result<()> {
    // Hands are parted by " | ", which no spreadsheet takes for a date.
    let part = |place: usize| if place == 0 { "," } else { " | " };
    let cards = |out: &mut Vec<u8>, lead: &str, hand: &Hand| {
        hand.cards()
            .iter()
            .enumerate()
            .try_for_each(|(place, card)| write!(out, "{}{}", if place == 0 { lead } else { " " }, card.rank))
    };
    let hands = || round.seats()[0].hands().iter().enumerate();
    write!(out, "{list},{number}")?;
    hands().try_for_each(|(place, held)| cards(out, part(place), &held.hand))?;
    hands().try_for_each(|(place, held)| write!(out, "{}{}", part(place), held.hand.total().points()))?;
    cards(out, ",", round.dealer())?;
    write!(out, ",{}", round.dealer().total().points())?;
    round
        .results(0)
        .enumerate()
        .try_for_each(|(place, (outcome, _))| write!(out, "{}{}", part(place), outcome.name()))?;
    writeln!(out, ",{net},{money}")
}
