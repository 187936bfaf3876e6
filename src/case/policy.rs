//! The names of the adversary's policies.

/// Each policy plays a winning move when it has one. They differ in what they do from a lost position.
///
/// Saved cases name them, so a policy never changes: a better one gets a new name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Policy {
    /// Takes one from the first pile, for the longest match.
    #[default]
    Stall,
    /// Takes one from the largest pile, which gives the least away and keeps every pile alive the longest.
    Optimal,
    /// Takes the whole first pile.
    Empty,
    /// Takes one from the second largest pile, and deals its rest to the largest.
    Grow,
    /// Takes one from the largest pile, and deals one each to as many others as it can.
    Spread,
    /// Plays any move, from a sequence that the start seeds.
    Random,
}

impl Policy {
    pub const ALL: [Self; 6] = [Self::Stall, Self::Optimal, Self::Empty, Self::Grow, Self::Spread, Self::Random];

    pub fn name(self) -> &'static str {
        match self {
            Self::Stall => "stall",
            Self::Optimal => "optimal",
            Self::Empty => "empty",
            Self::Grow => "grow",
            Self::Spread => "spread",
            Self::Random => "random",
        }
    }
}
