//! The stadium example, at one spectator a square metre.

use callboard::{Error, Scenario};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/stadium");
const PER_SECTION: usize = 1000;
/// The alarm is at 10 s and the shutters come down at 30 s. Two thirds of the crowd are still inside at the end.
pub const SECONDS: f64 = 60.0;

/// `more` is one more `.play` file.
pub fn scenario(spectators: usize, more: &str) -> Result<Scenario, Error> {
    let example = Scenario::load(FOLDER, &[])?;
    let files: Vec<(&str, &[u8])> = example.files().chain([("more.play", more.as_bytes())]).collect();
    let [sections, spectators] = [spectators.div_ceil(PER_SECTION), spectators].map(|own| own.to_string());
    Scenario::from_files(&files, &[("sections", &sections), ("spectators", &spectators)])
}
