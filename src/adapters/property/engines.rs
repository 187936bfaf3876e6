//! The two kinds of engine that the library takes.

use std::sync::Arc;

use crate::base::error::{Result, refuse};
use crate::problem::Problem;
use crate::referee::SingleReferee;
use crate::run::in_process::{InProcess, Pulse};
use crate::run::{Engine, Narrow};

/// An [`Engine`], or a whole solution. Nothing else can implement it.
#[expect(private_bounds, reason = "that is what seals it")]
pub trait AnyEngine: Runnable {}

impl<E: Runnable> AnyEngine for E {}

pub(super) trait Runnable: Sized {
    fn referee(problem: &Problem, make: impl Fn() -> Self + Send + 'static, pulse: Arc<Pulse>)
    -> Result<SingleReferee>;
}

impl<E: Engine> Runnable for E {
    fn referee(problem: &Problem, make: impl Fn() -> E + Send + 'static, pulse: Arc<Pulse>) -> Result<SingleReferee> {
        if !problem.origin.functions.is_empty() {
            refuse!("an `Engine` cannot be given the fields of {}: use `pilefuzz::solution`", problem.name);
        }
        Ok(SingleReferee::new(problem, InProcess { problem: problem.clone(), make: move || Narrow(make()), pulse }))
    }
}

#[cfg(feature = "files")]
impl Runnable for crate::run::Solution {
    fn referee(problem: &Problem, make: impl Fn() -> Self, pulse: Arc<Pulse>) -> Result<SingleReferee> {
        let executor = crate::run::solution::OnThread { problem: problem.clone(), solution: make(), pulse };
        Ok(SingleReferee::new(problem, executor))
    }
}
