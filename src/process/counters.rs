//! The counters that `cargo fuzz` gives each edge of this process's own code.

/// Where they begin, and how many there are.
#[cfg(all(fuzzing, not(coverage), target_os = "linux"))]
fn section() -> (*mut u8, usize) {
    unsafe extern "C" {
        static mut __start___sancov_cntrs: u8;
        static mut __stop___sancov_cntrs: u8;
    }
    let (start, end) = (&raw mut __start___sancov_cntrs, &raw mut __stop___sancov_cntrs);
    (start, end.addr() - start.addr())
}

#[cfg(not(all(fuzzing, not(coverage), target_os = "linux")))]
fn section() -> (*mut u8, usize) {
    (std::ptr::dangling_mut(), 0)
}

pub(crate) fn clear() {
    let (start, count) = section();
    // SAFETY: the linker puts the symbols around the section of counters, which are plain bytes.
    unsafe { start.write_bytes(0, count) };
}

/// The edges that were taken since they were cleared. Each counter is one byte, so 256 times look like none.
pub(crate) fn taken() -> Vec<usize> {
    const NONE_TAKEN: [u8; 64] = [0; 64];
    let (start, count) = section();
    let mut copy = vec![0; count];
    // SAFETY: as above. They are copied with no reference to them, since our own code goes on counting.
    unsafe { start.copy_to_nonoverlapping(copy.as_mut_ptr(), count) };
    // Where this code has counters too, each comparison is a call. So it passes over empty stretches whole.
    let stretches = copy.chunks(NONE_TAKEN.len()).zip((0..).step_by(NONE_TAKEN.len()));
    let counts = stretches.filter(|(stretch, _)| *stretch != NONE_TAKEN).flat_map(|(it, first)| it.iter().zip(first..));
    counts.filter(|(count, _)| **count > 0).map(|(_, edge)| edge).collect()
}
