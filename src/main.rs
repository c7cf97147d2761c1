//! The `sheetsnake` command.

fn main() -> std::process::ExitCode {
    sheetsnake::run_command_line()
}
