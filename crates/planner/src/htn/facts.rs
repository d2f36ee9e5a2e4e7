//! The state of a search: its atoms and fluents, their indexes, and the trail that undoes changes.
//!
//! Every index lives in one table of doubly linked chains. Undoing puts each link back where it was, so a cursor into a
//! chain is good again whenever the search is back in the state in which it was made.

use super::hash::{finish, mix};
use crate::Value;

/// A predicate, or a function, which are numbered after the predicates.
pub type Relation = u32;

/// A relation and the columns by which it is looked up. The last bit stands for all the columns from there on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Index(u32);

impl Index {
    const BITS: usize = 10;
    const ALL: u32 = (1 << Self::BITS) - 1;

    pub fn new(relation: Relation, unknown: impl IntoIterator<Item = usize>) -> Self {
        Self(unknown.into_iter().fold(Self::whole(relation).0, |bits, column| bits & !Self::bit(column)))
    }

    #[inline]
    fn whole(relation: Relation) -> Self {
        Self(relation << Self::BITS | Self::ALL)
    }

    #[inline]
    fn bit(column: usize) -> u32 {
        1 << column.min(Self::BITS - 1)
    }

    #[inline]
    pub fn has(self, column: usize) -> bool {
        self.0 & Self::bit(column) != 0
    }

    fn relation(self) -> usize {
        (self.0 >> Self::BITS) as usize
    }

    #[inline]
    fn hash(self, key: impl Iterator<Item = Value>) -> u64 {
        key.fold(mix(0, self.0.into()), |hash, value| mix(hash, value.0.into()))
    }
}

#[derive(Clone, Copy, Default)]
struct Link {
    next: u32,
    previous: u32,
    index: Index,
    fact: u32,
}

#[derive(Clone, Copy)]
struct Fact {
    hash: u64,
    number: f64,
    relation: Relation,
    args: u32,
    arity: u32,
    links: u32,
}

#[derive(Default)]
pub struct Facts {
    /// Link 0 ends every chain, and those after it head the chains.
    links: Vec<Link>,
    shift: u32,
    facts: Vec<Fact>,
    args: Vec<Value>,
    /// The indexes of relation `r` are `indexes[starts[r]..starts[r + 1]]`.
    indexes: Vec<Index>,
    starts: Vec<u32>,
    /// Each fact that was added or removed, and whether it was added.
    trail: Vec<(u32, bool)>,
    pub hash: u64,
    /// How many links have been followed or moved since this was last taken.
    pub effort: u64,
}

impl Facts {
    /// With room for about `size` facts.
    pub fn new(relations: usize, indexes: [&[Index]; 2], size: usize) -> Self {
        let mut all = indexes.concat();
        if !indexes[1].is_empty() {
            all.sort_unstable();
        }
        all.dedup();
        let mut starts = vec![0; relations + 1];
        all.iter().for_each(|index| starts[index.relation() + 1] += 1);
        (0..relations).for_each(|relation| starts[relation + 1] += starts[relation]);
        let chains = (2 * size).next_power_of_two().max(128);
        let mut links = Vec::with_capacity(chains + 2 * size + 64);
        links.resize(chains + 1, Link::default());
        let (facts, args) = (Vec::with_capacity(size + 32), Vec::with_capacity(2 * size + 64));
        let (shift, trail) = (64 - chains.ilog2(), Vec::with_capacity(size + 32));
        Self { links, shift, facts, args, indexes: all, starts, trail, hash: 0, effort: 0 }
    }

    #[inline]
    fn head(&self, hash: u64) -> usize {
        (hash >> self.shift) as usize + 1
    }

    #[inline]
    pub fn seek(&self, index: Index, key: impl Iterator<Item = Value>) -> u32 {
        self.links[self.head(index.hash(key))].next
    }

    /// The arguments of the fact at a cursor, if it is in the index, and the cursor after. The last cursor is 0.
    #[inline]
    pub fn at(&self, cursor: u32, index: Index) -> (Option<&[Value]>, u32) {
        let link = &self.links[cursor as usize];
        ((link.index == index).then(|| self.args(link.fact)), link.next)
    }

    #[inline]
    fn args(&self, fact: u32) -> &[Value] {
        let fact = &self.facts[fact as usize];
        &self.args[fact.args as usize..][..fact.arity as usize]
    }

