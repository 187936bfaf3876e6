//! Rows of piles that uniform draws almost never give.

use std::sync::LazyLock;

use crate::base::draw::Draw;
use crate::input::{Bounds, Size, Value};

#[derive(Clone, Copy)]
enum Shape {
    Uniform,
    /// Equal pairs, which are lost for the mover in many games.
    Pairs,
    NearPairs,
    /// Fools an engine that plays Nim.
    ZeroXor,
    /// Fours that cancel under xor, sums and parities without pairing up.
    FalsePairs,
    /// Fours that fool someone who has seen xor alone fail, and trusts two such sums together.
    CancellingTwice,
    AllEqual,
    AllDistinct,
    /// As many different sizes as fit, in pairs.
    ManySizes,
}

const SHAPES: [(usize, Shape); 9] = [
    (5, Shape::Uniform),
    (10, Shape::Pairs),
    (6, Shape::NearPairs),
    (2, Shape::ZeroXor),
    (2, Shape::FalsePairs),
    (2, Shape::CancellingTwice),
    (1, Shape::AllEqual),
    (1, Shape::AllDistinct),
    (1, Shape::ManySizes),
];

/// A row under construction. It keeps one shard in hand for each pile still to come.
struct Row {
    piles: Vec<Value>,
    wanted: usize,
    highest: Value,
    left: i128,
}

impl Row {
    fn missing(&self) -> usize {
        self.wanted - self.piles.len()
    }

    /// The largest value that `copies` more piles can each take.
    fn room(&self, copies: usize) -> Value {
        let spare = self.left - self.missing().saturating_sub(copies) as i128;
        share(spare, copies, self.highest)
    }

    fn spare(&self) -> Value {
        share(self.left, 1, self.highest)
    }

    fn push(&mut self, value: Value, copies: usize) {
        let copies = copies.min(self.missing());
        if copies > 0 {
            let value = value.min(self.room(copies)).max(1);
            self.left -= i128::from(value) * copies as i128;
            self.piles.extend(std::iter::repeat_n(value, copies));
        }
    }

    /// Adds the values only if they all fit as they are, since clamping would spoil their relation.
    fn push_exactly(&mut self, values: &[Value]) -> bool {
        let fits = values.len() <= self.missing()
            && values.iter().all(|value| (1..=self.highest).contains(value))
            && Size::of(values).sum + (self.missing() - values.len()) as i128 <= self.left;
        if fits {
            values.iter().for_each(|&value| self.push(value, 1));
        }
        fits
    }
}

/// One of `parts` equal parts of `total`, but no more than `most`.
fn share(total: i128, parts: usize, most: Value) -> Value {
    // Dividing 128 bits takes several times as long, and this is done for each pile.
    match Value::try_from(total) {
        Ok(total) => (total / parts as Value).min(most),
        Err(_) => (total / parts as i128).min(most.into()) as Value,
    }
}

pub(crate) fn start(draw: &mut Draw, bounds: Bounds) -> Vec<Value> {
    let mut piles = if bounds.value == 0 { Vec::new() } else { positive(draw, bounds) };
    // An empty pile changes no pairing and no xor.
    if bounds.lowest == 0 && draw.one_in(3) {
        let emptied = draw.scaled(piles.len() as Value) as usize;
        piles.iter_mut().take(emptied).for_each(|pile| *pile = 0);
    }
    piles.resize(piles.len().max(bounds.fewest_piles), bounds.lowest);
    if bounds.lowest > 1 {
        piles.iter_mut().for_each(|pile| *pile = bounds.lowest.max(*pile));
    }
    if (bounds.lowest > 1 || bounds.fewest_piles > 1) && Size::of(&piles).sum > bounds.total {
        piles = vec![bounds.lowest; bounds.fewest_piles];
    }
    match draw.below(8) {
        0 => piles.sort_unstable(),
        1 => piles.sort_unstable_by(|a, b| b.cmp(a)),
        2 => {}
        _ => draw.shuffle(&mut piles),
    }
    piles
}

