//! The list of every command. Registration and routing both follow from it.

use std::sync::LazyLock;

use super::command::Listed;
use super::{
    balances, economy, fairness, help, moderation, odds, play, practice, privacy, rankings, records, settings,
    simulate, tables,
};

pub(super) static COMMANDS: LazyLock<Vec<Listed>> = LazyLock::new(|| {
    vec![
        Listed::of::<play::Blackjack>(),
        Listed::of::<play::Hit>(),
        Listed::of::<play::Stand>(),
        Listed::of::<play::Double>(),
        Listed::of::<play::Split>(),
        Listed::of::<play::Surrender>(),
        Listed::of::<play::Insurance>(),
        Listed::of::<tables::Table>(),
        Listed::of::<simulate::Simulate>(),
        Listed::of::<odds::Odds>(),
        Listed::of::<practice::Drill>(),
        Listed::of::<practice::Challenge>(),
        Listed::of::<economy::Balance>(),
        Listed::of::<economy::Daily>(),
        Listed::of::<economy::Give>(),
        Listed::of::<records::Stats>(),
        Listed::of::<records::History>(),
        Listed::of::<rankings::Leaderboard>(),
        Listed::of::<fairness::Verify>(),
        Listed::of::<settings::Settings>(),
        Listed::of::<economy::Adjust>(),
        Listed::of::<rankings::Season>(),
        Listed::of::<balances::Balances>(),
        Listed::of::<moderation::Freeze>(),
        Listed::of::<moderation::Log>(),
        Listed::of::<moderation::Break>(),
        Listed::of::<privacy::Forget>(),
        Listed::of::<help::Help>(),
        Listed::of::<simulate::SimulateMessage>(),
    ]
});

/// The command with this English name.
pub(super) fn find(name: &str) -> Option<&'static Listed> {
    COMMANDS.iter().find(|command| command.spec.name.english == name)
}
