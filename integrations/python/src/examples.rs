//! The examples, built in because a wheel's user has no checkout.

use include_dir::{Dir, include_dir};
use pyo3::prelude::*;

use crate::error::unknown;

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../examples");

#[pyfunction]
pub fn example_names() -> Vec<&'static str> {
    EXAMPLES.dirs().filter_map(|example| example.path().to_str()).collect()
}

#[pyfunction]
pub fn example_files(name: &str) -> PyResult<Vec<(&'static str, &'static [u8])>> {
    let example = EXAMPLES.dirs().find(|own| own.path().as_os_str().eq_ignore_ascii_case(name));
    let example = example.ok_or_else(|| unknown("example", name, example_names().into_iter()))?;
    Ok(example.files().filter_map(|file| Some((file.path().file_name()?.to_str()?, file.contents()))).collect())
}
