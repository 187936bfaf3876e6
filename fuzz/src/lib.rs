//! The glue that the targets for all problems share.

/// Defines the fuzz target for one problem.
#[macro_export]
macro_rules! problem_target {
    ($problem:literal) => {
        libfuzzer_sys::fuzz_target!(init: pilefuzz::fuzz::init($problem), |input: pilefuzz::fuzz::Input| input.run());

        libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            pilefuzz::fuzz::mutate(data, size, max_size, seed)
        });
    };
}
