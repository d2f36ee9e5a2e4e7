//! Runs the code of one step against the state. It can stop after any operation, and go on later.

use std::ops::Range;
use std::sync::Arc;

use base::Id;

use super::bytes;
use super::code::{Column, Does, Edit, Op, Program};
use super::facts::{Facts, Relation};
use super::meter::Meter;
pub use super::meter::Paused;
use super::milestones::Milestones;
use crate::{Domain, Oracle, Problem, Term, Value, Values, Var, goap};

/// What a search works with, and does not own.
pub struct Context<'a> {
    pub domain: &'a Domain,
    pub goap: &'a Arc<goap::Library>,
    pub problem: &'a Problem,
    pub program: Program<'a>,
    /// Only for code that is tailored to the problem.
    pub milestones: Option<&'a Milestones>,
    pub oracle: &'a mut dyn Oracle,
    pub meter: &'a mut Meter,
}

pub struct Note {
    rank: usize,
    pub conjunct: Option<usize>,
    pub args: Values,
}

struct Intent {
    edit: Edit,
    relation: Relation,
    args: Range<usize>,
    amount: f64,
}

#[derive(Default)]
pub struct Machine {
    pub facts: Facts,
    /// Shuffles the facts and the objects, unless it is 0.
    pub seed: u64,
    /// The next operation.
    pub at: u32,
    /// The mark of the state in which the step began.
    pub start: u32,
    /// The lists of ways, each a row of keys and values.
    pub ways: Vec<Value>,
    /// The furthest that was passed.
    pub note: Option<Note>,
    /// For each type, a bit for each object.
    members: Vec<u64>,
    words: usize,
    loaded: usize,
    numbers: Vec<f64>,
    intents: Vec<Intent>,
    args: Vec<Value>,
    /// How many intents have been carried out.
    committed: usize,
}

impl Machine {
    /// Brings it to the first state.
    pub fn load(&mut self, cx: &mut Context) -> Result<(), Paused> {
        let Problem { object_count, members, atoms, numbers } = cx.problem;
        let (predicates, facts) = (cx.domain.predicates.len(), atoms.len() + numbers.len());
        if self.words == 0 {
            cx.meter.claim(128 * (facts + object_count) + members.len() * object_count / 8)?;
            let indexes = [&cx.program.shared.indexes[..], &cx.program.own.indexes];
            self.facts = Facts::new(predicates + cx.domain.functions.len(), indexes, facts + object_count);
            self.words = object_count / 64 + 1;
            self.members = vec![0; self.words * members.len()];
            cx.meter.work += (facts + object_count) as u64;
        }
        while self.loaded < facts + members.len() {
            cx.meter.check()?;
            // The last to be added is the first to be found.
            if let Some((predicate, args)) =
                (self.loaded < atoms.len()).then(|| &atoms[self.shuffled(atoms.len() - 1 - self.loaded, atoms.len())])
            {
                self.facts.add(predicate.index() as Relation, args, 0.0);
            } else if let Some((function, args, number)) = numbers.get(self.loaded - atoms.len()) {
                self.facts.add((predicates + function.index()) as Relation, args, *number + 0.0);
            } else {
                let of = self.loaded - facts;
                for object in &members.rows()[of] {
                    self.members[of * self.words + object.index() / 64] |= 1 << (object.0 % 64);
                }
                cx.meter.work += members.rows()[of].len() as u64 / 4;
            }
            self.loaded += 1;
            cx.meter.work += 2 + 2 * std::mem::take(&mut self.facts.effort);
        }
        Ok(())
    }

    /// By a stride that is a prime, and larger than any count.
    #[inline]
    fn shuffled(&self, place: usize, count: usize) -> usize {
        const STRIDES: [u64; 4] = [2_147_483_647, 2_654_435_761, 3_266_489_917, 4_294_967_291];
        if self.seed == 0 {
            return place;
        }
        ((place as u64 * STRIDES[self.seed as usize % 4] + (self.seed >> 32)) % count as u64) as usize
    }

