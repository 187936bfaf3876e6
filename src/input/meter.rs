//! Follows an input match by match, and knows what room is left.

use super::layout::{Field, MOST_FIELDS, MOST_LEVELS, Repeat, View};
use super::{Bounds, FieldLimits, Form, Input, Region, Scale, Size, Value};
use crate::base::text::{count, joined};

#[derive(Clone)]
pub(crate) struct Meter<'a> {
    pub input: &'a Input,
    pub op: u32,
    pub limits: &'a FieldLimits,
    pub(super) region: &'a Region,
    /// A valid start, or none while one is still looked for.
    pub smallest: &'a [Value],
    /// What the user has narrowed the search to.
    pub cap: Scale,
    /// Whether it asks `valid` even where that is slow. A file that is read needs that, and a search does not.
    is_patient: bool,
    pub matches: usize,
    /// The last match's fields outside the innermost repeat.
    outer: Vec<Value>,
    /// Through each level, since the level around it began its pass.
    pub(super) passes: [usize; MOST_LEVELS],
    /// Of the fields with a limit over the whole input.
    totals: [Size; MOST_FIELDS],
}

impl<'a> Meter<'a> {
    pub(super) fn new(input: &'a Input, op: u32, cap: Scale) -> Self {
        let (region, (outer, passes, totals)) = (input.region(op), Default::default());
        Self {
            input,
            op,
            limits: &region.limits,
            region,
            smallest: &region.smallest,
            cap: cap.at_most(region.scale),
            is_patient: false,
            matches: 0,
            outer,
            passes,
            totals,
        }
    }

    /// A fresh one that keeps to this scale too.
    pub fn capped(&self, cap: Scale) -> Self {
        Self::new(self.input, self.op, self.cap.at_most(cap))
    }

    /// For a case that is read from a file, and so must be checked however long that takes.
    pub fn patient(self) -> Self {
        Self { is_patient: true, ..self }
    }

    /// The room for the row of one more match, if there is any.
    pub fn room(&self) -> Option<Bounds> {
        let (layout, limits) = (&self.input.layout, self.limits);
        let has_room = |field: usize| {
            layout.fields[field].form.count(|length| limits.of[length].total.0) as i128
                * i128::from(limits.of[field].low)
                <= self.sum_left(field)
        };
        if self.matches >= self.input.most.matches || !layout.fields_from(layout.depth()).all(has_room) {
            return None;
        }
        let row = self.input.row_fields().start;
        let (lowest, total) =
            (limits.of[row].low.max(0), self.sum_left(row).min(limits.of[row].match_sum.unwrap_or(i128::MAX)));
        let (fewest_piles, most_piles) = match layout.own_length(row) {
            Some(length) => {
                (limits.of[length].low.max(1) as usize, self.sum_left(length).min(self.cap.list as i128) as usize)
            }
            None => (1, self.cap.list),
        };
        let highest =
            if layout.fields[row].kind.is_amount() { self.cap.value } else { self.cap.value.max(limits.of[row].high) };
        let value = i128::from(highest).min(total) as Value;
        Some(Bounds { fewest_piles, piles: most_piles, lowest, value, total })
    }

    /// What a field may still add to its sum.
    pub(super) fn sum_left(&self, field: usize) -> i128 {
        self.limits.of[field].sum.map_or(i128::MAX, |most| most - self.totals[field].sum)
    }

    /// The most members that a list may have in the next match.
    pub(super) fn members_left(&self, list: usize) -> i128 {
        let limit = &self.limits.of[list];
        let by_sum = limit.members_sum.map(|most| most - self.totals[list].count as i128);
        by_sum.into_iter().chain(limit.most_members).fold(i128::MAX, i128::min)
    }

