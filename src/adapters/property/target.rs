//! The body of [`fuzz_target!`](crate::fuzz_target). It is not part of the library's promised API.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use super::scan::{Refereed, Scanner, literals};
use super::watchdog::{BEAT, Watchdog};
use super::{AnyEngine, Case, Failure, Verdict};
use crate::adapters::driver::Driver;
use crate::base::draw::Draw;
use crate::base::error::Error;
use crate::problem::ProblemType;
use crate::referee::{Pool, Worker};
use crate::run::in_process::Pulse;
use crate::search::corpus::load;
use crate::search::guided::Shares;
use crate::search::shrink::Shrunk;

/// Defines a `cargo fuzz` target for a Rust engine, which is guided by that engine's own coverage.
///
/// It takes a [`ProblemType`](crate::ProblemType), and a function that makes the engine or is given by `solution`. The
/// crate must depend on `libfuzzer-sys`.
///
/// A fault is shrunk, and saved in the folder `corpus` beside `fuzz`, or in `PILEFUZZ_CORPUS`.
///
/// ```text
/// #![no_main]
/// pilefuzz::fuzz_target!(pilefuzz::problems::WorldEnder, my_crate::MyEngine::default);
/// ```
#[macro_export]
macro_rules! fuzz_target {
    ($problem:ty, $make:expr $(,)?) => {
        ::libfuzzer_sys::fuzz_target!(init: $crate::fuzz_glue::init::<$problem>(env!("CARGO_MANIFEST_DIR")), |case: $crate::Case<$problem>| {
            $crate::fuzz_glue::run(&case, $make, env!("CARGO_MANIFEST_DIR"))
        });
        ::libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
            $crate::fuzz_glue::next::<$problem, _>(data, size, max_size, seed, $make, env!("CARGO_MANIFEST_DIR"))
        });
    };
}

const HOW: &str = "The fuzzer found it";

thread_local! {
    static DRIVER: RefCell<Driver> = RefCell::new(Driver::new(Shares::IN_PROCESS));
    static SCANNER: RefCell<Option<Scanner<'static>>> = const { RefCell::new(None) };
}

/// Checking a problem file takes seconds, which must not count for the first input.
pub fn init<P: ProblemType>(fuzz_folder: &'static str) {
    let (problem, pulse) = (P::problem(), Pulse::of_this_thread());
    // libFuzzer's own `-timeout` saves no case, and does not watch a scan.
    std::thread::spawn(move || {
        let budgets = super::default_budgets(problem);
        let mut watchdog = Watchdog::new(budgets.time);
        loop {
            std::thread::sleep(BEAT);
            if let Some(hang) = watchdog.look(&pulse, budgets) {
                report(Failure::new(problem, HOW.to_owned(), Shrunk::unchanged(hang)), fuzz_folder);
            }
        }
    });
}

/// Plays one input.
pub fn run<P: ProblemType, E: AnyEngine>(case: &Case<P>, make: impl Fn() -> E + Send + 'static, fuzz_folder: &str) {
    let play = |worker: &mut Worker, settings| {
        DRIVER
            .with_borrow_mut(|driver| driver.play(worker, settings, case.0.clone()))
            .map(|(_, sighting, _)| sighting.tested)
    };
    if let Verdict::Fault(failure) = Case::<P>::judged(make, true, HOW, play).unwrap_or_else(|error| give_up(error)) {
        report(failure, fuzz_folder);
    }
}

/// Aborts, so that libFuzzer keeps the input.
fn report(failure: Failure, fuzz_folder: &str) -> ! {
    let beside = || PathBuf::from(fuzz_folder).with_file_name("corpus");
    eprintln!("\n{}", failure.saved_in(&std::env::var_os("PILEFUZZ_CORPUS").map_or_else(beside, PathBuf::from)));
    std::process::abort()
}

/// Only a problem file can be the cause, and that is no finding.
fn give_up(error: Error) -> ! {
    #[cfg(feature = "sandbox")]
    crate::adapters::fuzz::target::exit_with(error);
    #[cfg(not(feature = "sandbox"))]
    panic!("{error}");
}

/// Puts the next input in `data`, and returns its length.
pub fn next<P: ProblemType, E: AnyEngine>(
    data: &mut [u8],
    size: usize,
    max_size: usize,
    seed: u32,
    make: impl Fn() -> E + Send + 'static,
    fuzz_folder: &str,
) -> usize {
    let problem = P::problem();
    let opened = SCANNER.with_borrow_mut(|scanner| {
        let source = || Path::new(fuzz_folder).with_file_name("src");
        let scanner = scanner.get_or_insert_with(|| Scanner::new(problem, literals::in_folder(&source())));
        if !scanner.is_due() {
            return Vec::new();
        }
        let referee = E::referee(problem, make, Pulse::of_this_thread()).unwrap_or_else(|error| give_up(error));
        let mut pool = Pool::of(referee);
        let probe = &mut Refereed(pool.worker(), super::scope(problem).run);
        scanner.scan(load::from_fuzz_input(problem, &data[..size]), probe, &mut Draw::numbered(seed.into(), 0))
    });
    DRIVER.with_borrow_mut(|driver| {
        driver.waiting.extend(opened);
        driver.next_input(super::scope(problem), data, size, max_size, seed)
    })
}
