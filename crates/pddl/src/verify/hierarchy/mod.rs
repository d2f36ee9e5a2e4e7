//! Checks a hierarchical plan: that it is one tree, that each method fits its task and subtasks, and that each
//! precondition holds at some time after all that is ordered before it, and before all that it leads to.

mod fitting;
mod lines;

use std::ops::Range;

use base::Diagnostic;
use indexmap::IndexMap;
use planner::{Job, Network, Value, Values};

use self::lines::Line;
pub use self::lines::read;
use super::Checker;

/// Some planners put a task of this name between the root and the problem's own.
const TOP: &str = "__top";

#[derive(Default)]
struct Node<'a> {
    job: Option<Job>,
    args: Values,
    parent: Option<usize>,
    children: Vec<usize>,
    /// The places of the actions under it, among the lines.
    span: Option<Range<usize>>,
    /// Its method's, with the values of its parameters.
    network: Option<(&'a Network, Vec<Value>)>,
    /// How many of its parent's precondition and its predecessors are still to come.
    awaited: usize,
    followers: Vec<usize>,
    unfinished: usize,
}

impl<'a> Checker<'a> {
    pub(super) fn follow(&mut self, network: &'a Network, lines: &[Line]) -> Result<(), Diagnostic> {
        let (mut nodes, root) = self.tree(lines)?;
        for (index, line) in lines.iter().enumerate().filter(|(_, line)| line.is_root() || line.method.is_some()) {
            self.decompose(&mut nodes, index, line, network, root)?;
        }
        let mut ready = vec![root];
        for (index, line) in lines.iter().enumerate() {
            let Some(Job::Action(action)) = nodes[index].job else { continue };
            self.open(&mut nodes, &mut ready);
            if nodes[index].awaited > 0 {
                return Err(self.stuck(&nodes, &ready, lines, Some(index)));
            }
            self.act(action, &nodes[index].args, &line.bytes)?;
            finish(&mut nodes, index, &mut ready);
        }
        self.open(&mut nodes, &mut ready);
        if ready.is_empty() { Ok(()) } else { Err(self.stuck(&nodes, &ready, lines, None)) }
    }

    /// A node for each line, and the root's.
    fn tree(&self, lines: &[Line]) -> Result<(Vec<Node<'a>>, usize), Diagnostic> {
        let fault = |index: usize, message: String| self.source.error(&lines[index].bytes, message);
        let (mut ids, mut nodes) = (IndexMap::new(), Vec::new());
        for (index, line) in lines.iter().enumerate() {
            if ids.insert(if line.is_root() { "root" } else { line.id }, index).is_some() {
                return Err(fault(index, format!("{} is used twice", line.id)));
            }
            let is_top = line.is_root() || (line.words == [TOP] && !self.jobs.contains_key(TOP));
            let (job, args) = (!is_top).then(|| self.resolve(&line.words, &line.bytes)).transpose()?.unzip();
            let span = matches!(job, Some(Job::Action(_))).then_some(index..index + 1);
            if !line.is_root() && span.is_some() == line.method.is_some() {
                return Err(fault(index, "a task needs a method, and an action has none".to_owned()));
            }
            nodes.push(Node { job, args: args.unwrap_or_default(), span, ..Node::default() });
        }
        let (mut reached, mut next) = (vec![ids["root"]], 0);
        while let Some(&index) = reached.get(next) {
            next += 1;
            for &id in &lines[index].children {
                let child = *ids.get(id).ok_or_else(|| fault(index, format!("no line has the id {id}")))?;
                if nodes[child].parent.replace(index).is_some() || child == reached[0] {
                    return Err(fault(index, format!("{id} is a subtask twice over")));
                }
                nodes[index].children.push(child);
                reached.push(child);
            }
        }
        if let Some(stray) = (0..nodes.len()).find(|&own| nodes[own].parent.is_none() && own != reached[0]) {
            return Err(fault(stray, "nothing under the root calls for this".to_owned()));
        }
        for &index in reached.iter().rev() {
            let (Some(parent), Some(own)) = (nodes[index].parent, nodes[index].span.clone()) else { continue };
            let all = nodes[parent].span.get_or_insert(own.clone());
            *all = all.start.min(own.start)..all.end.max(own.end);
        }
        let root = match nodes[reached[0]].children[..] {
            [top] if nodes[top].job.is_none() => top,
            _ => reached[0],
        };
        nodes[root].parent = None;
        Ok((nodes, root))
    }

