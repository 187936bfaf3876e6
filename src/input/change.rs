//! Changes to a start. Each result is mended, and is still to be checked.

use std::ops::Range;

use super::draw::{Wish, landmarks};
use super::kind::Kind;
use super::kind::piles::mutation;
use super::layout::{Count, total};
use super::{Bounds, Form, Input, MOST_NUMBERS, Scale, Value, Values};
use crate::base::draw::Draw;

impl Input {
    fn edited(&self, start: &[Value], edit: impl FnOnce(&mut Values)) -> Vec<Value> {
        let mut values = self.layout.values(start);
        edit(&mut values);
        self.mend(self.limits(), &mut values);
        self.layout.start(&values, self.layout.breaks(start))
    }

    /// The fields that make a start's row: its last list, best one of amounts. Where it has none, the numbers of its innermost level.
    pub(super) fn row_fields(&self) -> Range<usize> {
        let lists = || self.layout.fields_that(Form::is_list);
        match lists().filter(|&list| self.layout.fields[list].is_amount()).last().or_else(|| lists().last()) {
            Some(list) => list..list + 1,
            None => self.layout.fields_from(self.layout.depth()),
        }
    }

    pub fn row_kind(&self) -> &'static dyn Kind {
        self.layout.fields[self.row_fields().start].kind
    }

    /// The numbers of a start that are alike in meaning, and of which there may be many.
    pub fn row<'a>(&self, start: &'a [Value]) -> &'a [Value] {
        &start[self.layout.view(start).span(self.row_fields())]
    }

    pub fn with_row(&self, start: &[Value], row: Vec<Value>) -> Vec<Value> {
        let fields = self.row_fields();
        self.edited(start, |values| match self.layout.fields[fields.start].form {
            Form::List(count) => {
                if let Count::Field(length) = count {
                    values[length][0] = row.len() as Value;
                }
                values[fields.start] = row;
            }
            _ => values[fields].iter_mut().flatten().zip(row).for_each(|(old, new)| *old = new),
        })
    }

    /// With one number changed, and whatever must change with it.
    pub fn with_number(&self, start: &[Value], at: usize, number: Value) -> Vec<Value> {
        let place = self.layout.place_of(start, at);
        self.edited(start, |values| place.into_iter().for_each(|(field, member)| values[field][member] = number))
    }

    /// A fresh start within the room.
    pub fn draw(&self, draw: &mut Draw, room: Bounds) -> Vec<Value> {
        let meter = self.meter(0, Scale { list: room.piles, value: room.value });
        meter
            .draw_wished(Wish { total: room.total, ..Wish::any(meter.cap) }, draw)
            .unwrap_or_else(|| self.smallest().to_vec())
    }

    /// As `draw`, but seldom of a shape that a careless test would get right.
    pub fn draw_lookalike(&self, draw: &mut Draw, room: Bounds) -> Vec<Value> {
        match self.row_kind().draw_lookalike(room, draw) {
            Some(row) => self.with_row(self.smallest(), row),
            None => self.draw(draw, room),
        }
    }

    /// With one small change.
    pub fn mutated(&self, start: &[Value], draw: &mut Draw) -> Vec<Value> {
        let (field, mut row) = (self.row_fields().start, self.row(start).to_vec());
        let can_grow = self.layout.own_length(field).is_some() && !row.is_empty();
        if self.can_nudge() && !(can_grow && draw.one_in(4)) || row.is_empty() {
            return self.edited(start, |values| self.nudge(values, 0, draw));
        }
        let limit = &self.limits().of[field];
        mutation::change(&mut row, limit.high, limit.is_distinct, draw);
        self.with_row(start, row)
    }

    /// Changes `other` too, where it shares outer fields with a start that was changed from `old` to `new`.
    pub fn follow(&self, old: &[Value], new: &[Value], other: &mut Vec<Value>) {
        let (layout, view) = (&self.layout, self.layout.view(old));
        let shares = |&level: &usize| other.starts_with(&old[..layout.outer_length(&view, level)]);
        let shared = (1..=layout.depth()).take_while(shares).last().map_or(0, |level| layout.fields_from(level).start);
        if let Some(changed) =
            layout.try_view(new).filter(|changed| (0..shared).any(|field| changed[field] != view[field]))
        {
            *other = self.edited(other, |values| (0..shared).for_each(|field| values[field] = changed[field].to_vec()));
        }
    }

    /// The same shape with numbers this many times as large. It is not mended.
    pub fn with_larger_values(&self, start: &[Value], factor: f64) -> Vec<Value> {
        let mut values = self.layout.values(start);
        for field in (0..values.len()).filter(|&field| self.layout.fields[field].is_amount()) {
            // Small numbers cannot all grow by a fraction, so some are rounded up, two by two.
            let step = if self.limits().of[field].is_distinct { 0.0 } else { 1.0 / values[field].len() as f64 };
            for (index, number) in values[field].iter_mut().enumerate() {
                *number = (*number as f64 * factor + (index / 2 * 2) as f64 * step) as Value;
            }
        }
        self.layout.start(&values, self.layout.breaks(start))
    }

    /// The same shape with about this many numbers. Where members are distinct, each repeat goes above the last.
    pub fn with_more_numbers(&self, start: &[Value], numbers: usize) -> Vec<Value> {
        self.edited(start, |values| {
            let layout = &self.layout;
            for length in layout.fields_that(|form| form == Form::Length) {
                // Both sides of a grid grow.
                let counts = layout
                    .lists_of(length)
                    .filter_map(|list| layout.fields[list].rows.map(|_| layout.fields[list].form));
                let sides = counts.filter_map(Form::length).map(|count| count.fields().count()).max().unwrap_or(1);
                let (old, factor) =
                    (layout.view(start)[length][0], (numbers as f64 / start.len() as f64).powf(1.0 / sides as f64));
                let new = ((old as f64 * factor + 1e-6) as Value).min(self.limits().of[length].high);
                match layout.graphs.iter().find(|graph| graph.vertices == length) {
                    Some(graph) => graph.grow(values, (new - old).max(0) as usize),
                    None => values[length][0] = new,
                }
            }
            for list in
                layout.fields_that(|form| form.length().is_some()).filter(|&list| layout.graph_of(list).is_none())
            {
                let (old, new) = (values[list].len(), layout.fields[list].form.count(|length| total(&values[length])));
                let shift =
                    values[list].iter().copied().max().filter(|_| self.limits().of[list].is_distinct).unwrap_or(0);
                let member = |index: usize| {
                    values[list][index % old].saturating_add(shift.saturating_mul((index / old) as Value))
                };
                values[list] = (0..if old == 0 { 0 } else { new.min(MOST_NUMBERS) }).map(member).collect();
            }
        })
    }

    /// One of the game's numbers from `level` inward, often the first or the last of its list.
    pub fn pick_place(&self, values: &Values, level: usize, draw: &mut Draw) -> Option<(usize, usize)> {
        let is_wanted = |&field: &usize| self.layout.is_plain(field) && !values[field].is_empty();
        let wanted = || self.layout.fields_from(level).filter(is_wanted);
        let field = wanted().nth(draw.below(wanted().count()))?;
        let (last, any) = (values[field].len() - 1, draw.below(values[field].len()));
        Some((field, draw.pick(&[0, last, any, any])))
    }

    /// A field of another kind changes only as a whole.
    pub fn can_nudge(&self) -> bool {
        self.layout.plain_fields(0).chain(self.layout.symbolic_fields(0)).next().is_some()
    }

    /// Changes one letter or label, or exchanges two. `None` if there is none.
    fn nudge_symbol(&self, values: &mut Values, level: usize, draw: &mut Draw) -> Option<()> {
        let wanted = || self.layout.symbolic_fields(level).filter(|&field| !values[field].is_empty());
        wanted().next()?;
        let field = wanted().nth(draw.below(wanted().count()))?;
        // A label is bounded by the size of its graph or its permutation.
        let vertices = self.layout.graph_of(field).map(|graph| values[graph.vertices][0]);
        let is_permutation = self.layout.fields[field].kind.spell(&[]).is_none();
        let highest = vertices.or(is_permutation.then_some(values[field].len() as Value)).unwrap_or(Value::MAX);
        let ((low, high), members) = (self.bounds(self.limits(), values, field), &mut values[field]);
        let (at, other) = (draw.below(members.len()), draw.below(members.len()));
        match draw.below(4) {
            0 => members.swap(at, other),
            1 => members[at] = members[other],
            _ => members[at] = draw.between(low, high.min(highest)),
        }
        Some(())
    }

    /// Makes one small change to the fields from `level` inward. They are then to be mended.
    pub fn nudge(&self, values: &mut Values, level: usize, draw: &mut Draw) {
        let has_both =
            self.layout.plain_fields(level).next().is_some() && self.layout.symbolic_fields(level).next().is_some();
        if !(has_both && draw.one_in(2)) && self.nudge_symbol(values, level, draw).is_some() {
            return;
        }
        let Some((field, member)) = self.pick_place(values, level, draw) else { return };
        let (old, limit) = (values[field][member], &self.limits().of[field]);
        let other = self.pick_place(values, 0, draw).map_or(old, |(field, member)| values[field][member]);
        let step = draw.pick(&[-1, 1]);
        let numbers = &mut values[field];
        match draw.below(16) {
            0..=4 => numbers[member] = old.saturating_add(step),
            5 | 6 => numbers[member] = old.saturating_add(step * draw.between(2, 6)),
            7 => numbers[member] = old ^ (1 << draw.between(0, old.max(1).ilog2().into())),
            8 => numbers[member] = other,
            9 => numbers[member] = numbers.iter().fold(old, |xor, number| xor ^ number),
            10 => numbers[member] = old - old % landmarks::modulus(&[other], draw),
            11 => {
                numbers[member] =
                    landmarks::near(limit.low, old.saturating_mul(2).clamp(limit.low, limit.high), &[other], draw)
            }
            12 => {
                let modulus = landmarks::modulus(&[], draw);
                let multiple = |number: Value| number - number % modulus;
                numbers.iter_mut().for_each(|it| {
                    *it = if multiple(*it) < limit.low { multiple(it.saturating_add(modulus)) } else { multiple(*it) }
                });
            }
            13 => {
                let anywhere = draw.below(numbers.len());
                numbers.swap(member, anywhere);
            }
            14 => self.layout.plain_fields(level).for_each(|field| {
                values[field].iter_mut().for_each(|number| *number = number.saturating_add(step));
            }),
            _ => match self.layout.fields_from(level).find(|&field| self.layout.fields[field].form == Form::Length) {
                Some(length) => values[length][0] = values[length][0].saturating_add(step),
                None => numbers[member] = old / 2,
            },
        }
    }
}
