//! Whole sentences: definitions, standing orders, and commands with when they are to begin.

use base::Severity;
use base::spelling::third_person;
use indexmap::IndexSet;
use program::Type;

use super::commands::COURTESIES;
use super::{PRONOUNS, Parser};
use crate::lexer::{Class, Token};
use crate::orders::Statement;
use crate::orders::command::is_head;
use crate::orders::form::{Form, Shape, YOU, is_nameless};
use crate::orders::phrasebook::{Sort, formal_name, open_phrase};
use crate::outline::{Result, name};

const LATER: &str = "and then|then|afterwards|afterward|after that|and after that|next|finally|when you are done|\
    when you have finished|when you are finished|when you finish";
pub(super) const AT_ONCE: &str = "at once|immediately|right away|right now|urgently";
const ALL_RULES: &str = "standing orders|rules|constraints|restrictions";

/// What comes between "Define" and "as".
struct Head {
    wording: String,
    slots: Vec<Form>,
    sort: Sort,
    /// The index of the token after the "as".
    end: usize,
}

impl Parser<'_> {
    pub fn statements(&mut self) -> Result<Vec<Statement>> {
        // A definition may use one that comes after it.
        for (index, _) in self.line.tokens.iter().enumerate().filter(|(_, own)| own.is("define") || own.is("redefine"))
        {
            if let Ok(head) = self.head(index + 1) {
                self.name_of(&head);
            }
        }
        let mut statements = Vec::new();
        loop {
            loop {
                self.attempts
                    .extend((self.at == 0 || self.line.tokens[self.at - 1].is(".")).then_some((self.at, Sort::Step)));
                if !self.eat(".|,|;|please|thanks|thank you") {
                    break;
                }
            }
            if self.rest().is_empty() {
                return Ok(statements);
            }
            let (start, first) = (self.at, statements.len());
            self.sentence(&mut statements)?;
            let span = self.since(start);
            for statement in &mut statements[first..] {
                statement.form = numbered(statement.form.clone().at(span.clone()));
            }
            while self.eat(",|;") {}
            if !(self.rest().is_empty() || self.is_at(".|define|redefine") || self.opens_line(self.at)) {
                return Err(self.fault(None));
            }
        }
    }

    fn sentence(&mut self, statements: &mut Vec<Statement>) -> Result<()> {
        let is_afresh = self.is_at("redefine");
        if self.eat("define|redefine") {
            return self.definition(is_afresh, statements);
        } else if let Some(form) = self.retraction()? {
            statements.extend(one_by_one(&form));
            return Ok(());
        }
        (self.is_queued, self.is_urgent) = (false, false);
        loop {
            let (is_queued, is_urgent) = (self.eat(LATER), self.eat(AT_ONCE));
            (self.is_queued, self.is_urgent) = (self.is_queued || is_queued, self.is_urgent || is_urgent);
            if !(is_queued || is_urgent || self.eat(",|please|ok|okay")) {
                break;
            }
        }
        let (start, whole) = (self.at, self.chain()?);
        if self.is_queued && whole.of("never").is_some() {
            return Err(self.ban_for_later(start));
        }
        let is_endless =
            |own: &Statement| own.sentence().command().is_some_and(|own| matches!(own.of("repeat"), Some([_])));
        if statements.iter().any(is_endless) && whole.of("never").is_none() {
            let warning = self.line.note(
                Severity::Warning,
                &self.line.tokens[start..self.at],
                "this is never reached, since what comes before it goes on for ever",
            );
            self.warnings.push(warning.help("put it first, or join the two with \"and meanwhile\""));
        }
        self.is_queued |= self.eat_on(LATER) && whole.of("before").is_none();
        self.eat_on("please");
        let (rules, commands): (Vec<Form>, _) =
            whole.spread("before").into_iter().partition(|own| own.of("never").is_some());
        statements.extend(rules.iter().flat_map(one_by_one));
        if !commands.is_empty() {
            let is_first = statements.iter().all(|own| own.sentence().command().is_none());
            let when =
                [("afterwards", self.is_queued), ("at-once", self.is_urgent)].into_iter().find(|own| own.1 && is_first);
            let command = Form::joined("before", commands);
            statements.push(Statement::new(if let Some((when, _)) = when {
                Form::call(when, [command])
            } else {
                command
            }));
        }
        Ok(())
    }

    /// One that takes back a definition or a standing order.
    fn retraction(&mut self) -> Result<Option<Form>> {
        let start = self.at;
        if self.eat("you may|you can") {
            self.eat("now");
            let ban = self.ban()?.ok_or_else(|| self.fault(Some(Sort::Step)))?;
            while self.eat("again|now") {}
            return Ok(Some(Form::call("allow", [ban])));
        } else if self.eat("forget") {
            while self.eat("all|your|the|how to") {}
            if self.eat(ALL_RULES) {
                return Ok(Some(Form::call("allow", [])));
            }
            let length = self.rest().iter().take_while(|own| own.class != Class::Mark).count();
            let words =
                self.rest()[..length].iter().map(|own| if self.variable(own).is_some() { "_" } else { &own.lower });
            let wording = words.collect::<Vec<_>>().join(" ");
            let names = [wording.replace(' ', "-"), formal_name(&open_phrase(&wording), Sort::Step, false)];
            if let Some(entry) = self.dictionary.defined.iter().find(|own| names.contains(&own.name)) {
                self.at += length;
                return Ok(Some(Form::call("forget", [Form::symbol(&entry.name)])));
            }
        }
        self.at = start;
        Ok(None)
    }

    fn variable(&self, token: &Token) -> Option<Form> {
        let is_open = self.scope.find(&token.lower).is_some_and(|own| *own.1 == Type::OPEN);
        (token.is_word() && is_open && !PRONOUNS.contains(&token.lower.as_str()))
            .then(|| Form::var(token.lower.trim_start_matches('?')))
    }

    fn head(&self, start: usize) -> Result<Head> {
        let rest = &self.line.tokens[start..];
        let length = rest.iter().position(|own| own.is("as") || (own.class == Class::Mark && !own.is("'s")));
        let mut tokens = &rest[..length.unwrap_or(rest.len())];
        let malformed = |tokens| {
            self.line
                .error(tokens, "this is not the head of a definition")
                .help("write it like: Define you take doll D to T as ...")
        };
        let comma = usize::from(rest.get(tokens.len()).is_some_and(|own| own.is(",")));
        if !rest.get(tokens.len() + comma).is_some_and(|own| own.is("as")) {
            return Err(malformed(&self.line.tokens[start - 1..start + tokens.len()]));
        }
        let (end, whole) = (start + tokens.len() + comma + 1, tokens);
        let is_of_you = tokens.first().is_some_and(|own| own.is(YOU));
        let is_state = |own: &Token| ["is", "are", "has", "have", "can"].iter().any(|verb| own.is(verb));
        let is_concept =
            tokens.first().is_some_and(|own| self.variable(own).is_some()) || tokens.iter().take(3).any(is_state);
        while let [first, tail @ ..] = tokens
            && !is_concept
            && COURTESIES.split('|').chain(["to", "how"]).any(|own| first.is(own) || first.is("should"))
        {
            tokens = tail;
        }
        let (mut words, mut slots) = (Vec::new(), Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            let slot = self.variable(token).or_else(|| (index == 0 && token.is(YOU)).then(|| Form::var(YOU)));
            if token.class == Class::Text || slot.as_ref().is_some_and(|own| slots.contains(own)) {
                return Err(malformed(std::slice::from_ref(token)));
            }
            words.push(match &slot {
                Some(_) => "_".to_owned(),
                None if is_concept && is_of_you && index == 1 => third_person(&token.lower),
                None => token.lower.replace('_', "-"),
            });
            slots.extend(slot);
        }
        if words.len() == slots.len() || (!is_concept && is_head(&name(&tokens[..1])) && !tokens[0].is("count")) {
            return Err(malformed(whole));
        }
        Ok(Head { wording: words.join(" "), slots, sort: if is_concept { Sort::Condition } else { Sort::Step }, end })
    }

    /// Enters it in the dictionary, if it is new.
    fn name_of(&mut self, Head { wording, sort, .. }: &Head) -> String {
        let phrase = open_phrase(wording);
        if let Some(known) =
            self.dictionary.defined.iter().find(|own| own.sort == *sort && own.phrase.parts == phrase.parts)
        {
            return known.name.clone();
        }
        let is_taken = |name: &String| {
            let mut rivals = self
                .dictionary
                .named(name, *sort)
                .filter(|own| !own.name.starts_with('*') && own.phrase.parts != phrase.parts);
            is_head(name) || rivals.any(|own| own.phrase.slots.len() == phrase.slots.len())
        };
        let mut name = formal_name(&phrase, *sort, is_taken(&formal_name(&phrase, *sort, false)));
        while is_taken(&name) {
            name.push('\'');
        }
        self.dictionary.define(&name, *sort, wording);
        self.defined = self.dictionary.synonyms();
        name
    }

    fn definition(&mut self, is_afresh: bool, statements: &mut Vec<Statement>) -> Result<()> {
        let mut head = self.head(self.at)?;
        self.at = head.end;
        self.eat(",");
        self.mentioned.clear();
        self.mentioned.extend(head.slots.iter().map(|own| (own.clone(), self.glossary.program.ontology.core.thing)));
        let start = self.at;
        let conditions = match head.sort {
            Sort::Condition => Some(self.required_conditions()?),
            // "Define the coast clear as you see nobody"
            _ if self.is_at_step()? => None,
            _ => self.conditions()?,
        };
        let parts = if let Some(conditions) = conditions {
            head.sort = Sort::Condition;
            conditions
        } else {
            self.at = start;
            vec![self.chain()?]
        };
        let name = self.name_of(&head);
        let is_known = |own: &Statement| own.head().is_some_and(|own| own.0 == name);
        if is_afresh && self.lessons.iter().chain(&*statements).any(is_known) {
            statements.push(Statement::new(Form::call("forget", [Form::symbol(&name)])));
        }
        let you = (head.sort == Sort::Step).then(|| Form::var(YOU));
        let call = Form::call(&name, you.into_iter().chain(head.slots));
        let form =
            Form::call(if head.sort == Sort::Step { "define" } else { "concept" }, [call].into_iter().chain(parts));
        statements.push(Statement { form, wording: Some(head.wording) });
        Ok(())
    }
}

/// A sentence about a list of bans gives one for each.
fn one_by_one(form: &Form) -> Vec<Statement> {
    let Some((head, [bans, conditions @ ..])) = form.split() else { return vec![Statement::new(form.clone())] };
    let of_one = |ban| Statement::new(Form::call(head, [ban].into_iter().chain(conditions.iter().cloned())));
    bans.clone().spread("before").into_iter().map(of_one).collect()
}

/// With its nameless variables numbered in the order in which they come.
fn numbered(mut form: Form) -> Form {
    let mut names = IndexSet::new();
    form.change(&mut |own| {
        if let Shape::Var(name) = &mut own.shape
            && is_nameless(name)
        {
            *name = format!("x{}", names.insert_full(name.clone()).0 + 1);
        }
    });
    form
}
