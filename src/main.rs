//! The `blackjack-bot` program.

/// A move makes hundreds of small allocations, and frees many on other threads. The system's allocator is slow at that.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    blackjack_bot::cli::main()
}
