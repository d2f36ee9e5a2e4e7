//! What formulas and actions mean, written plainly. The searches have faster forms of their own, and share no code
//! with this, so it is what checks their plans.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    Action, Change, Expr, Formula, FunctionId, Oracle, PredicateId, Problem, Term, Value, Values, Var, Variables,
};

#[derive(Clone, Debug)]
pub struct State<'a> {
    problem: &'a Problem,
    pub atoms: BTreeSet<(PredicateId, Values)>,
    pub numbers: BTreeMap<(FunctionId, Values), f64>,
}

/// The variables of one schema, as a formula is evaluated.
struct Scope<'a> {
    types: &'a Variables,
    values: Vec<Value>,
    oracle: &'a mut dyn Oracle,
}

impl<'a> Scope<'a> {
    fn new(types: &'a Variables, args: &[Value], oracle: &'a mut dyn Oracle) -> Self {
        let mut values = args.to_vec();
        values.resize(types.len(), Value::UNBOUND);
        Self { types, values, oracle }
    }

    fn values(&self, terms: &[Term]) -> Values {
        terms.iter().map(|term| term.value(&self.values)).collect()
    }
}

impl<'a> State<'a> {
    pub fn first(problem: &'a Problem) -> Self {
        let numbers = problem.numbers.iter().map(|(function, args, number)| ((*function, args.clone()), *number));
        Self { problem, atoms: problem.atoms.iter().cloned().collect(), numbers: numbers.collect() }
    }

    /// `args` are the values of the first variables.
    pub fn holds(&self, formula: &Formula, types: &Variables, args: &[Value], oracle: &mut dyn Oracle) -> bool {
        self.test(formula, &mut Scope::new(types, args, oracle))
    }

    /// Whether some values of the parameters that are unbound make it hold.
    pub fn can_hold(&self, formula: &Formula, types: &Variables, args: &[Value], oracle: &mut dyn Oracle) -> bool {
        let open: Vec<Var> = (0..args.len()).filter(|&var| args[var] == Value::UNBOUND).collect();
        self.solve(&open, formula, &mut Scope::new(types, args, oracle), &mut |_| true)
    }

    pub fn number(&self, expr: &Expr, types: &Variables, args: &[Value], oracle: &mut dyn Oracle) -> Option<f64> {
        self.compute(expr, &mut Scope::new(types, args, oracle))
    }

    /// Returns the cost. If the action cannot be done nothing changes, and the error is the conjunct of its
    /// precondition that fails, if it is one that does.
    pub fn apply(&mut self, action: &Action, args: &[Value], oracle: &mut dyn Oracle) -> Result<f64, Option<usize>> {
        let scope = &mut Scope::new(&action.variables, args, oracle);
        if let Some(unmet) = action.precondition.conjuncts().iter().position(|part| !self.test(part, scope)) {
            return Err(Some(unmet));
        }
        let cost = self.compute(&action.cost, scope).filter(|&cost| cost >= 0.0).ok_or(None)?;
        let (mut deleted, mut added, mut numbers) = (Vec::new(), Vec::new(), BTreeMap::new());
        let is_undefined = action.effects.iter().any(|effect| {
            self.solve(&effect.each, &effect.condition, scope, &mut |scope| {
                match &effect.change {
                    Change::Add(predicate, terms) => added.push((*predicate, scope.values(terms))),
                    Change::Delete(predicate, terms) => deleted.push((*predicate, scope.values(terms))),
                    Change::Assign(function, terms, expr) | Change::Increase(function, terms, expr) => {
                        let key = (*function, scope.values(terms));
                        let old = numbers.get(&key).or(self.numbers.get(&key)).copied();
                        let base = if matches!(effect.change, Change::Assign(..)) { Some(0.0) } else { old };
                        let new = base.zip(self.compute(expr, scope)).map(|(base, amount)| base + amount);
                        let Some(new) = new.filter(|new| new.is_finite()) else { return true };
                        numbers.insert(key, new);
                    }
                }
                false
            })
        });
        if is_undefined {
            return Err(None);
        }
        deleted.iter().for_each(|atom| _ = self.atoms.remove(atom));
        self.atoms.extend(added);
        self.numbers.extend(numbers);
        Ok(cost)
    }

