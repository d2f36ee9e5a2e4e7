//! One step of a run:
//!
//! the host's inputs and orders -> each actor senses and thinks, in parallel -> commands, in order of id
//! -> steering, in parallel -> the stage's inputs -> the director

mod bodies;
mod commands;
mod crews;
mod direction;
mod entrances;
mod minds;
mod orders;
mod pacing;
mod queues;
mod schedule;
mod settle;
mod spotlights;

use base::{Diagnostic, Thing, Tick};
use mind::{Background, Context};
use nav::{Crowd, Drive, Surroundings};
use program::{Bidding, Command, MOST_IN_DETAIL};
use stage::Stage;
use world::{Faculties, Input, Request, Scenery};

pub(crate) use self::direction::note_parts;
pub(crate) use self::minds::stance;
use self::minds::{Batch, Due};
use self::schedule::Schedule;
use crate::host::Sent;
use crate::scenario::Loaded;
use crate::simulation::State;
use crate::{Error, Simulation};

/// Caches and buffers. They are kept between steps, so that a step does not have to allocate them.
pub(crate) struct Workspace {
    /// `None` when one thread does the work.
    pool: Option<rayon::ThreadPool>,
    crowd: Crowd,
    scenery: Scenery,
    spotlights: Option<spotlights::Vocabulary>,
    /// By body, as are the faculties and the drives.
    schedules: Vec<Schedule>,
    faculties: Vec<Faculties>,
    drives: Vec<Drive>,
    /// It is empty between steps.
    due: Vec<Due<'static>>,
    batches: Vec<Batch>,
    leavers: Vec<Vec<(usize, base::Vec3)>>,
    /// The pool is at work on this step.
    in_parallel: bool,
    /// The commands of a step, each with its giver's body and its place, and those of one mind in the serial part.
    given: Vec<((u32, u32), Command)>,
    commands: Vec<Command>,
    inputs: Vec<Input>,
    told: Vec<(Thing, Bidding)>,
    /// By thing: how many are making for it, and whether one is opening it.
    queues: Vec<(u32, bool)>,
    /// Those of the last step.
    pub requests: Vec<Request>,
    /// What a reload has given rise to. It belongs to the next step.
    pub held_events: Vec<world::Event>,
    pub held_requests: Vec<Request>,
    /// What has been sent since the last step, and what that step took in.
    pub sent: Vec<Sent>,
    pub taken: Vec<Sent>,
    /// As the options gave it.
    pub threads: usize,
}

impl Workspace {
    pub fn new(scenario: &Loaded, state: &State, threads: usize) -> Result<Self, Error> {
        const MOST_THREADS: usize = 256;
        const ACTORS_PER_THREAD: usize = 128;
        let wanted_threads = threads;
        let threads = if threads == 0 { std::thread::available_parallelism().map_or(1, usize::from) } else { threads };
        let threads = threads.min(state.minds.len().div_ceil(ACTORS_PER_THREAD)).min(MOST_THREADS);
        let pool = (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build()).transpose();
        let mut crowd = Crowd::new(&scenario.ground);
        crowd.sort(state.truth.bodies());
        Ok(Self {
            pool: pool
                .map_err(|cause| Error::one(Diagnostic::error(format!("cannot start {threads} threads: {cause}"))))?,
            crowd,
            spotlights: spotlights::Vocabulary::find(&scenario.program.ontology),
            scenery: Scenery::new(state.truth.view(scenario.setting()), state.starts()),
            schedules: (0..state.minds.len()).map(|body| Schedule::of(scenario, state, body)).collect(),
            faculties: (0..state.minds.len())
                .map(|body| Faculties::of(state.truth.view(scenario.setting()), body))
                .collect(),
            drives: state.minds.iter().map(mind::Mind::drive).collect(),
            due: Vec::new(),
            batches: Vec::new(),
            leavers: Vec::new(),
            in_parallel: false,
            given: Vec::new(),
            commands: Vec::new(),
            inputs: Vec::new(),
            told: Vec::new(),
            queues: Vec::new(),
            requests: Vec::new(),
            held_events: Vec::new(),
            held_requests: Vec::new(),
            sent: Vec::new(),
            taken: Vec::new(),
            threads: wanted_threads,
        })
    }
}

impl State {
    /// Where the things of the plan began.
    fn starts(&self) -> &[base::Vec3] {
        &self.background.positions[..self.background.plan_count]
    }
}

