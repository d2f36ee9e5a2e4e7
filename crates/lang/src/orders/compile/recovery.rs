//! Sequences that recover. Where a later step needs what an earlier one has brought about, that is watched in between, and
//! if the world undoes it the actor goes back to the step that did it.

use base::Id;
use program::{Goal, GoalId, Meaning, Op, Part, Query, Reads, StepId, Type, Verb};

use super::deeds::{is_spatial, result};
use super::{Bound, Builder};
use crate::orders::command::Command;
use crate::orders::form::{Form, Shape};
use crate::orders::phrasebook::{Notion, Sort};
use crate::outline::Result;

/// How often it does a step again.
const MOST_SETBACKS: u32 = 3;

/// One step of a sequence.
#[derive(Clone)]
struct Stage<'f> {
    step: StepId,
    /// What holds once it is over, with words for that.
    result: Option<(Query, Vec<Part>)>,
    /// What its actions need, and what they may change.
    needs: Reads,
    changes: Reads,
    /// The things that it is about.
    things: Vec<&'f Form>,
}

impl<'a> Builder<'a> {
    pub(super) fn sequence(&mut self, parts: &'a [Form], bound: &mut Bound<'a>) -> Result<StepId> {
        let (mut stages, outer) = (Vec::new(), self.pinned.len());
        for (index, form) in parts.iter().enumerate() {
            let (mut steps, mut things) = (self.pin(form, &parts[index + 1..], bound)?, Vec::new());
            steps.push(self.command(form, bound, true)?);
            let step = if let [only] = steps[..] { only } else { self.add("", Op::Sequence(steps)) };
            form.visit(&mut |own| {
                let is_thing = matches!(own.shape, Shape::Thing(..) | Shape::Var(_)) || own.of("nearest").is_some();
                things.extend((is_thing && !own.is_you()).then_some(own));
            });
            let (needs, changes) = self.bearing(step);
            stages.push(Stage { step, result: self.result_of(form, bound)?, needs, changes, things });
        }
        self.pinned.truncate(outer);
        Ok(self.linked(stages))
    }

    /// Steps that pick the things of which `later` speaks by a pronoun, so that each stays the same one.
    fn pin(&mut self, form: &'a Form, later: &[Form], bound: &Bound<'a>) -> Result<Vec<StepId>> {
        let (Ok(Command::Step(_, args)), mut steps) = (Command::of(form), Vec::new()) else { return Ok(Vec::new()) };
        for arg in args.iter().filter(|own| own.of("nearest").is_some()) {
            let mut is_recalled = false;
            later
                .iter()
                .for_each(|own| own.visit(&mut |own| is_recalled |= own.referent().is_some_and(|own| own.1 == arg)));
            if is_recalled {
                let (term, text) = (self.term(arg, &Type::OPEN, bound)?, self.text(|own| own.step(form)));
                let var = self.variable(self.type_of(&term));
                steps.push(self.add(&text, Op::Let(var, term)));
                self.pinned.push((arg, var));
            }
        }
        Ok(steps)
    }

    fn result_of(&mut self, form: &'a Form, bound: &Bound<'a>) -> Result<Option<(Query, Vec<Part>)>> {
        match (Command::of(form), self.dictionary.find(form, Sort::Step)) {
            (Ok(Command::Until(conditions, _)), _) => {
                Ok(Some((self.test(conditions, &mut bound.clone())?, self.wording(conditions, bound))))
            }
            // An `If` that only tests, and picks nothing.
            (Ok(Command::If(conditions, body)), _)
                if conditions.iter().flat_map(Form::vars).all(|own| bound.get(own).is_some()) =>
            {
                Ok(self.result_of(body, bound)?.filter(|_| body.of("until").is_some()))
            }
            (_, Some((entry, args))) if let Notion::Declared(Meaning::Verb(Verb::Action(action))) = entry.notion => {
                let (action, args) = (&self.program.actions[action], self.step_terms(entry, args, bound)?);
                // What is done from afar may not be seen to be.
                let is_at_hand = action.needs.iter().any(|own| is_spatial(self.program, &own.query));
                let words = Part::Word(self.text(|own| format!("\"{}\" is done", own.step(form))));
                Ok(result(action, &args).filter(|_| is_at_hand).map(|own| (own, vec![words])))
            }
            _ => Ok(None),
        }
    }

