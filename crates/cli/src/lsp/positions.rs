//! The protocol's lines and characters, which count from 0 and in UTF-16 units.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Position {
    pub line: u32,
    pub character: u32,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

/// Where each line of a text starts, and where one more would. Its line ends must be `\n`.
pub struct Lines(Vec<u32>);

impl Lines {
    pub fn new(text: &str) -> Self {
        let ends = text.split('\n').scan(0, |at, line| {
            *at += if line.is_ascii() { line.len() } else { line.encode_utf16().count() } as u32 + 1;
            Some(*at)
        });
        Self([0].into_iter().chain(ends).collect())
    }

    /// One that is past the end of its line, or of the text, is at that end.
    pub fn offset(&self, Position { line, character }: Position) -> u32 {
        match self.0.get(line as usize..) {
            Some(&[start, next, ..]) => start.saturating_add(character).min(next - 1),
            _ => self.0[self.0.len() - 1] - 1,
        }
    }

    pub fn position(&self, offset: u32) -> Position {
        let line = (self.0.partition_point(|&own| own <= offset) - 1).min(self.0.len() - 2);
        Position { line: line as u32, character: offset.min(self.0[line + 1] - 1) - self.0[line] }
    }

    pub fn range(&self, from: u32, to: u32) -> Range {
        Range { start: self.position(from), end: self.position(to) }
    }
}

pub fn with_newlines(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The byte of `text` that is there.
pub fn byte(text: &str, Position { line, character }: Position) -> usize {
    let start: usize = text.split_inclusive('\n').take(line as usize).map(str::len).sum();
    let (own, mut units) = (text[start..].split('\n').next().unwrap_or_default(), 0);
    let is_past = |letter: char| {
        units += letter.len_utf16();
        units > character as usize
    };
    start + own.find(is_past).unwrap_or(own.len())
}
