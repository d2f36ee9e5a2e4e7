//! One walk through a script: entering a scene carries out its directions, and the first edge to come about leaves it.

use std::collections::BTreeMap;

use base::spelling::fold;
use base::{Diagnostic, Stream, Thing, Tick, Vec3};
use program::{
    Addressee, Bidding, Call, Cue, Direction, Happening, KindId, Locals, Program, Reads, SceneId, ScriptId, Sequel,
    Value,
};
use serde::{Deserialize, Serialize};
use world::{Setting, Truth, World};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Performance {
    script: ScriptId,
    /// `None` before the first.
    scene: Option<SceneId>,
    /// When each `after` edge of the scene comes about, in their order.
    timers: Vec<Tick>,
    /// What the script's names stand for. Kept by name, so that they survive an edit of the script.
    bound: BTreeMap<String, Vec<Thing>>,
    random: Stream,
    pub chosen: Option<String>,
    pub is_success: Option<bool>,
}

impl Performance {
    pub fn new(world: World, id: ScriptId, seed: u64) -> Result<Self, Diagnostic> {
        let script = &world.setting.program.scripts[id];
        let random = Stream::new(seed, &script.name, "script");
        let mut performance = Self {
            script: id,
            scene: None,
            timers: Vec::new(),
            bound: BTreeMap::new(),
            random,
            chosen: None,
            is_success: None,
        };
        for need in &script.needs {
            let mut found =
                world.eval(None).select(&need.things, &mut performance.locals(world.setting.program)).into_vec();
            if found.len() < need.least {
                return Err(need.unmet.clone().help(format!("the plan and the cast have {}", found.len())));
            }
            if need.one.is_some() {
                found = vec![found[performance.random.index(found.len())]];
            }
            performance.bound.insert(need.name.clone(), found);
        }
        Ok(performance)
    }

    pub fn locals(&self, program: &Program) -> Locals {
        let mut locals = Locals::default();
        for (name, var) in &program.scripts[self.script].vars {
            locals.set(*var, self.bound.get(name).and_then(|things| things.first().copied()).into());
        }
        locals
    }

