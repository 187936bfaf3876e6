//! The steps of a match as aligned rows of text.

use std::collections::BTreeSet;

use super::story::{Mark, Step};
use super::{BAD, FAINT, GOOD, Look};
use crate::case::text::compact;
use crate::game::for_each_change;
use crate::text::one_line;

const LABEL_WIDTH: usize = 28;
/// Positions longer than this are cut down to the piles that moved.
const MOST_COLUMNS: usize = 14;

pub(super) fn render(heading: &str, noun: &str, steps: &[Step], look: Look) -> String {
    let piles = steps[0].position.len();
    let columns = columns(steps);
    let is_cut = columns.len() < piles;
    let cell = |step: &Step, column: usize| step.position.get(column).map(i32::to_string).unwrap_or_default();
    let width = |column: usize| {
        steps.iter().map(|step| cell(step, column).len()).chain(is_cut.then(|| column.to_string().len())).max()
    };
    let row = |text: &dyn Fn(usize) -> String| {
        let mut cells: Vec<String> = Vec::new();
        for (index, &column) in columns.iter().enumerate() {
            if column > index.checked_sub(1).map_or(0, |left| columns[left] + 1) {
                cells.push("..".to_owned());
            }
            cells.push(format!("{:>1$}", text(column), width(column).unwrap_or(0)));
        }
        cells.extend((columns.last() != Some(&(piles - 1))).then(|| "..".to_owned()));
        cells.join(" ")
    };
    let body = |step: &Step| match step.position.len() {
        0 if step.label == "engine" => "(nothing)".to_owned(),
        length if length == piles && !columns.is_empty() => row(&|column| cell(step, column)),
        _ => brief(&step.position),
    };

    let mut rows = vec![(heading.to_owned(), format!("{noun}s"), String::new(), Mark::Plain)];
    if is_cut && !columns.is_empty() {
        rows[0].1 = format!("{piles} {noun}s: {}", brief(&steps[0].position));
        rows.push((format!("{noun} number"), row(&|column| column.to_string()), String::new(), Mark::Plain));
    }
    let headings = rows.len();
    rows.extend(steps.iter().map(|step| (step.label.clone(), body(step), one_line(&step.note), step.mark)));
    let body_width = rows[1..].iter().map(|row| row.1.len()).max().unwrap_or(0) + 5;
    let label_width = LABEL_WIDTH.max(heading.len() + 2);
    let line = |(index, (label, body, note, mark)): (usize, (String, String, String, Mark))| {
        let note = if mark == Mark::Fault { format!("<- {note}") } else { note };
        let line = format!("{label:label_width$}{body:body_width$}{note}");
        let style = match mark {
            _ if index < headings => FAINT,
            Mark::Plain => anstyle::Style::new(),
            Mark::Fault => BAD,
            Mark::Better => GOOD,
        };
        format!("  {}\n", look.paint(style, line.trim_end()))
    };
    rows.into_iter().enumerate().map(line).collect()
}

/// All piles if they are few. Otherwise those that the last steps changed, which is none if there are no moves.
fn columns(steps: &[Step]) -> Vec<usize> {
    let piles = steps[0].position.len();
    if piles <= MOST_COLUMNS {
        return (0..piles).collect();
    }
    let mut chosen = BTreeSet::new();
    let positions: Vec<&Step> = steps.iter().filter(|step| step.position.len() == piles).collect();
    // The faulty move comes first, and the winning move is made from the position before it.
    let mut pairs: Vec<(&Step, &Step)> = (1..positions.len())
        .map(|index| {
            (positions[index.saturating_sub(1 + usize::from(positions[index].mark == Mark::Better))], positions[index])
        })
        .collect();
    pairs.sort_by_key(|(_, after)| (after.mark == Mark::Fault, after.mark == Mark::Better));
    for (before, after) in pairs.into_iter().rev() {
        let mut changed = Vec::new();
        for_each_change(&before.position, &after.position, |pile| changed.push(pile));
        // The pile that shrank matters most.
        changed.sort_by_key(|&pile| after.position[pile] > before.position[pile]);
        for pile in changed.into_iter().take(6) {
            if chosen.len() < MOST_COLUMNS - 4 {
                chosen.insert(pile);
            }
        }
    }
    chosen.into_iter().collect()
}

/// A position in at most one short line.
pub(crate) fn brief(position: &[i32]) -> String {
    const WIDTH: usize = 56;
    let text = compact(position);
    match text.get(..WIDTH).and_then(|start| start.rsplit_once(' ')) {
        Some((start, _)) => format!("{start} ... {} ({} in all)", position[position.len() - 1], position.len()),
        None => text,
    }
}
