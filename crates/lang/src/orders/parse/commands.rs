//! Commands: the paper's keywords, and the ways in which people string steps together.

use base::{Diagnostic, Severity};

use super::Parser;
use super::sentences::AT_ONCE;
use crate::orders::form::{Form, Shape, YOU};
use crate::orders::phrasebook::Sort;
use crate::orders::{MOST_DEPTH, too_deep};
use crate::outline::Result;

/// They may come before any command, and add nothing to it.
pub(super) const COURTESIES: &str = "please|kindly|now|just|i want you to|i need you to|can you|could you|would you|will you|\
    you should|you must|you will|you shall|you need to|you have to|you are to|you|go and";
const NEXT: &str = "next|and next|finally|and finally|lastly|second|secondly|third|thirdly";
const THEN: &str = "and then|and after that|and afterwards|after that|afterwards|and also|then|and|but";
const MEANWHILE: &str = "and at the same time|at the same time|and meanwhile|meanwhile";

fn not(conditions: Vec<Form>) -> Vec<Form> {
    match &conditions[..] {
        [only] if let Some([inner]) = only.of("not") => inner.clone().spread("and"),
        _ => vec![Form::call("not", [Form::joined("and", conditions)])],
    }
}

fn headed(head: &str, conditions: Vec<Form>, body: Form) -> Form {
    Form::call(head, conditions.into_iter().chain([body]))
}

fn sequence(parts: impl IntoIterator<Item = Form>) -> Form {
    Form::joined("before", parts.into_iter().flat_map(|own| own.spread("before")).collect())
}

/// How a condition bears on a command.
#[derive(Clone, Copy)]
enum Guard {
    If,
    Unless,
    Until,
    While,
    When,
    Whenever,
}

const GUARDS: [(&str, Guard); 6] = [
    ("if|only if", Guard::If),
    ("unless", Guard::Unless),
    ("until|till", Guard::Until),
    ("while|as long as", Guard::While),
    ("whenever", Guard::Whenever),
    ("when|as soon as|once", Guard::When),
];

impl Guard {
    fn over(self, conditions: Vec<Form>, body: Form) -> Form {
        if let Some(rule) = body.of("never") {
            let conditions = if matches!(self, Self::Unless | Self::Until) { not(conditions) } else { conditions };
            return Form::call("never", rule[..1].iter().cloned().chain(conditions).chain(rule[1..].iter().cloned()));
        }
        match self {
            Self::If => headed("if", conditions, body),
            Self::Unless => headed("if", not(conditions), body),
            Self::Until => headed("until", conditions, body),
            Self::While => headed("until", not(conditions), body),
            Self::When => sequence([Form::call("wait-until", conditions), body]),
            Self::Whenever => {
                // One that is about a thing goes on to the next such thing, and any other waits until it is no longer so.
                let is_named = |var: &&str| *var != YOU && body.vars().contains(var);
                let pause = if conditions.iter().flat_map(Form::vars).any(|own| is_named(&own)) {
                    Form::call("wait", [Shape::Number(1.0).into()])
                } else {
                    Form::call("wait-until", not(conditions.clone()))
                };
                let parts = [Form::call("wait-until", conditions), body, pause];
                Form::call("repeat", [sequence(parts)])
            }
        }
    }
}

