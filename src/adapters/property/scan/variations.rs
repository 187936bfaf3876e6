//! Cases that differ from one case in its first start. Each is within the limits.

use std::collections::BTreeSet;
use std::iter;
use std::ops::RangeInclusive;

use crate::base::draw::Draw;
use crate::case::{Case, Match};
use crate::input::{Form, Value};
use crate::problem::{Narrowing, Problem};
use crate::process::comparisons::ConstantTest;
use crate::search::{generate, mutate};

/// A longer start would make each of the thousands of calls slow.
pub(super) const MOST_NUMBERS: usize = 32;
/// A number with no more values than this is given each of them.
const FEW_VALUES: Value = 10_000;

pub(super) type Variations<'a> = Box<dyn Iterator<Item = Case> + 'a>;

/// What one scan changes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Aspect {
    /// Of the start's row.
    Length,
    /// The one at this place.
    Number(usize),
    /// The one at this place, and the next that is equal to it. Many lost starts are made of such pairs.
    Pair(usize),
    /// Several at once, at random.
    Any,
}

impl Aspect {
    pub fn all(numbers: usize) -> impl Iterator<Item = Self> {
        let of_numbers = (0..numbers).flat_map(|at| [Self::Number(at), Self::Pair(at)]);
        of_numbers.chain([Self::Length, Self::Any])
    }

    pub fn of<'a>(self, problem: &'a Problem, case: Case, hints: Hints, seed: u64) -> Variations<'a> {
        const DRAWS: u64 = 400;
        match self {
            Self::Length => {
                let longer = Vec::from_iter(hints.literals.range(MOST_NUMBERS as Value + 1..).map(|&it| it as usize));
                Box::new((1..=MOST_NUMBERS).chain(longer).filter_map(move |it| with_length(problem, &case, it)))
            }
            Self::Number(at) => with_each_value(problem, case, vec![at], hints),
            Self::Pair(at) => match partner(problem, &case, at) {
                Some(other) => with_each_value(problem, case, vec![at, other], hints),
                None => Box::new(iter::empty()),
            },
            Self::Any => {
                Box::new((0..DRAWS).filter_map(move |it| around(problem, &case, &mut Draw::numbered(seed, it))))
            }
        }
    }
}

/// The next place that holds the same number, if both are amounts.
fn partner(problem: &Problem, case: &Case, at: usize) -> Option<usize> {
    let start = &case.matches[0].start;
    let is_amount = |at: usize| limits_at(problem, case, at).is_some_and(|(form, _)| !is_size(form));
    (at + 1..start.len()).find(|&other| start[other] == start[at] && is_amount(at) && is_amount(other))
}

/// All the places get the same value. The smallest come first.
fn with_each_value<'a>(problem: &'a Problem, case: Case, places: Vec<usize>, hints: Hints) -> Variations<'a> {
    let at = places[0];
    let Some((form, range)) = limits_at(problem, &case, at) else { return Box::new(iter::empty()) };
    let hinted = hints.values(case.matches[0].start[at]);
    let is_narrow = !is_size(form) && range.end().saturating_sub(*range.start()) <= FEW_VALUES;
    let mut values: BTreeSet<Value> = range.clone().take(if is_narrow { usize::MAX } else { 64 }).collect();
    values.extend(hinted.iter().filter(|value| range.contains(value)));

    let is_affordable = move |case: &Case, value| hinted.contains(&value) || !problem.is_slow(&case.matches[0].start);
    let with = move |value| {
        let first = with_number(problem, &case, at, value)?;
        let changed =
            places[1..].iter().try_fold(first, |changed, &other| with_number(problem, &changed, other, value));
        changed.filter(|it| is_affordable(it, value))
    };
    Box::new(values.into_iter().filter_map(with))
}

/// What suggests values for a number that has too many to try them all.
pub(super) struct Hints<'a> {
    pub literals: &'a BTreeSet<Value>,
    /// Those that the engine made on the case that is scanned.
    pub comparisons: Vec<ConstantTest>,
}

impl Hints<'_> {
    /// Around each constant, and around what would close the gap to it: the other operand may be a sum that holds `old`.
    fn values(&self, old: Value) -> BTreeSet<Value> {
        let compared = self.comparisons.iter().flat_map(|it| [it.constant, old.saturating_add(it.gap)]);
        let centres = compared.chain(self.literals.iter().copied());
        let near = centres.flat_map(|it| [it.saturating_sub(1), it, it.saturating_add(1)]);
        near.chain(self.comparisons.iter().flat_map(|it| steps_to_close(it.gap)).map(|step| old.saturating_add(step)))
            .collect()
    }
}

