//! Shrinking a `time` or `memory` fault, where each failing run costs a whole limit.

use std::time::{Duration, Instant};

use super::Shrinker;
use super::scale::Model;
use crate::error::Result;
use crate::problem::Budgets;
use crate::referee::FaultKind;
use crate::runner::{Care, Finding, How, Outcome, Pool};

/// The shape is found against a limit this many times lower.
const LOWER: u32 = 25;
/// How long that may take.
const SHAPING: Duration = Duration::from_secs(5);

impl Shrinker<'_> {
    /// Returns whether the best case is now a confirmed one, as near the margin as measurements can tell. No run starts
    /// after `last_start`.
    pub(super) fn shrink_by_scaling(&mut self, pool: &mut Pool, last_start: Instant) -> Result<bool> {
        let Some(shape) = self.find_shape(pool)? else { return Ok(false) };
        let (kind, how) = (self.best.fault.kind, self.scope.how);
        // As a share of the margin, at which a run is stopped.
        let cost = |outcome: &Outcome| {
            let margin = outcome.budgets.unwrap_or(how.budgets).with_margin();
            match kind {
                FaultKind::Time => outcome.spending.charged_time().div_duration_f64(margin.time),
                _ => outcome.spending.memory as f64 / margin.memory as f64,
            }
        };
        let outcome = pool.seat().run(&shape.case, self.how)?;
        // An endless loop overruns any limit, and can be shrunk further like any fault.
        if self.consider(&shape.case, &outcome) || outcome.fault.is_some() {
            return Ok(false);
        }
        let base = cost(&outcome);
        let model = Model::fit(self.scope, &shape.case, |case| {
            pool.seat().run(case, how).map(|outcome| cost(&outcome) / base)
        })?;

        // The model is corrected on the way up, first at a quarter of the price.
        let (mut multiple, mut is_found, mut latest) = (0.25 / base, false, shape.case);
        while Instant::now() < last_start {
            let case = model.costing(multiple);
            let outcome = if case == latest { break } else { pool.seat().run(&case, how.with(Care::Confirm))? };
            let slope = ((cost(&outcome) / base).ln() / multiple.ln()).clamp(0.6, 1.6);
            match outcome.fault.as_ref().is_some_and(|fault| fault.is_clear) && self.consider(&case, &outcome) {
                true => (is_found, multiple) = (true, multiple * 0.9),
                false if is_found || cost(&outcome) >= 1.0 => break,
                false => multiple *= (1.05 / cost(&outcome)).powf(1.0 / slope),
            }
            latest = case;
        }
        Ok(is_found)
    }

    /// Shrinks the best case against the lower limit, and leaves the best as it was.
    fn find_shape(&mut self, pool: &mut Pool) -> Result<Option<Finding>> {
        let (how, deadline, budgets) = (self.how, self.purse.deadline, self.how.budgets);
        let lower = match self.best.fault.kind {
            FaultKind::Time => Budgets { time: budgets.time / LOWER, ..budgets },
            _ => Budgets { memory: budgets.memory / u64::from(LOWER), ..budgets },
        };
        let outcome = pool.seat().run(&self.best.case, How { budgets: lower, ..how })?;
        let hurried = Finding::new(self.best.case.clone(), outcome).filter(|it| it.fault.kind == self.best.fault.kind);
        let Some(hurried) = hurried.map(|finding| self.without_unplayed(finding)) else { return Ok(None) };
        let real = std::mem::replace(&mut self.best, hurried);
        (self.how.budgets, self.purse.deadline) = (lower, Some(Instant::now() + SHAPING));
        let reduced = self.reduce(pool);
        (self.how, self.purse.deadline) = (how, deadline);
        self.tried.clear();
        self.purse.refill(100);
        let shape = std::mem::replace(&mut self.best, real);
        reduced.map(|()| Some(shape))
    }
}
