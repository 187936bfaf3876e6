//! A judge's input as named fields. One reading of a problem's `input` and `limits` drives all that is here: the parser,
//! the writer, the validator, the listing, the draws and the shrinker's steps.
//!
//! A start is all the numbers that its match sees, field after field, without those that only count matches.

mod change;
pub(crate) mod draw;
pub(crate) mod graph;
pub(crate) mod kind;
pub(crate) mod layout;
pub(crate) mod limits;
mod listing;
mod mend;
mod meter;
mod opaque;
mod reach;
mod read;
mod size;
mod sizes;
mod steps;
mod text;
mod ties;

use std::sync::{Arc, OnceLock};

use layout::MOST_LEVELS;
use ties::Ties;

pub(crate) use layout::{Form, Layout, Values, View};
pub(crate) use limits::FieldLimits;
pub(crate) use meter::Meter;
pub(crate) use reach::Reach;
pub(crate) use read::Words;
pub(crate) use size::{Bounds, Rank, Ranking, Scale, Size, Value};

/// The most numbers in a generated case. Limits often allow far more than any judge's tests hold.
pub(crate) const MOST_NUMBERS: usize = 2_000_000;

/// Whether a match is legal, for what limits cannot say. `None` if that takes too long to tell.
pub(crate) type Validity = Arc<dyn Fn(&View) -> Option<bool> + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Input {
    pub layout: Arc<Layout>,
    /// One for each field.
    ties: Vec<Ties>,
    /// That of the whole problem, and then that of each subtask.
    regions: Vec<Region>,
    pub most: Most,
    pub ranking: Ranking,
    pub validity: Option<Validity>,
    /// Where `validity` is quick enough to generate matches, if that is not everywhere.
    pub drawable: OnceLock<Reach>,
    /// Whether nothing is known of its layout, so that no start may be drawn, listed or changed.
    pub is_opaque: bool,
}

/// The matches within one set of limits.
#[derive(Clone)]
pub(crate) struct Region {
    pub limits: FieldLimits,
    /// The smallest that was found.
    pub smallest: Vec<Value>,
    /// The longest list and the largest number.
    pub scale: Scale,
    /// The fewest and the most passes through each level.
    passes: [(usize, usize); MOST_LEVELS],
    /// The fields with a limit over the whole input, on their sum or on their members.
    totalled: Vec<usize>,
}

/// The most that a case can hold.
#[derive(Clone, Copy, Default)]
pub(crate) struct Most {
    pub matches: usize,
    pub numbers: usize,
    /// The members of one list, and the magnitude of one number.
    pub list: usize,
    pub value: Value,
}

impl Region {
    /// Its smallest match is still to be found.
    fn new(layout: &Layout, limits: FieldLimits) -> Self {
        let passes = std::array::from_fn(|level| limits.passes(layout, level.min(layout.depth())));
        let has_total = |&field: &usize| limits.of[field].sum.is_some() || limits.of[field].members_sum.is_some();
        let totalled = (0..layout.fields.len()).filter(has_total).collect();
        Self { scale: limits.scale(layout), limits, smallest: Vec::new(), passes, totalled }
    }
}

impl Input {
    /// Fails with the index of the first limits within which no match is found.
    pub fn new(layout: Arc<Layout>, limits: Vec<FieldLimits>, validity: Option<Validity>) -> Result<Self, usize> {
        let (whole, scale) = (&limits[0], limits[0].scale(&layout));
        let [matches, numbers, list] =
            [whole.most_matches(&layout), whole.most_numbers(&layout), scale.list].map(|it| it.clamp(1, MOST_NUMBERS));
        let most = Most { matches, numbers, list, value: scale.value };
        let (regions, drawable) = Default::default();
        let ties = (0..layout.fields.len()).map(|field| Ties::of(&layout, field)).collect();
        let mut input =
            Self { layout, ties, regions, most, ranking: Ranking::NUMBERS, validity, drawable, is_opaque: false };
        for (op, limits) in (0..).zip(limits) {
            input.regions.push(Region::new(&input.layout, FieldLimits { subtask: op, ..limits }));
            input.regions[op as usize].smallest = input.find_smallest(op).ok_or(op as usize)?;
            if input.meter(op, Scale::ANY).smallest_input().is_empty() {
                return Err(op as usize);
            }
        }
        Ok(input)
    }

    /// Subtasks count from 1, and 0 is the whole problem.
    pub fn region(&self, op: u32) -> &Region {
        self.regions.get(op as usize).unwrap_or(&self.regions[0])
    }

    pub fn limits(&self) -> &FieldLimits {
        &self.regions[0].limits
    }

    pub fn smallest(&self) -> &[Value] {
        &self.regions[0].smallest
    }

    /// A meter for a subtask. It leaves room for the smallest match, however low `cap` is.
    pub fn meter(&self, op: u32, cap: Scale) -> Meter<'_> {
        Meter::new(self, op, cap.at_least(self.layout.scale(&self.region(op).smallest)))
    }

    /// The smallest matches that must follow `last`, where these are too few for a `repeat`.
    pub fn fillers(&self, op: u32, matches: usize, last: &[Value]) -> Vec<Vec<Value>> {
        let (Region { limits, smallest, passes, .. }, depth) = (self.region(op), self.layout.depth());
        let missing = passes[depth].0.saturating_sub(matches);
        if missing == 0 || self.layout.try_view(last).is_none() {
            return Vec::new();
        }
        let (mut filler, smallest) = (self.layout.values(last), self.layout.values(smallest));
        for field in self.layout.fields_from(depth) {
            filler[field].clone_from(&smallest[field]);
        }
        self.mend(limits, &mut filler);
        vec![self.layout.start(&filler, 0); missing]
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests;
