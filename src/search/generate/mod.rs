//! The generator. Any bytes at all decode to a case inside the limits.

mod aim;
mod edges;
mod plan;

pub(crate) use aim::{Aim, steps_keeping_the_answer, with_rare_answer};
pub(crate) use plan::{Plan, Planner};

use crate::base::draw::Draw;
use crate::base::error::Result;
use crate::case::{Case, Match};
use crate::game::Policy;
use crate::input::{Scale, Value};
use crate::problem::{Narrowing, Problem};

pub(crate) fn case(problem: &Problem, narrowing: Narrowing, draw: &mut Draw) -> Case {
    case_unless(problem, narrowing, draw, || false).expect("every case is wanted")
}

/// `None` if the case is heavy while `is_heavy_unwanted`. Where drawing it would itself take long, it is not drawn.
pub(crate) fn case_unless(
    problem: &Problem,
    narrowing: Narrowing,
    draw: &mut Draw,
    is_heavy_unwanted: impl Fn() -> bool,
) -> Option<Case> {
    let planner = Planner { problem, meter: problem.meter_within(subtask(problem, narrowing, draw), narrowing) };
    let plan = Some(planner.plan(draw)).filter(|plan| !(plan.is_heavy() && is_heavy_unwanted()))?;
    Some(planner.case(plan, draw)).filter(|case| !(is_heavy_unwanted() && case.is_heavy(problem)))
}

impl Planner<'_> {
    pub fn case(&self, plan: Plan, draw: &mut Draw) -> Case {
        let (problem, op, starts) = (self.problem, self.meter.op, self.draw_starts(plan, draw));
        if starts.is_empty() {
            return Case::smallest(problem, op);
        }
        // Mostly each match has its own policy, but the longest cases need one throughout.
        let only_policy = draw.one_in(16).then(|| draw.pick(&Policy::ALL));
        let matches = starts.into_iter().map(|start| with_adversary(problem, start, only_policy, draw));
        Case { op, matches: affordable(problem, matches) }
    }
}

/// Where the moves must be listed and are thousands, a case gets fewer and shorter matches.
fn affordable(problem: &Problem, matches: impl ExactSizeIterator<Item = Match>) -> Vec<Match> {
    /// In rough microseconds.
    const OF_A_CASE: u64 = 10_000;
    let (rules, mut kept, mut spent) = (&problem.game.rules, Vec::with_capacity(matches.len()), 0);
    for mut each in matches {
        if let price @ 1.. = rules.move_price(&each.start) {
            // Among listed moves, any other policy may take one counter at a time.
            let [longest, random] =
                [Policy::Stall, Policy::Random].map(|it| rules.likely_moves(&each.start, it) * price);
            each.policy = if longest > OF_A_CASE { Policy::Random } else { each.policy };
            spent += if each.policy == Policy::Random { random } else { longest };
        }
        kept.push(each);
        if spent > OF_A_CASE {
            break;
        }
    }
    kept
}

/// Case `number` from the user's generator. `None` if there is none, or if the case is outside the search.
pub(crate) fn supplied(problem: &Problem, narrowing: Narrowing, seed: u64, number: u64) -> Result<Option<Case>> {
    let Some(generator) = &problem.generator else { return Ok(None) };
    let (input, draw) = (generator.input(seed.wrapping_add(number))?, &mut Draw::numbered(seed, number));
    let matches = input.starts.into_iter().map(|start| with_adversary(problem, start, None, draw)).collect();
    let case = Case { op: narrowing.op.unwrap_or(input.op), matches };
    Ok(Some(case).filter(|case| problem.input.is_opaque || case.fits(problem, narrowing)))
}

/// A pack of fresh matches that are each likely to be no larger than `best`.
pub(crate) fn below(problem: &Problem, narrowing: Narrowing, best: &Case, draw: &mut Draw) -> Case {
    let planner = Planner { problem, meter: problem.meter_within(best.op, narrowing) };
    let scale = best.starts().map(|start| problem.input.layout.scale(start)).fold(Scale::default(), Scale::at_least);
    planner.case(planner.plan_below(best.size(problem), scale, draw), draw)
}

