//! Grounds a problem backwards from its goal: an action is instantiated only for something that is needed of it.

pub mod clause;
mod explain;
mod facts;
mod instantiate;
mod limit;
pub mod objects;
pub mod questions;
mod stops;

use base::Id;

use self::clause::{Clause, Mentions, postfix};
use self::facts::{Facts, Key, key};
use self::instantiate::{Cursor, Scope};
use self::objects::Objects;
use self::questions::Questions;
use self::stops::Stops;
use super::Request;
use super::library::Outcome;
use super::meter::Meter;
use super::rows::{Interner, Rows};
use super::task::graph::{Graph, Node, NodeId, TRUE};
use super::task::needs::{BOTH, Need, Needs, UP, way, ways_of};
use super::task::{Change, Effect, Op, Task};
use crate::{Change as Lifted, Deed, Expr, FunctionId, Term, Value, Values};

pub struct Grounder<'a> {
    request: &'a Request,
    meter: &'a Meter,
    facts: Facts<'a>,
    pub questions: &'a mut Questions,
    graph: Graph<'a>,
    needs: Needs,
    /// Each is a schema and its arguments. There are also some with unbound arguments, whose instances have been made.
    deeds: Interner<Value>,
    ops: Vec<Op>,
    effects: Rows<Effect>,
    /// The nodes of the goal's conjuncts.
    conjuncts: Vec<NodeId>,
    /// The numbers that a variable with no type may hold.
    literals: Vec<Value>,
    choices: Vec<Value>,
    held: Vec<NodeId>,
    /// `None` if detours are allowed.
    pub stops: Option<Stops>,
}

impl<'a> Grounder<'a> {
    /// With `stops`, which may be none, it does without detours.
    pub async fn new(
        request: &'a Request,
        questions: &'a mut Questions,
        stops: Option<Objects>,
        meter: &'a Meter,
    ) -> Self {
        let Request { library, problem, goal, args, .. } = request;
        let mut reads = Mentions::of(&goal.formula);
        goal.most_cost.iter().for_each(|bound| reads.expr(bound));
        let facts = Facts::new(library, problem, &reads, meter).await;
        if goal.variables.iter().skip(goal.arity).any(Option::is_none) {
            let written = library.schemas.iter().flat_map(|schema| &schema.reads.numbers);
            let given = problem.atoms.iter().flat_map(|atom| &atom.1).chain(args);
            reads.numbers.extend(written.chain(given).filter(|value| value.number().is_some()));
            meter.work(problem.atoms.len()).await;
        }
        Self {
            request,
            meter,
            facts,
            questions,
            graph: Graph::new(meter),
            needs: Needs::default(),
            deeds: Interner::default(),
            ops: Vec::with_capacity(32),
            effects: Rows::default(),
            conjuncts: Vec::new(),
            literals: reads.numbers.into_iter().collect(),
            choices: Vec::with_capacity(64),
            held: Vec::with_capacity(16),
            stops: stops.map(|known| Stops { known, found: Objects::none(problem.object_count), ..Stops::default() }),
        }
    }

    /// The task, and the node of the bound on its cost.
    pub async fn ground(&mut self) -> (Task<'a>, Option<NodeId>) {
        let Request { goal, args, .. } = self.request;
        let scope = &mut Scope::new(&goal.variables, args, None);
        for part in goal.formula.conjuncts() {
            let node = self.clause(&Clause::new(part), scope).await;
            self.conjuncts.push(node);
            self.meter.work(32).await;
        }
        let mut bound = None;
        if let Some(most_cost) = &goal.most_cost {
            let amount = self.amount(&postfix(most_cost), scope, true).await;
            bound = Some(self.node_of(amount));
        }
        self.conjuncts.iter().for_each(|&part| self.needs.want(&self.graph, part, UP, &|_| false));
        let (mut met, mut walked) = (0, 0);
        while met < self.needs.found.len() {
            while let Some(&need) = self.needs.found.get(met) {
                self.meet(need).await;
                met += 1;
            }
            // A new stop is a new start for every walk.
            let walks = self.stops.as_ref().map_or(&[][..], |stops| &stops.walks);
            if std::mem::replace(&mut walked, walks.len()) < walks.len() {
                let walks = walks.to_vec();
                for (writer, atom) in walks {
                    self.instantiate(writer, &Key::from_slice(&self.facts.atoms[atom][1..])).await;
                }
            }
        }
        let goal = self.graph.all(&self.conjuncts);
        let mut task = Task {
            graph: std::mem::replace(&mut self.graph, Graph::new(self.meter)),
            ops: std::mem::take(&mut self.ops),
            effects: std::mem::take(&mut self.effects),
            goal,
            atoms: Vec::new(),
            numbers: Vec::new(),
        };
        self.set_first_state(&mut task);
        (task, bound)
    }

