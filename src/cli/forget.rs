//! `forget`: an operator erases a user or a server.

use std::io::Write;

use jiff::Timestamp;

use super::args::Forget;
use super::environment::Environment;
use super::{Failure, print_to_stderr};
use crate::casino::Casino;
use crate::store::{Extent, GuildId, Owner, Store, UserId};

/// Says what would go, and with `--yes` erases it.
pub(super) fn run(args: &Forget, out: &mut impl Write) -> Result<(), Failure> {
    let (owner, name) = match (args.user, args.server) {
        (Some(id), _) => (Owner::User(UserId(id)), format!("user {id}")),
        (None, Some(id)) => (Owner::Server(GuildId(id)), format!("server {id}")),
        (None, None) => return Err(Failure::Unusable("give --user or --server".into())),
    };
    let database = Environment::load()?.database()?;
    let Extent { wallets, hands, ledger_entries, log_entries } = database.inspect(|db| db.extent(owner))?;
    let extent =
        format!("wallets: {wallets}, hands: {hands}, ledger entries: {ledger_entries}, log entries: {log_entries}");
    if !args.yes {
        writeln!(out, "This would erase {name} ({extent}).")?;
        out.flush()?;
        return Err(Failure::Unusable("nothing was erased; add --yes to erase it, which cannot be undone".into()));
    }

    database.prepare()?;
    let casino = Casino::new(Store::start(&database)?, rand::make_rng());
    let erased = tokio::runtime::Runtime::new()?.block_on(casino.erase(owner, Timestamp::now()));
    erased.map_err(|error| Failure::Other(error.to_string()))?;
    casino.close()?;
    print_to_stderr("snapshots and backups still hold their copies");
    Ok(writeln!(out, "Erased {name} ({extent}).")?)
}
