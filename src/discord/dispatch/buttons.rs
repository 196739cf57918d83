//! What each button asks of the casino.

use crate::casino::coach::{AskHint, AskReview};
use crate::casino::contests::Rematch;
use crate::casino::economy::ClaimDaily;
use crate::casino::moderation::{AskLog, TakeBreak};
use crate::casino::play::{MakeMove, NextBet, PlayAgain};
use crate::casino::practice::{AnswerQuestion, ShareChallenge};
use crate::casino::rankings::AskLeaderboard;
use crate::casino::records::AskHistory;
use crate::casino::settings::Configure;
use crate::casino::tables::{DealTable, Join, Leave, StakeAgain};
use crate::discord::commands::{balances, bets, help, privacy, seasons};
use crate::discord::context::Context;
use crate::discord::delivery::responder::Response;
use crate::view::{self, Action};

/// Does what the button stands for.
pub async fn press(context: &Context, action: Action) -> Response {
    match action {
        Action::Move(choice, step) => context.board(MakeMove { choice, step: Some(step) }).await,
        Action::TableMove(choice, round) => {
            let footer = context.pressed.as_ref().and_then(|pressed| pressed.footer.as_deref());
            let step = context.bot.table_presses.step_seen(&context.caller, round, choice, footer);
            context.board(MakeMove { choice, step: Some(step) }).await
        }
        Action::PlayAgain(round) => context.board(PlayAgain { round, bet: NextBet::Same }).await,
        Action::PlayFor(round, chips) => context.board(PlayAgain { round, bet: NextBet::Chips(chips) }).await,
        Action::AskNextBet(_) | Action::AskTableBet(_) => bets::open_modal(context, action).await,
        Action::Join(round) => context.board(Join(round)).await,
        Action::PlayAgainAtTable(round) => context.board(StakeAgain(round)).await,
        Action::Leave(round) => context.board(Leave(round)).await,
        Action::DealTable(round) => context.board(DealTable(round)).await,
        Action::Rematch(round) => context.board(Rematch(round)).await,
        Action::Hint(round) => context.reply(AskHint(round), view::coach::hint).await,
        Action::Review(round) => context.reply(AskReview(round), view::coach::review).await,
        Action::History(player, cursor) => {
            context.update(AskHistory { player: Some(player.into()), cursor }, view::records::history).await
        }
        Action::Leaderboard(standings, page) => {
            context.update(AskLeaderboard { standings, page }, view::rankings::leaderboard).await
        }
        Action::EndSeason(change) => seasons::confirm(context, change).await,
        Action::Answer(asked, choice) => context.update(AnswerQuestion(asked, choice), view::practice::lesson).await,
        Action::Share(day) => context.reply(ShareChallenge(day), view::practice::result).await,
        Action::Log(cursor) => context.update(AskLog(cursor), view::moderation::log).await,
        Action::ChooseColumns(upload) => balances::choose_columns(context, upload).await,
        Action::SetBalances(file) => balances::confirm(context, file).await,
        Action::TakeBreak(player, days) => {
            context.update(TakeBreak { player, days }, view::moderation::break_begun).await
        }
        Action::SetEconomy(economy) => {
            context.update(Configure { economy: Some(economy), ..Configure::default() }, view::settings::settings).await
        }
        Action::Daily => context.reply(ClaimDaily, view::economy::daily).await,
        Action::ChooseTopic => help::choose_topic(context).await,
        Action::Forget(player) => privacy::forget(context, player).await,
    }
}
