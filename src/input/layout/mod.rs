//! The `input` of a problem: which numbers stand on which line.

mod count;
mod read;
mod rows;
mod shown;

use std::ops::{Index, Range};

use serde::Serialize;

use super::graph::Graph;
use super::kind::{Description, Kind};
use super::{Scale, Value};

use crate::base::text::runs::brief;

pub(crate) use count::{Count, Linear, total};
pub(crate) use read::is_name;

pub(crate) const MOST_FIELDS: usize = 16;
/// The whole input, and the repeats within one another.
pub(crate) const MOST_LEVELS: usize = 4;

#[derive(Serialize)]
pub(crate) struct Layout {
    /// In the order of the input, and so level by level.
    pub fields: Vec<Field>,
    /// From the whole input inward. A pass through the last is a match.
    pub levels: Vec<Level>,
    pub graphs: Vec<Graph>,
    /// Set where a start is one list and nothing else, as in case format 1. It is the field of that list's length.
    #[serde(skip)]
    implied_length: Option<usize>,
}

#[derive(Serialize)]
pub(crate) struct Field {
    pub name: String,
    pub level: usize,
    pub form: Form,
    #[serde(serialize_with = "describe")]
    pub kind: &'static dyn Kind,
    /// For a list that has several members on each of its lines: how many lines, and how long each is.
    pub rows: Option<(Count, Count)>,
    /// Set for the length of a text that the input does not give.
    pub is_hidden: bool,
}

fn describe<S: serde::Serializer>(kind: &&'static dyn Kind, serializer: S) -> Result<S::Ok, S::Error> {
    Description { is_amount: kind.is_amount(), is_one_word: kind.is_one_word(), ..kind.description() }
        .serialize(serializer)
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) enum Form {
    Number,
    /// A number that is the length of a list.
    Length,
    List(Count),
    /// The length of each row of another list.
    Widths(Count),
    /// A number that says how often the next level is repeated. No match holds it.
    Counter,
    /// A number that tells the engine the subtask. No match holds it.
    Subtask,
}

#[derive(Debug, Serialize)]
pub(crate) struct Level {
    pub repeat: Repeat,
    pub lines: Vec<Line>,
    #[serde(skip)]
    first_field: usize,
}

#[derive(Debug, PartialEq, Serialize)]
pub(crate) enum Repeat {
    Times(Count),
    UntilEnd,
    Until(Vec<Value>),
}

#[derive(Debug, Serialize)]
pub(crate) enum Line {
    Row(Vec<usize>),
    /// So many lines, which each hold one member or one row of each of these lists.
    Table(Count, Vec<usize>),
}

/// The numbers of each field of a start.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub start: &'a [Value],
    /// Where each field begins, and then where the last one ends.
    edges: [u32; MOST_FIELDS + 1],
    /// A length that the start leaves out, and its field.
    implied: Option<(usize, [Value; 1])>,
}

/// The same, to be edited.
pub(crate) type Values = Vec<Vec<Value>>;

impl Index<usize> for View<'_> {
    type Output = [Value];

    #[inline]
    fn index(&self, field: usize) -> &[Value] {
        match &self.implied {
            Some((implied, length)) if *implied == field => length,
            _ => self.get(field),
        }
    }
}

impl<'a> View<'a> {
    /// The field's part of the start.
    #[inline]
    pub fn get(&self, field: usize) -> &'a [Value] {
        &self.start[self.span(field..field + 1)]
    }

    /// Where these fields stand in the start.
    #[inline]
    pub fn span(&self, fields: Range<usize>) -> Range<usize> {
        self.edges[fields.start] as usize..self.edges[fields.end] as usize
    }
}

impl Form {
    /// Whether its numbers are the game's, and say nothing of how long the input is.
    pub fn is_free(self) -> bool {
        matches!(self, Self::Number | Self::List(_))
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::List(_))
    }

    pub fn is_of_a_match(self) -> bool {
        !matches!(self, Self::Counter | Self::Subtask)
    }

    /// `None` for a single number.
    pub fn length(self) -> Option<Count> {
        if let Self::List(count) | Self::Widths(count) = self { Some(count) } else { None }
    }

    /// How many numbers of a match it is. `total` gives what a field stands for in a count.
    #[inline]
    pub fn count(self, total: impl Fn(usize) -> Value) -> usize {
        match self {
            Self::List(count) | Self::Widths(count) => count.given(total),
            form => form.is_of_a_match().into(),
        }
    }
}

