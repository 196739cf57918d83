//! A seeded run of the whole service, beside a model that knows only what players were told.

use std::collections::BTreeMap;

use blackjack_bot::casino::{Answer, Board, Caller, Changes, Reply, Request, Step, audit};
use blackjack_bot::rules::{Chips, Move};
use blackjack_bot::store::{Cursor, GuildId, Language, Ranking, RoundId, Settings, UserId};
use blackjack_bot::view::{self, Problem, Voice};
use futures_util::future::join_all;
use rand::prelude::*;

use crate::house::House;
use crate::standin::Place;

on_both!(the_books_match_a_simple_model);

const PLAYERS: std::ops::Range<u64> = 2..9;
const GUILDS: [u64; 3] = [0, 12, 13];

#[derive(Default)]
struct Model {
    /// In tenths. Every wallet starts at 0 here, or lower after an erasure.
    balances: BTreeMap<(GuildId, UserId), i64>,
    erased: BTreeMap<(GuildId, UserId), i64>,
    /// What each seat of a round has gained so far: minus its stake, and at the end its net result.
    rounds: BTreeMap<RoundId, Vec<i64>>,
    /// Minus what each player has in an open round.
    staked: BTreeMap<(GuildId, UserId), i64>,
    /// Buttons that were shown, with their server and a player who may press them.
    buttons: Vec<(u64, u64, Step)>,
    finished: usize,
}

impl Model {
    fn add(&mut self, guild: GuildId, player: UserId, chips: Chips) {
        let start = self.erased.get(&(guild, player)).copied().unwrap_or(0).min(0);
        *self.balances.entry((guild, player)).or_insert(start) += chips.tenths();
    }

    fn see(&mut self, guild: GuildId, board: &Board) {
        let scene = match board {
            Board::Round(scene) => scene,
            Board::Lobby(lobby) => {
                lobby.players.iter().for_each(|&player| self.add(guild, player, Chips::ZERO));
                return self.buttons.push((guild.0, lobby.players[0].0, Step { round: lobby.table.round, moves: 0 }));
            }
            Board::Closed { .. } => return,
        };
        let gains = scene.seats.iter().enumerate().map(|(place, seat)| {
            (seat.bet * scene.sight.result(place).map_or(-scene.sight.seats[place].staked(), |result| result.net))
                .tenths()
        });
        let gains: Vec<i64> = gains.collect();
        let before = self.rounds.insert(scene.step.round, gains.clone()).unwrap_or(vec![0; 7]);
        for ((seat, gain), before) in scene.seats.iter().zip(gains).zip(before) {
            self.add(guild, seat.player.unwrap(), Chips::from_tenths(gain - before));
            self.staked.insert((guild, seat.player.unwrap()), if scene.sight.turn().is_some() { gain } else { 0 });
        }
        self.finished += usize::from(scene.sight.turn().is_none());
        self.buttons.push((
            guild.0,
            scene.seats[scene.sight.turn().map_or(0, |turn| turn.seat)].player.unwrap().0,
            scene.step,
        ));
    }

    fn hear(&mut self, caller: &Caller, reply: &Reply) {
        let guild = caller.guild;
        match *reply {
            Reply::Opened(ref board) | Reply::Changed(ref board) => self.see(guild, board),
            Reply::Daily { amount, .. } => self.add(guild, caller.player, amount),
            Reply::Fairness { .. } => self.add(guild, caller.player, Chips::ZERO),
            Reply::Adjusted { player, amount, .. } => self.add(guild, player, amount),
            Reply::Gave { from, to, amount, balance } => {
                assert!(balance >= Chips::ZERO && amount > Chips::ZERO);
                self.add(guild, from, -amount);
                self.add(guild, to, amount);
            }
            Reply::NewSeason => {
                for (key, balance) in self.balances.iter_mut().filter(|(key, _)| key.0 == guild) {
                    *balance = self.staked.get(key).copied().unwrap_or(0);
                }
            }
            Reply::Forgotten => self.erased.extend(self.balances.extract_if(.., |key, _| key.1 == caller.player)),
            _ => {}
        }
    }

