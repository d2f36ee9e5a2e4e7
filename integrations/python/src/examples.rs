//! The examples, built in because a wheel's user has no checkout.

use pyo3::prelude::*;

use crate::error::unknown;

#[pyfunction]
pub fn example_names() -> Vec<&'static str> {
    let mut names: Vec<_> = ::examples::ALL.iter().map(|own| own.0).collect();
    names.sort_unstable();
    names
}

#[pyfunction]
pub fn example_files(name: &str) -> PyResult<Vec<(&'static str, &'static [u8])>> {
    ::examples::named(name).map(<[_]>::to_vec).map_err(|_| unknown("example", name, example_names().into_iter()))
}
