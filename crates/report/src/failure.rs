//! Why a command could not do its job.

use std::path::Path;
use std::{fmt, io};

use base::Diagnostic;

pub enum Failure {
    Scenario(callboard::Error),
    Refused(Diagnostic),
    /// Standard output cannot be written.
    Output(io::Error),
}

impl Failure {
    /// For `map_err`: `doing` is "read" or "write".
    pub fn file(doing: &str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |cause| Self::Refused(Diagnostic::error(format!("cannot {doing} {}: {cause}", path.display())))
    }

    pub fn because(cause: impl Into<String>) -> Self {
        Self::Refused(Diagnostic::error(cause.into()))
    }

    /// Its first cause in one sentence, and what to do about that.
    pub fn in_brief(&self) -> (String, Option<String>) {
        let brief = |message: &str, help: Option<&str>| (message.to_owned(), help.map(str::to_owned));
        match self {
            Self::Scenario(error) => {
                let first = error.problems().iter().find(|own| own.is_error());
                first.map_or_else(|| (error.to_string(), None), |own| brief(own.message(), own.help()))
            }
            Self::Refused(diagnostic) => brief(diagnostic.message(), diagnostic.advice()),
            Self::Output(cause) => (cause.to_string(), None),
        }
    }
}

impl From<callboard::Error> for Failure {
    fn from(error: callboard::Error) -> Self {
        Self::Scenario(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Refused(diagnostic)
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Output(cause)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Scenario(error) => error.fmt(out),
            Self::Refused(diagnostic) => diagnostic.fmt(out),
            Self::Output(cause) => write!(out, "error: cannot write the output: {cause}"),
        }
    }
}

impl From<Failure> for callboard::Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Scenario(error) => error,
            Failure::Refused(diagnostic) => diagnostic.into(),
            Failure::Output(cause) => Diagnostic::error(cause.to_string()).into(),
        }
    }
}
