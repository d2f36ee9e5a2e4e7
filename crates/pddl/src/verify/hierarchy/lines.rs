//! The lines of a plan in the format of the International Planning Competition of 2020.

use std::ops::Range;

use base::Diagnostic;

use crate::Source;

pub struct Line<'a> {
    pub bytes: Range<usize>,
    /// A number, or `root`.
    pub id: &'a str,
    /// The name of an action or a task, and its arguments.
    pub words: Vec<&'a str>,
    pub method: Option<&'a str>,
    pub children: Vec<&'a str>,
}

impl Line<'_> {
    pub fn is_root(&self) -> bool {
        self.id.eq_ignore_ascii_case("root")
    }
}

/// Whatever a planner has printed before `==>` or after `<==` is passed over.
pub fn read(source: Source<'_>) -> Result<Vec<Line<'_>>, Diagnostic> {
    let missing = |what: &str| Diagnostic::error(format!("a hierarchical plan needs {what}")).in_file(source.name);
    let mut at = source.text.find("==>").ok_or_else(|| missing("==> before it"))? + 3;
    let mut lines = Vec::new();
    for text in source.text[at..].split("<==").next().unwrap_or_default().split_inclusive(['\n', '\r']) {
        let bytes = at..at + text.trim_end().len();
        at += text.len();
        let split =
            |text| str::split(text, |c: char| c.is_whitespace() || "()[],".contains(c)).filter(|own| !own.is_empty());
        let text = text.split(';').next().unwrap_or_default();
        let (task, method) = text.split_once("->").map_or((text, None), |(task, method)| (task, Some(method)));
        let (mut words, mut children) = (split(task), split(method.unwrap_or_default()));
        let Some(id) = words.next() else { continue };
        let mut line =
            Line { bytes, id, words: words.collect(), method: children.next(), children: children.collect() };
        if line.is_root() {
            line.children = std::mem::take(&mut line.words);
        } else if id.parse::<u64>().is_err() || line.words.is_empty() || method.is_some() != line.method.is_some() {
            return Err(source.error(&line.bytes, "this should be ID ACTION objects, or ID TASK objects -> METHOD IDs"));
        }
        lines.push(line);
    }
    if lines.iter().any(Line::is_root) { Ok(lines) } else { Err(missing("a line that starts with root")) }
}