    /// Undoes the changes since a mark.
    #[inline]
    pub fn rewind(&mut self, mark: u32, meter: &mut Meter) -> Result<(), Paused> {
        while self.facts.mark() > mark {
            meter.check()?;
            self.facts.undo();
            meter.work += std::mem::take(&mut self.facts.effort);
        }
        Ok(())
    }

    /// From `self.at`. Returns whether it found a way.
    pub fn run(&mut self, ops: &[Op], slots: &mut [Value], cx: &mut Context) -> Result<bool, Paused> {
        loop {
            cx.meter.check()?;
            let op = &ops[self.at as usize];
            let succeeds = match &op.does {
                Does::Fail => false,
                Does::Stop(has_found) => return Ok(*has_found),
                Does::Holds(relation, terms, wanted) => {
                    self.facts.find(*relation, values(terms, slots)).is_some() == *wanted
                }
                Does::Equal(a, b, wanted) => (a.value(slots) == b.value(slots)) == *wanted,
                Does::Is(term, of, wanted) => {
                    let object = term.value(slots).index();
                    let word = (object / 64 < self.words).then(|| self.members[of.index() * self.words + object / 64]);
                    word.is_some_and(|word| word >> (object % 64) & 1 == 1) == *wanted
                }
                Does::Compare(comparison, wanted) => {
                    let (b, a) = (self.pop(), self.pop());
                    comparison.holds(a, b) == *wanted
                }
                Does::Match { cursor, index, columns } => loop {
                    if slots[*cursor].0 == 0 {
                        break false;
                    }
                    cx.meter.check()?;
                    cx.meter.work += 1;
                    let (args, next) = self.facts.at(slots[*cursor].0, *index);
                    slots[*cursor].0 = next;
                    if args.is_some_and(|args| fit(columns, args, slots)) {
                        break true;
                    }
                },
                Does::Member { cursor, var, of } => {
                    let (all, place) = (&cx.problem.members[*of], slots[*cursor].index());
                    let member = (place < all.len()).then(|| &all[self.shuffled(place, all.len())]);
                    slots[*cursor].0 += 1;
                    member.map(|&member| slots[*var] = member).is_some()
                }
                Does::Bind(var) => Value::of(self.pop()).map(|value| slots[*var] = value).is_some(),
                Does::Pick { cursor, keys, vars } => self.pick(*cursor, 2 * keys, vars, slots, cx.meter),
                Does::Commit => self.commit(cx.meter)?,
                sure => {
                    self.perform(sure, slots, cx);
                    true
                }
            };
            cx.meter.work += 1 + std::mem::take(&mut self.facts.effort);
            self.at = if succeeds { self.at + 1 } else { op.otherwise };
        }
    }

    /// The operations that cannot fail.
    #[inline]
    fn perform(&mut self, does: &Does, slots: &mut [Value], cx: &mut Context) {
        match does {
            Does::Set(var, term) => slots[*var] = term.value(slots),
            Does::Seek { cursor, index, key } => slots[*cursor].0 = self.facts.seek(*index, values(key, slots)),
            Does::Number(number) => self.numbers.push(*number),
            Does::Variable(var) => self.numbers.push(slots[*var].number().unwrap_or(f64::NAN)),
            Does::Fluent(relation, terms) => {
                let fact = self.facts.find(*relation, values(terms, slots));
                self.numbers.push(fact.map_or(f64::NAN, |fact| self.facts.number(fact)));
            }
            Does::Ask(procedure, terms) => {
                let answer = cx.oracle.answer(*procedure, &values(terms, slots).collect::<Values>());
                self.numbers.push(answer.filter(|own| own.is_finite()).unwrap_or(f64::NAN));
                cx.meter.work += u64::from(cx.domain.procedures[*procedure].work) * Meter::NODE;
            }
            Does::Arithmetic(operator) => {
                let (b, a) = (self.pop(), self.pop());
                self.numbers.push(operator.apply(a, b).unwrap_or(f64::NAN));
            }
            Does::List { cursor } => slots[*cursor..][..2].fill(Value::new(self.ways.len())),
            Does::Enlist { cursor, keys, vars } => {
                self.ways.extend(self.numbers.drain(self.numbers.len() - keys..).flat_map(sortable));
                self.ways.extend(vars.iter().map(|&var| slots[var]).chain([Value(0)]));
                slots[cursor + 1] = Value::new(self.ways.len());
            }
            Does::Intend(edit, relation, terms) => {
                let amount = if matches!(edit, Edit::Assign | Edit::Increase) { self.pop() } else { 0.0 };
                let args = self.args.len()..self.args.len() + terms.len();
                self.args.extend(values(terms, slots));
                self.intents.push(Intent { edit: *edit, relation: *relation, args, amount });
            }
            Does::Note { rank, conjunct, args } if self.note.as_ref().is_none_or(|old| old.rank < *rank) => {
                self.note = Some(Note { rank: *rank, conjunct: *conjunct, args: values(args, slots).collect() });
            }
            _ => {}
        }
    }

