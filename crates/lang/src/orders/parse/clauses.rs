//! The clauses between keywords: steps, conditions, numbers and what is forbidden.

use std::cmp::Reverse;

use program::{Meaning, Phrase, Type};

use super::Parser;
use super::notation::Notation;
use crate::lexer::Token;
use crate::orders::english::{English, on_one_line};
use crate::orders::form::{Form, Shape, YOU};
use crate::orders::phrasebook::Sort;
use crate::orders::{MOST_DEPTH, too_deep};
use crate::outline::Result;
use crate::reader::{Arg, Parse, Reader, Scope, Speech};

/// A clause has so many words at most, and takes so many tries.
const LONGEST: usize = 200;
const MOST_TRIES: u32 = 4000;
/// "Near" is this near.
const NEAR_M: f32 = 3.0;
/// The words that a step can end at.
pub(super) const JOINTS: &str = "and but then next or also else otherwise until till if only unless while as when whenever \
    once for within twice please now again at immediately right urgently simultaneously meanwhile after afterwards afterward \
    every nor finally lastly second secondly third thirdly thanks thank define redefine";

impl<'a> Parser<'a> {
    pub fn reader<'r>(&'r self, tokens: &'r [Token], is_step: bool, is_blaming: bool) -> Reader<'r> {
        let speech = Speech { defined: &self.defined, is_step, is_ban: self.is_in_ban, is_blaming };
        self.glossary.reader(self.line, tokens).spoken(speech, self.tries_left.min(MOST_TRIES))
    }

    pub(super) fn can_end_step(&self, index: usize) -> bool {
        let is_count = || self.line.tokens.get(index + 1).is_some_and(|own| own.is("times"));
        self.line.tokens.get(index).is_none_or(|token| {
            [".", ",", ";", ")"].into_iter().chain(JOINTS.split(' ')).any(|own| token.is(own))
                || self.opens_line(index)
                || is_count()
        })
    }

    /// Takes the longest reading. Fails if two are as good.
    fn clause<T: PartialEq>(
        &mut self,
        sort: Sort,
        read: impl FnOnce(&Reader, &Scope) -> Vec<Parse<T>>,
        write: impl Fn(&mut Notation, &T) -> Option<Form>,
    ) -> Result<Option<Form>> {
        let (start, tokens) = (self.at, &self.rest()[..self.rest().len().min(LONGEST)]);
        let reader = self.reader(tokens, sort == Sort::Step, false);
        let (mut parses, tries_left) = (read(&reader, &self.scope), reader.tries_left());
        let error = |length: usize, message: &str| self.line.error(&tokens[..length.min(tokens.len())], message);
        let Some(tries_left) = tries_left else {
            return Err(error(LONGEST, "there are too many ways to read this")
                .help("say it in shorter clauses, and put names in quotes"));
        };
        parses.retain(|own| sort != Sort::Step || self.can_end_step(start + own.length));
        let length = parses.iter().map(|own| own.length).max().unwrap_or_default();
        let (mut written, mut complaint) = (Vec::new(), None);
        for parse in parses.iter().filter(|own| own.length == length) {
            let mut notation = Notation::new(self);
            match write(&mut notation, &parse.value) {
                Some(form) => written.push(((Reverse(notation.misfits), parse.rank), form, notation)),
                None => complaint = Some(notation.complaint(&tokens[..length])),
            }
        }
        let (best, mut readings) = (written.iter().map(|own| own.0).max(), Vec::<(Form, Notation)>::new());
        for (_, form, notation) in written.into_iter().filter(|own| Some(own.0) == best) {
            if readings.iter().all(|own| own.0 != form) {
                readings.push((form, notation));
            }
        }
        if let Some(complaint) = complaint.filter(|_| readings.is_empty()) {
            return Err(complaint);
        }
        if let Some(form) = self.by_kind(&readings).filter(|_| sort == Sort::Step) {
            readings.truncate(1);
            readings[0].0 = form;
        }
        if readings.len() > 1 {
            let forms: Vec<&Form> = readings.iter().map(|own| &own.0).collect();
            return Err(error(length, &self.ambiguity(&tokens[..length], &forms, sort))
                .help("say which is meant; a name can be put in quotes"));
        }
        let chosen = readings.pop().map(|(form, notation)| (form, notation.into_changes()));
        self.tries_left -= self.tries_left.min(MOST_TRIES) - tries_left;
        let Some((form, (mentioned, nameless_count))) = chosen else { return Ok(None) };
        self.mentioned.extend(mentioned);
        (self.at, self.nameless_count) = (start + length, nameless_count);
        Ok(Some(form.at(self.since(start))))
    }