    fn decompose(
        &self,
        nodes: &mut [Node<'a>],
        index: usize,
        line: &Line,
        first: &'a Network,
        root: usize,
    ) -> Result<(), Diagnostic> {
        let (fault, problem) = (|message: String| self.source.error(&line.bytes, message), &self.instance.problem);
        let (name, methods) = (line.method.unwrap_or_default(), self.instance.domain.methods.rows());
        let (network, head, name) = match methods.iter().find(|own| own.name.eq_ignore_ascii_case(name)) {
            _ if index == root => (first, &[][..], "the problem"),
            _ if line.is_root() => return Ok(()),
            Some(method) if nodes[index].job == Some(Job::Task(method.task)) => {
                (&method.network, &method.args[..], name)
            }
            _ => return Err(fault(format!("{} has no method called {name}", line.words[0]))),
        };
        let mut bindings = vec![Value::UNBOUND; network.arity];
        if !fitting::unify(problem, network, head, &nodes[index].args, &mut bindings) {
            return Err(fault(format!("{name} is not for a task with these arguments")));
        }
        let fit =
            |heeds_order| fitting::fit((problem, network), (nodes, &nodes[index].children), &bindings, heeds_order);
        let (children, bindings) = fit(true).ok_or_else(|| match fit(false) {
            Some(_) => fault(format!("the actions under this are not in the order that {name} gives")),
            None => fault(format!("these are not the subtasks that {name} has")),
        })?;
        for (&child, before) in children.iter().zip(fitting::predecessors(network)) {
            nodes[child].awaited = before.len() + 1;
            before.into_iter().for_each(|own| nodes[children[own]].followers.push(child));
        }
        (nodes[index].unfinished, nodes[index].network) = (children.len(), Some((network, bindings)));
        Ok(())
    }

    /// Takes out of `ready` each task whose precondition holds now. To do so as early as can be never hinders another.
    fn open(&self, nodes: &mut [Node], ready: &mut Vec<usize>) {
        let mut waiting = Vec::new();
        while let Some(index) = ready.pop() {
            let Some((network, args)) = &nodes[index].network else { continue };
            if !self.state.can_hold(&network.precondition, &network.variables, args, &mut ()) {
                waiting.push(index);
            } else if nodes[index].children.is_empty() {
                finish(nodes, index, ready);
            } else {
                release(nodes, |nodes| std::mem::take(&mut nodes[index].children), ready);
            }
        }
        *ready = waiting;
    }

    fn stuck(&self, nodes: &[Node], waiting: &[usize], lines: &[Line], action: Option<usize>) -> Diagnostic {
        let above = std::iter::successors(action, |&own| nodes[own].parent).find(|own| waiting.contains(own));
        let index = above.or(waiting.first().copied()).or(action).unwrap_or_default();
        let Some((network, args)) = &nodes[index].network else {
            return self.source.error(&lines[index].bytes, "this comes too early");
        };
        let is_unmet = |part: &&_| !self.state.can_hold(part, &network.variables, args, &mut ());
        let part = network.precondition.conjuncts().iter().find(is_unmet).unwrap_or(&network.precondition);
        let (name, part) = (lines[index].method.unwrap_or("the problem"), self.instance.formula(part, args));
        self.source.error(&lines[index].bytes, format!("{name} needs {part}, which does not hold when its turn comes"))
    }
}

/// Each of these has one thing less to wait for.
fn release(nodes: &mut [Node], which: impl FnOnce(&mut [Node]) -> Vec<usize>, ready: &mut Vec<usize>) {
    for index in which(nodes) {
        nodes[index].awaited -= 1;
        ready.extend((nodes[index].awaited == 0).then_some(index));
    }
}

fn finish(nodes: &mut [Node], mut index: usize, ready: &mut Vec<usize>) {
    loop {
        release(nodes, |nodes| std::mem::take(&mut nodes[index].followers), ready);
        let Some(parent) = nodes[index].parent else { return };
        nodes[parent].unfinished -= 1;
        if nodes[parent].unfinished > 0 {
            return;
        }
        index = parent;
    }
}
