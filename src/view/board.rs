//! A hand, a table or a lobby as a message. Its text alone carries the whole state.

use super::voice::{grouped, mention, relative};
use super::{Button, Emphasis, File, Message, Press, Tone, Voice, picture, t};
use crate::casino::{Board, Closed, Lobby, RoundView, SeatView};
use crate::rules::{Bet, Card, Dealer, Hand, Move, Round};
use crate::store::{Language, Settings, UserId};

/// Discord's limit on alt text.
const ALT_TEXT: usize = 1024;

/// A table speaks its host's language, whoever presses.
pub fn board(own: Language, settings: &Settings, board: &Board) -> Message {
    let voice = &Voice::new(board.table().map_or(own, |table| table.language), settings);
    match board {
        Board::Lobby(open) => lobby(voice, open),
        Board::Round(scene) => round(voice, scene),
        Board::Closed(Closed { table, left_out, called_off }) => {
            let why = if *called_off { t!(voice, "called-off", id = table.round) } else { t!(voice, "table-closed") };
            let lines = std::iter::once(why).chain(left_out_line(voice, left_out));
            Message { tone: Tone::Even, ..Message::public(lines.collect::<Vec<_>>().join("\n")) }
        }
    }
}

fn lobby(voice: &Voice, Lobby { table, rules, players, commitment, secret_renewed, .. }: &Lobby) -> Message {
    let seats = players.iter().enumerate().map(|(place, &player)| match place {
        0 => format!("1. {} · {}", mention(player), t!(voice, "host")),
        _ => format!("{}. {}", place + 1, mention(player)),
    });
    let deadline = table.deadline.map(relative).unwrap_or_default();
    let buttons = [
        (Press::Join(table.round), "join", Emphasis::Main),
        (Press::Leave(table.round), "leave", Emphasis::Quiet),
        (Press::Deal(table.round), "deal", Emphasis::Main),
    ];
    Message {
        title: Some(t!(voice, "table-title")),
        text: std::iter::once(t!(voice, "lobby", bet = voice.chips(table.bet.chips()), deadline = deadline))
            .chain(secret_renewed.then(|| t!(voice, "secret-renewed")))
            .collect::<Vec<_>>()
            .join("\n"),
        fields: vec![
            (
                t!(voice, "lobby-seats", taken = players.len(), most = Round::MAX_SEATS),
                seats.collect::<Vec<_>>().join("\n"),
            ),
            (t!(voice, "rules-title", rules = rules), voice.rules(rules)),
        ],
        footer: Some(t!(voice, "footer-commitment", commitment = commitment)),
        rows: vec![
            buttons.map(|(press, name, emphasis)| press.button(t!(voice, format!("button-{name}")), emphasis)).into(),
        ],
        ..Message::default()
    }
}

fn round(voice: &Voice, scene: &RoundView) -> Message {
    let (sight, shared) = (&scene.sight, scene.table.is_some());
    let bets: Vec<Bet> = scene.seats.iter().map(|seat| seat.bet).collect();
    let net = sight.result(0).zip(bets.first()).filter(|_| !shared).map(|(result, &bet)| bet * result.net);
    let mut fields =
        vec![(t!(voice, "dealer"), dealer(voice, scene, |hand| voice.hand(hand), |card| card.to_string()))];
    fields.extend(scene.seats.iter().enumerate().map(|(place, sitter)| seat(voice, scene, place, sitter)));
    let commitment = if net.is_some() { "footer-next" } else { "footer-commitment" };
    let hand = t!(voice, "footer-hand", id = scene.step.round, rules = sight.rules);
    Message {
        title: Some(
            net.map_or_else(|| t!(voice, if shared { "table-title" } else { "hand-title" }), |net| voice.verdict(net)),
        ),
        text: status(voice, scene)
            .into_iter()
            .chain(left_out_line(voice, &scene.left_out))
            .chain(scene.secret_renewed.then(|| t!(voice, "secret-renewed")))
            .collect::<Vec<_>>()
            .join("\n"),
        fields,
        footer: Some(format!("{hand}\n{}", t!(voice, commitment, commitment = scene.commitment))),
        tone: net.map_or(Tone::Plain, Tone::of),
        picture: Some(File {
            name: "table.png",
            alt: alt_text(voice, scene),
            bytes: picture::table(sight, &bets, shared),
        }),
        rows: buttons(voice, scene),
        ..Message::default()
    }
}

fn name(voice: &Voice, sitter: &SeatView) -> String {
    sitter.player.map_or_else(|| t!(voice, "erased-player"), mention)
}

