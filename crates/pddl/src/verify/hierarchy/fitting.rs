//! Pairs the children that a plan lists with the subtasks of a network. It need not list them in order.

use planner::{Network, Problem, Term, Value};

use super::Node;

/// Many subtasks that are alike, in a plan that is wrong, could be paired in a vast number of ways.
const MOST_TRIES: usize = 100_000;

/// For each subtask, those that come directly before it.
pub fn predecessors(network: &Network) -> Vec<Vec<usize>> {
    let (count, mut all) = (network.subtasks.len(), vec![Vec::new(); network.subtasks.len()]);
    let pairs = network.order.clone().unwrap_or_else(|| (1..count).map(|own| (own - 1, own)).collect());
    pairs.into_iter().for_each(|(first, second)| all[second].push(first));
    all
}

/// Binds the variables among `terms`, and returns whether they fit.
pub fn unify(problem: &Problem, network: &Network, terms: &[Term], args: &[Value], bindings: &mut [Value]) -> bool {
    terms.iter().zip(args).all(|(&term, &arg)| match term {
        Term::Var(var) if bindings[var] == Value::UNBOUND => {
            bindings[var] = arg;
            problem.is_a(arg, network.variables[var])
        }
        bound => bound.value(bindings) == arg,
    })
}

/// The children in the order of the subtasks, and the network's parameters. With `heeds_order`, their actions are in
/// an order that it allows.
pub fn fit(
    (problem, network): (&Problem, &Network),
    (nodes, children): (&[Node], &[usize]),
    bindings: &[Value],
    heeds_order: bool,
) -> Option<(Vec<usize>, Vec<Value>)> {
    struct Pairing {
        child: usize,
        /// No action of a later subtask can come before this one.
        end: usize,
        bindings: Vec<Value>,
    }
    let (count, predecessors) = (network.subtasks.len(), predecessors(network));
    let (mut pairings, mut is_taken, mut from) = (Vec::<Pairing>::new(), vec![false; children.len()], 0);
    for _ in (0..count + MOST_TRIES).take_while(|_| count == children.len()) {
        let so_far = pairings.last().map_or(bindings, |last| &last.bindings);
        let Some(subtask) = network.subtasks.get(pairings.len()) else { break };
        let start = predecessors[pairings.len()].iter().map(|&own| pairings[own].end).max().unwrap_or_default();
        let pairing = (from..count).filter(|&child| !is_taken[child]).find_map(|child| {
            let (node, mut bindings) = (&nodes[children[child]], so_far.to_vec());
            let fits = node.job == Some(subtask.job)
                && (!heeds_order || node.span.as_ref().is_none_or(|span| span.start >= start))
                && unify(problem, network, &subtask.args, &node.args, &mut bindings);
            fits.then(|| Pairing { child, end: node.span.as_ref().map_or(start, |span| span.end), bindings })
        });
        from = match pairing {
            Some(pairing) => {
                is_taken[pairing.child] = true;
                pairings.push(pairing);
                0
            }
            None => {
                let child = pairings.pop()?.child;
                is_taken[child] = false;
                child + 1
            }
        };
    }
    let bindings = pairings.last().map_or(bindings, |last| &last.bindings).to_vec();
    (pairings.len() == count && count == children.len())
        .then(|| (pairings.iter().map(|own| children[own.child]).collect(), bindings))
}
