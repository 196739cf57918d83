//! The product as its users meet it: the real binary against a stand-in for Discord, and the casino on a moved clock.

/// Runs each test on SQLite, and on PostgreSQL when asked to.
macro_rules! on_both {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn sqlite() {
                crate::run_on(false, |database| Box::pin(super::$test(database)));
            }

            #[test]
            #[ignore = "needs TEST_POSTGRES_URL"]
            fn postgres() {
                crate::run_on(true, |database| Box::pin(super::$test(database)));
            }
        }
    )*};
}

mod backup;
mod balances;
mod bets;
mod buttons;
mod check;
mod clients;
mod clocks;
mod coach;
mod command_line;
mod commits;
mod contests;
mod damage;
mod economy;
mod embedded_bot;
mod fairness;
mod faults;
mod faulty;
#[cfg(target_os = "linux")]
mod first_run;
mod first_start;
mod format_one;
mod format_two;
mod gateway;
mod hands;
mod limits;
mod live_messages;
mod lobbies;
mod moderation;
mod moving_tables;
mod old_formats;
mod payouts;
mod pictures;
mod postgres;
mod practice;
mod privacy;
mod rankings;
mod running_bot;
mod seasons;
mod simulate;
mod simulation;
mod sittings;
mod standin;
mod suggestions;
mod table_rounds;
mod tables;
mod test_casino;
mod translations;
mod uploads;

use futures_util::future::LocalBoxFuture;
use standin::TestDatabase;

fn run_on(postgres: bool, test: fn(TestDatabase) -> LocalBoxFuture<'static, ()>) {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build().unwrap();
    runtime.block_on(async {
        let database = if postgres { TestDatabase::postgres().await } else { TestDatabase::sqlite().await };
        test(database).await;
    });
}
