//! Copies a task without what is out of reach, what never changes, and what cannot matter to the goal.

use super::givers::Givers;
use super::graph::{Graph, Node, NodeId, Nodes, TRUE, Test, truth};
use super::needs::{BOTH, Needs, UP};
use super::reach::Reach;
use super::{Change, Effect, Op, Task};
use crate::goap::meter::Meter;
use crate::goap::rows::{NONE, Rows};

/// The operators that can help, and what they and the goal read.
pub struct Relevance {
    pub needs: Needs,
    ops: Vec<bool>,
}

impl Relevance {
    pub async fn of(task: &Task<'_>, reach: &Reach, meter: &Meter) -> Self {
        let (graph, givers) = (&task.graph, Givers::of(task, reach, meter).await);
        let is_settled = &|id: NodeId| reach.value(id).constant().is_some();
        let (mut needs, mut ops) = (Needs::default(), vec![false; task.ops.len()]);
        needs.want(graph, task.goal, UP, is_settled);
        // The effects of chosen operators that read something, until they turn out to matter.
        let mut waiting: Vec<Effect> = Vec::new();
        let mut next = 0;
        loop {
            while let Some(&need) = needs.found.get(next) {
                next += 1;
                for &(op, _) in givers.of_need(need) {
                    if !std::mem::replace(&mut ops[op as usize], true) {
                        needs.want(graph, task.ops[op as usize].precondition, UP, is_settled);
                        needs.want(graph, task.ops[op as usize].cost, BOTH, is_settled);
                        let reads = |own: &&Effect| own.condition != TRUE || own.change.numeric().is_some();
                        waiting
                            .extend(task.effects[op].iter().filter(reads).filter(|own| reach.can_hold(own.condition)));
                        meter.work(8 + task.effects[op].len()).await;
                    }
                }
            }
            let mut idle = Vec::new();
            for effect in waiting {
                if !matters(effect.change, &needs, reach) {
                    idle.push(effect);
                    continue;
                }
                needs.want(graph, effect.condition, BOTH, is_settled);
                if let Some((fluent, amount)) = effect.change.numeric() {
                    needs.want(graph, amount, BOTH, is_settled);
                    if reach.fluents[fluent as usize].may_be_undefined {
                        needs.want_fluent(fluent, UP);
                    }
                }
                meter.work(8).await;
            }
            meter.work(idle.len()).await;
            waiting = idle;
            if next == needs.found.len() {
                return Self { needs, ops };
            }
        }
    }
}

/// A change that nothing reads still matters if it can stop its action, by having no value.
fn matters(change: Change, needs: &Needs, reach: &Reach) -> bool {
    match change {
        Change::Set(atom, _) => needs.of_atom(atom) != 0,
        Change::Assign(fluent, by) | Change::Increase(fluent, by) => {
            needs.of_fluent(fluent) != 0
                || reach.value(by).may_be_undefined
                || matches!(change, Change::Increase(..)) && reach.fluents[fluent as usize].may_be_undefined
        }
    }
}

/// A question that has no answer yet stays a question.
pub async fn trim<'a>(
    old: &Task<'a>,
    reach: &Reach,
    relevance: &Relevance,
    answers: &[Option<f64>],
    meter: &'a Meter,
) -> Task<'a> {
    let needs = &relevance.needs;
    meter.reserve(4 * old.graph.len() + 5 * old.atoms.len() + 12 * old.numbers.len()).await;
    let (mut graph, mut atoms, mut numbers) = (Graph::new(meter), Vec::new(), Vec::new());
    let new_atoms = renumber(&old.atoms, &mut atoms, |atom| needs.of_atom(atom) != 0);
    let mut new_fluents = renumber(&old.numbers, &mut numbers, |fluent| needs.of_fluent(fluent) != 0);
    let mut new = vec![NONE; old.graph.len()];
    for id in (0..old.graph.len() as NodeId).filter(|&id| needs.of_node(id) != 0 || id == TRUE) {
        let is_defined =
            |test: Test| !reach.value(test.more).may_be_undefined && !reach.value(test.less).may_be_undefined;
        let node = match old.graph.node(id) {
            Node::Test(test) if is_defined(test) => Node::Test(Test { if_undefined: false, ..test }),
            node => node,
        };
        new[id as usize] = match (node, reach.value(id).constant()) {
            (Node::Literal(..) | Node::Test(_) | Node::All(_) | Node::Any(_), Some(value)) => truth(value > 0.0),
            (_, Some(value)) => graph.number(value),
            (Node::Literal(atom, holds), _) => graph.add(Node::Literal(new_atoms[atom as usize], holds)),
            (Node::Fluent(fluent), _) => graph.add(Node::Fluent(new_fluents[fluent as usize])),
            (Node::Question(question), _) => match answers[question as usize] {
                Some(answer) => graph.number(answer),
                None => graph.add(node),
            },
            _ => {
                let mut parts = Nodes::new();
                old.graph.each_part(id, |part| parts.push(new[part as usize]));
                graph.rebuild(node, &parts)
            }
        };
        meter.work(2).await;
    }
    let (mut ops, mut effects) = (Vec::new(), Rows::default());
    for op in old.op_ids().filter(|&op| relevance.ops[op as usize]) {
        let Op { deed, precondition, cost } = old.ops[op as usize];
        let (precondition, cost) = (new[precondition as usize], new[cost as usize]);
        if graph.constant(cost).is_some_and(|cost| cost.is_nan() || cost < 0.0) {
            continue;
        }
        let mut fluent = |own: u32| {
            if new_fluents[own as usize] == NONE {
                new_fluents[own as usize] = numbers.len() as u32;
                numbers.push(old.numbers[own as usize]);
            }
            new_fluents[own as usize]
        };
        let kept =
            old.effects[op].iter().filter(|own| reach.can_hold(own.condition) && matters(own.change, needs, reach));
        effects.push(kept.map(|effect| Effect {
            condition: new[effect.condition as usize],
            change: match effect.change {
                Change::Set(atom, holds) => Change::Set(new_atoms[atom as usize], holds),
                Change::Assign(own, by) => Change::Assign(fluent(own), new[by as usize]),
                Change::Increase(own, by) => Change::Increase(fluent(own), new[by as usize]),
            },
        }));
        ops.push(Op { deed, precondition, cost });
        meter.keep(size_of::<Op>() + 4 + size_of_val(&old.effects[op]));
        meter.work(4 + 2 * old.effects[op].len()).await;
    }
    Task { graph, ops, effects, goal: new[old.goal as usize], atoms, numbers }
}

fn renumber<T: Copy>(old: &[T], new: &mut Vec<T>, is_kept: impl Fn(u32) -> bool) -> Vec<u32> {
    let place = |(index, &own): (usize, &T)| {
        if !is_kept(index as u32) {
            return NONE;
        }
        new.push(own);
        new.len() as u32 - 1
    };
    old.iter().enumerate().map(place).collect()
}
