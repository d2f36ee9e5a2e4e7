//! The scenario's actions and walks, and the moves that keep a plan's books.

use base::Id;
use planner::{Action, Effect, Expr, Formula, Term};
use program::{ActionId, Manner, Op, Type, Value, Verb};

use super::Translator;
use super::effects::set;
use super::schema::{Operand, Schema};
use crate::planning::playbook::{Feature, Move, NOTHING, Sort, YOU};
use crate::planning::questions::Question;
use crate::planning::request::{Tag, tagged};

const FREE: Expr = Expr::Number(0.0);

fn parameters(count: usize, schema: &mut Schema) -> Vec<Term> {
    (0..count).map(|_| Term::Var(schema.variable(None))).collect()
}

impl Translator<'_> {
    /// Gives GOAP each action that changes something that is read, and each action its effects on such things.
    pub(super) fn settle_actions(&mut self) {
        let (mut free, mut known) = (Vec::new(), 0);
        while known != self.glossary.features.len() + self.glossary.numbers.len() + 1 {
            known = self.glossary.features.len() + self.glossary.numbers.len() + 1;
            if !self.domain.goals.is_empty() {
                let is_open_to_search = |action: &program::Action| {
                    action.phrase.slots.iter().all(|slot| !matches!(slot.value_type, Type::Number | Type::Text))
                };
                let is_useful = |&(id, action): &(ActionId, &program::Action)| {
                    action.effects.iter().any(|effect| self.matters(effect))
                        || self.if_read(Feature::Managed(Verb::Action(id))).is_some()
                };
                let actions = self.program.actions.iter().filter(|own| is_open_to_search(own.1)).filter(is_useful);
                let deeds = actions.map(|(id, action)| Move::Deed(Verb::Action(id), action.phrase.slots.len()));
                free = deeds.chain(self.if_read(Feature::At).map(|_| Move::Travel)).collect();
                free.iter().for_each(|&own| _ = self.action(own));
            }
            for (index, own) in self.glossary.moves.clone().into_iter().enumerate() {
                self.domain.actions[Id::new(index)] = self.translate_move(own, free.contains(&own));
            }
        }
    }

    pub(super) fn translate_move(&mut self, own: Move, is_free: bool) -> Action {
        let (schema, (effects, cost)) = self.schema(|translator, schema| match own {
            Move::Deed(Verb::Action(id), _) => translator.deed(id, is_free, schema),
            Move::Deed(verb, count) => (translator.walk(verb, count, schema), FREE),
            Move::Travel => translator.travel(schema),
            _ => (translator.bookkeeping(own, schema), FREE),
        });
        let (name, arity, variables) = (format!("{own:?}"), schema.arity(), schema.variables());
        // Not flattened, so that each of an action's needs is one conjunct.
        Action { name, arity, variables, precondition: Formula::All(schema.parts), effects, cost, is_free }
    }

    fn deed(&mut self, id: ActionId, is_free: bool, schema: &mut Schema) -> (Vec<Effect>, Expr) {
        let action = &self.program.actions[id];
        for (var, slot) in action.phrase.slots.iter().enumerate() {
            let sort = match &slot.value_type {
                &Type::Thing(kind) => Some(Sort::Of(kind)),
                Type::Choice(words) => Some(Sort::OneOf(words.iter().copied().map(Value::Word).collect())),
                Type::Flag => Some(Sort::OneOf(vec![Value::Flag(true), Value::Flag(false)])),
                Type::Number | Type::Text => None,
            };
            slot.value_type.kind().filter(|_| is_free).map(|kind| self.sort(Sort::Known(kind)));
            schema.declare(var, sort.map(|sort| self.sort(sort)), slot.value_type.kind());
        }
        let args: Vec<Term> = (0..schema.arity()).map(Term::Var).collect();
        for need in &action.needs {
            let first = schema.parts.len();
            self.require(&need.query, schema);
            let parts = schema.parts.split_off(first);
            schema.parts.push(Formula::all(parts));
        }
        let cost = match &action.cost {
            Some(cost) => self.number(cost, schema),
            // Even one with no time takes a step.
            None => match self.closed_number(&action.duration_s, schema).unwrap_or(Expr::Number(1.0)) {
                Expr::Number(seconds) => Expr::Number(seconds.max(base::STEP_S.into())),
                seconds => seconds,
            },
        };
        self.heed_bans(Tag::Deed(Verb::Action(id)), &args, schema);
        let mut effects: Vec<Effect> =
            action.effects.iter().flat_map(|effect| self.effect(effect, 1.0, schema)).collect();
        effects.extend(self.if_read(Feature::Managed(Verb::Action(id))).map(|predicate| set(predicate, args, true)));
        (effects, cost)
    }

    pub(super) fn heed_bans(&mut self, tag: Tag, args: &[Term], schema: &mut Schema) {
        if self.key.is_for_repair {
            let banned = self.atom(Feature::Banned, self.tagged(tag, args));
            schema.parts.push(banned.negated());
        }
    }

    pub(super) fn tagged(&self, tag: Tag, args: &[Term]) -> Vec<Term> {
        let tag = Term::Value(planner::Value::of(tag.number().into()).unwrap_or(NOTHING));
        tagged(tag, args, Term::Value(NOTHING)).to_vec()
    }

    /// The last argument is where to, and one before it is what is pushed.
    fn walk(&mut self, verb: Verb, count: usize, schema: &mut Schema) -> Vec<Effect> {
        let (args, core) = (parameters(count, schema), &self.program.ontology.core);
        self.heed_bans(Tag::Deed(verb), &args, schema);
        let mut effects: Vec<Effect> =
            self.if_read(Feature::Managed(verb)).map(|own| set(own, args.clone(), true)).into_iter().collect();
        effects.extend(self.if_read(Feature::Unmoved).map(|own| set(own, Vec::new(), false)));
        let Some((&to, load)) = args.split_last().filter(|_| verb != Verb::Walk(Manner::Hide)) else { return effects };
        // Unless someone asks who holds what, nothing is ever in the actor's hands.
        let kind = self.if_read(Feature::Quality(core.holder)).map_or(Some(core.actor), |_| None);
        for &mover in load.iter().chain(&[Term::Value(YOU)]) {
            effects.extend(self.put(mover, Some(Operand::Term(to, kind)), schema));
        }
        effects
    }

    fn travel(&mut self, schema: &mut Schema) -> (Vec<Effect>, Expr) {
        let (anything, at, you) = (self.sort(Sort::Anything), self.predicate(Feature::At, 2), Term::Value(YOU));
        let [to, from] = [(); 2].map(|()| Term::Var(schema.variable(Some(anything))));
        let is_elsewhere = [from, you].map(|own| Formula::Equal(to, own).negated());
        schema.parts.extend(
            [Formula::Atom(at, vec![you, from]), Formula::Atom(at, vec![to, to])].into_iter().chain(is_elsewhere),
        );
        self.heed_bans(Tag::Deed(Verb::Walk(Manner::To)), &[to], schema);
        let cost = self.ask(Question::Way, vec![from, to]);
        (vec![set(at, vec![you, from], false), set(at, vec![you, to], true)], cost)
    }

    fn bookkeeping(&mut self, own: Move, schema: &mut Schema) -> Vec<Effect> {
        match own {
            Move::Suppose(step) => {
                self.declare_slots(step, schema);
                match &self.program.steps[step].op {
                    Op::WaitUntil(condition) => self.supposition(&condition.query, true, schema),
                    Op::Note { relation, args, holds } => {
                        self.supposition(&program::Query::Related(*relation, args.clone()), *holds, schema)
                    }
                    _ => Vec::new(),
                }
            }
            Move::Visit => vec![set(self.predicate(Feature::Visited, 4), parameters(4, schema), true)],
            Move::Unvisit => {
                let (visited, of_loop) = (self.predicate(Feature::Visited, 4), parameters(3, schema));
                self.clear(visited, of_loop, None, schema)
            }
            _ => {
                let predicate = self.predicate(if own == Move::Give { Feature::Given } else { Feature::Reached }, 1);
                let value = match own {
                    Move::Desist => Vec::new(),
                    _ => parameters(1, schema),
                };
                let mut effects = self.clear(predicate, Vec::new(), None, schema);
                effects.extend((own != Move::Desist).then(|| set(predicate, value, true)));
                effects
                    .extend((own == Move::Resume).then(|| set(self.predicate(Feature::Unmoved, 0), Vec::new(), true)));
                effects
            }
        }
    }
}