    /// What the actions under a step need, and what they may change.
    fn bearing(&self, step: StepId) -> (Reads, Reads) {
        let (program, core) = (self.program, &self.program.ontology.core);
        let (mut needs, mut changes) = (Reads::NOTHING, Reads::NOTHING);
        let (mut pending, mut goals) = (vec![step], Vec::<GoalId>::new());
        while let Some(op) = pending.pop().map(|own| self.op(own)) {
            pending.extend(op.children());
            let goal = match op {
                Op::Act { action, .. } => {
                    let action = &program.actions[*action];
                    action.needs.iter().for_each(|own| needs |= self.watched(own.query.clone()).reads);
                    changes |= program.changed_by(&action.effects) | program.changed_by(&action.keeps);
                    None
                }
                Op::Walk(walk) => {
                    changes |=
                        Reads::POSITIONS | walk.load.as_ref().map_or(Reads::NOTHING, |_| Reads::quality(core.holder));
                    program.goals.find(|own| {
                        matches!(&own.phrase.parts[0], Part::Word(word) if word == "get")
                            && own.phrase.key() == Goal::GET_THROUGH
                    })
                }
                Op::Pursue { goal, .. } if self.routines.iter().all(|own| own.0 != Some(*goal)) => Some(*goal),
                // A definition may not have been compiled yet.
                Op::Pursue { .. } | Op::Achieve(_) | Op::Note { .. } | Op::Feel(_) => {
                    changes = Reads::EVERYTHING;
                    None
                }
                _ => None,
            };
            if let Some(goal) = goal.filter(|own| !goals.contains(own)) {
                goals.push(goal);
                match program.goals.get(goal) {
                    Some(own) => pending.extend(own.methods.iter().map(|&method| program.methods[method].body)),
                    None => pending.push(self.overlay.methods[goal.index() - program.goals.len()].body),
                }
            }
        }
        (needs, changes)
    }

    /// How many stages after the first is the one that needs its result, unless one of the actor's own may undo that sooner.
    fn consumer(&self, stages: &[Stage]) -> Option<usize> {
        let (first, rest) = stages.split_first()?;
        let reads = self.watched(first.result.as_ref()?.0.clone()).reads;
        let needs_it =
            |own: &Stage| own.needs.overlaps(reads) && own.things.iter().any(|thing| first.things.contains(thing));
        let next = rest.iter().position(|own| needs_it(own) || own.changes.overlaps(reads))?;
        needs_it(&rest[next]).then_some(next + 1)
    }

    fn linked(&mut self, mut stages: Vec<Stage<'a>>) -> StepId {
        let (mut index, mut links) = (0, 0);
        while index < stages.len() {
            // Each link is one level deeper than the one before it.
            let consumer = self.consumer(&stages[index..]).filter(|_| links < 4);
            let Some((count, (result, wording))) = consumer.zip(stages[index].result.clone()) else {
                (index, links) = (index + 1, 0);
                continue;
            };
            let (first, last) = (stages[index].step, stages[index + count].clone());
            let undone = result.clone().negated();
            let mut steps =
                vec![self.add(
                    "that has been undone",
                    Op::Choose { condition: undone.clone(), then: first, otherwise: None },
                )];
            if count > 1 {
                let (body, condition) = (self.linked(stages[index + 1..index + count].to_vec()), self.watched(result));
                steps.push(self.add("as long as what it has done stands", Op::Maintain { condition, wording, body }));
            }
            let body = self.add("", Op::Sequence(steps.into_iter().chain([last.step]).collect()));
            let rest = self.add("", Op::Retry { body, condition: undone, most: MOST_SETBACKS });
            let step = self.add("", Op::Sequence(vec![first, rest]));
            stages.splice(index..=index + count, [Stage { step, ..last }]);
            links += 1;
        }
        if let [only] = &stages[..] {
            only.step
        } else {
            self.add("", Op::Sequence(stages.iter().map(|own| own.step).collect()))
        }
    }
}
