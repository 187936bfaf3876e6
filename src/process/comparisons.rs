//! The constants that a Rust engine compares with, under `cargo fuzz`.
//!
//! The script `fuzz/rustc` of a crate from `new crate` has the linker send the engine's comparisons here. It also keeps
//! this code from being instrumented, or else it would call itself. Without that script, no constant is seen.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

const BITS: u32 = 10;
static TABLE: [AtomicI64; 1 << BITS] = [const { AtomicI64::new(0) }; 1 << BITS];

pub(crate) fn seen() -> impl Iterator<Item = i64> {
    TABLE.iter().map(|constant| constant.load(Relaxed))
}

#[cfg(fuzzing)]
mod hooks {
    use super::*;

    fn note(constant: i64) {
        let place = (constant as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - BITS);
        TABLE[place as usize].store(constant, Relaxed);
    }

    // SAFETY: only the linker's `--wrap` gives these three names a meaning, and they have the signatures of LLVM's hooks.
    #[unsafe(no_mangle)]
    extern "C" fn __wrap___sanitizer_cov_trace_const_cmp4(constant: i32, _other: i32) {
        note(constant.into());
    }

    #[unsafe(no_mangle)]
    extern "C" fn __wrap___sanitizer_cov_trace_const_cmp8(constant: i64, _other: i64) {
        note(constant);
    }

    #[unsafe(no_mangle)]
    extern "C" fn __wrap___sanitizer_cov_trace_switch(_value: i64, table: *const i64) {
        // SAFETY: LLVM's table holds the number of cases, their width, and then the cases.
        let cases = unsafe { std::slice::from_raw_parts(table.add(2), *table as usize) };
        cases.iter().copied().for_each(note);
    }
}
