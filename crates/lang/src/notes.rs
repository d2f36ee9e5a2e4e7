//! What the compiler finds out along the way and only an editor needs: what words mean, and which names are in scope.

use std::ops::Range;
use std::rc::Rc;

use crate::Source;
use crate::lexer::Token;
use crate::outline::Line;
use crate::reader::{Meant, Scope};

#[derive(Default)]
#[cfg_attr(not(feature = "editing"), expect(dead_code, reason = "only an editor reads them"))]
pub struct Notes {
    pub(crate) lines: Vec<Line>,
    pub(crate) meanings: Vec<Meaning>,
    /// Each with the file and the number of the line that it is for the lines under.
    pub(crate) scopes: Vec<(Rc<Source>, usize, Scope)>,
}

#[cfg_attr(not(feature = "editing"), expect(dead_code, reason = "only an editor reads them"))]
pub(crate) struct Meaning {
    pub source: Rc<Source>,
    pub line: usize,
    pub bytes: Range<usize>,
    pub meant: Meant,
    /// Of a phrase, the bytes of each word.
    pub words: Vec<Range<usize>>,
}

impl Notes {
    /// `taken` are indexes in `tokens`, which are some of the line's.
    pub(crate) fn mean(&mut self, line: &Line, tokens: &[Token], taken: Range<usize>, meant: &Meant) {
        let Some((first, last)) = tokens[taken.clone()].first().zip(tokens[taken].last()) else { return };
        let words = if let Meant::Phrase(_, words) = meant { &words[..] } else { &[] };
        self.meanings.push(Meaning {
            source: line.source.clone(),
            line: line.number,
            bytes: first.span.start..last.span.end,
            meant: meant.clone(),
            words: words.iter().map(|&index| tokens[index].span.clone()).collect(),
        });
    }
}