impl Loaded {
    pub fn context<'a>(&'a self, background: &'a Background, now: Tick) -> Context<'a> {
        let (Self { program, ground, groups, staples, .. }, is_detailed) =
            (self, background.positions.len() - background.plan_count <= MOST_IN_DETAIL);
        Context { program, ground, background, groups, staples, is_detailed, now }
    }
}

/// A burst, such as everyone hearing the alarm at once, is not left holding its memory for good.
fn trim<T>(buffer: &mut Vec<T>, used: usize) {
    if buffer.capacity() > 8 * used {
        buffer.shrink_to(2 * used);
    }
}

/// A run while it is being changed.
pub(crate) struct Turn<'a> {
    pub scenario: &'a Loaded,
    pub state: &'a mut State,
    pub work: &'a mut Workspace,
}

impl Simulation {
    /// Takes in what has been [sent](Self::send), and advances by [`step_s`](Self::step_s).
    pub fn step(&mut self) {
        self.step_in_parts(true, &mut |_| {});
    }

    /// For the benchmarks. `around_minds` is told when the minds begin and end their part.
    #[doc(hidden)]
    pub fn step_in_parts(&mut self, has_senses: bool, around_minds: &mut (dyn FnMut(bool) + Send)) {
        let pool = self.work.pool.take();
        self.work.in_parallel = pool.is_some();
        let mut turn = self.turn();
        match &pool {
            Some(pool) => pool.install(|| turn.step(has_senses, around_minds)),
            None => turn.step(has_senses, around_minds),
        }
        (self.work.pool, self.work.in_parallel) = (pool, false);
        self.take_utterances();
    }
}

impl Turn<'_> {
    fn step(&mut self, has_senses: bool, around_minds: &mut dyn FnMut(bool)) {
        self.forget_last_step();
        let is_first = self.state.truth.now() == Tick(0);
        self.state.truth.news.has_sound_changed |= is_first;
        if is_first || !self.state.pending.is_empty() {
            self.work.inputs.append(&mut self.state.pending);
            self.take_in();
        }
        // After the first scene, so that an order at the start takes the place of what that says.
        if self.give_orders() {
            self.settle();
        }
        self.let_in();
        around_minds(true);
        self.think(has_senses);
        around_minds(false);
        self.count_queues();
        self.state.truth.read_avatars(self.scenario.setting());
        if self.scenario.program.teamwork.is_some() {
            self.muster();
        }
        self.steer();
        self.play_stage();
        self.state.truth.end_tick();
        self.state.truth.end_sounds(self.scenario.setting());
        self.state.truth.pass_time(self.scenario.setting());
        self.take_in();
    }

    fn forget_last_step(&mut self) {
        let (news, work) = (&mut self.state.truth.news, &mut *self.work);
        let used = news.events.drain(..).len();
        trim(&mut news.events, used.max(1024));
        let used = news.touches.drain(..std::mem::take(&mut news.touches_read)).len();
        trim(&mut news.touches, used.max(1024));
        work.requests.clear();
        work.taken.clear();
        news.events.append(&mut work.held_events);
        work.requests.append(&mut work.held_requests);
        work.taken.append(&mut work.sent);
    }

    fn steer(&mut self) {
        let (State { truth, minds, .. }, Workspace { crowd, drives, scenery, in_parallel, .. }) =
            (&mut *self.state, &mut *self.work);
        let (setting, now) = (self.scenario.setting(), truth.now());
        truth.tow(setting, drives);
        truth.walk_on(setting, drives);
        let (bodies, shut) = truth.bodies_mut();
        crowd.steer(
            bodies,
            drives,
            Surroundings {
                ground: setting.ground,
                shut,
                obstacles: scenery.obstacles(),
                flow: self.scenario.flow,
                now,
            },
            *in_parallel,
        );
        for body in truth.pairs().flat_map(<[usize; 2]>::from) {
            drives[body] = minds[body].drive();
        }
    }

    fn play_stage(&mut self) {
        let State { truth, stage, hosting, .. } = &mut *self.state;
        let world = truth.view(self.scenario.setting());
        Stage::move_bodies(&mut self.work.inputs);
        hosting.take_requests(world, &self.work.requests);
        let requests = self.work.requests.iter().filter(|own| !hosting.has_started(own));
        stage.perform(world, self.work.crowd.neighbours(), requests, &mut self.work.inputs);
        stage.work_fittings(world, self.work.crowd.neighbours(), &mut self.work.inputs);
        stage.burn(world, &mut self.work.inputs);
    }
}
