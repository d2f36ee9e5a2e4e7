//! Keeps a second sweep, or a `callboard batch`, out of a folder.

use std::fs::{File, TryLockError};
use std::path::PathBuf;

use pyo3::prelude::*;

#[pyclass]
pub struct Lock(Option<File>);

#[pymethods]
impl Lock {
    /// `None` if another has it. Some network disks have no locks, and go without.
    #[staticmethod]
    fn take(path: PathBuf) -> PyResult<Option<Self>> {
        let file = File::options().create(true).append(true).open(path)?;
        Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then(|| Self(Some(file))))
    }

    fn release(&mut self) {
        self.0 = None;
    }
}
