//! A pass as text. It says what was tried, and claims no more.

use std::fmt::Write;

use super::{GOOD, Look, checked};
use crate::base::text::units::{show_duration, show_memory};
use crate::base::text::{count, joined};
use crate::problem::Problem;
use crate::referee::Doubt;
use crate::search::{Effort, Stats};

pub(crate) fn render(problem: &Problem, stats: &Stats, look: Look) -> String {
    let unchecked = match stats.checked.as_deref() {
        Some(checked) if checked.unknown.matches > 0 => "; not every answer was checked",
        _ => "",
    };
    let small = checked::shortfall(problem, stats).map(|words| format!("; {words}")).unwrap_or_default();
    let mut out =
        format!("{}  no fault found in {}{unchecked}{small}\n\n", look.paint(GOOD, "PASS"), tried_with_advice(stats));
    let mut line = |label: &str, text: String| out += &labelled(label, &text);
    let reach =
        |sum| if sum == i128::MAX { String::new() } else { format!(" {}", problem.input.ranking.describe_reach(sum)) };
    let (lines, moves) = match stats.moves == 0 {
        true => ("", ""),
        false if problem.has_offers() => {
            (", with every line of play that `offers` allows", ", with every move that `offers` lists")
        }
        false => (", with every line of play by the adversary", ", with every adversary move from each position"),
    };
    if stats.swept_cases > 0 {
        let cases = if problem.input.most.matches > 1 { "sequence of matches" } else { "match" };
        line("swept", format!("every {cases}{}{lines}", reach(stats.swept_cases)));
    }
    if stats.swept_starts > stats.swept_cases {
        line("swept", format!("every start{}{moves}", reach(stats.swept_starts)));
    }
    let within = super::within(problem, stats.swept_within.0, stats.swept_within.1);
    if stats.swept_cases.max(stats.swept_starts) > 0 && !within.is_empty() {
        line("", format!("(only cases{within})"));
    }
    if stats.corpus > 0 {
        line("replayed", format!("{}: saved ones, samples and edge cases", count(stats.corpus, "case")));
    }
    if stats.generated > 0 {
        line("generated", count(stats.generated, "case"));
    }
    if problem.generator.is_some() && stats.effort.is_some() {
        line("", format!("{} of those by your generator", stats.supplied));
    }
    if stats.guided > 0 {
        let edges = if stats.edges > 0 {
            format!("; they reached {} of the engine", count(stats.edges, "branch"))
        } else {
            String::new()
        };
        line("guided", format!("{} of those, aimed at extreme values and thresholds{edges}", stats.guided));
    }
    if stats.real < stats.cases - stats.sanitized.min(stats.cases) || stats.copy_differs {
        let alone =
            if stats.copy_differs { "; pilefuzz stopped using the fast copy, which behaved differently" } else { "" };
        line("real", format!("{} played by the program as a judge builds it{alone}", count(stats.real, "case")));
    }
    if stats.sanitized > 0 {
        line("sanitized", count(stats.sanitized, "case"));
    }
    if let Some(budgets) = stats.budgets {
        let mut worst = format!("time {} of {}", show_duration(stats.worst.time), show_duration(budgets.time));
        let _ = write!(worst, ", memory {} of {}", show_memory(stats.worst.memory), show_memory(budgets.memory));
        if stats.worst.memory > budgets.memory || stats.worst.time > budgets.time {
            worst += " (within the extra allowance for the runtime)";
        }
        let _ = match (stats.worst_calls, &problem.interface.protocol, budgets.calls) {
            (0, ..) => Ok(()),
            (calls, None, most) => write!(worst, ", calls {calls} of {most}"),
            (moves, _, u32::MAX) => write!(worst, ", {} in one match", count(moves, "move")),
            (moves, _, most) => write!(worst, ", moves in one match {moves} of {most}"),
        };
        line("worst", worst);
    }
    for (label, text) in stats.checked.iter().flat_map(|it| checked::lines(problem, it)) {
        line(label, text);
    }
    for (label, text) in checked::winners(problem) {
        line(label, text);
    }
    if let Some(assumed) = checked::assumed(problem) {
        line("assumed", assumed);
    }
    out + &gaps(stats)
}

fn labelled(label: &str, text: &str) -> String {
    format!("  {label:<11}{text}\n")
}

/// A line for each thing that a run left open.
pub(crate) fn gaps(stats: &Stats) -> String {
    let waiting = [(stats.saved_unreached, "saved case"), (stats.edges_unreached, "built-in edge case")];
    let waiting =
        joined(waiting.iter().filter(|(cases, _)| *cases > 0).map(|(cases, noun)| count(cases, noun)), " and ");
    let unreached = stats
        .effort
        .filter(|_| !waiting.is_empty())
        .map(|effort| labelled("unreached", &format!("{waiting}: use {} to run more", more_effort(effort))));
    let inconclusive = doubts(stats).map(|doubts| labelled("no verdict", &doubts));
    let unsure = (stats.unconfirmed > 0).then(|| {
        let cases = count(stats.unconfirmed, "case");
        labelled("unsure", &format!("{cases} failed once, but not again in a new process: look for uninitialized"))
            + &labelled("", "memory, a random seed, or a time close to the limit")
    });
    [unreached, inconclusive, unsure].into_iter().flatten().collect()
}

/// The runs that gave no verdict, if there were any.
pub(crate) fn doubts(stats: &Stats) -> Option<String> {
    let words = |(doubt, runs): (&Doubt, &u64)| {
        let why = match doubt {
            Doubt::CutShort => "stopped early, because one of the engine's builds was too slow: try a longer --time",
            Doubt::SanitizerDidNotStart => "in which the sanitizer did not start (is a `ulimit` on memory set?)",
            Doubt::BeyondTheRule => {
                "with a match too large or too long for the problem file: see `play`, `offers` and `wins`"
            }
            Doubt::Unchecked => "with an answer that was too large for the problem file to check",
            Doubt::KnownFault => "that ended in another fault",
            Doubt::BuildsDiffer => "in which only the sanitized build went wrong: `pilefuzz diff` compares builds",
        };
        format!("{} {why}", count(runs, "run"))
    };
    Some(joined(stats.inconclusive.iter().map(words), "; ")).filter(|doubts| !doubts.is_empty())
}

/// Whether a search had too few generated cases to say much.
pub(crate) fn tried_little(stats: &Stats) -> bool {
    const ENOUGH: u64 = 150;
    stats.effort.is_some() && stats.generated < ENOUGH
}

/// The option that would give a search much more to do.
pub(crate) fn more_effort(effort: Effort) -> String {
    match effort {
        Effort::Time(time) => format!("--time {}s", (10.0 * time.as_secs_f64()).ceil().max(5.0)),
        Effort::Cases(cases) => format!("--cases {}", cases.saturating_mul(10).max(2000)),
    }
}

pub(crate) fn tried_with_advice(stats: &Stats) -> String {
    let advice = stats.effort.filter(|_| tried_little(stats)).map(more_effort);
    tried(stats) + &advice.map(|option| format!(", which is not many: try {option}")).unwrap_or_default()
}

pub(crate) fn tried(stats: &Stats) -> String {
    let moves = if stats.moves == 0 { String::new() } else { format!(", {}", count(stats.moves, "move")) };
    format!(
        "{} ({}{moves}, {})",
        count(stats.cases, "case"),
        count(stats.matches, "match"),
        show_duration(stats.elapsed)
    )
}
