//! The `blackjack-bot` program.

fn main() -> std::process::ExitCode {
    blackjack_bot::cli::main()
}
