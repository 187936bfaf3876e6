//! The checks of an interactive case: the role, each move, each match won, and the calls. Nothing here allocates per
//! move.

use super::adversary::Adversary;
use crate::base::text::count;
use crate::case::{Call, Case, Fault, FaultKind, Log, Match, Side};
use crate::game::{Restriction, Role, State, Tactics};
use crate::input::Value;
use crate::run::{Dialogue, Player, Stopped, Terms};

/// Why a case was not a pass.
#[derive(Debug)]
enum Halt {
    Fault(Box<Fault>),
    Stopped,
    /// The rules could not be followed any further.
    Abandoned,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// The opponent of every interactive engine.
pub(crate) fn play(rules: &dyn Tactics, case: &Case, terms: Terms, engine: &mut dyn Player, log: Log) -> Dialogue {
    match play_matches(rules, case, terms, engine, log) {
        Ok(()) => Dialogue::Finished,
        Err(Halt::Fault(fault)) => Dialogue::Objected(fault),
        Err(Halt::Stopped) => Dialogue::Unanswered,
        Err(Halt::Abandoned) => Dialogue::Abandoned,
    }
}

fn play_matches(rules: &dyn Tactics, case: &Case, terms: Terms, engine: &mut dyn Player, log: Log) -> Result<(), Halt> {
    let mut table = Sitting {
        rules,
        terms,
        adversary: Adversary::new(rules, terms, &case.matches),
        engine,
        log,
        index: 0,
        state: State::at(Vec::new()),
        made: Vec::new(),
        last_made: Vec::new(),
        wrong_role: None,
        own_moves: 0,
        effort: [0; 2],
    };
    let mut first_loss = None;
    for (index, each) in case.matches.iter().enumerate() {
        table.index = index;
        match table.play_match(each) {
            Err(Halt::Fault(fault)) if terms.plays_on && fault.kind != FaultKind::Calls => {
                log.not_won();
                first_loss.get_or_insert(Halt::Fault(fault));
            }
            result => result?,
        }
    }
    log.during(Call::Exit, || table.engine.finish())?;
    table.wrong_role.or(first_loss).map_or(Ok(()), Err)
}

struct Sitting<'a> {
    rules: &'a dyn Tactics,
    terms: Terms,
    adversary: Adversary<'a>,
    engine: &'a mut dyn Player,
    log: Log<'a>,
    index: usize,
    state: State,
    made: Vec<Value>,
    /// The move before that, or the start. It is only kept for a transcript.
    last_made: Vec<Value>,
    /// The first one, where play goes on after it.
    wrong_role: Option<Halt>,
    /// The engine's moves in this match.
    own_moves: u32,
    /// What the rules have cost in this match, and in the whole case.
    effort: [u64; 2],
}

impl<'a> Sitting<'a> {
    fn play_match(&mut self, each: &'a Match) -> Result<(), Halt> {
        self.log.begin_match();
        self.adversary.begin(each);
        self.rules.set_up(&each.start, &mut self.state.position);
        (self.state.mover, self.own_moves, self.effort[0]) = (Role::First, 0, 0);
        self.keep_up()?;
        if self.log.is_recording() {
            self.last_made.clone_from(&each.start);
        }

        let mut favourite = self.rules.favourite(&self.state);
        let role = self.choose_role(&each.start, favourite)?;
        let (mut winner, mut has_adversary_ended) = (self.rules.winner(&self.state), false);
        while winner.is_none() {
            if self.state.mover == role {
                favourite = self.engine_moves(role, favourite == Some(role))?;
                winner = self.rules.winner(&self.state);
            } else {
                winner = self.adversary_moves(favourite != Some(role))?;
                has_adversary_ended = winner.is_some();
            }
        }
        if winner == Some(role) {
            return Ok(self.engine.won(has_adversary_ended.then_some(&self.made))?);
        }
        Err(self.fault(FaultKind::Lost, "the adversary won the match".to_owned(), "the engine has lost"))
    }

