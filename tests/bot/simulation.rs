//! A seeded run of the whole service in a faulty world, beside an auditor who knows only what players were told.

use std::collections::{BTreeMap, HashSet};

use blackjack_bot::casino::balances::{ConfirmBalances, ProposeBalances};
use blackjack_bot::casino::economy::{Adjust, ClaimDaily, Give};
use blackjack_bot::casino::fairness::AskFairness;
use blackjack_bot::casino::play::{Deal, MakeMove, NextBet, PlayAgain};
use blackjack_bot::casino::seasons::{EndSeason, Podium};
use blackjack_bot::casino::settings::Configure;
use blackjack_bot::casino::tables::{DealTable, Join, Leave, OpenTable, SetBet};
use blackjack_bot::casino::{
    Board, BoardChange, BoardReply, CalledOff, Caller, Casino, Request, RoundView, Step, backup, coach,
};
use blackjack_bot::input::balance_file::BalanceRow;
use blackjack_bot::rules::{Chips, Move};
use blackjack_bot::store::{CommitError, EventId, GuildId, RoundId, Score, Stage, Store, UserId};
use futures_util::future::join_all;
use rand::prelude::*;
use strum::VariantArray;

use crate::faulty::CommitFault;
use crate::standin::TestDatabase;
use crate::test_casino::{TestCasino, blocking, stacked_shuffle};

on_both!(what_players_are_told_is_what_is_stored);

const STEPS: usize = 2_400;
const PLAYERS: std::ops::Range<u64> = 2..8;
const GUILDS: [GuildId; 3] = [GuildId(0), GuildId(12), GuildId(13)];
/// Pairs, aces, long hands, four winning doubles, and a fair shuffle.
const SHOES: [&str; 7] = [
    "#888888888888888888888888",
    "#AAAAAAAAAAAAAAAAAAAAAAAAAAAAAA",
    "#22A2A2A2A2A22A2A2A2A2",
    "#2T272A2A2A2A2A2A2A2A2A2A2A",
    "#8T87883T3T3T3T",
    "#5T57556T6T6T6T",
    "plain",
];

type Key = (GuildId, UserId);

#[derive(Clone)]
enum Action {
    Deal(Deal),
    Move(MakeMove),
    Again(RoundId),
    OpenTable(OpenTable),
    Join(RoundId),
    Leave(RoundId),
    SetBet(SetBet),
    DealTable(RoundId),
    Hint(RoundId),
    Daily,
    Give(Give),
    Adjust(Adjust),
    Configure(Configure),
    EndSeason(i64),
    /// Uploads a file of balances, in whole chips.
    Upload(Vec<(UserId, i64)>),
    Confirm(EventId),
    Forget,
    Verify(AskFairness),
}

/// What an answer says of chips.
enum Told {
    Nothing,
    Board(Box<Board>),
    /// Each player's change, with their balance after it where that is told.
    Chips(Vec<(UserId, Chips, Option<Chips>)>),
    NewSeason(Box<Podium>),
    Preview(Vec<(UserId, i64)>),
    BalancesSet(EventId, Vec<CalledOff>),
    Forgotten,
    Hint(RoundId),
}

async fn ask<R: Request>(
    casino: &Casino,
    caller: &Caller,
    request: &R,
    told: impl Fn(R::Reply) -> Told,
) -> Result<Told, CommitError> {
    Ok(casino.ask(caller, request).await?.outcome.map_or(Told::Nothing, told))
}