fn status(voice: &Voice, scene: &RoundView) -> Vec<String> {
    let Some(first) = scene.seats.first() else { return Vec::new() };
    let bet = voice.chips(first.bet.chips());
    let mut lines = vec![match scene.table {
        Some(_) => t!(voice, "table-bet", bet = bet),
        None => t!(voice, "solo-bet", player = name(voice, first), bet = bet),
    }];
    if let Some(turn) = scene.sight.turn() {
        if let Some(deadline) = scene.table.as_ref().and_then(|table| table.deadline) {
            lines.push(t!(
                voice,
                "table-turn",
                player = name(voice, &scene.seats[turn.seat]),
                deadline = relative(deadline)
            ));
        }
        if turn.moves.has(Move::Insure) {
            lines.push(t!(voice, "insurance-offer", stake = voice.chips(first.bet * Move::Insure.stake())));
        }
    } else if scene.table.is_none() {
        lines.extend(settlement(voice, scene, 0));
    }
    lines
}

fn settlement(voice: &Voice, scene: &RoundView, place: usize) -> Option<String> {
    let (sitter, result) = (&scene.seats[place], scene.sight.result(place)?);
    Some(t!(voice, "settlement", net = voice.net(sitter.bet * result.net), balance = voice.chips(sitter.balance?)))
}

fn dealer(voice: &Voice, scene: &RoundView, hand: impl Fn(&Hand) -> String, card: impl Fn(Card) -> String) -> String {
    match &scene.sight.dealer {
        Dealer::Waiting { up, .. } => t!(voice, "dealer-shows", card = card(*up)),
        Dealer::Done { hand: cards, .. } => hand(cards),
    }
}

fn seat(voice: &Voice, scene: &RoundView, place: usize, sitter: &SeatView) -> (String, String) {
    let mut lines = voice.seat_lines(&scene.sight, place, sitter.bet, |hand| voice.hand(hand));
    if scene.table.is_none() {
        return (t!(voice, "player"), lines.join("\n"));
    }
    let timed_out = if sitter.timed_out { format!(" · {}", t!(voice, "timed-out")) } else { String::new() };
    lines.insert(0, name(voice, sitter) + &timed_out);
    lines.extend(settlement(voice, scene, place));
    let active = scene.sight.turn().is_some_and(|turn| turn.seat == place);
    (format!("{}{}", if active { "▶ " } else { "" }, t!(voice, "seat", number = place + 1)), lines.join("\n"))
}

fn left_out_line(voice: &Voice, players: &[UserId]) -> Option<String> {
    let names: Vec<String> = players.iter().copied().map(mention).collect();
    (!names.is_empty()).then(|| t!(voice, "left-out", players = names.join(", "), more = voice.more_chips()))
}

fn alt_text(voice: &Voice, scene: &RoundView) -> String {
    let spoken = |hand: &Hand| voice.hand_as(hand, ", ", |card| voice.card_name(card));
    let mut text = format!("{}: {}.", t!(voice, "dealer"), dealer(voice, scene, spoken, |card| voice.card_name(card)));
    for (place, seat) in scene.sight.seats.iter().enumerate() {
        let who = if scene.table.is_some() { t!(voice, "seat", number = place + 1) } else { t!(voice, "player") };
        text +=
            &format!(" {who}: {}.", seat.hands().iter().map(|held| spoken(&held.hand)).collect::<Vec<_>>().join("; "));
    }
    text.chars().take(ALT_TEXT).collect()
}

fn buttons(voice: &Voice, scene: &RoundView) -> Vec<Vec<Button>> {
    let round = scene.step.round;
    let Some(turn) = scene.sight.turn() else {
        let again = t!(voice, "button-again", bet = grouped(scene.seats.first().map_or(0, |seat| seat.bet.get())));
        return vec![vec![
            Press::Again(round).button(again, Emphasis::Main),
            Press::Review(round).button(t!(voice, "button-review"), Emphasis::Quiet),
        ]];
    };
    let moves = turn.moves.iter().map(|choice| {
        let emphasis = if choice == Move::Surrender { Emphasis::Danger } else { Emphasis::Main };
        Press::Move(choice, scene.step).button(voice.choice(choice), emphasis)
    });
    let buttons: Vec<Button> =
        moves.chain([Press::Hint(round).button(t!(voice, "button-hint"), Emphasis::Quiet)]).collect();
    // Discord's rows hold five.
    buttons.chunks(5).map(<[Button]>::to_vec).collect()
}
