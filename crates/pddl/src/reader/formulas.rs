//! Conditions, numeric expressions and effects.

use planner::{Change, Comparison, Effect, Expr, Formula, FunctionId, Operator, PredicateId, Term, Var, Variables};

use super::{Read, Reader};
use crate::lists::Item;

#[derive(Default)]
pub struct Scope<'a> {
    /// Those that can be named here, the innermost last.
    visible: Vec<(&'a str, Var)>,
    pub types: Variables,
}

pub fn number(item: &Item) -> Option<f64> {
    item.word.parse().ok().filter(|number: &f64| number.is_finite())
}

impl<'a> Reader<'a> {
    /// The list's items after its first, which must be just so many.
    pub(super) fn operands<'i, const N: usize>(&self, list: &'i Item<'a>) -> Read<&'i [Item<'a>; N]> {
        let (head, rest) = list.split();
        rest.try_into().map_err(|_| self.error(list, format!("{head} takes {N}, and here has {}", rest.len())))
    }

    pub(super) fn variables(&mut self, list: &Item<'a>, scope: &mut Scope<'a>) -> Read<Vec<Var>> {
        if !list.is_list() {
            return Err(self.error(list, "a list of variables belongs here"));
        }
        let (first, outer) = (scope.types.len(), scope.visible.len());
        for (name, of) in self.typed(&list.items, false)? {
            if !name.word.starts_with('?') {
                return Err(self.error(name, "a variable starts with ?"));
            } else if scope.visible[outer..].iter().any(|own| name.is(own.0)) {
                return Err(self.error(name, format!("{} is declared twice", name.word)));
            }
            scope.visible.push((name.word, scope.types.len()));
            scope.types.push(Some(of));
        }
        Ok((first..scope.types.len()).collect())
    }

    /// Reads the body of a `forall` or an `exists`.
    fn quantified<T>(
        &mut self,
        item: &Item<'a>,
        scope: &mut Scope<'a>,
        read: impl FnOnce(&mut Self, &Item<'a>, &mut Scope<'a>) -> Read<T>,
    ) -> Read<(Vec<Var>, T)> {
        let (outer, [list, body]) = (scope.visible.len(), self.operands(item)?);
        let read = (self.variables(list, scope)?, read(self, body, scope)?);
        scope.visible.truncate(outer);
        Ok(read)
    }

    fn term(&self, item: &Item, scope: &Scope) -> Read<Term> {
        if !item.word.starts_with('?') {
            return self.objects.find(self.source, item).map(Term::Value);
        }
        let known = scope.visible.iter().rev().find(|own| item.is(own.0));
        known.map(|own| Term::Var(own.1)).ok_or_else(|| self.error(item, format!("{} is not declared here", item.word)))
    }

    /// What follows the name in `(name term ...)`.
    pub(super) fn terms(&self, item: &Item, arity: usize, scope: &Scope) -> Read<Vec<Term>> {
        let (name, rest) = item.items.split_first().unwrap_or((item, &[]));
        if rest.len() != arity {
            let noun = if arity == 1 { "argument" } else { "arguments" };
            return Err(self.error(item, format!("{} takes {arity} {noun}, and here has {}", name.word, rest.len())));
        }
        rest.iter().map(|own| self.term(own, scope)).collect()
    }

    pub(super) fn atom(&self, item: &Item, scope: &Scope) -> Read<(PredicateId, Vec<Term>)> {
        let name = item.items.first().ok_or_else(|| self.error(item, "this should be (PREDICATE argument ...)"))?;
        let predicate = self.predicates.find(self.source, name)?;
        Ok((predicate, self.terms(item, self.domain.predicates[predicate].parameters.len(), scope)?))
    }

    pub(super) fn fluent(&self, item: &Item, scope: &Scope) -> Read<(FunctionId, Vec<Term>)> {
        let function = self.functions.find(self.source, item.items.first().unwrap_or(item))?;
        Ok((function, self.terms(item, self.domain.functions[function].parameters.len(), scope)?))
    }

