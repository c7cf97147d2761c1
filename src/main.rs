//! The `sheetsnake` command.

fn main() -> std::process::ExitCode {
    // A book's sheets are written by a thread each, and glibc sets 64 MiB of addresses aside for every thread that it
    // can. Under a limit of 1 GiB, such as `ulimit -v` sets, a book of 20 large levels then ran out of them.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it sets a number in the allocator, before there is a second thread.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 4)
    };
    sheetsnake::run_command_line()
}
