//! A trusted program that answers where a problem file cannot.

use std::collections::VecDeque;
use std::ffi::{OsStr, OsString};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::helper::Helper;
use crate::base::error::{Error, Result, refuse};
use crate::base::text::{count, one_line, quoted};
use crate::case::Case;
use crate::game::Policy;
use crate::input::{Scale, Value};
use crate::problem::{Answer, Care, Checker, Key, Known, Narrowing, Problem, Reference};
use crate::referee::answers::{self, Printed};
use crate::referee::{Outcome, RunMode, Verdict, judge};
use crate::report::excerpt_block;
use crate::toolchain::Variant;
use crate::toolchain::spec::Spec;
use crate::trial::Settings;
use crate::trial::settings::fast_copy_of;

pub(crate) struct ReferenceProgram {
    pub name: OsString,
    helper: Helper,
    /// It is given no larger match, since it may be right only on small ones.
    pub largest: Scale,
    checker: Option<Arc<dyn Checker>>,
    /// The real program's latest answers. A failing case is played dozens of times, and a reference may start slowly.
    latest: Mutex<VecDeque<(Case, Vec<Answer>)>>,
}

/// The same problem, with this program's answers too.
pub(crate) fn attach(problem: &Problem, name: &OsStr, largest: Scale) -> Result<Problem> {
    let spec = Spec::parse(name)?;
    if matches!(spec, Spec::Builtin) {
        refuse!("--reference takes a program of your own: the problem's own answers are always used");
    } else if judge::of(problem).is_played() {
        refuse!(
            "--reference is for batch problems, and {} is interactive: use `pilefuzz diff` to compare two engines",
            problem.name
        );
    }
    if problem.origin.any_move.is_some() {
        refuse!("a reference cannot say whether another program's move wins: write `wins` for larger matches");
    }
    let largest = largest.at_least(problem.input.layout.scale(problem.input.smallest()));
    // It is the user's own tool, and need not be what the judge would take.
    let mut builder = Settings::builder(problem)?;
    builder.target.judge.refuses_optimize = false;
    let program = builder.build(&spec, Variant::Plain)?;
    let fast_copy = fast_copy_of(&builder, &spec, &program)?;
    let helper = Helper::new(problem, program, fast_copy);
    let (checker, latest) = (problem.checker.clone(), Mutex::default());
    let reference = ReferenceProgram { name: name.into(), helper, largest, checker, latest };
    Ok(Problem { reference: Some(Arc::new(reference)), prepared: Arc::default(), ..problem.clone() })
}

impl ReferenceProgram {
    pub fn of(problem: &Problem) -> Option<&Self> {
        (&**problem.reference.as_ref()? as &dyn std::any::Any).downcast_ref()
    }

    /// Changes whenever its answers may.
    pub fn id(&self) -> Option<String> {
        Some(format!("{} {:?}", self.helper.program.id.as_ref()?, self.largest))
    }

    /// The starts as the fewest inputs, each with how many of its matches are theirs.
    pub fn inputs(&self, starts: &[&[Value]]) -> Vec<(Case, usize)> {
        let (op, mut waiting) = (self.helper.problem.widest().op, starts.iter().peekable());
        let inputs = std::iter::from_fn(|| {
            let mut meter = self.helper.problem.widest_meter();
            let fitting: Vec<_> = std::iter::from_fn(|| waiting.next_if(|start| meter.add(start).is_ok()))
                .map(|it| it.to_vec())
                .collect();
            let own = Some(fitting.len()).filter(|&own| own > 0)?;
            Some((Case::of_starts(op, fitting, Policy::default()).completed(&self.helper.problem), own))
        });
        inputs.collect()
    }

    /// The answers to one input and the time that they took. `None` if that is more than `most`, or if they take too much
    /// memory or stack, as a brute force may.
    pub fn run(&self, case: &Case, most: Duration, mode: RunMode) -> Result<Option<(Vec<Answer>, Duration)>> {
        /// What runtimes say when recursion goes too deep.
        const OUT_OF_STACK: [&str; 5] = [
            "RecursionError",
            "StackOverflowError",
            "Maximum call stack size",
            "stack overflow",
            "maximum recursion depth",
        ];
        let is_too_large = |start| !self.largest.covers(self.helper.problem.input.layout.scale(start));
        if case.starts().any(is_too_large) {
            return Ok(None);
        }
        let outcome = self.helper.run(case, most, mode)?;
        match &outcome.verdict {
            _ if OUT_OF_STACK.iter().any(|words| outcome.stderr.contains(words)) => Ok(None),
            Verdict::Pass => Ok(Some((self.split(case, &outcome)?, outcome.spending.time))),
            Verdict::Fault(fault) if !fault.kind.is_measured() => {
                let what = fault.message.replacen("the engine ", "", 1);
                let advice =
                    ". If it is right only on small inputs, narrow the search with --max-piles and --max-value";
                let advice = if self.helper.problem.input.is_opaque { "" } else { advice };
                Err(self.error(case, &format!("{what}{advice}"), &outcome.stderr))
            }
            _ => Ok(None),
        }
    }

