//! Tells people of a run: its story, how it ended, its debrief, and why something could not be done.
//! The command line and the console share it. Internal to Callboard: it promises no stable API.

pub mod debrief;
mod ending;
mod failure;
mod origin;
mod timeline;
mod trail;

use std::io::Write;
use std::path::Path;

pub use ending::{headline, is_evacuation};
pub use failure::Failure;
pub use origin::{Origin, provenance};
pub use timeline::{Line, Telling, Timeline, list};
pub use trail::extend_trail;

/// Writes to standard error. If that is closed there is nobody left to tell.
pub fn remark(message: &dyn std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "{message}\n");
}

/// A name may hold anything, and a terminal must not take it for a command.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A file's, without its folder.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
