//! Effects, as far as they are on something that is read.

use planner::{Change, Comparison, Effect, Expr, Formula, Operator, PredicateId, Term};
use program::{QualityId, Type, Value};

use super::Translator;
use super::schema::{Operand, Schema};
use super::terms::combine;
use crate::planning::playbook::{Feature, NOTHING, Sort, YOU};

fn when(condition: Formula, change: Change) -> Effect {
    Effect { each: Vec::new(), condition, change }
}

pub fn set(predicate: PredicateId, terms: Vec<Term>, holds: bool) -> Effect {
    if holds { Change::Add(predicate, terms) } else { Change::Delete(predicate, terms) }.into()
}

impl Translator<'_> {
    /// Whether anything reads what it changes.
    pub(super) fn matters(&self, effect: &program::Effect) -> bool {
        use program::Effect as Own;
        match effect {
            &Own::Set { quality, .. } | &Own::Add { quality, .. } => {
                self.if_read(Feature::Quality(quality)).is_some() || self.function_if_read(quality).is_some()
            }
            &Own::Relate { relation, .. } => self.if_read(Feature::Relation(relation)).is_some(),
            &Own::Rule { concept, .. } => self.if_read(Feature::Situation(concept)).is_some(),
            Own::Feel { appraisal, .. } => {
                self.program.feelings[appraisal.feeling].effects.iter().any(|own| self.matters(own))
            }
            Own::Every(_, effect) => self.matters(effect),
            Own::Shift { .. } => false,
        }
    }

    /// Those that `make` gives, for each way in which what it requires is met.
    pub(super) fn for_each(
        &mut self,
        schema: &mut Schema,
        make: impl FnOnce(&mut Self, &mut Schema) -> Vec<Effect>,
    ) -> Vec<Effect> {
        let (vars, outer, effects) = self.apart(schema, make);
        let narrowed = |Effect { each, condition, change }| Effect {
            each: [vars.clone(), each].concat(),
            condition: Formula::all([outer.clone(), condition]),
            change,
        };
        effects.into_iter().map(narrowed).collect()
    }

    /// Deletes every atom that starts with `terms`, and has one more.
    pub(super) fn clear(
        &mut self,
        predicate: PredicateId,
        mut terms: Vec<Term>,
        of: Option<Sort>,
        schema: &mut Schema,
    ) -> Vec<Effect> {
        self.for_each(schema, |own, schema| {
            terms.push(Term::Var(schema.variable(of.map(|sort| own.sort(sort)))));
            schema.parts.push(Formula::Atom(predicate, terms.clone()));
            vec![Change::Delete(predicate, terms).into()]
        })
    }

    /// Its rises and falls are multiplied by `strength`.
    pub(super) fn effect(&mut self, effect: &program::Effect, strength: f64, schema: &mut Schema) -> Vec<Effect> {
        use program::Effect as Own;
        if !self.matters(effect) {
            return Vec::new();
        }
        self.for_each(schema, |own, schema| match effect {
            Own::Set { of, quality, to } => own.assign(of, *quality, to, schema),
            Own::Add { of, quality, amount } => {
                let (of, amount) = (own.term(of, schema), own.number(amount, schema));
                own.raise(of, *quality, combine(amount, Operator::Multiply, Expr::Number(strength)))
            }
            Own::Relate { relation, args, holds } => {
                vec![set(own.predicate(Feature::Relation(*relation), args.len()), own.terms(args, schema), *holds)]
            }
            Own::Rule { concept, args, holds } => {
                vec![set(own.predicate(Feature::Situation(*concept), args.len()), own.terms(args, schema), *holds)]
            }
            Own::Feel { who, appraisal } => {
                let (who, effects) = (own.operand(who, schema), &own.program.feelings[appraisal.feeling].effects);
                schema.you = Some(who);
                let effects =
                    effects.iter().flat_map(|effect| own.effect(effect, appraisal.strength.into(), schema)).collect();
                schema.you = None;
                effects
            }
            Own::Every(things, effect) => {
                own.select(things, schema);
                own.effect(effect, strength, schema)
            }
            Own::Shift { .. } => Vec::new(),
        })
    }

    fn raise(&mut self, of: Term, quality: QualityId, amount: Expr) -> Vec<Effect> {
        let old @ Expr::Fluent(function, _) = self.fluent(quality, of) else { return Vec::new() };
        self.glossary.numbers[base::Id::index(function)].1 = true;
        let is_fall = match &amount {
            Expr::Arithmetic(pair, Operator::Subtract) => pair[0] == Expr::Number(0.0),
            other => matches!(other, Expr::Number(..0.0)),
        };
        let end = self.program.ontology.qualities[quality].range.map(|range| range[usize::from(!is_fall)]);
        let rise = Change::Increase(function, vec![of], amount.clone());
        let Some(end) = end.filter(|end| end.abs() < f32::MAX).map(|end| Expr::Number(end.into())) else {
            return vec![rise.into()];
        };
        let sum = Expr::of(old, Operator::Add, amount);
        let passes = |comparison| Formula::Compare(sum.clone(), comparison, end.clone());
        let [within, beyond] =
            if is_fall { [Comparison::AtLeast, Comparison::Less] } else { [Comparison::AtMost, Comparison::Greater] };
        vec![when(passes(within), rise), when(passes(beyond), Change::Assign(function, vec![of], end.clone()))]
    }

    fn assign(
        &mut self,
        of: &program::Term,
        quality: QualityId,
        to: &program::Term,
        schema: &mut Schema,
    ) -> Vec<Effect> {
        let (owner, ontology) = (self.operand(of, schema), &self.program.ontology);
        let (of, is_nothing) = (schema.term(owner.clone()), *to == program::Term::Const(Value::Nothing));
        match (&ontology.qualities[quality].value_type, self.function_if_read(quality), to) {
            (_, Some(_), _) if is_nothing => Vec::new(),
            (_, Some(function), _) => vec![Change::Assign(function, vec![of], self.number(to, schema)).into()],
            (Type::Flag, _, program::Term::Const(value)) => {
                vec![set(self.predicate(Feature::Quality(quality), 1), vec![of], value.is_yes())]
            }
            (Type::Flag, ..) => {
                let is_yes = Formula::Equal(self.term(to, schema), self.constant(Value::Flag(true)));
                let predicate = self.predicate(Feature::Quality(quality), 1);
                vec![set(predicate, vec![of], false), when(is_yes, Change::Add(predicate, vec![of]))]
            }
            _ => {
                let (predicate, value) = (self.predicate(Feature::Quality(quality), 2), self.term(to, schema));
                let mut effects = self.clear(predicate, vec![of], Some(Sort::Anything), schema);
                effects.extend((!is_nothing).then(|| set(predicate, vec![of, value], true)));
                if quality == ontology.core.holder {
                    let beside = if is_nothing { owner } else { Operand::Term(value, Some(ontology.core.actor)) };
                    effects.extend(self.put(of, (value != Term::Value(YOU)).then_some(beside), schema));
                }
                effects
            }
        }
    }

    /// Moves a thing to where another is or, with none, into the actor's hands.
    pub(super) fn put(&mut self, thing: Term, beside: Option<Operand>, schema: &mut Schema) -> Vec<Effect> {
        let Some(at) = self.if_read(Feature::At).filter(|_| thing != Term::Value(NOTHING)) else { return Vec::new() };
        let mut effects = self.clear(at, vec![thing], Some(Sort::Anything), schema);
        if let Some(beside) = beside {
            effects.extend(
                self.for_each(schema, |own, schema| vec![set(at, vec![thing, own.spot(beside, schema)], true)]),
            );
        }
        effects
    }

    /// What a plan takes to be so once a wait for the condition is over.
    pub(super) fn supposition(&mut self, query: &program::Query, holds: bool, schema: &mut Schema) -> Vec<Effect> {
        use program::{Comparison, Query, Term as Own};
        let effect = match (query, holds) {
            (Query::All(parts), true) if query.exports().is_empty() => {
                return parts.iter().flat_map(|part| self.supposition(part, true, schema)).collect();
            }
            (Query::Not(inner), _) => return self.supposition(inner, !holds, schema),
            (Query::Related(relation, args), _) => {
                program::Effect::Relate { relation: *relation, args: args.clone(), holds }
            }
            (Query::Concept(concept, args), _) if self.if_read(Feature::Situation(*concept)).is_some() => {
                program::Effect::Rule { concept: *concept, args: args.clone(), holds }
            }
            (Query::Concept(concept, args), _) => {
                return self.for_each(schema, |own, schema| {
                    schema.names = args.iter().map(|arg| own.operand(arg, schema)).collect();
                    own.supposition(&own.program.concepts[*concept].condition.query, holds, schema)
                });
            }
            (Query::Compare(Own::Quality(of, quality), comparison, to), _) => {
                let to = match (comparison, to, holds) {
                    (Comparison::Equal, Own::Const(Value::Flag(flag)), _) => Own::Const(Value::Flag(*flag == holds)),
                    (Comparison::Equal | Comparison::AtLeast | Comparison::AtMost, _, true) => to.clone(),
                    _ => return Vec::new(),
                };
                let effect = program::Effect::Set { of: (**of).clone(), quality: *quality, to };
                return self.for_each(schema, |own, schema| {
                    let is_so_already = own.formula(query, schema);
                    schema.parts.push(if holds { is_so_already.negated() } else { is_so_already });
                    own.effect(&effect, 1.0, schema)
                });
            }
            _ => return Vec::new(),
        };
        self.effect(&effect, 1.0, schema)
    }
}