    /// The limits of a match on its own. The words complete "match 3 ...".
    #[inline]
    pub fn check_alone<'s>(&self, start: &'s [Value]) -> Result<View<'s>, String> {
        let layout = &self.input.layout;
        let view = layout.try_view(start).ok_or("has a list that does not have its stated length")?;
        self.limits.check_match(layout, &view)?;
        let scale = layout.scale_of(&view);
        let is_slow = !self.is_patient && self.input.drawable.get().is_some_and(|reach| !reach.holds(scale));
        if is_slow || !self.cap.covers(scale) {
            return Err("is outside the limits of this search".to_owned());
        }
        for (index, level) in layout.levels.iter().enumerate() {
            if let Repeat::Until(end) = &level.repeat
                && layout.first_words(&view, index).take(end.len()).eq(end.iter().copied().map(Some))
            {
                return Err(format!("begins with the {} that ends the input", joined(end, " ")));
            }
        }
        match self.input.validity.as_ref().map_or(Some(true), |is_valid| is_valid(&view)) {
            Some(true) => Ok(view),
            Some(false) => Err("is refused by `valid`".to_owned()),
            None => Err("cannot be checked, since `valid` is too slow for it".to_owned()),
        }
    }

    /// Counts a start, or says which limit it breaks.
    pub fn add(&mut self, start: &[Value]) -> Result<(), String> {
        let view = self.check_alone(start).map_err(|cause| format!("match {} {cause}", self.matches + 1))?;
        self.add_checked(start, &view)
    }

    /// As `add`, for a start that is valid on its own.
    pub fn add_checked(&mut self, start: &[Value], view: &View) -> Result<(), String> {
        let (layout, number) = (&*self.input.layout, self.matches + 1);
        let first_new = layout.first_new_level((self.matches > 0).then_some(&self.outer), start, view);
        if self.matches > 0 && first_new == 0 && layout.depth() > 0 {
            return Err(format!("match {number} differs from the first in a field that the input gives only once"));
        } else if self.matches > 0 {
            self.check_ends(first_new + 1)?;
        }
        // The levels within the first new one begin again, and each has room for one pass.
        let most = self.region.passes[first_new].1;
        if self.passes[first_new] >= most {
            return Err(format!("match {number} exceeds the limit of {}", self.passes_in_words(first_new, most)));
        }
        self.add_to_totals(view, first_new).map_err(|cause| format!("match {number} {cause}"))?;
        if first_new < layout.depth() {
            start[..layout.outer_length(view, layout.depth())].clone_into(&mut self.outer);
        }
        (self.matches, self.passes[first_new]) = (number, self.passes[first_new] + 1);
        self.passes[first_new + 1..layout.levels.len()].fill(1);
        Ok(())
    }

    /// Changes nothing if it fails. The words complete "match 3 ...".
    fn add_to_totals(&mut self, view: &View, first_new: usize) -> Result<(), String> {
        let fields = &self.input.layout.fields;
        let added = |field: usize| match fields[field] {
            Field { form: Form::Counter, level, .. } => Size { count: 0, sum: (level + 1 >= first_new).into() },
            Field { level, .. } if level >= first_new => Size::of(&view[field]),
            _ => Size::default(),
        };
        for &field in &self.region.totalled {
            let (limit, name) = (&self.limits.of[field], &fields[field].name);
            let Size { count, sum } = self.totals[field] + added(field);
            if let Some(most) = limit.sum.filter(|&most| sum > most) {
                return Err(format!("brings the sum of `{name}` to {sum}, over the limit of {most}"));
            } else if limit.members_sum.is_some_and(|most| count as i128 > most) {
                return Err(format!("brings the total length of `{name}` over its limit"));
            }
        }
        self.region.totalled.iter().for_each(|&field| self.totals[field] = self.totals[field] + added(field));
        Ok(())
    }

    /// Whether the input may end here.
    #[inline]
    pub fn finish(&self) -> Result<(), String> {
        self.check_ends(0)
    }

    /// Whether the repeats from this level inward have had enough passes.
    #[inline]
    pub(super) fn check_ends(&self, from: usize) -> Result<(), String> {
        for level in from..self.input.layout.levels.len() {
            let fewest = self.region.passes[level].0;
            if self.passes[level] < fewest {
                return Err(format!("the limits ask for at least {}", self.passes_in_words(level, fewest)));
            }
        }
        Ok(())
    }

    #[cold]
    fn passes_in_words(&self, level: usize, passes: usize) -> String {
        let layout = &self.input.layout;
        let noun = if level == layout.depth() { "match" } else { "group" };
        count(passes, noun) + if level > 1 { " in a group" } else { "" }
    }
}
