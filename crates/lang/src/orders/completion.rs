//! What could come next in a half-typed order.

use std::rc::Rc;

use base::spelling::{bare, second_person};
use program::{Meaning, Part, Phrase, Type};

use super::english::variable;
use super::parse::Parser;
use super::phrasebook::{Notion, Sort};
use super::{Tutor, check_length, spoken};
use crate::outline::Source;

const MOST_COMPLETIONS: usize = 100;
/// A completion may take the place of so many words, and a clause begin so far back.
const LONGEST_FRAGMENT: usize = 4;
const LONGEST_CLAUSE: usize = 24;
const OPENINGS: [&str; 13] = [
    "if",
    "until",
    "first",
    "either",
    "when",
    "for each",
    "wait",
    "wait until",
    "achieve",
    "do not",
    "define",
    "stop",
    "carry on",
];

/// Words that can take the place of the end of an order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The byte from which they do.
    pub start: usize,
    pub text: String,
}

impl Tutor<'_> {
    /// For the bytes of `source` from `start` on. Those that finish most of what has been typed come first.
    pub fn complete(self, source: &Source, start: usize) -> Vec<Completion> {
        let (text, mut words, mut all) = (&source.text, self.program.ontology.words.clone(), Vec::new());
        // A line cannot be empty.
        let padded = Rc::new(Source::new("", format!("{text}\n.")));
        let line = check_length(source, start..text.len()).and_then(|()| spoken(&padded, start..padded.text.len()));
        let Ok(Some(line)) = line else { return all };
        self.intern(&line, &mut words);
        let (mut parser, count) = (Parser::new(self, &words, &line), line.tokens.len() - 1);
        drop(parser.statements());
        parser.attempts.retain(|own| own.0 <= count);
        let is_word_over = !text.ends_with(char::is_alphanumeric);
        for cut in count.saturating_sub(LONGEST_FRAGMENT)..count + usize::from(is_word_over) {
            let start = line.tokens[cut].span.start.min(text.len());
            let typed = bare(&text[start..]);
            let goes_on = |own: &String| {
                let is_at_gap = || own.match_indices(' ').any(|(at, _)| bare(&own[..at]) == typed);
                bare(own).starts_with(&typed)
                    && if is_word_over { cut == count || is_at_gap() } else { bare(own) != typed }
            };
            if cut == count || line.tokens[cut].is_word() {
                all.extend(
                    parser.sequels(cut, true).into_iter().filter(goes_on).map(|text| Completion { start, text }),
                );
            }
            let mut seen = indexmap::IndexSet::new();
            all.retain(|own: &Completion| seen.insert(text[..own.start].to_lowercase() + &own.text.to_lowercase()));
        }
        all.truncate(MOST_COMPLETIONS);
        all
    }
}

impl Parser<'_> {
    /// All that could come in place of the token with this index. It must have tried to read so far.
    pub(super) fn sequels(&self, index: usize, has_keywords: bool) -> Vec<String> {
        let (program, mut all) = (self.glossary.program, Vec::new());
        let mut attempts: Vec<_> =
            self.attempts.iter().filter(|own| (own.0..own.0 + LONGEST_CLAUSE).contains(&index)).collect();
        attempts.dedup();
        for &(start, sort) in attempts.into_iter().rev().take(8) {
            let tokens = &self.line.tokens[start..index];
            let is_of_sort = |own| {
                matches!(
                    (own, sort),
                    (Meaning::Verb(_), Sort::Step) | (Meaning::Concept(_) | Meaning::Relation(_), Sort::Condition)
                )
            };
            let synonyms = program.synonyms.iter().filter(|own| is_of_sort(own.meaning)).map(|own| &own.phrase);
            let entries =
                self.dictionary.entries().filter(|own| own.sort == sort && !matches!(own.notion, Notion::Compare(_)));
            let phrases: Vec<&Phrase> = entries.map(|own| &own.phrase).chain(synonyms).collect();
            let mut slots = Vec::new();
            for phrase in phrases {
                for next in self.reader(tokens, sort == Sort::Step, false).sequels(phrase, &self.scope) {
                    match phrase.parts[next] {
                        Part::Slot(slot) if !slots.contains(&&phrase.slots[slot].value_type) => {
                            slots.push(&phrase.slots[slot].value_type)
                        }
                        Part::Slot(_) => {}
                        Part::Word(_) => all.push(words_from(phrase, next, matches!(tokens, [only] if only.is("you")))),
                    }
                }
            }
            all.extend((sort == Sort::Condition && tokens.is_empty()).then(|| "you".to_owned()));
            slots.into_iter().for_each(|own| self.list_nouns(own, &mut all));
            let reader = self.reader(tokens, sort == Sort::Step, false);
            let keywords: &[&str] = match sort {
                _ if !has_keywords => &[],
                Sort::Step if tokens.is_empty() => &OPENINGS,
                Sort::Step if reader.opening_steps(&self.scope).iter().any(|own| own.length == tokens.len()) => {
                    &["then", "until", "if", "while"]
                }
                Sort::Condition
                    if reader.opening_conditions(&self.scope).iter().any(|own| own.length == tokens.len()) =>
                {
                    &["and", "or", "then"]
                }
                _ => &[],
            };
            all.splice(..0, keywords.iter().map(|&own| own.to_owned()));
        }
        all
    }

    fn list_nouns(&self, wanted: &Type, all: &mut Vec<String>) {
        let (ontology, names) = (&self.glossary.program.ontology, self.glossary.names);
        let wanted = match wanted {
            &Type::Thing(kind) => kind,
            _ if *wanted == Type::OPEN => ontology.core.thing,
            Type::Choice(words) => return all.extend(words.iter().map(|&own| ontology.words.text(own).to_owned())),
            _ => return,
        };
        let (things, mut kinds) = (names.all().filter(|own| ontology.is_a(own.kind, wanted)), Vec::new());
        all.extend(self.scope.named().map(|own| own.0).filter(|own| own.len() == 1).map(variable));
        for named in things {
            kinds.extend((!kinds.contains(&named.kind)).then_some(named.kind));
            all.push(named.name.clone());
        }
        all.extend(kinds.into_iter().map(|own| format!("the nearest {}", ontology.kinds[own].words())));
    }
}

/// Up to its next slot.
fn words_from(phrase: &Phrase, first: usize, is_of_you: bool) -> String {
    let word = |(index, part): (usize, &Part)| match part {
        Part::Word(verb) if index == 1 && is_of_you => Some(second_person(verb)),
        Part::Word(word) => Some(word.clone()),
        Part::Slot(_) => None,
    };
    phrase.parts.iter().enumerate().skip(first).map_while(word).collect::<Vec<_>>().join(" ")
}
