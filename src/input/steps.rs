//! Simpler starts. Most steps move several numbers together, since one edit alone turns a rare answer into the common one.

use super::draw::landmarks;
use super::layout::{Count, Values, View};
use super::{Form, Input, Size, Value};
use crate::base::cuts::{halvings, runs};
use crate::input::kind::piles::steps::{self as piles};

type Edits<'a> = Box<dyn Iterator<Item = Values> + Send + 'a>;
/// A start with so few numbers can afford the steps that are many.
const FEW: usize = 4;

type EditMaker = for<'a> fn(Start<'a>) -> Edits<'a>;

impl Input {
    /// The boldest come first.
    pub fn steps<'a>(&'a self, start: &'a [Value]) -> impl Iterator<Item = Vec<Value>> + Send + 'a {
        let (from, breaks) = (Start { input: self, view: self.layout.view(start) }, self.layout.breaks(start));
        let makers: [EditMaker; 12] = [
            each_graph,
            shortened::<24>,
            flattened,
            shortened::<150>,
            rows_shortened,
            landmarks_below,
            all_scaled,
            drawn_together,
            one_lowered,
            subtracted,
            each_list,
            all_as_one_row,
        ];
        makers.into_iter().flat_map(move |make| make(from)).map(move |mut values| {
            self.mend(self.limits(), &mut values);
            self.layout.start(&values, breaks)
        })
    }
}

#[derive(Clone, Copy)]
struct Start<'a> {
    input: &'a Input,
    view: View<'a>,
}

impl<'a> Start<'a> {
    fn edited(self, edit: impl FnOnce(&mut Values)) -> Values {
        let mut values = (0..self.input.layout.fields.len()).map(|field| self.view[field].to_vec()).collect();
        edit(&mut values);
        values
    }

    fn free(self) -> impl Iterator<Item = usize> + Send + 'a {
        self.input.layout.plain_fields(0)
    }

    /// With each of the game's numbers changed. `change` is also given the least that the number may be.
    fn mapped(self, change: impl Fn(Value, Value) -> Value) -> Values {
        self.edited(|values| {
            for field in self.free() {
                let least = self.input.limits().of[field].least();
                values[field].iter_mut().for_each(|number| *number = change(*number, least));
            }
        })
    }

    /// The places of the first few of the game's numbers in each field.
    fn places(self) -> impl Iterator<Item = (usize, usize)> + Send + 'a {
        const FIRST: usize = 12;
        self.free().flat_map(move |field| (0..self.view[field].len().min(FIRST)).map(move |member| (field, member)))
    }
}

/// Lists of one length lose the same rows. Only the first runs are tried, since a long list has very many.
fn shortened<const MOST: usize>(start: Start) -> Edits {
    let layout = &start.input.layout;
    Box::new(
        layout
            .fields_that(|form| form == Form::Length)
            .filter(|&length| {
                !start.input.ties[length].is_chosen && layout.graphs.iter().all(|it| it.vertices != length)
            })
            .flat_map(move |length| {
                let rows = start.view[length][0] as usize;
                let fewest = start.input.limits().of[length].low as usize;
                [fewest..rows, 0..rows - fewest]
                    .into_iter()
                    .chain(runs(rows).take(MOST))
                    .map(move |run| start.edited(|values| layout.cut(values, length, run)))
            }),
    )
}

fn each_graph(start: Start) -> Edits {
    Box::new(start.input.layout.graphs.iter().flat_map(move |graph| graph.steps(start.input, start.edited(|_| {}))))
}

/// Each of the first rows that have their own lengths loses members.
fn rows_shortened(start: Start) -> Edits {
    const MOST: usize = 40;
    let layout = &start.input.layout;
    Box::new(layout.fields_that(|form| matches!(form, Form::Widths(_))).flat_map(move |widths| {
        let fewest = start.input.limits().of[widths].low as usize;
        start.view.get(widths).iter().enumerate().take(MOST).flat_map(move |(row, &width)| {
            let runs = std::iter::once(fewest..width as usize).chain(runs(width as usize).take(MOST));
            runs.map(move |run| start.edited(|values| layout.cut_row(values, widths, row, run)))
        })
    }))
}

/// A fault that needs a long list or a large number seldom cares about the rest.
fn flattened(start: Start) -> Edits {
    let least = move |field: usize| start.input.limits().of[field].least();
    let of_a_field = start.free().flat_map(move |field| {
        let (length, numbers) = (start.view[field].len(), start.view.get(field));
        let fills = [least(field), least(field).saturating_add(1), numbers.iter().copied().max().unwrap_or(0)];
        let kept_last =
            std::iter::once(0..length.saturating_sub(1)).chain(runs(length).take(if length > 12 { 60 } else { 0 }));
        let alike = fills.map(|fill| start.edited(|values| values[field].fill(fill)));
        alike.into_iter().chain(kept_last.map(move |run| start.edited(|values| values[field][run].fill(least(field)))))
    });
    Box::new(std::iter::once(start.mapped(|_, least| least)).chain(of_a_field))
}

