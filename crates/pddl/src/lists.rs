//! Text to nested lists.

use std::ops::Range;

use base::Diagnostic;

use crate::Source;

/// All that reads lists is recursive.
const MOST_DEPTH: usize = 200;

#[derive(Debug)]
pub struct Item<'a> {
    /// Empty for a list.
    pub word: &'a str,
    pub items: Vec<Item<'a>>,
    pub bytes: Range<usize>,
}

impl<'a> Item<'a> {
    pub fn is_list(&self) -> bool {
        self.word.is_empty()
    }

    pub fn is(&self, word: &str) -> bool {
        self.word.eq_ignore_ascii_case(word)
    }

    /// The first word of a list, in lower case, and the rest.
    pub fn split(&self) -> (String, &[Item<'a>]) {
        self.items.split_first().map_or((String::new(), &[]), |(head, rest)| (head.word.to_lowercase(), rest))
    }

    /// What an `and` joins; nothing for `()`; otherwise itself.
    pub fn parts(&self) -> &[Item<'a>] {
        match self.items.first() {
            Some(head) if head.is("and") => &self.items[1..],
            None if self.is_list() => &[],
            _ => std::slice::from_ref(self),
        }
    }
}

impl<'a> Source<'a> {
    pub(crate) fn error(self, bytes: &Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.name, self.text, bytes.clone())
    }

    pub(crate) fn lists(self) -> Result<Vec<Item<'a>>, Diagnostic> {
        let (mut open, mut items, mut at) = (Vec::new(), Vec::new(), 0);
        while let Some(first) = self.text[at..].chars().next() {
            let (start, rest) = (at, &self.text[at..]);
            at += first.len_utf8();
            match first {
                ';' => at = start + rest.find(['\n', '\r']).unwrap_or(rest.len()),
                '(' if open.len() == MOST_DEPTH => {
                    return Err(self.error(&(start..at), format!("brackets are nested more than {MOST_DEPTH} deep")));
                }
                '(' => open.push((start, std::mem::take(&mut items))),
                ')' => {
                    let (from, outer) =
                        open.pop().ok_or_else(|| self.error(&(start..at), "this bracket closes nothing"))?;
                    let inner = std::mem::replace(&mut items, outer);
                    items.push(Item { word: "", items: inner, bytes: from..at });
                }
                _ if is_blank(first) => {}
                _ => {
                    let tail = &self.text[at..];
                    at += tail.find(|c| is_blank(c) || "();?".contains(c)).unwrap_or(tail.len());
                    items.push(Item { word: &self.text[start..at], items: Vec::new(), bytes: start..at });
                }
            }
        }
        match open.pop() {
            Some((from, _)) => Err(self.error(&(from..from + 1), "this bracket is never closed")),
            None => Ok(items),
        }
    }
}

/// Old files end with a control character.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control() || c == '\u{feff}'
}
