//! The check of a batch engine's output.

use super::{Fault, FaultKind};
use crate::case::Case;
use crate::problem::Problem;
use crate::text::{count, quoted};

/// The lines that a judge compares: without trailing space, and without the blank ones at the end.
pub(crate) fn lines(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    let output = output.trim_ascii_end();
    output.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end).filter(move |_| !output.is_empty())
}

pub(crate) fn check(problem: &Problem, case: &Case, output: &[u8]) -> Option<Fault> {
    let show = |line: &[u8]| quoted(&String::from_utf8_lossy(line));
    let fault = |index, message: String, hint: String| {
        Some(Fault::new(FaultKind::WrongAnswer, message).hint(hint).at(Some(index)))
    };
    let mut printed = lines(output);
    let mut position = Vec::new();
    for (index, start) in case.starts().enumerate() {
        start.clone_into(&mut position);
        problem.game.arrange(&mut position);
        let expected = problem.answer(problem.game.oracle(&position));
        match printed.next() {
            Some(line) if line == expected.as_bytes() => {}
            Some(line) => {
                let is_answer = [true, false].into_iter().any(|wins| line == problem.answer(wins).as_bytes());
                let hint = if is_answer { "" } else { ", which is no answer at all" };
                let message = format!("expected \"{expected}\", but the engine printed {}", show(line));
                return fault(index, message, format!("engine printed {}{hint}", show(line)));
            }
            None => {
                let message = format!("expected \"{expected}\", but the output ends after {}", count(index, "line"));
                let hint = if index == 0 { "at all: does it use a file, by freopen?" } else { "for this match" };
                return fault(index, message, format!("engine printed nothing {hint}"));
            }
        }
    }
    let extra = show(printed.find(|line| !line.is_empty())?);
    let message = format!("the engine printed {extra} after its last answer");
    fault(case.matches.len() - 1, message, format!("answered correctly, then printed {extra}"))
}
