//! The rules in force, which `/help` and `/odds` start from.

use super::{Caller, Decision, Request, Transaction};
use crate::rules::Rules;
use crate::store::Settings;

/// Asks how the game is played here.
#[derive(Clone, Copy, Debug)]
pub struct AskHelp;

/// The terms on which the caller would be dealt a hand.
#[derive(Clone, Debug)]
pub struct Help {
    /// The server's rules, or else the caller's last choice.
    pub rules: Rules,
    pub settings: Settings,
}

impl Request for AskHelp {
    type Reply = Help;
    const READS_ONLY: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Help> {
        let rules = match tx.settings().rules {
            Some(fixed) => fixed,
            None => tx.wallet(caller.player).await?.rules,
        };
        Ok(Help { rules, settings: tx.settings().clone() })
    }
}
