//! The quickcheck adapter: one `#[test]` checks a Rust engine.

mod case;
#[cfg(feature = "files")]
pub mod described;
mod engines;
mod failure;
mod scan;
pub mod target;
mod watchdog;

use std::cell::RefCell;
use std::fmt;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use arbitrary::Unstructured;
pub use case::{Case, Verdict};
pub use engines::AnyEngine;
pub use failure::Failure;
use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult, Testable};
use watchdog::{BEAT, Watchdog};

use crate::base::draw::Draw;
use crate::base::error::{Result, refuse};
use crate::problem::{Budgets, Narrowing, Problem};
use crate::referee::{self, Finding, Pool, RunSettings};
use crate::run::in_process::{Pulse, STACK};
use crate::search::corpus;
use crate::search::corpus::store::Store;
use crate::search::shrink::{self, Shrunk};
use crate::search::{Effort, Scope, Search, generate};

/// Code without optimizations, or with a fuzzer's counters, runs about this much slower.
const DEBUG_SLOWDOWN: u32 = if cfg!(any(debug_assertions, fuzzing)) { 50 } else { 1 };

fn default_budgets(problem: &Problem) -> Budgets {
    Budgets { time: problem.budgets.time * DEBUG_SLOWDOWN, ..problem.budgets }
}

/// For single cases.
fn scope(problem: &Problem) -> Scope<'_> {
    let run = RunSettings::new(default_budgets(problem));
    Scope { problem, narrowing: Narrowing::default(), run, seed: 0, effort: Effort::Time(run.budgets.time) }
}

/// Fails if it is the problem file that is wrong, and not the engine.
#[cfg_attr(not(feature = "files"), expect(unused_variables, unused_mut))]
fn vouched(scope: Scope, mut shrunk: Shrunk) -> Result<Shrunk> {
    #[cfg(feature = "files")]
    crate::trial::vouch(scope.problem, &mut shrunk.finding, scope.run.budgets)?;
    Ok(shrunk)
}

/// One of quickcheck's variables. Like quickcheck, it passes over one that is no number.
fn variable(name: &str) -> Option<u64> {
    std::env::var(format!("QUICKCHECK_{name}")).ok()?.parse().ok()
}

/// The property that an engine plays a [`Problem`] without a fault.
///
/// It sweeps the smallest cases, plays the built-in edge cases, and then lets quickcheck drive the generator. The same
/// seed gives the same result. The engine runs in this process, so its memory is not measured.
///
/// `QUICKCHECK_TESTS` and `QUICKCHECK_GENERATOR_SIZE` stand in for [`cases`](Self::cases) and
/// [`max_piles`](Self::max_piles) where those are not called. `QUICKCHECK_MAX_TESTS` and `QUICKCHECK_MIN_TESTS_PASSED`
/// mean what they do to quickcheck, with a run that gives no verdict as a discarded test.
///
/// ```
/// use pilefuzz::{Builtin, Problem, Property};
///
/// let problem = Problem::named("world-ender").unwrap();
/// Property::new(problem, || Builtin::new(problem)).max_piles(20).cases(50).run().unwrap();
/// ```
pub struct Property<F> {
    problem: Problem,
    make: F,
    seed: u64,
    cases: u64,
    narrowing: Narrowing,
    budgets: Budgets,
    corpus: Option<PathBuf>,
}

