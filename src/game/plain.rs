//! The playbook of a game that brings only its rules.

use super::{Dealing, Game, IllegalMove, Intent, Playbook};

pub(crate) struct Plain<G>(pub G);

impl<G: Game> Game for Plain<G> {
    fn moves(&self, position: &[i32]) -> Vec<Vec<i32>> {
        self.0.moves(position)
    }

    fn oracle(&self, position: &[i32]) -> bool {
        self.0.oracle(position)
    }

    fn is_misere(&self) -> bool {
        self.0.is_misere()
    }

    fn is_over(&self, position: &[i32]) -> bool {
        self.0.is_over(position)
    }

    fn check_move(&self, before: &[i32], after: &[i32]) -> Result<(), IllegalMove> {
        self.0.check_move(before, after)
    }

    fn winning_move(&self, position: &[i32]) -> Option<Vec<i32>> {
        self.0.winning_move(position)
    }
}

impl<G: Game> Playbook for Plain<G> {
    fn resolve(&self, position: &mut [i32], intent: &Intent, _: Dealing) {
        let piles = position.len();
        let mut wanted: Vec<i64> = position.iter().map(|&value| value.into()).collect();
        wanted[intent.pile % piles] -= i64::from(intent.take);
        for &(pile, amount) in &intent.deals {
            wanted[intent.pile % piles] -= i64::from(amount);
            wanted[pile % piles] += i64::from(amount);
        }
        let distance = |next: &Vec<i32>| -> i64 {
            next.iter().zip(&wanted).map(|(&value, wanted)| (i64::from(value) - wanted).abs()).sum()
        };
        if let Some(nearest) = self.moves(position).into_iter().min_by_key(distance) {
            position.copy_from_slice(&nearest);
        }
    }
}