/// The `op` of a case.
pub(super) fn subtask(problem: &Problem, narrowing: Narrowing, draw: &mut Draw) -> u32 {
    if let Some(op) = narrowing.op.filter(|&op| problem.subtask(op).is_some()) {
        return op;
    }
    // A subtask with tight limits has few different matches, and gets few cases.
    let op = draw.pick(&problem.subtasks).op;
    let is_tight = problem.input.region(op).scale.value <= 2;
    if draw.one_in(2) || (is_tight && !draw.one_in(4)) { problem.widest().op } else { op }
}

/// Makes a match of a start, by drawing a policy and perhaps a script.
pub(crate) fn with_adversary(problem: &Problem, start: Vec<Value>, policy: Option<Policy>, draw: &mut Draw) -> Match {
    let interface = &problem.interface;
    if interface.most_steps == 0 {
        return Match::new(start, Policy::default());
    }
    let rules = &problem.game.rules;
    let policy = interface.policy_near(policy.unwrap_or_else(|| rules.draw_policy(draw)));
    let script = (0..rules.draw_script_length(&start, draw)).map(|_| rules.draw_intent(&start, draw)).collect();
    Match { start, script, policy }
}
#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use arbitrary::Unstructured;
    use quickcheck::{Gen, QuickCheck};

    use super::*;
    use crate::case::text;

    #[test]
    fn cases_stay_inside_the_limits_and_reach_them() {
        for problem in Problem::all() {
            let (mut ops, mut reached) = (BTreeSet::new(), [0; 4]);
            let (mut matches, mut won) = (0, 0);
            for number in 0..20_000 {
                let case = case(problem, Narrowing::default(), &mut Draw::numbered(1, number));
                assert!(case.fits(problem, Narrowing::default()), "{problem:?}: seed 1, case {number}");
                ops.insert(case.op);
                let most_piles = case.starts().map(<[Value]>::len).max().unwrap();
                let highest = *case.starts().flatten().max().unwrap() as usize;
                let figures = [most_piles, highest, case.matches.len(), case.size(problem).sum as usize];
                reached = std::array::from_fn(|index| figures[index].max(reached[index]));
                matches += case.matches.len();
                won += case.starts().filter(|start| problem.first_wins(start) == Some(true)).count();
            }
            let most = problem.input.most;
            assert_eq!(reached[..3], [most.list, most.value as usize, most.matches], "{problem:?}");
            assert!(reached[3] == 4000 || !problem.has_subtasks(), "{problem:?}: {reached:?}");
            assert_eq!(ops, problem.subtasks.iter().map(|subtask| subtask.op).collect());
            assert!(4 * won >= matches && 4 * (matches - won) >= matches, "{problem:?}: {won} of {matches} won");
        }
    }

    #[test]
    fn any_bytes_give_a_case_within_any_narrowing_that_reads_back_from_text() {
        fn holds(bytes: Vec<u8>, piles: u8, value: u8) -> bool {
            let narrowing = Narrowing {
                op: None,
                piles: (piles > 0).then_some(piles.into()),
                value: (value > 0).then_some(value.into()),
            };
            Problem::all().iter().all(|problem| {
                let file = case(problem, narrowing, &mut Draw::new(Unstructured::new(&bytes))).into();
                let read = text::parse(problem, &text::render(problem, &file));
                read.is_ok_and(|read| read == file && read.case.fits(problem, narrowing))
            })
        }
        const SEED: u64 = 1;
        let mut quickcheck = QuickCheck::new().rng(Gen::from_size_and_seed(300, SEED)).tests(2000);
        let result = quickcheck.quicktest(holds as fn(_, _, _) -> _);
        assert!(result.is_ok(), "seed {SEED}: {result:?}");
    }
}
