//! Literals that a later subtask needs and that nothing before it can restore. To undo one is a dead end, however far
//! down it happens.

use super::bytes;
use super::code::Call;
use super::facts::Facts;
use super::hash::finish;
use super::machine::values;
use super::meter::Meter;
use crate::Value;

/// A set of literals, which shares its tail with those of the calls above. The default is the empty set.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Ward(u32);

struct Link {
    atom: u64,
    rest: Ward,
    /// Of the whole set: a hash, and a filter with a bit for each atom.
    hash: u64,
    filter: u64,
}

#[derive(Default)]
pub struct Wards(Vec<Link>);

impl Wards {
    #[inline]
    fn link(&self, ward: Ward) -> Option<&Link> {
        self.0.get((ward.0 as usize).wrapping_sub(1))
    }

    #[inline]
    fn has(&self, ward: Ward, atom: u64, meter: &mut Meter) -> bool {
        let links = std::iter::successors(self.link(ward), |link| self.link(link.rest));
        links
            .take_while(|link| link.filter >> (atom % 64) & 1 == 1)
            .inspect(|_| meter.work += 1)
            .any(|link| link.atom == atom)
    }

    /// With the literals that are to outlast a call. They hold now.
    #[inline]
    pub fn extend(&mut self, mut ward: Ward, call: &Call, slots: &[Value], meter: &mut Meter) -> Ward {
        for (relation, terms) in &call.wards {
            let atom = Facts::hash_of_atom(*relation, values(terms, slots));
            meter.work += 2;
            if !self.has(ward, atom, meter) {
                let (hash, filter) = self.link(ward).map_or((0, 0), |own| (own.hash, own.filter));
                self.0.push(Link { atom, rest: ward, hash: hash ^ finish(atom, 0), filter: filter | 1 << (atom % 64) });
                ward = Ward(self.mark());
            }
        }
        ward
    }

    /// Whether the actions that follow a call are bound to break it.
    #[inline]
    pub fn is_doomed(&self, ward: Ward, call: &Call, slots: &[Value], facts: &mut Facts, meter: &mut Meter) -> bool {
        ward != Ward::default()
            && call.sequels.iter().any(|(relation, terms, adds)| {
                meter.work += 2;
                self.has(ward, Facts::hash_of_atom(*relation, values(terms, slots)), meter)
                    && facts.find(*relation, values(terms, slots)).is_some() != *adds
            })
    }

    pub fn hash(&self, ward: Ward) -> u64 {
        self.link(ward).map_or(0, |own| own.hash)
    }

    /// By the changes since a mark.
    #[inline]
    pub fn is_broken(&self, ward: Ward, facts: &Facts, mark: u32, meter: &mut Meter) -> bool {
        let breaks = |(fact, _)| self.has(ward, facts.hash_of(fact), meter) && facts.has_flipped(fact, mark);
        ward != Ward::default() && facts.changes(mark).any(breaks)
    }

    #[inline]
    pub fn mark(&self) -> u32 {
        self.0.len() as u32
    }

    #[inline]
    pub fn rewind(&mut self, mark: u32) {
        self.0.truncate(mark as usize);
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.0)
    }
}
