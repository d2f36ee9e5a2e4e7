//! Terms as operands. One that may have no value adds what is required for it to have one.

use base::Distribution;
use planner::{Comparison, Expr, Formula, Operator, Term};
use program::{Selection, Setback, Type, Value};

use super::Translator;
use super::schema::{Operand, Schema};
use crate::planning::playbook::{Feature, Sort, YOU};
use crate::planning::questions::Question;

pub fn expr(operand: Operand) -> Expr {
    match operand {
        Operand::Number(expr) => expr,
        Operand::Term(Term::Var(var), _) => Expr::Var(var),
        Operand::Term(Term::Value(value), _) => {
            let undefined = || Expr::of(Expr::Number(0.0), Operator::Divide, Expr::Number(0.0));
            value.number().map_or_else(undefined, Expr::Number)
        }
    }
}

pub fn combine(a: Expr, operator: Operator, b: Expr) -> Expr {
    match (a, operator, b) {
        (Expr::Number(a), _, Expr::Number(b)) if let Some(result) = operator.apply(a, b) => Expr::Number(result),
        (Expr::Number(0.0), Operator::Add, own) | (own, Operator::Multiply, Expr::Number(1.0)) => own,
        (a, _, b) => Expr::of(a, operator, b),
    }
}

/// `a` if the formula holds, and otherwise `b`.
fn either(formula: Formula, a: Expr, b: Expr) -> Expr {
    let part = |formula, own| Expr::of(Expr::Count(Vec::new(), Box::new(formula)), Operator::Multiply, own);
    Expr::of(part(formula.clone(), a), Operator::Add, part(formula.negated(), b))
}

