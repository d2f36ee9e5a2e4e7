//! The scripts that are running. Each *instance* has its own names and draws, and one or more *walks* through its scenes.

mod binding;
mod directions;
mod joins;
mod tasks;
mod walk;

use std::collections::{BTreeMap, BTreeSet};

use base::{Diagnostic, Stream, Thing, Tick};
use program::{Args, Given, Happening, Prerequisite, Program, ScriptId, Turn};
use serde::{Deserialize, Serialize};
use world::World;

use self::tasks::Errand;
pub use self::walk::Waiting;
use self::walk::Walk;
use crate::Desk;
use crate::watch::Watcher;

/// The instance whose end decides the outcome. It is kept after that, and with no script, for its names and draws.
pub(crate) const MAIN: u32 = 0;
const MOST_WALKS: usize = 20_000;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Scripts {
    instances: BTreeMap<u32, Instance>,
    /// A walk gets a new serial in each scene, so this is also the order in which they came there.
    walks: BTreeMap<u32, Walk>,
    last_serial: u32,
    /// How many instances each script has had, by its name.
    starts: BTreeMap<String, u32>,
    /// The goals whose end some scene waits on, by actor.
    errands: BTreeMap<Thing, Errand>,
    /// How many scenes have been entered in one tick.
    effort: (Tick, u32),
    /// Those of the main script's needs, when they were bound.
    need_versions: Vec<u32>,
    pub is_success: Option<bool>,
}

