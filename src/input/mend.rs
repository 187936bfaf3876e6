//! Bringing numbers that were drawn or changed blindly back within the limits.

use super::layout::{Count, Field, Values, total};
use super::limits::{FieldLimits, Limit, Order};
use super::{Form, Input, Size, Value};

impl Input {
    /// The result is near the limits, and nearly always within them. It is still to be checked.
    pub fn mend(&self, limits: &FieldLimits, values: &mut Values) {
        (0..values.len()).for_each(|field| self.mend_field(limits, values, field));
    }

    /// The bounds of a field's numbers, given the fields before it.
    #[inline]
    pub fn bounds(&self, limits: &FieldLimits, values: &Values, field: usize) -> (Value, Value) {
        let Limit { low, high, .. } = limits.of[field];
        let is_alone = limits.orders.is_empty() && self.layout.graphs.is_empty();
        if is_alone { (low.min(high), high) } else { self.bounds_after_others(limits, values, field) }
    }

    fn bounds_after_others(&self, limits: &FieldLimits, values: &Values, field: usize) -> (Value, Value) {
        let Limit { mut low, mut high, .. } = limits.of[field];
        for order in limits.orders.iter().filter(|order| !self.is_by_member(order)) {
            if order.greater == field && order.lesser < field {
                low = values[order.lesser].iter().fold(low, |low, other| low.max(other.saturating_add(order.gap)));
            } else if order.lesser == field && order.greater < field {
                high = values[order.greater].iter().fold(high, |high, other| high.min(other.saturating_sub(order.gap)));
            }
        }
        for graph in self.layout.graphs.iter().filter(|graph| graph.vertices < field) {
            if self.layout.fields[graph.last_field()].form == Form::List(Count::Field(field)) {
                let (fewest, most) = graph.edge_bounds(values[graph.vertices][0]);
                (low, high) = (low.max(fewest), high.min(most));
            }
        }
        (low.min(high), high)
    }

    fn is_by_member(&self, order: &Order) -> bool {
        [order.lesser, order.greater].iter().all(|&field| self.layout.fields[field].form.length().is_some())
    }

    /// The fields before it are taken as they are.
    pub(super) fn mend_field(&self, limits: &FieldLimits, values: &mut Values, field: usize) {
        let (limit, (low, high)) = (&limits.of[field], self.bounds(limits, values, field));
        let length = self.layout.fields[field].form.count(|length| total(&values[length])).min(super::MOST_NUMBERS);
        values[field].resize(length, limit.least());
        if let Some(graph) = self.layout.graph_of(field) {
            if field == graph.last_field() {
                graph.mend(limits, values);
            }
            return;
        }
        let (earlier, later) = values.split_at_mut(field);
        let (numbers, field_itself) = (&mut later[0], &self.layout.fields[field]);
        for order in limits.orders.iter().filter(|order| self.is_by_member(order)) {
            if order.greater == field && order.lesser < field {
                let pairs = numbers.iter_mut().zip(&earlier[order.lesser]);
                pairs.for_each(|(number, other)| *number = other.saturating_add(order.gap).max(*number));
            } else if order.lesser == field && order.greater < field {
                let pairs = numbers.iter_mut().zip(&earlier[order.greater]);
                pairs.for_each(|(number, other)| *number = other.saturating_sub(order.gap).min(*number));
            }
        }
        numbers.iter_mut().for_each(|number| *number = (*number).clamp(low, high));
        let most_in_rows = matches!(field_itself.form, Form::Widths(_)).then_some(super::MOST_NUMBERS as i128);
        if let Some(most) = limit.match_sum.into_iter().chain(most_in_rows).min() {
            keep_sum_within(numbers, low, most);
        }
        if let Some(parity) = limit.parity {
            let wrong = numbers.iter_mut().filter(|number| **number & 1 != parity);
            wrong.for_each(|number| *number += if *number > low { -1 } else { 1 });
        }
        match field_itself.widths() {
            None => mend_members(field_itself, limit, high, numbers),
            Some(_) => {
                for row in field_itself.pieces(|other| &earlier[other]) {
                    numbers.get_mut(row).into_iter().for_each(|row| mend_members(field_itself, limit, high, row));
                }
            }
        }
    }
}

/// Those of a list or a grid, or of one row that has its own length.
#[inline]
fn mend_members(field: &Field, limit: &Limit, high: Value, members: &mut [Value]) {
    if limit.is_distinct && super::limits::repeated(members).is_some() {
        spread(members, high, if limit.parity.is_some() { 2 } else { 1 });
    }
    for wanted in &limit.members {
        if !members.contains(wanted)
            && let Some(nearest) =
                members.iter_mut().filter(|it| !limit.members.contains(it)).min_by_key(|it| it.abs_diff(*wanted))
        {
            *nearest = *wanted;
        }
    }
    if limit.is_sorted {
        members.sort_unstable();
    }
    field.kind.mend(members);
}

/// Lowers numbers in proportion. Equal ones stay equal.
pub(super) fn keep_sum_within(numbers: &mut [Value], low: Value, most: i128) {
    let floor = numbers.len() as i128 * i128::from(low);
    let (spare, used) = ((most - floor).max(0), Size::of(numbers).sum - floor);
    if used > spare {
        // With fewer bits, the product below fits.
        let shift = (i128::BITS - used.leading_zeros()).saturating_sub(62);
        let (spare, used) = (spare >> shift, (used >> shift) + i128::from(shift > 0));
        numbers.iter_mut().for_each(|number| *number = low + (i128::from(*number - low) * spare / used) as Value);
    }
}

/// Moves equal numbers apart, upward where there is room, and keeps their order.
fn spread(numbers: &mut [Value], high: Value, step: Value) {
    let mut by_size: Vec<usize> = (0..numbers.len()).collect();
    by_size.sort_by_key(|&index| numbers[index]);
    for pair in by_size.windows(2) {
        numbers[pair[1]] = numbers[pair[1]].max(numbers[pair[0]].saturating_add(step));
    }
    let mut ceiling = high;
    for &index in by_size.iter().rev() {
        numbers[index] = numbers[index].min(ceiling);
        ceiling = numbers[index].saturating_sub(step);
    }
}
