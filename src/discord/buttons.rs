//! What each button asks of the casino.

use super::context::Context;
use super::responder::Response;
use super::{bets, privacy};
use crate::casino::coach::{AskHint, AskReview};
use crate::casino::economy::EndSeason;
use crate::casino::play::{MakeMove, NextBet, PlayAgain};
use crate::casino::records::{AskHistory, AskLeaderboard};
use crate::casino::tables::{DealTable, Join, Leave};
use crate::view::{self, Action};

pub(super) async fn press(context: &Context, action: Action) -> Response {
    match action {
        Action::Move(choice, step) => context.board(MakeMove { choice, step: Some(step) }).await,
        Action::PlayAgain(round) => context.board(PlayAgain { round, bet: NextBet::Same }).await,
        Action::PlayFor(round, chips) => context.board(PlayAgain { round, bet: NextBet::Chips(chips) }).await,
        Action::AskNextBet(_) | Action::AskTableBet(_) => bets::open_box(context, action).await,
        Action::Join(round) | Action::Stake(round) => context.board(Join(round)).await,
        Action::Leave(round) => context.board(Leave(round)).await,
        Action::DealTable(round) => context.board(DealTable(round)).await,
        Action::Hint(round) => context.reply(AskHint(round), view::coach::hint).await,
        Action::Review(round) => context.reply(AskReview(round), view::coach::review).await,
        Action::History(player, cursor) => {
            context.update(AskHistory { player: Some(player.into()), cursor }, view::records::history).await
        }
        Action::Leaderboard(by, page) => context.update(AskLeaderboard { by, page }, view::records::leaderboard).await,
        Action::EndSeason(season) => context.update(EndSeason(season), view::economy::new_season).await,
        Action::Forget(player) => privacy::forget(context, player).await,
    }
}
