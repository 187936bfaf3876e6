//! Shards: discard from one pile, and deal any of the rest to piles that are not empty.

mod rules;
mod strategy;

use super::{Dealing, Game, IllegalMove, Intent, Playbook, piles};

pub(crate) struct Shards;

impl Game for Shards {
    fn moves(&self, position: &[i32]) -> Vec<Vec<i32>> {
        rules::moves(position)
    }

    fn oracle(&self, position: &[i32]) -> bool {
        strategy::is_unpaired(position)
    }

    fn is_over(&self, position: &[i32]) -> bool {
        piles::first_where(position, |pile| pile > 0).is_none()
    }

    fn check_move(&self, before: &[i32], after: &[i32]) -> Result<(), IllegalMove> {
        rules::check_move(before, after)
    }

    fn winning_move(&self, position: &[i32]) -> Option<Vec<i32>> {
        strategy::winning_move(position)
    }
}

impl Playbook for Shards {
    fn unit(&self) -> &'static str {
        "shard"
    }

    fn canonical(&self, position: &[i32]) -> Vec<i32> {
        let mut piles: Vec<i32> = position.iter().copied().filter(|&pile| pile > 0).collect();
        piles.sort_unstable();
        piles
    }

    fn resolve(&self, position: &mut [i32], intent: &Intent, dealing: Dealing) {
        rules::resolve(position, intent, dealing);
    }

    fn describe_move(&self, before: &[i32], after: &[i32]) -> String {
        piles::describe_move("discarded", before, after)
    }

    fn explain(&self, position: &[i32]) -> Vec<String> {
        vec![strategy::explain(&self.canonical(position))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Solver;

    fn multisets(left: i32, largest: i32, piles: &mut Vec<i32>, visit: &mut impl FnMut(&[i32])) {
        visit(piles);
        for pile in 1..=left.min(largest) {
            piles.push(pile);
            multisets(left - pile, pile, piles, visit);
            piles.pop();
        }
    }

    #[test]
    fn the_oracle_equals_the_solver_on_every_multiset_of_up_to_16_shards() {
        let (mut solver, mut seen) = (Solver::new(&Shards), 0);
        multisets(16, 16, &mut Vec::new(), &mut |piles| {
            assert_eq!(Shards.oracle(piles), solver.wins(piles), "{piles:?}");
            seen += 1;
        });
        assert_eq!(seen, 915, "the partitions of 0 to 16");
    }

    #[test]
    fn the_oracle_tells_large_piles_apart() {
        assert!(!Shards.oracle(&[64, 3999, 0, 64, 3999, 1, 1]));
        assert!(Shards.oracle(&[64, 65, 66, 67]));
        assert!(Shards.oracle(&[1, 2, 65, 66]));
    }

    #[test]
    fn each_rule_is_named_when_it_is_broken() {
        let broken = |after: &[i32]| Shards.check_move(&[0, 2, 2, 1], after).unwrap_err().what;
        assert_eq!(broken(&[1, 0, 2, 1]), "pile 0 was empty and now holds 1 shard");
        assert_eq!(broken(&[0, -1, 2, 1]), "pile 1 now holds -1 shards");
        assert_eq!(broken(&[0, 2, 2, 1]), "the position did not change");
        assert_eq!(broken(&[0, 2, 2, 2]), "no pile shrank");
        assert_eq!(broken(&[0, 1, 1, 1]), "piles 1 and 2 both shrank");
        assert_eq!(broken(&[0, 1, 3, 1]), "the total went from 5 to 5 shards");
        assert_eq!(broken(&[0, 1, i32::MAX, i32::MAX]), "the total went from 5 to 4294967295 shards");
    }
}
