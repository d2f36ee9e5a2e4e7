//! The director: watches situations, walks scripts, and scores objectives, all on the truth.
//! Internal to Callboard: it promises no stable API.

mod lens;
mod objectives;
mod scripts;
mod situations;
mod watch;

use std::collections::BTreeSet;

use base::{Diagnostic, Thing};
pub use lens::Lens;
use program::{Bidding, Call, Case, Direction, Given, Happening, Locals, Program, Prompt, Reads};
pub use scripts::Waiting;
use serde::{Deserialize, Serialize};
use world::{Setting, Truth, World};

use crate::objectives::Objectives;
use crate::scripts::{MAIN, Scripts};
use crate::situations::Situations;
use crate::watch::Watchlist;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Director {
    situations: Situations,
    scripts: Scripts,
    objectives: Objectives,
    /// `None` until it first directs after being made or restored. Then it looks at everything.
    #[serde(skip)]
    watchlist: Option<Box<Watchlist>>,
}

/// What the director works on.
pub struct Stand<'a> {
    pub setting: Setting<'a>,
    pub truth: &'a mut Truth,
    pub seed: u64,
    /// What it asks of actors.
    pub told: &'a mut Vec<(Thing, Bidding)>,
}

/// The same, with its caches.
struct Desk<'a> {
    setting: Setting<'a>,
    truth: &'a mut Truth,
    seed: u64,
    told: &'a mut Vec<(Thing, Bidding)>,
    watchlist: &'a mut Watchlist,
}

impl Desk<'_> {
    fn world(&self) -> World<'_> {
        self.truth.view(self.setting)
    }

    /// Tells, once, what a reload has done.
    fn report_edit(&mut self, note: String) {
        if !self.truth.news.events.iter().any(|event| matches!(&event.what, Happening::Reloaded(own) if **own == note))
        {
            self.truth.report(None, Happening::Reloaded(note.into()));
        }
    }
}

impl Director {
    /// Whether one that has been read from a snapshot is as this crate takes for granted, or as [`mend`](Self::mend) does.
    pub fn is_sound(&self, program: &Program, is_edited: bool) -> bool {
        self.scripts.is_sound(program, is_edited)
    }

    /// Fails if the main script's prerequisites are not met, or if there is too much to monitor.
    pub fn new(world: World, seed: u64) -> Result<Self, Diagnostic> {
        situations::check_count(world)?;
        let (situations, objectives, watchlist) = Default::default();
        Ok(Self { situations, scripts: Scripts::new(world, seed)?, objectives, watchlist })
    }

    fn at_desk<T>(&mut self, stand: Stand, work: impl FnOnce(&mut Self, &mut Desk) -> T) -> T {
        let (Stand { setting, truth, seed, told }, is_fresh) = (stand, self.watchlist.is_none());
        let mut watchlist = self.watchlist.take().unwrap_or_default();
        let mut desk = Desk { setting, truth, seed, told, watchlist: &mut watchlist };
        if is_fresh {
            self.situations.review(&mut desk);
            self.scripts.review(&mut desk);
            self.objectives.review(&mut desk);
        }
        let result = work(self, &mut desk);
        self.watchlist = Some(watchlist);
        result
    }

    /// Calling it again when nothing has changed does nothing.
    pub fn direct(&mut self, stand: Stand) {
        self.at_desk(stand, |director, desk| {
            if desk.setting.program.main.is_none() {
                director.objectives.begin(desk, None, MAIN, director.scripts.names(MAIN));
            }
            while director.take_in(desk) || director.advance(desk) {}
        });
    }

    /// Returns whether that has changed something in turn.
    fn take_in(&mut self, desk: &mut Desk) -> bool {
        let mut concluded = std::mem::take(&mut desk.truth.news.concluded);
        for (actor, call, is_success) in concluded.drain(..) {
            self.scripts.conclude(desk, actor, call.as_ref(), is_success);
        }
        desk.truth.news.concluded = concluded;
        for prompt in std::mem::take(&mut desk.truth.news.prompts) {
            self.prompt(desk, prompt, 0);
        }
        for thing in desk.watchlist.catch_up(desk.setting, desk.truth) {
            self.situations.follow(desk, thing);
        }
        self.situations.update(desk);
        self.objectives.update(desk, false)
    }

    /// `hops` is how many scenes have led to it in this tick.
    fn prompt(&mut self, desk: &mut Desk, prompt: Prompt, hops: u32) {
        match prompt {
            Prompt::Start(script, given) => _ = self.scripts.start(desk, script, given, None, hops),
            Prompt::Stop(script, given) => self.scripts.stop(desk, script, &given),
            Prompt::Rule(case, ruling) => self.situations.rule(desk, case, ruling),
        }
    }