impl Field {
    pub fn in_brief(&self, members: &[Value]) -> String {
        self.kind.spell(members).map_or_else(|| brief(members), |word| shown::shortened(&word))
    }

    /// Whether it holds amounts of the game, and not lengths, letters or labels.
    #[inline]
    pub fn is_amount(&self) -> bool {
        self.form.is_free() && self.kind.is_amount()
    }
}

impl Layout {
    pub fn with_kind(mut self, name: &str, kind: &'static dyn Kind) -> Self {
        self.fields.iter_mut().filter(|field| field.name == name).for_each(|field| field.kind = kind);
        self
    }

    /// For an input whose matches are each a length and a list. A start is then that list alone, and a field called `op` is the subtask.
    pub fn of_rows(mut self, kind: &'static dyn Kind) -> Self {
        self.fields.iter_mut().filter(|field| field.name == "op").for_each(|field| field.form = Form::Subtask);
        let row = self.fields.len() - 1;
        self.implied_length = self.own_length(row);
        let name = self.fields[row].name.clone();
        self.with_kind(&name, kind)
    }

    /// Whether a start is one list and nothing else. Only its members then count for the size of a case.
    pub fn is_bare(&self) -> bool {
        self.implied_length.is_some()
    }

    /// How many repeats stand around a match.
    pub fn depth(&self) -> usize {
        self.levels.len() - 1
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.fields.iter().position(|field| field.name == name)
    }

    /// The fields of this level and of those within it.
    #[inline]
    pub fn fields_from(&self, level: usize) -> Range<usize> {
        self.levels.get(level).map_or(self.fields.len(), |level| level.first_field)..self.fields.len()
    }

