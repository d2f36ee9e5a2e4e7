//! Makes the names of an ontology into ones that the language can read.

use std::collections::BTreeMap;

use base::Diagnostic;
use base::spelling::squash;
use formats::owl::{Iri, Owl, THING, is_built_in, split};
use program::Ontology;

use crate::library::LIBRARIES;
use crate::load::meaning::words::words;

/// As the name of a kind, each would be read as a word of the language.
const RESERVED: [&str; 8] = ["and", "or", "not", "number", "text", "moderator", "random", "nearest"];
/// A line of the language has a bounded length.
const MOST_WORDS: usize = 12;

/// `fire_door` is `FireDoor`.
pub(crate) fn capitalised(name: &str) -> String {
    let capital = |word: &str| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect::<String>()
    };
    words(name).into_iter().map(capital).collect()
}

fn kind_name(name: &str) -> String {
    match capitalised(name) {
        name if !name.starts_with(char::is_alphabetic) => format!("Kind{name}"),
        name if RESERVED.contains(&name.to_lowercase().as_str()) => format!("{name}Kind"),
        name => name,
    }
}

/// `hasBaseOf` is "has base of". A number cannot be a word by itself, and joins the one before it.
pub(super) fn lower_case(name: &str) -> String {
    let mut all = String::new();
    for word in words(name).into_iter().take(MOST_WORDS) {
        match (all.is_empty(), word.starts_with(char::is_alphabetic)) {
            (true, false) => all.push('n'),
            (false, true) => all.push(' '),
            _ => {}
        }
        all.push_str(&word.to_lowercase());
    }
    if all.is_empty() { "unnamed".to_owned() } else { all }
}

/// What tells the terms of this namespace from others: `bot`, for `https://w3id.org/bot#Zone`.
pub(super) fn qualifier(iri: &str) -> String {
    let parts = split(iri).0.rsplit(['/', ':']).filter_map(|part| part.split('.').next());
    parts.into_iter().find(|part| part.starts_with(char::is_alphabetic)).unwrap_or("other").to_owned()
}

/// The names in slots, after kinds and after "let". Were one also the word for a value, as `isDoor` would make "door",
/// a line of the library could be read in two ways.
pub(super) fn library_variables<'a>() -> impl Iterator<Item = &'a str> {
    let lines =
        LIBRARIES.into_iter().flat_map(|(_, text)| text.lines()).filter_map(|line| line.split(['#', '"']).next());
    lines.flat_map(|line| {
        let pairs = line.split_whitespace().zip(line.split_whitespace().skip(1));
        let names = pairs.filter(|(before, name)| {
            name.starts_with('<')
                || *before == "let"
                || before.starts_with(char::is_uppercase) && !before.ends_with('>')
        });
        names.map(|(_, name)| name.trim_matches(|c: char| !c.is_alphanumeric()))
    })
}

/// A class with the name of a `declared` kind is that kind. Of other classes with one name, only the first keeps it.
pub(super) fn of_classes(owl: &Owl, declared: &Ontology, problems: &mut Vec<Diagnostic>) -> BTreeMap<Iri, String> {
    let declared: BTreeMap<_, _> = declared.kinds.rows().iter().map(|kind| (squash(&kind.name), &kind.name)).collect();
    let mut iris: Vec<&Iri> = owl.classes.keys().filter(|iri| !is_built_in(iri)).collect();
    let home = owl.iri.as_deref().unwrap_or_default().trim_end_matches(['#', '/']);
    iris.sort_by_key(|iri| split(iri).0 != home);

    let mut names = BTreeMap::from([(THING.to_owned(), "Thing".to_owned())]);
    let (mut owners, mut clashes) = (BTreeMap::<String, &Iri>::new(), Vec::new());
    for iri in iris {
        let name = kind_name(&owl.name(iri));
        let owner = *owners.entry(squash(&name)).or_insert(iri);
        match declared.get(&squash(&name)) {
            Some(&own) => _ = names.insert(iri.clone(), own.clone()),
            None if owner == iri => _ = names.insert(iri.clone(), name),
            None if owl.classes[iri].equivalents.contains(owner) => _ = names.insert(iri.clone(), names[owner].clone()),
            None => clashes.push((iri, name, owner)),
        }
    }
    for (iri, name, owner) in clashes {
        let stem = if split(iri).0 == split(owner).0 { name.clone() } else { kind_name(&qualifier(iri)) + &name };
        let mut candidates = [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}{number}")));
        let free = candidates.find(|own| !owners.contains_key(&squash(own))).unwrap_or(stem.clone());
        problems.push(
            (owl.classes[iri]
                .place
                .warning(format!("{owner} is already the kind {name}, so {iri} is the kind {free}")))
            .help("if they are the same, make them equivalent"),
        );
        owners.insert(squash(&free), iri);
        names.insert(iri.clone(), declared.get(&squash(&free)).map_or(free, |&own| own.clone()));
    }
    names
}
