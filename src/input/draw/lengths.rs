//! Drawing how long the lists of a match are.

use std::cmp::Ordering;

use super::Wish;
use crate::base::cuts::largest_that;
use crate::base::draw::Draw;
use crate::input::kind::ListFill;
use crate::input::layout::{Count, Values, total};
use crate::input::mend::keep_sum_within;
use crate::input::{Bounds, Form, MOST_NUMBERS, Meter, Value};

impl Meter<'_> {
    /// The rows together are no longer than a list may be.
    pub(super) fn draw_widths(&self, values: &mut Values, field: usize, wish: Wish, draw: &mut Draw) {
        let (input, layout) = (self.input, &self.input.layout);
        let (rows, (low, mut high)) = (
            layout.fields[field].form.count(|length| total(&values[length])),
            input.bounds(self.limits, values, field),
        );
        let mut room = self.sum_left(field).min(wish.scale.list as i128);
        for list in layout.lists_of(field) {
            let (lowest, highest) = input.bounds(self.limits, values, list);
            if let Some(graph) = layout.graph_of(list) {
                room = room.min(graph.edge_bounds(rows as Value).1.into());
            } else if self.limits.of[list].is_distinct {
                high = high.min(highest.min(self.cap.value).saturating_sub(lowest).saturating_add(1));
            }
        }
        let high = i128::from(high).min(room).max(low.into()) as Value;
        let bounds = Bounds { fewest_piles: rows, piles: rows, lowest: low, value: high, total: i128::MAX };
        let fill = if wish.is_full {
            ListFill::Upper
        } else {
            draw.pick(&[ListFill::Uniform, ListFill::MostlyLowest, ListFill::Equal])
        };
        values[field] = fill.draw(bounds, &[], draw);
        keep_sum_within(&mut values[field], low, room);
        let tree = layout.lists_of(field).filter_map(|list| layout.graph_of(list)).find(|graph| graph.is_connected);
        if let Some((graph, first)) = tree.zip((rows > 0).then_some(0)) {
            // Only their sum is kept: the graph deals the edges out anew.
            values[field][first] += (graph.edge_bounds(rows as Value).0 - total(&values[field])).max(0);
        } else {
            input.mend_field(self.limits, values, field);
        }
    }

    pub(super) fn draw_length(
        &self,
        values: &Values,
        field: usize,
        (low, high): (Value, Value),
        wish: Wish,
        draw: &mut Draw,
    ) -> Value {
        let (layout, longest) = (&self.input.layout, wish.scale.list as i128);
        let mut most = self.sum_left(field).min(longest).clamp(low.into(), high.into()) as Value;
        for &list in &self.input.ties[field].lists {
            let room = self.room_in(list, longest, draw);
            most = match layout.fields[list].form.length() {
                Some(count @ Count::Formula(..)) => self.longest_within(values, field, count, room, draw),
                _ => room.min(most.into()) as Value,
            }
            .clamp(low, most);
        }
        // A connected graph needs an edge for each vertex but one.
        for graph in layout.graphs.iter().filter(|graph| graph.vertices == field && graph.is_connected) {
            most = most.min((self.limits.members(layout, graph.last_field()).1 as Value).saturating_add(1)).max(low);
        }
        match () {
            _ if wish.is_full => most,
            _ if draw.one_in(6) => draw.edge(most).clamp(low, most),
            _ => draw.between(low, most),
        }
    }

    /// The most members that a list may have, where none is to be longer than `longest`.
    fn room_in(&self, list: usize, longest: i128, draw: &mut Draw) -> i128 {
        let (field, limit) = (&self.input.layout.fields[list], &self.limits.of[list]);
        let mut total = self.sum_left(list);
        if matches!(field.form, Form::Widths(_)) {
            // Few rows leave room for long ones.
            total = total.min(draw.pick(&[longest, longest, 4 * longest.isqrt(), 4]));
        }
        // Dividing 128 bits is slow, and nearly every list begins at 1 or below.
        let by_sum = if limit.low > 1 { total / i128::from(limit.low) } else { total };
        let highest = if self.input.ties[list].is_amount { limit.high.min(self.cap.value) } else { limit.high };
        let by_values = i128::from(highest) - i128::from(limit.low) + 1;
        let room = longest.min(self.members_left(list));
        match () {
            _ if limit.is_distinct && field.widths().is_none() => room.min(by_sum).min(by_values),
            _ if limit.low > 0 => room.min(by_sum),
            _ => room,
        }
    }

    /// The largest value of a length at which `count` is within the `room`. A later length in it is taken to be the
    /// same, as in a square, or to be at one of its bounds.
    fn longest_within(&self, values: &Values, field: usize, count: Count, room: i128, draw: &mut Draw) -> Value {
        let later = count
            .fields()
            .any(|other| other > field)
            .then(|| draw.pick(&[None, None, None, Some(0), Some(Value::MAX)]))
            .flatten();
        let fits = |length: Value| {
            let value = |other: usize| match other.cmp(&field) {
                Ordering::Less => total(&values[other]),
                Ordering::Equal => length,
                Ordering::Greater => {
                    later.unwrap_or(length).clamp(self.limits.of[other].low, self.limits.of[other].high)
                }
            };
            count.given(value) as i128 <= room
        };
        largest_that(fits, self.limits.of[field].high.min(MOST_NUMBERS as Value))
    }
}
