use std::path::Path;

use super::probe::Probed;
use super::*;
use crate::adapters::property::engines::Runnable;
use crate::adapters::property::scope;
use crate::game::{Role, narrowed};
use crate::problem::{Narrowing, catalogue, file};
use crate::process::comparisons::ConstantTest;
use crate::referee::Pool;
use crate::run::in_process::Pulse;
use crate::run::{Builtin, Engine};

/// One test in a row of them, on the subtask and the start.
type Gate = fn(u32, &[Value]) -> bool;

/// An engine that takes an edge for each gate that a start passes.
struct Gated<'a> {
    problem: &'a Problem,
    gates: &'a [Gate],
    compared: fn(&[Value]) -> Vec<ConstantTest>,
    literals: &'a [Value],
    shown: usize,
}

impl Probe for Gated<'_> {
    fn run(&mut self, cases: &[Case]) -> Probed {
        self.shown += cases.len();
        assert!(cases.iter().all(|case| case.fits(self.problem, Narrowing::default())));
        let most = cases.iter().map(|case| self.passed(case)).max().unwrap_or(0);
        let comparisons = cases.iter().flat_map(|case| (self.compared)(&case.matches[0].start)).collect();
        Probed { signs: (0..=most).map(Sign::Edge).collect(), comparisons }
    }
}

impl<'a> Gated<'a> {
    fn new(problem: &'a Problem, gates: &'a [Gate]) -> Self {
        Self { problem, gates, compared: |_| Vec::new(), literals: &[], shown: 0 }
    }

    fn passed(&self, case: &Case) -> usize {
        self.gates.iter().take_while(|gate| gate(case.op, &case.matches[0].start)).count()
    }

    /// The first cases to be handed over that pass each gate, in the order of their play.
    fn opened(&mut self, chosen: &Case, seed: u64) -> Vec<Case> {
        const MOST_STARTS: usize = 200_000;
        let mut scanner = Scanner::new(self.problem, self.literals.iter().copied().collect());
        let draw = &mut Draw::numbered(seed, 0);
        (scanner.batch_size, self.shown) = (MOST_CASES >> seed, 0);
        while self.shown < MOST_STARTS {
            let found = scanner.step(&mut Some(chosen.clone()), self, draw).unwrap_or_default();
            let open = Vec::from_iter(found.into_iter().rev().filter(|case| self.passed(case) == self.gates.len()));
            if !open.is_empty() {
                return open;
            }
        }
        panic!("seed {seed}: the gates are not open after {MOST_STARTS} starts");
    }

    /// On each seed, with this start as the only one that the fuzzer has.
    fn assert_opens(mut self, chosen: (u32, &[Value]), wanted: (u32, &[Value])) {
        let chosen = Case::of_starts(chosen.0, [chosen.1.to_vec()], self.problem.interface.policies[0]);
        for seed in 0..5 {
            let case = &self.opened(&chosen, seed)[0];
            assert_eq!((case.op, &case.matches[0].start[..]), wanted, "seed {seed}");
        }
    }
}

fn world_ender() -> &'static Problem {
    Problem::named("world-ender").unwrap()
}

fn described(input: &str, limits: &str) -> Problem {
    let source = format!("input = {input:?}\nlimits = {limits:?}\ndef formula(a):\n    return 0\n");
    file::from_bytes(Path::new("gates.star"), source.as_bytes()).unwrap()
}

#[test]
fn a_row_of_tests_opens_with_no_help_from_the_fuzzer() {
    let gates: [Gate; 4] = [|_, it| it.len() == 4, |_, it| it[3] == 377, |_, it| it[0] == 731, |_, it| it[1] == 1209];
    Gated::new(world_ender(), &gates).assert_opens((6, &[1]), (6, &[731, 1209, 1, 377]));
}

#[test]
fn a_test_of_the_length_opens_behind_a_test_of_a_number() {
    let gates: [Gate; 2] = [|_, it| it[0] == 731, |_, it| it.len() == 5];
    Gated::new(world_ender(), &gates).assert_opens((6, &[1]), (6, &[731, 1, 1, 1, 1]));
}

#[test]
fn what_opens_in_a_full_start_of_a_narrow_subtask_goes_on_with_room_in_the_widest() {
    let gates: [Gate; 2] = [|_, it| it.len() == 4 && it[0] == 731 && it[1] == 900, |_, it| it[3] == 1999];
    Gated::new(world_ender(), &gates).assert_opens((4, &[2, 900, 1800, 500]), (6, &[731, 900, 1, 1999]));
}

#[test]
fn two_equal_piles_change_together() {
    let is_lost_at_1209: Gate = |_, it| it[0] == 1209 && it[1] == it[0] && it[2] == it[3];
    Gated::new(world_ender(), &[|_, it| it.len() == 4, is_lost_at_1209])
        .assert_opens((6, &[1]), (6, &[1209, 1209, 1, 1]));
}

#[test]
fn a_test_of_the_subtask_keeps_the_case_in_that_subtask() {
    Gated::new(world_ender(), &[|op, _| op == 5, |_, it| it[0] == 917]).assert_opens((6, &[1]), (5, &[917]));
}