async fn perform(casino: &Casino, caller: &Caller, action: &Action) -> Result<Told, CommitError> {
    let board = |reply: BoardReply| match reply.change {
        BoardChange::Unchanged => Told::Nothing,
        _ => Told::Board(reply.board.into()),
    };
    let player = caller.player;
    match action {
        Action::Deal(deal) => ask(casino, caller, deal, board).await,
        Action::Move(choice) => ask(casino, caller, choice, board).await,
        Action::Again(round) => ask(casino, caller, &PlayAgain { round: *round, bet: NextBet::Same }, board).await,
        Action::OpenTable(table) => ask(casino, caller, table, board).await,
        Action::Join(round) => ask(casino, caller, &Join(*round), board).await,
        Action::Leave(round) => ask(casino, caller, &Leave(*round), board).await,
        Action::SetBet(bet) => ask(casino, caller, bet, board).await,
        Action::DealTable(round) => ask(casino, caller, &DealTable(*round), board).await,
        Action::Hint(round) => ask(casino, caller, &coach::AskHint(*round), |_| Told::Hint(*round)).await,
        Action::Daily => {
            ask(casino, caller, &ClaimDaily, |daily| Told::Chips(vec![(player, daily.amount, Some(daily.balance))]))
                .await
        }
        Action::Give(give) => {
            ask(casino, caller, give, |gift| {
                Told::Chips(vec![(gift.from.id, -gift.amount, None), (gift.to.id, gift.amount, None)])
            })
            .await
        }
        Action::Adjust(adjust) => {
            ask(casino, caller, adjust, |made| Told::Chips(vec![(made.player.id, made.amount, Some(made.balance))]))
                .await
        }
        Action::Configure(changes) => ask(casino, caller, changes, |_| Told::Nothing).await,
        Action::EndSeason(ending) => {
            let answer = casino.change(caller, EndSeason { ending: *ending, starting_balance: Chips::ZERO }).await?;
            Ok(answer.outcome.map_or(Told::Nothing, |podium| Told::NewSeason(podium.into())))
        }
        Action::Upload(rows) => {
            let row = |&(player, chips)| BalanceRow {
                number: 1,
                player,
                balance: Chips::whole(chips),
                may_be_rounded: false,
            };
            let answer = casino.change(caller, ProposeBalances(rows.iter().map(row).collect())).await?;
            Ok(answer.outcome.map_or(Told::Nothing, |_| Told::Preview(rows.clone())))
        }
        Action::Confirm(file) => {
            let answer = casino.change(caller, ConfirmBalances(*file)).await?;
            Ok(answer.outcome.map_or(Told::Nothing, |set| Told::BalancesSet(*file, set.called_off)))
        }
        Action::Forget => Ok(casino.forget(caller).await?.outcome.map_or(Told::Nothing, |()| Told::Forgotten)),
        Action::Verify(verify) => ask(casino, caller, verify, |_| Told::Chips(vec![(player, Chips::ZERO, None)])).await,
    }
}

/// A button that was shown, with a player who may press it.
#[derive(Clone)]
struct Shown {
    key: Key,
    step: Step,
    moves: Vec<Move>,
}

/// A file of balances that a manager was shown.
#[derive(Clone)]
struct Preview {
    guild: GuildId,
    file: EventId,
    rows: Vec<(UserId, i64)>,
}

/// The books, as they follow from the answers alone.
#[derive(Clone, Default)]
struct Auditor {
    /// In tenths. A wallet starts at 0, or lower after an erasure.
    balances: BTreeMap<Key, i64>,
    erased: BTreeMap<Key, i64>,
    /// The open round of each wallet that is in one, and its stake.
    staked: BTreeMap<Key, (RoundId, i64)>,
    /// The net of this season's finished hands. An erasure keeps only a loss.
    winnings: BTreeMap<Key, i64>,
    previews: Vec<Preview>,
    /// The rounds in which a player had a hint before anyone had moved.
    helped: BTreeMap<Key, RoundId>,
    /// Each wallet's ranked decisions and their cost, at the last check.
    skill: BTreeMap<Key, (i64, f64)>,
    seasons_ended: BTreeMap<GuildId, i64>,
    /// Each seat's result in the rounds that have ended since the last full check.
    results: Vec<(RoundId, Vec<Option<Chips>>)>,
    settled: HashSet<RoundId>,
    shown: Vec<Shown>,
}

/// How often each rare thing happened, to show that the run met it.
#[derive(Debug, Default)]
struct Seen {
    finished: usize,
    big_wins: usize,
    long_hands: usize,
    timeouts: usize,
    failures: usize,
    overtaken: usize,
    erasures: usize,
    called_off: usize,
    files: usize,
    helped: usize,
    restores: usize,
}

