//! Evaluates queries and terms against a view: the truth, or one actor's beliefs.

use std::cell::RefCell;

use base::{Stream, Thing, Tick};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{
    Appraisal, Args, Attitude, Axis, Case, Change, Comparison, ConceptId, Effect, Experience, Fact, KindId,
    ObjectiveId, Operator, Order, Program, QualityId, Query, RelationId, Selection, Sense, Setback, Standing, Term,
    Value, Var,
};

/// All that a condition can learn. An evaluator reaches nothing but through its view.
pub trait View {
    /// Offers each thing of a kind to `visit` until it says yes, and returns whether it did.
    fn any(&self, kind: KindId, visit: &mut dyn FnMut(Thing) -> bool) -> bool;
    fn kind(&self, thing: Thing) -> Option<KindId>;
    fn quality(&self, thing: Thing, quality: QualityId) -> Value;
    fn has(&self, fact: &Fact) -> bool;
    fn distance_m(&self, a: Thing, b: Thing) -> Option<f32>;
    fn is_inside(&self, thing: Thing, place: Thing) -> bool;
    fn now(&self) -> Tick;

    fn measure(&self, thing: Thing, axis: Axis) -> Option<f32>;
    /// Whether a situation holds, if that is not for its condition to say.
    fn verdict(&self, situation: ConceptId, args: &[Value]) -> Option<bool>;

    fn standing(&self, _: ObjectiveId) -> Standing {
        Standing::NotBegun
    }

    fn is_in_group(&self, _: Thing, _group: &str) -> bool {
        false
    }

    /// Whether it is an actor's own, and so can answer the questions below.
    const IS_MIND: bool = false;

    fn way_m(&self, _from: Thing, _to: Thing) -> Option<f32> {
        None
    }

    fn senses(&self, _: Sense, _: Thing) -> bool {
        false
    }

    /// As [`any`](Self::any), but it may leave out those that the sense does not have.
    fn any_sensed(&self, kind: KindId, _: Sense, visit: &mut dyn FnMut(Thing) -> bool) -> bool {
        self.any(kind, visit)
    }

    /// If not, the relation holds between nothing.
    fn may_have(&self, _: RelationId) -> bool {
        true
    }

    fn has_attitude(&self, _: Attitude, _: &[Value], _since: Tick) -> bool {
        false
    }

    /// As [`any`](Self::any), with those that are only in long-term memory.
    fn any_recalled(&self, kind: KindId, visit: &mut dyn FnMut(Thing) -> bool) -> bool {
        self.any(kind, visit)
    }
}

/// The values of one body's variables.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Locals(SmallVec<[Value; 6]>);

impl Locals {
    /// The arguments of a phrase are its first variables.
    pub fn of(args: &[Value]) -> Self {
        Self(SmallVec::from_slice(args))
    }

    pub fn get(&self, var: Var) -> Value {
        self.0.get(var).copied().unwrap_or_default()
    }

    /// The same, with no value but things.
    pub fn things(&self) -> Args {
        self.0.iter().map(|value| value.thing().into()).collect()
    }

    pub fn set(&mut self, var: Var, value: Value) {
        if self.0.len() <= var {
            self.0.resize(var + 1, Value::Nothing);
        }
        self.0[var] = value;
    }
}

pub struct Eval<'a, V> {
    pub(crate) program: &'a Program,
    pub(crate) view: &'a V,
    pub(crate) you: Option<Thing>,
    random: Option<RefCell<&'a mut Stream>>,
}

type Found<'f> = &'f mut dyn FnMut(&mut Locals) -> bool;

impl<'a, V: View> Eval<'a, V> {
    pub fn new(program: &'a Program, view: &'a V, you: Option<Thing>) -> Self {
        Self { program, view, you, random: None }
    }

    /// Without a stream, a term that draws at random has no value. The compiler allows none in a condition.
    pub fn drawing_from(self, random: &'a mut Stream) -> Self {
        Self { random: Some(RefCell::new(random)), ..self }
    }

    /// Leaves the first answer in `locals`.
    pub fn holds(&self, query: &Query, locals: &mut Locals) -> bool {
        self.solve(query, locals, &mut |_| true)
    }

    /// The same, but the truth takes an actor's word for what only the actor can say.
    pub fn grants(&self, query: &Query, locals: &mut Locals) -> bool {
        self.holds(query, locals) || (!V::IS_MIND && query.is_private(&self.program.concepts))
    }

