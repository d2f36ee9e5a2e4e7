//! Standing orders: what an actor is not to do, and when.

use program::{Action, ActionId, Meaning, Op, Program, Query, Reads, Restraint, StepId, Taboo, Term, Type, Verb};

use super::{Bound, Builder};
use crate::orders::command::Sentence;
use crate::orders::english::English;
use crate::orders::form::Form;
use crate::orders::phrasebook::{Notion, Sort};
use crate::outline::Result;

impl<'a> Builder<'a> {
    pub(super) fn restraint(&mut self, whole: &'a Form, ban: &'a Form, conditions: &'a [Form]) -> Result<()> {
        self.types.clear();
        let (mut bound, anything) = (Bound::default(), Type::Thing(self.program.ontology.core.thing));
        let mut parts = vec![self.conditions(conditions, &mut bound)?];
        let mut term = |own: &mut Self, form: &'a Form, wanted: &Type| match form.of("any") {
            Some(things) => own.selection(form, things, &mut bound.clone()).map(|things| {
                parts.extend([
                    Query::Each { var: things.var, kind: things.kind, nearest_first: false, is_recalled: false },
                    things.filter,
                ]);
                Term::Var(things.var)
            }),
            None => own.term(form, wanted, &bound),
        };
        let taboo = match ban.split() {
            Some(("within", [you, reach, thing])) if you.is_you() => {
                Taboo::Near { reach_m: term(self, reach, &Type::Number)?, thing: term(self, thing, &anything)? }
            }
            Some(("inside", [you, place])) if you.is_you() => Taboo::Enter(term(self, place, &anything)?),
            _ => {
                let (entry, args) = self.entry(ban, Sort::Step)?;
                let Notion::Declared(Meaning::Verb(verb)) = entry.notion else {
                    return Err(self
                        .error(ban, "what an order has defined cannot be forbidden")
                        .help("forbid one of its steps"));
                };
                let terms = args.iter().zip(&entry.phrase.slots).map(|(arg, slot)| term(self, arg, &slot.value_type));
                Taboo::Deed(verb, terms.collect::<Result<_>>()?)
            }
        };
        self.english = English::new(self.dictionary, whole);
        let text = self.text(|own| own.sentence(Sentence::of(whole)).trim_end_matches('.').to_owned());
        let condition = self.watched(Query::all(parts));
        // Whatever it is to keep away from may move.
        let reads = condition.reads | Reads::POSITIONS;
        let alike = if let Taboo::Deed(verb, terms) = &taboo {
            alike(self.program, *verb).into_iter().map(|own| Taboo::Deed(own, terms.clone())).collect()
        } else {
            Vec::new()
        };
        for taboo in [taboo].into_iter().chain(alike) {
            let name = format!("{}/{}", self.label, self.overlay.restraints.len());
            let (origin, condition) = (self.origin(text.clone()), condition.query.clone());
            self.overlay.restraints.push(Restraint { name, origin, condition, reads, taboo });
        }
        Ok(())
    }
}

/// Other ways of doing the same: the one action that a goal comes down to, actions with the same effects, and those
/// whose phrases only add to its own. The slots that they share come first.
fn alike(program: &Program, verb: Verb) -> Vec<Verb> {
    let Some(id) = sole_action(program, verb, 0) else { return Vec::new() };
    let own = &program.actions[id];
    let effects = |action: &Action| format!("{:?}", action.effects);
    let is_alike = |other: &Action| {
        let is_same = !own.effects.is_empty()
            && effects(own) == effects(other)
            && own.phrase.slots.len() == other.phrase.slots.len();
        is_same || other.phrase.parts.starts_with(&own.phrase.parts)
    };
    program
        .actions
        .iter()
        .filter(|own| is_alike(own.1))
        .map(|own| Verb::Action(own.0))
        .filter(|&own| own != verb)
        .collect()
}

fn sole_action(program: &Program, verb: Verb, depth: usize) -> Option<ActionId> {
    const DEEPEST: usize = 4;
    let goal = match verb {
        Verb::Action(action) => return Some(action),
        Verb::Goal(goal) if depth < DEEPEST => &program.goals[goal],
        _ => return None,
    };
    let (mut steps, mut found): (Vec<StepId>, _) =
        (goal.methods.iter().map(|&own| program.methods[own].body).collect(), None);
    while let Some(op) = steps.pop().map(|own| &program.steps[own].op) {
        let (verb, args) = match op {
            Op::Act { action, args, .. } => (Verb::Action(*action), args),
            Op::Pursue { goal, args, .. } => (Verb::Goal(*goal), args),
            _ => {
                steps.extend(op.children());
                continue;
            }
        };
        let is_passed_on = args.iter().cloned().eq((0..goal.phrase.slots.len()).map(Term::Var));
        let action = sole_action(program, verb, depth + 1).filter(|_| is_passed_on)?;
        found = Some(found.unwrap_or(action)).filter(|&own| own == action);
        found?;
    }
    found
}
