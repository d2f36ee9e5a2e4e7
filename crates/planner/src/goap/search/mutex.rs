//! Pairs of atoms that are never true together, by Haslum and Geffner's h². Regression makes many subgoals that no
//! state meets, and these rule most of them out.

use super::space::{bit, set_bit};
use crate::goap::estimate::Model;
use crate::goap::ground::objects::ones;
use crate::goap::task::Change;
use crate::goap::task::graph::{Graph, Node, NodeId, TRUE};

const MOST_ATOMS: usize = 12_000;

pub struct Mutexes {
    words: usize,
    /// For each atom, those that may be true with it. Empty if there are too many to say.
    pairs: Vec<u64>,
}

impl Mutexes {
    pub async fn of(model: &Model<'_>) -> Self {
        let Model { task, space, reach, meter, .. } = model;
        let words = space.words;
        if task.atoms.len() > MOST_ATOMS {
            return Self { words, pairs: Vec::new() };
        }
        meter.reserve(8 * words * task.atoms.len()).await;
        let (mut pairs, mut reached) = (vec![0; words * task.atoms.len()], space.first[..words].to_vec());
        ones(&reached).for_each(|atom| pairs[atom as usize * words..][..words].copy_from_slice(&reached));
        let (mut after, mut new, mut has_grown) = (reached.clone(), reached.clone(), true);
        while std::mem::take(&mut has_grown) {
            for op in task.op_ids().filter(|&op| reach.ops[op as usize]) {
                let (parts, effects) = (task.graph.conjuncts(&task.ops[op as usize].precondition), &task.effects[op]);
                let needs = || {
                    parts.iter().filter_map(|&part| {
                        if let Node::Literal(atom, holds) = task.graph.node(part) { Some((atom, holds)) } else { None }
                    })
                };
                meter.work((parts.len() + effects.len()) * (2 + words / 4)).await;
                after.copy_from_slice(&reached);
                for (atom, holds) in needs() {
                    if holds {
                        after.iter_mut().zip(&pairs[atom as usize * words..]).for_each(|(own, other)| *own &= other);
                    } else {
                        set_bit(&mut after, atom, false);
                    }
                }
                if !needs().all(|(atom, holds)| !holds || bit(&after, atom)) {
                    continue;
                }
                let sets = |wanted: bool| {
                    effects.iter().filter_map(move |effect| match effect.change {
                        Change::Set(atom, holds) if holds == wanted && (holds || effect.condition == TRUE) => {
                            Some(atom)
                        }
                        _ => None,
                    })
                };
                sets(false).for_each(|atom| set_bit(&mut after, atom, false));
                sets(true).for_each(|atom| set_bit(&mut after, atom, true));
                for atom in sets(true) {
                    set_bit(&mut reached, atom, true);
                    for ((new, after), own) in new.iter_mut().zip(&after).zip(&mut pairs[atom as usize * words..]) {
                        (*new, *own) = (after & !*own, *own | after);
                    }
                    for other in ones(&new) {
                        set_bit(&mut pairs[other as usize * words..], atom, true);
                        has_grown = true;
                        meter.charge(2);
                    }
                }
            }
        }
        Self { words, pairs }
    }

    /// Whether a condition has atoms that are never true together.
    pub fn rule_out(&self, graph: &Graph, condition: NodeId) -> bool {
        let atom = |&part: &NodeId| if let Node::Literal(atom, true) = graph.node(part) { Some(atom) } else { None };
        let mut set = vec![0; self.words];
        graph.conjuncts(&condition).iter().filter_map(atom).for_each(|atom| set_bit(&mut set, atom, true));
        ones(&set).any(|atom| self.excludes(&set, atom))
    }

    /// Whether an atom is false wherever all of a set are true.
    #[inline]
    pub fn excludes(&self, set: &[u64], atom: u32) -> bool {
        let others = self.pairs.get(atom as usize * self.words..).unwrap_or_default();
        set.iter().zip(others).any(|(own, allowed)| own & !allowed != 0)
    }
}
