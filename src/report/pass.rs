//! A pass as text. It says what was tried, and claims no more.

use std::fmt::Write;

use super::{GOOD, Look};
use crate::game::Layout;
use crate::problem::Problem;
use crate::search::Stats;
use crate::text::count;
use crate::text::units::{show_duration, show_memory};

pub(crate) fn render(problem: &Problem, stats: &Stats, look: Look) -> String {
    let mut out = format!("{}  no fault found in {}\n\n", look.paint(GOOD, "PASS"), tried(problem, stats));
    let mut line = |label: &str, text: String| out += &format!("  {label:<11}{text}\n");
    let reach = |sum: i64| match problem.game.layout() {
        _ if sum == i64::MAX => String::new(),
        Layout::Piles => format!(" of up to {}", count(sum, problem.game.unit())),
        Layout::Strip => format!(" whose cells sum to at most {sum}"),
    };
    let (lines, moves) = match problem.is_batch() {
        true => ("", ""),
        false => (", with every adversary line", ", with every adversary move from each position"),
    };
    if stats.swept_cases > 0 {
        line("swept", format!("every sequence of matches{}{lines}", reach(stats.swept_cases)));
    }
    if stats.swept_starts > stats.swept_cases {
        line("swept", format!("every start{}{moves}", reach(stats.swept_starts)));
    }
    let within = super::within(problem, stats.swept_within.0, stats.swept_within.1);
    if stats.swept_cases.max(stats.swept_starts) > 0 && !within.is_empty() {
        line("", format!("(of the cases{within})"));
    }
    if stats.corpus > 0 {
        line("replayed", count(stats.corpus, "case"));
    }
    if stats.sanitized > 0 {
        line("sanitized", count(stats.sanitized, "case"));
    }
    if let Some(budgets) = stats.budgets {
        let mut worst = format!("time {} of {}", show_duration(stats.worst.time), show_duration(budgets.time));
        let _ = write!(worst, ", memory {} of {}", show_memory(stats.worst.memory), show_memory(budgets.memory));
        if stats.worst.memory > budgets.memory || stats.worst.time > budgets.time {
            worst += " (within what is allowed on top for the runtime)";
        }
        if !problem.is_batch() {
            let _ = write!(worst, ", calls {} of {}", stats.worst_calls, budgets.calls);
        }
        line("worst", worst);
    }
    if stats.unconfirmed > 0 {
        let cases = count(stats.unconfirmed, "case");
        line("unsure", format!("{cases} failed once, but not again in a process of its own: look for uninitialized"));
        line("", "memory, a random seed, or a time close to the limit".to_owned());
    }
    out
}

pub(crate) fn tried(problem: &Problem, stats: &Stats) -> String {
    let moves = if problem.is_batch() { String::new() } else { format!(", {}", count(stats.moves, "move")) };
    format!(
        "{} ({}{moves}, {})",
        count(stats.cases, "case"),
        count(stats.matches, "match"),
        show_duration(stats.elapsed)
    )
}
