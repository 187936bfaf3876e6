//! The comparisons of a Rust engine with constants, under `cargo fuzz`.
//!
//! The script `fuzz/rustc` of a crate from `new crate` has the linker send the engine's comparisons here. It also keeps
//! this code from being instrumented, or else it would call itself. Without that script, no comparison is seen.

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};

const BITS: u32 = 11;
static TABLE: ComparisonTable = ComparisonTable::new();

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct ConstantTest {
    pub constant: i64,
    /// The constant minus the other operand.
    pub gap: i64,
}

/// It takes no lock and allocates nothing, since the engine calls it for each comparison.
struct ComparisonTable {
    is_listening: AtomicBool,
    places: [TablePlace; 1 << BITS],
}

struct TablePlace {
    is_used: AtomicBool,
    constant: AtomicI64,
    gap: AtomicI64,
}

/// What the engine compares while `run` runs. A loop has a new gap in each pass, so only the first of each size is kept.
pub(crate) fn during(run: impl FnOnce()) -> Vec<ConstantTest> {
    TABLE.during(run)
}

impl TablePlace {
    const fn new() -> Self {
        Self { is_used: AtomicBool::new(false), constant: AtomicI64::new(0), gap: AtomicI64::new(0) }
    }

    fn get(&self) -> Option<ConstantTest> {
        let compared = ConstantTest { constant: self.constant.load(Relaxed), gap: self.gap.load(Relaxed) };
        self.is_used.load(Relaxed).then_some(compared)
    }
}

impl ComparisonTable {
    const fn new() -> Self {
        Self { is_listening: AtomicBool::new(false), places: [const { TablePlace::new() }; 1 << BITS] }
    }

    fn during(&self, run: impl FnOnce()) -> Vec<ConstantTest> {
        self.places.iter().for_each(|place| place.is_used.store(false, Relaxed));
        self.is_listening.store(true, Relaxed);
        run();
        self.is_listening.store(false, Relaxed);
        self.places.iter().filter_map(TablePlace::get).collect()
    }

    #[cfg(any(fuzzing, test))]
    fn note(&self, constant: i64, gap: i64) {
        /// How many places a comparison may try, before it is left out.
        const TRIES: usize = 32;
        if !self.is_listening.load(Relaxed) {
            return;
        }
        let size = |gap: i64| gap.signum() * i64::from(i64::BITS - gap.unsigned_abs().leading_zeros());
        let key = constant.rotate_left(8) ^ size(gap);
        let first = ((key as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - BITS)) as usize;
        for place in (first..first + TRIES).map(|place| &self.places[place % self.places.len()]) {
            let Some(held) = place.get() else {
                place.constant.store(constant, Relaxed);
                place.gap.store(gap, Relaxed);
                return place.is_used.store(true, Relaxed);
            };
            if held.constant == constant && size(held.gap) == size(gap) {
                return;
            }
        }
    }
}

/// A hook is not told whether a number has a sign. It takes a constant to have none, and a gap to have one.
#[cfg(fuzzing)]
mod hooks {
    use super::TABLE;

    // SAFETY: `fuzz/build.rs` has the linker put it in the place of libFuzzer's hooks, and C's callers clear their arguments.
    #[unsafe(no_mangle)]
    extern "C" fn pilefuzz_ignore_comparison() {}

    // SAFETY: only the linker's `--wrap` gives these four names a meaning, and they have the signatures of LLVM's hooks.
    #[unsafe(no_mangle)]
    extern "C" fn __wrap___sanitizer_cov_trace_const_cmp2(constant: u16, other: u16) {
        TABLE.note(constant.into(), (constant.wrapping_sub(other) as i16).into());
    }

    #[unsafe(no_mangle)]
    extern "C" fn __wrap___sanitizer_cov_trace_const_cmp4(constant: u32, other: u32) {
        TABLE.note(constant.into(), (constant.wrapping_sub(other) as i32).into());
    }

    #[unsafe(no_mangle)]
    extern "C" fn __wrap___sanitizer_cov_trace_const_cmp8(constant: i64, other: i64) {
        TABLE.note(constant, constant.wrapping_sub(other));
    }

    #[unsafe(no_mangle)]
    extern "C" fn __wrap___sanitizer_cov_trace_switch(value: i64, table: *const i64) {
        // SAFETY: LLVM's table holds the number of cases, their width, and then the cases.
        let cases = unsafe { std::slice::from_raw_parts(table.add(2), *table as usize) };
        cases.iter().for_each(|&case| TABLE.note(case, case.wrapping_sub(value)));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn no_constant_pushes_out_another() {
        let (table, constants) = (ComparisonTable::new(), Vec::from_iter((0..500).map(|it| it * it * it)));
        let mut seen = table.during(|| constants.iter().for_each(|&constant| table.note(constant, 1)));
        seen.sort();
        assert_eq!(Vec::from_iter(seen.iter().map(|it| it.constant)), constants);
    }

    #[test]
    fn each_run_has_its_own_gaps_and_a_loop_does_not_crowd_them_out() {
        let table = ComparisonTable::new();
        let kept = |gaps: &[i64]| {
            let seen = table.during(|| gaps.iter().for_each(|&gap| table.note(6, gap)));
            BTreeSet::from_iter(seen.iter().map(|it| it.gap))
        };
        let of_a_loop = Vec::from_iter((0..8000).chain([-700, 700_000_123]));
        assert_eq!(kept(&of_a_loop), (0..13).map(|bit| 1 << bit).chain([0, -700, 700_000_123]).collect());
        table.note(6, 900);
        assert_eq!(kept(&[3]), BTreeSet::from([3]));
    }
}