impl Auditor {
    fn add(&mut self, key: Key, tenths: i64, told_balance: Option<Chips>) {
        let start = self.erased.get(&key).copied().unwrap_or(0).min(0);
        let balance = self.balances.entry(key).or_insert(start);
        *balance += tenths;
        assert_eq!(told_balance.map_or(*balance, Chips::tenths), *balance, "{key:?}");
    }

    fn hear(&mut self, caller: &Caller, told: Told, seen: &mut Seen) {
        match told {
            Told::Nothing => {}
            Told::Board(board) => self.see(caller.guild, &board, seen),
            Told::Chips(changes) => {
                for (player, amount, balance) in changes {
                    self.add((caller.guild, player), amount.tenths(), balance);
                }
            }
            Told::NewSeason(podium) => self.begin_season(caller.guild, &podium, seen),
            Told::Preview(rows) => self.previews.push(Preview { guild: caller.guild, file: caller.event, rows }),
            Told::BalancesSet(file, called_off) => {
                self.call_off(&called_off, seen);
                let Preview { rows, .. } = self.previews.iter().find(|preview| preview.file == file).unwrap();
                for &(player, chips) in rows {
                    assert!(!self.staked.contains_key(&(caller.guild, player)), "a hand would change the new balance");
                    self.balances.insert((caller.guild, player), chips * 10);
                }
                seen.files += 1;
            }
            Told::Hint(round) => {
                if self.shown.iter().rfind(|shown| shown.step.round == round).unwrap().step.moves == 0 {
                    self.helped.insert((caller.guild, caller.player), round);
                    seen.helped += 1;
                }
            }
            Told::Forgotten => {
                self.erased.extend(self.balances.extract_if(.., |key, _| key.1 == caller.player));
                for (_, winnings) in self.winnings.iter_mut().filter(|(key, _)| key.1 == caller.player) {
                    *winnings = (*winnings).min(0);
                }
                seen.erasures += 1;
            }
        }
    }

    fn call_off(&mut self, rounds: &[CalledOff], seen: &mut Seen) {
        let is_called_off = |round: RoundId| rounds.iter().any(|called_off| called_off.round == round);
        for (key, (_, staked)) in self.staked.extract_if(.., |_, (round, _)| is_called_off(*round)) {
            *self.balances.get_mut(&key).unwrap() += staked;
        }
        seen.called_off += rounds.len();
    }

    fn begin_season(&mut self, guild: GuildId, podium: &Podium, seen: &mut Seen) {
        self.call_off(&podium.called_off, seen);
        assert!(self.staked.keys().all(|key| key.0 != guild), "a hand would count in both seasons");
        for leader in &podium.by_balance {
            assert_eq!(leader.score, Score::Chips(Chips::from_tenths(self.balances[&(guild, leader.player.id)])));
        }
        for (_, balance) in self.balances.iter_mut().filter(|(key, _)| key.0 == guild) {
            *balance = 0;
        }
        self.erased.retain(|key, _| key.0 != guild);
        self.winnings.retain(|key, _| key.0 != guild);
        *self.seasons_ended.entry(guild).or_default() += 1;
    }

    fn has_open_hand(&self, player: UserId) -> bool {
        self.staked.keys().any(|key| key.1 == player)
    }

    fn see(&mut self, guild: GuildId, board: &Board, seen: &mut Seen) {
        match board {
            Board::Round(round) => self.see_round(guild, round, seen),
            Board::Lobby(lobby) => {
                lobby.previous.iter().for_each(|round| self.see_round(guild, round, seen));
                lobby.members.iter().for_each(|member| self.add((guild, member.player.id), 0, None));
                let step = Step { round: lobby.table.round, moves: 0 };
                self.shown.push(Shown { key: (guild, lobby.members[0].player.id), step, moves: vec![Move::Hit] });
            }
            Board::Closed(_) => {}
            Board::CalledOff(round) => panic!("{round:?}"),
        }
    }

