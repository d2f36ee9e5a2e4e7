//! Things with their kinds and qualities, and the relations between them. The truth is one such
//! store, and what actors know beforehand is another.

use std::collections::BTreeSet;

use base::{Id, Table, Thing};
use serde::{Deserialize, Serialize};

use crate::{Args, KindId, Ontology, QualityId, RelationId, Value};

/// A relation that holds between any number of values.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "crate::filled::Filled<RelationId>")]
pub struct Fact {
    pub relation: RelationId,
    pub args: Args,
}

#[derive(Clone, Copy, Debug)]
struct Record {
    kind: KindId,
    /// Where its values start.
    first: u32,
    /// It looks just as one would assume, as most of a crowd does.
    is_plain: bool,
    /// It holds something, or can be seen to be doing something.
    is_busy: bool,
}

#[derive(Clone, Debug)]
pub struct Facts {
    things: Table<Thing, Record>,
    values: Vec<Value>,
    /// The things of each kind and its subkinds, in order of id.
    members: Table<KindId, Vec<Thing>>,
    /// What is assumed of a thing of each kind.
    assumed: Table<KindId, Vec<Value>>,
    pub relations: BTreeSet<Fact>,
}

impl Facts {
    pub fn new(ontology: &Ontology) -> Self {
        let assumed =
            |(id, kind): (KindId, &crate::Kind)| kind.qualities.iter().map(|&q| ontology.assumed(id, q)).collect();
        Self {
            things: Table::default(),
            values: Vec::new(),
            members: ontology.kinds.ids().map(|_| Vec::new()).collect(),
            assumed: ontology.kinds.iter().map(assumed).collect(),
            relations: BTreeSet::new(),
        }
    }

    /// Adds a thing that is just as one would assume.
    pub fn add(&mut self, ontology: &Ontology, kind: KindId) -> Thing {
        let thing = self.things.push(Record { kind, first: self.values.len() as u32, is_plain: true, is_busy: false });
        if self.values.capacity() - self.values.len() < self.assumed[kind].len() {
            // Doubling for one prop would waste as much again as the whole cast takes.
            self.values.reserve_exact(self.assumed[kind].len() + self.values.len() / 16);
        }
        self.values.extend(&self.assumed[kind]);
        for &kind in &ontology.kinds[kind].lineage {
            self.members[kind].push(thing);
        }
        thing
    }

    pub fn count(&self) -> usize {
        self.things.len()
    }

    pub fn things(&self) -> impl Iterator<Item = Thing> + use<> {
        self.things.ids()
    }

    #[inline]
    pub fn kind(&self, thing: Thing) -> Option<KindId> {
        self.things.get(thing).map(|record| record.kind)
    }

    pub fn members(&self, kind: KindId) -> &[Thing] {
        &self.members[kind]
    }

    /// Its kind, and the values of that kind's qualities in their order.
    #[inline]
    pub fn row(&self, thing: Thing) -> (KindId, &[Value]) {
        let Record { kind, first, .. } = self.things[thing];
        (kind, &self.values[first as usize..][..self.assumed[kind].len()])
    }

    /// Its kind, and the values of the qualities that are seen at a glance.
    #[inline]
    pub fn glance(&self, ontology: &Ontology, thing: Thing) -> (KindId, &[Value]) {
        // The values that all share are in the cache, and its own would have to be fetched.
        let Record { kind, is_plain, .. } = self.things[thing];
        (kind, &if is_plain { &self.assumed[kind] } else { self.row(thing).1 }[..ontology.kinds[kind].visible_count])
    }

    #[inline]
    pub fn prefetch(&self, thing: Thing) {
        base::prefetch::one(&self.things[thing]);
    }

    /// Whether it looks just as one would assume.
    #[inline]
    pub fn is_plain(&self, thing: Thing) -> bool {
        self.things[thing].is_plain
    }

    /// Whether a glance shows more than its qualities. It is kept here since a glance fetches this anyway.
    #[inline]
    pub fn is_busy(&self, thing: Thing) -> bool {
        self.things[thing].is_busy
    }

    pub fn set_busy(&mut self, thing: Thing, is_busy: bool) {
        self.things[thing].is_busy = is_busy;
    }

    /// The values that one assumes of a thing of `kind`, in the order of its qualities.
    #[inline]
    pub fn assumed(&self, kind: KindId) -> &[Value] {
        &self.assumed[kind]
    }