/// A row of piles from 1 up, which may be too short.
fn positive(draw: &mut Draw, bounds: Bounds) -> Vec<Value> {
    let most = share(bounds.total, 1, bounds.piles as Value);
    let fewest = most.min(bounds.fewest_piles as Value);
    let wanted = if draw.one_in(8) { draw.edge(most).max(fewest) } else { draw.between(fewest, most) } as usize;
    let mut row = Row { piles: Vec::with_capacity(wanted + 1), wanted, highest: bounds.value, left: bounds.total };
    // Either the piles share the total fairly, or the first few take what they like and leave ones for the rest.
    let fair = (share(bounds.total, wanted, bounds.value).saturating_mul(2) - 1).clamp(1, bounds.value);
    let high = if draw.one_in(3) { bounds.value } else { fair };
    let at_edges = draw.one_in(4);
    let value = |draw: &mut Draw| if at_edges { draw.edge(high) } else { draw.between(1, high) };

    let shape = draw.weighted(&SHAPES);
    if matches!(shape, Shape::Pairs | Shape::NearPairs | Shape::FalsePairs | Shape::CancellingTwice | Shape::ManySizes)
        && wanted > 1
    {
        row.wanted -= wanted % 2;
    }
    match shape {
        Shape::Uniform => (0..wanted).for_each(|_| row.push(value(draw), 1)),
        Shape::Pairs | Shape::NearPairs => {}
        Shape::ZeroXor => {
            let others: Vec<Value> = (0..draw.between(2, 5).min(wanted as Value - 1)).map(|_| value(draw)).collect();
            row.push_exactly(&[&others[..], &[others.iter().fold(0, |xor, value| xor ^ value)]].concat());
        }
        Shape::FalsePairs => {
            let (a, b, step) = (value(draw), value(draw), draw.scaled(high));
            let four = match draw.below(4) {
                0 => [a, b, a ^ step, b ^ step],
                1 => [a, b, a.saturating_add(step), b - step],
                2 => [a, a.saturating_add(step), b, b.saturating_add(step)],
                _ => [a, a, a, b],
            };
            row.push_exactly(&four);
        }
        Shape::CancellingTwice => {
            let fitting = CANCELLING_TWICE.partition_point(|four| four[3] <= bounds.value);
            if fitting > 0 {
                row.push_exactly(&draw.pick(&CANCELLING_TWICE[..fitting]));
            }
        }
        Shape::AllEqual => row.push(value(draw), wanted),
        Shape::AllDistinct | Shape::ManySizes => {
            let copies = if matches!(shape, Shape::ManySizes) { 2 } else { 1 };
            let first = if draw.one_in(2) { 1 } else { value(draw) };
            for size in (first..=bounds.value).take(wanted) {
                if i128::from(size) * copies > row.left || row.missing() == 0 {
                    break;
                }
                row.left -= i128::from(size) * copies.min(row.missing() as i128);
                row.piles.extend(std::iter::repeat_n(size, row.missing().min(copies as usize)));
            }
            row.wanted = row.piles.len().max(1);
        }
    }
    while row.missing() > 0 {
        row.push(value(draw), 2);
    }
    if matches!(shape, Shape::NearPairs) {
        spoil(draw, &mut row, bounds);
    }
    row.piles
}

/// Each four different piles up to 63 whose xor is zero and whose squares' xor is too, in order of the largest.
static CANCELLING_TWICE: LazyLock<Vec<[Value; 4]>> = LazyLock::new(|| {
    let threes = (1..64).flat_map(|d| (1..d).flat_map(move |c| (1..c).map(move |b| [b, c, d])));
    let fours = threes.map(|[b, c, d]| [b ^ c ^ d, b, c, d]).filter(|&[a, b, ..]| 0 < a && a < b);
    fours.filter(|four| four.iter().fold(0, |xor, pile| xor ^ (pile * pile)) == 0).collect()
});

/// Moves a paired row just off its pairing.
fn spoil(draw: &mut Draw, row: &mut Row, bounds: Bounds) {
    let spare = row.spare();
    let piles = &mut row.piles;
    let at = if draw.one_in(4) { piles.len() - 1 } else { draw.below(piles.len()) };
    let ceiling = bounds.value.min(piles[at].saturating_add(spare));
    match draw.below(6) {
        0 if piles.len() > 1 => drop(piles.remove(at)),
        1 if piles.len() < bounds.piles && spare > 0 => {
            let value = if draw.one_in(2) { piles[at] } else { draw.edge(bounds.value) };
            piles.push(value.min(spare));
        }
        // The sum stays even, and is still that of a paired row.
        2 if piles[at] > 1 => {
            let other = draw.below(piles.len());
            piles[at] -= 1;
            piles[other] = bounds.value.min(piles[other].saturating_add(1));
        }
        // Equal in all bits but one, which a narrow type or a hash may lose.
        3 => piles[at] = (piles[at] ^ (1 << draw.between(0, bounds.value.ilog2() as Value))).clamp(1, ceiling),
        4 => piles[at] = draw.edge(ceiling),
        _ => piles[at] = piles[at].saturating_add(draw.pick(&[-1, 1])).clamp(1, ceiling),
    }
}
