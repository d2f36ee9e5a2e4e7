//! What is known of a problem's types and of the sizes of its relations. Code that serves every problem is compiled
//! with an empty census, which knows nothing and guesses.

use base::{Id, Table};

use super::hash::{Memo, finish, mix};
use crate::{Domain, PredicateId, Problem, TypeId, Value};

#[derive(Clone, Debug, Default)]
pub struct Census {
    /// For each type, a bit for each object.
    members: Table<TypeId, Vec<u64>>,
    sizes: Table<TypeId, usize>,
    /// How many atoms there are, and how many different values in each column.
    relations: Table<PredicateId, (usize, Vec<usize>)>,
}

impl Census {
    const GUESS: f64 = 16.0;

    fn pairs(&self, a: TypeId, b: TypeId) -> Option<impl Iterator<Item = (&u64, &u64)>> {
        Some(self.members.rows().get(a.index())?.iter().zip(&self.members[b]))
    }

    /// Whether everything of the second type is sure to be of the first.
    pub fn covers(&self, wide: TypeId, narrow: TypeId) -> bool {
        wide == narrow || self.pairs(wide, narrow).is_some_and(|mut all| all.all(|(wide, own)| own & !wide == 0))
    }

    pub fn may_overlap(&self, a: Option<TypeId>, b: Option<TypeId>) -> bool {
        a.zip(b).and_then(|(a, b)| self.pairs(a, b)).is_none_or(|mut all| all.any(|(a, b)| a & b != 0))
    }

    pub fn may_be(&self, value: Value, of: Option<TypeId>) -> bool {
        let members = of.and_then(|of| self.members.rows().get(of.index()));
        members.is_none_or(|all| all.get(value.index() / 64).is_some_and(|word| word >> (value.0 % 64) & 1 == 1))
    }

    pub fn size(&self, of: TypeId) -> f64 {
        self.sizes.rows().get(of.index()).map_or(Self::GUESS, |&size| size as f64)
    }

    /// About how many atoms have given values in the columns that are known.
    pub fn matches(&self, predicate: PredicateId, is_rigid: bool, known: impl Iterator<Item = bool>) -> f64 {
        match self.relations.rows().get(predicate.index()) {
            Some((count, columns)) if *count > 0 || is_rigid => {
                let given = known.zip(columns).filter(|own| own.0);
                given.fold(*count as f64, |count, (_, &values)| count / values.max(1) as f64)
            }
            // What changes is mostly a function of its other arguments, and what does not is often a large table.
            _ => known.fold(if is_rigid { 2.0 } else { 1.0 }, |count, own| count * if own { 0.4 } else { 4.0 }),
        }
    }
}

/// A census that is being taken.
#[derive(Default)]
pub struct Survey {
    pub census: Census,
    counted: usize,
    seen: Memo<()>,
}

impl Survey {
    /// Counts a type or an atom, and returns a measure of the work. `None` once all are counted.
    pub fn advance(&mut self, domain: &Domain, problem: &Problem) -> Option<usize> {
        let Census { members, sizes, relations } = &mut self.census;
        if let Some(objects) = problem.members.rows().get(members.len()) {
            let mut bits = vec![0; problem.object_count / 64 + 1];
            objects.iter().for_each(|object| bits[object.index() / 64] |= 1 << (object.0 % 64));
            members.push(bits);
            sizes.push(objects.len());
            return Some(objects.len());
        }
        if relations.is_empty() {
            *relations = domain.predicates.rows().iter().map(|own| (0, vec![0; own.parameters.len()])).collect();
        }
        let (predicate, args) = problem.atoms.get(self.counted)?;
        let (count, columns) = &mut relations[*predicate];
        for ((column, values), arg) in (0..).zip(columns).zip(args) {
            let hash = finish(mix(predicate.index() as u64, column << 32), arg.0.into());
            *values += usize::from(self.seen.insert(hash, ()).is_none());
        }
        (*count, self.counted) = (*count + 1, self.counted + 1);
        Some(4 * args.len())
    }

    pub fn bytes(&self) -> usize {
        self.seen.bytes()
    }
}
