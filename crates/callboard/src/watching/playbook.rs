//! A scenario's scripts as graphs, what else it offers the trainer, and where its scripts are.

use std::collections::BTreeMap;

use program::{Cue, Happening, Program, SceneId, ScriptId, Shape};
use protocol::{Edge, Playbook, Scene, SceneShape, Script, Sequel, Source, Waiting};

use crate::{Scenario, Simulation};

fn cue(scenario: &Scenario, edge: &program::Edge) -> String {
    let text = &edge.origin.text;
    scenario.with_values(text.rsplit_once("->").map_or(text.as_str(), |own| own.0).trim())
}

fn scene(scenario: &Scenario, id: SceneId) -> Scene {
    let own = &scenario.0.program.scenes[id];
    let edge = |edge: &program::Edge| Edge {
        cue: cue(scenario, edge),
        choice: if let Cue::Choice(label) = &edge.cue { Some(label.clone()) } else { None },
        to: match edge.to {
            program::Sequel::Scene(scene) => Sequel::Scene { scene: scene.0 },
            program::Sequel::Success => Sequel::Success,
            program::Sequel::Fail => Sequel::Fail,
            program::Sequel::End => Sequel::End,
        },
    };
    Scene {
        id: id.0,
        name: own.name.clone(),
        shape: match own.shape {
            Shape::Plain => SceneShape::Plain,
            Shape::Fork => SceneShape::Fork,
            Shape::Join(_) => SceneShape::Join,
        },
        is_checkpoint: own.is_checkpoint,
        directions: own.written.iter().map(|line| scenario.with_values(line)).collect(),
        edges: own.edges.iter().map(edge).collect(),
        source: Source { file: own.origin.file.clone(), line: own.origin.line as u32, text: own.origin.text.clone() },
    }
}

fn script(scenario: &Scenario, id: ScriptId) -> Script {
    let Program { scripts, scenes, main, .. } = &scenario.0.program;
    let others = scenes.ids().filter(|&own| scenes[own].script == id && own != scripts[id].first);
    Script {
        name: scripts[id].name.clone(),
        is_main: *main == Some(id),
        is_library: scripts[id].origin.is_library,
        scenes: [scripts[id].first].into_iter().chain(others).map(|own| scene(scenario, own)).collect(),
    }
}

pub fn playbook(run: &Simulation) -> Playbook {
    let (scenario, program) = (&run.original, &run.original.0.program);
    let (ontology, core) = (&program.ontology, &program.ontology.core);
    let mut scripts: Vec<Script> = program.scripts.ids().map(|id| script(scenario, id)).collect();
    scripts.sort_by_key(|own| (!own.is_main, own.is_library));
    let is_creatable = |&kind: &program::KindId| {
        [core.place, core.gate, core.measuring_line].iter().all(|&fixed| !ontology.is_a(kind, fixed))
            && ![core.thing, core.actor, core.barrier].contains(&kind)
    };
    let is_filled = |role: &&program::Role| {
        role.kind.is_none_or(|kind| kind != core.actor && !run.state.truth.facts.members(kind).is_empty())
    };
    Playbook {
        scripts,
        creatable: ontology.kinds.ids().filter(is_creatable).map(|kind| super::kind(ontology, kind)).collect(),
        castings: program.castings().map(|(name, _)| name.to_owned()).collect(),
        groups: program.roles.rows().iter().filter(is_filled).map(|role| role.name.clone()).collect(),
    }
}

pub fn waiting(run: &Simulation) -> impl Iterator<Item = Waiting> {
    let program = &run.scenario.0.program;
    run.state.director.waiting(program).map(|own| Waiting {
        scene: program.scenes.find(|scene| std::ptr::eq(scene, own.scene)).map_or(0, |id| id.0),
        since_s: own.since.seconds(),
        cues: own.edges.iter().map(|edge| cue(&run.scenario, edge)).collect(),
        until_s: (own.timer != base::Tick::NEVER).then(|| own.timer.seconds()),
    })
}

/// Each scene's id, by the sentences of the events that tell of it.
pub fn scenes_by_text(run: &Simulation) -> BTreeMap<String, u32> {
    let told = |(id, scene): (SceneId, &program::Scene)| {
        let all = [Happening::Scene(id)].into_iter().chain(scene.is_checkpoint.then_some(Happening::Checkpoint(id)));
        all.filter_map(move |own| Some((run.narrator().direction(&own)?, id.0)))
    };
    run.scenario.0.program.scenes.iter().flat_map(told).collect()
}
