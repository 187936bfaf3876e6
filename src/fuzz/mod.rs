//! The libFuzzer adapter. It is glue for the targets in `fuzz/`, and not part of the library's promised API.

mod campaign;
mod feedback;
mod mutator;
pub mod parsers;

use std::fmt;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use arbitrary::{Arbitrary, Unstructured};
use campaign::Campaign;

use crate::case::{Case, text};
use crate::corpus::load;
use crate::error::{Error, Result};
use crate::problem::Problem;
use crate::runner::child;
use crate::text::printable;

static PROBLEM: OnceLock<&Problem> = OnceLock::new();
static CAMPAIGN: OnceLock<Mutex<Campaign>> = OnceLock::new();

/// Builds the engine that `PILEFUZZ_ENGINE` names. Call it from the `init:` block, before libFuzzer starts its threads.
pub fn init(problem: &str) {
    child::serve_if_wanted();
    let problem =
        or_exit(Problem::named(problem).ok_or_else(|| Error::Refused(format!("there is no problem {problem}"))));
    let _ = PROBLEM.set(problem);
    // `cargo fuzz fmt` only prints an input.
    if std::env::var_os("RUST_LIBFUZZER_DEBUG_PATH").is_none() {
        let _ = CAMPAIGN.set(Mutex::new(or_exit(Campaign::new(problem))));
    }
}

/// A case, decoded from any bytes. `Debug` prints it in the format of saved cases.
pub struct Input(Case);

impl Input {
    /// Plays the case. On a finding it reports, and then aborts so that libFuzzer keeps the input.
    pub fn run(&self) {
        if or_exit(campaign().run(&self.0)) {
            std::process::abort();
        }
    }
}

/// The body of `fuzz_mutator!`.
pub fn mutate(data: &mut [u8], size: usize, max_size: usize, seed: u32) -> usize {
    let bytes = or_exit(campaign().mutate(&data[..size], max_size, seed));
    data[..bytes.len()].copy_from_slice(&bytes);
    bytes.len()
}

impl<'a> Arbitrary<'a> for Input {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self(load::from_fuzz_input(problem(), bytes.bytes(bytes.len())?)))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::render(problem(), &self.0.clone().into()))
    }
}

fn problem() -> &'static Problem {
    PROBLEM.get().expect("the target calls init")
}

fn campaign() -> MutexGuard<'static, Campaign> {
    CAMPAIGN.get().expect("the target calls init").lock().unwrap_or_else(PoisonError::into_inner)
}

/// A run that cannot be made is no finding, so it ends without libFuzzer's exit handler and its artifact.
fn or_exit<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("error: {}", printable(&error.to_string()));
        crate::sandbox::exit_now(2)
    })
}