/// Where the operand holds the number times a small factor. A small gap is likely a loop's.
fn steps_to_close(gap: Value) -> impl Iterator<Item = Value> {
    let is_wide = gap.unsigned_abs() > FEW_VALUES.unsigned_abs();
    (-10..=10).filter(move |&factor| is_wide && gap.checked_rem(factor) == Some(0)).map(move |factor| gap / factor)
}

/// Such a number makes the start longer.
fn is_size(form: Form) -> bool {
    matches!(form, Form::Length | Form::Widths(_))
}

fn limits_at(problem: &Problem, case: &Case, at: usize) -> Option<(Form, RangeInclusive<Value>)> {
    let layout = &problem.input.layout;
    let (field, _) = layout.place_of(&case.matches[0].start, at)?;
    let limit = &problem.meter_within(case.op, Narrowing::default()).limits.of[field];
    Some((layout.fields[field].form, limit.low..=limit.high))
}

/// In the widest subtask, and as short and as low as `is_kept` allows. That leaves the most room for the next scan.
pub(super) fn plainest(problem: &Problem, case: &Case, mut is_kept: impl FnMut(&Case) -> bool) -> Case {
    let mut plain = widened(problem, case).filter(&mut is_kept).unwrap_or_else(|| case.clone());
    let length = problem.input.row(&plain.matches[0].start).len();
    let shorter = (1..length.min(MOST_NUMBERS)).filter_map(|it| with_length(problem, &plain, it)).find(&mut is_kept);
    plain = shorter.unwrap_or(plain);
    for at in 0..plain.matches[0].start.len().min(MOST_NUMBERS) {
        let lowered =
            limits_at(problem, &plain, at).and_then(|(_, range)| with_number(problem, &plain, at, *range.start()));
        plain = lowered.filter(&mut is_kept).unwrap_or(plain);
    }
    plain
}

/// A case near a plain one, often with a rare answer. A wrong value inside an engine seldom changes the common answer.
pub(super) fn around(problem: &Problem, plain: &Case, draw: &mut Draw) -> Option<Case> {
    let length = problem.input.row(&plain.matches[0].start).len();
    let longer = draw.one_in(2).then(|| with_length(problem, plain, length + 1 + draw.below(length)));
    let case = filled(problem, longer.flatten().unwrap_or_else(|| plain.clone()), draw);
    match draw.below(4) {
        0 => with_start(problem, &case, generate::with_rare_answer(problem, &case.matches[0].start, draw)?),
        1 => Some(mutate::mutate(problem, Narrowing::default(), &case, draw)),
        _ => Some(case),
    }
}

/// The numbers that are at their lowest get any values, or else copies of the others: equal piles often cancel out.
fn filled(problem: &Problem, mut case: Case, draw: &mut Draw) -> Case {
    let (mut others, mut lowest) = (Vec::new(), Vec::new());
    for (at, &number) in case.matches[0].start.iter().enumerate().take(2 * MOST_NUMBERS) {
        match limits_at(problem, &case, at).filter(|(form, _)| !is_size(*form)) {
            Some((_, range)) if number == *range.start() => lowest.push((at, range)),
            Some(_) => others.push(number),
            None => {}
        }
    }
    draw.shuffle(&mut others);
    let copies = draw.one_in(2);
    for (at, range) in lowest {
        let value = if copies { others.pop() } else { Some(draw.between(*range.start(), *range.end())) };
        case = value.and_then(|value| with_number(problem, &case, at, value)).unwrap_or(case);
    }
    case
}

pub(super) fn widened(problem: &Problem, case: &Case) -> Option<Case> {
    with_start(problem, &Case { op: problem.widest().op, ..case.clone() }, case.matches[0].start.clone())
}

/// The row is cut, or goes on with its lowest value.
fn with_length(problem: &Problem, case: &Case, length: usize) -> Option<Case> {
    let start = &case.matches[0].start;
    let room = problem.meter_within(case.op, Narrowing::default()).room().filter(|room| length <= room.piles)?;
    let mut row = problem.input.row(start).to_vec();
    row.resize(length, room.lowest);
    let changed = Some(problem.input.with_row(start, row)).filter(|it| problem.input.row(it).len() == length)?;
    with_start(problem, case, changed)
}

fn with_number(problem: &Problem, case: &Case, at: usize, value: Value) -> Option<Case> {
    let mut start = case.matches[0].start.clone();
    // In a sorted list the value moves to the end, until all that come after the place are as large.
    for _ in at..start.len() {
        let changed = problem.input.with_number(&start, at, value);
        if changed.get(at) == Some(&value) {
            return with_start(problem, case, changed);
        } else if changed == start {
            break;
        }
        start = changed;
    }
    None
}

fn with_start(problem: &Problem, case: &Case, start: Vec<Value>) -> Option<Case> {
    let alone = case.with_matches(vec![Match::new(start, case.matches[0].policy)]);
    Some(alone.completed(problem)).filter(|case| case.fits(problem, Narrowing::default()))
}
