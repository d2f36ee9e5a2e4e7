//! One course of events: its recording, the run at its end, and the way back to any moment of it.

use std::path::{Path, PathBuf};

use callboard::{Options, Recorder, Recording, Simulation, watching};
use report::Failure;

use crate::marks::Marks;
use crate::shelf::Shelf;
use crate::story::Story;
use crate::talk::{LONGEST_SPEECH_S, Talk};

/// A run, with what a follower remembers of its last steps.
pub struct Moment {
    pub run: Simulation,
    pub talk: Talk,
}

impl Moment {
    pub fn new(run: Simulation) -> Self {
        Self { run, talk: Talk::default() }
    }

    fn step(&mut self) {
        self.run.step();
        self.talk.follow(&self.run);
    }

    pub fn is_before(&self, time_s: f64) -> bool {
        self.run.time_s() < time_s - self.run.step_s() / 2.0
    }
}

enum Tape {
    Rolling(Box<Recorder>),
    /// The run goes on without it, for this reason.
    Broken(String),
    /// It has been opened, and is only reviewed.
    Stored,
}

pub struct Branch {
    pub name: String,
    pub path: PathBuf,
    /// The branch that it left, and when.
    pub fork: Option<(usize, f64)>,
    /// Of its recording. A game may attach the console late, or load what it has saved.
    pub start_s: f64,
    pub end: Moment,
    pub story: Story,
    pub marks: Marks,
    tape: Tape,
    /// As it was when it was last needed. Opening it compiles its scenario, so it is kept.
    recording: Option<Recording>,
}

impl Branch {
    fn new(name: String, path: PathBuf, end: Moment, story: Story, tape: Tape) -> Self {
        Self {
            name,
            marks: Marks::beside(&path),
            path,
            fork: None,
            start_s: end.run.time_s(),
            end,
            story,
            tape,
            recording: None,
        }
    }

    pub fn begin(name: String, run: Simulation, shelf: &Shelf) -> Result<Self, Failure> {
        let path = shelf.claim(&name)?;
        let (tape, story) = (Tape::Rolling(Recorder::create(&path, &run)?.into()), Story::new(&run));
        Ok(Self::new(name, path, Moment::new(run), story, tape))
    }

    pub fn open(path: &Path, options: Options) -> Result<Self, Failure> {
        let recording = Recording::open(path)?;
        let run = recording.resume(recording.end_s(), options)?;
        let (name, story) = (path.file_stem().unwrap_or_default(), Story::recalled(&recording, &run));
        let branch =
            Self::new(name.to_string_lossy().into_owned(), path.to_owned(), Moment::new(run), story, Tape::Stored);
        Ok(Self { start_s: recording.start_s(), recording: Some(recording), ..branch })
    }

    /// Another, which goes on from a moment of this one.
    pub fn fork(&mut self, at_s: f64, name: String, shelf: &Shelf, options: Options) -> Result<Self, Failure> {
        let (end, path) = (self.moment(at_s, options)?, shelf.claim(&name)?);
        let recording = self.recording(at_s)?;
        let tape = Tape::Rolling(Recorder::branch(&path, recording, &end.run)?.into());
        let story = Story::recalled(recording, &end.run);
        let mut branch = Self { start_s: self.start_s, ..Self::new(name, path, end, story, tape) };
        branch.marks.replace(self.marks.all().iter().filter(|own| own.time_s <= at_s).cloned().collect())?;
        Ok(branch)
    }

    pub fn is_stored(&self) -> bool {
        matches!(self.tape, Tape::Stored)
    }

    pub fn end_s(&self) -> f64 {
        self.end.run.time_s()
    }

    pub fn step(&mut self) {
        self.end.step();
        self.story.follow(&self.end.run);
        if let Tape::Rolling(recorder) = &mut self.tape
            && let Err(error) = recorder.note(&self.end.run)
        {
            report::remark(&error);
            let cause = Failure::from(error).in_brief().0;
            self.tape = Tape::Broken(format!("nothing after {} is recorded: {cause}", base::clock(self.end_s())));
        }
    }

    /// Waits until its file has all that has happened.
    pub fn flush(&mut self) -> Result<(), Failure> {
        if let Tape::Rolling(recorder) = &mut self.tape { Ok(recorder.flush()?) } else { Ok(()) }
    }

    fn recording(&mut self, up_to_s: f64) -> Result<&Recording, Failure> {
        let kept = self.recording.take().filter(|own| own.end_s() >= up_to_s - self.end.run.step_s() / 2.0);
        let recording = match kept {
            Some(recording) => recording,
            None => self.flush().and_then(|()| Ok(Recording::open(&self.path)?))?,
        };
        Ok(self.recording.insert(recording))
    }

    /// It is run up to from a little before, so that what was being said then is known.
    pub fn moment(&mut self, at_s: f64, options: Options) -> Result<Moment, Failure> {
        let from_s = (at_s - LONGEST_SPEECH_S).max(self.start_s);
        let mut moment = Moment::new(self.recording(at_s)?.resume(from_s, options)?);
        while moment.is_before(at_s) {
            self.replay(&mut moment)?;
        }
        Ok(moment)
    }

    /// Has a moment of its past take the step that it took.
    pub fn replay(&mut self, moment: &mut Moment) -> Result<(), Failure> {
        self.recording(moment.run.time_s() + moment.run.step_s())?.feed(&mut moment.run)?;
        moment.step();
        Ok(())
    }

    pub fn warnings(&self) -> Vec<String> {
        let of_file = self.recording.iter().flat_map(Recording::warnings).map(|own| own.message().to_owned());
        let of_tape = match &self.tape {
            Tape::Rolling(_) => Vec::new(),
            Tape::Broken(cause) => vec![cause.clone()],
            Tape::Stored => of_file.collect(),
        };
        of_tape.into_iter().chain(self.marks.fault().cloned()).collect()
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        if !self.is_stored() && watching::has_inputs(&self.end.run) {
            self.step();
        }
        match self.tape {
            Tape::Rolling(recorder) => Ok(recorder.finish(&self.end.run)?),
            Tape::Broken(cause) => Err(Failure::because(cause)),
            Tape::Stored => Ok(()),
        }
    }
}