#[test]
fn a_start_with_the_rare_answer_is_played_behind_a_test() {
    let (problem, chosen) = (world_ender(), Case::smallest(world_ender(), 6));
    let is_lost = |case: &Case| Builtin::new(problem).init(6, &narrowed(&case.matches[0].start)) == Role::Second;
    let rows: [&[Gate]; 2] =
        [&[|_, it| it[0] == 731], &[|_, it| it.len() == 4, |_, it| it[0] == 731, |_, it| it[1] == 1209]];
    for (gates, seed) in rows.into_iter().flat_map(|gates| (0..5).map(move |seed| (gates, seed))) {
        assert!(Gated::new(problem, gates).opened(&chosen, seed).iter().any(is_lost), "seed {seed}");
    }
}

#[test]
fn a_value_reaches_the_middle_of_a_sorted_list() {
    let problem = described("n\na[n]", "1 <= n <= 9\n1 <= a <= 5000\na sorted");
    let gates: [Gate; 2] = [|_, it| it[0] == 3, |_, it| it[2] == 917];
    Gated::new(&problem, &gates).assert_opens((0, &[1, 1]), (0, &[3, 1, 917, 917]));
}

#[test]
fn a_wide_number_takes_a_literal_and_a_narrow_one_beside_it_takes_each_value() {
    let problem = described("a b", "-1000000000000 <= a <= 1e12\n1 <= b <= 3000");
    let gates: [Gate; 2] = [|_, it| it[0] == -987_654_321_987, |_, it| it[1] * 3 == 7131];
    let engine = Gated { literals: &[-987_654_321_987], ..Gated::new(&problem, &gates) };
    engine.assert_opens((0, &[0, 1]), (0, &[-987_654_321_987, 2377]));
}

#[test]
fn a_long_row_takes_its_length_from_a_literal() {
    let engine = Gated { literals: &[1234], ..Gated::new(world_ender(), &[|_, it| it.len() == 1234]) };
    engine.assert_opens((6, &[1]), (6, &[1; 1234]));
}

#[test]
fn a_wide_number_closes_the_gap_between_a_sum_and_its_constant() {
    let problem = described("a b", "1000 <= a, b <= 1e9");
    let compared = |it: &[Value]| vec![ConstantTest { constant: 700_000_123, gap: 700_000_123 - it[0] - it[1] }];
    let engine = Gated { compared, ..Gated::new(&problem, &[|_, it| it[0] + it[1] == 700_000_123 && it[1] == 1000]) };
    engine.assert_opens((0, &[1000, 1000]), (0, &[699_999_123, 1000]));
}

#[test]
fn a_wide_number_closes_the_gap_of_its_multiple() {
    let problem = described("a", "1 <= a <= 1e9");
    let compared = |it: &[Value]| vec![ConstantTest { constant: 1_851_872, gap: 1_851_872 - (it[0] * 3 + 11) }];
    let engine = Gated { compared, ..Gated::new(&problem, &[|_, it| it[0] * 3 + 11 == 1_851_872]) };
    engine.assert_opens((0, &[1]), (0, &[617_287]));
}

#[test]
fn each_problem_of_the_catalogue_is_scanned_within_its_limits() {
    let gates: [Gate; 2] = [|_, it| it.iter().sum::<Value>() % 5 == 3, |_, it| it.len() % 2 == 1];
    for (name, _) in catalogue::files() {
        let problem = file::from_list(name).unwrap();
        let (mut engine, draw) = (Gated::new(&problem, &gates), &mut Draw::numbered(1, 0));
        let mut scanner = Scanner { batch_size: 32, ..Scanner::new(&problem, BTreeSet::from([-7, 40, Value::MAX])) };
        let chosen = Case::smallest(&problem, problem.widest().op);
        let found = (0..12).filter_map(|_| scanner.step(&mut Some(chosen.clone()), &mut engine, draw)).flatten();
        let found = Vec::from_iter(found);
        assert!(!found.is_empty() && found.iter().all(|it| it.fits(&problem, Narrowing::default())), "{name}");
    }
}

#[test]
fn a_sign_that_is_shown_only_once_belongs_to_no_case() {
    struct FillsItsTableOnce(Vec<Sign>);
    impl Probe for FillsItsTableOnce {
        fn run(&mut self, _: &[Case]) -> Probed {
            Probed { signs: std::mem::take(&mut self.0), ..Probed::default() }
        }
    }
    let (cases, mut known) = (vec![Case::smallest(world_ender(), 6); 4], HashSet::new());
    assert_eq!(FillsItsTableOnce(vec![Sign::Edge(7)]).first_new(&cases, &mut known), None);
    assert_eq!(known, HashSet::from([Sign::Edge(7)]));
}

#[test]
fn a_wrong_role_is_a_sign_with_no_edge_and_a_match_that_is_cut_short_is_none() {
    struct WrongAt731(Builtin);
    impl Engine for WrongAt731 {
        fn init(&mut self, op: u32, start: &[i32]) -> Role {
            let right = self.0.init(op, start);
            if start[0] == 731 { Role::Second } else { right }
        }
        fn get(&mut self, position: &[i32]) {
            self.0.get(position);
        }
        fn play(&mut self) -> Vec<i32> {
            self.0.play()
        }
    }
    let (problem, make) = (world_ender(), || WrongAt731(Builtin::new(world_ender())));
    let mut pool = Pool::of(Runnable::referee(problem, make, Pulse::new(problem)).unwrap());
    let cases =
        Vec::from_iter((700..800).map(|it| Case::of_starts(6, [vec![it, 9, 9]], problem.interface.policies[0])));
    let found = Refereed(pool.worker(), scope(problem).run).first_new(&cases, &mut HashSet::new());
    assert_eq!(found, Some((31, vec![Sign::Fault])));
}
