//! Random cases smaller than the best, for when every pass is stuck in a local minimum beyond the sweep's reach.

use crate::case::Case;
use crate::draw::Draw;
use crate::game::{Bounds, Layout};
use crate::problem::Meter;
use crate::search::{Scope, generate, mutate::mutate};

/// By turns, a neighbour of `best` and a pack of fresh matches that are each no larger than it.
pub(super) fn candidate(scope: &Scope, best: &Case, number: u64) -> Case {
    let Scope { problem, narrowing, .. } = *scope;
    let draw = &mut Draw::numbered(scope.seed, number);
    let (layout, size) = (problem.game.layout(), best.size());
    if !number.is_multiple_of(4) {
        let neighbours = (0..8).map(|_| mutate(problem, narrowing, best, &[], draw));
        let mut smaller = neighbours.filter(|case| case.op == best.op && layout.rank(case.size()) <= layout.rank(size));
        return smaller.next().unwrap_or_else(|| best.clone());
    }
    let mut case = best.with_matches(Vec::new());
    let Ok(mut meter) = Meter::new(problem, best.op, narrowing) else { return best.clone() };
    while let Some(room) = meter.room() {
        let (piles, total) = match layout {
            Layout::Piles => (draw.scaled(size.count as i32 + 8) as usize, size.sum as i32),
            Layout::Strip if size.count > 1 && draw.one_in(2) => (size.count - 1, room.total),
            Layout::Strip => (size.count, size.sum as i32),
        };
        let total = total.min(room.total);
        let value = if draw.one_in(2) { room.value.min(total) } else { draw.scaled(room.value.min(total)) };
        let start = problem.game.shape(draw, Bounds { piles: piles.min(room.piles), value, total, ..room });
        meter.add_unchecked(&start);
        case.matches.push(generate::with_adversary(problem, start, None, draw));
    }
    case
}