    fn see_round(&mut self, guild: GuildId, round: &RoundView, seen: &mut Seen) {
        // A table's lobby shows its last round again and again.
        if round.sight.turn().is_none() && !self.settled.insert(round.step.round) {
            return;
        }
        round.watching.iter().for_each(|player| self.add((guild, player.id), 0, None));
        seen.timeouts += usize::from(round.seats.iter().any(|seat| seat.timed_out));
        let mut nets = Vec::new();
        for (index, seat) in round.seats.iter().enumerate() {
            let key = (guild, seat.player.as_ref().unwrap().id);
            let cards = &round.sight.seats[index];
            let result = round.sight.result(index);
            let net = result.map(|result| seat.bet * result.net);
            let staked = if net.is_some() { 0 } else { (seat.bet * cards.staked()).tenths() };
            let (_, staked_before) = self.staked.remove(&key).unwrap_or_default();
            self.staked.extend(net.is_none().then_some((key, (round.step.round, staked))));
            *self.winnings.entry(key).or_default() += net.map_or(0, Chips::tenths);
            self.add(key, staked_before - staked + net.map_or(0, Chips::tenths), seat.balance);
            nets.push(net);
            seen.big_wins += usize::from(result.is_some_and(|result| result.net.bets() >= 7.0));
            seen.long_hands += usize::from(cards.hands().iter().any(|held| held.hand.cards().len() > 5));
        }
        let turn = round.sight.turns().last();
        if turn.is_none() {
            seen.finished += 1;
            self.results.push((round.step.round, nets));
        }
        let player = round.seats[turn.map_or(0, |turn| turn.seat)].player.as_ref().unwrap().id;
        let moves = turn.map_or(vec![Move::Hit], |turn| turn.moves.iter().collect());
        self.shown.push(Shown { key: (guild, player), step: round.step, moves });
    }

    async fn check(&mut self, store: &Store) {
        let results = std::mem::take(&mut self.results);
        let stored = store.read(move |db| {
            for (id, nets) in results.clone() {
                assert_eq!(db.round(id)?.unwrap().seats.iter().map(|seat| seat.net).collect::<Vec<_>>(), nets);
            }
            Ok(PLAYERS.flat_map(|player| db.wallets_of(UserId(player)).unwrap()).collect::<Vec<_>>())
        });
        let mut balances = BTreeMap::new();
        for wallet in stored.await.unwrap() {
            let key = (wallet.guild, wallet.player);
            balances.insert(key, wallet.balance().tenths());
            let staked = self.staked.get(&key).map_or(0, |(_, staked)| *staked);
            assert_eq!(wallet.winnings().map_or(0, Chips::tenths), self.winnings.get(&key).unwrap_or(&0) - staked);

            let skill = (wallet.ranked_decisions, wallet.ranked_cost);
            let before = self.skill.insert(key, skill).unwrap_or_default();
            // A season sets both to zero.
            if self.helped.contains_key(&key) && skill.0 > 0 {
                assert!(skill.0 == before.0 && skill.1 >= before.1, "help has improved {key:?}");
            }
        }
        self.helped.retain(|key, round| self.staked.get(key).is_some_and(|(open, _)| open == round));
        assert_eq!(balances, self.balances);
    }

