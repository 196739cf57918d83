//! The rules in force, which `/help` and `/odds` start from.

use crate::casino::caller::Caller;
use crate::casino::refusal::Decision;
use crate::casino::transactions::request::Request;
use crate::casino::transactions::transaction::Transaction;
use crate::rules::Rules;
use crate::store::Settings;

/// Asks how the game is played here.
#[derive(Clone, Copy, Debug)]
pub struct AskHelp;

/// The terms on which the caller would be dealt a hand.
#[derive(Clone, Debug)]
pub struct Help {
    /// The server's fixed rules, else the caller's last choice, else the server's usual rules.
    pub rules: Rules,
    pub settings: Settings,
    pub is_in_server: bool,
    pub is_for_manager: bool,
}

impl Request for AskHelp {
    type Reply = Help;
    const IS_LOOK_UP: bool = true;

    async fn decide(&self, tx: &mut Transaction<'_>, caller: &Caller) -> Decision<Help> {
        let rules = tx.wallet(caller.player).await?.rules_under(tx.settings());
        Ok(Help {
            rules,
            settings: tx.settings().clone(),
            is_in_server: caller.require_server().is_ok(),
            is_for_manager: caller.require_manager().is_ok(),
        })
    }
}

/// Asks for nothing but the server's settings, which come with every answer.
#[derive(Clone, Copy, Debug)]
pub struct AskSettings;

impl Request for AskSettings {
    type Reply = ();
    const IS_LOOK_UP: bool = true;

    async fn decide(&self, _: &mut Transaction<'_>, _: &Caller) -> Decision<()> {
        Ok(())
    }
}
