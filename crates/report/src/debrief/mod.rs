//! The after-action report of a recording.

mod review;
mod sections;
mod xapi;

use std::path::PathBuf;

use callboard::Recording;

pub use self::review::Review;
pub use self::sections::page;
pub use self::xapi::statements;
use crate::{Failure, name_of};

/// Of one recording, or of two side by side.
pub fn page_of(paths: &[PathBuf]) -> Result<String, Failure> {
    let review = |path: &PathBuf| Review::of(&Recording::open(path)?, name_of(path));
    Ok(page(&paths.iter().map(review).collect::<Result<Vec<_>, _>>()?))
}
