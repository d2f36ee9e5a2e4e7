//! Tests through the public API, with scenarios written as text.

#![allow(clippy::unwrap_used, reason = "a test may panic wherever it likes")]

mod areas;
mod bodies;
mod buildings;
mod casts;
mod choices;
mod crowds;
mod determinism;
mod diagnostics;
mod drill;
mod example;
mod gates;
mod host;
mod intentions;
mod levels;
mod lifts;
mod manual;
mod obstacles;
mod perception;
mod pitfalls;
mod plans;
mod scripts;
mod solids;
mod sources;
mod wayfinding;
