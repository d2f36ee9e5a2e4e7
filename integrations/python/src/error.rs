//! The engine's refusals, as `callboard.Error`.

use base::Diagnostic;
use base::spelling::advice;
use pyo3::prelude::*;

pyo3::import_exception!(callboard._errors, Error);
pyo3::import_exception!(callboard._errors, NotFound);

/// Its message, help, file and line, whether it is an error, and its whole report.
pub type Problem = (String, Option<String>, Option<String>, Option<usize>, bool, String);

pub fn problem(own: &callboard::Problem) -> Problem {
    let (help, file) = (own.help().map(str::to_owned), own.file().map(str::to_owned));
    (own.message().to_owned(), help, file, own.line(), own.is_error(), own.to_string())
}

pub fn refused(error: callboard::Error) -> PyErr {
    Error::new_err((error.problems().iter().map(problem).collect::<Vec<_>>(),))
}

fn only(own: &Diagnostic) -> (Vec<Problem>,) {
    (vec![(own.message().to_owned(), own.advice().map(str::to_owned), None, None, true, own.to_string())],)
}

pub fn refusal(cause: impl Into<String>, help: &str) -> PyErr {
    Error::new_err(only(&Diagnostic::error(cause.into()).help(help)))
}

/// `what` is such as "example", and `known` are the names that there are.
pub fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> PyErr {
    NotFound::new_err(only(
        &Diagnostic::error(format!("there is no {what} called \"{name}\"")).help(advice(name, known)),
    ))
}
