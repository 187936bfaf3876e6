//! Executors: each runs a job in its own way, and says how it ended. None of them judges it.

mod builtin;
mod engine;
#[cfg(feature = "sandbox")]
pub(crate) mod fork_server;
mod guarded;
pub(crate) mod in_process;
mod job;
mod own_engine;
mod seen;
#[cfg(feature = "files")]
pub(crate) mod solution;
mod trace;

pub use builtin::Builtin;
pub(crate) use builtin::Strategy;
pub use engine::Engine;
pub(crate) use engine::{Narrow, Player, Stopped};
pub(crate) use job::{Caps, Job, Opponent, Task, Terms};
pub(crate) use own_engine::OwnEngine;
pub(crate) use seen::{Dialogue, Ending, Overrun, Run, Spending, TimeByCall};
#[cfg(feature = "files")]
pub use solution::Solution;
pub(crate) use trace::{Comparison, Operands, Trace};

use crate::base::error::Result;
use crate::problem::Budgets;

pub(crate) trait Executor: Send {
    /// An error is never the engine's doing. It is `Error::Interrupted` soon after the job is cancelled.
    fn run(&mut self, job: &Job) -> Result<Run>;

    /// A problem's budgets, with what this engine's language is allowed on top.
    fn allow(&self, budgets: Budgets) -> Budgets {
        budgets
    }

    /// Whether it saves time by being told the calls beforehand. A run that then goes otherwise is `Unanswered`.
    fn can_repeat(&self) -> bool {
        false
    }

    fn prices(&self) -> Prices;
}

/// What runs cost, in rough microseconds. These are constants, so that whatever is budgeted by them is repeatable.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Prices {
    /// Of a case with nothing in it.
    pub start: u64,
    /// Of reaching the engine with one call.
    pub call: u64,
    /// How many times slower than an optimized build the engine works.
    pub slowdown: u64,
}

impl Prices {
    pub const fn direct(start: u64) -> Self {
        Self { start, call: 0, slowdown: 1 }
    }
}
