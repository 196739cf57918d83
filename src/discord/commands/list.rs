//! The list of every command. Registration and routing both follow from it.

use std::sync::LazyLock;

use super::declaration::CommandEntry;
use super::{
    balances, contests, economy, fairness, help, moderation, odds, play, practice, privacy, rankings, records, seasons,
    settings, simulate, tables,
};

pub static COMMANDS: LazyLock<Vec<CommandEntry>> = LazyLock::new(|| {
    vec![
        CommandEntry::of::<play::Blackjack>(),
        CommandEntry::of::<play::Hit>(),
        CommandEntry::of::<play::Stand>(),
        CommandEntry::of::<play::Double>(),
        CommandEntry::of::<play::Split>(),
        CommandEntry::of::<play::Surrender>(),
        CommandEntry::of::<play::Insurance>(),
        CommandEntry::of::<tables::Table>(),
        CommandEntry::of::<contests::Contest>(),
        CommandEntry::of::<simulate::Simulate>(),
        CommandEntry::of::<odds::Odds>(),
        CommandEntry::of::<practice::Drill>(),
        CommandEntry::of::<practice::Challenge>(),
        CommandEntry::of::<economy::Balance>(),
        CommandEntry::of::<economy::Daily>(),
        CommandEntry::of::<economy::Give>(),
        CommandEntry::of::<records::Stats>(),
        CommandEntry::of::<records::History>(),
        CommandEntry::of::<rankings::Leaderboard>(),
        CommandEntry::of::<fairness::Verify>(),
        CommandEntry::of::<settings::Settings>(),
        CommandEntry::of::<economy::Adjust>(),
        CommandEntry::of::<seasons::Season>(),
        CommandEntry::of::<balances::Balances>(),
        CommandEntry::of::<moderation::Freeze>(),
        CommandEntry::of::<moderation::Log>(),
        CommandEntry::of::<moderation::Break>(),
        CommandEntry::of::<privacy::Forget>(),
        CommandEntry::of::<help::Help>(),
        CommandEntry::of::<simulate::SimulateMessage>(),
    ]
});

/// The command with this English name.
pub fn find(name: &str) -> Option<&'static CommandEntry> {
    COMMANDS.iter().find(|command| command.spec.name.english == name)
}
