//! The variables that a line can use.

use std::rc::Rc;

use program::{KindId, Node, Phrase, Program, Query, Script, ScriptId, Selection, Slot, Term, Type, Var};

use super::nouns::RESERVED;
use crate::lexer::Token;

#[derive(Clone, Debug)]
pub(crate) struct Scope {
    /// The kind of `you`, where there is such a one.
    pub you: Option<KindId>,
    /// What the steps here may give back.
    pub output: Option<Type>,
    /// Shared, since every reading of a line has its own scope.
    named: Rc<Vec<(String, Var, Type)>>,
    symbols: Rc<[Symbol]>,
    /// In the condition of an `achieve`: its first variable, and the terms that have been compared with "now".
    baselines: Option<(Var, Vec<(Var, Term)>)>,
    /// The first variable that is not in use.
    next: Var,
}

/// A name for several things.
#[derive(Clone, Debug)]
pub(crate) struct Symbol {
    name: String,
    pub kind: KindId,
    /// With none, they are those that the script has bound to the name.
    pub things: Option<Selection>,
}

impl Symbol {
    /// That `var`, which is of its kind, is one of them.
    pub fn filter(&self, var: Var) -> Query {
        match &self.things {
            None => Query::InGroup(Term::Var(var), self.name.as_str().into()),
            Some(things) if things.filter == Query::TRUE => Query::TRUE,
            // Negated twice, so that it is never gone back into: one line may use a symbol several times.
            Some(things) => {
                Query::All(vec![Query::Bind(things.var, Term::Var(var)), things.filter.clone()]).negated().negated()
            }
        }
    }
}

impl Scope {
    pub fn of(you: Option<KindId>) -> Self {
        Self { you, output: None, named: Rc::default(), symbols: Rc::default(), baselines: None, next: 0 }
    }

    /// With the names of a script that has been read.
    pub fn of_script(program: &Program, script: Option<ScriptId>) -> Self {
        let mut scope = Self::of(None);
        if let Some(script) = script.map(|id| &program.scripts[id]) {
            scope.next = script.vars.iter().map(|own| own.1 + 1).max().unwrap_or_default();
            scope.named = Rc::new(script.vars.clone());
            script.groups.iter().for_each(|(name, kind)| scope.add_group(name, *kind));
        }
        scope
    }

    pub fn export(&self, script: &mut Script) {
        script.vars = self.named.to_vec();
        script.groups = self.symbols.iter().map(|own| (own.name.clone(), own.kind)).collect();
    }

    /// A script's.
    pub fn add_group(&mut self, name: &str, kind: KindId) {
        self.symbols =
            self.symbols.iter().cloned().chain([Symbol { name: name.to_owned(), kind, things: None }]).collect();
    }

    pub fn add_symbol(&mut self, name: &str, things: Selection) {
        let symbol = Symbol { name: name.to_owned(), kind: things.kind, things: Some(things) };
        self.symbols = self.symbols.iter().cloned().chain([symbol]).collect();
    }

    pub fn symbol(&self, name: &str) -> Option<&Symbol> {
        self.symbols.iter().rfind(|own| own.name == name)
    }

    /// Those of its own that the query uses.
    pub fn names_in(&self, query: &Query) -> Vec<String> {
        let mut names = Vec::new();
        query.visit(&mut |node| match node {
            Node::Term(Term::Var(var)) => {
                names.extend(self.named.iter().filter(|own| own.1 == *var).map(|own| own.0.clone()))
            }
            Node::Query(Query::InGroup(_, group)) => names.push(group.to_string()),
            _ => {}
        });
        names
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some() || self.symbol(name).is_some()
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

    pub fn with_baselines(&self) -> Self {
        Self { baselines: Some((self.next, Vec::new())), ..self.clone() }
    }

    /// A variable for the present value of `term`. `None` where there is no such thing as one.
    pub fn add_baseline(&mut self, term: &Term) -> Option<Var> {
        let (first, mut is_open) = (self.baselines.as_ref()?.0, false);
        if let Term::Quality(of, _) = term {
            of.visit(&mut |node| is_open |= matches!(node, Node::Term(Term::Var(var)) if *var >= first));
        }
        let var = (!is_open).then(|| self.add_unnamed())?;
        self.baselines.as_mut()?.1.push((var, term.clone()));
        Some(var)
    }

    pub fn take_baselines(&mut self) -> Vec<(Var, Term)> {
        self.baselines.take().map(|own| own.1).unwrap_or_default()
    }

    pub fn add(&mut self, name: &str, value_type: Type) -> Var {
        let var = self.add_unnamed();
        self.rename(name, var, value_type);
        var
    }

    /// Gives a variable that is in use another name, or type.
    pub fn rename(&mut self, name: &str, var: Var, value_type: Type) {
        Rc::make_mut(&mut self.named).push((name.to_owned(), var, value_type));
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

    /// Of variables and of groups.
    #[cfg(feature = "editing")]
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.named().map(|own| own.0).chain(self.symbols.iter().map(|own| own.name.as_str()))
    }

    /// A mark that [`forget_since`](Self::forget_since) can go back to.
    pub fn mark(&self) -> usize {
        self.named.len()
    }

    pub fn forget_since(&mut self, mark: usize) {
        if mark < self.named.len() {
            Rc::make_mut(&mut self.named).truncate(mark);
        }
    }
}