    /// Takes one walk one step, and returns whether there was one to look at.
    fn advance(&mut self, desk: &mut Desk) -> bool {
        let Some(serial) = self.scripts.next(desk) else {
            return self.scripts.is_success.is_some() && self.objectives.update(desk, true);
        };
        let Some((scene, instance, hops)) = self.scripts.examine(desk, serial) else { return true };
        let own = &desk.setting.program.scenes[scene];
        self.objectives.arrive(desk, scene);
        desk.truth.report(None, Happening::Scene(scene));
        for direction in &own.commands {
            self.carry_out(desk, direction, instance, Some(serial), hops);
        }
        if own.is_checkpoint {
            desk.truth.report(None, Happening::Checkpoint(scene));
        }
        if self.scripts.has(instance) {
            self.objectives.begin(desk, Some(scene), instance, self.scripts.names(instance));
            self.scripts.wait(desk, serial);
        }
        true
    }

    fn carry_out(&mut self, desk: &mut Desk, direction: &Direction, instance: u32, walk: Option<u32>, hops: u32) {
        if let Some(prompt) = self.scripts.carry_out(desk, direction, instance, walk) {
            self.prompt(desk, prompt, hops + 1);
        }
        if matches!(direction, Direction::Create { .. } | Direction::Let(..)) && self.scripts.has(instance) {
            self.objectives.rename(desk, instance, self.scripts.names(instance));
            self.scripts.rouse(desk, instance);
        }
    }

    /// Carries out a trainer's direction, with the main script's names.
    pub fn obey(&mut self, stand: Stand, direction: &Direction) {
        self.at_desk(stand, |director, desk| director.carry_out(desk, direction, MAIN, None, 0));
    }

    /// An actor takes up the goal of an order, or has none to take up and so has ended it, well or not. `walk` waits on it.
    pub fn hand_over(&mut self, stand: Stand, actor: Thing, goal: Result<&Call, bool>, walk: Option<u32>) {
        self.at_desk(stand, |director, desk| director.scripts.hand_over(desk, actor, goal, walk));
    }

    /// The goal that an actor was last given, if it has yet to end, and by whom.
    pub fn errand(&self, actor: Thing) -> Option<(&Call, program::Teller)> {
        self.scripts.errand(actor)
    }

    /// What the main script's names stand for.
    pub fn names(&self) -> &Given {
        self.scripts.names(MAIN)
    }

    /// The walk that has waited longest on a choice with this label takes it.
    pub fn choose(&mut self, stand: Stand, label: &str) {
        self.at_desk(stand, |director, desk| director.scripts.choose(desk, label));
    }

    /// Brings what is under way into line with an edited program. Fails if the main script can no longer run.
    pub fn mend(&mut self, stand: Stand) -> Result<(), Diagnostic> {
        situations::check_count(stand.truth.view(stand.setting))?;
        self.at_desk(stand, |director, desk| {
            director.scripts.mend(desk)?;
            director
                .scripts
                .instances()
                .for_each(|(instance, names)| director.objectives.rename(desk, instance, names));
            if desk.truth.now().0 > 0 && director.scripts.is_success.is_none() {
                director.objectives.begin(desk, None, MAIN, director.scripts.names(MAIN));
            }
            Ok(())
        })
    }

    /// Has the expectations of this test scored beside the objectives.
    pub fn take_test(&mut self, test: usize) {
        self.objectives.test = Some(test);
    }

    /// Decides the objectives that are still open, as the end of the main script would.
    pub fn close(&mut self, stand: Stand) {
        self.at_desk(stand, |director, desk| while director.objectives.update(desk, true) {});
    }

    pub fn reseed(&mut self, seed: u64) {
        self.scripts.reseed(seed);
    }

    /// `None` until the main script has ended.
    pub fn is_success(&self) -> Option<bool> {
        self.scripts.is_success
    }

    /// The longest waiting first.
    pub fn waiting<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = Waiting<'a>> {
        self.scripts.waiting(program)
    }

    pub fn holding(&self) -> &BTreeSet<Case> {
        self.situations.holding()
    }

    /// What has changed, since this was last asked, of the situations that are broadcast.
    pub fn take_announcements(&mut self) -> Reads {
        std::mem::take(&mut self.situations.announced)
    }

    /// The truth with the main script's names, and the values of those.
    pub fn lens<'a>(&'a self, world: World<'a>) -> (Lens<'a>, Locals) {
        let names: &Given = self.scripts.names(MAIN);
        (Lens::new(world, names), lens::locals(world.setting.program, world.setting.program.main, names))
    }

    /// How often a watched condition has been evaluated, for the tests and the benchmarks.
    pub fn evaluations(&self) -> u64 {
        self.watchlist.as_ref().map_or(0, |own| own.evaluations)
    }
}
