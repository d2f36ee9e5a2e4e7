//! Reads the phrase in a declaration's first line, such as `evacuate <p: Patient> to <safe: Refuge>`.

use std::slice;

use program::{Ontology, Part, Phrase, Slot, Type};

use super::kinds::{plain_type, unknown_kind, without_article};
use crate::lexer::{Class, Token};
use crate::outline::{Line, Result, split, split_off};
use crate::reader::sieve;

/// A slot with no type takes any thing. Also returns the name of each such slot.
pub(crate) fn read<'a>(
    ontology: &Ontology,
    line: &Line,
    tokens: &'a [Token],
) -> Result<(Phrase, Vec<Option<&'a Token>>)> {
    let mut phrase = Phrase::default();
    let mut untyped = Vec::new();
    let mut rest = tokens;
    while let [first, tail @ ..] = rest {
        if first.is_word() || first.is("'s") || matches!(first.class, Class::Number(_)) {
            phrase.parts.push(Part::Word(first.text.clone()));
            rest = tail;
            continue;
        }
        let slot = split(tail, ">").filter(|_| first.is("<")).map(|(inside, tail)| (split_off(inside, ":"), tail));
        let Some((([name], type_tokens), tail)) = slot else {
            let error = line.error(slice::from_ref(first), format!("a phrase cannot have \"{}\" here", first.text));
            return Err(error.help("a phrase is words and slots, like: evacuate <p: Patient>"));
        };
        if phrase.slots.iter().any(|slot| slot.name == name.lower) {
            let message = format!("two slots are called \"{}\"", name.text);
            return Err(line.error(slice::from_ref(name), message).help("rename one"));
        }
        let value_type =
            type_tokens.map_or(Ok(Type::Thing(ontology.core.thing)), |tokens| slot_type(ontology, line, tokens))?;
        untyped.push(type_tokens.is_none().then_some(name));
        phrase.parts.push(Part::Slot(phrase.slots.len()));
        phrase.slots.push(Slot { name: name.lower.clone(), value_type });
        rest = tail;
    }
    if phrase.parts.len() == phrase.slots.len() {
        return Err(line
            .error(tokens, "a phrase needs at least one word")
            .help("write it like: evacuate <p: Patient>"));
    }
    phrase.sieve = sieve::of_phrase(&phrase);
    Ok((phrase, untyped))
}

/// A phrase that is declared here, so that every slot must say what it takes.
pub(crate) fn read_typed(ontology: &Ontology, line: &Line, tokens: &[Token]) -> Result<Phrase> {
    let (phrase, untyped) = read(ontology, line, tokens)?;
    match untyped.into_iter().flatten().next() {
        None => Ok(phrase),
        Some(name) => Err(line
            .error(slice::from_ref(name), format!("it is not clear what \"{}\" stands for", name.text))
            .help(format!("give its kind, like <{}: Person>", name.text))),
    }
}

pub(crate) fn slot_type(ontology: &Ontology, line: &Line, tokens: &[Token]) -> Result<Type> {
    match (plain_type(tokens), without_article(tokens)) {
        (Some(plain), _) => Ok(plain),
        (None, [of @ .., last]) if last.is("quality") && ontology.kind_named("quality").is_none() => {
            let wanted = if of.is_empty() { Type::Number } else { slot_type(ontology, line, of)? };
            let qualities = ontology.qualities.rows().iter().filter(|quality| quality.value_type == wanted);
            Ok(Type::Choice(qualities.filter_map(|quality| ontology.words.find(&quality.name)).collect()))
        }
        // Its choices are filled in once all facts and concepts are declared.
        (None, [word]) if word.is("relation") && ontology.kind_named("relation").is_none() => Ok(Type::OPEN),
        (None, [kind]) => {
            let known = ontology.names_of_kinds_of(ontology.core.thing);
            ontology.kind_named(&kind.text).map(Type::Thing).ok_or_else(|| unknown_kind(line, kind, known))
        }
        _ => Err(line
            .error(tokens, "a slot takes a kind, a number, text, a quality or a relation")
            .help("write it like: <p: Patient>")),
    }
}

/// `evacuate <patient> to <refuge>`
pub(crate) fn show(ontology: &Ontology, phrase: &Phrase) -> String {
    phrase.filled(|slot| match phrase.slots[slot].value_type {
        Type::Thing(kind) if kind != ontology.core.thing => format!("<{}>", ontology.kinds[kind].name.to_lowercase()),
        _ => format!("<{}>", phrase.slots[slot].name),
    })
}

/// One of the language's own, such as `go to <somewhere>`. The name of each slot says what it takes.
pub(crate) fn built_in(ontology: &Ontology, text: &str) -> Phrase {
    let (core, mut phrase) = (&ontology.core, Phrase::default());
    for word in text.split(' ') {
        let Some(name) = word.strip_prefix('<').and_then(|own| own.strip_suffix('>')) else {
            phrase.parts.push(Part::Word(word.to_owned()));
            continue;
        };
        let value_type = match name {
            "number" | "metres" => Type::Number,
            "words" => Type::Text,
            "value" => Type::OPEN,
            "gate" => Type::Thing(core.gate),
            "place" => Type::Thing(core.place),
            "someone" | "you" => Type::Thing(core.actor),
            _ => Type::Thing(core.thing),
        };
        phrase.parts.push(Part::Slot(phrase.slots.len()));
        phrase.slots.push(Slot { name: name.to_owned(), value_type });
    }
    Phrase { sieve: sieve::of_phrase(&phrase), ..phrase }
}
