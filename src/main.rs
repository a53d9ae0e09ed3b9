//! The `cardsharp` binary.

fn main() -> std::process::ExitCode {
    cardsharp::cli::main()
}