    /// A problem file's rule may pass its bounds, or make a match so long that it would hold up the search.
    #[inline]
    fn keep_up(&mut self) -> Result<(), Halt> {
        const MOST_EFFORT: [u64; 2] = [1_500_000, 12_000_000];
        if self.terms.counts_moves {
            let effort = self.rules.effort(&self.state).ok_or(Halt::Abandoned)?;
            self.effort = self.effort.map(|spent| spent + effort);
            if self.effort[0] > MOST_EFFORT[0] || self.effort[1] > MOST_EFFORT[1] {
                return Err(Halt::Abandoned);
            }
        }
        Ok(())
    }

    /// Against an adversary with fewer moves, a role or a move that would lose the full game may be sound.
    fn does_favourite_decide(&self) -> bool {
        self.terms.restriction == Restriction::NONE
    }

    fn choose_role(&mut self, start: &[Value], favourite: Option<Role>) -> Result<Role, Halt> {
        let role = self.log.during(Call::Init, || self.engine.init(self.terms.told, start))?;
        let winning = favourite.unwrap_or(role);
        self.log.role(role, role == winning);
        if role != winning && self.does_favourite_decide() {
            let message = format!("the engine chose to move {role}, but the {winning} player wins");
            let fault = self.fault(FaultKind::WrongRole, message, &format!("{winning} wins"));
            if !self.terms.plays_on {
                return Err(fault);
            }
            self.wrong_role.get_or_insert(fault);
        }
        Ok(role)
    }

    /// Returns the winner, if the move ends the match. The engine is told of any other move.
    #[inline]
    fn adversary_moves(&mut self, can_win: bool) -> Result<Option<Role>, Halt> {
        if can_win && self.terms.plays_on {
            self.adversary.drop_script();
        }
        self.adversary.choose(&self.state, can_win, self.log.calls(), &mut self.made);
        self.record(Side::Adversary);
        self.rules.make(&mut self.state, &self.made);
        self.keep_up()?;
        let winner = self.rules.winner(&self.state);
        if winner.is_none() {
            if !self.terms.counts_moves {
                self.spend_call()?;
            }
            self.log.during(Call::Get, || self.engine.get(&self.made))?;
        }
        Ok(winner)
    }

    /// Returns the favourite after the move.
    #[inline]
    fn engine_moves(&mut self, role: Role, was_favourite: bool) -> Result<Option<Role>, Halt> {
        if self.terms.counts_moves {
            self.spend_move()?
        } else {
            self.spend_call()?
        }
        self.log.during(Call::Play, || self.engine.play(&mut self.made))?;
        self.record(Side::Engine);
        if let Err(illegal) = self.rules.check(&self.state, &self.made) {
            return Err(self.fault(FaultKind::IllegalMove, illegal.what, &illegal.rule));
        }
        self.rules.make(&mut self.state, &self.made);
        self.keep_up()?;
        let favourite = self.rules.favourite(&self.state);
        if favourite == Some(role.other()) && self.does_favourite_decide() && !self.terms.plays_on {
            let message = match was_favourite {
                true => "the engine's move gives up a won position",
                false => "the engine is in a lost position, because of this move or an earlier choice",
            };
            return Err(self.fault(FaultKind::Lost, message.to_owned(), "legal, but now the adversary can win"));
        }
        Ok(favourite)
    }

    #[inline]
    fn record(&mut self, by: Side) {
        self.log.count_move();
        if self.log.is_recording() {
            self.log.moved(by, &self.last_made, &self.made);
            self.last_made.clone_from(&self.made);
        }
    }

    #[inline]
    fn spend_call(&self) -> Result<(), Halt> {
        if self.log.calls() < self.terms.max_calls {
            return Ok(());
        }
        let message = format!("the case needs more than {} to Get and Play", count(self.terms.max_calls, "call"));
        Err(self.fault(FaultKind::Calls, message, "no call is left for the next step"))
    }

    fn spend_move(&mut self) -> Result<(), Halt> {
        if self.own_moves >= self.terms.max_calls {
            let message = format!("the engine has made {}, and has not yet won", count(self.own_moves, "move"));
            return Err(self.fault(FaultKind::Calls, message, "the engine has reached the limit on moves"));
        }
        self.own_moves += 1;
        self.log.at_move(self.own_moves);
        Ok(())
    }

    #[cold]
    fn fault(&self, kind: FaultKind, message: String, hint: &str) -> Halt {
        Halt::Fault(Box::new(Fault::new(kind, message).hint(hint).at(Some(self.index))))
    }
}