impl<E: AnyEngine, F: Fn() -> E + Send + 'static> Property<F> {
    /// `make` is called for each case, and must return an engine that remembers nothing.
    pub fn new(problem: &Problem, make: F) -> Self {
        let (cases, piles) = (variable("TESTS").unwrap_or(200), variable("GENERATOR_SIZE"));
        let narrowing = Narrowing { piles: piles.map(|piles| piles.max(1) as usize), ..Narrowing::default() };
        let budgets = default_budgets(problem);
        Self { problem: problem.clone(), make, seed: 0, cases, narrowing, budgets, corpus: None }
    }

    /// Plays the cases in `corpus/PROBLEM/` first, and saves a failure there.
    #[must_use]
    pub fn corpus(self, corpus: impl Into<PathBuf>) -> Self {
        Self { corpus: Some(corpus.into()), ..self }
    }

    /// Sets the seed, which is 0 by default.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets how many cases quickcheck generates, which is 200 by default. A case may hold hundreds of matches.
    #[must_use]
    pub fn cases(self, cases: u64) -> Self {
        Self { cases, ..self }
    }

    /// Keeps to one subtask.
    ///
    /// # Panics
    ///
    /// If the problem has no such subtask.
    #[must_use]
    pub fn op(self, op: u32) -> Self {
        assert!(self.problem.subtask(op).is_some(), "{} has no op {op}", self.problem.name);
        Self { narrowing: Narrowing { op: Some(op), ..self.narrowing }, ..self }
    }

    /// Keeps to matches of at most this many piles or pieces.
    #[must_use]
    pub fn max_piles(self, piles: usize) -> Self {
        Self { narrowing: Narrowing { piles: Some(piles.max(1)), ..self.narrowing }, ..self }
    }

    /// Keeps to starts with no number above this.
    #[must_use]
    pub fn max_value(self, value: i32) -> Self {
        Self { narrowing: Narrowing { value: Some(value.max(1).into()), ..self.narrowing }, ..self }
    }

    /// Sets the engine's CPU time for one case. By default it is the problem's, or 50 times that in a debug build.
    #[must_use]
    pub fn time_limit(self, time: Duration) -> Self {
        Self { budgets: Budgets { time: time.min(Duration::from_secs(u32::MAX.into())), ..self.budgets }, ..self }
    }

    /// Sets the budget of calls to `get` and `play` for one case.
    #[must_use]
    pub fn max_calls(self, calls: u32) -> Self {
        Self { budgets: Budgets { calls, ..self.budgets }, ..self }
    }

    /// Searches for a fault, and shrinks it.
    ///
    /// An engine that never returns cannot be stopped. It is reported unshrunk, and its thread is left running.
    ///
    /// # Panics
    ///
    /// If a saved case cannot be read, the problem file has a mistake, or fewer tests pass than `QUICKCHECK_MIN_TESTS_PASSED`.
    pub fn run(self) -> Result<(), Failure> {
        let (problem, seed, pulse) = (self.problem.clone(), self.seed, Pulse::new(&self.problem));
        let (budgets, mut watchdog) = (self.budgets, Watchdog::new(self.budgets.time));
        let corpus = self.corpus.clone();
        let (sender, receiver) = mpsc::channel();
        let beating = Arc::clone(&pulse);
        let worker =
            std::thread::Builder::new().stack_size(STACK).spawn(move || drop(sender.send(self.search(beating))));
        let worker = worker.expect("a thread can be started");
        let shrunk = loop {
            match receiver.recv_timeout(BEAT) {
                Ok(result) => break result.unwrap_or_else(|error| panic!("{error}")),
                // The engine's panics are caught, so this is the game's.
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(worker.join().expect_err("it sent nothing"))
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Some(hang) = watchdog.look(&pulse, budgets) {
                break Some(Shrunk::unchanged(hang));
            }
        };
        let Some(shrunk) = shrunk else { return Ok(()) };
        let failure = Failure::new(&problem, format!("Found with seed {seed}"), shrunk);
        Err(corpus.iter().fold(failure, |failure, corpus| failure.saved_in(corpus)))
    }

    fn search(self, pulse: Arc<Pulse>) -> Result<Option<Shrunk>> {
        let Self { problem, make, seed, cases, narrowing, budgets, corpus } = self;
        let mut pool = Pool::of(E::referee(&problem, make, pulse)?);
        let run = RunSettings::new(budgets);
        // The sweeps get their usual share of twice as many cases as quickcheck draws.
        let scope = Scope { problem: &problem, narrowing, run, seed, effort: Effort::Cases(cases.saturating_mul(2)) };
        let known = match &corpus {
            Some(corpus) => Store::new(&problem, corpus).known(narrowing)?,
            None => corpus::edges(&problem, narrowing),
        };
        let found = Search::new(scope, &known, &|_, _| {}).run_without_generating(&mut pool)?;
        let state = Rc::new(RefCell::new((pool, Ok(found))));
        let generated = Generated { problem: problem.clone(), narrowing, run, state: Rc::clone(&state) };
        // The finding is in the state, and its shrinking is ours: quickcheck would only shrink the bytes.
        let most_tests = variable("MAX_TESTS").unwrap_or(10_000).max(cases);
        let mut quickcheck =
            QuickCheck::new().rng(Gen::from_size_and_seed(64, seed)).tests(cases).max_tests(most_tests);
        if let Ok(passed) = quickcheck.quicktest(generated)
            && variable("MIN_TESTS_PASSED").is_some_and(|fewest| passed < fewest)
        {
            refuse!("only {passed} tests passed, which is fewer than QUICKCHECK_MIN_TESTS_PASSED");
        }
        let (pool, found) = &mut *state.borrow_mut();
        let shrunk = |finding| vouched(scope, shrink::shrink(scope, pool, finding, 50)?);
        std::mem::replace(found, Ok(None))?.map(shrunk).transpose()
    }
}

impl<F> fmt::Debug for Property<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Property").field("problem", &self.problem).field("seed", &self.seed).finish_non_exhaustive()
    }
}

/// One generated case for each of quickcheck's tests.
struct Generated {
    problem: Problem,
    narrowing: Narrowing,
    run: RunSettings,
    state: Rc<RefCell<(Pool, Result<Option<Finding>>)>>,
}

impl Testable for Generated {
    fn result(&self, generator: &mut Gen) -> TestResult {
        let (pool, found) = &mut *self.state.borrow_mut();
        if matches!(found, Ok(None)) {
            let bytes = [&u64::arbitrary(generator).to_le_bytes()[..], &Vec::arbitrary(generator)].concat();
            let case = generate::case(&self.problem, self.narrowing, &mut Draw::new(Unstructured::new(&bytes)));
            match pool.worker().test(&case, self.run) {
                Ok(tested) if matches!(tested.outcome.verdict, referee::Verdict::Inconclusive(_)) => {
                    return TestResult::discard();
                }
                tested => *found = tested.map(|tested| tested.finding),
            }
        }
        TestResult::from_bool(matches!(found, Ok(None)))
    }
}
