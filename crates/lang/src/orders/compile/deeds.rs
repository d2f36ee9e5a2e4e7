//! Single steps. Whoever is told to do something to a thing goes to it first, and leaves out what is done already.

use base::Id;
use program::{
    Action, ActionId, Comparison, Effect, Manner, Meaning, Node, Op, Ordered, Program, Query, StepId, Term, Type,
    Value, Verb, Walk,
};

use super::{Bound, Builder};
use crate::orders::form::Form;
use crate::orders::phrasebook::{Entry, Notion, Sort};
use crate::outline::Result;

/// How often it goes after a thing that has moved on since it came up to it.
const MOST_PURSUITS: u32 = 2;

/// Whether it asks where things are.
pub(super) fn is_spatial(program: &Program, query: &Query) -> bool {
    let mut is_so = false;
    query.visit(&mut |node| {
        is_so |= match node {
            Node::Query(Query::Inside(..)) | Node::Term(Term::Distance(_)) => true,
            Node::Query(Query::Concept(concept, _)) => is_spatial(program, &program.concepts[*concept].condition.query),
            _ => false,
        }
    });
    is_so
}

/// What an action leaves so, if that is all that it does and its actor can tell. `args` stand for its slots.
pub(super) fn result(action: &Action, args: &[Term]) -> Option<Query> {
    let plain = |term: &Term| match term {
        Term::Var(slot) => args.get(*slot).cloned().filter(|own| !own.is_drawn()),
        Term::You | Term::Const(_) => Some(term.clone()),
        _ => None,
    };
    let of_one = |effect: &Effect| {
        let Effect::Set { of, quality, to } = effect else { return None };
        let to = plain(to).filter(|own| *own != Term::Const(Value::Nothing))?;
        Some(Query::Compare(Term::Quality(Box::new(plain(of)?), *quality), Comparison::Equal, to))
    };
    let is_all =
        action.says.is_empty() && action.creates.is_none() && action.reveals.is_empty() && action.keeps.is_empty();
    action
        .effects
        .iter()
        .map(of_one)
        .collect::<Option<Vec<_>>>()
        .filter(|own| is_all && !own.is_empty())
        .map(Query::All)
}

impl<'a> Builder<'a> {
    pub(super) fn step_terms(&mut self, entry: &Entry, args: &'a [Form], bound: &Bound<'a>) -> Result<Vec<Term>> {
        let types: Vec<Type> = match entry.notion {
            Notion::Defined(index) => self.routines[index].1.clone(),
            _ => entry.phrase.slots.iter().map(|own| own.value_type.clone()).collect(),
        };
        args.iter().zip(&types).map(|(arg, wanted)| self.term(arg, wanted, bound)).collect()
    }

    /// With `duration_s`, an action takes that long.
    pub(super) fn deed(&mut self, form: &'a Form, bound: &Bound<'a>, duration_s: Option<Value>) -> Result<StepId> {
        let (entry, args) = self.entry(form, Sort::Step)?;
        let (args, text) = (self.step_terms(entry, args, bound)?, self.text(|own| own.step(form)));
        let op = match entry.notion {
            Notion::Defined(index) if let Some(goal) = self.routines[index].0 => {
                Op::Pursue { goal, args, output: None }
            }
            Notion::Declared(Meaning::Verb(Verb::Goal(goal))) => Op::Pursue { goal, args, output: None },
            Notion::Declared(Meaning::Verb(Verb::Action(action))) => self.action(action, args, duration_s, &text),
            Notion::Declared(Meaning::Verb(Verb::Walk(manner))) => return Ok(self.walk(manner, args, &text)),
            _ => return Err(self.error(form, "this is no step")),
        };
        Ok(self.add(&text, op))
    }

    /// Whether it is an action that has been given a time of its own.
    pub(super) fn is_timed(&self, step: StepId) -> bool {
        match self.op(step) {
            Op::Act { duration_s, .. } => duration_s.is_some(),
            Op::Pursue { goal, .. } => goal.index().checked_sub(self.program.goals.len()).is_some_and(|own| {
                matches!(self.overlay.goals[own].ordered, Some(Ordered::Action(_)))
                    && self.is_timed(self.overlay.methods[own].body)
            }),
            op => op.children().any(|own| self.is_timed(own)),
        }
    }

    fn walk(&mut self, manner: Manner, mut args: Vec<Term>, text: &str) -> StepId {
        let (to, mut steps) = (args.pop().unwrap_or(Term::You), Vec::new());
        let load = args.pop().map(|load| {
            let var = self.variable(self.type_of(&load));
            steps.push(self.add(text, Op::Let(var, load)));
            steps.push(self.walk(Manner::To, vec![Term::Var(var)], text));
            Term::Var(var)
        });
        let is_plain = matches!(to, Term::Var(_) | Term::Const(_)) && load.is_none();
        let distance = Term::Distance(Box::new([Term::You, to.clone()]));
        let mut walk = self.add(text, Op::Walk(Walk { to, manner, load }));
        if is_plain {
            // One who finds a thing gone looks round for it.
            let condition = Query::Compare(distance.clone(), Comparison::Equal, distance).negated();
            walk = self.add(text, Op::Retry { body: walk, condition, most: 1 });
        }
        steps.push(walk);
        if let [only] = steps[..] { only } else { self.add(text, Op::Sequence(steps)) }
    }

    /// One that needs its actor near something becomes a goal, in which the action's own variables stand as they are.
    fn action(&mut self, id: ActionId, args: Vec<Term>, duration_s: Option<Value>, text: &str) -> Op {
        let (program, action, duration_s) = (self.program, &self.program.actions[id], duration_s.map(Term::Const));
        let slot_of = |need: &Query| {
            let mut slots = Vec::new();
            need.visit(&mut |node| {
                if let Node::Term(&Term::Var(var)) = node {
                    slots.push(var)
                }
            });
            slots.into_iter().find(|&var| action.phrase.kinds().any(|own| own.0 == var))
        };
        let needs = action.needs.iter().map(|own| &own.query).filter(|own| is_spatial(program, own));
        let needs: Vec<(&Query, usize)> = needs.filter_map(|own| Some((own, slot_of(own)?))).collect();
        if needs.is_empty() {
            return Op::Act { action: id, args, duration_s };
        }
        let (goal, slots): (_, Vec<Term>) =
            (self.goal(action.phrase.clone(), Ordered::Action(id)), (0..args.len()).map(Term::Var).collect());
        let mut approach = Vec::new();
        for &(need, slot) in &needs {
            let then = self.walk(Manner::To, vec![Term::Var(slot)], text);
            approach.push(self.add(
                "it is not within reach",
                Op::Choose { condition: need.clone().negated(), then, otherwise: None },
            ));
        }
        let result = result(action, &slots).filter(|_| duration_s.is_none());
        let mut act = self.add(text, Op::Act { action: id, args: slots, duration_s });
        if let Some(result) = result {
            act = self
                .add("it is still to be done", Op::Choose { condition: result.negated(), then: act, otherwise: None });
        }
        let body = self.add(text, Op::Sequence(approach.iter().copied().chain([act]).collect()));
        let condition = Query::All(needs.iter().map(|own| own.0.clone()).collect()).negated();
        approach.push(self.add(text, Op::Retry { body, condition, most: MOST_PURSUITS }));
        let body = self.add(text, Op::Sequence(approach));
        self.give_body(goal, body);
        Op::Pursue { goal, args, output: None }
    }
}
