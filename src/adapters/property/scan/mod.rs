//! Opening a comparison in a Rust engine: it gets many starts that differ in one thing, until it shows a new sign.
//!
//! libFuzzer's own table of operands is no help, since it is so small that any loop crowds the rest out of it.

pub(super) mod literals;
mod probe;
mod variations;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::slice;
use std::time::Duration;

pub(super) use probe::Refereed;
use probe::{Probe, Sign};
use variations::{Aspect, Hints, MOST_NUMBERS, Variations};

use crate::base::draw::Draw;
use crate::case::Case;
use crate::input::Value;
use crate::problem::Problem;
use crate::process::clock::process_time;

/// The most cases of one step. An edge's counter is one byte, so 256 would hide an edge that each case takes.
const MOST_CASES: usize = 250;
/// A slow engine gets fewer cases in a step, so that the fuzzer soon has its turn.
const LONG_STEP: Duration = Duration::from_millis(100);
/// How many cases are drawn around one that shows a rare sign. They are played in full, since its bug may show late.
const AROUND: usize = 48;

/// The lowest is scanned first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct ScanOrder {
    /// Single numbers behind a rare sign come first. A sign is common if it came by chance, or the next start shows it too.
    can_wait: bool,
    numbers: usize,
    age: Reverse<usize>,
}

pub(super) struct Scanner<'a> {
    problem: &'a Problem,
    literals: BTreeSet<Value>,
    /// The signs that a scan has seen.
    known: HashSet<Sign>,
    /// All the cases that have been put in `waiting`.
    queued: HashSet<Case>,
    waiting: BTreeMap<(ScanOrder, Aspect), Case>,
    current: Option<Variations<'a>>,
    /// The cases of the current scan that are next.
    batch: Vec<Case>,
    /// What the current scan changes.
    aspect: Aspect,
    batch_size: usize,
    spent: Duration,
}

impl<'a> Scanner<'a> {
    pub fn new(problem: &'a Problem, literals: BTreeSet<Value>) -> Self {
        let (known, queued, waiting, current, batch, spent) = Default::default();
        let mut scanner = Self {
            problem,
            literals,
            known,
            queued,
            waiting,
            current,
            batch,
            aspect: Aspect::Any,
            batch_size: 1,
            spent,
        };
        // The last is scanned first, and a narrower subtask may forgive what the engine does behind a test.
        for subtask in problem.subtasks.iter().chain([problem.widest()]) {
            scanner.queue(Case::smallest(problem, subtask.op), false);
        }
        scanner
    }

    /// It gets half of the time while scans are waiting, and a quarter after that.
    pub fn is_due(&self) -> bool {
        self.spent < process_time() / if self.waiting.is_empty() { 4 } else { 2 }
    }

    /// Scans while it is due, until it has cases that are worth playing, the best last. `chosen` is the fuzzer's choice.
    pub fn scan(&mut self, chosen: Case, probe: &mut impl Probe, draw: &mut Draw) -> Vec<Case> {
        let mut chosen = Some(chosen);
        loop {
            let began = process_time();
            let found = self.step(&mut chosen, probe, draw);
            let took = process_time() - began;
            self.spent += took;
            self.batch_size =
                if took < LONG_STEP { 2 * self.batch_size } else { self.batch_size / 2 }.clamp(1, MOST_CASES);
            if !found.as_ref().is_some_and(Vec::is_empty) || !self.is_due() {
                return found.unwrap_or_default();
            }
        }
    }

    /// Scans one batch, as far as its first new sign. `None` if there is nothing to scan.
    fn step(&mut self, chosen: &mut Option<Case>, probe: &mut impl Probe, draw: &mut Draw) -> Option<Vec<Case>> {
        if self.current.is_none() && self.batch.is_empty() {
            self.current = Some(self.next_scan(chosen, probe, draw)?);
        }
        // One more is kept, to see whether it shows the same signs as the last.
        let missing = (self.batch_size + 1).saturating_sub(self.batch.len());
        self.batch.extend(self.current.iter_mut().flatten().take(missing));
        self.current.take_if(|_| self.batch.len() <= self.batch_size);

        let scanned = self.batch.len().min(self.batch_size);
        let Some((index, signs)) = probe.first_new(&self.batch[..scanned], &mut self.known) else {
            self.batch.drain(..scanned);
            return Some(Vec::new());
        };
        let mut shows_them = |case: &Case| probe.shows(case, &signs);
        let is_common = self.aspect == Aspect::Any || self.batch.get(index + 1).is_some_and(&mut shows_them);
        let plain = variations::plainest(self.problem, &self.batch[index], &mut shows_them);
        self.batch.drain(..=index);
        self.queue(plain.clone(), is_common);

        let draws = if is_common { 0 } else { AROUND };
        let around = (0..draws).filter_map(|_| variations::around(self.problem, &plain, draw)).filter(shows_them);
        Some(around.chain([plain.clone()]).collect())
    }

    /// Behind one test there is often another, so each aspect of the case is scanned in turn.
    fn queue(&mut self, case: Case, is_common: bool) {
        let numbers = case.matches[0].start.len();
        if numbers <= MOST_NUMBERS && self.queued.insert(case.clone()) {
            for aspect in Aspect::all(numbers) {
                let can_wait = is_common || matches!(aspect, Aspect::Pair(_));
                let order = ScanOrder { can_wait, numbers, age: Reverse(self.queued.len()) };
                self.waiting.insert((order, aspect), case.clone());
            }
        }
    }

    /// Some scans begin at the fuzzer's cases, since a test of a sum may need several large numbers.
    fn next_scan(
        &mut self,
        chosen: &mut Option<Case>,
        probe: &mut impl Probe,
        draw: &mut Draw,
    ) -> Option<Variations<'a>> {
        let is_its_turn = self.waiting.is_empty() || draw.one_in(4);
        let of_the_fuzzer = chosen.take_if(|_| is_its_turn).and_then(|case| self.any_aspect(&case, draw));
        let (aspect, case) = of_the_fuzzer.or_else(|| self.waiting.pop_first().map(|((_, it), case)| (it, case)))?;
        let comparisons = probe.run(slice::from_ref(&case)).comparisons;
        self.aspect = aspect;
        let hints = Hints { literals: &self.literals, comparisons };
        Some(aspect.of(self.problem, case, hints, draw.below(usize::MAX) as u64))
    }

    fn any_aspect(&self, case: &Case, draw: &mut Draw) -> Option<(Aspect, Case)> {
        let each = Some(&case.matches[draw.below(case.matches.len())]).filter(|it| it.start.len() <= MOST_NUMBERS)?;
        let aspects: Vec<Aspect> = Aspect::all(each.start.len()).collect();
        Some((draw.pick(&aspects), variations::widened(self.problem, &case.with_matches(vec![each.clone()]))?))
    }
}

#[cfg(test)]
mod tests;
