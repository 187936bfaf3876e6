//! Brute force from the rules alone. It knows no theorem, and so it can check the oracle.

use std::collections::HashMap;

use super::Playbook;

pub(crate) struct Solver<'a> {
    game: &'a dyn Playbook,
    known: HashMap<Vec<i32>, bool>,
}

impl<'a> Solver<'a> {
    pub fn new(game: &'a dyn Playbook) -> Self {
        Self { game, known: HashMap::new() }
    }

    /// Whether the player to move wins.
    pub fn wins(&mut self, position: &[i32]) -> bool {
        let position = self.game.canonical(position);
        if let Some(&wins) = self.known.get(&position) {
            return wins;
        }
        let moves = self.game.moves(&position);
        let wins = if moves.is_empty() { self.game.is_misere() } else { moves.iter().any(|next| !self.wins(next)) };
        self.known.insert(position, wins);
        wins
    }
}
