//! What a scene does on being entered.

use std::slice;

use base::spelling::advice;
use program::{Addressee, Casting, Direction, Goal, GoalId, KindId, Method, Part, Phrase, Query, Term, Type, Verb};

use crate::compiler::Compiler;
use crate::declare::kinds::{unknown_kind, without_article};
use crate::lexer::Token;
use crate::outline::{Line, Result, after, before, name, split, split_off};
use crate::reader::Scope;
use crate::scripts::Draft;

const WORDS: [&str; 12] =
    ["tell", "cast", "create", "move", "remove", "make", "set", "raise", "lower", "after", "when", "choice"];

impl Compiler<'_> {
    pub fn direction(&mut self, line: &Line, draft: &mut Draft) -> Result<Direction> {
        match line.tokens[0].lower.as_str() {
            "tell" => self.tell(line, draft),
            "cast" => self.cast(line, draft),
            "create" => self.create(line, draft),
            "move" | "remove" => self.movement(line, draft),
            _ => self
                .effect(line, &draft.scope)
                .ok_or_else(|| line.unexpected("of a scene", &WORDS))?
                .map(Direction::Make),
        }
    }

    fn addressee(&self, line: &Line, whom: &[Token], draft: &Draft) -> Result<(Addressee, KindId)> {
        let actor = self.program.ontology.core.actor;
        let group = draft.needs.iter().position(|need| need.one.is_none() && need.name == name(whom));
        let (addressee, kind) = match (group, after(whom, "every")) {
            (Some(group), _) => (Addressee::Group(group), draft.needs[group].things.kind),
            (None, Some(rest)) => {
                let (selection, _) = self.reader(line, rest).selection(&draft.scope)?;
                let kind = selection.kind;
                (Addressee::Every(selection), kind)
            }
            (None, None) => (Addressee::One(self.reader(line, whom).value(&draft.scope, &Type::Thing(actor))?), actor),
        };
        if !self.program.ontology.overlap(kind, actor) {
            return Err(line.error(whom, "only actors can be told what to do").help("name a kind of Actor"));
        }
        Ok((addressee, kind))
    }

    fn tell(&mut self, line: &Line, draft: &Draft) -> Result<Direction> {
        let parts = split(&line.tokens[1..], ":").filter(|(_, steps)| !steps.is_empty());
        let (whom, steps) = parts.ok_or_else(|| line.malformed("tell every Person: leave the building"))?;
        let urgently = before(whom, "at once");
        let (whom, kind) = self.addressee(line, urgently.unwrap_or(whom), draft)?;
        let (goal, args) = match self.reader(line, steps).verb(&draft.scope.addressing(kind)) {
            Ok((Verb::Goal(goal), args)) => (goal, args),
            _ => (
                self.anonymous_goal(line, steps, kind, draft),
                draft.scope.named().map(|(_, var)| Term::Var(var)).collect(),
            ),
        };
        Ok(Direction::Tell { whom, goal, args, is_urgent: urgently.is_some(), origin: line.origin() })
    }

    /// One whose only method is `steps`, and which has a slot for each of the script's names.
    fn anonymous_goal(&mut self, line: &Line, steps: &[Token], you: KindId, draft: &Draft) -> GoalId {
        let mut phrase = Phrase { parts: Vec::new(), slots: draft.scope.slots() };
        let mut start = 0;
        for index in 1..=steps.len() {
            let is_named = |slot: &program::Slot| steps.get(index).is_some_and(|token| token.is(&slot.name));
            let slot = phrase.slots.iter().rposition(is_named).filter(|_| !steps[index - 1].is("the"));
            if slot.is_some() || index == steps.len() {
                phrase.parts.extend((start < index).then(|| Part::Word(line.plain_text(&steps[start..index]))));
                phrase.parts.extend(slot.map(Part::Slot));
                start = index + 1;
            }
        }
        let (name, scope) = (self.name_of(None, line), Scope::of(Some(you)).with_slots(&phrase));
        let body = self.body(&line.part(&line.tokens, vec![line.part(steps, Vec::new())]), &scope, &name, &[]);
        let goal = self.program.goals.push(Goal {
            phrase,
            methods: Vec::new(),
            is_notable: true,
            output: None,
            is_anonymous: true,
        });
        let method = self.program.methods.push(Method {
            name,
            origin: line.origin(),
            goal,
            model: None,
            condition: Query::TRUE,
            body,
        });
        self.program.goals[goal].methods.push(method);
        goal
    }

    fn cast(&self, line: &Line, draft: &Draft) -> Result<Direction> {
        let (whom, part) = split(&line.tokens[1..], "as").ok_or_else(|| line.malformed("cast Kim as tense nurse"))?;
        let casting = self.program.casting(&name(part)).or_else(|| self.program.casting(&name(without_article(part))));
        let casting: Casting = casting.ok_or_else(|| {
            let error = line.error(part, format!("there is no model or role called \"{}\"", line.text(part)));
            error.help(advice(line.text(part), self.program.castings().map(|(name, _)| name)))
        })?;
        Ok(Direction::Cast(self.addressee(line, whom, draft)?.0, casting))
    }

    fn movement(&self, line: &Line, draft: &Draft) -> Result<Direction> {
        let core = &self.program.ontology.core;
        let value = |tokens| self.reader(line, tokens).value(&draft.scope, &Type::Thing(core.thing));
        let (thing, to) = match split(&line.tokens[1..], "to") {
            _ if line.starts("remove") => (&line.tokens[1..], None),
            Some((thing, to)) => (thing, Some(to)),
            None => return Err(line.malformed("move the trolley to Room 4")),
        };
        let fixed_kinds = [core.place, core.gate, core.actor];
        let is_fixed = |kind| {
            fixed_kinds[..if to.is_some() { 3 } else { 2 }].iter().any(|&own| self.program.ontology.is_a(kind, own))
        };
        let kinds = self.program.ontology.kinds.ids().filter(|&kind| kind != core.thing && kind != core.barrier);
        let fits = |&kind: &KindId| self.reader(line, thing).value(&draft.scope, &Type::Thing(kind)).is_ok();
        let (fixed, loose): (Vec<_>, Vec<_>) = kinds.filter(fits).partition(|&kind| is_fixed(kind));
        if loose.is_empty() && !fixed.is_empty() {
            return Err(line
                .error(thing, "a script cannot move actors, places or gates")
                .help("tell an actor where to go"));
        }
        Ok(Direction::Move { thing: value(thing)?, to: to.map(value).transpose()? })
    }

    fn create(&self, line: &Line, draft: &mut Draft) -> Result<Direction> {
        let ontology = &self.program.ontology;
        let malformed = || line.malformed("create a Fire in origin as blaze");
        let (what, name) = split_off(without_article(&line.tokens[1..]), "as");
        let ([kind_name], place) = split_off(what, "in") else { return Err(malformed()) };
        let known = ontology.names_of_kinds_of(ontology.core.thing);
        let kind = ontology.kind_named(&kind_name.text).ok_or_else(|| unknown_kind(line, kind_name, known))?;
        if [ontology.core.actor, ontology.core.place, ontology.core.gate]
            .iter()
            .any(|&fixed| ontology.is_a(kind, fixed))
        {
            let error = line.error(slice::from_ref(kind_name), "a script cannot create actors, places or gates");
            return Err(error.help("put it in the cast or the plan"));
        }
        let place = place
            .map(|tokens| self.reader(line, tokens).value(&draft.scope, &Type::Thing(ontology.core.thing)))
            .transpose()?;
        let var = match name {
            None => None,
            Some([name]) if name.is_word() => Some(draft.scope.add(&name.lower, Type::Thing(kind))),
            Some(_) => return Err(malformed()),
        };
        Ok(Direction::Create { kind, place, var })
    }
}