    /// Offers each answer to `found` until it says yes, and returns whether it did.
    pub fn solve(&self, query: &Query, locals: &mut Locals, found: Found) -> bool {
        let holds = match query {
            Query::All(parts) => return self.solve_all(parts, locals, found),
            Query::Any(parts) => return parts.iter().any(|part| self.solve(part, locals, found)),
            Query::Each { .. } => return self.solve_all(std::slice::from_ref(query), locals, found),
            Query::Not(query) => !self.holds(query, locals),
            Query::IsA(term, kind) => self.is_a(self.value(term, locals), *kind),
            Query::Compare(a, comparison, b) => compare(self.value(a, locals), *comparison, self.value(b, locals)),
            Query::Inside(thing, place) => {
                self.things(thing, place, locals).is_some_and(|(thing, place)| self.view.is_inside(thing, place))
            }
            Query::Related(relation, terms) => self.view.has(&self.fact(*relation, terms, locals)),
            Query::Concept(concept, terms) => self.concept_holds(*concept, &self.values(terms, locals)),
            Query::Bind(var, term) => {
                let value = self.value(term, locals);
                locals.set(*var, value);
                true
            }
            Query::Among(term, things) => {
                self.value(term, locals).thing().is_some_and(|own| things.binary_search(&own).is_ok())
            }
            Query::InGroup(term, group) => {
                self.value(term, locals).thing().is_some_and(|own| self.view.is_in_group(own, group))
            }
            Query::Scored(objective, standing) => self.view.standing(*objective) == *standing,
            Query::Senses { sense, thing, situation, .. } => {
                self.value(thing, locals).thing().is_some_and(|thing| self.view.senses(*sense, thing))
                    && situation
                        .iter()
                        .all(|(concept, terms)| self.concept_holds(*concept, &self.values(terms, locals)))
            }
            Query::Inward { attitude, args, within_s, .. } => {
                let within_s = within_s.as_ref().map(|term| self.value(term, locals).number().unwrap_or_default());
                let since = within_s.map_or(0, |within_s| self.view.now().0.saturating_sub(Tick(0).after(within_s).0));
                let mut args = self.values(args, locals);
                if *attitude == Attitude::Recalls(Experience::HeardSay) {
                    args[1] = self.program.ontology.as_heard(args[1]);
                }
                self.view.has_attitude(*attitude, &args, Tick(since))
            }
        };
        holds && found(locals)
    }

    fn solve_all(&self, parts: &[Query], locals: &mut Locals, found: Found) -> bool {
        match parts {
            [] => found(locals),
            &[Query::Each { var, kind, nearest_first, is_recalled }, ref rest @ ..] => {
                if V::IS_MIND && rest.iter().any(|part| part.lacks_facts(&|own| self.view.may_have(own))) {
                    return false;
                }
                // Far fewer things are perceived than are known.
                let sense = rest.iter().find_map(|part| part.sense_of(var));
                let any = |visit: &mut dyn FnMut(Thing) -> bool| match sense {
                    Some(sense) => self.view.any_sensed(kind, sense, visit),
                    None if is_recalled => self.view.any_recalled(kind, visit),
                    None => self.view.any(kind, visit),
                };
                let mut offer = |thing, locals: &mut Locals| {
                    locals.set(var, Value::Thing(thing));
                    self.solve_all(rest, locals, found)
                };
                if !nearest_first {
                    return any(&mut |thing| offer(thing, locals));
                }
                // Sorting is the dear part, so the tests that are cheap come before it.
                let is_cheap =
                    |part: &&Query| matches!(part, Query::Senses { .. } | Query::Inward { .. } | Query::Related(..));
                let (cheap, mut things) = (rest.iter().take_while(is_cheap), SmallVec::<[Thing; 32]>::new());
                any(&mut |thing| {
                    locals.set(var, Value::Thing(thing));
                    if cheap.clone().all(|test| self.holds(test, locals)) {
                        things.push(thing);
                    }
                    false
                });
                self.sort_nearest_first(&mut things);
                things.iter().any(|&thing| offer(thing, locals))
            }
            [only] => self.solve(only, locals, found),
            [first, rest @ ..] => self.solve(first, locals, &mut |locals| self.solve_all(rest, locals, found)),
        }
    }

    pub fn concept_holds(&self, id: ConceptId, args: &[Value]) -> bool {
        let concept = &self.program.concepts[id];
        if let Some(verdict) = concept.situation.as_ref().and_then(|_| self.view.verdict(id, args)) {
            return verdict;
        }
        concept.phrase.kinds().all(|(slot, kind)| self.is_a(args[slot], kind))
            && self.holds(&concept.condition.query, &mut Locals::of(args))
    }

    pub(crate) fn fact(&self, relation: RelationId, terms: &[Term], locals: &mut Locals) -> Fact {
        let mut args = self.values(terms, locals);
        if self.program.relations[relation].sense == Some(Sense::Hearing) {
            args.iter_mut().for_each(|arg| *arg = self.program.ontology.as_heard(*arg));
        }
        Fact { relation, args }
    }

