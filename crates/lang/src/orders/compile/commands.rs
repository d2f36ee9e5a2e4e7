//! Commands that have others under them.

use base::Distribution;
use program::{Aim, Comparison, Condition, Manner, Op, Order, Part, Query, Quest, StepId, Term, Type, Value, Walk};

use super::{Bound, Builder, bind_slots};
use crate::orders::command::{Command, Sentence};
use crate::orders::english::{English, variable};
use crate::orders::form::Form;
use crate::outline::Result;

/// An `Until` fails after so many rounds, unless it waits in them.
const MOST_ROUNDS: f32 = 100.0;

fn number(number: f32) -> Term {
    Term::Const(Value::Number(number))
}

/// One way to go on: a command, and what its variables stand for.
type Alternative<'f> = (&'f Form, Bound<'f>);

impl<'a> Builder<'a> {
    pub(super) fn watched(&self, query: Query) -> Condition {
        Condition::new(query, &self.program.concepts)
    }

    /// Conditions in words, with a slot for each variable that has a value.
    pub(super) fn wording(&self, conditions: &[Form], bound: &Bound) -> Vec<Part> {
        let slot = |word: &str| match bound.0.iter().rfind(|own| variable(own.0) == word) {
            Some((_, Term::Var(var))) => Part::Slot(*var),
            _ => Part::Word(word.to_owned()),
        };
        let text =
            self.text(|own| own.conditions(conditions)).replace("'s ", " 's ").replace('(', "( ").replace(')', " )");
        text.split(' ').map(slot).collect()
    }

    /// What it waits for or achieves can be named in the commands after it. If it `is_optional`, an `If` that does not hold
    /// is passed over, and otherwise fails.
    pub(super) fn command(&mut self, form: &'a Form, bound: &mut Bound<'a>, is_optional: bool) -> Result<StepId> {
        let command = Command::of(form).map_err(|help| self.error(form, "this cannot be carried out").help(help))?;
        let text = self.text(|own| own.heading(form));
        let op = match command {
            Command::Step(..) => return self.deed(form, bound, None),
            Command::If(..) => return self.choice(vec![(form, bound.clone())], is_optional, false),
            Command::Or(parts, is_random) => {
                return self.choice(parts.iter().map(|own| (own, bound.clone())).collect(), false, is_random);
            }
            Command::Before(parts) => return self.sequence(parts, bound),
            Command::Until(conditions, body) => self.until(conditions, body, bound, &text)?,
            Command::Together(parts) => {
                Op::Together(parts.iter().map(|own| self.under(own, bound)).collect::<Result<_>>()?)
            }
            Command::During(main, side) => {
                let (main, side) = (self.under(main, bound)?, self.under(side, bound)?);
                Op::Together(vec![main, self.add(&text, Op::Meanwhile(side))])
            }
            Command::Each(things, body) => {
                let mut inner = bound.clone();
                let things = self.selection(form, things, &mut inner)?;
                let (var, kind) = (things.var, things.kind);
                let all = Op::ForEach { things, order: Order::NearestFirst, body: self.under(body, &inner)? };
                let none = Op::Unmet(
                    "there is no",
                    vec![Part::Word(format!("{} that is known of", self.program.ontology.kinds[kind].words()))],
                );
                let condition = Query::Each { var, kind, nearest_first: false, is_recalled: false }.negated();
                Op::Choose { condition, then: self.add(&text, none), otherwise: Some(self.add(&text, all)) }
            }
            Command::Repeat(None, body) => {
                Op::Until { condition: self.watched(Query::FALSE), body: self.under(body, bound)? }
            }
            Command::Repeat(Some(count), body) => {
                Op::Times { count: self.term(count, &Type::Number, bound)?, body: self.under(body, bound)? }
            }
            Command::For(time, body, is_deadline) => {
                let duration_s = self.term(time, &Type::Number, bound)?;
                let body = match (&duration_s, Command::of(body)) {
                    (&Term::Const(time), Ok(Command::Step(..))) if !is_deadline => {
                        self.deed(body, bound, Some(time))?
                    }
                    _ => self.under(body, bound)?,
                };
                // The time of an action is its own, and does not count the walk to it.
                if !is_deadline && self.is_timed(body) {
                    return Ok(body);
                }
                Op::Timed { duration_s, is_deadline, body }
            }
            Command::Try(body) => Op::Try { body: self.under(body, bound)?, handler: None },
            Command::Wait(None) => Op::WaitUntil(self.watched(Query::FALSE)),
            Command::Wait(Some(time)) => Op::Wait(self.term(time, &Type::Number, bound)?),
            Command::WaitUntil(conditions) => {
                let query = self.conditions(conditions, bound)?;
                Op::WaitUntil(self.watched(query))
            }
            Command::Achieve(conditions) => {
                let wording = self.wording(conditions, bound);
                let aim = Aim {
                    query: self.conditions(conditions, bound)?,
                    wording,
                    applies: Query::TRUE,
                    priority: number(0.0),
                    baselines: Vec::new(),
                };
                let walk = self.add(&text, Op::Walk(Walk { to: Term::Var(0), manner: Manner::To, load: None }));
                Op::Achieve(Box::new(Quest {
                    aims: vec![aim],
                    most_cost: None,
                    is_optimal: false,
                    is_backward: false,
                    walk,
                }))
            }
            Command::Stop => Op::GiveBack(Term::Const(Value::Flag(true))),
            Command::CarryOn => Op::Sequence(Vec::new()),
        };
        Ok(self.add(&text, op))
    }

