//! Plays the first calls of cases, and sees what they reach in the engine. A fault here is only a suspicion.

use std::collections::HashSet;
use std::slice;

use crate::case::{Case, FaultKind};
use crate::problem::Budgets;
use crate::process::comparisons::{self, ConstantTest};
use crate::process::counters;
use crate::referee::{RunSettings, Worker};

/// Enough for the engine's role and its first move.
const CALLS: u32 = 2;

/// The compiler often leaves a test with no branch of its own, so an edge is not the only sign that it came out true.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sign {
    Edge(usize),
    /// A number was equal to this constant.
    Equal(i64),
    Fault,
}

/// Of some cases together.
#[derive(Default)]
pub(crate) struct Probed {
    pub signs: Vec<Sign>,
    pub comparisons: Vec<ConstantTest>,
}

pub(crate) trait Probe {
    fn run(&mut self, cases: &[Case]) -> Probed;

    fn shows(&mut self, case: &Case, signs: &[Sign]) -> bool {
        let shown = self.run(slice::from_ref(case)).signs;
        signs.iter().all(|sign| shown.contains(sign))
    }

    /// Finds by halves the first case that shows a sign which is not known, and makes its signs known.
    fn first_new(&mut self, cases: &[Case], known: &mut HashSet<Sign>) -> Option<(usize, Vec<Sign>)> {
        let mut new = self.run(cases).signs;
        new.retain(|sign| !known.contains(sign));
        if new.is_empty() {
            return None;
        }
        if cases.len() > 1 {
            let (low, high) = cases.split_at(cases.len() / 2);
            let after_low = |(index, signs)| (low.len() + index, signs);
            if let Some(found) = self.first_new(low, known).or_else(|| self.first_new(high, known).map(after_low)) {
                return Some(found);
            }
        }
        // A sign that no half shows again, as when a table is filled once, belongs to no case.
        known.extend(&new);
        (cases.len() == 1).then_some((0, new))
    }
}

/// An engine in this process, under its referee.
pub(crate) struct Refereed<'a>(pub Worker<'a>, pub RunSettings);

impl Probe for Refereed<'_> {
    fn run(&mut self, cases: &[Case]) -> Probed {
        let Self(worker, settings) = self;
        let budgets = Budgets { calls: settings.budgets.calls.min(CALLS), ..settings.budgets };
        let briefly = RunSettings { budgets, hurries_answers: true, ..*settings };
        // A mistake of the problem file is suspect too: it is reported when the case is played in full.
        let is_fine =
            |case| worker.run(case, briefly).is_ok_and(|it| it.fault().is_none_or(|it| it.kind == FaultKind::Calls));
        let mut are_fine = true;
        counters::clear();
        let comparisons = comparisons::during(|| are_fine = cases.iter().all(is_fine));

        let edges = counters::taken().into_iter().map(Sign::Edge);
        let equal = comparisons.iter().filter(|it| it.gap == 0).map(|it| Sign::Equal(it.constant));
        Probed { signs: edges.chain(equal).chain((!are_fine).then_some(Sign::Fault)).collect(), comparisons }
    }
}