    /// Where the readings want different kinds of one variable, what it turns out to be decides.
    fn by_kind(&self, readings: &[(Form, Notation)]) -> Option<Form> {
        let (var, _) = readings.first().filter(|_| readings.len() > 1)?.1.assumed.first()?;
        let kind_in = |(_, own): &(Form, Notation)| own.assumed.iter().find(|own| own.0 == *var).map(|own| own.1);
        let (kinds, ontology) =
            (readings.iter().map(kind_in).collect::<Option<Vec<_>>>()?, &self.glossary.program.ontology);
        let is_apart =
            (1..kinds.len()).all(|index| kinds[..index].iter().all(|&own| !ontology.overlap(own, kinds[index])));
        let branch = |((form, _), kind): (&(Form, Notation), _)| {
            Some(Form::call(
                "if",
                [Form::call(&self.dictionary.meaning(Meaning::Kind(kind), 1)?.name, [var.clone()]), form.clone()],
            ))
        };
        readings
            .iter()
            .zip(kinds)
            .map(branch)
            .collect::<Option<Vec<_>>>()
            .filter(|_| is_apart)
            .map(|own| Form::call("or", own))
    }

    fn ambiguity(&self, tokens: &[Token], forms: &[&Form], sort: Sort) -> String {
        const MOST_SHOWN: usize = 6;
        let show = |(index, form): (usize, &&Form)| {
            let mut english = English::new(&self.dictionary, form);
            english.is_explicit = true;
            english.is_brief = true;
            let words = if sort == Sort::Step { on_one_line(&english.command(form)) } else { english.condition(form) };
            format!("\n{}. {words}, which is {form}", index + 1)
        };
        let shown: String = forms.iter().take(MOST_SHOWN).enumerate().map(show).collect();
        format!("\"{}\" is ambiguous: there are {} ways to read it{shown}", self.line.plain_text(tokens), forms.len())
    }

    /// An action, a goal, a walk or something that has been defined.
    pub(super) fn step(&mut self) -> Result<Option<Form>> {
        self.attempts.push((self.at, Sort::Step));
        let start = self.at;
        let Some(step) = self.single_step()? else { return Ok(None) };
        let is_of_them = self.line.tokens[start..self.at].iter().any(|own| own.is("them"));
        let step = self
            .several
            .as_ref()
            .filter(|_| is_of_them)
            .and_then(|own| for_them(own, &step))
            .map_or(step, |own| own.at(self.since(start)));
        self.several = step.of("before").or(step.of("for-each")).map(|_| step.clone()).or(self.several.take());
        Ok(Some(step))
    }

    fn single_step(&mut self) -> Result<Option<Form>> {
        self.clause(
            Sort::Step,
            |reader, scope| reader.opening_steps(scope),
            |notation, (verb, all)| {
                Some(Form::joined(
                    "before",
                    all.iter().map(|args| notation.step(Meaning::Verb(*verb), args)).collect::<Option<_>>()?,
                ))
            },
        )
    }

    pub(super) fn is_at_step(&mut self) -> Result<bool> {
        let start = self.at;
        self.pass_courtesies();
        let step = self.step();
        self.at = start;
        step.map(|own| own.is_some())
    }

    pub(super) fn number(&mut self, is_time: bool) -> Result<Option<Form>> {
        let start = self.at;
        let number = self.clause(
            Sort::Value,
            |reader, scope| reader.opening_numbers(scope, is_time),
            |notation, term| notation.term(term, None),
        )?;
        if number.as_ref().is_some_and(|own| matches!(own.shape, Shape::Number(own) if own < 0.0)) {
            return Err(self
                .line
                .error(&self.line.tokens[start..self.at], "this is less than nothing")
                .help("leave out the minus sign"));
        }
        Ok(number)
    }