    fn answers_to(&self, case: Case, mode: RunMode) -> Result<Option<Vec<Answer>>> {
        const KEPT: usize = 8;
        let latest = || self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, answers)) = latest().iter().find(|(asked, _)| *asked == case) {
            return Ok(Some(answers.clone()));
        }
        let Some((answers, _)) = self.run(&case, self.patience(), mode)? else { return Ok(None) };
        if mode == RunMode::Real {
            let mut latest = latest();
            latest.push_front((case, answers.clone()));
            latest.truncate(KEPT);
        }
        Ok(Some(answers))
    }

    fn split(&self, case: &Case, outcome: &Outcome) -> Result<Vec<Answer>> {
        let (starts, interface) = (case.starts().collect::<Vec<_>>(), &self.helper.problem.interface);
        let text = String::from_utf8_lossy(&outcome.stdout);
        let unclear = |why: String| self.error(case, &format!("printed {}, {why}", quoted(&text)), &outcome.stderr);
        if interface.has_words() {
            let mut printed = Printed::new(&self.helper.problem, &starts, &outcome.stdout);
            let answers: Option<Vec<Answer>> = (0..starts.len()).map(|index| printed.take_word(index)).collect();
            return answers
                .filter(|_| printed.rest().is_empty())
                .ok_or_else(|| unclear("which is not one of `words` for each match".into()));
        }
        let lines: Vec<&str> = text.trim_end().lines().collect();
        let pieces: Vec<String> = match interface.join.as_deref() {
            _ if lines.is_empty() => Vec::new(),
            _ if starts.len() == 1 => vec![lines.join("\n")],
            Some("") => lines.iter().flat_map(|line| line.trim_end().chars()).map(String::from).collect(),
            Some(join) => lines.iter().flat_map(|line| line.trim_end().split(join)).map(String::from).collect(),
            None => lines.chunks(lines.len().div_ceil(starts.len())).map(|it| it.join("\n")).collect(),
        };
        let is_even = interface.join.is_some()
            || lines.len().is_multiple_of(starts.len())
            || text.lines().count().is_multiple_of(starts.len());
        match () {
            _ if pieces.len() == starts.len() && is_even => Ok(pieces.into_iter().map(Answer::Text).collect()),
            _ if lines.len() > starts.len() && interface.join.is_none() => self
                .one_by_one(case, &lines)
                .ok_or_else(|| unclear("and pilefuzz cannot tell which lines belong to which match".into())),
            _ => Err(unclear(format!("which is not an answer for each of {}", count(starts.len(), "match")))),
        }
    }

    /// Where answers differ in their number of lines, each match alone shows how many it has.
    fn one_by_one(&self, case: &Case, mut lines: &[&str]) -> Option<Vec<Answer>> {
        let answer = |each: &crate::case::Match| {
            let alone = Some(case.with_matches(vec![each.clone()]))
                .filter(|it| it.fits(&self.helper.problem, Narrowing::default()))?;
            let Answer::Text(text) = self.run(&alone, self.patience(), RunMode::Real).ok()??.0.pop()? else {
                return None;
            };
            let own;
            (own, lines) = lines.split_at_checked(text.lines().count())?;
            Some(Answer::Text(own.join("\n")))
        };
        case.matches.iter().map(answer).collect::<Option<Vec<_>>>().filter(|_| lines.is_empty())
    }

    fn patience(&self) -> Duration {
        2 * self.helper.problem.budgets.time
    }

    pub fn error(&self, case: &Case, what: &str, stderr: &str) -> Error {
        let input = excerpt_block(&String::from_utf8_lossy(&case.judge_input(&self.helper.problem)));
        let stderr = if stderr.trim().is_empty() {
            String::new()
        } else {
            format!("\nIts standard error:\n\n{}", excerpt_block(stderr))
        };
        let name = one_line(&self.name.to_string_lossy());
        Error::Refused(
            format!("the reference {name} {what}. No engine is at fault. The input:\n\n{input}{stderr}")
                .trim_end()
                .to_owned(),
        )
    }
}

impl Reference for ReferenceProgram {
    fn answers(&self, starts: &[&[Value]], care: Care) -> Result<Vec<Option<Answer>>> {
        let (mut answers, mode) = (Vec::new(), if care == Care::Exact { RunMode::Real } else { RunMode::Screen });
        for (case, own) in self.inputs(starts) {
            let mut found = self.answers_to(case, mode)?.into_iter().flatten();
            answers.extend((0..own).map(|_| found.next()));
        }
        answers.resize(starts.len(), None);
        Ok(answers)
    }

    fn price(&self) -> u64 {
        self.helper.price()
    }

    fn check(&self, start: &[Value], known: &Known, its: &Answer) -> Result<()> {
        if known.answer == *its {
            return Ok(());
        }
        let key = Key { answers: vec![Some(known.clone())], checked: None };
        let judging = Problem { checker: self.checker.clone(), ..self.helper.problem.clone() };
        if answers::check(&judging, &[start], &key, self.helper.problem.printed(its, 0).as_bytes())?.fault().is_none() {
            return Ok(());
        }
        let (case, _) = self.inputs(&[start]).remove(0);
        let [its, ours] = [its, &known.answer].map(|answer| quoted(&self.helper.problem.printed(answer, 0)));
        Err(self.error(&case, &format!("answers {its} where {} gives {ours}", known.source), ""))
    }
}
