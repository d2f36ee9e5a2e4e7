//! The files that a run writes as it goes: events, trajectories, measurements and a picture.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use base::{DVec3, Diagnostic, Vec3};
use callboard::{Actor, Recorder, Simulation, Status};
use formats::picture::{Picture, Trail};
use formats::trajectories::Trajectories;
use report::Failure;

use super::measuring::Measuring;
use super::setup::Course;
use super::{Arguments, Origin, json, provenance};

/// When the script ends, the last to leave are on the exit line. Their trails go on for this long.
const WALK_ON_S: f64 = 3.0;

type Out = BufWriter<File>;

pub struct Outputs<'a> {
    events: Option<(&'a Path, Out)>,
    trajectories: Option<(&'a Path, Trajectories<Out>)>,
    picture: Option<(&'a Path, Out)>,
    /// By actor, and only for a picture.
    trails: Vec<Vec<Vec3>>,
    origin: DVec3,
    frames_per_s: u32,
    measuring: Option<Measuring<'a>>,
    recorder: Option<Recorder>,
}

/// Refuses two that are the same file, one that is the `source`, and one that cannot be written; before any is emptied.
pub fn check_outputs(source: &Path, paths: &[&Option<PathBuf>]) -> Result<(), Diagnostic> {
    let paths: Vec<&PathBuf> = paths.iter().copied().flatten().filter(|path| !path.starts_with("/dev")).collect();
    // Opening a pipe to compare it would wait for its other end.
    let is_same =
        |a: &Path, b: &Path| a == b || (a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false));
    for (index, path) in paths.iter().enumerate() {
        if source.is_file() && is_same(source, path) {
            let error =
                Diagnostic::error(format!("{} is the file that is being read, and is never changed", path.display()));
            return Err(error.help("give the output another name"));
        } else if paths[..index].iter().any(|other| is_same(other, path)) {
            let error = Diagnostic::error(format!("two outputs would both be written to {}", path.display()));
            return Err(error.help("give each its own file"));
        }
        let refuse = |cause| Diagnostic::error(format!("cannot write {}: {cause}", path.display()));
        formats::saving::check_writable(path).map_err(refuse)?;
    }
    Ok(())
}

impl<'a> Outputs<'a> {
    /// Before the run, so that a file that cannot be written does not waste it.
    pub fn create(arguments: &'a Arguments, Course { run, recording, .. }: &Course) -> Result<Self, Failure> {
        let Arguments { events, trajectories, picture, flows, densities, record, .. } = arguments;
        let (source, paths) = (&arguments.setup.source.path, [events, trajectories, picture, flows, densities, record]);
        check_outputs(source, &paths)?;
        if recording.is_none() {
            run.scenario().files().try_for_each(|(name, _)| check_outputs(&source.join(name), &paths))?;
        }
        if let Some(path) = arguments
            .picture
            .as_ref()
            .filter(|path| path.extension().is_some_and(|ending| !ending.eq_ignore_ascii_case("svg")))
        {
            return Err(Diagnostic::error(format!("a picture is SVG, so it cannot be written to {}", path.display()))
                .help("end its name in .svg")
                .into());
        }
        let meter = Measuring::meter(arguments, run)?;
        let recorder = record.as_ref().map(|path| match recording {
            Some(original) => Recorder::branch(path, original, run),
            None => Recorder::create(path, run),
        });
        let recorder = recorder.transpose()?;
        let create = |path: &'a Option<PathBuf>| {
            let create = |path: &'a Path| {
                File::create(path).map(|file| (path, BufWriter::new(file))).map_err(Failure::file("write", path))
            };
            path.as_deref().map(create).transpose()
        };
        let (mut events, picture) = (create(&arguments.events)?, create(&arguments.picture)?);
        if let Some((path, out)) = &mut events {
            writeln!(out, "{}", json::opening(&Origin::of(run))).map_err(Failure::file("write", path))?;
        }
        let begin = |(path, out)| {
            Trajectories::new(out, arguments.frame_rate, &provenance(run))
                .map(|out| (path, out))
                .map_err(Failure::file("write", path))
        };
        let trajectories = create(&arguments.trajectories)?.map(begin).transpose()?;
        let (trails, origin) = if picture.is_some() {
            (vec![Vec::new(); run.actors().len()], run.drawing().1.into())
        } else {
            Default::default()
        };
        let (frames_per_s, measuring) =
            (arguments.frame_rate, meter.map(|own| Measuring::create(arguments, run, own)).transpose()?);
        let mut outputs = Self { events, trajectories, picture, trails, origin, frames_per_s, measuring, recorder };
        outputs.record_positions(run, |_| true)?;
        Ok(outputs)
    }

    pub fn record(&mut self, run: &Simulation) -> Result<(), Failure> {
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.note(run))?;
        if let Some((path, out)) = &mut self.events {
            run.events()
                .try_for_each(|event| writeln!(out, "{}", json::event(run, event)))
                .map_err(Failure::file("write", path))?;
        }
        self.measuring.as_mut().map_or(Ok(()), |measuring| measuring.record(run))?;
        self.record_positions(run, |_| true)
    }

    fn record_positions(&mut self, run: &Simulation, is_wanted: impl Fn(usize) -> bool) -> Result<(), Failure> {
        let frame = run.time_s() * f64::from(self.frames_per_s);
        if (frame - frame.round()).abs() > 0.01 || (self.trajectories.is_none() && self.picture.is_none()) {
            return Ok(());
        }
        self.trails.resize(if self.picture.is_some() { run.actors().len() } else { 0 }, Vec::new());
        for (index, actor) in run.actors().enumerate().filter(|(index, actor)| actor.is_present() && is_wanted(*index))
        {
            if let Some((path, out)) = &mut self.trajectories {
                out.write(index + 1, frame.round() as u64, actor.position()).map_err(Failure::file("write", path))?;
            }
            if let Some(trail) = self.trails.get_mut(index) {
                report::extend_trail(trail, (DVec3::from(actor.position()) - self.origin).as_vec3());
            }
        }
        Ok(())
    }

    /// Whether it has any file to write.
    pub fn is_wanted(&self) -> bool {
        let Self { events, trajectories, picture, measuring, recorder, .. } = self;
        events.is_some() || trajectories.is_some() || picture.is_some() || measuring.is_some() || recorder.is_some()
    }

    /// Ends each file where the run has got to. The recording is left unfinished, so that an earlier one is still kept.
    pub fn break_off(mut self, run: Simulation) -> Result<(), Failure> {
        self.recorder.take().map_or(Ok(()), |mut recorder| recorder.flush())?;
        self.finish(run)
    }

    pub fn finish(mut self, mut run: Simulation) -> Result<(), Failure> {
        self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(&run))?;
        self.measuring.take().map_or(Ok(()), |measuring| measuring.finish(&run))?;
        let mut picture = self.picture.is_some().then(|| Picture {
            title: format!("{}. {}", run.scenario().name(), report::headline(&run)),
            subtitle: provenance(&run),
            ..run.drawing().0
        });
        let is_safe: Vec<bool> = run.actors().map(|actor| actor.status() == Status::Safe).collect();
        if run.outcome().is_some() && (self.trajectories.is_some() || picture.is_some()) {
            let end_s = run.time_s() + WALK_ON_S;
            let is_leaving: Vec<bool> = run.actors().map(|actor| actor.is_leaving()).collect();
            while run.time_s() < end_s && run.actors().any(|actor| actor.is_leaving()) {
                run.step();
                self.record_positions(&run, |index| is_leaving.get(index) == Some(&true))?;
            }
        }
        if let Some((picture, (path, mut out))) = picture.as_mut().zip(self.picture) {
            let trail = |((actor, points), is_safe): ((Actor, _), _)| Trail {
                name: actor.name().to_owned(),
                group: actor.kind().to_owned(),
                points,
                is_safe,
            };
            picture.trails = run.actors().zip(self.trails).zip(is_safe).map(trail).collect();
            out.write_all(picture.to_svg().as_bytes())
                .and_then(|()| out.flush())
                .map_err(Failure::file("write", path))?;
        }
        self.events.map_or(Ok(()), |(path, mut out)| out.flush().map_err(Failure::file("write", path)))?;
        self.trajectories.map_or(Ok(()), |(path, out)| out.finish().map_err(Failure::file("write", path)))
    }
}
