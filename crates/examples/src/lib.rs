//! The examples, built in for those who have no checkout. Internal to Callboard: it promises no stable API.

use base::Diagnostic;
use base::spelling::advice;

/// Each a name and its contents.
pub type Files = &'static [(&'static str, &'static [u8])];

/// The files are named, so that the recordings which a checkout gathers beside them are never built in.
macro_rules! examples {
    ($($name:literal: [$($play:literal),*],)*) => {
        [$(($name, examples!($name, "cast.csv", "plan.geojson", "scenario.toml", $($play),*))),*]
    };
    ($name:literal, $($file:literal),*) => {
        &[$(($file, include_bytes!(concat!("../../../examples/", $name, "/", $file)))),*]
    };
}

pub static ALL: &[(&str, Files)] = &examples! {
    "hospital-fire": ["drill.play", "nurses.play", "patients.play", "tests.play"],
    "clinic": ["clinic.play"],
    "playground": ["orders.play", "words.play"],
    "search-and-rescue": ["rescue.play"],
    "car-accident": ["crash.play", "rescue.play"],
    "harbour": ["ships.play", "trade.play"],
    "stadium": ["crowd.play", "drill.play", "stewards.play"],
};

pub fn named(wanted: &str) -> Result<Files, Diagnostic> {
    ALL.iter().find(|own| own.0.eq_ignore_ascii_case(wanted)).map(|own| own.1).ok_or_else(|| {
        let error = Diagnostic::error(format!("there is no example called \"{wanted}\""));
        error.help(advice(wanted, ALL.iter().map(|own| own.0)))
    })
}
