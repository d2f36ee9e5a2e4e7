//! One way through a script's scenes: it enters one, waits on its edges, and follows the first that comes about.

use base::Tick;
use base::spelling::fold;
use program::{Cue, Edge, Happening, Program, Scene, SceneId, Sequel, Shape};
use serde::{Deserialize, Serialize};

use super::joins::{Branch, Token};
use super::tasks::Tasks;
use super::{MOST_WALKS, Scripts};
use crate::Desk;
use crate::lens::{self, Lens};
use crate::watch::Watcher;

/// The scenes that one walk, and all together, may enter in a tick. The rest wait, so a cycle never holds up a step.
const MOST_HOPS: u32 = 64;
const MOST_EFFORT: u32 = 50_000;
/// In one instance.
const MOST_BRANCHES: usize = 500;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Walk {
    pub instance: u32,
    pub scene: SceneId,
    pub place: Place,
    since: Tick,
    /// How many scenes it has entered in the tick that it came here in.
    pub hops: u32,
    /// The forks that it is a branch of, the innermost last.
    pub tokens: Vec<Token>,
    /// That of the scene when it began to wait, and when each `after` edge comes about, by edge.
    version: u32,
    timers: Vec<Tick>,
    /// On a branch, all that the fork had then.
    branches: Vec<Branch>,
    chosen: Option<usize>,
    pub tasks: Tasks,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Place {
    /// It has yet to enter.
    Before,
    /// It waits for the other branches.
    AtJoin,
    Inside,
    /// It waits on one edge of a fork.
    OnBranch(Branch),
}

/// A walk that is held up.
pub struct Waiting<'a> {
    pub scene: &'a Scene,
    pub since: Tick,
    /// With none, it waits at a join or has nowhere to go.
    pub edges: Vec<&'a Edge>,
    /// When the first of its timers runs out.
    pub timer: Tick,
}

impl Walk {
    pub fn before(instance: u32, scene: SceneId, since: Tick, hops: u32, tokens: Vec<Token>) -> Self {
        let (version, timers, branches, chosen, tasks) = Default::default();
        Self { instance, scene, place: Place::Before, since, hops, tokens, version, timers, branches, chosen, tasks }
    }

    /// One whose scene has been edited is about to be [rewired](Scripts::rewire).
    pub fn is_sound(&self, program: &Program, is_edited: bool) -> bool {
        let scene = &program.scenes[self.scene];
        let is_timed =
            |index: usize| self.edges(program).any(|own| own.0 == index && matches!(own.1.cue, Cue::After(_)));
        let has_timers = || {
            self.timers.len() == scene.edges.len()
                && self.timers.iter().enumerate().all(|(index, &own)| own == Tick::NEVER || is_timed(index))
                && self.chosen.is_none_or(|index| index < scene.edges.len())
        };
        self.hops <= MOST_EFFORT
            && (matches!(self.place, Place::Before | Place::AtJoin)
                || (is_edited && self.version != scene.version)
                || has_timers())
    }

    pub fn timer(&self) -> Tick {
        self.timers.iter().copied().min().unwrap_or(Tick::NEVER)
    }

    /// Those that it waits on, each with its place in the scene.
    fn edges<'a>(&self, program: &'a Program) -> impl Iterator<Item = (usize, &'a Edge)> + use<'a> {
        let edges = &program.scenes[self.scene].edges;
        let own = match self.place {
            Place::Before | Place::AtJoin => 0..0,
            Place::Inside => 0..edges.len(),
            Place::OnBranch(branch) => branch.index(edges).map_or(0..0, |index| index..index + 1),
        };
        own.clone().zip(&edges[own])
    }

    /// How many scenes have led, in this tick, to whatever it does next.
    fn hops_at(&self, now: Tick) -> u32 {
        if self.since == now { self.hops + 1 } else { 0 }
    }
}

impl Scripts {
    pub fn next(&mut self, desk: &mut Desk) -> Option<u32> {
        desk.watchlist.next(Watcher::Walk)
    }