    /// Mostly a press on one of the last buttons, with a liking for splits and doubles.
    fn next_action(&self, random: &mut StdRng) -> (Key, Action) {
        let anyone = (*GUILDS.choose(random).unwrap(), UserId(random.random_range(PLAYERS)));
        let mut pick = |texts: &[&str]| Some(texts.choose(random).unwrap().to_string());
        let bet = pick(&["1", "2", "5", "5", "1000", "half", "0"]);
        let rules = pick(&["classic", "casino", "casino", "casino decks=1 blackjack=6:5"]);
        let seed = pick(&SHOES);
        let recent = &self.shown[self.shown.len().saturating_sub(3)..];
        let Some(Shown { key, step, moves }) = recent.last().filter(|_| random.random()).or(recent.choose(random))
        else {
            return (anyone, Action::Deal(Deal { bet, rules, private: false }));
        };
        let bold = [Move::Split, Move::Double, Move::Hit].into_iter().find(|choice| moves.contains(choice));
        let choice = bold.filter(|_| random.random_bool(0.9)).unwrap_or(*moves.choose(random).unwrap());
        let other = UserId(random.random_range(PLAYERS)).into();
        let amount = *[3, 40, -7].choose(random).unwrap();
        match random.random_range(0..100) {
            0..48 => (*key, Action::Move(MakeMove { choice, step: Some(*step) })),
            50..55 => (anyone, Action::Move(MakeMove { choice: *Move::VARIANTS.choose(random).unwrap(), step: None })),
            55..64 => (anyone, Action::Deal(Deal { bet, rules, private: false })),
            64..70 => (*key, Action::Again(step.round)),
            70..72 => (anyone, Action::OpenTable(OpenTable { bet, rules })),
            72 => ((key.0, anyone.1), Action::SetBet(SetBet { round: step.round, typed: "5".into() })),
            73..77 => ((key.0, anyone.1), Action::Join(step.round)),
            77 => ((key.0, anyone.1), Action::Leave(step.round)),
            78..81 => (*key, Action::DealTable(step.round)),
            48..50 | 81 => (*key, Action::Hint(step.round)),
            82..84 => (anyone, Action::Daily),
            84..87 => (anyone, Action::Give(Give { to: other, amount: amount.to_string() })),
            87..89 => (anyone, Action::Adjust(Adjust { player: other, amount: amount.to_string(), reason: bet })),
            89..91 => {
                (anyone, Action::Configure(Configure { debt: Some(random.random_bool(0.8)), ..Configure::default() }))
            }
            91 => (*key, Action::EndSeason(self.seasons_ended.get(&key.0).unwrap_or(&0) + random.random_range(0..2))),
            // An erasure stands open hands without telling their results, which the auditor could not follow.
            92..94 if !self.has_open_hand(anyone.1) => (anyone, Action::Forget),
            94 => (*key, Action::Upload(vec![(key.1, amount), (UserId(PLAYERS.start + (key.1.0 + 1) % 6), 0)])),
            95 if let Some(&Preview { guild, file, .. }) = self.previews.last() => {
                ((guild, anyone.1), Action::Confirm(file))
            }
            _ => (anyone, Action::Verify(AskFairness { hand: None, seed })),
        }
    }
}

struct World {
    test: TestCasino,
    second_process: Casino,
    reader: Store,
    auditor: Auditor,
    random: StdRng,
    seen: Seen,
}

impl World {
    fn next_request(&mut self) -> (Caller, Action) {
        let ((guild, player), action) = self.auditor.next_action(&mut self.random);
        (Caller { guild, ..self.test.caller(player.0) }, action)
    }

    async fn let_time_pass(&mut self) {
        if self.random.random_bool(0.02) {
            self.test.restart();
        }
        let seconds = if self.random.random_bool(0.01) { 92 } else { 0 };
        self.test.skip(1);
        for board in self.test.run_for(seconds).await {
            self.auditor.see(board.table().unwrap().guild, &board, &mut self.seen);
        }
    }

    /// One event, which may reach both processes and may meet a fault at the first.
    async fn serve_one(&mut self) {
        let (caller, action) = self.next_request();
        match self.random.random_range(0..20) {
            0 => self.test.commit_faults.plan(CommitFault::Refused),
            1 => self.test.commit_faults.plan(CommitFault::AnswerLost),
            2 => self.test.commit_faults.plan(CommitFault::RequestLost),
            _ => {}
        }
        let casinos = [&self.test.casino, &self.second_process, &self.test.casino];
        let copies = *[1, 1, 1, 2, 3].choose(&mut self.random).unwrap();
        for answer in join_all(casinos[..copies].iter().map(|casino| perform(casino, &caller, &action))).await {
            match answer {
                Ok(told) => self.auditor.hear(&caller, told, &mut self.seen),
                Err(CommitError::Repeated) => assert!(copies > 1),
                Err(CommitError::NotStored(_)) => self.seen.failures += 1,
                Err(error) => panic!("{error}"),
            }
        }
    }

