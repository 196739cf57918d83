fn main() -> std::process::ExitCode {
    blackjack_bot::cli::main()
}
