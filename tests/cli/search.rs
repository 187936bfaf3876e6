//! Faults that need the search to steer play, to sweep a whole range, or to find a rare answer among large numbers.

use crate::place::{Place, fault, input};

const SEARCH: &str = "--seed 1 --no-sanitize";

/// It goes wrong when one move of the adversary changes exactly so many piles.
fn with_a_gap_at(piles: u32) -> String {
    let source = std::fs::read_to_string(input("search/gap_at_a_threshold.cpp")).unwrap();
    source.replace("300", &piles.to_string()).replace("<bits/stdc++.h>", "<algorithm>\n#include <vector>")
}

fn assert_gap_is_found(piles: u32) {
    let check = format!("check world-ender e.cpp {SEARCH} --op 6 --cases 12000");
    let report = Place::new().write("e.cpp", with_a_gap_at(piles)).json(&check, 1);
    let moves = report["fault"]["case"]["matches"][0]["moves"].as_array().unwrap();
    assert!(moves.iter().any(|it| it["set"].as_array().unwrap().len() == piles as usize), "{report}");
}

#[test]
fn the_adversary_is_steered_to_the_very_threshold_of_a_comparison() {
    assert_gap_is_found(77);
}

#[test]
fn a_small_range_is_swept_to_its_end() {
    let place = Place::new();
    place.write(
        "p.star",
        "input = 't\\nrepeat t:\\n  n'\nlimits = '1 <= t <= 1000; 1 <= n <= 1e5'\nwords = ('1', '0')\n\
         def formula(n): return n % 4 != 0\n",
    );
    // No comparison gives the one wrong value away.
    let source = "import sys\nfor n in map(int, sys.stdin.read().split()[1:]): print(int(n % 4 > 0) ^ (n == 61417))";
    let report = place.write("e.py", source).json(&format!("check p.star e.py {SEARCH} --cases 300"), 1);
    assert_eq!(fault(&report), ("wrong-answer", "61417".to_owned()));
    assert!(report["stats"]["generated"].as_u64() < Some(20), "{report}");
}

#[test]
fn the_pattern_of_small_losses_is_extended_to_large_ones() {
    let [problem, engine] = ["search/bite.star", "search/bite_gives_up.cpp"].map(input);
    let report = Place::new().json(&format!("check {problem} {engine} {SEARCH} --op 1 --cases 300"), 1);
    assert_eq!(report["fault"]["input"], "1\n1\n138251\n");
}

#[test]
fn an_export_says_when_all_its_large_matches_have_one_answer() {
    let place = Place::new();
    let file = |lost: &str| {
        format!("input = 'n'\nlimits = '1 <= n <= 1e18'\nwords = ('W', 'L')\ndef formula(n): return not ({lost})\n")
    };
    let note = "all the large matches have the answer \"W\"";
    place.write("p.star", file("n < 5")).run("export p.star a --seed 1").exits(0).says(note);
    place.write("p.star", file("n % 1009 == 3")).run("export p.star b --seed 1").exits(0).never_says(note);
}

#[test]
fn an_export_keeps_to_a_budget_of_slow_tests_unless_it_is_given_time() {
    let place = Place::new();
    place.write(
        "p.star",
        "input = 'n\\na[n]'\nlimits = '1 <= n <= 2000; 1 <= a <= 1000'\nwords = ('W', 'L')\n\
         subtasks = [(50, 'a <= 100'), (50, '')]\n\
         def formula(a): return len([x for x in a for _ in range(601) if x % 2]) % 2 == 1\n",
    );
    place.run("export p.star a --seed 1").exits(0).says("because the answers take long");
    place.run("export p.star b --seed 1 --time 1h").exits(0).never_says("the answers take long");
    assert!(place.list("a").len() < place.list("b").len());
}

#[test]
fn a_fault_on_the_smallest_inputs_is_reported_before_a_reference_has_been_tried_on_large_ones() {
    let (place, brute) = (Place::new(), std::fs::read_to_string(input("files/brute.py")).unwrap());
    // Trying it to the end would be exit 2, since it crashes on the largest pile.
    place.write("brute.py", brute.replace("def w(a,l): return", "def w(a,l): assert sum(a) < 15; return"));
    let [problem, wrong] = ["search/stoned_small.star", "files/stoned_wrong.cpp"].map(input);
    let report = place.json(&format!("check {problem} {wrong} --reference brute.py {SEARCH}"), 1);
    assert_eq!(report["fault"]["input"], "1\n3\n1 1 2\n");
}

#[test]
fn a_reference_is_not_started_again_each_time_that_a_failing_case_is_played() {
    let (place, brute) = (Place::new(), std::fs::read_to_string(input("files/brute.py")).unwrap());
    let log = place.path("log");
    let logging = format!(
        "import io, sys\ntext = sys.stdin.read()\nopen({log:?}, 'a').write(repr(text))\nsys.stdin = io.StringIO(text)\n"
    );
    place.write("brute.py", logging + &brute);
    let [problem, wrong] = ["search/stoned_small.star", "files/stoned_wrong.cpp"].map(input);
    let report = place.json(&format!("check {problem} {wrong} --reference brute.py {SEARCH} --jobs 1"), 1);
    assert_eq!(report["fault"]["input"], "1\n3\n1 1 2\n");
    let runs = std::fs::read_to_string(log).unwrap().matches(r"'1\n3\n1 1 2\n'").count();
    // The case is played 40 more times, to see whether it ever passes. A few runs are by the reference's warm copy.
    assert!((1..10).contains(&runs), "{runs} runs");
}

mod slow {
    use super::*;

    #[test]
    fn an_export_has_large_losses_in_each_subtask_with_no_plant() {
        let export = format!("export {} out --seed 1", input("search/bite.star"));
        Place::new().run(&export).exits(0).never_says("all the large matches");
    }

    #[test]
    fn thresholds_of_any_size_are_met() {
        [20, 300, 1000].into_iter().for_each(assert_gap_is_found);
    }

    #[test]
    fn a_shape_that_takes_many_steps_is_climbed_to_a_time_fault() {
        // Each heap is compared with the earlier ones that are smaller by one, and in a plain draw there are few.
        let source = "#include <stdio.h>
            int a[200000];
            int main() {
                int t, n;
                for (scanf(\"%d\", &t); t-- && scanf(\"%d\", &n) == 1;) {
                    int sum = 0;
                    for (int i = 0; i < n && scanf(\"%d\", &a[i]) == 1; i++) {
                        volatile int j = i;
                        while (j > 0 && a[j] - a[j - 1] == 1 && a[i] < 1000000) j--;
                        sum ^= a[i];
                    }
                    puts(sum ? \"first\" : \"second\");
                }
            }";
        let report = Place::new().write("e.c", source).json(&format!("check cses-1730 e.c {SEARCH} --cases 8000"), 1);
        assert_eq!(report["fault"]["kind"], "time");
    }
}
