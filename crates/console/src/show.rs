//! The branches of a served run, the moment of one that is shown, and who is playing a part in it.

use std::collections::{BTreeMap, BTreeSet};

use base::Diagnostic;
use callboard::{Actor, Input, Options, Scenario, Simulation, watching};
use report::Failure;

use crate::branch::{Branch, Moment};
use crate::shelf::Shelf;

const MOST_BRANCHES: usize = 100;
/// Up to this far ahead, running on is quicker than going back to a snapshot.
const NEAR_S: f64 = 20.0;

pub struct Show {
    pub branches: Vec<Branch>,
    pub shown: usize,
    pub shelf: Shelf,
    /// How often time has jumped.
    pub jumps: u32,
    /// The names of the actors that have players, by id. Another branch may have someone else at an id.
    players: BTreeMap<u32, String>,
    /// The live run may not know who they now are.
    has_new_players: bool,
    /// The past that is shown, in place of the branch's end.
    review: Option<Moment>,
    options: Options,
    hosted: Option<Hosted>,
}

/// What there is to know of a run whose steps a game takes.
#[derive(Default)]
struct Hosted {
    /// A snapshot from just before its first step, with all that the game had added by then.
    opening: Option<Vec<u8>>,
    /// All who have had a player by the console. Any other player is the game's own.
    seated: BTreeSet<u32>,
}

impl Show {
    fn empty(shelf: Shelf, options: Options, hosted: Option<Hosted>) -> Self {
        let (branches, players) = Default::default();
        Self { branches, shown: 0, shelf, jumps: 0, players, has_new_players: false, review: None, options, hosted }
    }

    pub fn staged(run: Simulation, shelf: Shelf) -> Result<Self, Failure> {
        let mut show = Self::empty(shelf, run.options(), None);
        show.go_on_with(run).map(|()| show)
    }

    pub fn hosted(run: Simulation, shelf: Shelf) -> Result<Self, Failure> {
        let mut show = Self::empty(shelf, run.options(), Some(Hosted::default()));
        show.go_on_with(run).map(|()| show)
    }

    pub fn stored(first: Branch, shelf: Shelf, options: Options) -> Result<Self, Failure> {
        let mut show = Self::empty(shelf, options, None);
        show.add(first).map(|()| show)
    }

    pub fn is_hosted(&self) -> bool {
        self.hosted.is_some()
    }

    /// On the stage it takes the first step, before which no script has a scene.
    fn begin(&self, name: String, run: Simulation) -> Result<Branch, Failure> {
        let mut branch = Branch::begin(name, run, &self.shelf)?;
        (!self.is_hosted()).then(|| branch.step());
        Ok(branch)
    }

    /// As another branch.
    pub fn go_on_with(&mut self, run: Simulation) -> Result<(), Failure> {
        let (is_new, branch) = (run.time_s() == 0.0, self.begin(self.next_name("Run")?, run)?);
        self.hosted.iter_mut().filter(|_| is_new).for_each(|own| own.opening = None);
        self.add(branch)
    }

    pub fn branch(&self) -> &Branch {
        &self.branches[self.shown]
    }

    pub fn moment(&self) -> &Moment {
        self.review.as_ref().unwrap_or(&self.branch().end)
    }

    pub fn run(&self) -> &Simulation {
        &self.moment().run
    }

    pub fn is_live(&self) -> bool {
        self.review.is_none() && !self.branch().is_stored()
    }

    /// The run, to send inputs to.
    pub fn live(&mut self) -> Result<&mut Simulation, Failure> {
        if !self.is_live() {
            let error = Diagnostic::error("this is the past, and is only being reviewed");
            return Err(error.help("take over here to change what happens next").into());
        }
        if std::mem::take(&mut self.has_new_players) {
            let is_played = |own: &Actor| self.played(watching::number(own.id())).is_some();
            let is_ours =
                |own: &Actor| self.hosted.as_ref().is_none_or(|game| game.seated.contains(&own.id().number()));
            let changed = self.run().actors().filter(|own| own.is_played() != is_played(own) && is_ours(own));
            let inputs: Vec<Input> = changed.map(|own| Input::Play(own.id(), !own.is_played())).collect();
            let end = &mut self.branches[self.shown].end;
            self.players.keys().for_each(|&own| end.talk.listen_for(own));
            inputs.into_iter().try_for_each(|input| end.run.send(input))?;
        }
        Ok(&mut self.branches[self.shown].end.run)
    }

    /// Returns whether there is reason to go on: a review stops at the branch's end, and the stage at its outcome.
    pub fn step(&mut self) -> Result<bool, Failure> {
        if let Some(review) = &mut self.review {
            let branch = &mut self.branches[self.shown];
            branch.replay(review)?;
            self.review.take_if(|own| !own.is_before(branch.end_s()));
            return Ok(self.review.is_some());
        } else if !self.is_live() {
            return Ok(false);
        }
        let outcome = self.live()?.outcome();
        let branch = &mut self.branches[self.shown];
        self.hosted.iter_mut().for_each(|own| _ = own.opening.get_or_insert_with(|| branch.end.run.snapshot()));
        branch.step();
        Ok(self.run().outcome() == outcome || self.is_hosted())
    }

