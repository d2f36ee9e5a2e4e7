//! The plugin in a headless app.

#![allow(clippy::unwrap_used, reason = "a test's set-up may panic too")]

mod actions;
mod bodies;
#[cfg(feature = "console")]
mod console;
mod directing;
mod frames;
mod game;
mod levels;
mod resets;
mod things;
