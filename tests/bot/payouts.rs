//! Every way that a round can end, paid into a real wallet.

use blackjack_bot::casino::play::Deal;
use blackjack_bot::casino::settings::Configure;
use blackjack_bot::rules::Move::{Decline, Double, Hit, Insure, Split, Stand, Surrender};
use blackjack_bot::rules::{Bet, Chips, Move};
use blackjack_bot::store::EventId;
use futures_util::StreamExt;

use crate::standin::TestDatabase;
use crate::test_casino::{TestCasino, dealt};

on_both!(
    every_combination_is_paid_at_the_smallest_bet,
    every_combination_is_paid_at_the_largest_bet,
    a_real_shuffle_with_four_winning_hands_is_paid_in_full,
);

/// How a hand that begins with an 8 goes on. Its results are in bets, against the dealer's 18 and against a bust.
struct Ending {
    cards: &'static str,
    choice: Move,
    against_18: i64,
    against_bust: i64,
}

const ENDINGS: [Ending; 8] = [
    Ending { cards: "A", choice: Stand, against_18: 1, against_bust: 1 },
    Ending { cards: "T", choice: Stand, against_18: 0, against_bust: 1 },
    Ending { cards: "9", choice: Stand, against_18: -1, against_bust: 1 },
    Ending { cards: "TT", choice: Hit, against_18: -1, against_bust: -1 },
    Ending { cards: "29", choice: Double, against_18: 2, against_bust: 2 },
    Ending { cards: "28", choice: Double, against_18: 0, against_bust: 2 },
    Ending { cards: "27", choice: Double, against_18: -2, against_bust: 2 },
    Ending { cards: "5T", choice: Double, against_18: -2, against_bust: -2 },
];

struct Case {
    cards: String,
    moves: Vec<Move>,
    /// In tenths of the bet.
    net: i64,
}

/// Every choice of one to four endings. Their order changes no payout.
fn combinations() -> Vec<Vec<usize>> {
    let mut all: Vec<Vec<usize>> = (0..ENDINGS.len()).map(|first| vec![first]).collect();
    let mut next = 0;
    while let Some(shorter) = all.get(next).filter(|shorter| shorter.len() < 4).cloned() {
        all.extend((shorter[shorter.len() - 1]..ENDINGS.len()).map(|more| [&shorter[..], &[more]].concat()));
        next += 1;
    }
    all
}

/// The dealer shows an ace, and has a soft 18 or a soft 16 that busts.
fn case(endings: &[usize], insurance: Move, dealer_busts: bool) -> Case {
    let endings: Vec<&Ending> = endings.iter().map(|&index| &ENDINGS[index]).collect();
    let splits = endings.len() - 1;
    let players_cards = "8".repeat(splits) + &endings.iter().map(|ending| ending.cards).collect::<String>();
    let (second, drawn) = players_cards.split_at(1);
    let hole = if dealer_busts { "5" } else { "7" };
    let result = |ending: &&Ending| if dealer_busts { ending.against_bust } else { ending.against_18 };
    Case {
        cards: format!("8{hole}{second}A{drawn}TT"),
        moves: [vec![insurance], vec![Split; splits], endings.iter().map(|ending| ending.choice).collect()].concat(),
        net: 10 * endings.iter().map(result).sum::<i64>() - if insurance == Insure { 5 } else { 0 },
    }
}

fn cases() -> Vec<Case> {
    let short: [(&str, &[Move], i64); 10] = [
        ("A9K7", &[], 15),
        ("A9KA", &[Decline], 15),
        ("A9KA", &[Insure], 10),
        ("AKKA", &[Decline], 0),
        ("AKKA", &[Insure], 10),
        ("9K9A", &[Decline], -10),
        ("9K9A", &[Insure], 0),
        ("T96T", &[Surrender], -5),
        ("T96A", &[Insure, Surrender], -10),
        ("A9A8KK", &[Split], 20),
    ];
    let mut cases: Vec<Case> =
        short.into_iter().map(|(cards, moves, net)| Case { cards: cards.into(), moves: moves.into(), net }).collect();
    for endings in combinations() {
        for insurance in [Insure, Decline] {
            cases.extend([false, true].map(|dealer_busts| case(&endings, insurance, dealer_busts)));
        }
    }
    cases
}

async fn every_combination_is_paid(database: TestDatabase, bet: Bet) {
    let test = &TestCasino::open(database).await;
    test.configure(Configure { max_bet: Some(Bet::MAX.get()), ..Configure::default() }).await;
    let play = async |(case, player): (Case, u64)| {
        test.stack(player, &case.cards).await;
        let deal = Deal { bet: Some(bet.get().to_string()), rules: Some("casino".into()), private: false };
        let mut round = dealt(test.board(player, deal).await);
        for &choice in &case.moves {
            round = test.play(player, choice).await;
        }
        let net = Chips::from_tenths(bet.get() * case.net);
        assert_eq!(bet * round.sight.result(0).unwrap().net, net, "{}", case.cards);
        assert_eq!(round.seats[0].balance, Some(net), "{}", case.cards);
    };
    let cases = cases();
    assert_eq!(cases.len(), 10 + 4 * (8 + 36 + 120 + 330));
    futures_util::stream::iter(cases.into_iter().zip(100..)).for_each_concurrent(32, play).await;
    test.audit();
}

async fn every_combination_is_paid_at_the_smallest_bet(database: TestDatabase) {
    every_combination_is_paid(database, Bet::MIN).await;
}

async fn every_combination_is_paid_at_the_largest_bet(database: TestDatabase) {
    every_combination_is_paid(database, Bet::MAX).await;
}

async fn a_real_shuffle_with_four_winning_hands_is_paid_in_full(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    test.ask(2, blackjack_bot::casino::fairness::AskFairness::default()).await.unwrap();
    test.database.sql(&format!("UPDATE wallets SET secrets_left = 1, last_secret = '{}'", "ab".repeat(32))).await;
    test.restart();
    let mut caller = test.caller(2);
    caller.event = EventId(121);
    test.casino.ask(&caller, &Deal { bet: None, rules: Some("casino".into()), private: false }).await.unwrap();
    for choice in [Split, Double, Split, Double, Split, Double, Stand] {
        test.play(2, choice).await;
    }
    assert_eq!(test.balance(2), Chips::whole(14));
    test.database.audit();
}
