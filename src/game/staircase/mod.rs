//! Staircase: slide one piece left along a strip, neither onto nor over another.

mod gaps;
mod rules;
mod shapes;
mod steps;
mod strategy;

use super::{Bounds, Dealing, Game, IllegalMove, Intent, Layout, Playbook};
use crate::draw::Draw;

/// A position lists the pieces' cells in increasing order.
pub(crate) struct Staircase;

impl Game for Staircase {
    fn moves(&self, position: &[i32]) -> Vec<Vec<i32>> {
        rules::moves(position)
    }

    fn oracle(&self, position: &[i32]) -> bool {
        strategy::xor(position) != 0
    }

    fn is_over(&self, position: &[i32]) -> bool {
        position.last().is_none_or(|&last| last as usize == position.len())
    }

    fn check_move(&self, before: &[i32], after: &[i32]) -> Result<(), IllegalMove> {
        rules::check_move(before, after)
    }

    fn winning_move(&self, position: &[i32]) -> Option<Vec<i32>> {
        strategy::winning_move(position)
    }
}

impl Playbook for Staircase {
    fn layout(&self) -> Layout {
        Layout::Strip
    }

    fn unit(&self) -> &'static str {
        "cell"
    }

    fn check_start(&self, start: &[i32], any_order: bool) -> Result<(), String> {
        rules::check_start(start, any_order)
    }

    fn arrange(&self, start: &mut [i32]) {
        start.sort_unstable();
    }

    fn room(&self, position: &[i32], piece: usize) -> i32 {
        gaps::before(position, piece)
    }

    fn roomiest(&self, position: &[i32], except: Option<usize>) -> usize {
        let others = (0..position.len()).rev().filter(|&piece| Some(piece) != except);
        others.max_by_key(|&piece| gaps::before(position, piece)).unwrap_or(0)
    }

    fn resolve(&self, position: &mut [i32], intent: &Intent, _: Dealing) {
        rules::resolve(position, intent);
    }

    fn unsettled(&self, position: &[i32]) -> usize {
        position.len() - rules::settled(position)
    }

    fn shape(&self, draw: &mut Draw, bounds: Bounds) -> Vec<i32> {
        shapes::start(draw, bounds)
    }

    fn shrink_steps<'a>(&self, start: &'a [i32]) -> Box<dyn Iterator<Item = Vec<i32>> + Send + 'a> {
        Box::new(steps::all(start))
    }

    fn describe_move(&self, before: &[i32], after: &[i32]) -> String {
        let piece = Intent::of_move(before, after).pile;
        format!("slid the piece on cell {} to cell {}", before[piece], after[piece])
    }

    fn explain(&self, position: &[i32]) -> Vec<String> {
        strategy::explain(position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Solver;

    #[test]
    fn the_oracle_equals_the_solver_on_every_position_within_14_cells() {
        let mut solver = Solver::new(&Staircase);
        for occupied in 1..1 << 14 {
            let position: Vec<i32> = (1..=14).filter(|cell| occupied >> (cell - 1) & 1 == 1).collect();
            assert_eq!(Staircase.oracle(&position), solver.wins(&position), "{position:?}");
        }
    }

    #[test]
    fn each_rule_is_named_when_it_is_broken() {
        let broken = |after: &[i32]| Staircase.check_move(&[2, 5], after).unwrap_err().what;
        assert_eq!(broken(&[2, 5]), "the position did not change");
        assert_eq!(broken(&[1, 4]), "the pieces on cells 2 and 5 both moved");
        assert_eq!(broken(&[2, 6]), "the piece on cell 5 moved right, to cell 6");
        assert_eq!(broken(&[0, 5]), "the piece on cell 2 left the strip, for cell 0");
        assert_eq!(broken(&[2, 2]), "the piece on cell 5 landed on the piece on cell 2");
        assert_eq!(broken(&[2, 1]), "the piece on cell 5 jumped over the piece on cell 2");
    }
}