    pub fn is_a(&self, value: Value, kind: KindId) -> bool {
        value.thing().and_then(|thing| self.view.kind(thing)).is_some_and(|own| self.program.ontology.is_a(own, kind))
    }

    pub fn values(&self, terms: &[Term], locals: &mut Locals) -> Args {
        terms.iter().map(|term| self.value(term, locals)).collect()
    }

    pub fn value(&self, term: &Term, locals: &mut Locals) -> Value {
        let number =
            |number: Option<f32>| number.filter(|number| number.is_finite()).map_or(Value::Nothing, Value::Number);
        match term {
            Term::Const(value) => *value,
            Term::Var(var) => locals.get(*var),
            Term::You => self.you.into(),
            Term::Clock => Value::Number(self.view.now().seconds() as f32),
            Term::Quality(of, quality) => {
                self.value(of, locals).thing().map_or(Value::Nothing, |thing| self.view.quality(thing, *quality))
            }
            Term::Arithmetic(pair, operator) => number(self.numbers(pair, locals).map(|(a, b)| match operator {
                Operator::Add => a + b,
                Operator::Subtract => a - b,
                Operator::Multiply => a * b,
                Operator::Divide => a / b,
                Operator::Lesser => a.min(b),
                Operator::Greater => a.max(b),
            })),
            Term::Distance(pair) => {
                number(self.things(&pair[0], &pair[1], locals).and_then(|(a, b)| self.view.distance_m(a, b)))
            }
            Term::Way(pair) => number(self.things(&pair[0], &pair[1], locals).and_then(|(a, b)| self.view.way_m(a, b))),
            Term::Setback => Setback::Other.value(&self.program.ontology.words),
            Term::Count(selection) => {
                let mut count = 0_u32;
                self.each(selection, locals, |_| count += 1);
                Value::Number(count as f32)
            }
            Term::Nearest(selection) => {
                let things = self.select(selection, locals).into_iter();
                things.min_by_key(|&thing| self.nearness(thing)).into()
            }
            Term::Random(selection) => {
                let things = self.select(selection, locals);
                self.draw(|random| things.get(random.index(things.len())).copied()).into()
            }
            Term::NearestTo(selection, centre) => self
                .value(centre, locals)
                .thing()
                .and_then(|centre| {
                    let others = self.select(selection, locals).into_iter().filter(|&thing| thing != centre);
                    others
                        .filter_map(|thing| Some((self.view.distance_m(centre, thing)?.to_bits(), thing)))
                        .min()
                        .map(|own| own.1)
                })
                .into(),
            Term::Only(selection) => match self.select(selection, locals)[..] {
                [thing] => Value::Thing(thing),
                _ => Value::Nothing,
            },
            Term::Pose(of, axis) => {
                number(self.value(of, locals).thing().and_then(|thing| self.view.measure(thing, *axis)))
            }
            Term::Switch(by, cases) => {
                let by = self.value(by, locals);
                cases.iter().find(|case| case.0 == by).map_or(Value::Nothing, |case| self.value(&case.1, locals))
            }
            Term::Score => Value::Number(self.score()),
            Term::Drawn(distribution, pair) => number(
                self.numbers(pair, locals)
                    .and_then(|pair| self.draw(|random| Some(distribution.draw(pair.into(), random)))),
            ),
        }
    }

    pub fn score(&self) -> f32 {
        let points = |standing| -> f32 {
            let scored = self.program.objectives.iter().filter(|(_, own)| own.test.is_none());
            scored.filter(|&(id, _)| self.view.standing(id) == standing).map(|(_, own)| own.points).sum()
        };
        let (won, lost) = (points(Standing::Met), points(Standing::Missed));
        if lost > 0.0 { won.max(0.0) / (won + lost) } else { 1.0 }
    }

    fn draw<T>(&self, draw: impl FnOnce(&mut Stream) -> Option<T>) -> Option<T> {
        draw(&mut self.random.as_ref()?.borrow_mut())
    }

    fn numbers(&self, [a, b]: &[Term; 2], locals: &mut Locals) -> Option<(f32, f32)> {
        self.value(a, locals).number().zip(self.value(b, locals).number())
    }

    fn things(&self, a: &Term, b: &Term, locals: &mut Locals) -> Option<(Thing, Thing)> {
        self.value(a, locals).thing().zip(self.value(b, locals).thing())
    }

