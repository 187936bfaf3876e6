//! The `pilefuzz` command.

fn main() -> std::process::ExitCode {
    pilefuzz::cli::main()
}