    fn test(&self, formula: &Formula, scope: &mut Scope) -> bool {
        match formula {
            Formula::All(parts) => parts.iter().all(|part| self.test(part, scope)),
            Formula::Any(parts) => parts.iter().any(|part| self.test(part, scope)),
            Formula::Not(inner) => !self.test(inner, scope),
            Formula::Exists(vars, inner) => self.solve(vars, inner, scope, &mut |_| true),
            Formula::Atom(predicate, terms) => self.atoms.contains(&(*predicate, scope.values(terms))),
            Formula::Equal(a, b) => a.value(&scope.values) == b.value(&scope.values),
            Formula::Is(term, of) => self.problem.is_a(term.value(&scope.values), Some(*of)),
            Formula::Compare(a, comparison, b) => {
                self.compute(a, scope).zip(self.compute(b, scope)).is_some_and(|(a, b)| comparison.holds(a, b))
            }
            Formula::Bind(var, expr) => self.compute(expr, scope).and_then(Value::of) == Some(scope.values[*var]),
        }
    }

    fn compute(&self, expr: &Expr, scope: &mut Scope) -> Option<f64> {
        match expr {
            Expr::Number(number) => Some(*number),
            Expr::Var(var) => scope.values[*var].number(),
            Expr::Fluent(function, terms) => self.numbers.get(&(*function, scope.values(terms))).copied(),
            Expr::Arithmetic(pair, operator) => {
                operator.apply(self.compute(&pair[0], scope)?, self.compute(&pair[1], scope)?)
            }
            Expr::Count(vars, formula) => {
                let mut count = 0.0;
                self.solve(vars, formula, scope, &mut |_| {
                    count += 1.0;
                    false
                });
                Some(count)
            }
            Expr::Procedure(procedure, terms) => {
                let args = scope.values(terms);
                scope.oracle.answer(*procedure, &args)
            }
        }
    }

    /// Offers each way in which `vars` make the formula hold to `found`, until it says yes.
    fn solve(
        &self,
        vars: &[Var],
        formula: &Formula,
        scope: &mut Scope,
        found: &mut dyn FnMut(&mut Scope) -> bool,
    ) -> bool {
        let open = || vars.iter().copied().filter(|&var| scope.values[var] == Value::UNBOUND);
        let (typed, open): (Option<Var>, Vec<Var>) = (open().find(|&var| scope.types[var].is_some()), open().collect());
        if open.is_empty() {
            return self.test(formula, scope) && found(scope);
        }
        let offered = formula.conjuncts().iter().filter_map(|part| self.candidates(part, &open, scope));
        let fewest = offered.min_by_key(|(_, values)| values.len());
        let every = || Some((typed?, self.problem.members[scope.types[typed?]?].clone()));
        let Some((var, values)) = fewest.or_else(every) else { return false };
        let of = scope.types[var];
        let is_found = values.into_iter().filter(|&value| self.problem.is_a(value, of)).any(|value| {
            scope.values[var] = value;
            self.solve(vars, formula, scope, found)
        });
        scope.values[var] = Value::UNBOUND;
        is_found
    }

    /// A variable among `open`, and all the values for it that this part leaves possible.
    fn candidates(&self, part: &Formula, open: &[Var], scope: &mut Scope) -> Option<(Var, Vec<Value>)> {
        let open_var = |term: &Term| if let Term::Var(var) = *term { open.contains(&var).then_some(var) } else { None };
        match part {
            Formula::Atom(predicate, terms) => {
                let (place, var) = terms.iter().enumerate().find_map(|(place, own)| Some((place, open_var(own)?)))?;
                let pattern = scope.values(terms);
                let fits = |args: &&Values| args.iter().zip(&pattern).all(|(a, b)| a == b || *b == Value::UNBOUND);
                let after = self.atoms.range((*predicate, Values::from_slice(&pattern[..place]))..);
                let alike = after.take_while(|(own, args)| own == predicate && args[..place] == pattern[..place]);
                let values: BTreeSet<Value> = alike.map(|(_, args)| args).filter(fits).map(|own| own[place]).collect();
                Some((var, values.into_iter().collect()))
            }
            Formula::Equal(a, b) => [(a, b), (b, a)].into_iter().find_map(|(own, other)| {
                open_var(own).filter(|_| open_var(other).is_none()).map(|var| (var, vec![other.value(&scope.values)]))
            }),
            Formula::Bind(var, expr) if open.contains(var) => {
                Some((*var, vec![self.compute(expr, scope).and_then(Value::of)?]))
            }
            _ => None,
        }
    }
}
