//! Runs a Rust engine in the caller's own process. Each case gets a new engine value.

use std::sync::atomic::{AtomicI64, AtomicU64};
use std::sync::{Arc, Mutex};

use super::guarded::Guarded;
use super::{Ending, Executor, Job, Overrun, Player, Prices, Run, Spending, Task};
use crate::base::error::Result;
use crate::case::{Case, Log};
use crate::problem::Problem;

/// A thread cannot be stopped from outside. This lets another one at least see what it is stuck on.
#[derive(Default)]
pub(crate) struct Pulse {
    /// Odd while the engine is running.
    pub beats: AtomicU64,
    pub case: Mutex<Option<Case>>,
    pub log: Vec<AtomicI64>,
}

/// An engine may recurse as deeply as on a judge.
pub(crate) const STACK: usize = 512 << 20;
/// All of this log is paid for at once, where a shared one costs only what is written.
const MOST_WORDS: usize = 1 << 20;

impl Pulse {
    pub fn new(problem: &Problem) -> Arc<Self> {
        Self::of_words(Log::most_words(problem).min(MOST_WORDS))
    }

    /// One that will do for any problem. A log takes far longer to allocate than a small case takes to play.
    pub fn of_this_thread() -> Arc<Self> {
        thread_local!(static PULSE: Arc<Pulse> = Pulse::of_words(MOST_WORDS));
        PULSE.with(Arc::clone)
    }

    pub(super) fn begin(&self, case: &Case) {
        if let Ok(mut current) = self.case.lock() {
            *current = Some(case.clone());
        }
    }

    fn of_words(words: usize) -> Arc<Self> {
        Arc::new(Self { log: (0..words).map(|_| AtomicI64::new(0)).collect(), ..Self::default() })
    }
}

pub(crate) struct InProcess<F> {
    pub problem: Problem,
    pub make: F,
    pub pulse: Arc<Pulse>,
}

#[cfg(test)]
impl<F> InProcess<F> {
    pub fn new(problem: &Problem, make: F) -> Self {
        Self { problem: problem.clone(), make, pulse: Pulse::new(problem) }
    }
}

impl<E: Player, F: Fn() -> E + Send> Executor for InProcess<F> {
    fn run(&mut self, job: &Job) -> Result<Run> {
        self.pulse.begin(job.case);
        let log = Log::new(&self.pulse.log, job.is_recorded && matches!(job.task, Task::Play(..))).clear();
        let mut engine = Guarded::new(&self.make, &self.pulse.beats, job.caps.cpu);
        let mut output = Vec::new();
        let dialogue = job.task.perform(&self.problem, job.case, &mut engine, log, &mut output);
        let ending = match engine.panic.take() {
            Some(panic) => Ending::Died(panic),
            None if engine.cpu >= job.caps.cpu => Ending::Stopped(Overrun::Cpu),
            None => Ending::Dismissed,
        };
        Ok(Run {
            ending,
            dialogue,
            spending: Spending { time: engine.cpu, ..Spending::default() },
            time_by_call: engine.time_by_call,
            tally: log.tally(),
            transcript: log.transcript(),
            output: Some(output),
            ..Run::default()
        })
    }

    fn prices(&self) -> Prices {
        Prices::direct(10)
    }
}