impl Translator<'_> {
    pub(super) fn term(&mut self, term: &program::Term, schema: &mut Schema) -> Term {
        let operand = self.operand(term, schema);
        schema.term(operand)
    }

    pub(super) fn terms(&mut self, terms: &[program::Term], schema: &mut Schema) -> Vec<Term> {
        terms.iter().map(|term| self.term(term, schema)).collect()
    }

    pub(super) fn number(&mut self, term: &program::Term, schema: &mut Schema) -> Expr {
        expr(self.operand(term, schema))
    }

    /// `None` if it needs variables of its own.
    pub(super) fn closed_number(&mut self, term: &program::Term, schema: &mut Schema) -> Option<Expr> {
        let (vars, _, number) = self.apart(schema, |own, schema| own.number(term, schema));
        vars.is_empty().then_some(number)
    }

    pub(super) fn operand(&mut self, term: &program::Term, schema: &mut Schema) -> Operand {
        use program::Term as Own;
        let actor = self.program.ontology.core.actor;
        Operand::Number(match term {
            &Own::Const(Value::Number(number)) => Expr::Number(number.into()),
            &Own::Const(value) => return Operand::Term(self.constant(value), None),
            &Own::Var(var) => return schema.named(var),
            Own::You => return schema.you(actor),
            Own::Quality(of, quality) => return self.quality(of, *quality, schema),
            Own::Arithmetic(pair, operator) => {
                let (a, b) = (self.number(&pair[0], schema), self.number(&pair[1], schema));
                let is_less = Formula::Compare(a.clone(), Comparison::Less, b.clone());
                match operator {
                    program::Operator::Add => combine(a, Operator::Add, b),
                    program::Operator::Subtract => combine(a, Operator::Subtract, b),
                    program::Operator::Multiply => combine(a, Operator::Multiply, b),
                    program::Operator::Divide => combine(a, Operator::Divide, b),
                    program::Operator::Lesser => either(is_less, a, b),
                    program::Operator::Greater => either(is_less, b, a),
                }
            }
            Own::Distance(pair) => {
                let (a, b) = (self.operand(&pair[0], schema), self.operand(&pair[1], schema));
                self.distance(a, b, schema)
            }
            Own::Way(pair) => {
                let spots = pair.iter().map(|end| {
                    let end = self.operand(end, schema);
                    self.spot(end, schema)
                });
                let spots = spots.collect();
                self.ask(Question::Number(Own::Way(Box::new([Own::Var(0), Own::Var(1)]))), spots)
            }
            Own::Setback => {
                return Operand::Term(self.constant(Setback::Other.value(&self.program.ontology.words)), None);
            }
            Own::Count(things) => self.count(things, schema),
            Own::Nearest(things) => return self.nearest(things, schema.you(actor), schema),
            Own::NearestTo(things, centre) => {
                let centre = self.operand(centre, schema);
                return self.nearest(things, centre, schema);
            }
            Own::Random(things) => return self.select(things, schema),
            Own::Only(things) => {
                let count = self.count(things, schema);
                schema.parts.push(super::conditions::is_yes(count));
                return self.select(things, schema);
            }
            Own::Switch(by, cases) => return self.switch(by, cases, schema),
            Own::Drawn(Distribution::Uniform, pair) => {
                let sum = combine(self.number(&pair[0], schema), Operator::Add, self.number(&pair[1], schema));
                combine(sum, Operator::Multiply, Expr::Number(0.5))
            }
            Own::Drawn(_, pair) => self.number(&pair[0], schema),
            Own::Pose(of, axis) => {
                let of = self.operand(of, schema);
                let spot = self.spot(of, schema);
                self.ask(Question::Number(Own::Pose(Box::new(Own::Var(0)), *axis)), vec![spot])
            }
            Own::Clock | Own::Score => self.ask(Question::Number(term.clone()), Vec::new()),
        })
    }

    fn quality(&mut self, of: &program::Term, quality: program::QualityId, schema: &mut Schema) -> Operand {
        let (of, value_type) = (self.term(of, schema), &self.program.ontology.qualities[quality].value_type);
        if *value_type == Type::Number {
            return Operand::Number(self.fluent(quality, of));
        }
        let value = Term::Var(schema.variable(Some(self.sort(Sort::Anything))));
        let part = if *value_type == Type::Flag {
            let is_yes = self.atom(Feature::Quality(quality), vec![of]);
            let [yes, no] = [true, false].map(|flag| Formula::Equal(value, self.constant(Value::Flag(flag))));
            Formula::Any(vec![Formula::all([is_yes.clone(), yes]), Formula::all([is_yes.negated(), no])])
        } else {
            self.atom(Feature::Quality(quality), vec![of, value])
        };
        schema.parts.push(part);
        Operand::Term(value, value_type.kind())
    }

    fn count(&mut self, things: &Selection, schema: &mut Schema) -> Expr {
        let (vars, filter, _) = self.apart(schema, |own, schema| own.select(things, schema));
        Expr::Count(vars, Box::new(filter))
    }

    fn switch(&mut self, by: &program::Term, cases: &[(Value, program::Term)], schema: &mut Schema) -> Operand {
        let (by, result) = (self.term(by, schema), schema.variable(Some(self.sort(Sort::Anything))));
        let (mut ways, mut sum) = (Vec::new(), None);
        for (value, term) in cases {
            let is_it = Formula::Equal(by, self.constant(*value));
            match self.apart(schema, |own, schema| own.operand(term, schema)) {
                (.., Operand::Number(own)) => sum = Some(either(is_it, own, sum.unwrap_or(Expr::Number(0.0)))),
                (vars, sides, Operand::Term(own, _)) => {
                    ways.push(Formula::exists(
                        vars,
                        Formula::all([is_it, sides, Formula::Equal(Term::Var(result), own)]),
                    ));
                }
            }
        }
        let unused = Formula::Equal(Term::Var(result), Term::Value(YOU));
        schema.parts.push(if sum.is_some() { unused } else { Formula::Any(ways) });
        sum.map_or(Operand::Term(Term::Var(result), None), Operand::Number)
    }

    /// The thing at whose first position it is.
    pub(super) fn spot(&mut self, thing: Operand, schema: &mut Schema) -> Term {
        let (ontology, Operand::Term(own, kind)) = (&self.program.ontology, thing) else { return Term::Value(YOU) };
        let can_be = |other| kind.is_none_or(|kind| ontology.overlap(kind, other));
        if !can_be(ontology.core.item) && !can_be(ontology.core.actor) {
            return own;
        }
        let spot = Term::Var(schema.variable(Some(self.sort(Sort::Anything))));
        let mut part = self.atom(Feature::At, vec![own, spot]);
        if can_be(ontology.core.item) {
            let held = self.atom(Feature::Quality(ontology.core.holder), vec![own, Term::Value(YOU)]);
            part = Formula::Any(vec![part, Formula::all([held, self.atom(Feature::At, vec![Term::Value(YOU), spot])])]);
        }
        schema.parts.push(part);
        spot
    }

    pub(super) fn distance(&mut self, a: Operand, b: Operand, schema: &mut Schema) -> Expr {
        let is_you = |own: &Operand| matches!(own, Operand::Term(Term::Value(YOU), _));
        let (a, b) = if is_you(&b) { (b, a) } else { (a, b) };
        let question = if is_you(&a) { Question::Reach } else { Question::Apart };
        let spots = vec![self.spot(a, schema), self.spot(b, schema)];
        self.ask(question, spots)
    }

    fn nearest(&mut self, things: &Selection, centre: Operand, schema: &mut Schema) -> Operand {
        let chosen = self.select(things, schema);
        let is_another_nearer = self.closed(schema, |own, schema| {
            let least = own.distance(centre.clone(), chosen.clone(), schema);
            let other = own.select(things, schema);
            let distance = own.distance(centre, other, schema);
            schema.parts.push(Formula::Compare(distance, Comparison::Less, least));
        });
        schema.parts.push(is_another_nearer.negated());
        chosen
    }
}
