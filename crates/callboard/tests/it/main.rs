//! Tests through the public API, with scenarios written as text.

#![allow(clippy::unwrap_used, reason = "a test may panic wherever it likes")]

mod accident;
mod achieving;
mod acuity;
mod areas;
mod bodies;
mod buildings;
mod casts;
mod choices;
mod classify;
mod crowds;
mod determinism;
mod diagnostics;
mod drill;
mod emotion;
mod everyday;
mod example;
mod fire;
mod games;
mod gates;
mod harbour;
mod hearing;
mod intentions;
mod levels;
mod lifts;
mod manual;
mod memory;
mod mishaps;
mod obstacles;
mod ontologies;
mod oracle;
mod orders;
mod perception;
mod pitfalls;
mod planned;
mod plans;
mod profiles;
#[cfg(feature = "recording")]
mod random_runs;
mod reactions;
#[cfg(feature = "recording")]
mod recordings;
#[cfg(feature = "recording")]
mod released;
mod reloading;
mod scenes;
mod scripts;
mod secrets;
mod setbacks;
mod sight;
mod situations;
mod solids;
mod sources;
mod spotlights;
mod stadium;
mod teamwork;
mod turns;
mod wayfinding;
mod why;
