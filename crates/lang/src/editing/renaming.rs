//! The edits that give something another name, or a phrase other words.

use std::ops::Range;

use base::Diagnostic;
use base::spelling::{second_person, third_person};
use protocol::editing::Sort;

use super::grammar::as_written;
use super::{Index, Occurrence, Presence};
use crate::lexer::{Token, is_quote, tokens};

/// The runs of words before, between and after the slots.
fn runs(wording: &str) -> Vec<Vec<String>> {
    let outside = wording
        .split('<')
        .enumerate()
        .map(|(at, own)| if at == 0 { own } else { own.split_once('>').map_or("", |own| own.1) });
    outside.map(|own| own.split_whitespace().map(str::to_owned).collect()).collect()
}

fn slots(wording: &str) -> Vec<String> {
    wording
        .split('<')
        .skip(1)
        .map(|own| own.split([':', '>']).next().unwrap_or_default().trim().to_lowercase())
        .collect()
}

impl Index {
    /// Why it cannot be renamed, if so.
    pub fn fixity(&self, symbol: usize) -> Option<Diagnostic> {
        let name = &self.symbols[symbol].name;
        if let Some(own) = self.of(symbol).find(|own| own.is_library) {
            let error = Diagnostic::error(format!("\"{name}\" is named in a library, at {}:{}", own.file, own.line));
            return Some(error.help("only what is the scenario's own can be renamed"));
        }
        let is_fixed = self.symbols[symbol].sort == Sort::Library || self.definition(symbol).is_none();
        is_fixed.then(|| Diagnostic::error(format!("\"{name}\" is not declared in a file that can be edited")))
    }

    /// Each has its file, the bytes to replace, and what with. `text_of` gives a file's text.
    pub fn renaming<'t>(
        &self,
        symbol: usize,
        name: &str,
        text_of: impl Fn(&str) -> &'t str,
    ) -> Result<Vec<(String, Range<usize>, String)>, Diagnostic> {
        self.fixity(symbol).map_or(Ok(()), Err)?;
        let (own, name) = (&self.symbols[symbol], name.split_whitespace().collect::<Vec<_>>().join(" "));
        let is_phrase = self.verbs.values().chain(self.statements.values()).any(|&own| own == symbol);
        check(own.sort, &own.wording, &name, is_phrase)?;
        let mut edits = Vec::new();
        for occurrence in self.of(symbol).filter(|own| own.presence != Presence::Implied) {
            let (text, bytes) = (text_of(&occurrence.file), occurrence.bytes());
            let changes = match own.sort {
                _ if is_phrase => reworded(occurrence, text, runs(&own.wording), runs(&name)),
                _ if !occurrence.file.to_lowercase().ends_with(".play") => vec![(bytes, name.clone())],
                _ if text[bytes.clone()].starts_with(is_quote) => vec![(bytes, format!("\"{name}\""))],
                Sort::Thing => vec![(bytes, as_written(&name))],
                Sort::Kind => kind_renamed(text, bytes, &own.name, &name),
                _ => vec![(bytes, name.clone())],
            };
            edits.extend(changes.into_iter().map(|(bytes, text)| (occurrence.file.to_string(), bytes, text)));
        }
        edits.sort_by(|a, b| (&a.0, a.1.start).cmp(&(&b.0, b.1.start)));
        edits.dedup();
        Ok(edits)
    }
}

fn check(sort: Sort, old: &str, new: &str, is_phrase: bool) -> Result<(), Diagnostic> {
    let count = |text: &str| {
        let is_plain = |token: &Token| token.is_word() || token.count().is_some() || token.is("'s");
        tokens(text, 0, false).ok().filter(|all| all.iter().all(is_plain) && !text.contains('#')).map(|all| all.len())
    };
    let help = match sort {
        _ if new.is_empty() => "type one".to_owned(),
        _ if is_phrase && slots(old) != slots(new) => format!("keep its slots, in their order: {old}"),
        _ if is_phrase && runs(old).iter().zip(runs(new)).any(|(old, new)| old.is_empty() != new.is_empty()) => {
            "have words before, between and after the slots just where it has some now".to_owned()
        }
        _ if is_phrase && count(&runs(new).concat().join(" ")).is_some() => return Ok(()),
        Sort::Objective if !new.contains(is_quote) => return Ok(()),
        Sort::Thing if !new.contains(|c| is_quote(c) || ",;|\\".contains(c)) => return Ok(()),
        Sort::Thing | Sort::Objective => "leave out quotes, and any of , ; | and \\".to_owned(),
        Sort::Kind | Sort::Variable | Sort::Setting if count(new) != Some(1) => "use one word".to_owned(),
        _ if count(new).is_some() => return Ok(()),
        _ => "use only words and numbers".to_owned(),
    };
    Err(Diagnostic::error(format!("\"{new}\" cannot be its name")).help(help))
}

/// A plural stays one, and the article before it is made to fit.
fn kind_renamed(text: &str, bytes: Range<usize>, old: &str, new: &str) -> Vec<(Range<usize>, String)> {
    let name = if text[bytes.clone()].eq_ignore_ascii_case(old) { new.to_owned() } else { third_person(new) };
    let article = [" a ", " an "].into_iter().find(|own| text[..bytes.start].ends_with(own));
    vec![article.map_or((bytes.clone(), name.clone()), |own| {
        (bytes.start + 1 - own.len()..bytes.end, base::spelling::with_article(&name))
    })]
}

fn reworded(own: &Occurrence, text: &str, old: Vec<Vec<String>>, new: Vec<Vec<String>>) -> Vec<(Range<usize>, String)> {
    // From the end, since an activity is said with or without an "is" before it.
    let (mut pieces, mut edits) = (&own.pieces[..], Vec::new());
    for (old, mut new) in old.into_iter().zip(new).rev().filter(|own| !own.0.is_empty()) {
        let (rest, run) = pieces.split_at(pieces.len().saturating_sub(old.len()));
        pieces = rest;
        let Some((first, last)) = run.first().zip(run.last()).filter(|_| old != new) else { continue };
        let written = text[first.clone()].to_lowercase();
        if old[0] == new[0] && run.len() > 1 && new.len() > 1 {
            // A "not" may stand after the verb.
            edits.push((run[1].start..last.end, new[1..].join(" ")));
            continue;
        } else if written != old[0].to_lowercase() {
            new[0] = if written == second_person(&old[0]) { second_person(&new[0]) } else { third_person(&new[0]) };
        }
        match run.get(1).map(|second| text[first.end..second.start].trim()).filter(|own| !own.is_empty()) {
            Some(not) if ["is", "are", "has", "have", "can"].contains(&new[0].as_str()) => {
                new.insert(1, not.to_owned())
            }
            Some(_) => {
                new[0] = format!("{} not {}", if written == old[0] { "does" } else { "do" }, second_person(&new[0]))
            }
            None => {}
        }
        edits.push((first.start..last.end, new.join(" ")));
    }
    edits
}
