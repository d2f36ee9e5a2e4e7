//! What is known before grounding: the first state, as far as the goal could depend on it, and the objects that each
//! parameter could take. Together they bound which atoms can ever be true.

use base::{Id, Table};
use smallvec::SmallVec;

use super::clause::Mentions;
use super::limit::When;
use super::objects::Objects;
use crate::goap::Library;
use crate::goap::meter::Meter;
use crate::goap::rows::{Interner, NONE};
use crate::{Change, FunctionId, PredicateId, Problem, Term, TypeId, Value};

/// A predicate, function, procedure or schema, and then its arguments.
pub type Key = SmallVec<[Value; 8]>;

#[inline]
pub fn key(symbol: u32, terms: &[Term], values: &[Value]) -> Key {
    let mut key = Key::new();
    key.push(Value(symbol));
    terms.iter().for_each(|term| key.push(term.value(values)));
    key
}

pub struct Facts<'a> {
    pub library: &'a Library,
    pub meter: &'a Meter,
    pub object_count: usize,
    /// Those that are true at first come first.
    pub atoms: Interner<Value>,
    pub true_count: u32,
    /// Those with a value at first come first.
    pub fluents: Interner<Value>,
    pub numbers: Vec<f64>,
    pub is_read: Table<PredicateId, bool>,
    /// For each predicate, where its lists start in `heads`: one of all its true atoms, and then one for each place
    /// and object.
    lists: Table<PredicateId, usize>,
    heads: Vec<u32>,
    /// The next atom in each list, laid out as the items of `atoms` are.
    links: Vec<u32>,
    link_starts: Vec<u32>,
    pub types: Table<TypeId, Objects>,
    pub everything: Objects,
    /// What each variable of each schema may hold. `None` if the schema cannot be used, or cannot matter.
    pub ranges: Vec<Option<Vec<Objects>>>,
}

impl<'a> Facts<'a> {
    pub async fn new(library: &'a Library, problem: &Problem, goal: &Mentions, meter: &'a Meter) -> Self {
        let (domain, object_count) = (&library.domain, problem.object_count);
        let (is_read, is_counted, schemas) = closure(library, goal);
        let variables: usize = schemas.iter().map(|&schema| library.action(schema).variables.len()).sum();
        meter.reserve((variables + domain.types.len() + 1) * (object_count / 8 + 32)).await;
        let mut types = Table::default();
        for members in problem.members.rows() {
            let mut set = Objects::none(object_count);
            members.iter().for_each(|&member| set.insert(member));
            types.push(set);
            meter.work(1 + members.len() / 2).await;
        }
        let mut everything = Objects::none(object_count);
        (0..object_count).for_each(|object| everything.insert(Value::new(object)));
        let mut facts = Self {
            library,
            meter,
            object_count,
            atoms: Interner::default(),
            true_count: 0,
            fluents: Interner::default(),
            numbers: Vec::new(),
            is_read,
            lists: domain.predicates.ids().map(|_| usize::MAX).collect(),
            heads: Vec::new(),
            links: Vec::with_capacity(256),
            link_starts: Vec::with_capacity(64),
            types,
            everything,
            ranges: vec![None; library.schemas.len()],
        };
        for (predicate, args) in &problem.atoms {
            if facts.is_read[*predicate] {
                if facts.lists[*predicate] == usize::MAX {
                    meter.reserve(8 * args.len() * object_count).await;
                    facts.lists[*predicate] = facts.heads.len();
                    facts.heads.resize(facts.heads.len() + 1 + args.len() * object_count, NONE);
                }
                facts.file(*predicate, args);
            }
            meter.work(1).await;
        }
        for (function, args, number) in &problem.numbers {
            if is_counted[*function] {
                let key: Key = [Value(function.0)].into_iter().chain(args.iter().copied()).collect();
                let (fluent, _) = facts.fluents.intern(&key, meter);
                facts.numbers.resize(facts.fluents.len() as usize, f64::NAN);
                facts.numbers[fluent as usize] = number + 0.0;
                meter.keep(8);
                meter.charge(8);
            }
            meter.work(1).await;
        }
        facts.find_ranges(&schemas).await;
        facts
    }

    fn file(&mut self, predicate: PredicateId, args: &[Value]) {
        let mut key = Key::new();
        key.push(Value(predicate.0));
        key.extend_from_slice(args);
        let (atom, true) = self.atoms.intern(&key, self.meter) else { return };
        self.true_count += 1;
        self.link_starts.push(self.links.len() as u32);
        self.links.push(std::mem::replace(&mut self.heads[self.lists[predicate]], atom));
        for (place, &arg) in args.iter().enumerate() {
            let list = self.list(predicate, place, arg);
            self.links.push(list.map_or(NONE, |list| std::mem::replace(&mut self.heads[list], atom)));
        }
        self.meter.keep(4 * key.len() + 4);
        self.meter.charge(10);
    }

