//! Where the plan, the cast and the manifest may name what the `.play` files do, so that it is found and renamed there too.

use std::ops::Range;
use std::rc::Rc;

use base::spelling::squash;
use lang::editing::{Outside, Presence};
use protocol::editing::{Job, Sort};

use super::texts::Text;

type Found = Vec<(Range<usize>, Sort, Presence)>;

pub(super) fn names(own: &Text) -> Vec<Outside> {
    let found = match own.job {
        Job::Plan => of_plan(&own.text),
        Job::Cast => of_cast(&own.text),
        Job::Manifest => of_manifest(&own.text),
        Job::Play | Job::Library => return Vec::new(),
    };
    let (file, mut line, mut counted): (Rc<str>, _, _) = (own.file.as_str().into(), 1, 0);
    let outside = |(bytes, sort, presence): (Range<usize>, _, _)| {
        line += own.text[std::mem::replace(&mut counted, bytes.start)..bytes.start].matches('\n').count();
        Outside { file: file.clone(), line, text: own.text[bytes.clone()].to_owned(), bytes, sort, presence }
    };
    found.into_iter().map(outside).collect()
}

/// What is between each pair of double quotes, in JSON or TOML.
fn strings(text: &str) -> Vec<Range<usize>> {
    let (mut all, mut start, mut is_escaped) = (Vec::new(), None, false);
    for (at, byte) in text.bytes().enumerate() {
        match (byte, start) {
            (b'"', None) => start = Some(at + 1),
            (b'"', Some(from)) if !is_escaped => all.extend(start.take().map(|_| from..at)),
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    all
}

/// What a value may be, by its column or its key.
fn value(key: &str, bytes: Range<usize>) -> Found {
    let (sort, presence) = match squash(key).as_str() {
        "name" => (Sort::Thing, Presence::Declaration),
        "class" | "kind" => (Sort::Kind, Presence::Use),
        "role" | "reservedfor" => (Sort::Role, Presence::Use),
        "model" => (Sort::Model, Presence::Use),
        "type" | "group" | "family" | "count" | "x" | "y" | "level" => return Vec::new(),
        _ => (Sort::Thing, Presence::Use),
    };
    vec![(bytes, sort, presence)]
}

fn of_plan(text: &str) -> Found {
    let (mut found, mut key) = (Found::new(), "");
    for bytes in strings(text) {
        if text[bytes.end + 1..].trim_start().starts_with(':') {
            key = &text[bytes.clone()];
            found.push((bytes, Sort::Quality, Presence::Use));
        } else {
            found.extend(value(key, bytes));
        }
    }
    found
}

fn of_manifest(text: &str) -> Found {
    let (mut found, mut offset, mut is_setting) = (Found::new(), 0, false);
    for line in text.split_inclusive('\n') {
        let start = offset;
        offset += line.len();
        is_setting = line.trim().strip_prefix('[').map_or(is_setting, |own| own.starts_with("settings"));
        let Some((key, _)) = line.split_once('=').filter(|own| !own.0.contains('#')) else { continue };
        let quoted =
            strings(line).into_iter().find(|own| own.start > key.len()).map(|own| start + own.start..start + own.end);
        found.extend(
            is_setting.then(|| (trimmed(text, start..start + key.len()), Sort::Setting, Presence::Declaration)),
        );
        let sort = match key.trim() {
            _ if is_setting => Sort::Thing,
            "script" => Sort::Script,
            "kind" => Sort::Kind,
            _ => continue,
        };
        found.extend(quoted.map(|own| (own, sort, Presence::Use)));
    }
    found
}

fn trimmed(text: &str, bytes: Range<usize>) -> Range<usize> {
    let is_padding = |c: char| c.is_whitespace() || c == '"';
    let start = bytes.end - text[bytes.clone()].trim_start_matches(is_padding).len();
    start..start + text[bytes].trim_matches(is_padding).len()
}

fn of_cast(text: &str) -> Found {
    let is_column = |cell: &str| ["name", "kind", "count", "location", "role", "x"].contains(&squash(cell).as_str());
    let Ok(table) = formats::cast::read("", text, is_column) else { return Found::new() };
    let header: usize = text.split_inclusive('\n').take(table.header.line - 1).map(str::len).sum();
    let first = text[header..].lines().next().unwrap_or_default();
    let separator = [',', ';', '\t'].into_iter().rev().max_by_key(|&own| first.matches(own).count()).unwrap_or(',');
    let (mut found, mut start, mut column, mut is_quoted, mut is_header) = (Found::new(), header, 0, false, true);
    for (at, letter) in text.char_indices().skip_while(|own| own.0 < header).chain([(text.len(), '\n')]) {
        is_quoted ^= letter == '"';
        // Places that someone knows have a bar between them.
        if letter != '|' && (is_quoted || (letter != separator && letter != '\n')) {
            continue;
        }
        let cell = trimmed(text, std::mem::replace(&mut start, at + 1)..at);
        match table.header.cells.get(column).filter(|_| !cell.is_empty()) {
            Some(_) if is_header => found.push((cell, Sort::Quality, Presence::Use)),
            Some(_) if text[cell.clone()].starts_with('$') => {
                found.push((cell.start + 1..cell.end, Sort::Setting, Presence::Use))
            }
            Some(key) => found.extend(value(key, cell)),
            None => {}
        }
        (column, is_header) =
            if letter == '\n' { (0, false) } else { (column + usize::from(letter != '|'), is_header) };
    }
    found
}
