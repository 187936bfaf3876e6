//! Drawing whole inputs.

pub(crate) mod landmarks;
mod lengths;
mod one;

use super::{MOST_NUMBERS, Meter, Scale, Value, Values};
use crate::base::draw::Draw;

pub(crate) use one::Wish;

/// What is asked of a whole input.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Demand {
    pub matches: usize,
    /// In all its starts, though one match may be longer.
    pub numbers: usize,
    pub wish: Wish,
    /// The longest list of the matches after the first. Short ones leave stale data beyond their ends.
    pub later_list: usize,
}

impl Meter<'_> {
    /// It is empty only if not even the smallest match fits.
    pub fn draw_input(&self, demand: Demand, draw: &mut Draw) -> Vec<Vec<Value>> {
        /// With so many matches in a row refused, the input is full.
        const PATIENCE: usize = 4;
        let (layout, mut meter) = (&self.input.layout, self.clone());
        let (mut starts, mut values) = (Vec::<Vec<Value>>::new(), layout.values(self.smallest));
        let (mut held, mut refused, mut may_end_at) = (0, 0, 0);
        let has_sums = self.limits.of.iter().any(|limit| limit.sum.is_some());
        let owed = self.region.passes[..layout.levels.len()].iter().map(|passes| passes.0).product::<usize>();
        while refused < PATIENCE {
            let has_enough = starts.len() >= demand.matches || held >= demand.numbers;
            let Some(level) = meter.next_level(demand, has_enough, draw) else { break };
            let mut wish = demand.wish;
            if !starts.is_empty() {
                wish.scale.list = wish.scale.list.min(demand.later_list).min(demand.numbers.saturating_sub(held));
            }
            // A limit on a sum must leave room for the matches that are still owed.
            if starts.len() + 1 < owed && has_sums {
                wish.scale =
                    wish.scale.at_most(Scale { list: self.cap.list / owed, value: self.cap.value / owed as Value });
            }
            let breaks = if starts.is_empty() { 0 } else { layout.depth() - level };
            let again = (!starts.is_empty() && demand.wish.fill.is_none() && draw.one_in(10))
                .then(|| meter.vary(&mut values, level, breaks, wish, draw));
            let start = again.flatten().or_else(|| meter.redraw(&mut values, level, breaks, wish, draw));
            match start.filter(|start| meter.add_checked(start, &layout.view(start)).is_ok()) {
                Some(start) => {
                    (held, refused) = (held + start.len(), 0);
                    starts.push(start);
                    may_end_at = if meter.finish().is_ok() { starts.len() } else { may_end_at };
                }
                None => {
                    (refused, values) = (refused + 1, layout.values(starts.last().map_or(self.smallest, Vec::as_slice)))
                }
            }
        }
        starts.truncate(may_end_at);
        if starts.is_empty() { self.smallest_input() } else { starts }
    }

    /// The same start, as often as the limits ask.
    pub fn smallest_input(&self) -> Vec<Vec<Value>> {
        let (layout, mut meter, mut starts) = (&self.input.layout, self.clone(), Vec::new());
        let values = layout.values(self.smallest);
        while let Some(level) = meter.level_owed() {
            let start = layout.start(&values, if level == 0 { 0 } else { layout.depth() - level });
            if meter.add(&start).is_err() || starts.len() == MOST_NUMBERS {
                return Vec::new();
            }
            starts.push(start);
        }
        starts
    }

    /// The innermost level that has had too few passes.
    fn level_owed(&self) -> Option<usize> {
        let layout = &self.input.layout;
        let is_owed = |&level: &usize| self.passes[level] < self.region.passes[level].0;
        if self.matches == 0 { Some(0) } else { (1..layout.levels.len()).rev().find(is_owed) }
    }

    /// The level that begins a new pass with the next match, if there is to be one.
    fn next_level(&self, demand: Demand, has_enough: bool, draw: &mut Draw) -> Option<usize> {
        if self.matches == 0 || has_enough {
            return self.level_owed();
        }
        let layout = &self.input.layout;
        let has_room = |&level: &usize| self.passes[level] < self.region.passes[level].1;
        let mut open = (1..layout.levels.len()).rev().filter(has_room);
        let innermost = open.next()?;
        let may_end_early = |&level: &usize| !demand.wish.is_full && self.check_ends(level + 1).is_ok();
        Some(open.next().filter(may_end_early).filter(|_| draw.one_in(16)).unwrap_or(innermost))
    }

    /// The last match with at most one field drawn anew, such as new parameters for an old heap. That shows stale state.
    fn vary(
        &self,
        values: &mut Values,
        level: usize,
        breaks: usize,
        wish: Wish,
        draw: &mut Draw,
    ) -> Option<Vec<Value>> {
        let (layout, fields) = (&self.input.layout, self.input.layout.fields_from(level));
        let field = fields.start + draw.below(fields.len() + 1);
        if layout.fields.get(field).is_some_and(|field| field.form.is_of_a_match()) {
            self.draw_field(values, field, wish, draw);
            self.input.mend(self.limits, values);
        }
        Some(layout.start(values, breaks)).filter(|start| self.check_alone(start).is_ok())
    }
}
