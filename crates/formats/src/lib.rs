//! Reads and writes files: plans, drawings, casts, manifests, maps, measurements, pictures and reports. It checks
//! a file's form, and leaves its meaning to whoever knows the kinds. Internal to Callboard: it promises no stable API.

pub mod cast;
pub mod chart;
#[cfg(feature = "drawings")]
pub mod drawing;
pub mod level;
pub mod lists;
pub mod manifest;
pub mod measurements;
pub mod objects;
#[cfg(feature = "owl")]
pub mod owl;
pub mod page;
pub mod picture;
pub mod plan;
pub mod reading;
#[cfg(feature = "recording")]
pub mod recording;
#[cfg(feature = "saving")]
pub mod saving;
pub mod solid;
pub mod terrain;
pub mod text;
pub mod trajectories;
#[cfg(feature = "spreadsheets")]
pub mod workbook;