    #[inline]
    fn pop(&mut self) -> f64 {
        self.numbers.pop().unwrap_or(f64::NAN)
    }

    /// Most often only the first few are wanted, so they are not sorted. A row ends in a spare word, so none is empty.
    fn pick(&mut self, cursor: Var, skip: usize, vars: &[Var], slots: &mut [Value], meter: &mut Meter) -> bool {
        let (rows, width) = (&mut self.ways[slots[cursor].index()..slots[cursor + 1].index()], skip + vars.len() + 1);
        meter.work += (rows.len() / width) as u64;
        let Some((least, row)) = rows.chunks_exact(width).enumerate().min_by_key(|own| own.1) else { return false };
        vars.iter().zip(&row[skip..]).for_each(|(&var, &value)| slots[var] = value);
        rows.copy_within(..width, least * width);
        slots[cursor].0 += width as u32;
        true
    }

    /// Deletions are intended first. If a number has no value, nothing is changed.
    fn commit(&mut self, meter: &mut Meter) -> Result<bool, Paused> {
        let mut is_defined = true;
        while let Some(Intent { edit, relation, args, amount }) = self.intents.get(self.committed) {
            meter.check()?;
            let args = &self.args[args.clone()];
            match (edit, self.facts.find(*relation, args.iter().copied())) {
                (Edit::Delete, Some(fact)) => self.facts.remove(fact),
                (Edit::Add, None) => self.facts.add(*relation, args, 0.0),
                (Edit::Delete | Edit::Add, _) => {}
                (_, old) => {
                    let base = if *edit == Edit::Assign { Some(0.0) } else { old.map(|old| self.facts.number(old)) };
                    let Some(new) = base.map(|base| base + amount).filter(|new| new.is_finite()) else {
                        is_defined = false;
                        break;
                    };
                    old.into_iter().for_each(|old| self.facts.remove(old));
                    self.facts.add(*relation, args, new + 0.0);
                }
            }
            self.committed += 1;
            meter.work += 2 + std::mem::take(&mut self.facts.effort);
        }
        while !is_defined && self.facts.mark() > self.start {
            self.facts.undo();
        }
        self.intents.clear();
        self.args.clear();
        self.committed = 0;
        Ok(is_defined)
    }

    pub fn bytes(&self) -> usize {
        self.facts.bytes() + bytes(&self.ways) + bytes(&self.members) + bytes(&self.intents) + bytes(&self.args)
    }
}

#[inline]
pub fn values<'a>(terms: &'a [Term], slots: &'a [Value]) -> impl Iterator<Item = Value> + Clone + 'a {
    terms.iter().map(|term| term.value(slots))
}

#[inline]
fn fit(columns: &[Column], args: &[Value], slots: &mut [Value]) -> bool {
    columns.iter().zip(args).all(|(column, &arg)| match *column {
        Column::Is(term) => term.value(slots) == arg,
        Column::Binds(var) => {
            slots[var] = arg;
            true
        }
    })
}

/// Words that are in the same order as the numbers, with no value last.
fn sortable(number: f64) -> [Value; 2] {
    let bits = (number + 0.0).to_bits();
    let bits = match number {
        _ if number.is_nan() => u64::MAX,
        ..0.0 => !bits,
        _ => bits | 1 << 63,
    };
    [Value((bits >> 32) as u32), Value(bits as u32)]
}
