//! An actor's beliefs as a planner's problem: as much of them as one playbook reads.

use std::ops::Range;

use base::{Id, Thing};
use planner::{FunctionId, PredicateId, Problem, Values};
use program::{Args, Fact, Type, Value, View};

use super::playbook::{Feature, Glossary, Sort, YOU, find};
use crate::beliefs::Beliefs;

pub struct Outlook {
    pub problem: Problem,
    /// What each stands for.
    pub objects: Vec<Value>,
    /// Those of them that are there for their kinds, in order of id.
    known: Range<usize>,
}

pub fn meaning(objects: &[Value], value: planner::Value) -> Value {
    value
        .number()
        .map_or_else(|| objects.get(value.index()).copied().unwrap_or_default(), |own| Value::Number(own as f32))
}

impl Outlook {
    /// What is `mentioned` is there whatever its kind.
    pub fn new(beliefs: &Beliefs, glossary: &Glossary, mentioned: &[Value]) -> Self {
        let (mut found, mut objects) = (Vec::with_capacity(32), Vec::with_capacity(32));
        for (index, sort) in glossary.sorts.iter().enumerate() {
            if let &Sort::Known(kind) = sort {
                beliefs.any(kind, &mut |thing| {
                    found.push((thing, index));
                    false
                });
            }
        }
        found.sort_unstable();
        objects.extend(&glossary.constants);
        objects[YOU.index()] = Value::Thing(beliefs.me);
        let first = objects.len();
        for &(thing, _) in &found {
            let thing = Value::Thing(thing);
            if objects.last() != Some(&thing) && !objects[..first].contains(&thing) {
                objects.push(thing);
            }
        }
        let problem = Problem { atoms: Vec::with_capacity(4 * objects.len()), ..Problem::default() };
        let mut own = Self { problem, known: first..objects.len(), objects };
        mentioned.iter().for_each(|&value| _ = own.object(value));
        own.describe(beliefs, glossary);
        own.relate(beliefs, glossary);
        own.classify(beliefs, glossary, &found);
        own
    }

    pub fn find(&self, value: Value) -> Option<planner::Value> {
        if let Value::Number(number) = value {
            return planner::Value::of(number.into());
        }
        let Range { start, end } = self.known;
        let known = self.objects[start..end].binary_search(&value).ok().map(|index| start + index);
        let other = || (0..start).chain(end..self.objects.len()).find(|&index| self.objects[index] == value);
        known.or_else(other).map(planner::Value::new)
    }

    pub fn find_all(&self, values: &[Value]) -> Option<Values> {
        values.iter().map(|&value| self.find(value)).collect()
    }

    fn object(&mut self, value: Value) -> planner::Value {
        self.find(value).unwrap_or_else(|| {
            self.objects.push(value);
            planner::Value::new(self.objects.len() - 1)
        })
    }

    /// The qualities of each thing, and of each that those lead to.
    fn describe(&mut self, beliefs: &Beliefs, glossary: &Glossary) {
        let (ontology, at) =
            (&beliefs.context.program.ontology, find::<PredicateId, _>(&glossary.features, &Feature::At));
        let mut next = 0;
        while let Some(&value) = self.objects.get(next) {
            let (object, mut is_held) = (planner::Value::new(next), false);
            next += 1;
            let Some((thing, kind)) = value.thing().and_then(|thing| Some((thing, beliefs.kind(thing)?))) else {
                continue;
            };
            let value_of = |quality| ontology.kinds[kind].slot(quality).map(|_| beliefs.quality(thing, quality));
            for (index, feature) in glossary.features.iter().enumerate() {
                let &Feature::Quality(quality) = feature else { continue };
                let args = match value_of(quality) {
                    None | Some(Value::Nothing | Value::Flag(false)) => continue,
                    Some(_) if ontology.qualities[quality].value_type == Type::Flag => Values::from_slice(&[object]),
                    Some(value) => Values::from_slice(&[object, self.object(value)]),
                };
                is_held |= quality == ontology.core.holder && args[1] == YOU && ontology.is_a(kind, ontology.core.item);
                self.problem.atoms.push((PredicateId::new(index), args));
            }
            for (index, &(quality, is_raised)) in glossary.numbers.iter().enumerate() {
                let number = value_of(quality).and_then(|value| value.number().or(is_raised.then_some(0.0)));
                self.problem
                    .numbers
                    .extend(number.map(|own| (FunctionId::new(index), Values::from_slice(&[object]), own.into())));
            }
            self.problem.atoms.extend(at.filter(|_| !is_held).map(|at| (at, Values::from_slice(&[object, object]))));
        }
    }

    /// The facts and situations that are about nothing but its objects.
    fn relate(&mut self, beliefs: &Beliefs, glossary: &Glossary) {
        let background = beliefs.context.background;
        for (index, &feature) in glossary.features.iter().enumerate() {
            let mut all: Vec<&Args> = match feature {
                Feature::Relation(relation) => {
                    let from =
                        |args: &[Value]| background.facts.relations.range(Fact { relation, args: args.into() }..);
                    let starting = |first| {
                        from(&[first])
                            .take_while(move |own| own.relation == relation && own.args.first() == Some(&first))
                    };
                    let bare = from(&[]).next().filter(|own| own.args.is_empty());
                    let facts =
                        self.objects.iter().copied().flat_map(starting).chain(bare).chain(beliefs.memory.noted());
                    facts.filter(|own| own.relation == relation && beliefs.has(own)).map(|own| &own.args).collect()
                }
                Feature::Situation(concept) => {
                    background.announced.iter().filter(|own| own.concept == concept).map(|own| &own.args).collect()
                }
                _ => continue,
            };
            all.sort_unstable();
            all.dedup();
            let atoms: Vec<_> =
                all.into_iter().filter_map(|args| Some((PredicateId::new(index), self.find_all(args)?))).collect();
            self.problem.atoms.extend(atoms);
        }
    }

    fn classify(&mut self, beliefs: &Beliefs, glossary: &Glossary, found: &[(Thing, usize)]) {
        let ontology = &beliefs.context.program.ontology;
        let kinds: Vec<_> = self.objects.iter().map(|value| beliefs.kind(value.thing()?)).collect();
        let those =
            |test: &dyn Fn(usize) -> bool| (1..kinds.len()).filter(|&own| test(own)).map(planner::Value::new).collect();
        let members = |(index, sort): (usize, &Sort)| match sort {
            Sort::Known(_) => {
                let mut all: Vec<_> = found
                    .iter()
                    .filter(|own| own.1 == index)
                    .filter_map(|own| self.find(Value::Thing(own.0)))
                    .collect();
                all.sort_unstable();
                all.dedup();
                all
            }
            &Sort::Of(kind) => those(&|own| kinds[own].is_some_and(|own| ontology.is_a(own, kind))),
            Sort::OneOf(values) => those(&|own| values.contains(&self.objects[own])),
            Sort::Anything => those(&|_| true),
        };
        self.problem.members = glossary.sorts.iter().enumerate().map(members).collect();
        self.problem.object_count = self.objects.len();
    }
}
