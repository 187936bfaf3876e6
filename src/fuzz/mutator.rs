//! Chooses each next input. Inputs are cases as text, so that a small change of bytes is a small change of case.

use crate::case::{Case, text};
use crate::draw::Draw;
use crate::problem::{Narrowing, Problem};
use crate::sandbox::libfuzzer::COMPARISONS;
use crate::search::mutate::mutate;
use crate::trial::coverage::Trace;

pub(super) struct Mutator {
    problem: &'static Problem,
    /// The text corpus, which is handed to libFuzzer before anything else.
    unplayed: Vec<Case>,
    /// How often each place of comparison has been aimed at.
    aimed: Vec<u32>,
}

impl Mutator {
    pub fn new(problem: &'static Problem, mut known: Vec<Case>) -> Self {
        known.reverse();
        Self { problem, unplayed: known, aimed: vec![0; COMPARISONS] }
    }

    /// The bytes of a case near `base`, whose run gave `trace`.
    pub fn next(&mut self, base: &Case, trace: &Trace, max_size: usize, draw: &mut Draw) -> Vec<u8> {
        let problem = self.problem;
        let fitting =
            |case: Case| Some(text::render(problem, &case.into()).into_bytes()).filter(|text| text.len() <= max_size);
        if let Some(text) = std::iter::from_fn(|| self.unplayed.pop()).find_map(fitting) {
            return text;
        }
        // Now and then, and when nothing else fits, a few bytes from which the generator makes a case of any size.
        if !draw.one_in(64) {
            let operands = self.aim(trace, draw);
            let mut near = (0..8).map(|_| mutate(problem, Narrowing::default(), base, operands.as_slice(), draw));
            if let Some(text) = near.find_map(fitting) {
                return text;
            }
        }
        (0..max_size.min(8)).map(|_| draw.below(256) as u8).collect()
    }

    /// The comparison that has had the least attention, which is the newest if a branch has just been opened.
    fn aim(&mut self, trace: &Trace, draw: &mut Draw) -> Option<(i32, i32)> {
        let &(place, operands) =
            trace.comparisons.iter().min_by_key(|(place, _)| self.aimed[*place] + draw.below(16) as u32)?;
        self.aimed[place] += 1;
        Some(operands)
    }
}