    /// The first process's commit is slow, and the second serves another request meanwhile.
    async fn serve_slowly(&mut self) {
        let (slow_caller, slow_action) = self.next_request();
        let (quick_caller, quick_action) = self.next_request();
        // A large change holds the database itself, so no one can overtake it.
        if matches!(slow_action, Action::EndSeason(_) | Action::Upload(_) | Action::Confirm(_) | Action::Forget) {
            return;
        }
        let mut hold = self.test.commit_faults.hold_next_commit();
        let overtake = async {
            (&mut hold.arrived).await.unwrap();
            let told = perform(&self.second_process, &quick_caller, &quick_action).await;
            drop(hold);
            told
        };
        let (slow, quick) = tokio::join!(perform(&self.test.casino, &slow_caller, &slow_action), overtake);
        self.auditor.hear(&quick_caller, quick.unwrap(), &mut self.seen);
        self.auditor.hear(&slow_caller, slow.unwrap(), &mut self.seen);
        self.seen.overtaken += 1;
    }

    fn back_up(&self) -> (Vec<u8>, Auditor) {
        let mut export = Vec::new();
        blocking(|| backup::export(&self.test.database.parsed(), &mut export, stacked_shuffle)).unwrap();
        (export, self.auditor.clone())
    }

    /// Goes back to a backup that was played on from. No secret that has been revealed may be dealt again.
    async fn restore(&mut self, (export, auditor): (Vec<u8>, Auditor)) {
        let mut revealed = HashSet::new();
        self.test.read(|db| {
            db.each_round(|round| {
                let round = round?.round;
                revealed.extend((round.stage == Stage::Finished).then(|| round.secret.reveal()));
                Ok(())
            })
        });
        let database = self.test.database.another().await;
        blocking(|| backup::import(&database.parsed(), &export[..], true, self.test.now)).unwrap();
        self.test.database = database;
        self.test.restart();
        self.second_process = self.test.second_process();
        self.reader = Store::start(&self.test.database.parsed()).unwrap();

        self.auditor = auditor;
        for (key, (_, staked)) in std::mem::take(&mut self.auditor.staked) {
            self.auditor.balances.entry(key).and_modify(|balance| *balance += staked);
        }
        assert_eq!(self.test.read(|db| db.unfinished_rounds()), []);
        for player in PLAYERS {
            let wallets = self.test.read(|db| db.wallets_of(UserId(player)));
            assert!(wallets.iter().all(|wallet| !revealed.contains(&wallet.next_secret().reveal())));
        }
        self.seen.restores += 1;
    }
}

async fn what_players_are_told_is_what_is_stored(database: TestDatabase) {
    let mut test = TestCasino::open(database).await;
    let second_process = test.second_process();
    let reader = Store::start(&test.database.parsed()).unwrap();
    let random = StdRng::seed_from_u64(6);
    let mut world = World { test, second_process, reader, auditor: Auditor::default(), random, seen: Seen::default() };
    let mut backup = None;
    for step in 1..=STEPS {
        world.let_time_pass().await;
        if world.random.random_bool(0.1) {
            world.serve_slowly().await;
        } else {
            world.serve_one().await;
        }
        world.test.commit_faults.clear();
        world.auditor.check(&world.reader).await;
        if step % 50 == 0 {
            world.test.audit();
        }
        match step % 600 {
            400 => backup = Some(world.back_up()),
            500 => world.restore(backup.take().unwrap()).await,
            0 => world.test.shift_wall_clock(24 * 3600),
            _ => {}
        }
    }
    let seen = world.seen;
    let in_play = [seen.big_wins, seen.long_hands, seen.timeouts, seen.helped];
    let around_it = [seen.failures, seen.overtaken, seen.erasures, seen.called_off, seen.files, seen.restores];
    assert!(seen.finished > 100 && !in_play.contains(&0) && !around_it.contains(&0), "{seen:?}");
}