/// Rounding and overflow go wrong first at such numbers, and far apart, so that no bisection finds them.
fn landmarks_below(start: Start) -> Edits {
    let numbers: usize = start.free().map(|field| start.view[field].len()).sum();
    let (largest, limits) = (start.input.layout.scale_of(&start.view).value, start.input.limits());
    let candidates = landmarks::kin(largest).filter(move |_| (1..=FEW).contains(&numbers) && largest > 100);
    let mut candidates: Vec<_> = candidates.collect();
    candidates.sort_by_key(|kin| kin.number(0));
    Box::new(
        candidates.into_iter().map(move |kin| start.edited(|values| kin.assign(&start.input.layout, limits, values))),
    )
}

/// Keeps the ratios.
fn all_scaled(start: Start) -> Edits {
    let fractions = [40, 20, 10, 5, 3, 2].map(|bits| start.mapped(|number, least| least + ((number - least) >> bits)));
    let trimmed = (1..12).map(move |bits| start.mapped(|number, least| number - ((number - least) >> bits)));
    Box::new(fractions.into_iter().chain(trimmed))
}

/// Bisects one number toward its least.
fn one_lowered(start: Start) -> Edits {
    Box::new(start.places().flat_map(move |(field, member)| {
        let above = start.view[field][member] - start.input.limits().of[field].least();
        halvings(above.saturating_abs())
            .map(move |cut| start.edited(|values| values[field][member] -= cut * above.signum()))
    }))
}

/// A fault often needs two numbers to be large, and not to be far apart.
fn drawn_together(start: Start) -> Edits {
    Box::new(start.places().take(FEW).flat_map(move |(field, member)| {
        let others = start.places().take(FEW).map(move |(field, member)| start.view[field][member]);
        let lower = others.filter(move |&other| other < start.view[field][member]);
        lower.flat_map(|other| [other, other + 1]).map(move |near| start.edited(|values| values[field][member] = near))
    }))
}

/// Keeps one number's remainder by another, or by its successor, as periodic games and Euclid's algorithm do.
fn subtracted(start: Start) -> Edits {
    let singles =
        move || start.free().filter(move |&field| start.view[field].len() == 1).map(move |field| start.view[field][0]);
    let sum = Value::try_from(Size::of(&singles().collect::<Vec<_>>()).sum).unwrap_or(0);
    let moduli = move || singles().flat_map(|single| [single, single.saturating_add(1)]).chain([sum, 3, 6]);
    Box::new(start.places().flat_map(move |(field, member)| {
        let number = start.view[field][member];
        let cuts = moduli()
            .filter(|&modulus| modulus > 1)
            .flat_map(move |modulus| halvings(number / modulus).map(move |times| times * modulus));
        cuts.map(move |cut| start.edited(|values| values[field][member] -= cut))
    }))
}

/// The steps of each list's own kind.
fn each_list(start: Start) -> Edits {
    let layout = &start.input.layout;
    let is_wanted = move |&field: &usize| layout.fields[field].form.is_list() || !layout.is_plain(field);
    Box::new(layout.fields_that(Form::is_free).filter(is_wanted).flat_map(move |list| {
        let numbers = start.view.get(list);
        let length = match layout.fields[list].form {
            Form::List(Count::Field(length)) if layout.lists_of(length).count() == 1 && layout.graphs.is_empty() => {
                Some(length)
            }
            _ => None,
        };
        let rows = layout.fields[list].kind.steps(numbers, &start.input.limits().of[list]);
        rows.filter(move |row| length.is_some() || row.len() == numbers.len()).map(move |row| {
            start.edited(|values| {
                length.into_iter().for_each(|length| values[length][0] = row.len() as Value);
                values[list] = row;
            })
        })
    }))
}

/// The same steps across the fields, where there are several.
fn all_as_one_row(start: Start) -> Edits {
    const MOST_NUMBERS: usize = 24;
    let row: Vec<Value> = start.free().flat_map(|field| start.view.get(field)).copied().collect();
    let is_wanted = start.free().count() > 1 && row.len() <= MOST_NUMBERS;
    let rows: Vec<Vec<Value>> = piles::all(&row).take_while(|_| is_wanted).filter(|it| it.len() == row.len()).collect();
    Box::new(rows.into_iter().map(move |row| {
        let mut numbers = row.into_iter();
        start.edited(|values| {
            start.free().for_each(|field| values[field] = numbers.by_ref().take(values[field].len()).collect());
        })
    }))
}
