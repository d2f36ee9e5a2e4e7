//! Lays a file out in the one usual way. It changes spaces, blank lines and closing colons, and nothing else.

use std::collections::BTreeMap;

use base::Diagnostic;

use super::marks::lexed;
use crate::lexer::{Class, Token};
use crate::outline::{Line, Rank, Source, indentation, parse};

const INDENT: &str = "    ";

/// It fails if a line cannot be read, since it is then not known what belongs to what.
pub fn format(file: &str, text: &str) -> Result<String, Vec<Diagnostic>> {
    let mut problems = Vec::new();
    let roots = parse(Source::new(file, text), Rank::Own, &mut problems);
    if !problems.is_empty() {
        return Err(problems);
    }
    let (mut code, mut pending) = (BTreeMap::new(), Vec::from_iter(roots.iter().map(|own| (own, 0))));
    while let Some((line, depth)) = pending.pop() {
        code.insert(line.number, (line, depth));
        pending.extend(line.children.iter().map(|own| (own, depth + 1)));
    }
    // The lines that are open: how far each was indented, and is now.
    let (mut out, mut open, mut offset, mut is_apart) = (String::new(), Vec::<(usize, usize)>::new(), 0, false);
    let mut order_end = 0;
    let lines: Vec<&str> = text.split('\n').collect();
    for (index, &own) in lines.iter().enumerate() {
        let (start, indent) = (offset, indentation(own));
        offset += own.len() + 1;
        if own.trim().is_empty() {
            is_apart = !out.is_empty();
            continue;
        }
        out += if std::mem::take(&mut is_apart) { "\n" } else { "" };
        let (depth, body) = match (code.get(&(index + 1)), open.last()) {
            (Some(&(line, depth)), _) => {
                open.truncate(depth);
                open.push((indent, depth));
                order_end = line.verbatim.as_ref().map_or(0, |own| own.end);
                (depth, respaced(line, own, start))
            }
            // An order has a layout of its own, which moves as a whole.
            (None, Some(&(above, depth))) if start < order_end => {
                (depth, " ".repeat(indent.saturating_sub(above)) + own.trim())
            }
            (None, _) => {
                let next = code.range(index + 1..).next().map(|(&number, own)| (indentation(lines[number - 1]), own.1));
                (depth_of_comment(indent, next.unwrap_or_default(), &open), own.trim().to_owned())
            }
        };
        // One that would fall under an order would become a part of it.
        let is_after_order = order_end > 0 && start >= order_end && !code.contains_key(&(index + 1));
        let depth = open.last().filter(|_| is_after_order).map_or(depth, |own| depth.min(own.1));
        out.extend([&INDENT.repeat(depth), &body, "\n"]);
    }
    Ok(out)
}

/// It goes with the next line, unless it is further in than that, and so ends a block above.
fn depth_of_comment(indent: usize, next: (usize, usize), open: &[(usize, usize)]) -> usize {
    match open.iter().rfind(|own| own.0 <= indent) {
        _ if indent == 0 => 0,
        Some(&(above, depth)) if indent > next.0 => {
            (depth + usize::from(indent > above && above == open[open.len() - 1].0)).max(next.1)
        }
        _ => next.1,
    }
}

fn respaced(line: &Line, text: &str, offset: usize) -> String {
    let piece = |from: usize, to: usize| &text[from - offset..to - offset];
    let (mut out, mut last): (String, Option<&Token>) = (String::new(), None);
    // "isn't" is two tokens in one place.
    for token in line.tokens.chunk_by(|a, b| a.span == b.span).map(|own| &own[0]) {
        let has_gap = last.is_some_and(|last| is_spaced(last, token));
        out.extend([if has_gap { " " } else { "" }, piece(token.span.start, token.span.end)]);
        last = Some(token);
    }
    let (end, line_end) = (last.map_or(offset, |own| own.span.end), offset + text.len());
    if let Some(order) = &line.verbatim {
        return format!("{out}: {}", piece(order.start, line_end).trim()).trim_end().to_owned();
    }
    let comment = lexed(text, offset).1.unwrap_or(line_end);
    let tail = piece(end, comment);
    let marks: String = tail.split_whitespace().collect();
    out += if line.children.is_empty() { &marks } else { ":" };
    if comment < line_end {
        // Comments that have been lined up stay so.
        let gap = tail.len() - tail.trim_end_matches(' ').len();
        out.extend([&" ".repeat(gap.max(2)), piece(comment, line_end).trim_end()]);
    }
    out
}

fn is_spaced(left: &Token, right: &Token) -> bool {
    let is_stop = |token: &Token| token.is(",") || token.is(";") || token.is(":");
    match () {
        () if left.is("->") || right.is("->") => true,
        () if is_stop(right) || right.is(")") || left.is("(") => false,
        // A name may have one among its figures, as "Bay 1,2" does.
        () if is_stop(left) && !matches!(right.class, Class::Number(_)) => true,
        () => left.span.end < right.span.start,
    }
}
