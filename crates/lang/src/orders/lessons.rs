//! What an actor keeps of its orders: definitions, and things that it is not to do.

use program::{ConceptId, GoalId, Meaning, Synonym, Verb};
use serde::{Deserialize, Serialize};

use super::command::Sentence;
use super::form::Form;
use super::phrasebook::{Dictionary, Entry, Notion, Phrasebook, Sort, open_phrase};

/// One sentence of an order, in the formal notation. It names phrases by their words, so it outlasts an edit of the scenario.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Statement {
    pub(super) form: Form,
    /// Of a definition that was given in English: its words, with `_` for each slot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) wording: Option<String>,
}

impl Statement {
    pub(super) fn new(form: Form) -> Self {
        Self { form, wording: None }
    }

    pub(super) fn sentence(&self) -> Sentence<'_> {
        Sentence::of(&self.form)
    }

    /// What it defines, and the variables of its slots.
    pub(super) fn head(&self) -> Option<(&str, Sort, &[Form])> {
        match self.sentence() {
            Sentence::Define(head, _) => {
                let (name, slots) = head.split()?;
                Some((name, Sort::Step, &slots[usize::from(slots.first().is_some_and(Form::is_you))..]))
            }
            Sentence::Concept(head, _) => head.split().map(|(name, slots)| (name, Sort::Condition, slots)),
            _ => None,
        }
    }

    pub(super) fn defines(&self, entry: &Entry) -> bool {
        self.head()
            .is_some_and(|own| (own.0, own.1, own.2.len()) == (&entry.name, entry.sort, entry.phrase.slots.len()))
    }

    /// The same, but with nothing that points into the text that it was read from.
    pub(super) fn kept(&self) -> Self {
        let mut own = self.clone();
        own.form.change(&mut |form| form.span = 0..0);
        own
    }
}

impl Statement {
    /// Whether it says to wait, with no end.
    pub fn is_bare_wait(&self) -> bool {
        self.sentence().command().is_some_and(|own| own.of("wait").is_some_and(<[Form]>::is_empty))
    }
}

/// Words for a definition that has only a formal name.
fn wording(name: &str, sort: Sort, count: usize) -> String {
    let (subject, count) = if sort == Sort::Condition && count > 0 { ("_ is ", count - 1) } else { ("", count) };
    let slots: String = (0..count).map(|index| if index == 0 { " _" } else { " with _" }).collect();
    format!("{subject}{}{slots}", name.replace(['-', '_', '*'], " ").split_whitespace().collect::<Vec<_>>().join(" "))
}

impl<'a> Dictionary<'a> {
    pub fn new<'s>(book: &'a Phrasebook, statements: impl IntoIterator<Item = &'s Statement>) -> Self {
        let mut dictionary = Self { book, defined: Vec::new() };
        for statement in statements {
            let is_new = dictionary.defined.iter().all(|own| !statement.defines(own));
            if let Some((name, sort, slots)) = statement.head().filter(|_| is_new) {
                dictionary.define(
                    name,
                    sort,
                    &statement.wording.clone().unwrap_or_else(|| wording(name, sort, slots.len())),
                );
            }
        }
        dictionary
    }

    pub fn define(&mut self, name: &str, sort: Sort, wording: &str) {
        let notion = Notion::Defined(self.defined.len());
        self.defined.push(Entry { name: name.to_owned(), sort, phrase: open_phrase(wording), notion });
    }

    /// The definitions as the reader takes them. Their ids count down from the greatest, where no program's reach.
    pub fn synonyms(&self) -> Vec<Synonym> {
        let synonym = |(index, own): (u32, &Entry)| Synonym {
            phrase: own.phrase.clone(),
            meaning: match own.sort {
                Sort::Step => Meaning::Verb(Verb::Goal(GoalId(u32::MAX - index))),
                _ => Meaning::Concept(ConceptId(u32::MAX - index)),
            },
            order: (0..own.phrase.slots.len()).collect(),
            is_library: false,
        };
        (0..).zip(&self.defined).map(synonym).collect()
    }

    /// A manner of walking has a phrase for each number of slots.
    pub fn meaning(&self, meaning: Meaning, slots: usize) -> Option<&Entry> {
        let defined = match meaning {
            Meaning::Verb(Verb::Goal(GoalId(id))) | Meaning::Concept(ConceptId(id)) => {
                self.defined.get((u32::MAX - id) as usize)
            }
            _ => None,
        };
        defined.or_else(|| {
            self.entries().find(|own| own.notion == Notion::Declared(meaning) && own.phrase.slots.len() == slots)
        })
    }
}

/// Takes in one sentence. Fails if it takes back something that is not there.
pub(super) fn learn(lessons: &mut Vec<Statement>, statement: &Statement) -> Result<(), &'static str> {
    let count = lessons.len();
    match statement.sentence() {
        Sentence::Define(..) | Sentence::Concept(..) | Sentence::Never(..) if !lessons.contains(statement) => {
            lessons.push(statement.clone());
        }
        Sentence::Forget(name) => {
            lessons.retain(|own| own.head().is_none_or(|own| own.0 != name));
            return if lessons.len() < count { Ok(()) } else { Err("no order has defined that") };
        }
        Sentence::Allow(allowed) => {
            lessons.retain(
                |own| !matches!(own.sentence(), Sentence::Never(ban, _) if allowed.is_none_or(|own| lifts(own, ban))),
            );
            return if lessons.len() < count || allowed.is_none() {
                Ok(())
            } else {
                Err("no standing order is worded so")
            };
        }
        _ => {}
    }
    Ok(())
}

/// Leave to come near a thing is for any distance.
fn lifts(allowed: &Form, ban: &Form) -> bool {
    allowed == ban || allowed.of("within").zip(ban.of("within")).is_some_and(|(a, b)| a.last() == b.last())
}

/// Those of `lessons` that `statements` rest on, in their order. All that forbid something are among them.
pub(super) fn needed<'s>(lessons: &'s [Statement], statements: &'s [Statement]) -> Vec<&'s Statement> {
    let is_wanted = |own: &Statement| own.head().is_none() || statements.contains(own);
    let mut are_needed: Vec<bool> = lessons.iter().map(is_wanted).collect();
    let mut pending: Vec<&Statement> = lessons.iter().filter(|own| is_wanted(own)).collect();
    pending.extend(statements.iter().filter(|own| own.sentence().command().is_some()));
    while let Some(statement) = pending.pop() {
        statement.form.visit(&mut |form| {
            let Some((name, _)) = form.split() else { return };
            for (lesson, is_needed) in lessons.iter().zip(&mut are_needed) {
                if !*is_needed && lesson.head().is_some_and(|own| own.0 == name) {
                    *is_needed = true;
                    pending.push(lesson);
                }
            }
        });
    }
    lessons.iter().zip(are_needed).filter(|own| own.1).map(|own| own.0).collect()
}