    pub fn fields_that(&self, is_wanted: impl Fn(Form) -> bool) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(move |&field| is_wanted(self.fields[field].form))
    }

    /// The lists whose length depends on this field.
    pub fn lists_of(&self, length: usize) -> impl Iterator<Item = usize> {
        self.fields_that(move |form| form.length().is_some_and(|count| count.uses(length)))
    }

    /// The length of a list that shares it with no other list, and with no other match.
    pub fn own_length(&self, list: usize) -> Option<usize> {
        let Form::List(Count::Field(length)) = self.fields[list].form else { return None };
        let is_shared = self.lists_of(length).count() > 1 || self.graphs.iter().any(|graph| graph.vertices == length);
        (self.fields[length].level == self.fields[list].level && !is_shared).then_some(length)
    }

    /// The lists that have rows.
    pub fn grids(&self) -> impl Iterator<Item = usize> {
        (0..self.fields.len()).filter(|&field| self.fields[field].rows.is_some())
    }

    /// The graph that has this field among those that list its edges.
    pub fn graph_of(&self, field: usize) -> Option<&Graph> {
        self.graphs.iter().find(|graph| graph.fields().contains(&field))
    }

    /// The fields of this level and of those within it that hold letters or labels.
    pub fn symbolic_fields(&self, level: usize) -> impl Iterator<Item = usize> {
        self.fields_from(level).filter(|&field| self.fields[field].form.is_free() && !self.fields[field].is_amount())
    }

    /// Whether a field of a match counts for the size of a case.
    pub fn is_counted(&self, field: usize) -> bool {
        self.fields[field].form.is_of_a_match() && self.implied_length != Some(field)
    }

    /// Whether a field holds amounts of the game, which can be changed one at a time.
    pub fn is_plain(&self, field: usize) -> bool {
        self.fields[field].form.is_free() && self.fields[field].kind.is_plain()
    }

    /// Such fields of this level and of those within it.
    pub fn plain_fields(&self, level: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.fields_from(level).filter(|&field| self.is_plain(field))
    }

    /// Each field of a start with its numbers. A bare start has no names.
    pub fn named<'a>(&'a self, start: &'a [Value]) -> Vec<(&'a Field, &'a [Value])> {
        let (view, fields) = (self.view(start), self.fields_that(Form::is_of_a_match).filter(|_| !self.is_bare()));
        fields.map(|field| (&self.fields[field], view.get(field))).filter(|(field, _)| !field.is_hidden).collect()
    }

    /// The field that says how often a level is repeated.
    pub fn counter(&self, level: usize) -> Option<usize> {
        if let Repeat::Times(Count::Field(field)) = self.levels.get(level)?.repeat { Some(field) } else { None }
    }

    /// `None` unless the lengths that a start states are those that it has.
    #[inline]
    pub fn try_view<'a>(&self, start: &'a [Value]) -> Option<View<'a>> {
        let Some(length) = self.implied_length else { return self.split(start) };
        let edges = std::array::from_fn(|field| if field > length + 1 { start.len() as u32 } else { 0 });
        Some(View { start, edges, implied: Some((length, [start.len() as Value])) })
    }

    fn split<'a>(&self, start: &'a [Value]) -> Option<View<'a>> {
        let (mut view, mut end) = (View { start, edges: [0; MOST_FIELDS + 1], implied: None }, 0usize);
        for (index, field) in self.fields.iter().enumerate() {
            let count = field.form.count(|length| total(view.get(length)));
            end = end.checked_add(count).filter(|&end| end <= start.len())?;
            view.edges[index + 1] = end as u32;
        }
        let is_whole = match &start[end..] {
            [] => !self.has_groups(),
            [breaks] => self.has_groups() && (0..self.depth() as Value).contains(breaks),
            _ => false,
        };
        is_whole.then_some(view)
    }

    #[inline]
    pub fn view<'a>(&self, start: &'a [Value]) -> View<'a> {
        self.try_view(start).expect("a start is checked before it is used")
    }

    pub fn values(&self, start: &[Value]) -> Values {
        let view = self.view(start);
        (0..self.fields.len()).map(|field| view[field].to_vec()).collect()
    }

    /// The field that holds this number of a start, and which of its members that is.
    pub fn place_of(&self, start: &[Value], at: usize) -> Option<(usize, usize)> {
        let view = self.view(start);
        let mut spans = (0..self.fields.len()).map(|field| (field, view.span(field..field + 1)));
        spans.find(|(_, span)| span.contains(&at)).map(|(field, span)| (field, at - span.start))
    }

    /// Whether repeats nest. A start then ends with one more number, its `breaks`.
    pub fn has_groups(&self) -> bool {
        self.depth() > 1
    }

    /// Matches in a row share a pass through an outer repeat if they share its fields, but for this many of those repeats.
    pub fn breaks(&self, start: &[Value]) -> usize {
        if self.has_groups() { start[start.len() - 1] as usize } else { 0 }
    }

    /// Without its `breaks`.
    pub fn numbers<'a>(&self, start: &'a [Value]) -> &'a [Value] {
        &start[..start.len() - usize::from(self.has_groups())]
    }

    pub fn start(&self, values: &[Vec<Value>], breaks: usize) -> Vec<Value> {
        let mut start = values[self.implied_length.map_or(0, |length| length + 1)..].concat();
        start.extend(self.has_groups().then_some(breaks as Value));
        start
    }

    /// How many numbers of a start belong to the levels around this one.
    pub fn outer_length(&self, view: &View, level: usize) -> usize {
        view.span(0..self.fields_from(level).start).len()
    }

    /// The outermost level that begins a new pass with this start. `previous` may lack its innermost fields.
    pub fn first_new_level(&self, previous: Option<&[Value]>, start: &[Value], view: &View) -> usize {
        let Some(previous) = previous else { return 0 };
        if self.is_bare() {
            return self.depth();
        }
        let innermost = self.depth() - self.breaks(start);
        let differs = |&level: &usize| !previous.starts_with(&start[..self.outer_length(view, level + 1)]);
        (0..innermost).find(differs).unwrap_or(innermost)
    }

    #[inline]
    pub fn scale(&self, start: &[Value]) -> Scale {
        if self.is_bare() {
            Scale { list: start.len(), value: magnitude(start) }
        } else {
            self.scale_of(&self.view(start))
        }
    }

    #[inline]
    pub fn scale_of(&self, view: &View) -> Scale {
        if self.is_bare() {
            return self.scale(view.start);
        }
        let mut scale = Scale::default();
        for (index, field) in self.fields.iter().enumerate() {
            let numbers = &view[index];
            match field.form {
                Form::Length => scale.list = scale.list.max(numbers[0] as usize),
                Form::List(Count::Formula(..) | Count::Total(_)) => scale.list = scale.list.max(numbers.len()),
                _ => {}
            }
            if field.is_amount() {
                scale.value = scale.value.max(magnitude(numbers));
            }
        }
        scale
    }
}

fn magnitude(numbers: &[Value]) -> Value {
    numbers.iter().fold(0, |most, number| most.max(number.saturating_abs()))
}
