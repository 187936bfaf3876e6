//! A transcript as it is being written. It lives in borrowed words, which may be shared memory, so that it outlasts a
//! crash and costs no allocation.

use std::sync::atomic::AtomicI64;
use std::sync::atomic::Ordering::Relaxed;

use super::{Move, Played, Side, Transcript};
use crate::game::{Role, for_each_change, longest_reply};
use crate::input::Value;
use crate::problem::Problem;

/// The running totals of one case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    /// Matches begun.
    pub matches: usize,
    pub moves: usize,
    pub calls: u32,
    /// Where the budget is of moves: the most that the engine made in one match.
    pub most_moves: Option<u32>,
    pub wrong_roles: u32,
    /// Matches not won by legal moves.
    pub not_won: u32,
    /// The engine's function that was running at the end, if one was.
    pub inside: Option<Call>,
    /// Whether the transcript ends before the play did, for want of room.
    pub is_transcript_cut: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Call {
    Init = 1,
    Get,
    Play,
    Exit,
}

impl Call {
    pub const ALL: [Self; 4] = [Self::Init, Self::Get, Self::Play, Self::Exit];

    /// Where an engine is that is making this call.
    pub fn place(self) -> &'static str {
        match self {
            Self::Init => "in Init",
            Self::Get => "in Get",
            Self::Play => "in Play",
            Self::Exit => "in a static destructor or an exit handler",
        }
    }
}

#[derive(Clone, Copy)]
enum HeadWord {
    Length,
    Overflowed,
    Matches,
    Moves,
    Calls,
    MostMoves,
    WrongRoles,
    NotWon,
    Inside,
}

const HEAD: usize = HeadWord::Inside as usize + 1;

// Each entry is a tag, a length, and that many words.
const MATCH: i64 = 1;
const ROLE: i64 = 2;
const ADVERSARY: i64 = 3;
const ENGINE: i64 = 4;
const RETURNED: i64 = 5;

#[derive(Clone, Copy)]
pub(crate) struct Log<'a> {
    head: &'a [AtomicI64; HEAD],
    body: &'a [AtomicI64],
    recording: bool,
}

impl<'a> Log<'a> {
    /// Room for the longest play that a problem allows, with each move changing every pile, or else for a great deal.
    pub fn most_words(problem: &Problem) -> usize {
        const MOST: usize = 1 << 24;
        let most = problem.input.most;
        let calls = if problem.interface.protocol.is_some() { usize::MAX } else { problem.budgets.calls as usize };
        let moves = calls.saturating_add(most.matches).min(problem.interface.most_steps);
        let entries = most.matches * 5 + moves.saturating_mul(2 + 2 * most.list.max(8));
        HEAD + entries.min(MOST) + 2 + longest_reply(most.list)
    }

    /// A view of the log in `words`. Unless it is `recording`, only the tally is kept.
    pub fn new(words: &'a [AtomicI64], recording: bool) -> Self {
        let (head, body) = words.split_first_chunk().expect("a log has room for its head");
        Self { head, body, recording }
    }

    pub fn clear(self) -> Self {
        self.head.iter().for_each(|word| word.store(0, Relaxed));
        self
    }

    pub fn is_recording(&self) -> bool {
        self.recording
    }

    pub fn begin_match(&self) {
        self.bump(HeadWord::Matches);
        self.entry(MATCH, |_| {});
    }

    pub fn role(&self, role: Role, is_right: bool) {
        if !is_right {
            self.bump(HeadWord::WrongRoles);
        }
        self.entry(ROLE, |push| push(role as i64));
    }

    pub fn not_won(&self) {
        self.bump(HeadWord::NotWon);
    }

    /// Notes that one of the engine's functions is running while `call` does.
    #[inline]
    pub fn during<T, E>(&self, which: Call, call: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        if matches!(which, Call::Get | Call::Play) {
            self.bump(HeadWord::Calls);
        }
        self.set(HeadWord::Inside, which as i64);
        let value = call()?;
        self.set(HeadWord::Inside, 0);
        Ok(value)
    }