    #[inline]
    pub fn find(&mut self, relation: Relation, args: impl Iterator<Item = Value> + Clone) -> Option<u32> {
        let index = Index::whole(relation);
        let mut cursor = self.seek(index, args.clone());
        while cursor != 0 {
            let link = &self.links[cursor as usize];
            if link.index == index && self.args(link.fact).iter().zip(args.clone()).all(|(a, b)| *a == b) {
                return Some(link.fact);
            }
            cursor = link.next;
            self.effort += 1;
        }
        None
    }

    #[inline]
    pub fn number(&self, fact: u32) -> f64 {
        self.facts[fact as usize].number
    }

    /// It is not there yet. An atom's number is 0.
    pub fn add(&mut self, relation: Relation, args: &[Value], number: f64) {
        let (fact, links, whole) = (self.facts.len() as u32, self.links.len() as u32, Index::whole(relation));
        let key = whole.hash(args.iter().copied());
        self.link(whole, key, fact);
        for own in self.starts[relation as usize]..self.starts[relation as usize + 1] {
            let index = self.indexes[own as usize];
            let key = args.iter().enumerate().filter(|(column, _)| index.has(*column)).map(|own| *own.1);
            self.link(index, index.hash(key), fact);
        }
        let hash = finish(key, number.to_bits());
        self.facts.push(Fact { hash, number, relation, args: self.args.len() as u32, arity: args.len() as u32, links });
        args.iter().for_each(|&arg| self.args.push(arg));
        self.trail.push((fact, true));
        self.hash ^= hash;
    }

    #[inline]
    fn link(&mut self, index: Index, hash: u64, fact: u32) {
        let (head, own) = (self.head(hash), self.links.len() as u32);
        let next = std::mem::replace(&mut self.links[head].next, own);
        self.links[next as usize].previous = own;
        self.links.push(Link { next, previous: head as u32, index, fact });
        self.effort += 1;
    }

    fn links_of(&self, fact: u32) -> std::ops::Range<usize> {
        let end = self.facts.get(fact as usize + 1).map_or(self.links.len(), |after| after.links as usize);
        self.facts[fact as usize].links as usize..end
    }

    fn unlink(&mut self, fact: u32) {
        for own in self.links_of(fact).rev() {
            let Link { next, previous, .. } = self.links[own];
            self.links[previous as usize].next = next;
            self.links[next as usize].previous = previous;
        }
        self.hash ^= self.facts[fact as usize].hash;
        self.effort += 2;
    }

    pub fn remove(&mut self, fact: u32) {
        self.unlink(fact);
        self.trail.push((fact, false));
    }

    #[inline]
    pub fn mark(&self) -> u32 {
        self.trail.len() as u32
    }

    /// Undoes the last change.
    pub fn undo(&mut self) {
        let Some((id, was_added)) = self.trail.pop() else { return };
        let fact = self.facts[id as usize];
        if was_added {
            self.unlink(id);
            self.facts.pop();
            self.links.truncate(fact.links as usize);
            self.args.truncate(fact.args as usize);
        } else {
            for own in self.links_of(id) {
                let Link { next, previous, .. } = self.links[own];
                self.links[previous as usize].next = own as u32;
                self.links[next as usize].previous = own as u32;
            }
            self.hash ^= fact.hash;
            self.effort += 2;
        }
    }

    /// Each fact that has been added or removed since a mark, and whether it was added.
    #[inline]
    pub fn changes(&self, mark: u32) -> impl Iterator<Item = (u32, bool)> {
        self.trail[mark as usize..].iter().copied()
    }

    /// Whether an atom that has been changed since a mark has not been changed back.
    pub fn has_flipped(&self, fact: u32, mark: u32) -> bool {
        self.changes(mark).filter(|own| self.hash_of(own.0) == self.hash_of(fact)).count() % 2 == 1
    }

    pub fn read(&self, fact: u32) -> (Relation, &[Value], f64) {
        let own = &self.facts[fact as usize];
        (own.relation, self.args(fact), own.number)
    }

    /// The same for equal facts, in whatever state.
    pub fn hash_of(&self, fact: u32) -> u64 {
        self.facts[fact as usize].hash
    }

    pub fn hash_of_atom(relation: Relation, args: impl Iterator<Item = Value>) -> u64 {
        finish(Index::whole(relation).hash(args), 0)
    }

    /// How many facts have been added, whether or not they still hold.
    pub fn count(&self) -> u32 {
        self.facts.len() as u32
    }

    pub fn bytes(&self) -> usize {
        use super::bytes;
        bytes(&self.links) + bytes(&self.facts) + bytes(&self.args) + bytes(&self.trail) + bytes(&self.starts)
    }
}
