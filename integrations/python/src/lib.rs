//! `callboard._core`, the private half of the Python package. It deals in plain data, which the public half wraps.

mod beliefs;
mod error;
mod examples;
mod frame;
mod host;
mod inputs;
mod level;
mod lock;
mod questions;
mod run;
mod scenario;
mod trajectories;
mod trial;
mod values;

use pyo3::prelude::*;

#[pymodule(name = "_core")]
mod extension {
    use callboard::{Face, Gait, Posture, Status};
    use pyo3::prelude::*;
    use pyo3::types::PyTuple;

    #[pymodule_export]
    use crate::{
        beliefs::Observer,
        examples::{example_files, example_names},
        level::{Axes, Level},
        lock::Lock,
        run::Run,
        scenario::Scenario,
        trial::trial,
    };

    #[pymodule_export]
    const RELEASE: &str = callboard::RELEASE;

    #[pymodule_init]
    fn name_the_codes(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let add = |name, words: Vec<&str>| module.add(name, PyTuple::new(module.py(), words)?);
        add("GAITS", Gait::ALL.iter().map(|own| own.name()).collect())?;
        add("FACES", Face::ALL.iter().map(|own| own.name()).collect())?;
        add("POSTURES", Posture::ALL.iter().map(|own| own.name()).collect())?;
        add("STATUSES", Status::ALL.iter().map(|own| own.name()).collect())
    }
}