    /// `3 times`
    pub(super) fn count(&mut self) -> Result<Option<Form>> {
        let start = self.at;
        if self.eat("twice") {
            return Ok(Some(Shape::Number(2.0).into()));
        }
        let is_counted = self.rest().iter().take(12).any(|own| own.is("times"));
        let count = if is_counted { self.number(false)?.filter(|_| self.eat("times")) } else { None };
        if count.as_ref().is_some_and(|own| matches!(own.shape, Shape::Number(own) if own.fract() != 0.0)) {
            return Err(self
                .line
                .error(&self.line.tokens[start..self.at], "this is not a whole number of times")
                .help("write it like: 3 times"));
        }
        self.at = if count.is_some() { self.at } else { start };
        Ok(count)
    }

    /// A kind, a variable and any conditions.
    pub(super) fn selection(&mut self) -> Result<Option<Vec<Form>>> {
        let things = self.clause(
            Sort::Value,
            |reader, scope| reader.opening_selections(scope),
            |notation, things| Some(Form::call("and", notation.selection(things, true)?)),
        )?;
        Ok(things.map(|own| own.spread("and")))
    }

    pub(super) fn required_conditions(&mut self) -> Result<Vec<Form>> {
        self.conditions()?.ok_or_else(|| self.fault(Some(Sort::Condition)))
    }

    /// As many as follow. All must hold.
    pub(super) fn conditions(&mut self) -> Result<Option<Vec<Form>>> {
        let Some(first) = self.conjunction()? else { return Ok(None) };
        let mut alternatives = vec![first];
        loop {
            let start = self.at;
            match if self.eat_on("or") && !self.is_at_step()? { self.conjunction()? } else { None } {
                Some(next) => alternatives.push(next),
                None => {
                    self.at = start;
                    break;
                }
            }
        }
        let alternatives = alternatives.into_iter().flat_map(|own| Form::joined("and", own).spread("or"));
        Ok(Some(Form::joined("or", alternatives.collect()).spread("and")))
    }

    fn conjunction(&mut self) -> Result<Option<Vec<Form>>> {
        let Some(first) = self.condition()? else { return Ok(None) };
        let mut parts = first.spread("and");
        loop {
            let start = self.at;
            let is_linked = self.eat_on("and|but")
                || (self.eat(",") && !self.is_at("(|then|holds|next|or|also") && !self.is_at_step()?);
            match if is_linked { self.condition()? } else { None } {
                Some(next) => parts.extend(next.spread("and")),
                None => {
                    self.at = start;
                    return Ok(Some(parts));
                }
            }
        }
    }

    fn condition(&mut self) -> Result<Option<Form>> {
        let start = self.at;
        self.depth += 1;
        if self.depth > MOST_DEPTH {
            return Err(too_deep().at(&self.line.source.name, &self.line.source.text, self.since(start - 1)));
        }
        let mut form = None;
        if self.eat("not") {
            form = self.condition()?.map(|own| Form::call("not", [own]));
        } else if self.eat("(") {
            form = self.conditions()?.filter(|_| self.eat(")")).map(|own| Form::joined("and", own));
        }
        self.depth -= 1;
        if form.is_some() {
            return Ok(form);
        }
        self.at = start;
        self.attempts.push((start, Sort::Condition));
        self.clause(
            Sort::Condition,
            |reader, scope| reader.opening_conditions(scope),
            |notation, query| notation.condition(query),
        )
    }

    /// What can follow "do not".
    pub(super) fn ban(&mut self) -> Result<Option<Form>> {
        let mut bans = Vec::new();
        let mut start = self.at;
        while let Some(ban) = self.single_ban()? {
            bans.extend(ban.spread("before"));
            start = self.at;
            if self.is_open("either") || !self.eat_on("or|nor") {
                break;
            }
        }
        self.at = start;
        Ok((!bans.is_empty()).then(|| Form::joined("before", bans)))
    }

