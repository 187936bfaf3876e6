//! Child processes: forking, limits, shared memory and loading a library. All `unsafe` in the crate is here.
//!
//! This contains accidents. It is no defence against a hostile program.
#![allow(unsafe_code)]

#[cfg(not(target_os = "linux"))]
compile_error!("engines in child processes need Linux; the library builds anywhere with `default-features = false`");

mod affinity;
pub(crate) mod libfuzzer;
pub(crate) mod library;
mod procfs;
pub(crate) mod rewind;
pub(crate) mod server;
pub(crate) mod shared;
pub(crate) mod tool;
pub(crate) mod watch;
pub(crate) mod zygote;

use std::time::Duration;

pub(crate) fn own_cpu_time() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime).try_into().unwrap_or_default()
}

/// The most resident bytes that this process has had.
pub(crate) fn own_peak_memory() -> u64 {
    // SAFETY: `rusage` is plain data, for which zeros are valid, and the call only writes to it.
    let usage = unsafe {
        let mut usage = std::mem::zeroed::<libc::rusage>();
        libc::getrusage(libc::RUSAGE_SELF, &raw mut usage);
        usage
    };
    usage.ru_maxrss as u64 * 1024
}

/// Ends a forked child without running its parent's exit handlers.
pub(crate) fn exit_now(status: i32) -> ! {
    // SAFETY: `_exit` has no preconditions.
    unsafe { libc::_exit(status) }
}
