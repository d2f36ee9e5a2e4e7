//! Who came with whom. The cast says, and it never changes.

use std::collections::BTreeMap;

use base::Thing;

#[derive(Debug, Default)]
pub struct Groups {
    members: Vec<Vec<Thing>>,
    /// Of each member.
    indices: BTreeMap<Thing, usize>,
    /// So many of the groups, from the first, are families.
    family_count: usize,
}

impl Groups {
    /// Each member keeps an eye on all the others.
    pub const LARGEST: usize = 50;

    pub fn new(families: impl Iterator<Item = Vec<Thing>>, others: impl Iterator<Item = Vec<Thing>>) -> Self {
        let mut members: Vec<Vec<Thing>> = families.filter(|group| group.len() > 1).collect();
        let family_count = members.len();
        members.extend(others.filter(|group| group.len() > 1));
        let indices = members.iter().enumerate().flat_map(|(index, group)| group.iter().map(move |&own| (own, index)));
        Self { indices: indices.collect(), members, family_count }
    }

    pub fn families(&self) -> &[Vec<Thing>] {
        &self.members[..self.family_count]
    }

    /// The first of its group, unless that is a family, whose members may start anywhere.
    pub fn starts_with(&self, actor: Thing) -> Option<Thing> {
        self.indices.get(&actor).filter(|&&index| index >= self.family_count).map(|&index| self.members[index][0])
    }

    /// The whole group, in the order of the cast; none for an actor who came alone.
    #[inline]
    pub fn of(&self, actor: Thing) -> &[Thing] {
        self.indices.get(&actor).map_or(&[], |&index| &self.members[index])
    }
}
