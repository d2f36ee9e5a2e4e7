//! The run's side of recording. It only copies what each step has done; another thread puts that into words and writes it.

use std::path::Path;

use base::{Diagnostic, Id, Thing, Tick, Vec3};
use formats::recording::Writer;
use program::{Happening, MOST_IN_DETAIL, QualityId};
use world::Touch;

use super::Recording;
use super::courier::{Courier, ENOUGH};
use super::scribe::{Entry, Note, Scribe};
use crate::host::Sent;
use crate::{Error, Simulation, ThingId};

const SNAPSHOT_STEPS: u32 = 600;

/// Records a run, which it must be shown after every step. It commits at least once a second, so a process that is killed
/// loses no more than that.
///
/// ```
/// use callboard::{Options, Recorder, Recording, Scenario, Simulation};
///
/// let path = std::env::temp_dir().join(format!("drill-{}.callboard", std::process::id()));
/// let mut run = Simulation::new(&Scenario::load("../../examples/hospital-fire", &[])?, Options::default())?;
/// let mut recorder = Recorder::create(&path, &run)?;
/// while run.time_s() < 40.0 {
///     run.step();
///     recorder.note(&run)?;
/// }
/// recorder.finish(&run)?;
///
/// let recording = Recording::open(&path)?;
/// println!("{}", recording.why("Kim", 20.0)?);
/// assert_eq!(recording.resume(40.0, Options::default())?.state_hash(), run.state_hash());
/// # drop((recording, std::fs::remove_file(path)));
/// # Ok::<(), callboard::Error>(())
/// ```
pub struct Recorder {
    courier: Courier,
    notes: Vec<Note>,
    /// Roughly how much work they are to write.
    weight: usize,
    seed: u64,
    step: u32,
    /// How many of the next step's inputs are in the first snapshot already.
    known_inputs: usize,
    known_things: usize,
    known_actors: usize,
    known_words: usize,
    known_orders: usize,
    props: Vec<(Thing, Option<Vec3>)>,
    /// Of each actor's intentions. Empty for a large crowd.
    /// By body, of all but those who have been removed.
    signatures: Vec<(usize, u64)>,
    is_detailed: bool,
    frame_steps: u32,
}

impl Recorder {
    /// Records `run` from where it is now. An earlier recording at `path` is replaced, and any other file is not.
    /// It is kept, with `.earlier` after its name, until this one is finished. Fails if another recorder has the file.
    pub fn create(path: impl AsRef<Path>, run: &Simulation) -> Result<Self, Error> {
        Self::begin(Scribe::new(Writer::create(path.as_ref()).map_err(Error::one)?, &run.scenario), run)
    }

    /// The same for a run that has just been [resumed](Recording::resume) from `original`. The new recording has all that
    /// went before too, so it stands alone.
    pub fn branch(path: impl AsRef<Path>, original: &Recording, run: &Simulation) -> Result<Self, Error> {
        if formats::recording::is_same(path.as_ref(), &original.path) {
            let error = original.refusal("is the recording that this run goes on from, and is never changed");
            return Err(Error::one(error.help("give the branch another name")));
        }
        let mut scribe = Scribe::new(Writer::create(path.as_ref()).map_err(Error::one)?, &run.scenario);
        scribe.inherit(original, run.state.truth.now().0).map_err(Error::one)?;
        Self::begin(scribe, run)
    }

    fn begin(mut scribe: Scribe, run: &Simulation) -> Result<Self, Error> {
        let count = run.actors().len();
        let is_detailed = count <= MOST_IN_DETAIL;
        let frame_steps = if is_detailed {
            2
        } else if count <= 20_000 {
            10
        } else {
            20
        };
        scribe.describe(frame_steps, is_detailed).map_err(Error::one)?;
        let mut recorder = Self {
            courier: Courier::start(scribe).map_err(Error::one)?,
            notes: vec![
                Note::Step(run.state.truth.now().0),
                Note::Edition(run.scenario.clone()),
                Note::Seed(run.seed()),
            ],
            weight: ENOUGH,
            seed: run.seed(),
            step: run.state.truth.now().0,
            known_inputs: run.work.sent.len(),
            known_things: 0,
            known_actors: 0,
            known_words: 0,
            known_orders: 0,
            props: Vec::new(),
            signatures: Vec::new(),
            is_detailed,
            frame_steps,
        };
        recorder.note_names(run);
        recorder.note_state(run, true, true);
        recorder.hand_over()?;
        Ok(recorder)
    }

    /// Takes in the step that the run has just made. Fails if one has been missed, or if the file cannot be written.
    pub fn note(&mut self, run: &Simulation) -> Result<(), Error> {
        let truth = &run.state.truth;
        if truth.now() != Tick(self.step).plus(1) {
            let error =
                format!("the recorder is at {} s, and the run at {} s", Tick(self.step).seconds(), run.time_s());
            return Err(Error::one(Diagnostic::error(error).help("show it the run once after every step")));
        }
        self.step += 1;
        self.notes.push(Note::Step(self.step));
        let taken = &run.work.taken[std::mem::take(&mut self.known_inputs).min(run.work.taken.len())..];
        let is_reloaded = taken.iter().any(|sent| matches!(sent, Sent::Reload(_)));
        if !taken.is_empty() {
            self.notes.push(Note::Inputs(taken.to_vec()));
            self.weight += taken.len() / 4;
        }
        if is_reloaded {
            (self.known_words, self.known_orders) = (0, 0);
        }
        if std::mem::replace(&mut self.seed, run.seed()) != run.seed() {
            self.notes.push(Note::Seed(run.seed()));
        }
        self.note_names(run);
        let mut is_checkpoint = false;
        for (event, own) in truth.news.events.iter().zip(run.events()) {
            is_checkpoint |= matches!(event.what, Happening::Checkpoint(_));
            self.notes.push(Note::Event(event.clone(), own.is_notable()));
        }
        self.note_state(run, is_reloaded, is_reloaded || is_checkpoint || self.step.is_multiple_of(SNAPSHOT_STEPS));
        self.hand_over()
    }