    pub fn choices<'a>(&self, program: &'a Program) -> impl Iterator<Item = &'a str> + use<'a> {
        let edges =
            self.scene.filter(|_| self.is_success.is_none()).into_iter().flat_map(|scene| &program.scenes[scene].edges);
        edges.filter_map(|edge| if let Cue::Choice(label) = &edge.cue { Some(label.as_str()) } else { None })
    }

    /// Returns the scene that it has entered, if any.
    pub fn advance(
        &mut self,
        setting: Setting,
        truth: &mut Truth,
        changed: Reads,
        seed: u64,
        told: &mut Vec<(Thing, Bidding)>,
    ) -> Option<SceneId> {
        let sequel = match self.scene {
            _ if self.is_success.is_some() => return None,
            Some(scene) => self.cued(truth.view(setting), scene, changed)?,
            None => Sequel::Scene(setting.program.scripts[self.script].first),
        };
        let Sequel::Scene(id) = sequel else {
            let is_success = matches!(sequel, Sequel::Success);
            self.is_success = Some(is_success);
            truth.report(None, Happening::Ended { is_success });
            return None;
        };
        let scene = &setting.program.scenes[id];
        self.scene = Some(id);
        truth.report(None, Happening::Scene(id));
        scene.commands.iter().for_each(|direction| self.carry_out(setting, truth, direction, seed, told));

        let (world, mut locals) = (truth.view(setting), self.locals(setting.program));
        let eval = world.eval(None).drawing_from(&mut self.random);
        let delays =
            scene.edges.iter().filter_map(|edge| if let Cue::After(delay) = &edge.cue { Some(delay) } else { None });
        self.timers = delays
            .map(|delay| eval.value(delay, &mut locals).number().map_or(Tick::NEVER, |s| truth.now().after(s)))
            .collect();
        Some(id)
    }

    fn cued(&mut self, world: World, scene: SceneId, changed: Reads) -> Option<Sequel> {
        let chosen = self.chosen.take().map(|label| fold(&label));
        let mut timers = self.timers.iter();
        let cued = world.setting.program.scenes[scene].edges.iter().find(|edge| match &edge.cue {
            Cue::After(_) => timers.next().is_some_and(|&timer| timer <= world.truth.now()),
            Cue::Choice(label) => chosen.as_ref().is_some_and(|chosen| *chosen == fold(label)),
            Cue::When(condition) => {
                let is_stale = condition.reads.overlaps(changed) || changed == Reads::EVERYTHING;
                is_stale && world.eval(None).holds(&condition.query, &mut self.locals(world.setting.program))
            }
        });
        cued.map(|edge| edge.to)
    }

    fn carry_out(
        &mut self,
        setting: Setting,
        truth: &mut Truth,
        direction: &Direction,
        seed: u64,
        told: &mut Vec<(Thing, Bidding)>,
    ) {
        let script = &setting.program.scripts[self.script];
        let (world, mut locals) = (truth.view(setting), self.locals(setting.program));
        match direction {
            Direction::Tell { whom, goal, args, is_urgent, .. } => {
                let Some(scene) = self.scene else { return };
                for actor in self.addressed(world, whom, &mut locals) {
                    let args = world.eval(Some(actor)).drawing_from(&mut self.random).values(args, &mut locals);
                    told.push((
                        actor,
                        Bidding::Pursue { call: Call { goal: *goal, args }, scene, is_urgent: *is_urgent },
                    ));
                }
            }
            Direction::Cast(whom, casting) => {
                told.extend(
                    self.addressed(world, whom, &mut locals).into_iter().map(|actor| (actor, Bidding::Act(*casting))),
                );
            }
            Direction::Make(effect) => {
                let mut changes = Vec::new();
                world.eval(None).drawing_from(&mut self.random).changes(
                    std::slice::from_ref(effect),
                    &mut locals,
                    &mut changes,
                );
                changes.into_iter().for_each(|change| truth.apply(setting, change, None));
            }
            Direction::Move { thing, to } => {
                let eval = world.eval(None).drawing_from(&mut self.random);
                let (thing, to) = (eval.value(thing, &mut locals), to.as_ref().map(|to| eval.value(to, &mut locals)));
                let Some(thing) = thing.thing().filter(|&thing| to.is_none() || truth.body_of(thing).is_none()) else {
                    return;
                };
                match to.map(|to| self.spot_at(setting, truth, to.thing()?)) {
                    Some(at) => at.into_iter().for_each(|at| truth.put(setting, thing, at)),
                    None => truth.take_away(setting, thing),
                }
            }
            Direction::Create { kind, place, var } => {
                let place = place
                    .as_ref()
                    .map(|place| world.eval(None).drawing_from(&mut self.random).value(place, &mut locals));
                let thing = self.create(setting, truth, *kind, place.and_then(Value::thing), seed);
                if let Some((name, _)) = script.vars.iter().find(|(_, own)| Some(*own) == *var) {
                    self.bound.insert(name.clone(), vec![thing]);
                }
            }
        }
    }

    fn addressed(&mut self, world: World, whom: &Addressee, locals: &mut Locals) -> Vec<Thing> {
        let eval = world.eval(None).drawing_from(&mut self.random);
        match whom {
            Addressee::One(term) => eval.value(term, locals).thing().into_iter().collect(),
            Addressee::Every(selection) => eval.select(selection, locals).into_vec(),
            Addressee::Group(need) => self
                .bound
                .get(&world.setting.program.scripts[self.script].needs[*need].name)
                .cloned()
                .unwrap_or_default(),
        }
    }

    fn spot_at(&mut self, setting: Setting, truth: &Truth, thing: Thing) -> Option<Vec3> {
        let mesh = setting.ground.walker_mesh();
        mesh.patch(Some(thing), mesh.regions()).spot(&mut self.random).or(truth.position(thing))
    }

    fn create(&mut self, setting: Setting, truth: &mut Truth, kind: KindId, place: Option<Thing>, seed: u64) -> Thing {
        let at = place.and_then(|place| self.spot_at(setting, truth, place));
        let name = match (setting.program.ontology.kinds[kind].words(), truth.facts.members(kind).len()) {
            (words, 0) => format!("the {words}"),
            (words, earlier) => format!("{words} {}", earlier + 1),
        };
        let thing = truth.add(setting, name, kind, at);
        truth.draw_defaults(setting, thing, seed, |_| false);
        truth.follow_rules(setting, thing, 0.0);
        truth.report(None, Happening::Created(thing));
        thing
    }
}
