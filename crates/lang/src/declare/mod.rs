//! Declarations: all that must be known before any body is read.

mod actions;
mod avoidance;
mod defaults;
mod goals;
pub(crate) mod kinds;
pub(crate) mod libraries;
mod models;
pub(crate) mod phrases;
mod policies;
mod roles;
mod synonyms;
mod vocabulary;
