//! The one-line form, `go to the lobby; repeat (wave for 5 s; say "hello")`, as the lines that it stands for.

use super::OPENERS;
use crate::lexer::Token;
use crate::outline::{Line, Result, after};

const MOST_BRACKETS: i32 = 12;

/// `None` if it stands for itself, as most do.
pub(super) fn unfold(line: &Line) -> Result<Option<Vec<Line>>> {
    // One that has been unfolded already may be a lone bracket.
    if !line.children.is_empty() && line.tokens.len() == 1 {
        return Ok(None);
    }
    let mut open = Vec::new();
    for token in line.tokens.iter().filter(|token| token.is("(") || token.is(")")) {
        let token = std::slice::from_ref(token);
        if token[0].is("(") {
            open.push(token);
        } else if open.pop().is_none() {
            return Err(line.error(token, "this bracket closes nothing").help("remove it, or open it"));
        }
        if open.len() as i32 > MOST_BRACKETS {
            return Err(line.error(token, "these brackets are nested too deeply").help("name a part with a goal"));
        }
    }
    match open.pop() {
        Some(token) => Err(line.error(token, "this bracket is never closed").help("close it with a )")),
        None => {
            let is_folded = line.children.is_empty()
                && line.tokens.iter().any(|own| [";", ":", ")"].iter().any(|mark| own.is(mark)));
            Ok(is_folded.then(|| sequence(line, &line.tokens)))
        }
    }
}

/// How much deeper in brackets the tokens after this one are.
fn rise(token: &Token) -> i32 {
    i32::from(token.is("(")) - i32::from(token.is(")"))
}

fn sequence(line: &Line, tokens: &[Token]) -> Vec<Line> {
    let mut depth = 0;
    let pieces = tokens.split(|token| {
        depth += rise(token);
        depth == 0 && token.is(";")
    });
    pieces.filter(|piece| !piece.is_empty()).map(|piece| step(line, piece)).collect()
}

fn step(line: &Line, tokens: &[Token]) -> Line {
    let opens = |words: &&str| after(tokens, words).is_some();
    let is_block = OPENERS.iter().chain(&["otherwise", "else", "on failure", "("]).any(opens);
    let mut unbracketed = tokens.iter().scan(0, |depth, token| {
        *depth += rise(token);
        Some(*depth == 0 && token.is(":"))
    });
    if let Some(colon) = unbracketed.position(|is_colon| is_colon).filter(|&at| is_block && at + 1 < tokens.len()) {
        return line.part(&tokens[..colon], vec![step(line, &tokens[colon + 1..])]);
    }
    let Some(close) = tokens.iter().rposition(|token| token.is(")")).filter(|_| is_block) else {
        return line.part(tokens, Vec::new());
    };
    let mut depth = 0;
    let is_its_opening = |token| {
        depth += rise(token);
        depth == 0
    };
    let open = tokens[..=close].iter().rposition(is_its_opening).unwrap_or(0);
    // In "try wait (1 s + 2 s)" the brackets are the step's own.
    let is_bare = |word| !tokens[0].is(word) || open == 1;
    match &tokens[close + 1..] {
        [] if is_bare("try") && is_bare("meanwhile") => {
            line.part(&tokens[..open.max(1)], sequence(line, &tokens[open + 1..close]))
        }
        rest @ [first, ..] if first.is("for") || first.is("within") => {
            line.part(rest, vec![step(line, &tokens[..=close])])
        }
        _ => line.part(tokens, Vec::new()),
    }
}