    pub(super) fn formula(&mut self, item: &Item<'a>, scope: &mut Scope<'a>) -> Read<Formula> {
        let (head, rest) = item.split();
        let is_numeric = |own: &Item| {
            own.is_list()
                || (self.objects.get(own.word).is_none() && !own.word.starts_with('?'))
                    && (number(own).is_some() || self.functions.get(own.word).is_some())
        };
        let comparison = match head.as_str() {
            "=" if rest.iter().any(is_numeric) => Some(Comparison::Equal),
            "<" => Some(Comparison::Less),
            "<=" => Some(Comparison::AtMost),
            ">" => Some(Comparison::Greater),
            ">=" => Some(Comparison::AtLeast),
            _ => None,
        };
        if let Some(comparison) = comparison {
            let [a, b] = self.operands(item)?;
            return Ok(Formula::Compare(self.expr(a, scope)?, comparison, self.expr(b, scope)?));
        }
        Ok(match (head.as_str(), rest) {
            _ if item.is_list() && item.items.is_empty() => Formula::TRUE,
            ("and" | "or", _) => {
                let parts = rest.iter().map(|own| self.formula(own, scope)).collect::<Read<Vec<_>>>()?;
                if head == "and" { Formula::all(parts) } else { Formula::Any(parts) }
            }
            ("not", _) => self.formula(&self.operands::<1>(item)?[0], scope)?.negated(),
            ("imply", _) => {
                let [a, b] = self.operands(item)?;
                Formula::Any(vec![self.formula(a, scope)?.negated(), self.formula(b, scope)?])
            }
            ("exists", _) => {
                self.quantified(item, scope, Self::formula).map(|(vars, own)| Formula::exists(vars, own))?
            }
            ("forall", _) => {
                let (vars, body) = self.quantified(item, scope, Self::formula)?;
                // As a conjunction, so that a search can join on the premise of an implication.
                let exception = match body {
                    Formula::Any(parts) => Formula::all(parts.into_iter().map(Formula::negated)),
                    other => other.negated(),
                };
                Formula::exists(vars, exception).negated()
            }
            ("=", _) => {
                let [a, b] = self.operands(item)?;
                Formula::Equal(self.term(a, scope)?, self.term(b, scope)?)
            }
            ("sortof" | "typeof", [term, dash, of]) if dash.is("-") => {
                Formula::Is(self.term(term, scope)?, self.type_of(of, false)?)
            }
            ("preference", _) if self.predicates.get(&head).is_none() => {
                return Err(self.error(item, "the requirement :preferences is not supported"));
            }
            _ => self.atom(item, scope).map(|(predicate, terms)| Formula::Atom(predicate, terms))?,
        })
    }

    pub(super) fn expr(&self, item: &Item<'a>, scope: &Scope) -> Read<Expr> {
        let (head, rest) = item.split();
        let operator = match (head.as_str(), number(item)) {
            (_, Some(number)) => return Ok(Expr::Number(number)),
            ("+", _) => Operator::Add,
            ("-", _) => Operator::Subtract,
            ("*", _) => Operator::Multiply,
            ("/", _) => Operator::Divide,
            _ => return self.fluent(item, scope).map(|(function, terms)| Expr::Fluent(function, terms)),
        };
        match rest {
            [only] if operator == Operator::Subtract => {
                Ok(Expr::of(Expr::Number(0.0), operator, self.expr(only, scope)?))
            }
            [_, _, _, ..] if matches!(operator, Operator::Add | Operator::Multiply) => {
                self.balanced(rest, operator, scope)
            }
            _ => self.balanced(self.operands::<2>(item)?, operator, scope),
        }
    }

    /// A sum of thousands of terms must not become a tree as deep.
    fn balanced(&self, items: &[Item<'a>], operator: Operator, scope: &Scope) -> Read<Expr> {
        match items.split_at(items.len() / 2) {
            ([], [only]) => self.expr(only, scope),
            (a, b) => Ok(Expr::of(self.balanced(a, operator, scope)?, operator, self.balanced(b, operator, scope)?)),
        }
    }

    pub(super) fn effects(&mut self, item: &Item<'a>, scope: &mut Scope<'a>) -> Read<Vec<Effect>> {
        let (head, rest) = item.split();
        let change = match head.as_str() {
            _ if item.is_list() && item.items.is_empty() => return Ok(Vec::new()),
            "and" => return Ok(rest.iter().map(|own| self.effects(own, scope)).collect::<Read<Vec<_>>>()?.concat()),
            "forall" => {
                let (vars, mut effects) = self.quantified(item, scope, Self::effects)?;
                effects.iter_mut().for_each(|effect| effect.each.extend(&vars));
                return Ok(effects);
            }
            "when" => {
                let [condition, effects] = self.operands(item)?;
                let (outer, effects) = (self.formula(condition, scope)?, self.effects(effects, scope)?);
                let narrowed = |own: Effect| Effect { condition: Formula::all([outer.clone(), own.condition]), ..own };
                return Ok(effects.into_iter().map(narrowed).collect());
            }
            "not" => self.atom(&self.operands::<1>(item)?[0], scope).map(|own| Change::Delete(own.0, own.1))?,
            "assign" | "increase" | "decrease" | "scale-up" | "scale-down" if self.predicates.get(&head).is_none() => {
                let [fluent, amount] = self.operands(item)?;
                let ((function, terms), amount) = (self.fluent(fluent, scope)?, self.expr(amount, scope)?);
                let old = Expr::Fluent(function, terms.clone());
                match (head.as_str(), amount) {
                    ("assign", amount) => Change::Assign(function, terms, amount),
                    ("increase", amount) => Change::Increase(function, terms, amount),
                    ("decrease", Expr::Number(amount)) => Change::Increase(function, terms, Expr::Number(-amount)),
                    ("decrease", by) => {
                        Change::Increase(function, terms, Expr::of(Expr::Number(0.0), Operator::Subtract, by))
                    }
                    ("scale-up", by) => Change::Assign(function, terms, Expr::of(old, Operator::Multiply, by)),
                    (_, by) => Change::Assign(function, terms, Expr::of(old, Operator::Divide, by)),
                }
            }
            _ => self.atom(item, scope).map(|own| Change::Add(own.0, own.1))?,
        };
        Ok(vec![change.into()])
    }
}