    fn set_first_state(&self, task: &mut Task) {
        task.atoms = (0..self.facts.atoms.len()).map(|atom| atom < self.facts.true_count).collect();
        task.numbers.clone_from(&self.facts.numbers);
        task.numbers.resize(self.facts.fluents.len() as usize, f64::NAN);
    }

    pub fn deed(&self, deed: u32) -> Deed {
        let key = &self.deeds[deed];
        Deed { action: self.request.library.schemas[key[0].index()].action, args: Values::from_slice(&key[1..]) }
    }

    pub fn is_walk(&self, deed: u32) -> bool {
        self.request.library.schemas[self.deeds[deed][0].index()].walk.is_some()
    }

    /// The effects that could meet a need, and the arguments of its atom or fluent.
    fn writers(&self, need: Need) -> (smallvec::SmallVec<[(usize, usize); 4]>, Key) {
        let library = &self.request.library;
        match need {
            Need::Atom(atom, holds) => {
                let key = &self.facts.atoms[atom];
                (self.facts.setters(key, holds).collect(), Key::from_slice(&key[1..]))
            }
            Need::Fluent(fluent, is_rise) => {
                let key = &self.facts.fluents[fluent];
                let movers = library.movers[FunctionId(key[0].0)].iter().copied().filter(|&(schema, outcome)| {
                    library.schemas[schema].outcomes[outcome].can_move(is_rise)
                        && self.facts.could_touch((schema, outcome), &key[1..])
                });
                (movers.collect(), Key::from_slice(&key[1..]))
            }
        }
    }

    async fn meet(&mut self, need: Need) {
        let (writers, args) = self.writers(need);
        self.meter.keep(16);
        self.meter.work(8).await;
        for writer in writers {
            match (need, &mut self.stops) {
                (Need::Atom(atom, true), Some(stops)) if self.request.library.schemas[writer.0].walk.is_some() => {
                    stops.walks.push((writer, atom));
                }
                _ => self.instantiate(writer, &args).await,
            }
        }
    }

