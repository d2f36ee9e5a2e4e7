//! What a scene does on being entered, and a trainer at any time.

use std::slice;

use base::spelling::advice;
use program::{Addressee, Comparison, Direction, GoalId, KindId, Query, Selection, Term, Type, Value};

use super::needs::named;
use crate::declare::kinds::without_article;
use crate::glossary::Glossary;
use crate::lexer::Token;
use crate::outline::{Line, Result, after, before, name, split, split_off};
use crate::reader::Scope;

const WORDS: [&str; 23] = [
    "tell", "order", "cast", "create", "move", "remove", "make", "set", "raise", "lower", "let", "run", "start",
    "stop", "assert", "retract", "release", "monitor", "after", "when", "choice", "then", "on",
];

/// A `tell`, whose steps are still to be read.
pub(super) struct Told<'t> {
    whom: Addressee,
    pub kind: KindId,
    pub steps: &'t [Token],
    is_urgent: bool,
}

impl Told<'_> {
    pub fn into_direction(self, line: &Line, goal: GoalId, args: Vec<Term>) -> Direction {
        Direction::Tell { whom: self.whom, goal, args, is_urgent: self.is_urgent, origin: line.origin() }
    }
}

impl Glossary<'_> {
    /// One that is in no scene.
    pub fn lone_direction(self, line: &Line) -> Result<Direction> {
        let mut scope = Scope::of_script(self.program, self.program.main);
        if line.starts("tell") {
            let told = self.told(line, &scope)?;
            let (goal, args) = self.reader(line, told.steps).goal(&scope.addressing(told.kind))?;
            return Ok(told.into_direction(line, goal, args));
        } else if line.starts("run") || super::scenes::is_edge(line) {
            return Err(line
                .error(&line.tokens[..1], "only a scene can wait")
                .help("to set a script going, write \"start\""));
        }
        self.direction(line, &mut scope)
    }

    /// Any but a `tell`.
    pub(super) fn direction(self, line: &Line, scope: &mut Scope) -> Result<Direction> {
        match line.tokens[0].lower.as_str() {
            "order" => {
                let order =
                    line.verbatim.clone().ok_or_else(|| line.malformed("order Kim: go to the refuge (in a scene)"))?;
                let whom = self.actors(line, &line.tokens[1..], scope)?.0;
                Ok(Direction::Order { whom, text: line.source.text[order].to_owned() })
            }
            "cast" => self.cast(line, scope),
            "create" => self.create(line, scope),
            "let" => self.naming(line, scope),
            "move" | "remove" => self.movement(line, scope),
            "run" => self.invocation(line, &line.tokens[1..], scope, true).map(Direction::Run),
            _ if let Some(prompting) = self.prompting(line, &line.tokens, scope) => prompting.map(Direction::Prompt),
            _ => self.effect(line, scope).ok_or_else(|| line.unexpected("of a scene", &WORDS))?.map(Direction::Make),
        }
    }

    /// One thing, a group or every one of a kind, with the kind that they are.
    pub fn addressee(self, line: &Line, whom: &[Token], scope: &Scope, wanted: KindId) -> Result<(Addressee, KindId)> {
        let is_group = scope.symbol(&name(after(whom, "the").unwrap_or(whom))).is_some();
        match after(whom, "every").or(after(whom, "all")).or(is_group.then_some(whom)) {
            Some(rest) => self
                .reader(line, rest)
                .selection(scope)
                .map(|(own, _)| (own.kind, own))
                .map(|(kind, own)| (Addressee::Every(own), kind)),
            None => {
                let term = match self.reader(line, whom).value(scope, &Type::Thing(wanted)) {
                    Err(error) => {
                        return self
                            .several(line, whom, scope, wanted)
                            .ok_or(error)
                            .map(|own| (Addressee::Every(own), wanted));
                    }
                    Ok(term) => term,
                };
                let own = self.reader(line, whom).any_value(scope).ok().and_then(|own| own.1.kind());
                Ok((Addressee::One(term), own.filter(|&own| self.program.ontology.is_a(own, wanted)).unwrap_or(wanted)))
            }
        }
    }

    /// `Kim, Ada and leader`
    fn several(self, line: &Line, whom: &[Token], scope: &Scope, kind: KindId) -> Option<Selection> {
        let (mut scope, parts) =
            (scope.clone(), whom.split(|token| token.is(",") || token.is("and")).filter(|own| !own.is_empty()));
        let var = scope.add_unnamed();
        let is_it = |part| {
            Some(Query::Compare(
                Term::Var(var),
                Comparison::Equal,
                self.reader(line, part).value(&scope, &Type::Thing(kind)).ok().filter(|own| !own.is_drawn())?,
            ))
        };
        Some(Selection {
            var,
            kind,
            filter: Query::Any(parts.map(is_it).collect::<Option<Vec<_>>>().filter(|all| all.len() > 1)?),
        })
    }

    fn actors(self, line: &Line, whom: &[Token], scope: &Scope) -> Result<(Addressee, KindId)> {
        let actor = self.program.ontology.core.actor;
        let (addressee, kind) = self.addressee(line, whom, scope, actor)?;
        if !self.program.ontology.overlap(kind, actor) {
            return Err(line.error(whom, "only actors can be told what to do").help("name a kind of Actor"));
        }
        Ok((addressee, kind))
    }

    pub(super) fn told<'t>(self, line: &'t Line, scope: &Scope) -> Result<Told<'t>> {
        let parts =
            split(&line.tokens[1..], ":").or(split(&line.tokens[1..], "to")).filter(|(_, steps)| !steps.is_empty());
        let (whom, steps) = parts.ok_or_else(|| line.malformed("tell every Person: leave the building"))?;
        let urgently = before(whom, "at once");
        let (whom, kind) = self.actors(line, urgently.unwrap_or(whom), scope)?;
        Ok(Told { whom, kind, steps, is_urgent: urgently.is_some() })
    }

    fn cast(self, line: &Line, scope: &Scope) -> Result<Direction> {
        let (whom, part) = split(&line.tokens[1..], "as").ok_or_else(|| line.malformed("cast Kim as tense nurse"))?;
        let casting = self.program.casting(&name(part)).or_else(|| self.program.casting(&name(without_article(part))));
        let casting = casting.ok_or_else(|| {
            let error = line.error(part, format!("there is no model or role called \"{}\"", line.text(part)));
            error.help(advice(line.text(part), self.program.castings().map(|(name, _)| name)))
        })?;
        Ok(Direction::Cast(self.actors(line, whom, scope)?.0, casting))
    }

    fn naming(self, line: &Line, scope: &mut Scope) -> Result<Direction> {
        let Some(([name], value)) = split(&line.tokens[1..], "be") else {
            return Err(line.malformed("let origin be Room 7"));
        };
        let term = match scope.find(&name.lower) {
            Some((_, own)) => self.reader(line, value).value(scope, own)?,
            None if Scope::can_name(name) && !scope.has(&name.lower) => {
                let (term, value_type) = self.reader(line, value).any_value(scope)?;
                scope.add(&name.lower, value_type);
                term
            }
            None => {
                return Err(line
                    .error(slice::from_ref(name), format!("\"{}\" cannot be a name here", name.text))
                    .help("use another word"));
            }
        };
        Ok(Direction::Let(name.lower.clone(), term))
    }

    fn movement(self, line: &Line, scope: &Scope) -> Result<Direction> {
        let (ontology, core) = (&self.program.ontology, &self.program.ontology.core);
        let (words, to) = match split(&line.tokens[1..], "to") {
            _ if line.starts("remove") => (&line.tokens[1..], None),
            Some((thing, to)) => (thing, Some(to)),
            None => return Err(line.malformed("move the trolley to Room 4")),
        };
        let (thing, kind) = self.addressee(line, words, scope, core.thing)?;
        if ontology.is_a(kind, core.place)
            || ontology.is_a(kind, core.gate)
            || (to.is_some() && ontology.is_a(kind, core.actor))
        {
            return Err(match to {
                Some(_) => {
                    line.error(words, "a script cannot move actors, places or gates").help("tell an actor where to go")
                }
                None => line
                    .error(words, "a script cannot remove places or gates")
                    .help("lock a gate, or create an Obstacle"),
            });
        }
        let to = to.map(|tokens| self.reader(line, tokens).value(scope, &Type::Thing(core.thing))).transpose()?;
        Ok(Direction::Move { thing, to })
    }

    fn create(self, line: &Line, scope: &mut Scope) -> Result<Direction> {
        let (ontology, core) = (&self.program.ontology, &self.program.ontology.core);
        let (what, name) = named(line, &line.tokens[1..])?;
        let (what, place) = split_off(what, "in");
        let [count @ .., kind_name] = without_article(what) else {
            return Err(line.malformed("create a Fire in origin as blaze"));
        };
        let kind = self.reader(line, slice::from_ref(kind_name)).selection(&Scope::of(None))?.0.kind;
        if ontology.is_a(kind, core.place) || ontology.is_a(kind, core.gate) {
            let error = line.error(slice::from_ref(kind_name), "a script cannot create places or gates");
            return Err(error.help("put it in the plan"));
        }
        let is_actor = ontology.is_a(kind, core.actor);
        if is_actor && place.is_none() {
            return Err(line.error(&line.tokens, "an actor must be created somewhere").help("add \"in\" and a place"));
        }
        let wanted = Type::Thing(if is_actor { core.place } else { core.thing });
        let place = place.map(|tokens| self.reader(line, tokens).value(scope, &wanted)).transpose()?;
        let number = Some(count).filter(|own| !own.is_empty()).map(|words| {
            let count = match words[0].count().filter(|_| words.len() == 1) {
                Some(count) => Term::Const(Value::Number(count)),
                None => self.reader(line, words).value(scope, &Type::Number)?,
            };
            match count {
                Term::Const(Value::Number(own)) if own.fract() != 0.0 => {
                    Err(line.error(words, format!("this is not a whole number, but {own}")).help("round it"))
                }
                _ => Ok(count),
            }
        });
        if let Some(name) = name {
            let own =
                (scope.find(&name.lower).and_then(|own| own.1.kind()), scope.symbol(&name.lower).map(|own| own.kind));
            match (own, &number) {
                ((Some(own), _), None) | ((_, Some(own)), Some(_)) if ontology.is_a(kind, own) => {}
                _ if scope.has(&name.lower) => {
                    let error = line.error(slice::from_ref(name), "the script has this name for something else");
                    return Err(error.help("use another word"));
                }
                (_, None) => _ = scope.add(&name.lower, Type::Thing(kind)),
                (_, Some(_)) => scope.add_group(&name.lower, kind),
            }
        }
        let count = number.transpose()?.unwrap_or(Term::Const(Value::Number(1.0)));
        Ok(Direction::Create { kind, count, place, name: name.map(|name| name.lower.clone()) })
    }
}
