//! Opening a comparison in a Rust engine: it is shown a start with other values for one number, until it takes a new edge.
//!
//! libFuzzer's own table of operands is no help, since it is so small that any loop crowds the rest out of it.

use std::collections::BTreeSet;
use std::time::Duration;

use crate::base::draw::Draw;
use crate::case::{Case, Match};
use crate::input::{Meter, Value};
use crate::problem::{Narrowing, Problem};
use crate::process::clock::process_time;
use crate::process::{comparisons, counters};

/// A longer start would make each of the thousands of calls slow.
const MOST_PILES: usize = 32;
const FEW_VALUES: Value = 10_000;

#[derive(Default)]
pub(super) struct Scanner {
    /// For each edge, whether a scan has taken it.
    known: Vec<bool>,
    /// Cases of one match, each with the pile to scan. The last is next.
    waiting: Vec<(Case, usize)>,
    spent: Duration,
}

/// Whether the engine came back from this start.
type Show<'a> = &'a dyn Fn(&[Value]) -> bool;

impl Scanner {
    /// It gets a third of the time.
    pub fn is_due(&self) -> bool {
        3 * self.spent < process_time()
    }

    /// A case of one match that takes a new edge, if the next scan finds one. With none waiting, it goes on from `base`.
    pub fn scan(
        &mut self,
        problem: &Problem,
        base: &Case,
        glance: &dyn Fn(&Case) -> bool,
        draw: &mut Draw,
    ) -> Option<Case> {
        let (case, at) = self.waiting.pop().or_else(|| any_pile(base, draw))?;
        let (each, began) = (&case.matches[0], process_time());
        let starts = variations(problem, &problem.meter(case.op, Narrowing::default()).ok()?, &each.start, at);
        let alone = |start: &[Value]| case.with_matches(vec![Match::new(start.to_vec(), each.policy)]);
        let start = self.first_new(&starts, &|start| glance(&alone(start)));
        self.spent += process_time() - began;

        let opened = alone(start?);
        // This pile may open more, and behind one test there is often another.
        self.waiting.push((case, at));
        self.waiting
            .extend((0..opened.numbers()).rev().filter(|&other| other != at).map(|other| (opened.clone(), other)));
        Some(opened)
    }

    /// Finds by halves a start that takes a new edge or makes the engine panic.
    fn first_new<'a>(&mut self, starts: &'a [Vec<Value>], show: Show) -> Option<&'a Vec<Value>> {
        counters::clear();
        let is_survived = starts.iter().all(|start| show(start));
        let taken = counters::read();
        self.known.resize(taken.len(), false);
        let new: Vec<usize> = (0..taken.len()).filter(|&edge| taken[edge] > 0 && !self.known[edge]).collect();
        if is_survived && new.is_empty() {
            return None;
        }
        if starts.len() > 1 {
            let (low, high) = starts.split_at(starts.len() / 2);
            if let Some(start) = self.first_new(low, show).or_else(|| self.first_new(high, show)) {
                return Some(start);
            }
        }
        new.into_iter().for_each(|edge| self.known[edge] = true);
        starts.first().filter(|_| starts.len() == 1)
    }
}

fn any_pile(base: &Case, draw: &mut Draw) -> Option<(Case, usize)> {
    let each = Some(&base.matches[draw.below(base.matches.len())])
        .filter(|each| (1..=MOST_PILES).contains(&each.start.len()))?;
    Some((base.with_matches(vec![each.clone()]), draw.scaled(each.start.len() as Value) as usize - 1))
}

/// The start with other values at one place, where that is within the limits: with each one, if there are few.
fn variations(problem: &Problem, meter: &Meter, start: &[Value], at: usize) -> Vec<Vec<Value>> {
    let with =
        |value| Some(problem.input.with_number(start, at, value)).filter(|changed| meter.clone().add(changed).is_ok());
    let (lowest, highest) = (meter.room().map_or(0, |room| room.lowest), meter.cap.value);
    if highest.saturating_sub(lowest) <= FEW_VALUES {
        return (lowest..=highest).filter_map(with).collect();
    }
    let near_constants = comparisons::seen().flat_map(|it| [it.saturating_sub(1), it, it.saturating_add(1)]);
    let values: BTreeSet<Value> = (0..64).chain(near_constants).filter(|it| (lowest..=highest).contains(it)).collect();
    values.into_iter().filter_map(with).collect()
}
