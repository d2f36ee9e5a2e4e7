//! The variables that a line can use.

use program::{KindId, Phrase, Slot, Type, Var};

use super::nouns::RESERVED;
use crate::lexer::Token;

#[derive(Clone, Debug)]
pub(crate) struct Scope {
    /// The kind of `you`, where there is such a one.
    pub you: Option<KindId>,
    /// What the steps here may give back.
    pub output: Option<Type>,
    named: Vec<(String, Var, Type)>,
    /// The first variable that is not in use.
    next: Var,
}

impl Scope {
    pub fn of(you: Option<KindId>) -> Self {
        Self { you, output: None, named: Vec::new(), next: 0 }
    }

    pub fn can_name(token: &Token) -> bool {
        token.is_word() && !RESERVED.contains(&token.lower.as_str())
    }

    /// Its named variables, as the slots of a phrase.
    pub fn slots(&self) -> Vec<Slot> {
        self.named.iter().map(|(name, _, own)| Slot { name: name.clone(), value_type: own.clone() }).collect()
    }

    pub fn addressing(&self, you: KindId) -> Self {
        Self { you: Some(you), ..self.clone() }
    }

    pub fn with_slots(mut self, phrase: &Phrase) -> Self {
        for slot in &phrase.slots {
            self.add(&slot.name, slot.value_type.clone());
        }
        self
    }

    /// The same names, with all the variables of `inner` still set aside.
    pub fn past(&self, inner: &Self) -> Self {
        Self { next: inner.next, ..self.clone() }
    }

    pub fn add(&mut self, name: &str, value_type: Type) -> Var {
        self.named.push((name.to_owned(), self.next, value_type));
        self.add_unnamed()
    }

    pub fn add_unnamed(&mut self) -> Var {
        self.next += 1;
        self.next - 1
    }

    pub fn find(&self, name: &str) -> Option<(Var, &Type)> {
        self.named.iter().rfind(|(own, ..)| own == name).map(|(_, var, value_type)| (*var, value_type))
    }

    pub fn named(&self) -> impl Iterator<Item = (&str, Var)> {
        self.named.iter().map(|(name, var, _)| (name.as_str(), *var))
    }

    /// A mark that [`forget_since`](Self::forget_since) can go back to.
    pub fn mark(&self) -> usize {
        self.named.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        self.named.truncate(mark);
    }
}
