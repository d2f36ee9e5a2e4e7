//! Takes a recorded run up again: from the snapshot before a moment, with the inputs since.

use std::collections::BTreeMap;

use base::{Diagnostic, Tick};
use formats::recording::{self as file, unpack};

use super::scribe::checksum;
use super::{Logged, Recording, frames, step_at};
use crate::load::{self, Files};
use crate::{Error, Options, RELEASE, Scenario, Simulation};

impl Recording {
    /// The run as it was at a moment, to go on with. Of `options`, only the threads count.
    ///
    /// If it is [fed](Self::feed) before each step it goes on as it did; if it is sent anything else, it is a branch.
    /// Where this release does not simulate as the recording's did, there is a [warning](Self::warnings).
    pub fn resume(&self, at_s: f64, options: Options) -> Result<Simulation, Error> {
        let (run, is_faithful) = self.replay(at_s, options)?;
        if !is_faithful {
            let doubt =
                Diagnostic::warning(format!("at {} s this run already differs from the recording", run.time_s()));
            self.doubt(doubt.help(self.why_unfaithful()));
        }
        Ok(run)
    }

    /// The run as it was at a moment, to ask questions of. Where this release cannot bring that moment about again, it
    /// gives the last snapshot before it, and a [warning](Self::warnings): whatever its actors believe, they did believe.
    pub fn recall(&self, at_s: f64, options: Options) -> Result<Simulation, Error> {
        if let (run, true) = self.replay(at_s, options)? {
            return Ok(run);
        }
        let run = self.snapshot_before(step_at(at_s), options)?;
        let doubt =
            Diagnostic::warning(format!("this is the answer at {} s, the last snapshot before {at_s} s", run.time_s()));
        self.doubt(doubt.help(self.why_unfaithful()));
        Ok(run)
    }

    fn why_unfaithful(&self) -> String {
        match self.release() {
            RELEASE => "the recording's inputs do not give the run that it shows".to_owned(),
            other => format!("release {other} recorded it, and {RELEASE} simulates differently"),
        }
    }

    /// Also says whether the events and the last frame since the snapshot are those of the recording.
    fn replay(&self, at_s: f64, options: Options) -> Result<(Simulation, bool), Error> {
        let step = step_at(at_s);
        if step > self.last_step() {
            return Err(Error::one(self.refusal(format!("ends at {} s, before {at_s} s", self.end_s()))));
        }
        let mut run = self.snapshot_before(step, options)?;
        let first = run.state.truth.now().0;
        let row = self.reader.last::<file::Frames>(&format!("first_step <= {step}"), i64::MAX);
        let frame = row.and_then(|(_, row)| self.unpack_frames(&row).into_iter().rfind(|frame| frame.step <= step));
        // Under another release's core library, opening the snapshot is a reload, which the recorded run did not have.
        let (mut is_faithful, mut events) = (true, -(run.work.held_events.len() as i64));
        while run.state.truth.now().0 < step {
            self.feed(&mut run)?;
            run.step();
            events += run.events().len() as i64;
            if let Some(frame) = frame.as_ref().filter(|frame| frame.step == run.state.truth.now().0) {
                let poses = run
                    .state
                    .truth
                    .bodies()
                    .iter()
                    .flat_map(|body| frames::pose((body.at, body.facing, body.is_present)));
                is_faithful = poses.eq(frame.poses.iter().copied());
            }
        }
        let last_event =
            |step| self.reader.last::<file::Event>(&format!("step <= {step}"), i64::MAX).map_or(0, |own| own.0);
        let is_as_eventful = first == step || last_event(step).saturating_sub(last_event(first)) == events;
        Ok((run, is_faithful && (is_as_eventful || !self.reader.damaged().is_empty())))
    }

    fn snapshot_before(&self, step: u32, options: Options) -> Result<Simulation, Error> {
        let mut before = i64::MAX;
        while let Some((id, row)) = self.reader.last::<file::Snapshot>(&format!("step <= {step}"), before) {
            match unpack(&row.packed) {
                Some(snapshot) => return Simulation::restore(&self.edition(row.edition)?, &snapshot, options),
                None => self.reader.note_damage("snapshots"),
            }
            before = id;
        }
        let damage = if self.reader.damaged().is_empty() { "" } else { "is damaged, and " };
        Err(Error::one(
            self.refusal(format!("{damage}has no snapshot from which to come to {} s", Tick(step).seconds())),
        ))
    }

    fn edition(&self, id: i64) -> Result<Scenario, Error> {
        if let Some(scenario) = self.editions.borrow().get(&id) {
            return Ok(scenario.clone());
        }
        let damaged =
            || Error::one(self.refusal("is damaged: its scenario cannot be read").help("it can still be played back"));
        let (_, edition) = self.reader.rows::<file::Edition>(&format!("id = {id}")).pop().ok_or_else(damaged)?;
        let settings: Vec<(String, String)> = serde_json::from_str(&edition.settings).map_err(|_| damaged())?;
        let sources = self.reader.rows::<file::Source>(&format!("edition <= {id}"));
        let contents: BTreeMap<String, &[u8]> = sources
            .iter()
            .filter_map(|(_, own)| own.content.as_deref())
            .map(|content| (checksum(content), content))
            .collect();
        let own = sources.iter().filter(|(_, own)| own.edition == id);
        let files: Option<Vec<(&str, &[u8])>> =
            own.map(|(_, own)| Some((own.name.as_str(), *contents.get(&own.checksum)?))).collect();
        let files = files.filter(|_| !self.reader.damaged().contains(&"sources")).ok_or_else(damaged)?;
        let settings: Vec<(&str, &str)> =
            settings.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect();
        let scenario = load::scenario(&Files::memory(&files, &edition.name), &settings)?;
        self.editions.borrow_mut().insert(id, scenario.clone());
        Ok(scenario)
    }

    /// Sends `run` what the recorded run was sent at this moment, and reloads it if that was reloaded. An input that
    /// makes no sense to it is left out, with a [warning](Self::warnings).
    pub fn feed(&self, run: &mut Simulation) -> Result<(), Error> {
        let inputs = self.inputs.get_or_init(|| {
            self.reader.rows::<file::Inputs>("1").into_iter().map(|(_, own)| (own.step, own)).collect()
        });
        let Some(row) = inputs.get(&run.state.truth.now().plus(1).0) else { return Ok(()) };
        let json = row.json.clone().map(String::into_bytes).or_else(|| unpack(row.packed.as_ref()?));
        let logged: Option<Vec<Logged>> = json.and_then(|json| serde_json::from_slice(&json).ok());
        if logged.is_none() {
            self.reader.note_damage("inputs");
        }
        for logged in logged.into_iter().flatten() {
            let done = match logged {
                Logged::Input(input) => run.send(input),
                Logged::Reload { reload } => run.reload(&self.edition(reload)?).map(drop),
            };
            if let Some(problem) = done.as_ref().err().and_then(|error| error.problems().first()) {
                self.doubt(Diagnostic::warning(format!(
                    "an input at {} s is left out: {}",
                    row.time_s,
                    problem.message()
                )));
            }
        }
        Ok(())
    }
}
