//! Tells a call that will never return from one that is only long. A thread cannot be stopped, so nothing else does.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::case::{Fault, FaultKind, Log};
use crate::problem::Budgets;
use crate::process::clock::process_time;
use crate::referee::{Finding, Outcome, Verdict};
use crate::run::in_process::Pulse;

pub(super) const BEAT: Duration = Duration::from_millis(100);
/// No call shorter than this is taken to be endless, whatever the time limit.
const SHORTEST_HANG: Duration = Duration::from_secs(10);

pub(super) struct Watchdog {
    patience: Duration,
    beats: u64,
    stuck: Duration,
    /// What this process had used at the last look.
    cpu: Duration,
}

impl Watchdog {
    pub fn new(time_limit: Duration) -> Self {
        Self { patience: SHORTEST_HANG.max(2 * time_limit), beats: 0, stuck: Duration::ZERO, cpu: process_time() }
    }

    /// To be called after each `BEAT`. Gives the fault of an engine that hangs.
    pub fn look(&mut self, pulse: &Pulse, budgets: Budgets) -> Option<Finding> {
        let cpu_before = std::mem::replace(&mut self.cpu, process_time());
        if !self.has_hung(pulse.beats.load(Relaxed), BEAT, self.cpu.saturating_sub(cpu_before)) {
            return None;
        }
        let mut case = pulse.case.lock().ok()?.clone()?;
        let log = Log::new(&pulse.log, true);
        case.matches.truncate(log.tally().matches.max(1));
        let fault =
            Fault::new(FaultKind::Time, format!("one call did not return within {} s", self.patience.as_secs()));
        let verdict = Verdict::Fault(fault.at(Some(case.matches.len() - 1)));
        Finding::new(
            case,
            Outcome { tally: log.tally(), transcript: log.transcript(), ..Outcome::bare(verdict, budgets) },
        )
    }

    /// Takes the engine's pulse, after `waited` has passed in which this process used `cpu`. Returns whether it hangs.
    fn has_hung(&mut self, beats: u64, waited: Duration, cpu: Duration) -> bool {
        let is_in_the_same_call = beats % 2 == 1 && beats == self.beats;
        // A busy machine gives an engine less than the time that passes, but a sleeping engine uses next to none.
        let is_asleep = cpu < waited / 100;
        let spent = if is_asleep { waited } else { waited.min(cpu) };
        self.stuck = if is_in_the_same_call { self.stuck + spent } else { Duration::ZERO };
        self.beats = beats;
        self.stuck >= self.patience
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// How many seconds one call may last, with this share of a core.
    fn seconds_allowed(time_limit: u64, share: f64) -> usize {
        let (mut watchdog, second) = (Watchdog::new(Duration::from_secs(time_limit)), Duration::from_secs(1));
        (0..).position(|_| watchdog.has_hung(1, second, second.mul_f64(share))).unwrap()
    }

    #[test]
    fn one_call_may_use_the_whole_time_limit_even_on_a_busy_machine() {
        assert_eq!(seconds_allowed(50, 1.0), 100);
        assert_eq!(seconds_allowed(50, 0.25), 400);
        assert_eq!(seconds_allowed(1, 0.0), 10);
    }
}
