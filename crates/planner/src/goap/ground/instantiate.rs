//! Turns a clause with its variables bound into a node of the graph.

use std::pin::Pin;

use smallvec::SmallVec;

use super::Grounder;
use super::clause::{Clause, Join, Step};
use super::facts::{Key, key};
use super::limit::When;
use crate::goap::task::graph::{FALSE, Node, NodeId, Nodes, TRUE, calculate, truth};
use crate::{FunctionId, Value, Variables};

/// The variables of one action, or of the goal.
pub struct Scope<'a> {
    pub types: &'a Variables,
    pub values: Key,
    pub schema: Option<usize>,
}

impl<'a> Scope<'a> {
    pub fn new(types: &'a Variables, args: &[Value], schema: Option<usize>) -> Self {
        let mut values = Key::from_slice(args);
        values.resize(types.len(), Value::UNBOUND);
        Self { types, values, schema }
    }
}

/// How far a join has got. What it has yet to try, and what it has found to hold, lie on the grounder's stacks.
#[derive(Default)]
pub struct Cursor {
    /// The heights of the stacks at first, and before each variable.
    heights: SmallVec<[(u32, u32); 6]>,
}

/// Most numbers are compared and forgotten, and need no node.
#[derive(Clone, Copy)]
pub enum Amount {
    Known(f64),
    Varying(NodeId),
}

type Boxed<'a> = Pin<Box<dyn Future<Output = NodeId> + Send + 'a>>;

