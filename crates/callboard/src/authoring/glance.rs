//! The errors of just the part that is being typed in. They come sooner than those of the whole, since every other body is left out.

use std::ops::Range;

use protocol::editing::{Job, Problem};

use super::texts::Text;
use super::{Analysis, Workshop, borrowed};
use crate::load::Files;

/// A line with code, by its index: the first words of its declaration and of the line under that, and how deep it is, up to 2.
struct Row<'a> {
    index: usize,
    root: &'a str,
    part: &'a str,
    depth: usize,
}

fn is_any(word: &str, words: &[&str]) -> bool {
    words.iter().any(|own| own.eq_ignore_ascii_case(word))
}

fn rows(text: &str) -> Vec<Row<'_>> {
    let (mut rows, mut root, mut part, mut part_indent) = (Vec::new(), "", "", usize::MAX);
    for (index, line) in text.split('\n').enumerate() {
        let (indent, word) = (lang::editing::indentation(line), line.split_whitespace().next().unwrap_or("#"));
        if word.starts_with('#') {
            continue;
        }
        let word = word.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        if indent == 0 {
            (root, part_indent) = (word, usize::MAX);
        } else if indent <= part_indent {
            (part, part_indent) = (word, indent);
        }
        rows.push(Row { index, root, part, depth: usize::from(indent > 0) + usize::from(indent > part_indent) });
    }
    rows
}

/// The indexes of the lines of the method, reaction or declaration that has this one, and the first word of the declaration.
fn block(text: &str, line: usize) -> Option<(Range<usize>, &str)> {
    let rows = rows(text);
    let at = rows.iter().rposition(|own| own.index <= line)?;
    let depth = usize::from(rows[at].depth > 0 && is_any(rows[at].root, &["role", "model"]));
    let first = rows[..=at].iter().rfind(|own| own.depth <= depth)?;
    let end = rows[at + 1..].iter().find(|own| own.depth <= depth).map_or(usize::MAX, |own| own.index);
    Some((first.index..end, first.root))
}

/// With only what others can refer to, and all of the lines `kept`. Every line stays where it is.
fn pruned(text: &str, kept: &Range<usize>, has_scenes: bool) -> String {
    let is_needed = |Row { index, root, part, depth }: &Row| match depth {
        _ if kept.contains(index) || is_any(root, &["kind", "objective"]) => true,
        _ if is_any(root, &["script"]) => *depth < 2 || has_scenes,
        0 => true,
        1 => is_any(root, &["role", "model"]) && is_any(part, &["goal", "to"]),
        _ => false,
    };
    let mut needed = rows(text).into_iter().filter(is_needed).map(|own| own.index).peekable();
    let lines = text.split('\n').enumerate();
    let lines =
        lines.map(|(index, own)| if needed.next_if_eq(&index).is_some() || kept.contains(&index) { own } else { "" });
    lines.collect::<Vec<_>>().join("\n")
}

impl Workshop {
    /// They stand only until the whole analysis is there.
    pub fn glance(&mut self, file: &str, at: u32) -> Vec<Problem> {
        let mut documents = self.documents();
        let Some(whole) = documents.iter().find(|own| own.0 == file && own.1 == Job::Play).cloned().map(Text::new)
        else {
            return Vec::new();
        };
        let byte = whole.byte(at);
        let Some((kept, root)) = block(&whole.text, whole.place(byte..byte).line as usize - 1) else {
            return Vec::new();
        };
        let mut drafts = Vec::new();
        for (name, _, text) in documents.iter_mut().filter(|own| own.1 == Job::Play) {
            // Objectives and tests use the names that scenes give.
            *text = pruned(text, if name == file { &kept } else { &(0..0) }, is_any(root, &["objective", "test"]));
            drafts.push((name.clone(), text.clone()));
        }
        drafts.extend(
            self.drafts.iter().filter(|own| drafts.iter().all(|other| other.0 != own.0)).cloned().collect::<Vec<_>>(),
        );
        let mut files = Files::folder(&self.folder);
        files.drafts = &drafts;
        let analysis = Analysis::new(&files, &borrowed(&self.settings), documents, &mut self.memo);
        let start = |text: &Text| text.offset(text.line(kept.start + 1).start);
        let shift = analysis.document(file).map_or(0, |own| start(&whole) - start(own));
        let here = analysis
            .errors()
            .filter(|own| own.file() == Some(file) && own.line().is_some_and(|own| kept.contains(&(own - 1))));
        let mut problems: Vec<Problem> = here.map(|own| analysis.problem(own)).collect();
        problems
            .iter_mut()
            .flat_map(|own| &mut own.place)
            .for_each(|own| (own.from, own.to) = (own.from + shift, own.to + shift));
        problems
    }
}
