//! Declarations: all that must be known before any body is read.

pub(crate) mod kinds;
pub(crate) mod libraries;
mod models;
pub(crate) mod phrases;
mod vocabulary;
