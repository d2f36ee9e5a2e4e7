//! The state space with its numbers left out, for tasks in which that is small.

use smallvec::SmallVec;

use super::Model;
use crate::goap::meter::Meter;
use crate::goap::rows::Interner;
use crate::goap::search::space::{bit, set_bit};
use crate::goap::task::Change;
use crate::goap::task::graph::{Graph, Node, NodeId};

/// An operator has an edge for each way in which its conditions on numbers could turn out.
const MOST_DOUBTS: usize = 4;

#[derive(Clone, Copy)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    pub op: u32,
}

pub struct Projection {
    /// The first is that of the first state.
    pub states: Interner<u64>,
    pub may_be_goal: Vec<bool>,
    pub edges: Vec<Edge>,
}

impl Projection {
    pub async fn of(model: &Model<'_>, most_edges: usize) -> Option<Self> {
        let Model { task, space, meter, .. } = model;
        let mut own = Self { states: Interner::default(), may_be_goal: Vec::new(), edges: Vec::with_capacity(128) };
        let (mut state, mut ops) = (space.first[..space.words].to_vec(), Vec::new());
        let mut next = state.clone();
        own.states.intern(&state, meter);
        while let from = own.may_be_goal.len() as u32
            && from < own.states.len()
        {
            state.copy_from_slice(&own.states[from]);
            let judge = |id: NodeId| {
                meter.charge(space.node_ticks[id as usize] as usize / 2);
                judge(&task.graph, id, &state)
            };
            let is_goal = judge(task.goal);
            own.may_be_goal.push(is_goal != Some(false));
            if is_goal == Some(true) {
                continue;
            }
            space.candidates(&state, &mut ops, meter);
            for &op in ops.iter().filter(|&&op| space.tests[op].iter().all(|&test| judge(test) != Some(false))) {
                if space.others[op].iter().all(|effect| effect.change.numeric().is_some())
                    && own.edges.len() <= most_edges
                {
                    next.copy_from_slice(&state);
                    space.set_plainly(op, &mut next);
                    own.link(from, op, &next, meter).await;
                    continue;
                }
                let sets = || space.others[op].iter().filter(|effect| effect.change.numeric().is_none());
                let mut doubts: SmallVec<[NodeId; 4]> =
                    sets().map(|own| own.condition).filter(|&own| judge(own).is_none()).collect();
                doubts.dedup();
                if doubts.len() > MOST_DOUBTS || own.edges.len() > most_edges {
                    return None;
                }
                for outcome in 0..1u32 << doubts.len() {
                    let guess =
                        |id: NodeId| doubts.iter().position(|&own| own == id).is_some_and(|at| outcome >> at & 1 != 0);
                    let set = |next: &mut [u64], wanted: bool| {
                        for effect in sets() {
                            if let Change::Set(atom, holds) = effect.change
                                && holds == wanted
                                && judge(effect.condition).unwrap_or_else(|| guess(effect.condition))
                            {
                                set_bit(next, atom, holds);
                            }
                        }
                    };
                    next.copy_from_slice(&state);
                    set(&mut next, false);
                    space.set_plainly(op, &mut next);
                    set(&mut next, true);
                    own.link(from, op, &next, meter).await;
                }
            }
        }
        Some(own)
    }

    #[inline]
    fn link(&mut self, from: u32, op: u32, next: &[u64], meter: &Meter) -> impl Future<Output = ()> {
        self.edges.push(Edge { from, to: self.states.intern(next, meter).0, op });
        meter.keep(size_of::<Edge>());
        meter.work(10 + next.len())
    }
}

/// `None` if it depends on numbers.
fn judge(graph: &Graph, id: NodeId, atoms: &[u64]) -> Option<bool> {
    let (list, decisive) = match graph.node(id) {
        Node::Literal(atom, holds) => return Some(bit(atoms, atom) == holds),
        Node::All(list) => (list, false),
        Node::Any(list) => (list, true),
        _ => return None,
    };
    let mut verdict = Some(!decisive);
    for &part in graph.list(list) {
        match judge(graph, part, atoms) {
            Some(own) if own == decisive => return Some(decisive),
            Some(_) => {}
            None => verdict = None,
        }
    }
    verdict
}
