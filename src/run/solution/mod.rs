//! Runs a whole solution that is a Rust function, on a thread of the caller's own process.

mod link;
mod streams;

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;

use super::fork_server::channel::{Channel, converse};
use super::in_process::Pulse;
use super::{Executor, Job, Prices, Run, Task};
use crate::base::error::Result;
use crate::base::text::units::MIB;
use crate::case::{Case, Log, Tally};
use crate::problem::Problem;
use link::ThreadLink;

type SolveFunction = fn(&mut dyn BufRead, &mut dyn Write) -> io::Result<()>;

/// The most output that is kept.
const MOST_OUTPUT: u64 = 64 * MIB;

/// An engine that is a whole solution. [`solution`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Solution(SolveFunction);

/// Turns a whole solution into what a [`Property`](crate::Property), a [`Case`](crate::Case) and
/// [`fuzz_target!`](crate::fuzz_target) take in place of a function that makes an [`Engine`](crate::Engine).
///
/// `solve` reads the judge's input and writes the answers, or plays the judge's dialogue. It is called once for each case,
/// and must remember nothing between two calls. A panic or an error is a `crash`.
///
/// ```
/// use std::io::{BufRead, Result, Write};
///
/// use pilefuzz::{ProblemType, Property, solution};
///
/// pilefuzz::problem_type!(Nim = "cses-1730");
///
/// /// Takes the sum of the heaps for their xor.
/// fn solve(input: &mut dyn BufRead, output: &mut dyn Write) -> Result<()> {
///     for heaps in input.lines().skip(2).step_by(2) {
///         let sum: u64 = heaps?.split(' ').map(|heap| heap.parse::<u64>().unwrap()).sum();
///         writeln!(output, "{}", if sum % 2 == 1 { "first" } else { "second" })?;
///     }
///     Ok(())
/// }
///
/// let failure = Property::new(Nim::problem(), solution(solve)).run().unwrap_err();
/// assert_eq!(failure.input(), "1\n1\n2\n");
/// ```
pub fn solution(
    solve: fn(&mut dyn BufRead, &mut dyn Write) -> io::Result<()>,
) -> impl Fn() -> Solution + Copy + Send + 'static {
    move || Solution(solve)
}

pub(crate) struct OnThread {
    pub problem: Problem,
    pub solution: Solution,
    pub pulse: Arc<Pulse>,
}

impl Executor for OnThread {
    fn run(&mut self, job: &Job) -> Result<Run> {
        self.pulse.begin(job.case);
        let log = Log::new(&self.pulse.log, job.is_recorded && matches!(job.task, Task::Play(..))).clear();
        let mut link = ThreadLink::start(self.solution.0, job.caps.cpu, Arc::clone(&self.pulse))?;
        let (run, link) = match job.task {
            Task::Answer => (answer(&mut link, &self.problem, job.case), link),
            Task::Play(..) => converse(&self.problem, job, link, log),
        };
        let (ending, spending) = link.end();
        Ok(Run { ending, spending, ..run })
    }

    fn prices(&self) -> Prices {
        Prices { call: 10, ..Prices::direct(80) }
    }
}

fn answer(link: &mut ThreadLink, problem: &Problem, case: &Case) -> Run {
    let mut output = Vec::new();
    _ = link.write_all(&case.judge_input(problem));
    link.close();
    _ = link.take(MOST_OUTPUT).read_to_end(&mut output);
    let tally = Tally { matches: case.matches.len(), ..Tally::default() };
    Run { tally, is_flood: output.len() as u64 == MOST_OUTPUT, output: Some(output), ..Run::default() }
}
