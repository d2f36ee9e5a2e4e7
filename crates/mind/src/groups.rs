//! Who came with whom. The cast says, and it never changes.

use std::collections::BTreeMap;

use base::Thing;

#[derive(Debug, Default)]
pub struct Groups {
    members: Vec<Vec<Thing>>,
    /// Of each member.
    indices: BTreeMap<Thing, usize>,
}

impl Groups {
    /// Each member keeps an eye on all the others.
    pub const LARGEST: usize = 50;

    pub fn new(groups: impl Iterator<Item = Vec<Thing>>) -> Self {
        let members: Vec<Vec<Thing>> = groups.filter(|group| group.len() > 1).collect();
        let indices = members.iter().enumerate().flat_map(|(index, group)| group.iter().map(move |&own| (own, index)));
        Self { indices: indices.collect(), members }
    }

    /// The whole group, in the order of the cast; none for an actor who came alone.
    #[inline]
    pub fn of(&self, actor: Thing) -> &[Thing] {
        self.indices.get(&actor).map_or(&[], |&index| &self.members[index])
    }
}
