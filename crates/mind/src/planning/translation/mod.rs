//! Translates a scenario's conditions, actions and methods into a planner's domain. A symbol is declared only when
//! something reads it, and an effect is kept only if its symbol is, so a search sees nothing that cannot matter.

mod actions;
mod conditions;
mod effects;
mod flow;
mod methods;
mod schema;
mod terms;

use std::collections::BTreeMap;

use base::{Id, Thing};
use planner::{
    ActionId, Domain, Expr, Formula, FunctionId, Goal, GoalId, PredicateId, Procedure, Symbol, TaskId, Term, TypeId,
};
use program::{MethodId, Node, Op, Program, QualityId, Reads, StepId, Value};

use super::playbook::{Feature, Glossary, Key, Move, Point, Root, Sort, YOU, find};
use super::questions::Question;

struct Translator<'a> {
    program: &'a Program,
    key: &'a Key,
    /// The actor, if the text names it.
    named: Option<Thing>,
    domain: Domain,
    glossary: Glossary,
    /// The method of each step, and the step above it.
    homes: BTreeMap<StepId, (MethodId, Option<StepId>)>,
}

pub fn translate(program: &Program, key: &Key, named: Option<Thing>) -> (Domain, Glossary) {
    let glossary = Glossary { constants: vec![Value::Nothing; 2], ..Glossary::default() };
    let mut own = Translator { program, key, named, domain: Domain::default(), glossary, homes: BTreeMap::new() };
    match key.root {
        Root::Goal(goal) => own.translate_methods(goal),
        Root::Quest(step) => drop(own.aims(step)),
    }
    own.settle_actions();
    (own.domain, own.glossary)
}

/// The id of `one` among `all`, and whether it is new there.
fn intern<I: Id, T: PartialEq>(all: &mut Vec<T>, one: T) -> (I, bool) {
    find(all, &one).map(|id| (id, false)).unwrap_or_else(|| {
        all.push(one);
        (I::new(all.len() - 1), true)
    })
}

fn symbol(meaning: &impl std::fmt::Debug, arity: usize) -> Symbol {
    Symbol { name: format!("{meaning:?}"), parameters: vec![None; arity] }
}

impl Translator<'_> {
    fn constant(&mut self, value: Value) -> Term {
        Term::Value(match value {
            Value::Number(number) => planner::Value::of(number.into()).unwrap_or(super::playbook::NOTHING),
            Value::Thing(thing) if self.named == Some(thing) => YOU,
            _ => intern(&mut self.glossary.constants, value).0,
        })
    }

    fn sort(&mut self, sort: Sort) -> TypeId {
        match &sort {
            &Sort::Known(kind) => self.glossary.reads |= Reads::kind(kind),
            Sort::OneOf(values) => values.iter().for_each(|&value| _ = self.constant(value)),
            _ => {}
        }
        let name = format!("{sort:?}");
        let (id, is_new) = intern(&mut self.glossary.sorts, sort);
        if is_new { self.domain.types.push(name) } else { id }
    }

    fn predicate(&mut self, feature: Feature, arity: usize) -> PredicateId {
        self.glossary.reads |= match feature {
            Feature::Quality(quality) => Reads::quality(quality),
            Feature::Relation(relation) => Reads::relation(relation),
            Feature::Situation(concept) => Reads::concept(concept, &self.program.concepts),
            _ => Reads::NOTHING,
        };
        let (id, is_new) = intern(&mut self.glossary.features, feature);
        if is_new { self.domain.predicates.push(symbol(&feature, arity)) } else { id }
    }

    fn atom(&mut self, feature: Feature, terms: Vec<Term>) -> Formula {
        Formula::Atom(self.predicate(feature, terms.len()), terms)
    }

    /// Its predicate, if anything reads it.
    fn if_read(&self, feature: Feature) -> Option<PredicateId> {
        find(&self.glossary.features, &feature)
    }

    fn function_if_read(&self, quality: QualityId) -> Option<FunctionId> {
        self.glossary.numbers.iter().position(|own| own.0 == quality).map(FunctionId::new)
    }

    fn fluent(&mut self, quality: QualityId, of: Term) -> Expr {
        let function = self.function_if_read(quality).unwrap_or_else(|| {
            self.glossary.reads |= Reads::quality(quality);
            self.glossary.numbers.push((quality, false));
            self.domain.functions.push(symbol(&quality, 1))
        });
        Expr::Fluent(function, vec![of])
    }

    fn ask(&mut self, question: Question, terms: Vec<Term>) -> Expr {
        self.glossary.reads |= question.reads(self.program);
        let procedure = Procedure { name: format!("{question:?}"), work: question.work() };
        let (id, is_new) = intern(&mut self.glossary.questions, question);
        Expr::Procedure(if is_new { self.domain.procedures.push(procedure) } else { id }, terms)
    }

    fn action(&mut self, own: Move) -> ActionId {
        find(&self.glossary.moves, &own).unwrap_or_else(|| {
            let action = self.translate_move(own, false);
            self.glossary.moves.push(own);
            self.domain.actions.push(action)
        })
    }

    /// Its methods are made later.
    fn task(&mut self, point: Point) -> TaskId {
        let arity = match point {
            Point::Goal(goal) => self.program.goals[goal].phrase.slots.len(),
            Point::Before(step) | Point::Amid(step) | Point::After(step) => self.slots(step).len(),
            Point::Once(_, arity) => arity,
        };
        let (id, is_new) = intern(&mut self.glossary.points, point);
        if is_new { self.domain.tasks.push(symbol(&point, arity)) } else { id }
    }

    /// A goal for each aim of an `achieve`, with the variables that it must be given.
    fn aims(&mut self, step: StepId) -> Vec<(GoalId, Vec<program::Var>)> {
        let Op::Achieve(quest) = &self.program.steps[step].op else { return Vec::new() };
        let mut all = Vec::new();
        for (index, aim) in quest.aims.iter().enumerate() {
            let (mut given, mut bound) = (Vec::new(), Vec::new());
            let mut note = |node: Node| match node {
                Node::Term(program::Term::Var(var)) if !given.contains(var) => given.push(*var),
                Node::Query(program::Query::Each { var, .. }) => bound.push(*var),
                _ => {}
            };
            aim.query.visit(&mut note);
            quest.most_cost.iter().for_each(|term| term.visit(&mut note));
            given.retain(|var| !bound.contains(var));
            let (id, is_new) = intern(&mut self.glossary.aims, (step, index, given.clone()));
            if is_new {
                let (schema, (formula, most_cost)) = self.schema(|own, schema| {
                    given.iter().for_each(|&var| schema.declare(var, None, None));
                    let most_cost = quest.most_cost.as_ref().and_then(|term| own.closed_number(term, schema));
                    (own.closed(schema, |own, schema| own.require(&aim.query, schema)), most_cost)
                });
                self.domain.goals.push(Goal { arity: given.len(), variables: schema.variables(), formula, most_cost });
            }
            all.push((id, given));
        }
        all
    }
}