    #[inline]
    fn list(&self, predicate: PredicateId, place: usize, arg: Value) -> Option<usize> {
        (arg.index() < self.object_count).then(|| self.lists[predicate] + 1 + place * self.object_count + arg.index())
    }

    /// Starts from the types, and shrinks. Every round leaves a true bound, so a few are enough.
    async fn find_ranges(&mut self, schemas: &[usize]) {
        let library = self.library;
        for &schema in schemas {
            self.ranges[schema] =
                Some(library.action(schema).variables.iter().map(|&of| self.of_type(of).copy()).collect());
        }
        for _ in 0..3 {
            let mut has_shrunk = false;
            for &schema in schemas.iter().rev() {
                let (join, types) = (&library.schemas[schema].whole, &library.action(schema).variables);
                let mut values = Key::from_elem(Value::UNBOUND, types.len());
                for (index, &var) in join.vars.iter().enumerate() {
                    let Some(ranges) = &self.ranges[schema] else { break };
                    let mut range = ranges[var].copy();
                    self.limit(join, index, When::Ever, types, &mut values, &mut range);
                    has_shrunk |= range != ranges[var];
                    match &mut self.ranges[schema] {
                        Some(ranges) if !range.is_empty() => ranges[var] = range,
                        unusable => *unusable = None,
                    }
                    self.meter.work(4).await;
                }
            }
            if !has_shrunk {
                break;
            }
        }
    }

    #[inline]
    pub fn of_type(&self, of: Option<TypeId>) -> &Objects {
        of.map_or(&self.everything, |of| &self.types[of])
    }

    /// Whether an effect could be about these arguments, of which some may be unbound.
    #[inline]
    pub fn could_touch(&self, (schema, outcome): (usize, usize), args: &[Value]) -> bool {
        let Some(ranges) = &self.ranges[schema] else { return false };
        self.library.schemas[schema].outcomes[outcome].terms().iter().zip(args).all(|(term, &arg)| match *term {
            _ if arg == Value::UNBOUND => true,
            Term::Var(var) => ranges[var].contains(arg),
            Term::Value(value) => value == arg,
        })
    }

    /// The effects that could give an atom this truth.
    #[inline]
    pub fn setters(&self, key: &[Value], holds: bool) -> impl Iterator<Item = (usize, usize)> {
        self.library.setters[PredicateId(key[0].0)].iter().copied().filter(move |&(schema, outcome)| {
            matches!(self.library.schemas[schema].outcomes[outcome].change, Change::Add(..)) == holds
                && self.could_touch((schema, outcome), &key[1..])
        })
    }

    /// The arguments of the atoms that are true at first and fit a key, in which some may be unbound.
    #[inline]
    pub fn matches(&self, key: &[Value]) -> impl Iterator<Item = &[Value]> {
        let (predicate, args) = (PredicateId(key[0].0), &key[1..]);
        let bound = |(place, &arg): (usize, &Value)| Some((self.list(predicate, place, arg)?, place + 1));
        let (mut atom, link) = match self.lists[predicate] {
            usize::MAX => (NONE, 0),
            all => {
                let (list, link) = args.iter().enumerate().find_map(bound).unwrap_or((all, 0));
                (self.heads[list], link)
            }
        };
        let listed = std::iter::from_fn(move || {
            let next = self.links[*self.link_starts.get(atom as usize)? as usize + link];
            self.meter.charge(1);
            Some(&self.atoms[std::mem::replace(&mut atom, next)][1..])
        });
        listed.filter(move |own| own.iter().zip(args).all(|(a, b)| a == b || *b == Value::UNBOUND))
    }
}

/// The predicates, functions and schemas on which the goal could depend.
fn closure(library: &Library, goal: &Mentions) -> (Table<PredicateId, bool>, Table<FunctionId, bool>, Vec<usize>) {
    let mut predicates: Table<PredicateId, bool> = library.setters.ids().map(|_| false).collect();
    let mut functions: Table<FunctionId, bool> = library.movers.ids().map(|_| false).collect();
    let (mut is_found, mut schemas) = (vec![false; library.schemas.len()], Vec::new());
    let (mut reads, mut next) = (goal, 0);
    loop {
        let setters = reads.predicates.iter().filter(|&&own| !std::mem::replace(&mut predicates[own], true));
        let movers = reads.functions.iter().filter(|&&own| !std::mem::replace(&mut functions[own], true));
        let writers =
            setters.flat_map(|&own| &library.setters[own]).chain(movers.flat_map(|&own| &library.movers[own]));
        schemas.extend(writers.map(|own| own.0).filter(|&schema| !std::mem::replace(&mut is_found[schema], true)));
        let Some(&schema) = schemas.get(next) else { return (predicates, functions, schemas) };
        (reads, next) = (&library.schemas[schema].reads, next + 1);
    }
}
