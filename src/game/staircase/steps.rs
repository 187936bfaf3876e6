//! Simpler strips. Most steps edit gaps and not cells, so that the other pairs keep their widths.

use std::ops::Range;

use super::gaps;
use crate::game::piles::steps::{halvings, reorderings, runs, without};

/// Steps on two gaps are tried among this many of them, as their number grows with the square.
const JOINT: usize = 12;

pub(super) fn all(start: &[i32]) -> impl Iterator<Item = Vec<i32>> + Send {
    let pieces = start.len();
    let few = pieces.min(JOINT);
    let pairs = move || (0..few).flat_map(move |a| (a + 1..few).map(move |b| (a, b)));
    let mut cells = start.to_vec();
    cells.sort_unstable();
    let row = gaps::of(&cells);
    let widest = row.iter().copied().max().unwrap_or(0);
    let map = move |change: &dyn Fn(usize, i32) -> i32| regap(start, 0..0, change);

    let is_inner = move |piece: usize| (pieces - piece) % 2 == 1;
    let whole_strip = [
        cells,
        map(&|_, _| 0),
        map(&|piece, gap| if is_inner(piece) { gap } else { 0 }),
        map(&|piece, gap| if is_inner(piece) { 0 } else { gap }),
        map(&|_, gap| gap.min(1)),
        // Halving every gap keeps a zero xor.
        map(&|_, gap| gap / 2),
    ];
    let without_gaps = runs(pieces).map(move |run| regap(start, run, &|_, gap| gap));
    let without_cells = runs(pieces).map(move |run| without(start, run));
    let bit_dropped = (0..widest.max(1).ilog2() + 1).rev().map(move |bit| map(&|_, gap| gap & !(1 << bit)));
    let cuts: Vec<(usize, i32)> =
        (0..pieces).flat_map(|piece| halvings(row[piece]).map(move |cut| (piece, cut))).collect();
    let one_narrowed =
        cuts.clone().into_iter().map(move |(at, cut)| map(&|piece, gap| gap - cut * i32::from(piece == at)));
    let two_narrowed = pairs().flat_map(move |(a, b)| {
        let shared = row[a] & row[b];
        let both = halvings(row[a].min(row[b])).chain([shared]);
        both.map(move |cut| map(&|piece, gap| if piece == a || piece == b { gap - cut } else { gap }))
    });
    // A gap counts toward the cell of every piece to its right, so the further right it stands the less it adds.
    let moved_right = cuts.into_iter().flat_map(move |(from, cut)| {
        [from + 1, from + 2, pieces - 2.min(pieces), pieces - 1]
            .into_iter()
            .filter(move |&to| from < to && to < pieces)
            .map(move |to| map(&|piece, gap| gap + cut * (i32::from(piece == to) - i32::from(piece == from))))
    });

    whole_strip
        .into_iter()
        .chain(without_gaps)
        .chain(without_cells)
        .chain(bit_dropped)
        .chain(one_narrowed)
        .chain(two_narrowed)
        .chain(moved_right)
        .chain(reorderings(start))
}

/// Changes each gap and drops a run of pieces with their gaps, keeping the order in which the start lists the rest.
fn regap(start: &[i32], dropped: Range<usize>, change: &dyn Fn(usize, i32) -> i32) -> Vec<i32> {
    let mut order: Vec<usize> = (0..start.len()).collect();
    order.sort_unstable_by_key(|&listed| start[listed]);
    let mut next = vec![0; start.len()];
    let (mut old_cell, mut new_cell) = (0, 0);
    for (piece, listed) in order.into_iter().enumerate() {
        let gap = start[listed] - std::mem::replace(&mut old_cell, start[listed]) - 1;
        if !dropped.contains(&piece) {
            new_cell += change(piece, gap) + 1;
            next[listed] = new_cell;
        }
    }
    next.retain(|&cell| cell > 0);
    next
}