    fn under(&mut self, form: &'a Form, bound: &Bound<'a>) -> Result<StepId> {
        self.command(form, &mut bound.clone(), true)
    }

    /// The body of a definition: the first of its alternatives that applies.
    pub(super) fn routine(&mut self, index: usize, slots: &[Term]) -> Result<StepId> {
        let mut alternatives = Vec::new();
        for statement in self.alternatives(index) {
            if let Sentence::Define(_, body) = statement.sentence() {
                self.english = English::new(self.dictionary, &statement.form);
                alternatives.push((body, bind_slots(statement, slots)));
            }
        }
        self.choice(alternatives, false, false)
    }

    /// Takes the first whose `If` holds. If it `is_random`, it begins at any of them.
    fn choice(&mut self, alternatives: Vec<Alternative<'a>>, is_optional: bool, is_random: bool) -> Result<StepId> {
        let (mut branches, mut wording) = (Vec::new(), Vec::new());
        for (form, mut bound) in alternatives {
            let (conditions, body) = if let Ok(Command::If(conditions, body)) = Command::of(form) {
                (conditions, body)
            } else {
                (&[][..], form)
            };
            wording.extend(
                [",", "nor", "that"].map(|own| Part::Word(own.to_owned())).into_iter().filter(|_| !branches.is_empty()),
            );
            wording.extend(self.wording(conditions, &bound));
            let condition = self.conditions(conditions, &mut bound)?;
            branches.push((
                self.text(|own| own.heading(form)),
                condition,
                self.command(body, &mut bound, is_optional)?,
            ));
        }
        if let [(_, condition, then)] = &branches[..]
            && *condition == Query::TRUE
        {
            return Ok(*then);
        }
        let draw = self.variable(Type::Number);
        let mut next = (!is_optional).then(|| self.add("", Op::Unmet("it is not so that", wording)));
        for is_drawn in [false, true].into_iter().filter(|own| is_random || !own) {
            for (index, (text, condition, then)) in branches.iter().enumerate().rev() {
                let is_its_turn = Query::Compare(Term::Var(draw), Comparison::Less, number(index as f32 + 1.0));
                let condition =
                    if is_drawn { Query::All(vec![is_its_turn, condition.clone()]) } else { condition.clone() };
                let is_sure = condition == Query::TRUE;
                next = Some(if is_sure {
                    *then
                } else {
                    self.add(text, Op::Pick { condition, then: *then, otherwise: next })
                });
            }
        }
        let drawn = Term::Drawn(Distribution::Uniform, Box::new([number(0.0), number(branches.len() as f32)]));
        let first = is_random.then(|| self.add("", Op::Let(draw, drawn)));
        Ok(match (first, next) {
            (None, Some(only)) => only,
            _ => self.add("", Op::Sequence(first.into_iter().chain(next).collect())),
        })
    }

    /// A variable of the condition is its own. One that the body uses without saying what it is stands for the nearest of its kind.
    fn until(&mut self, conditions: &'a [Form], body: &'a Form, bound: &Bound<'a>, text: &str) -> Result<Op> {
        let (mut own, mut inner, mut picks) = (bound.clone(), bound.clone(), Vec::new());
        let (wording, query) = (self.wording(conditions, bound), self.test(conditions, &mut own)?);
        for (name, term) in &own.0[bound.0.len()..] {
            if let Some(kind) = self.type_of(term).kind().filter(|_| is_first_in_a_step(body, name) == Some(true)) {
                self.each(name, kind, &mut inner, &mut picks);
            }
        }
        let mut round = self.command(body, &mut inner, false)?;
        if !picks.is_empty() {
            let otherwise =
                Some(self.add(text, Op::Unmet("nothing is known that could make it so that", wording.clone())));
            round = self.add(text, Op::Pick { condition: Query::All(picks), then: round, otherwise });
        }
        let mut does_wait = false;
        body.visit(&mut |own| does_wait |= own.of("wait").or(own.of("wait-until")).is_some());
        if !does_wait {
            let rounds = self.add("", Op::Times { count: number(MOST_ROUNDS), body: round });
            let failure = self.add(text, Op::Unmet("trying again and again has not made it so that", wording));
            round = self.add(text, Op::Sequence(vec![rounds, failure]));
        }
        Ok(Op::Until { condition: self.watched(query), body: round })
    }
}

/// Whether a variable first comes as an argument of a step, and not in a condition. `None` if it never comes.
fn is_first_in_a_step(form: &Form, name: &str) -> Option<bool> {
    let has = |parts: &[Form]| parts.iter().any(|own| own.vars().contains(&name));
    match Command::of(form).ok()? {
        Command::Step(_, args) => has(args).then_some(true),
        Command::If(own, _) | Command::Each(own, _) | Command::WaitUntil(own) | Command::Achieve(own) if has(own) => {
            Some(false)
        }
        command => command.parts().into_iter().find_map(|own| is_first_in_a_step(own, name)),
    }
}