    /// Notes that the engine is at this move of a match.
    pub fn at_move(&self, number: u32) {
        self.set(HeadWord::MostMoves, self.get(HeadWord::MostMoves).max(number.into()));
    }

    pub fn calls(&self) -> u32 {
        self.get(HeadWord::Calls) as u32
    }

    pub fn count_move(&self) {
        self.bump(HeadWord::Moves);
    }

    /// A move is kept as its difference from the one `before` it, or from the start.
    pub fn moved(&self, by: Side, before: &[Value], after: &[Value]) {
        self.entry(if by == Side::Engine { ENGINE } else { ADVERSARY }, |push| {
            let shared = before.len().min(after.len());
            for_each_change(&before[..shared], &after[..shared], |pile| {
                push(pile as i64);
                push(after[pile]);
            });
        });
        if before.len() != after.len() {
            self.entry(RETURNED, |push| after.iter().take(longest_reply(before.len())).for_each(|&value| push(value)));
        }
    }

    pub fn tally(&self) -> Tally {
        let get = |field| self.get(field).max(0);
        Tally {
            matches: get(HeadWord::Matches) as usize,
            moves: get(HeadWord::Moves) as usize,
            calls: get(HeadWord::Calls) as u32,
            most_moves: Some(get(HeadWord::MostMoves) as u32).filter(|&moves| moves > 0),
            wrong_roles: get(HeadWord::WrongRoles) as u32,
            not_won: get(HeadWord::NotWon) as u32,
            is_transcript_cut: get(HeadWord::Overflowed) != 0,
            inside: Call::ALL.into_iter().find(|&call| call as i64 == get(HeadWord::Inside)),
        }
    }

    /// Reads as much as makes sense: an engine may have written over the log.
    pub fn transcript(&self) -> Transcript {
        let mut transcript = Transcript::new();
        let mut rest = self.body.get(..self.get(HeadWord::Length) as usize).unwrap_or_default();
        while let [tag, length, after @ ..] = rest
            && let Some((entry, after)) = after.split_at_checked(length.load(Relaxed) as usize)
        {
            rest = after;
            let mut words = entry.iter().map(|word| word.load(Relaxed));
            match (tag.load(Relaxed), transcript.last_mut()) {
                (MATCH, _) => transcript.push(Played::default()),
                (ROLE, Some(played)) => played.role = Some(Role::winning(words.next() == Some(Role::First as i64))),
                (tag @ (ADVERSARY | ENGINE), Some(played)) => played.moves.push(Move {
                    by: if tag == ENGINE { Side::Engine } else { Side::Adversary },
                    set: std::iter::from_fn(|| Some((words.next()? as usize, words.next()?))).collect(),
                    returned: None,
                }),
                (RETURNED, Some(Played { moves, .. })) if !moves.is_empty() => {
                    let last = moves.len() - 1;
                    moves[last].returned = Some(words.collect());
                }
                _ => break,
            }
        }
        transcript
    }

    #[inline]
    fn entry(&self, tag: i64, fill: impl FnOnce(&mut dyn FnMut(i64))) {
        if !self.recording || self.get(HeadWord::Overflowed) != 0 {
            return;
        }
        let from = self.get(HeadWord::Length) as usize;
        let mut end = from + 2;
        fill(&mut |word| {
            if let Some(slot) = self.body.get(end) {
                slot.store(word, Relaxed);
            }
            end += 1;
        });
        if end > self.body.len() {
            return self.set(HeadWord::Overflowed, 1);
        }
        self.body[from].store(tag, Relaxed);
        self.body[from + 1].store((end - from - 2) as i64, Relaxed);
        self.set(HeadWord::Length, end as i64);
    }

    fn get(&self, field: HeadWord) -> i64 {
        self.head[field as usize].load(Relaxed)
    }

    fn set(&self, field: HeadWord, value: i64) {
        self.head[field as usize].store(value, Relaxed);
    }

    fn bump(&self, field: HeadWord) {
        self.set(field, self.get(field).wrapping_add(1));
    }
}
