//! How each word of a file is to be shown.

use std::collections::BTreeMap;
use std::ops::Range;

use protocol::editing::{Sort, Style};

use super::Index;
use crate::compiler::DECLARATIONS;
use crate::lexer::{Class, Token, tokens};

const KEYWORDS: &str = "achieve after all also always and any are as assert at avoid be because between broadcast cast checkpoint \
    choice costs create creates each else end every exactly expect fail failure find first for fork from give given giving has \
    have hear if in inside intend inversely is it join keep keeps know known knows least let long lower lowers main make makes \
    means meanwhile monitor most move nearest needs never no not note of on or order otherwise planned plays prefer priority quiet \
    raise raises random release remove repeat retract reveals run says scene see seeds seen set smell some sometime start stop \
    success takes tell that then times together try until uses wait weight when where while with within worth you your ->";

/// As much of a line as can be read, and where its comment starts.
pub(super) fn lexed(line: &str, offset: usize) -> (Vec<Token>, Option<usize>) {
    let read = tokens(line, offset, false).or_else(|(span, ..)| {
        tokens(line, offset, true).or_else(|_| tokens(&line[..span.start - offset], offset, false))
    });
    let tokens = read.unwrap_or_default();
    let rest = &line[tokens.last().map_or(0, |own| own.span.end - offset)..];
    let comment = rest.trim_start_matches(|c: char| c.is_whitespace() || c == '.');
    (tokens, comment.starts_with('#').then(|| offset + line.len() - comment.len()))
}

/// The lines of comment just above the line that `byte` is in.
pub fn comment_on(text: &str, byte: usize) -> Option<String> {
    let above = text.get(..byte)?.rsplit('\n').skip(1).map_while(|own| own.trim().strip_prefix('#'));
    let mut lines: Vec<&str> = above.map(str::trim).collect();
    lines.reverse();
    (!lines.is_empty()).then(|| lines.join(" "))
}

fn style(sort: Sort) -> Style {
    match sort {
        Sort::Kind => Style::Kind,
        Sort::Quality => Style::Quality,
        Sort::Goal | Sort::Action => Style::Verb,
        Sort::Concept | Sort::Situation | Sort::Fact | Sort::Activity | Sort::Feeling => Style::Concept,
        Sort::Role | Sort::Model | Sort::Script | Sort::Scene | Sort::Library => Style::Title,
        Sort::Objective => Style::Text,
        Sort::Thing => Style::Thing,
        Sort::Setting => Style::Setting,
        Sort::Variable => Style::Variable,
    }
}

impl Index {
    /// For the lines that touch `bytes`. They are in order, and none overlaps another or leaves its line.
    pub fn marks(&self, file: &str, text: &str, bytes: Range<usize>) -> Vec<(Range<usize>, Style)> {
        let mut named = BTreeMap::new();
        for own in self.occurrences.iter().filter(|own| *own.file == *file) {
            own.pieces.iter().for_each(|piece| {
                _ = named.entry(piece.start).or_insert((piece.end, style(self.symbols[own.symbol].sort)))
            });
        }
        let keywords: std::collections::BTreeSet<&str> = KEYWORDS.split(' ').chain(DECLARATIONS).collect();
        let (mut marks, mut offset): (Vec<(Range<usize>, Style)>, _) = (Vec::new(), 0);
        for line in text.split('\n') {
            let start = offset;
            offset += line.len() + 1;
            if offset <= bytes.start || start > bytes.end {
                continue;
            }
            let (tokens, comment) = lexed(line, start);
            for Token { class, lower, span, .. } in tokens {
                let mark = match (named.get(&span.start), class) {
                    _ if marks.last().is_some_and(|own| own.0.end > span.start) => continue,
                    (Some(&(end, style)), _) => (span.start..end, style),
                    (None, Class::Number(_)) => (span, Style::Number),
                    (None, Class::Text) => (span, Style::Text),
                    (None, Class::Setting) => (span, Style::Setting),
                    (None, _) if keywords.contains(lower.as_str()) => (span, Style::Keyword),
                    (None, _) => continue,
                };
                marks.push(mark);
            }
            marks.extend(comment.map(|from| (from..start + line.trim_end().len(), Style::Comment)));
        }
        marks
    }
}
