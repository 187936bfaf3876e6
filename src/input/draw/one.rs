//! Drawing one match, field by field.

use super::landmarks::Kin;
use crate::base::draw::Draw;
use crate::input::graph::Family;
use crate::input::kind::{ListFill, grid};
use crate::input::layout::{Values, total};
use crate::input::mend::keep_sum_within;
use crate::input::{Bounds, Form, Meter, Scale, Value};

/// What is asked of one match.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wish {
    pub scale: Scale,
    /// Whether lists are as long as the scale allows.
    pub is_full: bool,
    /// `None` for any.
    pub fill: Option<ListFill>,
    /// Of a graph. `None` for any, or for one that suits the fill.
    pub family: Option<Family>,
    /// A field that gets its lowest values whatever the fill.
    pub low_field: Option<usize>,
    /// The most for the sum of one list.
    pub total: i128,
}

impl Wish {
    pub fn any(scale: Scale) -> Self {
        Self { scale, is_full: false, fill: None, family: None, low_field: None, total: i128::MAX }
    }

    pub fn full(scale: Scale, fill: ListFill) -> Self {
        Self { is_full: true, fill: Some(fill), ..Self::any(scale) }
    }
}

impl Meter<'_> {
    /// A valid match on its own, if one is found.
    pub fn draw_wished(&self, wish: Wish, draw: &mut Draw) -> Option<Vec<Value>> {
        let mut values = vec![Vec::new(); self.input.layout.fields.len()];
        self.redraw(&mut values, 0, 0, wish, draw)
    }

    /// A match that `valid` has not been asked about.
    pub fn draw_unchecked(&self, wish: Wish, draw: &mut Draw) -> Vec<Value> {
        let mut values = vec![Vec::new(); self.input.layout.fields.len()];
        (0..values.len()).for_each(|field| self.draw_field(&mut values, field, wish, draw));
        self.input.layout.start(&values, 0)
    }

    /// Matches from the smallest scale up, valid or not.
    pub(in crate::input) fn at_every_scale(&self) -> impl Iterator<Item = Vec<Value>> {
        const TRIES: u64 = 4000;
        (0..TRIES).filter_map(|number| {
            let scale = Scale { list: 1 << (number * 10 / TRIES), value: 1 << (number * 63 / TRIES) };
            self.draw_wished(Wish::any(scale), &mut Draw::numbered(0, number))
        })
    }

    /// Draws the fields from `level` inward. After each invalid match, it tries a smaller scale.
    pub(super) fn redraw(
        &self,
        values: &mut Values,
        level: usize,
        breaks: usize,
        mut wish: Wish,
        draw: &mut Draw,
    ) -> Option<Vec<Value>> {
        const TRIES: usize = 12;
        let layout = &self.input.layout;
        wish.scale = wish.scale.at_most(self.cap);
        wish.scale = self.input.drawable.get().map_or(wish.scale, |reach| reach.nearest(wish.scale));
        let has_plain_fields = self.input.ties[layout.fields_from(layout.depth())].iter().any(|ties| ties.is_plain);
        for tried in 0..TRIES {
            layout.fields_from(level).for_each(|field| self.draw_field(values, field, wish, draw));
            if wish.fill.is_none() && has_plain_fields && draw.one_in(12) {
                Kin::draw(wish.scale.value, draw).assign(layout, self.limits, values);
                layout.fields_from(layout.depth()).for_each(|field| self.input.mend_field(self.limits, values, field));
            }
            let start = layout.start(values, breaks);
            if self.check_alone(&start).is_ok() {
                return Some(start);
            } else if tried > 1 {
                let (list, value) = (draw.scaled(wish.scale.list as Value) as usize, draw.scaled(wish.scale.value));
                let scale = if draw.one_in(2) { Scale { list, ..wish.scale } } else { Scale { value, ..wish.scale } };
                wish = Wish::any(scale);
            } else if start.len() > 1000 {
                wish.scale.list /= 8;
            }
        }
        None
    }

    pub fn draw_field(&self, values: &mut Values, field: usize, wish: Wish, draw: &mut Draw) {
        let (layout, limit, ties) = (&self.input.layout, &self.limits.of[field], &self.input.ties[field]);
        let (low, high) = self.input.bounds(self.limits, values, field);
        let count = match layout.fields[field].form {
            Form::Counter | Form::Subtask => return,
            Form::Length => {
                let wish = Wish { is_full: wish.is_full || ties.is_chosen, ..wish };
                let length = self.draw_length(values, field, (low, high), wish, draw);
                values[field].clear();
                values[field].push(length);
                return self.mend_length(values, field);
            }
            Form::Widths(_) => return self.draw_widths(values, field, wish, draw),
            form => form.count(|length| total(&values[length])),
        };
        if let Some(graph) = layout.graph_of(field) {
            values[field] = vec![graph.first; count];
            if field == graph.last_field() {
                let of_fill = [(ListFill::Highest, Family::Path), (ListFill::Lowest, Family::Star)];
                let of_fill = of_fill.into_iter().find(|&(fill, _)| wish.fill == Some(fill)).map(|(_, family)| family);
                graph.draw(values, wish.family.or(of_fill), draw);
            }
            return self.input.mend_field(self.limits, values, field);
        }
        // A parameter is often far smaller than a heap.
        let is_smaller = wish.fill.is_none() && ties.has_company && draw.one_in(3);
        let cap = if is_smaller { draw.scaled(wish.scale.value) } else { wish.scale.value };
        // Distinct members need more values than there are members.
        let cap = if limit.is_distinct && count > 1 { cap.max(5 * count as Value / 2) } else { cap };
        let nearest = 0.clamp(low, high);
        // Where the limits begin above the scale, it counts from there.
        let top = if nearest > cap { nearest.saturating_add(cap) } else { cap }.min(self.cap.value);
        let bottom = if nearest < -cap { nearest.saturating_sub(cap) } else { -cap }.max(-self.cap.value);
        // The lowest number of all has no opposite.
        let bottom = if bottom == -Value::MAX { Value::MIN } else { bottom };
        let (low, high) =
            if ties.is_amount { (bottom.clamp(low, nearest), top.clamp(nearest, high)) } else { (low, high) };

        let others: Vec<Value> = ties.earlier_amounts.iter().map(|&other| values[other][0]).collect();
        let mut bounds = Bounds { fewest_piles: count, piles: count, lowest: low, value: high, total: i128::MAX };
        if let Some(length) = ties.chosen_length {
            bounds.fewest_piles =
                if wish.is_full { count } else { self.input.bounds(self.limits, values, length).0 as usize };
            bounds = bounds.within_total(self.sum_left(field).min(wish.total));
        }
        values[field] = match if wish.low_field == Some(field) { Some(ListFill::Lowest) } else { wish.fill } {
            Some(fill) => fill.draw(bounds, &others, draw),
            None => self.draw_members(values, field, bounds, &others, draw),
        };
        if let Some(length) = ties.chosen_length {
            values[length][0] = values[field].len() as Value;
            self.mend_length(values, length);
        }
        if limit.sum.is_some() {
            keep_sum_within(&mut values[field], low, self.sum_left(field));
        }
        self.input.mend_field(self.limits, values, field);
    }

    /// A list that has rows is drawn as one list, or row by row, or as a picture.
    fn draw_members(
        &self,
        values: &Values,
        field: usize,
        bounds: Bounds,
        others: &[Value],
        draw: &mut Draw,
    ) -> Vec<Value> {
        let field = &self.input.layout.fields[field];
        let Some(way) = field.rows.map(|_| draw.below(4)).filter(|&way| way > 0) else {
            return field.kind.draw(bounds, others, draw);
        };
        let rows = field.pieces(|other| &values[other]);
        if way > 1 && field.widths().is_none() {
            return grid::draw(rows.len(), rows.first().map_or(0, |row| row.len()), bounds, draw);
        }
        let of_a_row =
            |width: usize| field.kind.draw(Bounds { fewest_piles: width, piles: width, ..bounds }, others, draw);
        rows.iter().map(|row| row.len()).filter(|&width| width > 0).flat_map(of_a_row).collect()
    }

    /// It was drawn within its bounds, so only its parity can be wrong.
    fn mend_length(&self, values: &mut Values, length: usize) {
        if self.limits.of[length].parity.is_some() {
            self.input.mend_field(self.limits, values, length);
        }
    }
}
