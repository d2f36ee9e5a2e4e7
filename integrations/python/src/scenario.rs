//! Loading a scenario, without the GIL.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::error::{Problem, problem, refused};
use crate::level::Level;
use crate::values::{Pairs, borrowed};

#[pyclass(frozen, module = "callboard._core")]
pub struct Scenario(pub callboard::Scenario);

fn loaded(
    py: Python<'_>,
    load: impl FnOnce() -> Result<callboard::Scenario, callboard::Error> + Send,
) -> PyResult<Scenario> {
    py.detach(load).map(Scenario).map_err(refused)
}

#[pymethods]
impl Scenario {
    #[staticmethod]
    fn load(py: Python<'_>, folder: PathBuf, settings: Pairs, level: Option<&Level>) -> PyResult<Self> {
        loaded(py, || match level {
            Some(level) => callboard::Scenario::load_on(&level.0, folder, &borrowed(&settings)),
            None => callboard::Scenario::load(folder, &borrowed(&settings)),
        })
    }

    #[staticmethod]
    fn from_files(
        py: Python<'_>,
        files: Vec<(String, PyBackedBytes)>,
        settings: Pairs,
        level: Option<&Level>,
    ) -> PyResult<Self> {
        let files: Vec<(&str, &[u8])> = files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect();
        loaded(py, || match level {
            Some(level) => callboard::Scenario::from_files_on(&level.0, &files, &borrowed(&settings)),
            None => callboard::Scenario::from_files(&files, &borrowed(&settings)),
        })
    }

    fn with_settings(&self, py: Python<'_>, settings: Pairs) -> PyResult<Self> {
        loaded(py, || self.0.with_settings(&borrowed(&settings)))
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn hash(&self) -> u64 {
        self.0.hash()
    }

    fn files(&self) -> Vec<(&str, &[u8])> {
        self.0.files().collect()
    }

    fn settings(&self) -> Vec<(&str, &str)> {
        self.0.settings().collect()
    }

    fn warnings(&self) -> Vec<Problem> {
        self.0.warnings().iter().map(problem).collect()
    }

    /// Each with all the kinds that it is one of.
    fn kinds(&self) -> Vec<(&str, Vec<&str>)> {
        let kinds = &self.0.program().ontology.kinds;
        let lineage = |kind: &program::Kind| kind.lineage.iter().map(|&own| kinds[own].name.as_str()).collect();
        kinds.rows().iter().map(|kind| (kind.name.as_str(), lineage(kind))).collect()
    }

    fn actions(&self) -> Vec<String> {
        self.0.actions().collect()
    }

    fn objectives(&self) -> Vec<&str> {
        let scored = self.0.program().objectives.rows().iter().filter(|own| own.test.is_none());
        scored.map(|own| own.name.as_str()).collect()
    }
}