    #[inline]
    fn index(&self, ontology: &Ontology, thing: Thing, quality: QualityId) -> Option<usize> {
        let record = self.things.get(thing)?;
        Some(record.first as usize + ontology.kinds[record.kind].slot(quality)?)
    }

    #[inline]
    pub fn quality(&self, ontology: &Ontology, thing: Thing, quality: QualityId) -> Value {
        self.index(ontology, thing, quality).map_or(Value::Nothing, |index| self.values[index])
    }

    /// Returns whether that changed anything. A thing without the quality is left as it is.
    pub fn set(&mut self, ontology: &Ontology, thing: Thing, quality: QualityId, value: Value) -> bool {
        let Some(index) = self.index(ontology, thing, quality).filter(|&index| self.values[index] != value) else {
            return false;
        };
        self.values[index] = value;
        self.review_looks(ontology, thing);
        true
    }

    #[inline]
    fn review_looks(&mut self, ontology: &Ontology, thing: Thing) {
        let (kind, values) = self.row(thing);
        let visible = ..ontology.kinds[kind].visible_count;
        self.things[thing].is_plain = values[visible] == self.assumed[kind][visible];
    }

    /// The same things as they look: each hidden quality is as one would assume. Those that look alike share their
    /// values, so none may be [`set`](Self::set).
    pub fn at_a_glance(&self, ontology: &Ontology) -> Self {
        let (mut values, mut shared) = (Vec::new(), vec![None; ontology.kinds.len()]);
        let as_seen = |thing| {
            let (record, (kind, visible)) = (self.things[thing], self.glance(ontology, thing));
            let mut add = || {
                values.extend(visible.iter().chain(&self.assumed[kind][visible.len()..]));
                (values.len() - self.assumed[kind].len()) as u32
            };
            Record {
                first: if record.is_plain { *shared[kind.index()].get_or_insert_with(add) } else { add() },
                ..record
            }
        };
        let things = self.things().map(as_seen).collect();
        Self {
            things,
            values,
            members: self.members.clone(),
            assumed: self.assumed.clone(),
            relations: self.relations.clone(),
        }
    }

    pub fn store(&self, ontology: &Ontology) -> StoredFacts {
        StoredFacts {
            layouts: ontology
                .kinds
                .iter()
                .filter(|&(id, _)| self.is_used(id))
                .map(|(id, kind)| (id, kind.qualities.clone()))
                .collect(),
            kinds: self.things.rows().iter().map(|record| record.kind).collect(),
            values: self.things().flat_map(|thing| self.row(thing).1).copied().collect(),
            relations: self.relations.clone(),
        }
    }

    fn is_used(&self, kind: KindId) -> bool {
        self.members[kind].iter().any(|&thing| self.things[thing].kind == kind)
    }

    /// A quality that was added to a kind since is as one would assume. `None` if the parts do not fit together.
    pub fn restore(ontology: &Ontology, stored: StoredFacts) -> Option<Self> {
        let mut facts = Self { relations: stored.relations, ..Self::new(ontology) };
        let mut values = stored.values.into_iter();
        facts.values.reserve_exact(stored.kinds.iter().map(|&kind| facts.assumed[kind].len()).sum());
        for kind in stored.kinds {
            let thing = facts.add(ontology, kind);
            for &quality in &stored.layouts.iter().find(|(other, _)| *other == kind)?.1 {
                let value = values.next()?;
                if let Some(index) =
                    (quality.0 != base::renaming::GONE).then(|| facts.index(ontology, thing, quality)).flatten()
                {
                    facts.values[index] = value;
                }
            }
            facts.review_looks(ontology, thing);
        }
        Some(facts)
    }
}

/// Facts in a form that does not depend on how one program lays them out.
#[derive(Serialize, Deserialize)]
pub struct StoredFacts {
    #[serde(deserialize_with = "base::renaming::even_if_gone")]
    layouts: Vec<(KindId, Vec<QualityId>)>,
    kinds: Vec<KindId>,
    values: Vec<Value>,
    #[serde(deserialize_with = "base::renaming::surviving")]
    relations: BTreeSet<Fact>,
}

impl StoredFacts {
    pub fn count(&self) -> usize {
        self.kinds.len()
    }

    pub fn kinds(&self) -> &[KindId] {
        &self.kinds
    }

    /// The qualities that the things of each kind had.
    pub fn layouts(&self) -> &[(KindId, Vec<QualityId>)] {
        &self.layouts
    }
}
