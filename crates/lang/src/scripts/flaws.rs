//! Warns of what is wrong with scripts as graphs: scenes that are never reached or never left, joins that cannot
//! complete, and cycles that take no time.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use base::spelling::fold;
use base::{Diagnostic, Id, Severity};
use program::{Cue, Direction, Edge, Join, Node, Program, Query, Scene, SceneId, Shape, Term, Value};

use super::graph::{closes, reach};
use super::scenes::is_edge;
use crate::Names;
use crate::outline::Line;

struct Inspection<'a> {
    program: &'a Program,
    names: &'a Names,
    /// By scene.
    lines: &'a [&'a Line],
    found: Vec<Diagnostic>,
}

pub(super) fn find(program: &Program, names: &Names, lines: &[&Line]) -> Vec<Diagnostic> {
    let mut inspection = Inspection { program, names, lines, found: Vec::new() };
    let reached = reach(&program.scenes, program.scripts.rows().iter().map(|script| script.first), |_| false);
    let mut in_cycles = BTreeSet::new();
    for (id, scene) in program.scenes.iter().filter(|(_, scene)| !scene.origin.is_library) {
        match &scene.shape {
            Shape::Join(join) if join.awaited.is_empty() => {
                let cause = format!(
                    "this join can never complete: no branch of \"{}\" leads to it",
                    program.scenes[join.fork].name
                );
                inspection.warn(id, None, cause, &format!("end its branches with \"-> {}\"", scene.name));
            }
            _ if !reached.contains(&id) => {
                let help = format!("lead to it with \"-> {}\", or remove it", scene.name);
                inspection.warn(id, None, "this scene is never reached".to_owned(), &help);
            }
            Shape::Join(join) => inspection.join(id, join),
            _ => {}
        }
        inspection.edges(id, scene);
        if !in_cycles.contains(&id) {
            in_cycles.extend(inspection.cycle(id));
        }
    }
    inspection.found
}

