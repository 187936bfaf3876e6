//! A case as a value, for properties and fuzz targets of the user's own.

use std::fmt;
use std::marker::PhantomData;

use arbitrary::Unstructured;
use quickcheck::{Gen, TestResult, Testable};

use super::failure::narrow_starts;
use super::{AnyEngine, Failure};
use crate::base::draw::Draw;
use crate::base::error::Result;
use crate::case::{self, text};
use crate::problem::{Narrowing, ProblemType};
use crate::referee::{self, Pool, RunSettings, Tested, Worker};
use crate::run::in_process::Pulse;
use crate::search::corpus::load;
use crate::search::generate;
use crate::search::shrink::{self, Shrunk};

/// All that one engine is given: matches within the limits of the problem `P`, and the adversary's play in each.
///
/// To quickcheck, the generator's size is the most piles in a match, and a case shrinks by the steps that the command
/// uses. To `arbitrary`, bytes are a saved case if they read as one, and otherwise choices for the generator. `Debug`
/// prints it as a saved case.
///
/// ```
/// use pilefuzz::problems::WorldEnder;
/// use pilefuzz::{Builtin, Case, ProblemType, Verdict};
///
/// fn has_no_fault(case: Case<WorldEnder>) -> Verdict {
///     case.play(|| Builtin::new(WorldEnder::problem()))
/// }
///
/// quickcheck::quickcheck(has_no_fault as fn(_) -> _);
/// ```
pub struct Case<P>(pub(super) case::Case, PhantomData<fn() -> P>);

/// What came of playing a [`Case`]. A quickcheck property may return it.
#[derive(Clone, Debug)]
#[must_use]
#[non_exhaustive]
pub enum Verdict {
    /// No check fired.
    Pass,
    /// The engine went wrong.
    Fault(Failure),
    /// The run showed neither. It is no pass, and quickcheck discards it.
    Inconclusive,
}

impl Verdict {
    /// Whether it is [`Verdict::Pass`].
    pub fn is_pass(&self) -> bool {
        matches!(self, Self::Pass)
    }
}

impl Testable for Verdict {
    fn result(&self, _: &mut Gen) -> TestResult {
        match self {
            Self::Pass => TestResult::passed(),
            Self::Fault(failure) => TestResult::error(failure.to_string()),
            Self::Inconclusive => TestResult::discard(),
        }
    }
}

impl<P: ProblemType> Case<P> {
    pub(super) fn new(case: case::Case) -> Self {
        Self(case, PhantomData)
    }

    /// The subtask, as an engine is told it.
    pub fn op(&self) -> u32 {
        P::problem().told(self.0.op)
    }

    /// The start of each match. It is empty if a number needs more than 32 bits, as one of a problem file may.
    pub fn starts(&self) -> Vec<Vec<i32>> {
        narrow_starts(&self.0)
    }

    /// The starts, as the judge's input has them.
    pub fn input(&self) -> String {
        String::from_utf8_lossy(&self.0.judge_input(P::problem())).into_owned()
    }

    /// Plays the case against an engine that `make` returns. A panic of the engine is a `crash`.
    ///
    /// # Panics
    ///
    /// If the case shows a mistake in the problem file.
    pub fn play<E: AnyEngine>(&self, make: impl Fn() -> E + Send + 'static) -> Verdict {
        self.play_plainly(make, false)
    }

    /// As [`play`](Self::play), but a fault is shrunk first.
    pub fn play_and_shrink<E: AnyEngine>(&self, make: impl Fn() -> E + Send + 'static) -> Verdict {
        self.play_plainly(make, true)
    }

    fn play_plainly<E: AnyEngine>(&self, make: impl Fn() -> E + Send + 'static, is_shrunk: bool) -> Verdict {
        let verdict = Self::judged(make, is_shrunk, "Your own test played it", |worker, settings| {
            worker.test(&self.0, settings).map(Some)
        });
        verdict.unwrap_or_else(|error| panic!("{error}"))
    }

    /// `how` says how the case was found.
    pub(super) fn judged<E: AnyEngine>(
        make: impl Fn() -> E + Send + 'static,
        is_shrunk: bool,
        how: &str,
        play: impl FnOnce(&mut Worker, RunSettings) -> Result<Option<Tested>>,
    ) -> Result<Verdict> {
        let problem = P::problem();
        let (mut pool, scope) = (Pool::of(E::referee(problem, make, Pulse::of_this_thread())?), super::scope(problem));
        let Some(Tested { outcome, finding, .. }) = play(&mut pool.worker(), scope.run)? else {
            return Ok(Verdict::Inconclusive);
        };
        let Some(finding) = finding else {
            return Ok(if outcome.verdict == referee::Verdict::Pass { Verdict::Pass } else { Verdict::Inconclusive });
        };
        let shrunk = match is_shrunk {
            true => shrink::shrink(scope, &mut pool, finding, 100)?,
            false => Shrunk::unchanged(finding),
        };
        Ok(Verdict::Fault(Failure::new(problem, how.to_owned(), super::vouched(scope, shrunk)?)))
    }
}

impl<P: ProblemType> quickcheck::Arbitrary for Case<P> {
    fn arbitrary(generator: &mut Gen) -> Self {
        let narrowing = Narrowing { piles: Some(generator.size().max(1)), ..Narrowing::default() };
        let draw = &mut Draw::numbered(u64::arbitrary(generator), u64::arbitrary(generator));
        Self::new(generate::case(P::problem(), narrowing, draw))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        Box::new(shrink::simpler(P::problem(), self.0.clone()).map(Self::new))
    }
}

impl<'a, P: ProblemType> arbitrary::Arbitrary<'a> for Case<P> {
    fn arbitrary(bytes: &mut Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self::new(load::from_fuzz_input(P::problem(), <&[u8]>::arbitrary(bytes)?)))
    }

    fn arbitrary_take_rest(bytes: Unstructured<'a>) -> arbitrary::Result<Self> {
        Ok(Self::new(load::from_fuzz_input(P::problem(), bytes.take_rest())))
    }
}

impl<P> Clone for Case<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData)
    }
}

impl<P: ProblemType> fmt::Debug for Case<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::render(P::problem(), &self.0.clone().into()))
    }
}
