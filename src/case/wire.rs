//! A case as a flat run of words, for handing it to another process.

use super::{Case, Match, Policy};
use crate::game::Intent;

pub(crate) fn write(case: &Case, mut push: impl FnMut(i32)) {
    push(case.op as i32);
    push(case.matches.len() as i32);
    for Match { start, script, policy } in &case.matches {
        [start.len() as i32, script.len() as i32, *policy as i32].into_iter().for_each(&mut push);
        start.iter().copied().for_each(&mut push);
        for Intent { pile, take, deals } in script {
            [*pile as i32, *take, deals.len() as i32].into_iter().for_each(&mut push);
            deals.iter().flat_map(|&(pile, amount)| [pile as i32, amount]).for_each(&mut push);
        }
    }
}

pub(crate) fn read(mut next: impl FnMut() -> i32) -> Case {
    let op = next() as u32;
    let matches = (0..next()).map(|_| {
        let (piles, intents, policy) = (next(), next(), Policy::ALL[next() as usize]);
        let start = (0..piles).map(|_| next()).collect();
        let script = (0..intents).map(|_| Intent {
            pile: next() as usize,
            take: next(),
            deals: (0..next()).map(|_| (next() as usize, next())).collect(),
        });
        Match { start, script: script.collect(), policy }
    });
    Case { op, matches: matches.collect() }
}
