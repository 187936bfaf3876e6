//! The fault that a child's way of ending stands for.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;

use crate::case::Tally;
use crate::referee::{Fault, FaultKind};
use crate::text::units::show_duration;
use crate::text::{one_line, quoted};

/// What runtimes print when they cannot allocate.
const OUT_OF_MEMORY: [&str; 4] =
    ["std::bad_alloc", "java.lang.OutOfMemoryError", "\nMemoryError", "memory allocation of "];

pub(super) const SPEAK_LINES: &str =
    "only C++ source has Init, Get and Play called; `pilefuzz new` shows the line protocol";

/// Where an interactive engine was: ` in Play`, and so on.
pub(super) fn place(tally: Tally) -> String {
    match tally.inside {
        Some(call) => format!(" {}", call.place()),
        None => String::new(),
    }
}

pub(super) fn crash(status: ExitStatus, place: &str, stderr: &str) -> Fault {
    if OUT_OF_MEMORY.iter().any(|words| stderr.contains(words)) {
        return Fault::new(
            FaultKind::Memory,
            format!("the engine asked for more memory than it could be given{place}"),
        );
    }
    let how = match status.signal() {
        Some(libc::SIGSEGV) => "was killed by SIGSEGV, a bad memory access or a stack overflow,".to_owned(),
        Some(libc::SIGBUS) => "was killed by SIGBUS, a bad memory access,".to_owned(),
        Some(libc::SIGFPE) => "was killed by SIGFPE, a division by zero,".to_owned(),
        Some(libc::SIGABRT) => "aborted with SIGABRT".to_owned(),
        Some(libc::SIGILL | libc::SIGTRAP) => "reached an illegal instruction, as after a missing return,".to_owned(),
        Some(libc::SIGXFSZ) => "wrote more than 16 MiB to one file".to_owned(),
        Some(signal) => format!("was killed by signal {signal}"),
        None => format!("exited with status {}", status.code().unwrap_or_default()),
    };
    Fault::new(FaultKind::Crash, format!("the engine {how}{place}").trim_end_matches(','))
}

pub(super) fn idle(waited: Duration, place: &str, speaks_lines: bool) -> Fault {
    let waited = show_duration(waited);
    if !speaks_lines {
        return Fault::new(FaultKind::Time, format!("the engine slept or waited for {waited}{place}, and was stopped"));
    }
    let message =
        format!("the engine waited for {waited}{place} without replying: most likely it did not flush its output");
    Fault::new(FaultKind::Time, message).hint("flush standard output after each line")
}

pub(super) fn stdio(was_read: bool, output: &[u8], place: &str) -> Option<Fault> {
    let did = match output {
        [] if was_read => "read standard input".to_owned(),
        [] => return None,
        _ => format!("wrote {} to standard output", quoted(&String::from_utf8_lossy(&output[..output.len().min(256)]))),
    };
    Some(
        Fault::new(FaultKind::Stdio, format!("the engine {did}{place}"))
            .hint("only standard error is the engine's to use"),
    )
}

pub(super) fn broken_protocol(violation: &str) -> Fault {
    Fault::new(FaultKind::Stdio, one_line(violation)).hint("standard output is for replies; debug on standard error")
}
