//! All starts of one size.

use crate::game::Size;
use crate::problem::{Meter, Problem};

/// Each way to make up to `most_matches` starts of exactly `size` together, in the order of the contract.
pub(crate) fn of_size(problem: &Problem, meter: &Meter, size: Size, most_matches: usize) -> Vec<Vec<Vec<i32>>> {
    let mut walk = Walk { problem, most_matches, starts: vec![Vec::new()], found: Vec::new() };
    walk.extend(meter, size);
    walk.found.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    walk.found
}

struct Walk<'a> {
    problem: &'a Problem,
    most_matches: usize,
    /// The last is still being built, and the meter has counted the others.
    starts: Vec<Vec<i32>>,
    found: Vec<Vec<Vec<i32>>>,
}

impl Walk<'_> {
    fn extend(&mut self, meter: &Meter, left: Size) {
        let current = self.starts.len() - 1;
        let Some(room) = meter.room().filter(|room| self.starts[current].len() < room.piles) else { return };
        let later = left.count as i64 - 1;
        let lowest = (left.sum - later * i64::from(room.value)).max(1);
        for value in lowest..=(left.sum - later).min(room.value.into()) {
            self.starts[current].push(value as i32);
            if self.problem.game.check_start(&self.starts[current], room.any_order).is_ok() {
                let left = Size { count: left.count - 1, sum: left.sum - value };
                if left.count == 0 {
                    self.found.push(self.starts.clone());
                } else {
                    self.extend(meter, left);
                    self.extend_in_new_match(meter, left);
                }
            }
            self.starts[current].pop();
        }
    }

    fn extend_in_new_match(&mut self, meter: &Meter, left: Size) {
        if self.starts.len() < self.most_matches {
            let mut meter = meter.clone();
            meter.add_unchecked(&self.starts[self.starts.len() - 1]);
            self.starts.push(Vec::new());
            self.extend(&meter, left);
            self.starts.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Narrowing;

    #[test]
    fn the_counts_are_those_of_combinatorics() {
        let count = |name, sum, most_matches| -> usize {
            let problem = Problem::named(name).unwrap();
            let meter = Meter::within(problem, *problem.widest(), Narrowing::default());
            (1..=sum).map(|count| of_size(problem, &meter, Size { count, sum: sum as i64 }, most_matches).len()).sum()
        };
        assert_eq!(count("world-ender", 7, 1), 64, "compositions of 7");
        assert_eq!(count("world-ender", 7, 7), 729, "each of 6 gaps joins shards, parts piles or parts matches");
        assert_eq!(count("georgia-play", 10, 1), 10, "partitions of 10 into distinct parts");
        assert_eq!(count("georgia", 10, 1), 57, "compositions of 10 into distinct parts");
    }
}
