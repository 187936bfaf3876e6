//! What the harness knows of a game beyond its rules. The defaults suit any game played on piles.

use super::{Game, piles};
use crate::draw::Draw;

/// A move that the adversary intends. [`Playbook::resolve`] clamps it to the live position, so none is ever illegal.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Intent {
    pub pile: usize,
    /// How much leaves the game.
    pub take: i32,
    /// Where the rest goes, as `(pile, amount)`.
    pub deals: Vec<(usize, i32)>,
}

impl Intent {
    /// The intent that resolves to exactly this legal move.
    pub fn of_move(before: &[i32], after: &[i32]) -> Self {
        let pile = before.iter().zip(after).position(|(old, new)| new < old).unwrap_or(0);
        let mut intent = Self { pile, ..Self::default() };
        for_each_change(before, after, |index| {
            intent.take += before[index] - after[index];
            if index != pile {
                intent.deals.push((index, after[index] - before[index]));
            }
        });
        intent
    }
}

/// What a subtask lets the adversary do with what it does not discard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dealing {
    Any,
    Nothing,
    AllToOnePile,
}

impl Dealing {
    /// Whether a move that the game allows is also allowed under this restriction.
    pub fn allows(self, before: &[i32], after: &[i32]) -> bool {
        let intent = Intent::of_move(before, after);
        match self {
            Self::Any => true,
            Self::Nothing => intent.deals.is_empty(),
            Self::AllToOnePile => intent.deals.is_empty() || (intent.deals.len() == 1 && after[intent.pile] == 0),
        }
    }
}

/// The room that one start has. Each figure is at least 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub piles: usize,
    pub value: i32,
    pub total: i32,
    /// Whether the judge lists a start in any order, where the game would keep it sorted.
    pub any_order: bool,
}

/// How a position's numbers are read: as heights of piles, or as cells on a strip.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Piles,
    Strip,
}

/// How many numbers the starts of a case hold, and their sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Size {
    pub count: usize,
    pub sum: i64,
}

impl Layout {
    /// Orders sizes as the contract does: piles by their sum first, pieces by their number first.
    pub fn rank(self, size: Size) -> (i64, i64) {
        match self {
            Self::Piles => (size.sum, size.count as i64),
            Self::Strip => (size.count as i64, size.sum),
        }
    }

    /// What one number of a position stands for.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Piles => "pile",
            Self::Strip => "piece",
        }
    }
}

pub(crate) trait Playbook: Game {
    fn layout(&self) -> Layout {
        Layout::Piles
    }

    /// What the numbers of a position count.
    fn unit(&self) -> &'static str {
        "counter"
    }

    /// Says what rules out a start whose values are all in range. No longer start mends a wrong one.
    fn check_start(&self, _start: &[i32], _any_order: bool) -> Result<(), String> {
        Ok(())
    }

    /// Turns a start as the judge lists it into a position.
    fn arrange(&self, _start: &mut [i32]) {}

    /// One position for all those that are the same game, which keeps the solver's table small.
    fn canonical(&self, position: &[i32]) -> Vec<i32> {
        position.to_vec()
    }

    /// The most that a move can take from one pile.
    fn room(&self, position: &[i32], pile: usize) -> i32 {
        position[pile]
    }

    /// The first of the piles with the most room, leaving out `except`.
    fn roomiest(&self, position: &[i32], except: Option<usize>) -> usize {
        piles::first_largest(position, except)
    }

    /// Plays the legal move nearest to `intent`. The match is not over.
    fn resolve(&self, position: &mut [i32], intent: &Intent, dealing: Dealing);

    /// In a game that slow play could drag past the call budget: how many times the adversary must take all it can
    /// from the first pile with room, to end the match whatever the engine does.
    fn unsettled(&self, _position: &[i32]) -> usize {
        0
    }

    /// Draws a start within `bounds`, often of a shape that uniform draws would miss.
    fn shape(&self, draw: &mut Draw, bounds: Bounds) -> Vec<i32> {
        piles::shapes::start(draw, bounds)
    }

    /// Simpler starts that are likely to keep what is special about this one, the boldest first.
    fn shrink_steps<'a>(&self, start: &'a [i32]) -> Box<dyn Iterator<Item = Vec<i32>> + Send + 'a> {
        Box::new(piles::steps::all(start))
    }

    /// A legal move in words.
    fn describe_move(&self, before: &[i32], after: &[i32]) -> String {
        piles::describe_move("took", before, after)
    }

    /// Why the oracle answers as it does, a line each.
    fn explain(&self, _position: &[i32]) -> Vec<String> {
        Vec::new()
    }
}

/// Calls `visit` with each index at which two positions differ.
#[inline]
pub(crate) fn for_each_change(before: &[i32], after: &[i32], mut visit: impl FnMut(usize)) {
    // A move changes few of up to 2000 piles, and whole blocks compare in a handful of vector instructions.
    const BLOCK: usize = 32;
    for (block, (old, new)) in before.chunks(BLOCK).zip(after.chunks(BLOCK)).enumerate() {
        let pairs = || old.iter().zip(new);
        if old.len() < BLOCK || pairs().fold(0, |differ, (old, new)| differ | (old ^ new)) != 0 {
            pairs().enumerate().filter(|(_, (old, new))| old != new).for_each(|(at, _)| visit(block * BLOCK + at));
        }
    }
}