    fn each(&self, selection: &Selection, locals: &mut Locals, mut visit: impl FnMut(Thing)) {
        self.view.any(selection.kind, &mut |thing| {
            locals.set(selection.var, Value::Thing(thing));
            if self.holds(&selection.filter, locals) {
                visit(thing);
            }
            false
        });
    }

    /// In order of id.
    pub fn select(&self, selection: &Selection, locals: &mut Locals) -> SmallVec<[Thing; 16]> {
        let mut things = SmallVec::new();
        self.each(selection, locals, |thing| things.push(thing));
        things.sort_unstable();
        things
    }

    /// Distances are never negative, so their bits sort as they do. Ties break on ids.
    fn nearness(&self, thing: Thing) -> (u32, Thing) {
        (self.you.and_then(|you| self.view.distance_m(you, thing)).unwrap_or(f32::INFINITY).to_bits(), thing)
    }

    pub fn sort_nearest_first(&self, things: &mut [Thing]) {
        if things.len() < 2 {
            return;
        }
        let mut keys: SmallVec<[(u32, Thing); 32]> = things.iter().map(|&thing| self.nearness(thing)).collect();
        keys.sort_unstable();
        things.iter_mut().zip(keys).for_each(|(thing, (_, nearer))| *thing = nearer);
    }

    /// For a loop over `var`, which it leaves changed.
    pub fn sort(&self, things: &mut [Thing], order: &Order, var: Var, locals: &mut Locals) {
        match order {
            Order::Any => things.sort_unstable(),
            Order::NearestFirst => self.sort_nearest_first(things),
            Order::Rising(key) => {
                let keyed = things.iter().map(|&thing| {
                    locals.set(var, Value::Thing(thing));
                    (self.value(key, locals).number().unwrap_or(f32::INFINITY) + 0.0, thing)
                });
                let mut keyed: SmallVec<[(f32, Thing); 32]> = keyed.collect();
                keyed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
                things.iter_mut().zip(keyed).for_each(|(thing, (_, sooner))| *thing = sooner);
            }
        }
    }

    /// Works out what `effects` would change, all from the state before any of them.
    pub fn changes(&self, effects: &[Effect], locals: &mut Locals, changes: &mut Vec<Change>) {
        for effect in effects {
            match effect {
                Effect::Set { of, quality, to } => {
                    let (thing, value) = (self.value(of, locals).thing(), self.value(to, locals));
                    changes.extend(thing.map(|thing| Change::Set { thing, quality: *quality, value }));
                }
                Effect::Relate { relation, args, holds } => {
                    let fact = Fact { relation: *relation, args: self.values(args, locals) };
                    changes.push(Change::Relate { fact, holds: *holds });
                }
                Effect::Rule { concept, args, holds } => {
                    changes.push(Change::Rule(Case { concept: *concept, args: self.values(args, locals) }, *holds));
                }
                Effect::Add { of, quality, amount } => {
                    let known = self.value(of, locals).thing().zip(self.value(amount, locals).number());
                    changes.extend(known.map(|(thing, amount)| Change::Add { thing, quality: *quality, amount }));
                }
                Effect::Shift { thing, by_m } => {
                    let known = self.value(thing, locals).thing().zip(self.value(by_m, locals).number());
                    changes.extend(known.map(|(thing, by_m)| Change::Shift { thing, by_m }));
                }
                Effect::Feel { who, appraisal } => {
                    self.value(who, locals).thing().into_iter().for_each(|who| self.appraise(who, *appraisal, changes));
                }
                Effect::Every(selection, effect) => {
                    for thing in self.select(selection, locals) {
                        locals.set(selection.var, Value::Thing(thing));
                        self.changes(std::slice::from_ref(effect), locals, changes);
                    }
                }
            }
        }
    }

    /// Works out what a feeling would change in `who`.
    pub fn appraise(&self, who: Thing, appraisal: Appraisal, changes: &mut Vec<Change>) {
        let (first, effects) = (changes.len(), &self.program.feelings[appraisal.feeling].effects);
        Self::new(self.program, self.view, Some(who)).changes(effects, &mut Locals::default(), changes);
        for change in &mut changes[first..] {
            if let Change::Add { amount, .. } = change {
                *amount *= appraisal.strength;
            }
        }
    }
}

fn compare(a: Value, comparison: Comparison, b: Value) -> bool {
    let numbers = a.number().zip(b.number());
    match comparison {
        Comparison::Equal => a == b && !a.is_nothing(),
        Comparison::Less => numbers.is_some_and(|(a, b)| a < b),
        Comparison::AtMost => numbers.is_some_and(|(a, b)| a <= b),
        Comparison::Greater => numbers.is_some_and(|(a, b)| a > b),
        Comparison::AtLeast => numbers.is_some_and(|(a, b)| a >= b),
    }
}