    /// The scope in which an effect is about these arguments, with only parameters bound.
    fn unify(&self, (schema, outcome): (usize, usize), args: &[Value]) -> Option<Scope<'a>> {
        let library = &*self.request.library;
        let action = library.action(schema);
        let mut scope = Scope::new(&action.variables, &[], Some(schema));
        for (term, &arg) in library.schemas[schema].outcomes[outcome].terms().iter().zip(args) {
            match *term {
                _ if arg == Value::UNBOUND => {}
                Term::Var(var) if !self.facts.of_type(action.variables[var]).contains(arg) => return None,
                Term::Var(var) if scope.values[var] == Value::UNBOUND => scope.values[var] = arg,
                _ if term.value(&scope.values) != arg => return None,
                _ => {}
            }
        }
        scope.values[action.arity..].fill(Value::UNBOUND);
        Some(scope)
    }

    /// Makes the operators in which an effect is about these arguments.
    async fn instantiate(&mut self, writer: (usize, usize), args: &[Value]) {
        let library = &*self.request.library;
        let (schema, arity) = (&library.schemas[writer.0], library.action(writer.0).arity);
        let (Some(mut scope), join) = (self.unify(writer, args), &schema.outcomes[writer.1].rest) else { return };
        let deed = |scope: &Scope| {
            let mut key = Key::from_slice(&[Value::new(writer.0)]);
            key.extend_from_slice(&scope.values[..arity]);
            key
        };
        self.meter.charge(16);
        let is_repeat = match join.vars.is_empty() {
            true => self.deeds.find(&deed(&scope)).is_some(),
            false => !(self.deeds.intern(&deed(&scope), self.meter).1 || self.stops.is_some() && schema.walk.is_some()),
        };
        let mut cursor = Cursor::default();
        let mut effects = Vec::new();
        while !is_repeat && let Some(precondition) = self.next(join, &mut cursor, &mut scope).await {
            let (deed, true) = self.deeds.intern(&deed(&scope), self.meter) else { continue };
            let cost = self.amount(&schema.cost, &mut scope, false).await;
            let cost = self.node_of(cost);
            if self.graph.constant(cost).is_some_and(|cost| cost.is_nan() || cost < 0.0) {
                continue;
            }
            for outcome in &schema.outcomes {
                self.add_effects(outcome, &mut scope, &mut effects).await;
            }
            self.needs.want(&self.graph, precondition, UP, &|_| false);
            self.needs.want(&self.graph, cost, BOTH, &|_| false);
            self.meter.keep(size_of::<Op>() + 8);
            self.meter.charge(16);
            self.ops.push(Op { deed, precondition, cost });
            self.effects.push(effects.drain(..));
        }
    }

    async fn add_effects(&mut self, outcome: &Outcome, scope: &mut Scope<'_>, effects: &mut Vec<Effect>) {
        if matches!(outcome.change, Lifted::Add(own, _) | Lifted::Delete(own, _) if !self.facts.is_read[own]) {
            return;
        }
        let mut cursor = Cursor::default();
        loop {
            let condition = match &outcome.condition {
                Some(join) => self.next(join, &mut cursor, scope).await,
                None => Some(TRUE),
            };
            let Some(condition) = condition.map(|own| if outcome.is_plain { TRUE } else { own }) else { return };
            let change = match &outcome.change {
                Lifted::Add(predicate, terms) | Lifted::Delete(predicate, terms) => {
                    let (atom, _) = self.facts.atoms.intern(&key(predicate.0, terms, &scope.values), self.meter);
                    Change::Set(atom, matches!(outcome.change, Lifted::Add(..)))
                }
                Lifted::Assign(function, terms, _) | Lifted::Increase(function, terms, _) => {
                    let (fluent, _) = self.facts.fluents.intern(&key(function.0, terms, &scope.values), self.meter);
                    let amount = self.amount(&outcome.amount, scope, true).await;
                    let amount = self.node_of(amount);
                    self.needs.want(&self.graph, amount, BOTH, &|_| false);
                    if let Lifted::Assign(..) = outcome.change {
                        Change::Assign(fluent, amount)
                    } else {
                        if fluent as usize >= self.facts.numbers.len() {
                            self.needs.want_fluent(fluent, UP);
                        }
                        Change::Increase(fluent, amount)
                    }
                }
            };
            self.needs.want(&self.graph, condition, BOTH, &|_| false);
            self.meter.keep(2 * size_of::<Effect>());
            self.meter.charge(10);
            effects.push(Effect { condition, change });
            if outcome.condition.is_none() {
                return;
            }
        }
    }

    /// Asks what the costs that are `needed` depend on.
    pub async fn ask_costs(&mut self, graph: &Graph<'_>, needed: &Needs) {
        if self.questions.answers.is_empty() {
            return;
        }
        let question = |id: NodeId| match graph.node(id) {
            Node::Question(question) if needed.of_node(id) != 0 => Some(question),
            _ => None,
        };
        let questions: Vec<u32> = (0..graph.len() as NodeId).filter_map(question).collect();
        self.meter.work(graph.len()).await;
        self.questions.ask(&questions, self.meter).await;
    }
}

impl Outcome {
    fn can_move(&self, is_rise: bool) -> bool {
        !matches!(self.change, Lifted::Increase(_, _, Expr::Number(by)) if ways_of(Some(by)) & way(is_rise) == 0)
    }
}