    pub fn seek(&mut self, time_s: f64) -> Result<(), Failure> {
        let (step_s, branch) = (self.run().step_s(), &mut self.branches[self.shown]);
        let time_s = (time_s / step_s).round().max((branch.start_s / step_s).round() + 1.0) * step_s;
        let is_near = |own: &&mut Moment| (0.0..NEAR_S).contains(&(time_s - own.run.time_s()));
        if time_s > branch.end_s() - step_s / 2.0 {
            self.review = None;
        } else if let Some(review) = self.review.as_mut().filter(is_near) {
            while review.is_before(time_s) {
                branch.replay(review)?;
            }
        } else {
            self.review = Some(branch.moment(time_s, self.options)?);
        }
        self.jumps += 1;
        Ok(())
    }

    pub fn index(&self, branch: u32) -> Result<usize, Failure> {
        let index = Some(branch as usize).filter(|&own| own < self.branches.len());
        index.ok_or_else(|| Failure::because(format!("there is no branch {branch}")))
    }

    pub fn switch(&mut self, index: usize) {
        (self.shown, self.review, self.has_new_players) = (index, None, true);
        self.jumps += 1;
    }

    /// A stored one is shown from its start.
    fn add(&mut self, branch: Branch) -> Result<(), Failure> {
        self.branches.push(branch);
        self.switch(self.branches.len() - 1);
        if self.branch().is_stored() { self.seek(0.0) } else { Ok(()) }
    }

    fn next_name(&self, word: &str) -> Result<String, Failure> {
        if self.branches.len() >= MOST_BRANCHES {
            let error = Diagnostic::error(format!("there are {MOST_BRANCHES} branches, which is the most"));
            return Err(error.help("start the program again; all of them are recorded").into());
        }
        Ok(format!("{word} {}", self.branches.len() + 1))
    }

    pub fn take_over(&mut self, name: Option<&str>) -> Result<(), Failure> {
        let (at_s, usual) = (self.run().time_s(), self.next_name("Branch")?);
        let name =
            name.map(str::trim).filter(|own| !own.is_empty()).map_or(usual, |own| own.chars().take(80).collect());
        let mut branch = self.branches[self.shown].fork(at_s, name, &self.shelf, self.options)?;
        branch.fork = Some((self.shown, at_s));
        self.add(branch)
    }

    pub fn restart(&mut self, seed: Option<u64>) -> Result<(), Failure> {
        let (scenario, seed) = (self.run().scenario(), seed.unwrap_or(self.run().seed()));
        let mut run = match &self.hosted {
            None => Simulation::new(scenario, self.options.seed(seed))?,
            Some(game) => {
                let opening = game.opening.clone().unwrap_or_else(|| self.run().snapshot());
                Simulation::restore(scenario, &opening, self.options)?
            }
        };
        (run.seed() != seed).then(|| run.send(Input::Reseed(seed))).transpose()?;
        self.add(self.begin(self.next_name("Run")?, run)?)
    }

    /// Whether it is the last branch, and nothing has happened in it beyond the step that every run begins with.
    pub fn is_untouched(&self) -> bool {
        let (branch, run) = (self.branch(), &self.branch().end.run);
        let is_fresh =
            branch.end_s() < 1.5 * run.step_s() && !watching::has_inputs(run) && branch.marks.all().is_empty();
        is_fresh && self.shown + 1 == self.branches.len() && branch.fork.is_none() && !branch.is_stored()
    }

    /// It takes the place of an untouched run, so that saving again and again leaves no heap of empty recordings.
    pub fn begin_anew(&mut self, scenario: &Scenario) -> Result<(), Failure> {
        let run = Simulation::new(scenario, self.options.seed(self.run().seed()))?;
        let name = if self.is_untouched() { self.branch().name.clone() } else { self.next_name("Run")? };
        let branch = self.begin(name, run)?;
        if let Some(old) = self.is_untouched().then(|| self.branches.pop()).flatten() {
            let path = old.path.clone();
            drop(old.finish().map(|()| std::fs::remove_file(path)));
        }
        self.add(branch)
    }

    pub fn open(&mut self, file: &str) -> Result<(), Failure> {
        let path = self.shelf.find(file)?;
        match self.branches.iter().position(|own| formats::recording::is_same(&own.path, &path)) {
            Some(index) => self.switch(index),
            None => {
                let branch = self.next_name("").and_then(|_| Branch::open(&path, self.options))?;
                if self.is_hosted() && branch.end.run.scenario().hash() != self.run().scenario().hash() {
                    return Err(Failure::because("that is a recording of another scenario than the game is showing"));
                }
                self.add(branch)?;
            }
        }
        Ok(())
    }

    pub fn players(&self) -> impl Iterator<Item = (u32, &str)> {
        self.players.iter().map(|(&id, name)| (id, name.as_str()))
    }

    /// The actor of that id, if it has a player and is in what is shown.
    pub fn played(&self, id: u32) -> Option<Actor<'_>> {
        watching::actor(self.run(), id).filter(|own| self.players.get(&id).is_some_and(|name| name == own.name()))
    }

    /// With no name, it has no player.
    pub fn set_player(&mut self, id: u32, name: Option<String>) {
        self.hosted.iter_mut().for_each(|own| _ = own.seated.insert(id));
        self.players.remove(&id);
        self.players.extend(name.map(|name| (id, name)));
        self.has_new_players = true;
    }

    /// Every recording is finished, even if one cannot be. There is then nothing to show.
    pub fn finish(&mut self) -> Result<(), Failure> {
        self.branches.drain(..).map(Branch::finish).fold(Ok(()), Result::and)
    }
}