fn need_versions(program: &Program) -> Vec<u32> {
    program.main.iter().flat_map(|&main| &program.scripts[main].needs).map(|need| need.version).collect()
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Instance {
    script: Option<ScriptId>,
    /// Kept by name, so that they survive an edit of the script.
    names: Given,
    random: Stream,
    /// The walk that waits on it.
    caller: Option<u32>,
    walks: BTreeSet<u32>,
}

impl Instance {
    /// Its names for single things and values, for its events.
    fn args(&self, program: &Program) -> Args {
        let vars = self.script.iter().flat_map(|&script| &program.scripts[script].vars);
        vars.map(|own| self.names.get(&own.0).and_then(|all| all.first().copied()).unwrap_or_default()).collect()
    }
}

impl Scripts {
    pub fn new(world: World, seed: u64) -> Result<Self, Diagnostic> {
        let (instances, walks, starts, errands, effort) = Default::default();
        let mut scripts = Self {
            instances,
            walks,
            last_serial: MAIN,
            starts,
            errands,
            effort,
            need_versions: need_versions(world.setting.program),
            is_success: None,
        };
        let main = scripts.instantiate(world, seed, world.setting.program.main, Given::new())?;
        scripts.instances.insert(MAIN, main);
        if let Some(script) = world.setting.program.main {
            scripts.add(Walk::before(MAIN, world.setting.program.scripts[script].first, Tick(0), 0, Vec::new()));
        }
        Ok(scripts)
    }

    fn instantiate(
        &mut self,
        world: World,
        seed: u64,
        script: Option<ScriptId>,
        mut names: Given,
    ) -> Result<Instance, Diagnostic> {
        let name = script.map_or("", |script| &world.setting.program.scripts[script].name);
        let earlier = self.starts.entry(name.to_owned()).or_default();
        let mut random =
            Stream::new(seed, name, &if *earlier == 0 { "script".to_owned() } else { format!("script {earlier}") });
        *earlier += 1;
        script.map_or(Ok(()), |script| binding::bind(world, script, &mut names, &mut random, true))?;
        Ok(Instance { script, names, random, caller: None, walks: BTreeSet::new() })
    }

    pub fn is_sound(&self, program: &Program, is_edited: bool) -> bool {
        let is_listed = |(serial, walk): (&u32, &Walk)| {
            let instance = self.instances.get(&walk.instance).filter(|own| own.walks.contains(serial));
            instance.is_some_and(|own| own.script == Some(program.scenes[walk.scene].script))
                && walk.is_sound(program, is_edited)
        };
        let listed = self.instances.values().map(|own| own.walks.len()).sum::<usize>();
        self.instances.get(&MAIN).is_some_and(|own| is_edited || own.script == program.main)
            && listed == self.walks.len()
            && self.walks.iter().all(is_listed)
            && self.walks.keys().chain(self.instances.keys()).all(|&own| own <= self.last_serial)
            && self.last_serial < u32::MAX / 2
    }

    pub fn has(&self, instance: u32) -> bool {
        self.instances.contains_key(&instance)
    }

    pub fn names(&self, instance: u32) -> &Given {
        &self.instances[&instance].names
    }

    /// Has every walk looked at.
    pub fn review(&self, desk: &mut Desk) {
        self.walks.keys().for_each(|&serial| desk.watchlist.rouse(Watcher::Walk(serial)));
    }

    /// The same for those of one instance.
    pub fn rouse(&self, desk: &mut Desk, instance: u32) {
        self.instances[&instance].walks.iter().for_each(|&serial| desk.watchlist.rouse(Watcher::Walk(serial)));
    }

    pub fn reseed(&mut self, seed: u64) {
        self.instances
            .iter_mut()
            .for_each(|(serial, own)| own.random = Stream::new(seed, &serial.to_string(), "script"));
    }

    fn add(&mut self, walk: Walk) -> u32 {
        self.last_serial += 1;
        self.instances.entry(walk.instance).and_modify(|own| _ = own.walks.insert(self.last_serial));
        self.walks.insert(self.last_serial, walk);
        self.last_serial
    }

    /// Adds a walk, to be looked at after those that are waiting to be.
    fn queue(&mut self, desk: &mut Desk, walk: Walk) {
        desk.watchlist.rouse(Watcher::Walk(self.add(walk)));
    }

    /// Returns the new instance, unless it could not start.
    pub fn start(
        &mut self,
        desk: &mut Desk,
        script: ScriptId,
        given: Given,
        caller: Option<u32>,
        hops: u32,
    ) -> Option<u32> {
        if self.walks.len() >= MOST_WALKS {
            self.abandon(desk, &format!("start \"{}\"", desk.setting.program.scripts[script].name));
            return None;
        }
        let instance = self.instantiate(desk.world(), desk.seed, Some(script), given).map_err(|unmet| unmet.sentence());
        let refuse = |cause: String| {
            desk.truth.report(None, Happening::Script(script, Args::new(), Turn::Refused(cause.into())))
        };
        let instance = Instance { caller, ..instance.map_err(refuse).ok()? };
        desk.truth.report(None, Happening::Script(script, instance.args(desk.setting.program), Turn::Started));
        self.last_serial += 1;
        let (serial, first) = (self.last_serial, desk.setting.program.scripts[script].first);
        self.instances.insert(serial, instance);
        self.queue(desk, Walk::before(serial, first, desk.truth.now(), hops, Vec::new()));
        Some(serial)
    }

    /// Scripts that multiply without end would stall the run, so they all stop, and it fails.
    fn abandon(&mut self, desk: &mut Desk, deed: &str) {
        desk.truth.report(
            None,
            Happening::Refused(format!("{deed}: too many scenes are under way, so all scripts stop").into()),
        );
        self.instances
            .keys()
            .copied()
            .collect::<Vec<_>>()
            .into_iter()
            .for_each(|instance| self.end(desk, instance, None));
    }

    pub fn instances(&self) -> impl Iterator<Item = (u32, &Given)> {
        self.instances.iter().map(|(&serial, own)| (serial, &own.names))
    }

    /// Those of its instances whose names stand for what is `given`.
    pub fn stop(&mut self, desk: &mut Desk, script: ScriptId, given: &Given) {
        let is_meant = |own: &Instance| {
            own.script == Some(script) && given.iter().all(|(name, values)| own.names.get(name) == Some(values))
        };
        let meant: Vec<u32> =
            self.instances.iter().filter(|(_, own)| is_meant(own)).map(|(&serial, _)| serial).collect();
        meant.into_iter().for_each(|instance| self.end(desk, instance, None));
    }

    /// With no outcome, it has been stopped. The scripts that it waits on are stopped with it.
    fn end(&mut self, desk: &mut Desk, instance: u32, is_success: Option<bool>) {
        let mut ending = vec![(instance, is_success)];
        while let Some((instance, is_success)) = ending.pop() {
            let Some(own) = self.instances.get_mut(&instance) else { continue };
            let (walks, caller, args) = (std::mem::take(&mut own.walks), own.caller, own.args(desk.setting.program));
            match own.script {
                _ if instance == MAIN && self.is_success.is_some() => {}
                Some(script) if instance != MAIN => {
                    let turn = is_success.map_or(Turn::Stopped, |own| if own { Turn::Succeeded } else { Turn::Failed });
                    desk.truth.report(None, Happening::Script(script, args, turn));
                    self.instances.remove(&instance);
                }
                _ => {
                    self.is_success = Some(is_success == Some(true));
                    desk.truth.report(None, Happening::Ended { is_success: is_success == Some(true) });
                }
            }
            for serial in walks {
                let children = self.remove(desk, serial).map(|walk| walk.tasks.scripts).unwrap_or_default();
                ending.extend(children.into_iter().map(|child| (child, None)));
            }
            if let Some((serial, walk)) = caller.and_then(|serial| Some((serial, self.walks.get_mut(&serial)?))) {
                walk.tasks.scripts.retain(|&child| child != instance);
                walk.tasks.count(is_success == Some(true));
                desk.watchlist.rouse(Watcher::Walk(serial));
            }
        }
    }

    fn remove(&mut self, desk: &mut Desk, serial: u32) -> Option<Walk> {
        let walk = self.walks.remove(&serial)?;
        self.instances.entry(walk.instance).and_modify(|own| _ = own.walks.remove(&serial));
        desk.watchlist.forget(Watcher::Walk(serial), walk.timer());
        Some(walk)
    }

    /// Takes a walk out of its scene, and stops the scripts that it runs there. The goals that it gave go on.
    fn withdraw(&mut self, desk: &mut Desk, serial: u32) -> Option<Walk> {
        let walk = self.remove(desk, serial)?;
        walk.tasks.scripts.iter().for_each(|&child| self.end(desk, child, None));
        Some(walk)
    }

    /// Binds the names that an edit has added, and has each walk wait on its scene's new edges.
    pub fn mend(&mut self, desk: &mut Desk) -> Result<(), Diagnostic> {
        if self.instances[&MAIN].script != desk.setting.program.main {
            return Err(Diagnostic::error("a run cannot change its main script").help("start a new run"));
        }
        for (&serial, own) in &mut self.instances {
            let Some(id) = own.script else { continue };
            let (script, before) = (&desk.setting.program.scripts[id], own.names.clone());
            // What a caller gave is not for an edit to change.
            let is_edited = |need: &&Prerequisite| serial == MAIN && !self.need_versions.contains(&need.version);
            script
                .needs
                .iter()
                .filter(is_edited)
                .for_each(|need| binding::release_misfits(desk.world(), id, need, &mut own.names));
            binding::bind(desk.world(), id, &mut own.names, &mut own.random, false)?;
            own.names.retain(|name, _| {
                script.vars.iter().any(|own| own.0 == *name) || script.groups.iter().any(|own| own.0 == *name)
            });
            for name in before.keys().filter(|name| !own.names.contains_key(*name)) {
                desk.report_edit(format!(
                    "In \"{}\", the name {name} is gone, and no other takes over its value",
                    script.name
                ));
            }
            for (name, values) in own.names.iter().filter(|(name, values)| before.get(*name) != Some(values)) {
                let things: Vec<&str> =
                    values.iter().filter_map(|own| own.thing()).map(|own| desk.truth.name(own)).collect();
                let value = if things.is_empty() {
                    "has its first value".to_owned()
                } else {
                    format!("now stands for {}", things.join(", "))
                };
                desk.report_edit(format!("In \"{}\", {name} {value}", script.name));
            }
        }
        self.need_versions = need_versions(desk.setting.program);
        self.give_up_gone_goals(desk);
        self.walks.keys().copied().collect::<Vec<_>>().into_iter().for_each(|serial| self.rewire(desk, serial));
        Ok(())
    }
}
