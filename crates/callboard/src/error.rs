//! Why something was refused.

use std::fmt;

use base::Diagnostic;

/// One thing that is wrong or doubtful. It displays as a report with its place, its cause and a suggestion.
#[derive(Clone, Debug)]
pub struct Problem(pub(crate) Diagnostic);

impl Problem {
    /// False for a warning.
    pub fn is_error(&self) -> bool {
        self.0.is_error()
    }

    /// The cause, in one sentence.
    pub fn message(&self) -> &str {
        self.0.message()
    }

    /// What to do about it.
    pub fn help(&self) -> Option<&str> {
        self.0.advice()
    }

    /// The file's name within the scenario.
    pub fn file(&self) -> Option<&str> {
        self.0.file()
    }

    /// Lines count from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// Every problem that was found, of which at least one is an error.
#[derive(Clone)]
pub struct Error(Vec<Problem>);

impl Error {
    pub(crate) fn all(diagnostics: Vec<Diagnostic>) -> Self {
        Self(diagnostics.into_iter().map(Problem).collect())
    }

    pub(crate) fn one(diagnostic: Diagnostic) -> Self {
        Self::all(vec![diagnostic])
    }

    pub(crate) fn because(cause: impl Into<String>) -> Self {
        Self::one(Diagnostic::error(cause.into()))
    }

    /// In order of file and line.
    pub fn problems(&self) -> &[Problem] {
        &self.0
    }
}

#[doc(hidden)]
impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::one(diagnostic)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n\n"))
    }
}

/// As it displays, since that is what `unwrap` and `main` show.
impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl std::error::Error for Error {}
