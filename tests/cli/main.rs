//! The `pilefuzz` command, as users and scripts run it.

#![cfg(feature = "cli")]

mod check;
mod diff;
mod export;
mod files;
mod inputs;
mod judge;
mod languages;
mod manual;
mod mistakes;
mod place;
mod unruly;
mod upkeep;
mod zoo;