impl Grounder<'_> {
    /// Binds the join's variables in the next way that is not known to fail, and returns what must then hold.
    pub(super) async fn next(&mut self, join: &Join, cursor: &mut Cursor, scope: &mut Scope<'_>) -> Option<NodeId> {
        let mut is_fresh = cursor.heights.is_empty();
        if is_fresh {
            cursor.heights.push((self.choices.len() as u32, self.held.len() as u32));
        }
        loop {
            let bound = cursor.heights.len() - 1;
            if !std::mem::take(&mut is_fresh) {
                let (choices, held) = cursor.heights[bound];
                self.held.truncate(held as usize);
                let var = join.vars[bound.checked_sub(1)?];
                let choice = if self.choices.len() > choices as usize { self.choices.pop() } else { None };
                scope.values[var] = choice.unwrap_or(Value::UNBOUND);
                if choice.is_none() {
                    cursor.heights.pop();
                    continue;
                }
            }
            self.meter.work(4).await;
            let mut node = TRUE;
            for part in &join.parts[join.stages[bound]..join.stages[bound + 1]] {
                node = match self.leaf(part, scope) {
                    Some(node) => node,
                    None => self.clause(part, scope).await,
                };
                match node {
                    FALSE => break,
                    TRUE => {}
                    _ => self.held.push(node),
                }
            }
            if node == FALSE {
                continue;
            } else if bound == join.vars.len() {
                return Some(self.graph.all(&self.held[cursor.heights[0].1 as usize..]));
            }
            cursor.heights.push((self.choices.len() as u32, self.held.len() as u32));
            self.offer(join, bound, scope);
        }
    }

    /// Stacks the values to try for a variable, the first on top.
    fn offer(&mut self, join: &Join, index: usize, scope: &mut Scope) {
        let (var, height) = (join.vars[index], self.choices.len());
        let ranges = scope.schema.and_then(|schema| self.facts.ranges[schema].as_ref());
        let mut range = ranges.map_or(self.facts.of_type(scope.types[var]), |ranges| &ranges[var]).copy();
        self.facts.limit(join, index, When::Ever, scope.types, &mut scope.values, &mut range);
        self.keep_to_stops(join, index, scope, &mut range);
        self.choices.extend(range.iter());
        if scope.types[var].is_none() {
            self.choices.extend(&self.literals);
        }
        self.choices[height..].reverse();
        self.meter.charge(4 + self.choices.len() - height);
    }

    /// The node of a clause that needs no waiting.
    #[inline]
    fn leaf(&mut self, clause: &Clause, scope: &Scope) -> Option<NodeId> {
        let (inner, holds) = if let Clause::Not(inner) = clause { (&**inner, false) } else { (clause, true) };
        let is_so = match inner {
            Clause::Atom(predicate, terms) => {
                self.meter.charge(8);
                let key = key(predicate.0, terms, &scope.values);
                let atom = self.facts.atoms.find(&key);
                let is_so = atom.is_some_and(|atom| atom < self.facts.true_count);
                if self.facts.setters(&key, !is_so).next().is_some() {
                    let atom = atom.unwrap_or_else(|| self.facts.atoms.intern(&key, self.meter).0);
                    return Some(self.graph.add(Node::Literal(atom, holds)));
                }
                is_so
            }
            Clause::Equal(a, b) => a.value(&scope.values) == b.value(&scope.values),
            Clause::Is(term, of) => self.facts.types[*of].contains(term.value(&scope.values)),
            _ => return None,
        };
        Some(truth(is_so == holds))
    }

    pub(super) async fn clause(&mut self, clause: &Clause, scope: &mut Scope<'_>) -> NodeId {
        let Clause::Compare(a, comparison, b) = clause else { return self.compound(clause, scope).await };
        match (self.amount(a, scope, true).await, self.amount(b, scope, true).await) {
            (Amount::Known(a), Amount::Known(b)) => truth(comparison.holds(a, b)),
            (a, b) => {
                let (a, b) = (self.node_of(a), self.node_of(b));
                self.graph.compare(a, *comparison, b)
            }
        }
    }

    fn compound<'b>(&'b mut self, clause: &'b Clause, scope: &'b mut Scope<'_>) -> Boxed<'b> {
        if let Some(node) = self.leaf(clause, scope) {
            return Box::pin(std::future::ready(node));
        }
        Box::pin(async move {
            let mut ways = Nodes::new();
            self.meter.work(12).await;
            match clause {
                Clause::Not(inner) => {
                    let inner = self.clause(inner, scope).await;
                    return self.graph.not(inner);
                }
                Clause::Any(parts) => {
                    for part in parts {
                        ways.push(self.clause(part, scope).await);
                        if ways.last() == Some(&TRUE) {
                            return TRUE;
                        }
                    }
                }
                Clause::Exists(join) => {
                    let mut cursor = Cursor::default();
                    while let Some(way) = self.next(join, &mut cursor, scope).await {
                        if way == TRUE {
                            self.choices.truncate(cursor.heights[0].0 as usize);
                            self.held.truncate(cursor.heights[0].1 as usize);
                            join.vars.iter().for_each(|&var| scope.values[var] = Value::UNBOUND);
                            return TRUE;
                        }
                        self.gather(&mut ways, way, false);
                    }
                }
                _ => unreachable!("leaves and comparisons are not compound"),
            }
            self.graph.any(&ways)
        })
    }

    fn gather(&mut self, nodes: &mut Nodes, node: NodeId, is_repeat_kept: bool) {
        if is_repeat_kept || nodes.last() != Some(&node) {
            self.meter.keep(4);
            nodes.push(node);
        }
    }

    fn count<'b>(&'b mut self, join: &'b Join, scope: &'b mut Scope<'_>) -> Boxed<'b> {
        Box::pin(async move {
            let (mut cursor, mut certain, mut terms) = (Cursor::default(), 0.0, Nodes::new());
            while let Some(way) = self.next(join, &mut cursor, scope).await {
                if way == TRUE {
                    certain += 1.0;
                } else {
                    let term = self.graph.indicator(way);
                    self.gather(&mut terms, term, true);
                }
            }
            terms.push(self.graph.number(certain));
            self.graph.sum(&terms)
        })
    }

    /// Unless it `is_urgent`, a question is left to be asked when its action is known to be of use.
    pub(super) async fn amount(&mut self, steps: &[Step], scope: &mut Scope<'_>, is_urgent: bool) -> Amount {
        let mut stack = SmallVec::<[Amount; 4]>::new();
        for step in steps {
            self.meter.charge(3);
            let amount = match step {
                Step::Number(number) => Amount::Known(*number),
                Step::Var(var) => Amount::Known(scope.values[*var].number().unwrap_or(f64::NAN)),
                Step::Fluent(function, terms) => self.fluent(&key(function.0, terms, &scope.values)),
                Step::Count(join) => {
                    let count = self.count(join, scope).await;
                    self.graph.constant(count).map_or(Amount::Varying(count), Amount::Known)
                }
                Step::Procedure(procedure, terms) => {
                    let question = self.questions.number(&key(procedure.0, terms, &scope.values), self.meter);
                    if is_urgent {
                        self.questions.ask(&[question], self.meter).await;
                    }
                    let unasked = || Amount::Varying(self.graph.add(Node::Question(question)));
                    self.questions.answer(question).map_or_else(unasked, Amount::Known)
                }
                Step::Apply(operator) => match (stack.pop(), stack.pop()) {
                    (Some(Amount::Known(b)), Some(Amount::Known(a))) => Amount::Known(calculate(a, *operator, b)),
                    (Some(b), Some(a)) => {
                        let (a, b) = (self.node_of(a), self.node_of(b));
                        Amount::Varying(self.graph.arithmetic(a, *operator, b))
                    }
                    _ => unreachable!("an operator follows its operands"),
                },
            };
            stack.push(amount);
        }
        stack[0]
    }

    fn fluent(&mut self, key: &[Value]) -> Amount {
        self.meter.charge(8);
        let movers = &self.facts.library.movers[FunctionId(key[0].0)];
        if movers.iter().any(|&mover| self.facts.could_touch(mover, &key[1..])) {
            let (fluent, _) = self.facts.fluents.intern(key, self.meter);
            return Amount::Varying(self.graph.add(Node::Fluent(fluent)));
        }
        let first = self.facts.fluents.find(key).and_then(|fluent| self.facts.numbers.get(fluent as usize));
        Amount::Known(first.copied().unwrap_or(f64::NAN))
    }

    pub(super) fn node_of(&mut self, amount: Amount) -> NodeId {
        match amount {
            Amount::Known(number) => self.graph.number(number),
            Amount::Varying(node) => node,
        }
    }
}
