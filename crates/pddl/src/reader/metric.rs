//! Turns a problem's metric into the costs of its actions.

use planner::{Change, Effect, Expr, Formula, FunctionId, Goal, Operator, Symbol, Term};

use super::formulas::Scope;
use super::{Read, Reader};
use crate::lists::Item;

/// Without durative actions, it is the length of the plan.
const TIME: &str = "total-time";

type Weighted = (f64, FunctionId, Vec<Term>);

impl<'a> Reader<'a> {
    pub(super) fn charge(&mut self, section: &Item<'a>, goal: Option<&Goal>) -> Read<()> {
        let [direction, metric] = self.operands(section)?;
        let sign = [("minimize", 1.0), ("maximize", -1.0)].into_iter().find(|own| direction.is(own.0));
        let (_, sign) = sign.ok_or_else(|| self.error(direction, "this should be minimize or maximize"))?;
        let time = self.functions.get(TIME).is_none().then(|| {
            let time = self.domain.functions.push(Symbol { name: TIME.to_owned(), parameters: Vec::new() });
            self.functions.insert(TIME, time);
            time
        });
        let refuse = |why: String| self.error(metric, "this metric is not supported").help(why);
        let mut parts = Vec::new();
        weigh(&self.expr(metric, &Scope::default())?, sign, &mut parts)
            .ok_or_else(|| refuse("it must be a weighted sum of fluents".to_owned()))?;
        let mut costs = Vec::new();
        for action in self.domain.actions.rows() {
            let per_step = parts.iter().filter(|part| Some(part.1) == time).map(|part| Some(Expr::Number(part.0)));
            let charges = action.effects.iter().flat_map(|effect| parts.iter().filter_map(|part| charge(effect, part)));
            let charges: Option<Vec<Expr>> = per_step.chain(charges).collect();
            let cost = charges.map(|all| all.into_iter().reduce(|a, b| Expr::of(a, Operator::Add, b)));
            match cost.map(|cost| cost.unwrap_or(Expr::Number(0.0))) {
                Some(Expr::Number(..0.0)) => {
                    return Err(refuse(format!("{} would cost less than nothing", action.name)));
                }
                Some(cost) => costs.push(cost),
                None => return Err(refuse(format!("{} does not change it by a plain increase", action.name))),
            }
        }
        self.domain.actions.ids().zip(costs).for_each(|(action, cost)| self.domain.actions[action].cost = cost);
        parts.iter().for_each(|part| self.drop_if_unread(part.1, goal));
        Ok(())
    }

    /// A running total that is left in the state would make every state a new one.
    fn drop_if_unread(&mut self, function: FunctionId, goal: Option<&Goal>) {
        let is_read = &mut |expr: &Expr| matches!(expr, Expr::Fluent(own, _) if *own == function);
        let domain = &mut self.domain;
        let effects = || domain.actions.rows().iter().flat_map(|action| &action.effects);
        let of_methods = domain.methods.rows().iter().map(|method| &method.network.precondition);
        let mut formulas = (domain.actions.rows().iter().map(|action| &action.precondition))
            .chain(of_methods)
            .chain(effects().map(|effect| &effect.condition))
            .chain(goal.map(|goal| &goal.formula));
        let amounts = effects().filter_map(|effect| effect.change.amount());
        let mut exprs = amounts.chain(domain.actions.rows().iter().map(|action| &action.cost));
        if !formulas.any(|formula| formula.has(is_read)) && !exprs.any(|expr| expr.has(is_read)) {
            for action in domain.actions.ids() {
                let effects = &mut domain.actions[action].effects;
                effects.retain(|effect| !matches!(effect.change, Change::Increase(own, ..) if own == function));
            }
        }
    }
}

/// `None` unless it is linear.
fn weigh(expr: &Expr, weight: f64, parts: &mut Vec<Weighted>) -> Option<()> {
    match expr {
        Expr::Number(_) => {}
        Expr::Fluent(function, terms) => parts.push((weight, *function, terms.clone())),
        Expr::Arithmetic(pair, operator) => match (&**pair, operator) {
            ([a, b], Operator::Add) => weigh(a, weight, parts).and(weigh(b, weight, parts))?,
            ([a, b], Operator::Subtract) => weigh(a, weight, parts).and(weigh(b, -weight, parts))?,
            ([Expr::Number(by), own] | [own, Expr::Number(by)], Operator::Multiply) => weigh(own, weight * by, parts)?,
            ([own, Expr::Number(by)], Operator::Divide) => weigh(own, operator.apply(weight, *by)?, parts)?,
            _ => return None,
        },
        _ => return None,
    }
    Some(())
}

/// `None` if the effect leaves this part of the metric alone, and `Some(None)` if what it adds cannot be stated.
fn charge(effect: &Effect, (weight, function, args): &Weighted) -> Option<Option<Expr>> {
    let (terms, amount) = match &effect.change {
        Change::Increase(own, terms, amount) if own == function => (terms, amount),
        Change::Assign(own, ..) if own == function => return Some(None),
        _ => return None,
    };
    let is_quantified = |term: &Term| matches!(term, Term::Var(var) if effect.each.contains(var));
    if amount.has(&mut |expr| matches!(expr, Expr::Fluent(_, terms) if terms.iter().any(is_quantified))) {
        return Some(None);
    }
    let amount = match amount {
        Expr::Number(amount) => Expr::Number(weight * amount),
        _ if *weight == 1.0 => amount.clone(),
        _ => Expr::of(Expr::Number(*weight), Operator::Multiply, amount.clone()),
    };
    let is_same = terms.iter().zip(args).map(|(&a, &b)| Formula::Equal(a, b));
    Some(Some(match Formula::all(is_same.chain([effect.condition.clone()])) {
        condition if condition == Formula::TRUE && effect.each.is_empty() => amount,
        condition => Expr::of(amount, Operator::Multiply, Expr::Count(effect.each.clone(), Box::new(condition))),
    }))
}