    fn request(&self, house: &House, random: &mut StdRng) -> (Caller, Request) {
        let recent = &self.buttons[self.buttons.len().saturating_sub(6)..];
        let (guild, player) = (*GUILDS.choose(random).unwrap(), random.random_range(PLAYERS));
        let (at, owner, step) = recent.choose(random).copied().unwrap_or((12, 2, Step { round: RoundId(1), moves: 0 }));
        let mut pick = |texts: &[&str]| Some(texts.choose(random).unwrap().to_string());
        let (bet, rules) = (
            pick(&["1", "2", "5", "5", "7", "half", "all", "0"]),
            pick(&["classic", "casino", "casino decks=1 blackjack=6:5"]),
        );
        let (amount, language) = (pick(&["3", "40", "-7"]).unwrap(), pick(&["ko", "auto"]));
        let (other, choice) = (UserId(random.random_range(PLAYERS)), *Move::ALL.choose(random).unwrap());
        let (guild, player, request) = match random.random_range(0..64) {
            0..7 => (guild, player, Request::Deal { bet, rules }),
            7..22 => (at, owner, Request::Move(choice, Some(step))),
            22..30 => {
                (guild, player, Request::Move(*[Move::Stand, Move::Decline, choice].choose(random).unwrap(), None))
            }
            30..33 => (guild, player, Request::Table { bet, rules }),
            33..39 => (at, player, Request::Join(step.round)),
            39 => (at, player, Request::Leave(step.round)),
            40..42 => (at, owner, Request::Start(step.round)),
            42..44 => (at, owner, Request::Again(step.round)),
            44 => (at, owner, Request::Hint(step.round)),
            45 => (at, owner, Request::Review(step.round)),
            46 => (guild, player, Request::Move(choice, Some(step))),
            47..49 => (guild, player, Request::Daily),
            49..52 => (guild, player, Request::Give { to: other, is_bot: false, amount }),
            52..54 => (guild, player, Request::Adjust { of: other, is_bot: false, amount, reason: bet }),
            54 => (
                guild,
                player,
                Request::Settings(Box::new(Changes {
                    debt: Some(random.random_bool(0.7)),
                    language,
                    ..Changes::default()
                })),
            ),
            55 => (guild, player, Request::Season(Some(random.random_range(1..4)))),
            56 => (guild, player, Request::Forget(Some(UserId(player)))),
            57 => (guild, player, Request::Verify { hand: Some(step.round.to_string()), seed: bet }),
            58 => (guild, player, Request::Stats(Some(other))),
            59 => (guild, player, Request::History(None, Cursor::NEWEST)),
            60 => (guild, player, Request::Leaderboard(*Ranking::ALL.choose(random).unwrap(), 0)),
            61 => (guild, player, Request::Balance(Some(other))),
            _ => (guild, player, Request::Help),
        };
        (house.caller(guild, player), request)
    }

    fn check(&self, house: &House) {
        let (findings, wallets) = house.read(|tx| {
            let wallets = PLAYERS.map(|player| tx.wallets_of(UserId(player))).collect::<Result<Vec<_>, _>>()?;
            Ok((audit(tx)?.findings, wallets.concat()))
        });
        assert_eq!(findings, [""; 0]);
        assert_eq!(
            wallets
                .iter()
                .map(|wallet| ((wallet.guild, wallet.player), wallet.balance.tenths()))
                .collect::<BTreeMap<_, _>>(),
            self.balances
        );
    }
}

/// A missing message or argument panics in a test build.
fn word(settings: &Settings, outcome: &Result<Reply, blackjack_bot::casino::Refusal>) {
    let voice = Voice::new(Language::English, settings);
    let message = outcome.as_ref().map_or_else(
        |refusal| Problem::from(refusal.clone()).message(&voice),
        |reply| view::reply(&voice, settings, reply),
    );
    assert!(!message.text.is_empty());
}

async fn the_books_match_a_simple_model(place: Place) {
    let (mut house, mut model, mut random) = (House::open(place), Model::default(), StdRng::seed_from_u64(6));
    let (twin, mut faults) = (house.twin(), 0);
    for step in 0..1600 {
        house.pass(if step % 300 == 299 { 86_400 } else { random.random_range(0..6) });
        let restarted = random.random_bool(0.02);
        if restarted {
            house.casino = house.twin();
        }
        for board in house.tick(&house.casino, restarted).await {
            model.see(board.table().unwrap().guild, &board);
        }
        let broken = random.random_bool(0.1);
        if broken {
            house.place.sql("ALTER TABLE ledger RENAME TO lost").await;
        }
        // One request from up to three events, or one event up to three times, at two processes at once.
        let (caller, request) = model.request(&house, &mut random);
        let copies = [1, 1, 1, 2, 3].choose(&mut random).unwrap();
        let repeats = random.random_bool(0.5)
            || !matches!(request, Request::Give { .. } | Request::Daily | Request::Move(_, Some(_)));
        let callers: Vec<Caller> = (0..*copies)
            .map(|_| if repeats { caller } else { house.caller(caller.guild.0, caller.player.0) })
            .collect();
        let casinos = [&house.casino, &twin].into_iter().cycle().skip(step % 2);
        for served in join_all(
            callers.iter().zip(casinos).map(|(&caller, casino)| casino.serve(caller, request.clone(), |answer| answer)),
        )
        .await
        {
            match served {
                Ok(Some(Answer { settings, outcome })) => {
                    word(&settings, &outcome);
                    outcome.iter().for_each(|reply| model.hear(&caller, reply));
                }
                Ok(None) => assert!(repeats && *copies > 1),
                Err(fault) => {
                    assert!(broken, "{fault}");
                    faults += 1;
                }
            }
        }
        if broken {
            house.place.sql("ALTER TABLE lost RENAME TO ledger").await;
        }
        model.check(&house);
    }
    assert!(
        model.finished > 50 && faults > 5 && !model.erased.is_empty(),
        "{} rounds, {faults} faults",
        model.finished
    );
}
