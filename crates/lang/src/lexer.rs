//! Splits one line into words, numbers, quoted text and marks.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Class {
    Word,
    Number(f32),
    /// In quotes, which `text` leaves out.
    Text,
    /// After a `$`, which `text` leaves out.
    Setting,
    Mark,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub class: Class,
    pub text: String,
    pub lower: String,
    /// Bytes of the whole file.
    pub span: Range<usize>,
}

impl Token {
    /// Whether it is this word or mark, in any letter case.
    pub fn is(&self, word: &str) -> bool {
        matches!(self.class, Class::Word | Class::Mark) && self.lower == word
    }

    /// A small or a round one may be spelt out.
    pub fn count(&self) -> Option<f32> {
        const UNITS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
            sixteen seventeen eighteen nineteen";
        const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";
        let place = |words: &str| words.split(' ').position(|word| self.is(word)).map(|own| own as f32);
        match self.class {
            Class::Number(number) => Some(number),
            _ => place(UNITS).or_else(|| Some(20.0 + 10.0 * place(TENS)?)),
        }
    }

    pub fn is_word(&self) -> bool {
        self.class == Class::Word
    }
}

/// Where a line cannot be read, why, and what to do.
pub(crate) type Unreadable = (Range<usize>, String, &'static str);

/// `offset` is where `line` starts in its file. If it `is_spoken`, as an order is, it may have sentences and any mark.
pub(crate) fn tokens(line: &str, offset: usize, is_spoken: bool) -> Result<Vec<Token>, Unreadable> {
    let mut tokens = Vec::new();
    let mut rest = line.trim_start();
    let is_comment =
        |rest: &str| rest.strip_prefix('#').is_some_and(|own| !(is_spoken && own.starts_with(char::is_numeric)));
    while let Some(first) = rest.chars().next().filter(|_| !is_comment(rest)) {
        let start = offset + line.len() - rest.len();
        let after_first = &rest[first.len_utf8()..];
        let (class, text, length) = if is_quote(first) {
            let Some((end, quote)) = after_first.char_indices().find(|&(_, c)| is_quote(c)) else {
                return Err((start..start + rest.len(), "this text has no end".to_owned(), "close it with a \""));
            };
            (Class::Text, &after_first[..end], first.len_utf8() + end + quote.len_utf8())
        } else if let Some(end) = single_quoted(rest)
            .filter(|_| line[..line.len() - rest.len()].chars().next_back().is_none_or(|last| " \t(=,".contains(last)))
        {
            (Class::Text, &rest[first.len_utf8()..end], end + rest[end..].chars().next().map_or(0, char::len_utf8))
        } else if is_spoken && first == '?' && after_first.starts_with(char::is_alphabetic) {
            (Class::Word, &rest[..=word(after_first).len()], 1 + word(after_first).len())
        } else if is_spoken && ".!?…".contains(first) && !after_first.starts_with(|next: char| next.is_ascii_digit())
        {
            (Class::Mark, ".", first.len_utf8())
        } else if is_spoken && ":–—".contains(first) {
            (Class::Mark, ",", first.len_utf8())
        } else if first == '.' && after_first.trim_start().chars().next().is_none_or(|next| next == '#') {
            break;
        } else if let Some(length) = possessive(rest) {
            (Class::Mark, "'s", length)
        } else if first.is_ascii_digit()
            || (first == '.' && after_first.starts_with(|next: char| next.is_ascii_digit()))
        {
            let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
            let whole = digits(rest);
            let decimals = rest[whole..].strip_prefix('.').map_or(0, digits);
            let text = &rest[..whole + if decimals > 0 { decimals + 1 } else { 0 }];
            let Some(number) = text.parse().ok().filter(|number: &f32| number.is_finite()) else {
                return Err((start..start + text.len(), "this number is too large".to_owned(), "use a smaller one"));
            };
            (Class::Number(number), text, text.len())
        } else if first.is_alphabetic() || first == '_' {
            (Class::Word, word(rest), word(rest).len())
        } else if first == '$' && !word(after_first).is_empty() {
            (Class::Setting, word(after_first), 1 + word(after_first).len())
        } else if let Some((mark, word)) = ALIASES.into_iter().find(|own| rest.starts_with(own.0)) {
            (if word.starts_with(is_letter) { Class::Word } else { Class::Mark }, word, mark.len())
        } else if let Some(mark) = MARKS.into_iter().find(|mark| rest.starts_with(mark)) {
            (Class::Mark, mark, mark.len())
        } else if is_spoken {
            (Class::Mark, &rest[..first.len_utf8()], first.len_utf8())
        } else {
            let shown = if is_apostrophe(first) { "this apostrophe".to_owned() } else { format!("{first:?}") };
            let message = format!("{shown} has no meaning here");
            return Err((start..start + first.len_utf8(), message, "remove it, or put it in quotes"));
        };
        let verb = ["n't", "n’t", "N'T", "N’T"]
            .into_iter()
            .find_map(|ending| text.strip_suffix(ending))
            .filter(|_| class == Class::Word);
        let subject =
            ["'re", "’re"].into_iter().find_map(|ending| text.strip_suffix(ending)).filter(|_| class == Class::Word);
        let parts = verb.map(|verb| [verb, "not"]).or(subject.map(|subject| [subject, "are"]));
        for text in parts.as_ref().map_or(std::slice::from_ref(&text), |own| own) {
            tokens.push(Token {
                class,
                text: (*text).to_owned(),
                lower: text.to_lowercase(),
                span: start..start + length,
            });
        }
        rest = rest[length..].trim_start();
    }
    Ok(tokens)
}

const ALIASES: [(&str, &str); 6] = [("→", "->"), ("≤", "<="), ("≥", ">="), ("≠", "!="), ("&&", "and"), ("||", "or")];
const MARKS: [&str; 19] =
    ["->", "//", "==", "!=", "<=", ">=", "<", ">", "=", ":", ",", ";", "(", ")", "+", "-", "*", "/", "%"];

/// Word processors curl quotes, and each language its own way.
pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„')
}

fn is_apostrophe(c: char) -> bool {
    matches!(c, '\'' | '’')
}

/// Accents may be saved as marks of their own after the letter.
fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || ('\u{300}'..='\u{36f}').contains(&c)
}

/// Where the closing mark is, if `text` opens with a single quote.
fn single_quoted(text: &str) -> Option<usize> {
    let rest = text.strip_prefix(['\'', '‘'])?;
    let closes = |&(at, c): &(usize, char)| is_apostrophe(c) && !rest[at + c.len_utf8()..].starts_with(is_letter);
    rest.char_indices().find(closes).map(|(at, _)| text.len() - rest.len() + at)
}

/// The length of a leading `'s`.
fn possessive(text: &str) -> Option<usize> {
    let rest = text.strip_prefix(is_apostrophe)?.strip_prefix(['s', 'S'])?;
    (!rest.starts_with(is_letter)).then_some(text.len() - rest.len())
}

/// The leading word, which may have hyphens and apostrophes inside it.
fn word(text: &str) -> &str {
    let is_inside = |&(at, c): &(usize, char)| {
        let joins = c == '-' || (is_apostrophe(c) && possessive(&text[at..]).is_none());
        is_letter(c) || (joins && text[at + c.len_utf8()..].starts_with(is_letter))
    };
    &text[..text.char_indices().find(|next| !is_inside(next)).map_or(text.len(), |(at, _)| at)]
}
