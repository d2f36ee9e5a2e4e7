//! What is wrong with a user's input: its place, its cause and what to do about it.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug, PartialEq)]
struct Details {
    severity: Severity,
    message: String,
    file: Option<String>,
    line: Option<usize>,
    /// The text of the line, and the bytes in it to underline.
    excerpt: Option<(String, Range<usize>)>,
    /// In the whole file.
    bytes: Option<Range<usize>>,
    help: Option<String>,
}

impl Diagnostic {
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { severity, message, file: None, line: None, excerpt: None, bytes: None, help: None }))
    }

    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    pub fn in_file(mut self, file: &str) -> Self {
        self.0.file = Some(file.to_owned());
        self
    }

    /// Lines count from 1.
    pub fn on_line(mut self, file: &str, line: usize) -> Self {
        self.0.line = Some(line);
        self.in_file(file)
    }

    /// Underlines `bytes` of `text`, the whole of `file`, as far as the end of the line that they start on.
    pub fn at(self, file: &str, text: &str, bytes: Range<usize>) -> Self {
        let line = text[..text.floor_char_boundary(bytes.start)].matches('\n').count() + 1;
        self.at_line(file, text, line, bytes)
    }

    /// The same, if it is known which line that is.
    pub fn at_line(mut self, file: &str, text: &str, line: usize, bytes: Range<usize>) -> Self {
        let start = text.floor_char_boundary(bytes.start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[start..].find('\n').map_or(text.len(), |newline| start + newline);
        let end = text.ceil_char_boundary(bytes.end).clamp(start, line_end);
        self.0.excerpt = Some((text[line_start..line_end].to_owned(), start - line_start..end - line_start));
        self.on_line(file, line).about(start..end)
    }

    /// For an editor to mark, in the whole of its file.
    pub fn about(mut self, bytes: Range<usize>) -> Self {
        self.0.bytes = Some(bytes);
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }

    pub fn message(&self) -> &str {
        &self.0.message
    }

    pub fn advice(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Its message and its help, on one line.
    pub fn sentence(&self) -> String {
        self.0.help.iter().fold(self.0.message.clone(), |message, help| format!("{message}; {help}"))
    }

    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    pub fn line(&self) -> Option<usize> {
        self.0.line
    }

    pub fn bytes(&self) -> Option<Range<usize>> {
        self.0.bytes.clone()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Details { message, file, line, excerpt, help, .. } = &*self.0;
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(message));
        if let (Some(file), Some(line), Some((text, bytes))) = (file, line, excerpt) {
            let mark = AnnotationKind::Primary.span(bytes.clone()).label(help.as_deref());
            group = group.element(Snippet::source(text).path(file).line_start(*line).annotation(mark));
        } else {
            let origin = file.as_ref().map(Origin::path);
            group = group.elements(origin.map(|origin| line.iter().fold(origin, |origin, &line| origin.line(line))));
            group = group.elements(help.as_ref().map(|help| Level::HELP.message(help)));
        }
        out.write_str(Renderer::plain().render(&[group]).trim_end())
    }
}

impl std::error::Error for Diagnostic {}