    /// Follows an edge if one has come about. If the walk is to enter a scene now, returns that, its instance, and its
    /// hops. Its directions must then be carried out, and the walk made to [`wait`](Self::wait).
    pub fn examine(&mut self, desk: &mut Desk, serial: u32) -> Option<(SceneId, u32, u32)> {
        let (walk, now) = (self.walks.get_mut(&serial)?, desk.truth.now());
        if matches!(walk.place, Place::Inside | Place::OnBranch(_)) {
            let sequel = self.cued(desk, serial)?;
            self.follow(desk, serial, sequel);
            return None;
        }
        (walk.hops, walk.since) =
            if walk.since == now || walk.place == Place::AtJoin { (walk.hops, walk.since) } else { (0, now) };
        // Looking at a walk that cannot go on must leave no mark, since a restored run looks at them all.
        let effort = if self.effort.0 == now { self.effort.1 } else { 0 };
        if (walk.since == now && walk.hops >= MOST_HOPS) || effort >= MOST_EFFORT {
            desk.watchlist.rouse_at(now.plus(1), Watcher::Walk(serial));
            return None;
        }
        self.join(desk, serial).then_some(())?;
        let walk = self.walks.get_mut(&serial)?;
        (walk.place, walk.hops, walk.since) = (Place::Inside, if walk.since == now { walk.hops } else { 0 }, now);
        self.effort = (now, effort + 1);
        Some((walk.scene, walk.instance, walk.hops))
    }

    /// Has a walk that has just entered its scene wait on the edges.
    pub fn wait(&mut self, desk: &mut Desk, serial: u32) {
        let Some(scene) = self.walks.get(&serial).map(|walk| &desk.setting.program.scenes[walk.scene]) else { return };
        if !matches!(scene.shape, Shape::Fork) || scene.edges.is_empty() {
            return self.set_timers(desk, serial);
        }
        let Some(mut walk) = self.remove(desk, serial) else { return };
        if self.instances[&walk.instance].walks.len() + scene.edges.len() > MOST_BRANCHES
            || self.walks.len() >= MOST_WALKS
        {
            return self.abandon(desk, &format!("fork at \"{}\"", scene.name));
        }
        // A branch that comes round to its own fork is no longer a branch of the earlier round.
        walk.tokens.truncate(walk.tokens.iter().position(|token| token.fork == walk.scene).unwrap_or(usize::MAX));
        self.branch_out(desk, &walk, serial);
        self.rouse_joins(desk, walk.instance);
    }

    /// Begins a round's branches, but for those that `trunk` says it has.
    fn branch_out(&mut self, desk: &mut Desk, trunk: &Walk, round: u32) {
        let edges = &desk.setting.program.scenes[trunk.scene].edges;
        let branches: Vec<Branch> = (0..edges.len()).map(|index| Branch::of(edges, index)).collect();
        for &branch in branches.iter().filter(|own| !trunk.branches.contains(own)) {
            let mut own =
                Walk { place: Place::OnBranch(branch), branches: branches.clone(), chosen: None, ..trunk.clone() };
            own.tokens.push(Token { fork: trunk.scene, round, branch });
            let own = self.add(own);
            self.set_timers(desk, own);
        }
        let is_sibling = |walk: &&mut Walk| {
            !walk.branches.is_empty() && walk.tokens.last().is_some_and(|token| token.round == round)
        };
        if !trunk.branches.is_empty() {
            self.walks.values_mut().filter(is_sibling).for_each(|walk| walk.branches.clone_from(&branches));
        }
    }

    fn set_timers(&mut self, desk: &mut Desk, serial: u32) {
        let (program, Some(walk)) = (desk.setting.program, self.walks.get_mut(&serial)) else { return };
        let Some(instance) = self.instances.get_mut(&walk.instance) else { return };
        let (lens, mut locals) =
            (Lens::new(desk.world(), &instance.names), lens::locals(program, instance.script, &instance.names));
        let (eval, scene) = (lens.eval(None).drawing_from(&mut instance.random), &program.scenes[walk.scene]);
        (walk.version, walk.timers) = (scene.version, vec![Tick::NEVER; scene.edges.len()]);
        for (index, edge) in walk.edges(program) {
            if let Cue::After(delay) = &edge.cue {
                walk.timers[index] =
                    eval.value(delay, &mut locals).number().map_or(Tick::NEVER, |delay_s| walk.since.after(delay_s));
            }
        }
        desk.watchlist.rouse(Watcher::Walk(serial));
    }

