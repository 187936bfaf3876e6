//! Simpler rows of piles. Most steps edit several piles at once, since one edit alone breaks a pairing.

use std::ops::Range;

/// Steps on two or more piles are tried among this many of them, as their number grows with the square.
const JOINT: usize = 10;

pub(in crate::game) fn all(start: &[i32]) -> impl Iterator<Item = Vec<i32>> + Send {
    let mut sizes = start.to_vec();
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    sizes.dedup();
    let few = start.len().min(JOINT);
    let pairs = move || (0..few).flat_map(move |a| (0..few).filter(move |&b| a != b).map(move |b| (a, b)));
    let map = move |change: &dyn Fn(i32) -> i32| start.iter().map(|&pile| change(pile)).collect::<Vec<_>>();
    let edit = move |changes: &[(usize, i32)]| {
        let mut row = start.to_vec();
        changes.iter().for_each(|&(pile, change)| row[pile] += change);
        row.retain(|&pile| pile != 0);
        row
    };

    // Ranks keep every equality and every comparison between piles.
    let ranks = map(&|pile| sizes.iter().filter(|&&size| size <= pile).count() as i32);
    let largest = sizes.first().copied().unwrap_or(0);
    let smallest = sizes.last().copied().unwrap_or(0);
    let whole_row = [ranks, map(&|pile| (pile + 1) / 2)]
        .into_iter()
        .chain(halvings(largest - 1).map(move |cut| map(&|pile| pile.min(largest - cut))))
        .chain(halvings(smallest - 1).map(move |cut| map(&|pile| pile - cut)));

    // In order of size, equal piles are neighbours, and so a run of them takes whole pairs away.
    let mut by_size: Vec<usize> = (0..start.len()).collect();
    by_size.sort_by_key(|&pile| start[pile]);
    let without_equals = runs(start.len()).map(move |run| {
        let mut row = start.to_vec();
        by_size[run].iter().for_each(|&pile| row[pile] = 0);
        row.retain(|&pile| pile != 0);
        row
    });
    let without_run = runs(start.len()).map(move |run| without(start, run));
    let without_two = pairs().filter(|(a, b)| a < b).map(move |(a, b)| edit(&[(a, -start[a]), (b, -start[b])]));

    let equals_lowered = sizes.clone().into_iter().flat_map(move |size| {
        let alone = halvings(size - 1).map(move |cut| map(&|pile| if pile == size { pile - cut } else { pile }));
        let with_larger = halvings(size - 1).map(move |cut| map(&|pile| if pile >= size { pile - cut } else { pile }));
        alone.chain(with_larger)
    });
    // Dropping a bit from every pile keeps a zero xor.
    let bit_dropped = (0..largest.max(1).ilog2() + 1).rev().flat_map(move |bit| {
        let low = (1 << bit) - 1;
        [map(&|pile| (pile & !(1 << bit)).max(1)), map(&|pile| ((pile >> 1) & !low | pile & low).max(1))]
    });
    let one_lowered = (0..start.len()).flat_map(move |a| halvings(start[a] - 1).map(move |cut| edit(&[(a, -cut)])));
    let two_lowered = pairs()
        .filter(|(a, b)| a < b)
        .flat_map(move |(a, b)| halvings(start[a].min(start[b]) - 1).map(move |cut| edit(&[(a, -cut), (b, -cut)])));
    // The sum stays, but piles merge or the row comes earlier in the order, and other steps may then apply.
    let shifted = pairs().flat_map(move |(a, b)| halvings(start[a]).map(move |cut| edit(&[(a, -cut), (b, cut)])));
    let equals_shifted = pairs().filter(move |&(a, b)| a < b && start[a] != start[b]).flat_map(move |(a, b)| {
        let moved = move |pile, cut: i32| if pile == start[a] { -cut } else { cut * i32::from(pile == start[b]) };
        halvings(start[a])
            .map(move |cut| start.iter().map(|&pile| pile + moved(pile, cut)).filter(|&p| p != 0).collect())
    });

    whole_row
        .chain(without_equals)
        .chain(without_run)
        .chain(without_two)
        .chain(equals_lowered)
        .chain(bit_dropped)
        .chain(one_lowered)
        .chain(two_lowered)
        .chain(equals_shifted)
        .chain(shifted)
        .chain(reorderings(start))
}

/// The sorted row, then each swap of two numbers that are out of order.
pub(in crate::game) fn reorderings(start: &[i32]) -> impl Iterator<Item = Vec<i32>> + Send {
    let mut sorted = start.to_vec();
    sorted.sort_unstable();
    let few = start.len().min(JOINT);
    let swaps = (0..few).flat_map(move |a| (a + 1..few).filter(move |&b| start[b] < start[a]).map(move |b| (a, b)));
    std::iter::once(sorted).chain(swaps.map(|(a, b)| {
        let mut row = start.to_vec();
        row.swap(a, b);
        row
    }))
}

/// `most`, and then the powers of two below it: amounts to cut, which bisect to a threshold when tried in turn.
pub(crate) fn halvings(most: i32) -> impl Iterator<Item = i32> + Send {
    let powers = (0..31).rev().map(|bit| 1 << bit).filter(move |&power| power < most);
    (most > 0).then_some(most).into_iter().chain(powers)
}

/// Runs of `0..len` to delete, the longest first. Lengths are powers of two, so all but the last keep a parity.
pub(crate) fn runs(len: usize) -> impl Iterator<Item = Range<usize>> + Send {
    // The last run of each length comes first. Where only the length matters, that alone bisects it.
    let lengths = move || (0..usize::BITS).rev().map(|bit| 1 << bit).filter(move |&length| length < len);
    let tails = lengths().map(move |length| len - length..len);
    tails.chain(lengths().flat_map(move |length| {
        let stride = if length == 2 { 1 } else { length };
        (0..len - length).step_by(stride).map(move |from| from..from + length)
    }))
}

pub(crate) fn without<T: Clone>(items: &[T], run: Range<usize>) -> Vec<T> {
    [&items[..run.start], &items[run.end..]].concat()
}
