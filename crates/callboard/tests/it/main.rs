//! Tests through the public API, with scenarios written as text.

#![allow(clippy::unwrap_used, reason = "a test may panic wherever it likes")]

mod buildings;
mod casts;
mod crowds;
mod determinism;
mod diagnostics;
mod drill;
mod example;
mod host;
mod intentions;
mod manual;
mod perception;
mod plans;
mod scripts;
