//! The check of time and memory.

use std::time::Duration;

use super::{Fault, FaultKind};
use crate::problem::Budgets;
use crate::text::units::{show_duration, show_memory};

/// What an engine used on one case.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spending {
    pub time: Duration,
    /// The part of that which is put down to the line protocol, and not held against the budget.
    pub allowance: Duration,
    /// The peak of resident memory.
    pub memory: u64,
    /// The part of that which is put down to the language's runtime, and not held against the budget.
    pub footprint: u64,
}

impl Spending {
    pub fn charged_time(self) -> Duration {
        self.time.saturating_sub(self.allowance)
    }

    /// Memory comes first: an engine that allocates without end runs out of time too, for that reason.
    pub fn check(self, budgets: Budgets) -> Option<Fault> {
        let margin = budgets.with_margin();
        let (kind, used, limit, is_clear) = if self.memory > budgets.memory + self.footprint {
            (FaultKind::Memory, show_memory(self.memory), show_memory(budgets.memory), self.memory >= margin.memory)
        } else if self.charged_time() > budgets.time {
            let used = format!("{} of CPU time", show_duration(self.time));
            (FaultKind::Time, used, show_duration(budgets.time), self.charged_time() >= margin.time)
        } else {
            return None;
        };
        let message =
            format!("the engine used {}{used}, and the limit is {limit}", if is_clear { "at least " } else { "" });
        Some(Fault { is_clear, ..Fault::new(kind, message) })
    }
}
