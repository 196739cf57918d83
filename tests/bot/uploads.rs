//! A picture is given up when it is refused or too slow, and play goes on in text.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;

use crate::embedded_bot::{EmbeddedBot, skip, skip_until};
use crate::running_bot::{RunningBot, finish, play_hand};
use crate::standin::{Conditions, Player, Reply, TestDatabase, Trouble, aged, codes, until};
use crate::tables::two_seats;

async fn without_uploads() -> RunningBot {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.discord.state().refuses_uploads = true;
    bot
}

#[track_caller]
fn has_no_picture(reply: &Reply) {
    assert!(reply.files.is_empty() && reply.data["attachments"] == json!([]), "{reply:?}");
    assert!(reply.data["embeds"][0]["image"].is_null());
}

/// Asks for a picture whose upload never ends.
async fn late_picture(bot: &EmbeddedBot, player: u64) -> Reply {
    bot.discord.state().troubles.push_back(Trouble::Silence);
    let mut deal = bot.discord.send(&bot.player(player).typing("blackjack", json!({})));
    until("the answer hangs", async || bot.discord.state().troubles.is_empty()).await;
    skip(Duration::from_millis(1500)).await;
    deal.reply().await
}

async fn pictures_in_a_deal(player: &Player) -> usize {
    player.run("blackjack", json!({})).await.files.len()
}

#[tokio::test]
async fn hands_are_played_in_text_for_the_cost_of_one_refused_upload() {
    let bot = without_uploads().await;
    for _ in 0..5 {
        has_no_picture(play_hand(&bot.player(34), json!({})).await.says("Dealer"));
    }
    assert_eq!(bot.discord.state().refused_uploads, 1);
}

#[tokio::test]
async fn a_table_s_own_edits_go_without_a_refused_picture() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    let (dealt, _) = two_seats(&bot, &bot.player(34)).await;
    bot.discord.state().refuses_uploads = true;
    bot.database.sql("UPDATE shared_tables SET seconds = 0").await;
    until("the result shows", async || bot.discord.shown(dealt.message).offers("Play again")).await;
    has_no_picture(&bot.discord.shown(dealt.message));
}

#[tokio::test]
async fn an_answer_says_so_if_its_file_is_refused() {
    for (name, options, words) in [
        ("balances", json!({}), "cannot be sent"),
        ("odds", json!({"rules": "casino"}), "hard 16 S  S  S  S  S  H  H  Rh Rh Rh"),
        ("simulate", json!({"cards": "10 9 10 8 ".repeat(30)}), "Final money: **60 chips**"),
    ] {
        let bot = without_uploads().await;
        let answer = bot.manager().run(name, options).await;
        has_no_picture(answer.says(words).says("takes no files"));
        assert!(!answer.text.contains("attached"), "{answer:?}");
    }
}

#[tokio::test]
async fn other_servers_keep_their_pictures_and_a_refusing_one_gets_them_back() {
    let bot = EmbeddedBot::open().await;
    bot.discord.state().refuses_uploads = true;
    assert_eq!(pictures_in_a_deal(&bot.player(34)).await, 0);
    bot.discord.state().refuses_uploads = false;
    assert_eq!(pictures_in_a_deal(&bot.discord.player(13, 34)).await, 1);
    bot.discord.settle(&bot.log()).await;
    skip(Duration::from_secs(60)).await;
    assert_eq!(pictures_in_a_deal(&bot.player(35)).await, 1);
}

#[tokio::test]
async fn a_late_picture_is_given_up_and_does_not_cost_others_theirs() {
    let bot = EmbeddedBot::open().await;
    for player in 34..40 {
        let late = late_picture(&bot, player).await;
        has_no_picture(late.says("Dealer"));
        assert_eq!(pictures_in_a_deal(&bot.player(player + 100)).await, 1);
    }
}

#[tokio::test]
async fn pictures_pause_after_three_late_ones_in_a_row() {
    let bot = EmbeddedBot::open().await;
    for player in 34..37 {
        late_picture(&bot, player).await;
    }
    assert_eq!(pictures_in_a_deal(&bot.player(40)).await, 0);
    bot.discord.settle(&bot.log()).await;
    skip(Duration::from_secs(60)).await;
    assert_eq!(pictures_in_a_deal(&bot.player(41)).await, 1);
}

#[tokio::test]
async fn a_slow_discord_gets_its_pictures_in_the_first_answer() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    bot.discord.set_conditions(Conditions { delay: 1100..=1300, ..Conditions::PERFECT }, 1);
    for _ in 0..2 {
        for hand in join_all((100..130).map(async |id| bot.player(id).run("blackjack", json!({})).await)).await {
            assert_eq!((hand.kind, hand.files.len()), (codes::NEW_MESSAGE, 1));
        }
    }
}

#[tokio::test]
async fn play_goes_on_over_a_line_that_is_too_narrow_for_the_pictures() {
    let bot = RunningBot::open(TestDatabase::sqlite().await).await;
    // The first pictures need about four seconds of this line.
    bot.discord.set_conditions(Conditions { uplink: 100_000.0, ..Conditions::PERFECT }, 1);
    let play = async |player: Player| finish(&player, player.run("blackjack", json!({})).await).await;
    for result in join_all((100..125).map(|id| play(bot.player(id)))).await {
        assert!(result.offers("Play again"), "{result:?}");
    }
}

#[tokio::test]
async fn after_one_late_picture_a_table_s_edits_go_in_text() {
    let bot = EmbeddedBot::open().await;
    let (dealt, _) = two_seats(&bot, &bot.player(34)).await;
    late_picture(&bot, 40).await;
    bot.database.sql("UPDATE shared_tables SET seconds = 0").await;
    skip_until("the result shows", async || bot.discord.shown(dealt.message).offers("Play again")).await;
    has_no_picture(&bot.discord.shown(dealt.message));
}

#[tokio::test]
async fn a_picture_that_hangs_after_an_acknowledgement_is_given_up() {
    let bot = EmbeddedBot::open().await;
    bot.discord.state().hangs_uploads = true;
    let late = aged(bot.player(34).typing("blackjack", json!({})), Duration::from_secs(2));
    let mut deal = bot.discord.send(&late);
    until("the edit hangs", async || bot.discord.state().hung_uploads == 1).await;
    skip(Duration::from_secs(11)).await;
    has_no_picture(deal.reply().await.says("Dealer"));
}
