//! What depends on the operating system. All `unsafe` in the crate is here.
#![allow(unsafe_code)]

pub(crate) mod atomic;
pub(crate) mod clock;
pub(crate) mod comparisons;
pub(crate) mod counters;
#[cfg(feature = "sandbox")]
mod linux;

#[cfg(feature = "sandbox")]
pub(crate) use linux::*;
