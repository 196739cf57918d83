//! `cargo bench -- [name]...` measures the release binary. `docs/performance.md` explains each benchmark.

mod baseline;
mod commands;
mod moves;
mod pictures;
mod records;
mod slow_discord;
mod small_host;
#[allow(dead_code, unused_imports, reason = "the tests use the rest of it")]
#[path = "../../tests/bot/standin/mod.rs"]
mod standin;
mod waiting;

use standin::TestDatabase;

const USUAL: [&str; 13] = [
    "pictures",
    "lists",
    "odds",
    "simulator",
    "moves",
    "slow-discord",
    "long-jobs",
    "records",
    "distant",
    "rule-sets",
    "bulk",
    "idle",
    "busiest",
];

/// Of a running process, in seconds.
fn cpu(pid: u32) -> f64 {
    let clock = nix::time::clock_getcpuclockid(nix::unistd::Pid::from_raw(pid as i32)).unwrap();
    std::time::Duration::from(clock.now().unwrap()).as_secs_f64()
}

/// `VmRSS` is the memory in use now, and `VmHWM` the peak.
fn megabytes(pid: u32, field: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    status.split(field).nth(1).unwrap().split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() / 1024.0
}

fn percentile(mut values: Vec<f64>, share: f64) -> f64 {
    values.sort_by(f64::total_cmp);
    values[(values.len() as f64 * share) as usize]
}

async fn database() -> TestDatabase {
    if std::env::var("TEST_POSTGRES_URL").is_ok() {
        TestDatabase::postgres().await
    } else {
        TestDatabase::sqlite().await
    }
}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    // The stand-in keeps to one thread, and leaves the rest to the bot.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    match args.first().map(String::as_str) {
        Some("--as-baseline") => return baseline::run(),
        Some("--as-timer") => return commands::timer(&args[1..]),
        _ => {}
    }
    for name in if args.is_empty() { USUAL.map(String::from).into() } else { args } {
        println!("\n## {name}");
        match name.as_str() {
            "pictures" => pictures::run(),
            "lists" => runtime.block_on(commands::lists()),
            "odds" => commands::odds(),
            "simulator" => commands::simulator(),
            "moves" => runtime.block_on(moves::run()),
            "slow-discord" => runtime.block_on(slow_discord::run()),
            "long-jobs" => runtime.block_on(waiting::long_jobs()),
            "records" => runtime.block_on(records::run()),
            "distant" => runtime.block_on(waiting::distant()),
            "rule-sets" => runtime.block_on(waiting::rule_sets()),
            "bulk" => runtime.block_on(waiting::bulk()),
            "idle" => runtime.block_on(small_host::idle()),
            "busiest" => runtime.block_on(small_host::busiest()),
            "soak" => runtime.block_on(moves::soak()),
            _ => println!("choose from {USUAL:?} and soak"),
        }
    }
}
