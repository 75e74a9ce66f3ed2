//! The `arena` command, with the house bots.

fn main() -> std::process::ExitCode {
    holdem_arena::main(holdem_arena::Registry::house())
}