    fn note_names(&mut self, run: &Simulation) {
        let (truth, program) = (&run.state.truth, &run.scenario.0.program);
        if std::mem::replace(&mut self.known_orders, run.scenario.0.orders.len()) < run.scenario.0.orders.len() {
            self.notes.push(Note::Orders(run.scenario.clone()));
        }
        if self.known_words < truth.words.count() {
            self.notes.push(Note::Words(
                self.known_words,
                truth.words.texts().skip(self.known_words).map(str::to_owned).collect(),
            ));
            self.known_words = truth.words.count();
        }
        for thing in (self.known_things..truth.facts.count()).map(Thing::new) {
            let (name, is_actor) = (truth.name(thing).to_owned(), truth.body_of(thing).is_some());
            let pronoun =
                is_actor.then(|| truth.facts.quality(&program.ontology, thing, program.ontology.core.pronoun));
            self.notes.push(Note::Thing(Entry { name, pronoun }, truth.facts.row(thing).0));
            self.props
                .extend((!is_actor && thing.index() >= run.scenario.0.ground.thing_count()).then_some((thing, None)));
            self.note_qualities(run, thing);
        }
        self.known_things = truth.facts.count();
    }

    /// Of an actor, those that can be seen and are not as one would assume.
    fn note_qualities(&mut self, run: &Simulation, thing: Thing) {
        let (facts, is_actor) = (&run.state.truth.facts, run.state.truth.body_of(thing).is_some());
        let (kind, values) = facts.row(thing);
        let own = &run.scenario.0.program.ontology.kinds[kind];
        for (slot, (&quality, &value)) in own.qualities.iter().zip(values).enumerate() {
            if !is_actor || (slot < own.visible_count && value != facts.assumed(kind)[slot]) {
                self.notes.push(Note::Quality(thing, quality, value));
            }
        }
    }

    fn note_state(&mut self, run: &Simulation, is_afresh: bool, takes_snapshot: bool) {
        let (truth, ontology) = (&run.state.truth, &run.scenario.0.program.ontology);
        let is_shown =
            |thing, quality: QualityId| !ontology.qualities[quality].is_hidden || truth.body_of(thing).is_none();
        for &touch in &truth.news.touches {
            if let Touch::Quality(thing, quality) = touch
                && is_shown(thing, quality)
            {
                self.notes.push(Note::Quality(thing, quality, truth.facts.quality(ontology, thing, quality)));
            }
        }
        if self.is_detailed {
            let context = run.context();
            self.signatures.extend((self.known_actors..truth.bodies().len()).map(|body| (body, 0)));
            self.known_actors = truth.bodies().len();
            self.signatures.retain_mut(|(body, known)| {
                let Some(actor) = run.thing(ThingId(truth.actors()[*body])).and_then(|own| own.as_actor()) else {
                    return false;
                };
                let signature = actor.signature(&context);
                let has_changed = std::mem::replace(known, signature) != signature;
                if has_changed || is_afresh {
                    self.notes.push(Note::Decision(Box::new(actor.reflect())));
                    self.weight += 4;
                }
                has_changed || actor.is_present() || !truth.is_removed(truth.actors()[*body])
            });
        }
        if is_afresh || self.step.is_multiple_of(self.frame_steps) {
            self.note_frame(run);
        }
        if takes_snapshot {
            self.notes.push(Note::Snapshot(Box::new(run.stored().into_owned())));
            self.weight += ENOUGH + run.actors().len();
        }
    }

    fn note_frame(&mut self, run: &Simulation) {
        let truth = &run.state.truth;
        for (prop, known) in &mut self.props {
            let at = truth.position(*prop).filter(|_| truth.is_on_stage(*prop));
            if std::mem::replace(known, at) != at {
                self.notes.push(Note::Prop(*prop, at));
            }
        }
        self.notes
            .push(Note::Frame(truth.bodies().iter().map(|body| (body.at, body.facing, body.is_present)).collect()));
        self.weight += truth.bodies().len() / 32;
    }

    fn hand_over(&mut self) -> Result<(), Error> {
        self.courier.deliver(&mut self.notes, std::mem::take(&mut self.weight)).map_err(Error::one)
    }

    /// Waits until all that it has been shown is in the file, where a [`Recording`] that is then opened finds it.
    pub fn flush(&mut self) -> Result<(), Error> {
        self.courier.flush().map_err(Error::one)
    }

    /// Ends the recording with how the run stands, and waits until all is written. One that is only dropped keeps all that
    /// it has been shown, but is marked as unfinished.
    pub fn finish(mut self, run: &Simulation) -> Result<(), Error> {
        if run.state.truth.now().0 != self.step {
            self.note(run)?;
        }
        if !self.step.is_multiple_of(self.frame_steps) {
            self.note_frame(run);
        }
        self.hand_over()?;
        self.notes.push(Note::End(run.outcome(), run.state_hash()));
        self.hand_over()?;
        self.courier.close().map_err(Error::one)
    }
}

impl std::fmt::Debug for Recorder {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Recorder").field("step", &self.step).finish_non_exhaustive()
    }
}
