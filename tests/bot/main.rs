//! The product as its users meet it: the real binary against a stand-in for Discord, and the casino on a moved clock.

/// Runs each test on SQLite, and on PostgreSQL when asked to.
macro_rules! on_both {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            async fn sqlite() {
                super::$test(crate::standin::Place::sqlite().await).await;
            }

            #[tokio::test(flavor = "multi_thread", worker_threads = 2)]
            #[ignore = "needs TEST_POSTGRES_URL"]
            async fn postgres() {
                super::$test(crate::standin::Place::postgres().await).await;
            }
        }
    )*};
}

mod backup;
mod clock;
mod command_line;
mod economy;
mod faults;
mod gateway;
mod hands;
mod house;
mod model;
mod pictures;
mod room;
mod standin;
mod study;
mod tables;
mod translations;
