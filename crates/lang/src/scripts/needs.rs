//! What a script takes: the things that it needs, and the values that it is given.

use std::ops::RangeInclusive;

use program::{Comparison, Parameter, Prerequisite, Query, Selection, Term, Type};

use crate::Setting;
use crate::compiler::Compiler;
use crate::declare::phrases::slot_type;
use crate::lexer::{Class, Token};
use crate::outline::{Line, Result, after, split, split_off};
use crate::reader::Scope;

/// How many must fit, and how many of those are taken.
type Cardinality = (RangeInclusive<usize>, Option<usize>);

/// What comes before a closing `as NAME`, and that name.
pub(crate) fn named<'t>(line: &Line, tokens: &'t [Token]) -> Result<(&'t [Token], Option<&'t Token>)> {
    match tokens {
        [rest @ .., word, name] if word.is("as") && Scope::can_name(name) => Ok((rest, Some(name))),
        [.., word, name] if word.is("as") && name.is_word() => Err(line
            .error(std::slice::from_ref(name), format!("\"{}\" cannot be a name", name.text))
            .help("use another word")),
        _ => Ok((tokens, None)),
    }
}

impl Compiler<'_> {
    fn number<'t>(&self, tokens: &'t [Token]) -> Option<(usize, &'t [Token])> {
        let (first, rest) = tokens.split_first()?;
        let number = match (first.class, self.settings.get(&first.lower)) {
            (Class::Number(number), _) => f64::from(number),
            (Class::Setting, Some(&Setting::Number(number))) => number,
            _ => f64::from(first.count()?),
        };
        (number >= 0.0 && number.fract() == 0.0).then_some((number as usize, rest))
    }

    fn cardinality<'t>(&self, tokens: &'t [Token]) -> Option<(Cardinality, &'t [Token])> {
        let number_after = |words| self.number(after(tokens, words)?);
        let any_of = |choices: &[&str]| choices.iter().find_map(|words| after(tokens, words));
        Some(if let Some(rest) = after(tokens, "no") {
            ((0..=0, None), rest)
        } else if let Some(rest) = any_of(&["any number of", "every", "all"]) {
            ((0..=usize::MAX, None), rest)
        } else if let Some((least, rest)) = number_after("at least") {
            ((least..=usize::MAX, None), rest)
        } else if let Some((most, rest)) = number_after("at most") {
            ((0..=most, None), rest)
        } else if let Some((count, rest)) = number_after("exactly") {
            ((count..=count, Some(count)), rest)
        } else if let Some((least, rest)) = number_after("between") {
            let (most, rest) = self.number(after(rest, "and")?).filter(|own| own.0 >= least)?;
            ((least..=most, None), rest)
        } else {
            let (count, rest) = self.number(tokens).or_else(|| Some((1, any_of(&["a", "an"])?)))?;
            ((count..=usize::MAX, Some(count)), rest)
        })
    }

    pub(super) fn prerequisite(&self, line: &Line, scope: &mut Scope) -> Result<Prerequisite> {
        let anything = Type::Thing(self.program.ontology.core.thing);
        let (wanted, name) = named(line, &line.tokens[1..])?;
        if let Some(name) = name.filter(|name| scope.has(&name.lower)) {
            let error = line.error(std::slice::from_ref(name), "the script already has this name");
            return Err(error.help("use another word"));
        }
        let nearest = (0..wanted.len()).find_map(|at| Some((at, after(&wanted[at..], ", nearest to")?)));
        let description = nearest.map_or(wanted, |(at, _)| &wanted[..at]);
        let read = match self.cardinality(description) {
            Some((count, rest)) => {
                self.reader(line, rest).selection(scope).map(|(things, inner)| (count, things, inner))
            }
            None => self.by_name(line, description, scope),
        };
        // The name stands even so, or every line that uses it would be reported too.
        let ((count, taken), things, inner) =
            read.inspect_err(|_| name.into_iter().for_each(|name| _ = scope.add(&name.lower, anything.clone())))?;
        let nearest_to = nearest.map(|(_, tokens)| self.reader(line, tokens).value(scope, &anything)).transpose();
        *scope = scope.past(&inner);
        // A number from a setting may be 1 in one run and 3 in the next, and the name must mean the same in both.
        let is_single = taken == Some(1) && description.iter().take(2).all(|token| token.class != Class::Setting);
        match name {
            Some(name) if is_single => _ = scope.add(&name.lower, Type::Thing(things.kind)),
            Some(name) => scope.add_group(&name.lower, things.kind),
            None => {}
        }
        if let Some((_, tokens)) = nearest.filter(|_| taken.is_none()) {
            return Err(line
                .error(tokens, "this takes all that fit, near or far")
                .help("say how many, like: needs 2 ..."));
        }
        let unmet = line.error(description, format!("the script needs {}", line.text(description)));
        let name = name.map(|name| name.lower.clone()).unwrap_or_default();
        Ok(Prerequisite {
            name,
            things,
            count,
            taken,
            nearest_to: nearest_to?,
            version: self.fingerprint([line]),
            unmet,
        })
    }

    /// `needs Kim as leader`
    fn by_name(&self, line: &Line, tokens: &[Token], scope: &Scope) -> Result<(Cardinality, Selection, Scope)> {
        let malformed = || line.malformed("needs at least 2 Person as crew, or: needs one Room as origin");
        let (term, kind) = match self.reader(line, tokens).any_value(scope) {
            Ok((term, Type::Thing(kind))) if !term.is_drawn() => (term, kind),
            Err(error) if tokens.first().is_some_and(|own| matches!(own.class, Class::Text | Class::Setting)) => {
                return Err(error);
            }
            _ => return Err(malformed()),
        };
        // Past any variables that the term has of its own.
        let mut inner = scope.clone();
        let var = (0..=tokens.len()).map(|_| inner.add_unnamed()).last().unwrap_or_default();
        let filter = Query::Compare(Term::Var(var), Comparison::Equal, term);
        Ok(((1..=1, Some(1)), Selection { var, kind, filter }, inner))
    }

    pub(super) fn parameter(&self, line: &Line, scope: &mut Scope) -> Result<Parameter> {
        let (head, default) = split_off(&line.tokens[1..], "=");
        let Some(([name], value_type)) = split(head, ":") else {
            return Err(line.malformed("given pause: number = 30 s"));
        };
        let value_type = match slot_type(&self.program.ontology, line, value_type)? {
            Type::Thing(_) => {
                let error = line.error(value_type, "a script is given its things through what it needs");
                return Err(error.help(format!("write it like: needs one {} as {}", line.text(value_type), name.text)));
            }
            own => own,
        };
        if !Scope::can_name(name) || scope.has(&name.lower) {
            let error = line.error(std::slice::from_ref(name), format!("\"{}\" cannot be a name here", name.text));
            return Err(error.help("use another word"));
        }
        let default = default.map(|tokens| self.reader(line, tokens).value(scope, &value_type)).transpose();
        scope.add(&name.lower, value_type);
        Ok(Parameter { name: name.lower.clone(), default: default? })
    }
}