impl Inspection<'_> {
    fn warn(&mut self, scene: SceneId, edge: Option<usize>, message: String, help: &str) {
        let line = self.lines[scene.index()];
        let line = edge.and_then(|edge| line.children.iter().filter(|child| is_edge(child)).nth(edge)).unwrap_or(line);
        self.found.push(line.note(Severity::Warning, &line.tokens, message).help(help));
    }

    fn edges(&mut self, id: SceneId, scene: &Scene) {
        let has_tasks = scene
            .commands
            .iter()
            .any(|own| matches!(own, Direction::Tell { .. } | Direction::Order { .. } | Direction::Run(_)));
        let is_success_only = |edge: &Edge| matches!(edge.cue, Cue::On { is_success: Some(true), .. });
        if scene.edges.is_empty() {
            let cause = "nothing leads on from this scene, so the script never ends";
            self.warn(id, None, cause.to_owned(), "add a line like: when every Person is safe -> success");
        } else if has_tasks && scene.edges.iter().all(is_success_only) {
            let cause = "nothing leads on from this scene if what it has set going fails";
            self.warn(id, None, cause.to_owned(), "add a line like: on failure -> fail");
        }
        let mut labels = BTreeSet::new();
        for (index, edge) in scene.edges.iter().enumerate() {
            let earlier = scene.edges[..index].iter().find(|own| is_instant(scene, own));
            let (cause, help) = match (&edge.cue, earlier.filter(|_| !matches!(scene.shape, Shape::Fork))) {
                (_, Some(earlier)) => (
                    format!("this edge is never taken: \"{}\" leads on at once", earlier.origin.text),
                    "put it first, or make this scene a fork",
                ),
                (Cue::On { .. }, _) if !has_tasks => (
                    "this scene tells nobody anything and runs no script, so there is nothing to end".to_owned(),
                    "move this edge to the scene that does",
                ),
                (Cue::Choice(label), _) if !labels.insert(fold(label)) => {
                    ("this scene already has a choice with this label".to_owned(), "word one differently")
                }
                (Cue::When(query), _) if let Some(kind) = self.absent_kind(query) => (
                    format!(
                        "there is never any {kind}, so \"every\" and \"no\" always hold of them, and \"some\" never"
                    ),
                    "put one in the plan or the cast, or create one",
                ),
                _ => continue,
            };
            self.warn(id, Some(index), cause, help);
        }
    }

    /// One that the condition ranges over, and that nothing is of.
    fn absent_kind(&self, query: &Query) -> Option<&str> {
        let (ontology, mut absent) = (&self.program.ontology, None);
        let created = self.program.scenes.rows().iter().flat_map(|scene| &scene.commands).filter_map(|own| match own {
            Direction::Create { kind, .. } => Some(*kind),
            _ => None,
        });
        let kinds = || created.clone().chain(self.names.all().map(|named| named.kind));
        query.visit(&mut |node| {
            if let Node::Query(&Query::Each { kind, .. }) = node
                && !kinds().any(|own| ontology.is_a(own, kind))
            {
                absent = Some(ontology.kinds[kind].name.as_str());
            }
        });
        absent
    }

    fn join(&mut self, id: SceneId, join: &Join) {
        let (scenes, program) = (&self.program.scenes, self.program);
        let (fork, name) = (&scenes[join.fork].name, &scenes[id].name);
        let starts = scenes[id].edges.iter().filter_map(Edge::scene).chain([program.scripts[scenes[id].script].first]);
        if reach(scenes, starts, |scene| scene == join.fork).contains(&id) {
            let cause = format!("this join can be reached without passing \"{fork}\", and then it waits for nothing");
            self.warn(id, None, cause, "lead to it only from that fork's branches");
        } else if join.is_all && join.awaited.len() == 1 {
            let cause = format!("only one branch of \"{fork}\" leads to this join, so it waits for no other");
            self.warn(id, None, cause, &format!("end the others with \"-> {name}\" too"));
        }
        let is_rival = |own: &&Scene| matches!(&own.shape, Shape::Join(other) if other.fork == join.fork && !other.awaited.is_empty() && other.awaited.iter().all(|own| !join.awaited.contains(own)));
        if let Some(rival) = scenes.rows()[..id.index()].iter().find(is_rival) {
            let cause = format!(
                "either this join or \"{}\" can never complete: the first to do so cuts off all of \"{fork}\"",
                rival.name
            );
            self.warn(id, None, cause, "give each its own fork");
        }
        let is_last = |scene| closes(scenes, join.fork, scene);
        let gets_out = |scene: SceneId| match &scenes[scene].shape {
            Shape::Join(other) if is_last(scene) => !other.is_all || scene == id,
            _ => is_last(scene) || scenes[scene].edges.iter().any(|edge| edge.scene().is_none()),
        };
        // A fork that a branch passes may have branches of its own that never come back.
        let feeders = join.feeders.iter().filter(|&&own| join.is_all && !matches!(scenes[own].shape, Shape::Fork));
        for &feeder in feeders {
            for (index, edge) in scenes[feeder].edges.iter().enumerate() {
                if edge.scene().is_some_and(|to| !reach(scenes, [to], is_last).into_iter().any(gets_out)) {
                    let cause = format!("once this edge is taken, the join \"{name}\" can never complete");
                    self.warn(feeder, Some(index), cause, &format!("lead that way on to \"{name}\", or to \"end\""));
                }
            }
        }
    }

    /// Warns of one that goes through `start` and takes no time, and returns its scenes.
    fn cycle(&mut self, start: SceneId) -> Vec<SceneId> {
        let (scenes, scripts) = (&self.program.scenes, &self.program.scripts);
        let conditions =
            scenes[start].edges.iter().filter_map(|edge| if let Cue::When(own) = &edge.cue { Some(own) } else { None });
        for holding in [None].into_iter().chain(conditions.map(Some)) {
            let next = |id: SceneId| {
                let scene = &scenes[id];
                let changes_nothing = scene
                    .commands
                    .iter()
                    .all(|own| matches!(own, Direction::Tell { .. } | Direction::Order { .. } | Direction::Cast(..)));
                let is_open = holding.is_none() || changes_nothing;
                let is_taken = move |edge: &&Edge| {
                    is_open && (is_instant(scene, edge) || matches!(&edge.cue, Cue::When(own) if Some(own) == holding))
                };
                scene
                    .edges
                    .iter()
                    .filter(is_taken)
                    .filter_map(Edge::scene)
                    .chain(scene.calls().map(|(call, _)| scripts[call.script].first))
            };
            let (mut came_from, mut queue) = (BTreeMap::new(), VecDeque::from([start]));
            while let Some(from) = queue.pop_front() {
                queue.extend(
                    next(from).filter(|&to| !came_from.contains_key(&to) && came_from.insert(to, from).is_none()),
                );
            }
            let Some(&last) = came_from.get(&start) else { continue };
            let back = std::iter::successors(Some(last), |&scene| (scene != start).then(|| came_from[&scene]));
            let mut round: Vec<SceneId> = [start].into_iter().chain(back).collect();
            round.reverse();
            let names: Vec<&str> = round.iter().map(|&scene| scenes[scene].name.as_str()).collect();
            let (cause, help) = match holding {
                None => ("these scenes go round without taking any time", "put an \"after\" on the way"),
                Some(_) => (
                    "for as long as the condition holds, these scenes go round without taking any time",
                    "put an \"after\" on the way, or wait for the condition to end",
                ),
            };
            self.warn(start, None, format!("{cause}: {}", names.join(" -> ")), help);
            return round;
        }
        Vec::new()
    }
}

fn is_instant(scene: &Scene, edge: &Edge) -> bool {
    match edge.cue {
        Cue::After(Term::Const(Value::Number(delay_s))) => delay_s < base::STEP_S / 2.0,
        Cue::Then => scene.calls().all(|(_, waits)| !waits),
        _ => false,
    }
}
