//! Reads and writes the formal notation.

use std::ops::Range;

use base::Diagnostic;

use super::form::{Form, Shape, is_delimiter};
use super::{MOST_DEPTH, too_deep};
use crate::Names;
use crate::lexer::is_quote;
use crate::outline::{Result, Source};

const WIDTH: usize = 80;

/// Whether the first thing in it is a list with a head in lower case, or with a variable. English may open with a bracket too.
pub(super) fn is_formal(text: &str) -> bool {
    let text: Vec<&str> =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with(';')).collect();
    let is_whole = text.last().is_some_and(|last| last.split(';').next().unwrap_or(last).trim_end().ends_with(')'));
    let has_marks = text.iter().any(|line| line.contains("(*") || line.to_lowercase().contains("?you"));
    text.first().is_some_and(|first| first.starts_with('(')) && (is_whole || has_marks)
}

pub(super) fn number(word: &str) -> Option<f32> {
    word.parse().ok().filter(|own: &f32| own.is_finite() && !word.contains(char::is_alphabetic))
}

/// The lists in these bytes of `source`.
pub(super) fn read(source: &Source, bytes: Range<usize>, names: &Names) -> Result<Vec<Form>> {
    let error =
        |span, message: &str, help: &str| Diagnostic::error(message).at(&source.name, &source.text, span).help(help);
    let (mut open, mut parts): (Vec<(usize, Vec<Form>)>, Vec<Form>) = Default::default();
    let mut rest = source.text[bytes.clone()].trim_start();
    while let Some(first) = rest.chars().next() {
        let start = bytes.end - rest.len();
        let mut span = start..start + first.len_utf8();
        let shape = match first {
            ';' => {
                span.end = start + rest.find('\n').unwrap_or(rest.len());
                None
            }
            '(' if open.len() > 2 * MOST_DEPTH => return Err(too_deep().at(&source.name, &source.text, span)),
            '(' => {
                open.push((start, std::mem::take(&mut parts)));
                None
            }
            ')' => {
                let (from, outer) =
                    open.pop().ok_or_else(|| error(span.clone(), "this bracket was never opened", "remove it"))?;
                span.start = from;
                Some(Shape::List(std::mem::replace(&mut parts, outer)))
            }
            _ if first == '|' || is_quote(first) => {
                let (text, length) = quoted(rest).ok_or_else(|| error(span.clone(), "this has no end", "close it"))?;
                span.end = start + length;
                Some(if first == '|' { named(text, names) } else { Shape::Text(text) })
            }
            _ => {
                let word = rest.split(is_delimiter).next().unwrap_or(rest);
                span.end = start + word.len();
                Some(match (word.strip_prefix('?').filter(|own| !own.is_empty()), number(word)) {
                    (Some(name), _) => Shape::Var(name.to_lowercase()),
                    (_, Some(number)) => Shape::Number(number),
                    _ if parts.is_empty() => Shape::Symbol(word.to_lowercase()),
                    _ => named(word.to_owned(), names),
                })
            }
        };
        rest = source.text[span.end..bytes.end].trim_start();
        parts.extend(shape.map(|shape| Form { shape, span }));
    }
    match open.pop() {
        Some((start, _)) => Err(error(start..start + 1, "this bracket is never closed", "add a \")\"")),
        None => Ok(parts),
    }
}

fn named(word: String, names: &Names) -> Shape {
    let named = names.get(&word).filter(|own| !own.is_shared).and_then(|own| names.of(own.thing));
    named.map_or_else(|| Shape::Symbol(word.to_lowercase()), |own| Shape::Thing(own.thing, own.name.clone()))
}

/// What is between the mark that `text` opens with and the next, and how long that is with both.
fn quoted(text: &str) -> Option<(String, usize)> {
    let (mut chars, mut inside) = (text.char_indices(), String::new());
    let first = chars.next()?.1;
    loop {
        match chars.next()? {
            (_, '\\') => inside.push(chars.next()?.1),
            (at, last) if last == first || (!first.is_ascii() && is_quote(last)) => {
                return Some((inside, at + last.len_utf8()));
            }
            (_, other) => inside.push(if other.is_control() { ' ' } else { other }),
        }
    }
}

/// A list that is too long has each command in it on a line of its own.
pub(super) fn write(form: &Form, indent: usize) -> String {
    let line = form.to_string();
    let Some((head, args)) = form.split().filter(|own| indent + line.len() > WIDTH && !own.1.is_empty()) else {
        return line;
    };
    let kept = match head {
        "before" | "or" | "any-of" | "together" | "during" => 0,
        "if" | "until" | "define" | "for-each" | "repeat" | "for" | "limit" | "try" | "afterwards" | "at-once" => {
            args.len() - 1
        }
        _ => return line,
    };
    let first: String = args[..kept].iter().map(|own| format!(" {own}")).collect();
    let rest: String =
        args[kept..].iter().map(|own| format!("\n{}{}", " ".repeat(indent + 2), write(own, indent + 2))).collect();
    format!("({head}{first}{rest})")
}