impl Parser<'_> {
    pub(super) fn is_open(&self, keyword: &str) -> bool {
        self.open.iter().rev().take_while(|own| own.0 != "(").any(|own| own.0 == keyword)
    }

    /// Whether no command can begin here.
    fn is_at_close(&self) -> bool {
        self.rest().is_empty()
            || self.is_at(".|)|or|also|otherwise|else|define|redefine")
            || (self.is_at(NEXT) && self.is_open("first"))
    }

    /// Commands one after another, as far as they go.
    pub(super) fn chain(&mut self) -> Result<Form> {
        let mut parts = vec![self.unit()?];
        loop {
            let start = self.at;
            let has_comma = self.eat(",|;");
            let is_mere_and = !has_comma && self.is_at("and") && !self.is_at("and then|and after that|and afterwards");
            let is_later = self.is_at("then|and then|and after that|and afterwards|after that|afterwards");
            let is_linked = !self.is_at_close() && (self.eat(NEXT) || self.eat(THEN));
            if is_linked {
                self.eat(",");
            }
            let is_over = self.rest().is_empty()
                || self.is_at(".|please .|thanks|thank you")
                || matches!(self.rest(), [own] if own.is("please"));
            if is_linked && self.rest().is_empty() {
                self.attempts.push((self.at, Sort::Step));
            }
            if !(is_linked || has_comma) || is_over || self.is_at_close() {
                self.at = start;
                return Ok(sequence(parts));
            }
            if let Some(watch) = self.cutoff()? {
                let (rules, deeds): (Vec<Form>, _) = parts.into_iter().partition(|own| own.of("never").is_some());
                let deeds = if deeds.is_empty() { watch } else { Form::call("during", [sequence(deeds), watch]) };
                parts = rules.into_iter().chain([deeds]).collect();
                continue;
            }
            let (next, is_after_ban) = (self.unit()?, parts.last().is_some_and(|own| own.of("never").is_some()));
            let tokens = &self.line.tokens[start..self.at];
            if is_later && !is_after_ban && next.of("never").is_some() {
                return Err(self.ban_for_later(start));
            } else if is_mere_and && is_after_ban && next.of("never").is_none() && !self.is_kept_out(&parts) {
                let message = "this is ambiguous: it could be forbidden too, or be something to do";
                return Err(self
                    .line
                    .error(tokens, message)
                    .help("to forbid it, join it with \"or\"; if not, give it a sentence of its own"));
            }
            parts.push(next);
        }
    }

    /// `stop when you see Max`, which is watched for while what comes before it goes on.
    fn cutoff(&mut self) -> Result<Option<Form>> {
        if !self.eat("stop when|stop if|stop once|stop as soon as") {
            return Ok(None);
        }
        Ok(Some(Guard::When.over(self.required_conditions()?, Form::call("stop", []))))
    }

    /// "Keep out of the kitchen and go to the yard" has no "not" that could reach further.
    fn is_kept_out(&self, parts: &[Form]) -> bool {
        let words =
            parts.last().and_then(|own| self.line.source.text.get(own.span.clone())).unwrap_or_default().to_lowercase();
        !["not", "n't", "n’t", "never"].iter().any(|own| words.contains(own))
    }

    pub(super) fn ban_for_later(&self, start: usize) -> Diagnostic {
        let error = self
            .line
            .error(&self.line.tokens[start..self.at], "a standing order holds from the moment that it is given");
        error.help("give it when the time comes, or say when it holds, like: do not enter the sandpit while you are holding a doll")
    }

    fn unit(&mut self) -> Result<Form> {
        let start = self.at;
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err(too_deep().at(&self.line.source.name, &self.line.source.text, self.since(start - 1)));
        }
        self.pass_courtesies();
        // A scenario's phrase may open with a keyword.
        let form = match self.shunning()? {
            Some(ban) => self.postfixed(Form::call("never", [ban]))?,
            None if let Some(step) = self.step()? => self.postfixed(step)?,
            None => self.keyworded()?,
        };
        self.depth -= 1;
        Ok(form.at(self.since(start)))
    }

    pub(super) fn pass_courtesies(&mut self) {
        while self.eat(COURTESIES) {
            self.eat(",");
        }
    }

    fn guard(&mut self) -> Option<Guard> {
        GUARDS.into_iter().find(|own| self.eat(own.0)).map(|own| own.1)
    }

    fn keyworded(&mut self) -> Result<Form> {
        let start = self.at;
        if let Some(guard) = self.guard() {
            let conditions = self.required_conditions()?;
            self.guarded(guard, conditions)
        } else if self.eat("first|firstly") {
            self.list("first", NEXT).map(sequence)
        } else if self.eat("either") {
            self.list("either", "or else|or").map(|parts| Form::joined("or", parts))
        } else if self.eat("randomly either|at random either|at random , either") {
            self.list("either", "or else|or").map(|parts| Form::joined("any-of", parts))
        } else if self.eat("together") {
            self.list("together", "and also|also").map(together)
        } else if self.eat("at the same time") {
            self.eat(",");
            self.chain().map(|own| together(own.spread("before")))
        } else if self.eat("for each|for every|for all") {
            let things = self.selection()?.ok_or_else(|| self.fault(None))?;
            self.eat(",");
            Ok(headed("for-each", things, self.chain()?))
        } else if self.eat("repeat|repeatedly") {
            let count = self.count()?;
            self.eat(",");
            Ok(headed("repeat", count.into_iter().collect(), self.chain()?))
        } else if let Some(time) = self.time_after("after|in")? {
            self.eat(",");
            Ok(sequence([Form::call("wait", [time]), self.chain()?]))
        } else if let Some(time) = self.time_after("every")? {
            self.eat(",");
            Ok(every(time, self.chain()?))
        } else if self.eat("try to|try and|try") {
            Ok(Form::call("try", [self.unit()?]))
        } else {
            let form = self.plain(start)?;
            self.postfixed(form)
        }
    }

    fn time_after(&mut self, words: &str) -> Result<Option<Form>> {
        let start = self.at;
        let time = if self.eat(words) { self.number(true)? } else { None };
        self.at = if time.is_some() { self.at } else { start };
        Ok(time)
    }

    /// One that a condition or a time can follow.
    fn plain(&mut self, start: usize) -> Result<Form> {
        if self.eat("(") {
            self.open.push(("(", start));
            let inner = self.chain()?;
            self.open.pop();
            if self.eat_on(")") { Ok(inner) } else { Err(self.fault(None)) }
        } else if (self.is_at("do not move .") || self.rest().len() == 3) && self.eat("do not move") {
            Ok(Form::call("wait", []))
        } else if self.eat("do not|never|not") {
            self.eat("ever");
            Ok(Form::call("never", [self.ban()?.ok_or_else(|| self.fault(Some(Sort::Step)))?]))
        } else if self.eat("wait until|wait till|wait here until|wait there until") {
            Ok(Form::call("wait-until", self.required_conditions()?))
        } else if self
            .eat("wait here|wait there|wait|stay here|stay there|stay put|stay where you are|stay|stand still|pause")
        {
            self.eat("for");
            Ok(Form::call("wait", self.number(true)?))
        } else if self.eat("achieve that|achieve|make sure that|make sure|ensure that|ensure|see to it that|see that") {
            Ok(Form::call("achieve", self.required_conditions()?))
        } else if self.eat("stop that|stop|halt|cancel that|cancel") {
            if self.rest().first().is_some_and(|own| own.is_word() && own.lower.ends_with("ing")) {
                while !self.can_end_step(self.at) {
                    self.at += 1;
                }
                let warning = self.line.note(
                    Severity::Warning,
                    &self.line.tokens[start..self.at],
                    "this stops whatever the actor is doing",
                );
                self.warnings.push(warning.help("to forbid one thing alone, say \"do not ...\""));
            }
            Ok(Form::call("stop", []))
        } else if self.eat("carry on|continue|resume|as you were") {
            Ok(Form::call("carry-on", []))
        } else {
            Err(self.fault(Some(Sort::Step)))
        }
    }

    fn guarded(&mut self, guard: Guard, conditions: Vec<Form>) -> Result<Form> {
        self.eat_on("then|holds");
        self.eat(",");
        let form = guard.over(conditions, self.chain()?);
        if !(matches!(guard, Guard::If | Guard::Unless) && self.eat_on(". otherwise|otherwise|else")) {
            return Ok(form);
        }
        self.eat(",");
        Ok(Form::call("or", [form].into_iter().chain(self.chain()?.spread("or"))))
    }

    /// The parts of a `keyword` that has just been read, with `link` between each two.
    fn list(&mut self, keyword: &'static str, link: &str) -> Result<Vec<Form>> {
        self.open.push((keyword, self.at - 1));
        self.eat(",");
        let mut parts = vec![self.chain()?];
        while self.eat_on(link) {
            self.check_indentation(keyword);
            self.eat(",");
            parts.push(self.chain()?);
        }
        self.open.pop();
        Ok(parts)
    }

    /// Warns if the word that has just been read stands under an outer `keyword`, and left of the one that it goes with.
    fn check_indentation(&mut self, keyword: &str) {
        let (line, index) = (self.line, self.at - 1);
        let indent = |index: usize| {
            let before = &line.source.text[..line.tokens[index].span.start];
            before.rsplit('\n').next().unwrap_or(before).chars().take_while(|own| own.is_whitespace()).count()
        };
        let mut open =
            self.open.iter().rev().take_while(|own| own.0 != "(").filter(|own| own.0 == keyword).map(|own| own.1);
        if let Some((inner, outer)) = open.next().zip(open.next()).filter(|_| self.opens_line(index))
            && indent(index) < indent(inner)
            && indent(outer) < indent(inner)
        {
            let message =
                format!("this goes with the last \"{}\", though it is not indented so", line.tokens[inner].text);
            let warning = line.note(Severity::Warning, &line.tokens[index..=index], message);
            self.warnings.push(warning.help("if it is to go with an earlier one, put the last one in brackets"));
        }
    }

    /// `form`, with all that follows it to say when, how long, or beside what.
    fn postfixed(&mut self, mut form: Form) -> Result<Form> {
        for _ in 0..MOST_DEPTH {
            let start = self.at;
            if self.opens_line(start) && !self.is_at("until|while|for|within") {
                return Ok(form);
            } else if self.eat_on(AT_ONCE) {
                self.is_urgent = true;
            } else if self.eat("please|now|again|for me") {
            } else if let Some(longer) = self.beside(&form)? {
                form = longer;
            } else if let Some(count) = self.count()? {
                form = Form::call("repeat", [count, form]);
            } else if let Some(time) = self.time_after("every")? {
                form = every(time, form);
            } else if let Some(longer) = self.timed(&form)? {
                form = longer;
            } else if let Some((guard, conditions)) = self.proviso()? {
                if matches!(guard, Guard::Until) && form.of("never").is_some() {
                    let warning = self.line.note(
                        Severity::Warning,
                        &self.line.tokens[start..self.at],
                        "this forbids it whenever that is not so, and not just until it first is",
                    );
                    self.warnings.push(warning.help("to end a standing order, say \"you may ...\""));
                }
                form = guard.over(conditions, form);
            } else {
                return Ok(form);
            }
        }
        Err(too_deep().at(&self.line.source.name, &self.line.source.text, self.since(self.at - 1)))
    }

    fn timed(&mut self, form: &Form) -> Result<Option<Form>> {
        let (start, head) = (self.at, if self.is_at("for") { "for" } else { "limit" });
        let time = self.time_after("for|within")?;
        if time.is_some() && form.of("never").is_some() {
            let error = self.line.error(&self.line.tokens[start..self.at], "a standing order has no time limit");
            return Err(error.help("take it back when the time comes, like: you may kick a ball again"));
        }
        Ok(time.map(|time| Form::call(head, [time, form.clone()])))
    }

    /// A condition that is of the command before it, and not of one that follows.
    fn proviso(&mut self) -> Result<Option<(Guard, Vec<Form>)>> {
        let start = self.at;
        let is_apart = self.eat(",") || self.opens_line(start);
        if !self.is_at("when you are done|when you have finished|when you are finished|when you finish")
            && let Some(guard) = self.guard()
        {
            let conditions = self.required_conditions()?;
            let end = self.at;
            self.eat(",");
            if !is_apart || self.is_at_close() {
                self.at = end;
                return Ok(Some((guard, conditions)));
            }
        }
        self.at = start;
        Ok(None)
    }

    /// `form` with something that is done at the same time.
    fn beside(&mut self, form: &Form) -> Result<Option<Form>> {
        let start = self.at;
        if self.eat_on(MEANWHILE) {
            self.eat(",");
            return Ok(Some(together(vec![form.clone(), self.unit()?])));
        } else if form.of("never").is_none() && self.eat_on("while|as") {
            let next = self.at;
            let main = match self.is_at("(") {
                true if self.conditions()?.is_some() => None,
                true => Some(self.plain(next)?),
                false => {
                    self.pass_courtesies();
                    self.step()?
                }
            };
            if let Some(main) = main {
                return Ok(Some(Form::call("during", [main, form.clone()])));
            }
        } else if self.eat("and") {
            self.pass_courtesies();
            if let Some(other) = self.step()?.filter(|_| self.eat("at the same time|simultaneously")) {
                return Ok(Some(together(vec![form.clone(), other])));
            }
        }
        self.at = start;
        Ok(None)
    }
}

fn every(time: Form, body: Form) -> Form {
    Form::call("repeat", [together(vec![body, Form::call("wait", [time])])])
}

fn together(parts: Vec<Form>) -> Form {
    Form::joined("together", parts.into_iter().flat_map(|own| own.spread("together")).collect())
}