    fn single_ban(&mut self) -> Result<Option<Form>> {
        let fence = self.fence(&self.dictionary.book.bans)?;
        self.is_in_ban = true;
        let ban = if fence.is_some() { fence } else { self.step()?.map(any) };
        self.is_in_ban = false;
        Ok(ban)
    }

    /// `keep out of Room 4`
    pub(super) fn shunning(&mut self) -> Result<Option<Form>> {
        if self.is_at("keep|stay|avoid") { self.fence(&self.dictionary.book.shunnings) } else { Ok(None) }
    }

    fn fence(&mut self, phrases: &'a [Phrase]) -> Result<Option<Form>> {
        let (names, ontology) = (self.glossary.names, &self.glossary.program.ontology);
        let read = |reader: &Reader, scope: &Scope| {
            let of_one = |phrase: &Phrase| {
                let is_entry = phrase.slots[phrase.slots.len() - 1].value_type != Type::Thing(ontology.core.thing);
                let parses = reader.opening_fillings(phrase, scope).into_iter();
                parses.map(move |Parse { value, length, rank }| Parse { value: (is_entry, value), length, rank })
            };
            phrases.iter().flat_map(of_one).collect()
        };
        let write_one = |notation: &mut Notation, is_entry: bool, args: &[Arg]| {
            let mut forms: Vec<Form> = args.iter().map(|own| notation.any(own)).collect::<Option<_>>()?;
            let thing = forms.pop()?;
            let is_place = matches!(thing.shape, Shape::Thing(own, _) if names.of(own).is_some_and(|own| ontology.is_a(own.kind, ontology.core.place)));
            Some(match forms.pop() {
                None if is_entry || is_place => Form::call("inside", [Form::var(YOU), thing]),
                reach => Form::call("within", [Form::var(YOU), reach.unwrap_or(Shape::Number(NEAR_M).into()), thing]),
            })
        };
        let write = |notation: &mut Notation, (is_entry, all): &(bool, Vec<Vec<Arg>>)| {
            Some(Form::joined(
                "before",
                all.iter().map(|args| write_one(notation, *is_entry, args)).collect::<Option<_>>()?,
            ))
        };
        self.is_in_ban = true;
        let ban = self.clause(Sort::Step, read, write)?;
        self.is_in_ban = false;
        Ok(ban.map(any))
    }
}

/// `step` for each of the things that `several` was done to. It has been read as being for the last of them.
fn for_them(several: &Form, step: &Form) -> Option<Form> {
    if let Some([things @ .., _]) = several.of("for-each") {
        return Some(Form::call("for-each", things.iter().chain([step]).cloned()));
    }
    let all: Vec<&[Form]> = several.of("before")?.iter().map(|own| Some(own.split()?.1)).collect::<Option<_>>()?;
    let (first, last) = (all.first()?, all.last()?);
    let slot = first.iter().zip(*last).position(|(a, b)| a != b)?;
    let for_one = |args: &&[Form]| {
        let mut own = step.clone();
        own.change(&mut |part| {
            if *part == last[slot] {
                part.clone_from(&args[slot]);
            }
        });
        own
    };
    Some(Form::call("before", all.iter().map(for_one)))
}

/// What is forbidden of "the tree" or of "every tree" is forbidden of any.
fn any(mut ban: Form) -> Form {
    if let Some(list) = ban.of("before") {
        return Form::call("before", list.iter().cloned().map(any));
    }
    while let Some([things @ .., body]) = ban.of("for-each") {
        let bare = if things.len() == 2 { &things[..1] } else { things };
        let (var, description, mut body) = (things[1].clone(), Form::call("any", bare.to_vec()), body.clone());
        if let Shape::List(args) = &mut body.shape {
            args.iter_mut().filter(|own| **own == var).for_each(|own| *own = description.clone());
        }
        ban = body;
    }
    if let Shape::List(args) = &mut ban.shape {
        for arg in args {
            *arg = arg.of("nearest").map_or_else(|| arg.clone(), |own| Form::call("any", own.to_vec()));
        }
    }
    ban
}