    fn cued(&mut self, desk: &mut Desk, serial: u32) -> Option<Sequel> {
        let (program, walk) = (desk.setting.program, self.walks.get(&serial)?);
        if let Some(index) = walk.chosen {
            return Some(program.scenes[walk.scene].edges[index].to);
        }
        let (instance, world) = (&self.instances[&walk.instance], desk.truth.view(desk.setting));
        let mut locals = lens::locals(program, instance.script, &instance.names);
        desk.watchlist.rouse_at(walk.timer(), Watcher::Walk(serial));
        desk.watchlist.watch(Watcher::Walk(serial), world, &instance.names, |lens| {
            let has_come = |&(index, edge): &(usize, &Edge)| match &edge.cue {
                Cue::After(_) => walk.timers[index] <= world.truth.now(),
                Cue::When(query) => {
                    edge.names.iter().all(|name| instance.names.contains_key(name))
                        && lens.eval(None).holds(query, &mut locals)
                }
                Cue::Choice(_) => false,
                Cue::Then => walk.tasks.scripts.is_empty(),
                &Cue::On { is_all, is_success } => walk.tasks.have_ended(is_all, is_success),
            };
            walk.edges(program).find(has_come).map(|(_, edge)| edge.to)
        })
    }

    fn follow(&mut self, desk: &mut Desk, serial: u32, sequel: Sequel) {
        let (Some(walk), now) = (self.withdraw(desk, serial), desk.truth.now()) else { return };
        match sequel {
            Sequel::Scene(scene) => {
                self.queue(desk, Walk::before(walk.instance, scene, now, walk.hops_at(now), walk.tokens.clone()))
            }
            Sequel::End if !self.instances[&walk.instance].walks.is_empty() => {}
            _ => return self.end(desk, walk.instance, Some(sequel != Sequel::Fail)),
        }
        if !walk.tokens.is_empty() {
            self.rouse_joins(desk, walk.instance);
        }
    }

    pub fn choose(&mut self, desk: &mut Desk, label: &str) {
        let (program, label) = (desk.setting.program, fold(label));
        for (&serial, walk) in self.walks.iter_mut().filter(|(_, walk)| walk.chosen.is_none()) {
            walk.chosen = walk
                .edges(program)
                .find(|own| matches!(&own.1.cue, Cue::Choice(own) if fold(own) == label))
                .map(|own| own.0);
            if let Some(index) = walk.chosen {
                desk.truth.report(None, Happening::Choice(walk.scene, index));
                return desk.watchlist.rouse(Watcher::Walk(serial));
            }
        }
    }

    pub fn waiting<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = Waiting<'a>> {
        self.walks.values().filter(|walk| walk.place != Place::Before).map(|walk| Waiting {
            scene: &program.scenes[walk.scene],
            since: walk.since,
            edges: walk.edges(program).map(|own| own.1).collect(),
            timer: walk.timer(),
        })
    }

    /// After an edit. Its timers still count from when it came to the scene.
    pub(super) fn rewire(&mut self, desk: &mut Desk, serial: u32) {
        let (program, Some(walk)) = (desk.setting.program, self.walks.get(&serial)) else { return };
        let scene = &program.scenes[walk.scene];
        if matches!(walk.place, Place::Before | Place::AtJoin) || walk.version == scene.version {
            return;
        }
        let (is_gone, mut trunk) = (walk.place != Place::Inside && walk.edges(program).next().is_none(), walk.clone());
        desk.report_edit(format!("The scene \"{}\" waits on its new edges", scene.name));
        desk.watchlist.forget(Watcher::Walk(serial), walk.timer());
        if trunk.place == Place::Inside {
            return self.wait(desk, serial);
        } else if let Some(token) = trunk.tokens.pop().filter(|_| matches!(scene.shape, Shape::Fork)) {
            self.branch_out(desk, &trunk, token.round);
        }
        if is_gone { self.follow(desk, serial, Sequel::End) } else { self.set_timers(desk, serial) }
    }
}
