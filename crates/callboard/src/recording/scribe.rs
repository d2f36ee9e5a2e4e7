//! The writer's side of recording: puts what the run has noted into words and rows.

use std::collections::{BTreeMap, BTreeSet};

use base::{Diagnostic, Id, Thing, Tick, Vec2, Vec3};
use formats::recording::{self as file, Writer, pack};
use program::{KindId, Lexicon, Program, QualityId};
use xxhash_rust::xxh3::xxh3_128;

use super::frames::{self, Poses, Stored};
use super::{Logged, Recording};
use crate::explanation::Reflection;
use crate::host::Sent;
use crate::library::LIBRARIES;
use crate::load::library_file;
use crate::narration::{Narrator, Roster};
use crate::{Belief, Link, Outcome, RELEASE, Scenario, Value, event, snapshot};

/// In one row of frames, so that one moment can be read without all the rest.
const MOST_POSES: usize = 40_000;
const LONGEST_PLAIN_INPUTS: usize = 4096;

pub(super) enum Note {
    /// Those that follow are of this one.
    Step(u32),
    Edition(Scenario),
    /// The same one, with more orders.
    Orders(Scenario),
    Seed(u64),
    Inputs(Vec<Sent>),
    /// From this one on.
    Words(usize, Vec<String>),
    Thing(Entry, KindId),
    /// With whether it is notable.
    Event(world::Event, bool),
    Decision(Box<Reflection>),
    Quality(Thing, QualityId, program::Value),
    Prop(Thing, Option<Vec3>),
    Frame(Vec<(Vec3, Vec2, bool)>),
    Snapshot(Box<snapshot::Stored<'static>>),
    End(Option<Outcome>, u64),
}

pub(super) struct Entry {
    pub name: String,
    pub pronoun: Option<program::Value>,
}

#[derive(Default)]
struct Names {
    things: Vec<Entry>,
    words: Lexicon,
}

impl Roster for Names {
    fn name(&self, thing: Thing) -> &str {
        &self.things[thing.index()].name
    }

    fn words(&self) -> &Lexicon {
        &self.words
    }

    fn pronoun(&self, _: &Program, thing: Thing) -> Option<program::Value> {
        self.things[thing.index()].pronoun
    }
}

pub(super) struct Scribe {
    writer: Writer,
    scenario: Scenario,
    edition: i64,
    names: Names,
    step: u32,
    has_news: bool,
    /// Of the sources that the file has, and how many things it has.
    checksums: BTreeSet<String>,
    thing_count: u32,
    /// Each actor's last decision: its summary, and its links with their ids.
    decisions: BTreeMap<Thing, (String, Vec<(Link, i64)>)>,
    poses: Poses,
    frames: Vec<Stored>,
    /// The changes for the next frame.
    frame: Stored,
}

pub(super) fn checksum(content: &[u8]) -> String {
    format!("{:032x}", xxh3_128(content))
}

fn json(beliefs: &[Belief]) -> Option<String> {
    (!beliefs.is_empty()).then(|| serde_json::to_string(beliefs).expect("beliefs are plain data"))
}

impl Scribe {
    pub fn new(writer: Writer, scenario: &Scenario) -> Self {
        let (edition, names, step, has_news, checksums, thing_count, decisions, poses, frames, frame) =
            Default::default();
        Self {
            writer,
            scenario: scenario.clone(),
            edition,
            names,
            step,
            has_news,
            checksums,
            thing_count,
            decisions,
            poses,
            frames,
            frame,
        }
    }

    /// Copies all that `original` has up to a step.
    pub fn inherit(&mut self, original: &Recording, step: u32) -> Result<(), Diagnostic> {
        let (reader, writer) = (&original.reader, &mut self.writer);
        writer.copy(reader, step, |_: &file::Edition| {})?;
        writer.copy(reader, step, |own: &file::Source| self.checksums.extend(own.content.as_deref().map(checksum)))?;
        writer.copy(reader, step, |own: &file::Thing| self.thing_count = own.thing.saturating_add(1))?;
        writer.copy(reader, step, |_: &file::Inputs| {})?;
        writer.copy(reader, step, |_: &file::Event| {})?;
        writer.copy(reader, step, |_: &file::Decision| {})?;
        writer.copy(reader, step, |_: &file::Link| {})?;
        writer.copy(reader, step, |_: &file::Frames| {})?;
        writer.copy(reader, step, |_: &file::Snapshot| {})?;
        let cut = reader.rows::<file::Frames>(&format!("first_step <= {step} AND step > {step}")).into_iter();
        self.frames =
            cut.filter_map(|(_, row)| frames::read(&row)).flatten().filter(|frame| frame.step <= step).collect();
        writer.set("branch_of", &original.path.file_name().unwrap_or_default().to_string_lossy())?;
        writer.set("branched_at", &Tick(step).seconds().to_string())
    }

    pub fn describe(&mut self, frame_steps: u32, is_detailed: bool) -> Result<(), Diagnostic> {
        let entries = [
            ("format", file::FORMAT.to_string()),
            ("release", RELEASE.to_owned()),
            ("step_s", Tick(1).seconds().to_string()),
            ("frame_steps", frame_steps.to_string()),
            ("detail", if is_detailed { "full" } else { "crowd" }.to_owned()),
            ("origin_x", self.scenario.0.origin.x.to_string()),
            ("origin_y", self.scenario.0.origin.y.to_string()),
        ];
        entries.iter().try_for_each(|(key, value)| self.writer.set(key, value))
    }

    pub fn take(&mut self, note: Note) -> Result<(), Diagnostic> {
        let (step, program) = (self.step, &self.scenario.0.program);
        self.has_news = true;
        match note {
            Note::Step(step) => self.step = step,
            Note::Edition(scenario) => _ = self.edition(scenario)?,
            Note::Orders(scenario) => self.scenario = scenario,
            Note::Seed(seed) => self.writer.set("seed", &seed.to_string())?,
            Note::Inputs(inputs) => self.inputs(inputs)?,
            Note::Words(first, words) => self.learn_words(first, &words),
            Note::Thing(entry, kind) => {
                let (thing, kind) = (self.names.things.len() as u32, program.ontology.kinds[kind].name.clone());
                if thing >= self.thing_count {
                    self.writer.insert(&file::Thing {
                        step,
                        thing,
                        name: entry.name.clone(),
                        kind,
                        is_actor: entry.pronoun.is_some(),
                    })?;
                }
                self.names.things.push(entry);
            }
            Note::Event(event, is_notable) => self.event(&event, is_notable)?,
            Note::Decision(reflection) => self.decision(&reflection)?,
            Note::Quality(thing, quality, value) => {
                let name = program.ontology.qualities[quality].name.clone();
                self.frame.qualities.push((thing.0, name, Value::of(&self.names.words, value)));
            }
            Note::Prop(prop, at) => self.frame.props.push((prop.0, at.map(frames::spot))),
            Note::Frame(poses) => {
                let count = poses.len();
                self.frames.push(Stored { step, poses: self.poses.update(poses), ..std::mem::take(&mut self.frame) });
                if self.frames.len() * count.max(100) >= MOST_POSES {
                    self.write_frames()?;
                }
            }
            Note::Snapshot(stored) => {
                let packed = pack(&stored.write(&self.scenario.0, &self.names.words));
                self.writer.insert(&file::Snapshot { step, edition: self.edition, packed })?;
            }
            Note::End(outcome, hash) => {
                self.writer.set(
                    "outcome",
                    outcome.map_or("time", |own| if own == Outcome::Success { "success" } else { "fail" }),
                )?;
                self.writer.set(file::FINISHED, &format!("{hash:016x}"))?;
            }
        }
        Ok(())
    }

    /// After a reload they are numbered afresh.
    fn learn_words(&mut self, first: usize, words: &[String]) {
        let before = (first == 0).then(|| std::mem::take(&mut self.names.words));
        words.iter().for_each(|word| _ = self.names.words.intern(word));
        for entry in self.names.things.iter_mut().filter(|_| before.is_some()) {
            if let Some((before, program::Value::Word(word))) = before.as_ref().zip(entry.pronoun.as_mut()) {
                *word = self.names.words.find(before.text(*word)).unwrap_or(*word);
            }
        }
    }

    fn edition(&mut self, scenario: Scenario) -> Result<i64, Diagnostic> {
        let (step, hash) = (self.step, format!("{:016x}", scenario.hash()));
        let settings = serde_json::to_string(&scenario.0.overrides).expect("settings are text");
        self.writer.set("scenario", scenario.name())?;
        self.writer.set("scenario_hash", &hash)?;
        self.edition = self.writer.insert(&file::Edition { step, name: scenario.name().to_owned(), hash, settings })?;
        let mut files: BTreeMap<String, &[u8]> =
            LIBRARIES.iter().map(|(name, text)| (library_file(name), text.as_bytes())).collect();
        files.extend(scenario.0.contents.iter().map(|(name, content)| (name.clone(), &content[..])));
        for (name, content) in files {
            let checksum = checksum(content);
            let content = self.checksums.insert(checksum.clone()).then(|| content.to_vec());
            self.writer.insert(&file::Source { step, edition: self.edition, name, checksum, content })?;
        }
        self.scenario = scenario;
        Ok(self.edition)
    }

    fn inputs(&mut self, inputs: Vec<Sent>) -> Result<(), Diagnostic> {
        let logged = inputs.into_iter().map(|sent| match sent {
            Sent::Input(input) => Ok(Logged::Input(input)),
            Sent::Reload(scenario) => self.edition(scenario).map(|reload| Logged::Reload { reload }),
        });
        let json = serde_json::to_string(&logged.collect::<Result<Vec<_>, _>>()?).expect("inputs are plain data");
        let packed = (json.len() > LONGEST_PLAIN_INPUTS).then(|| pack(json.as_bytes()));
        let (step, json) = (self.step, packed.is_none().then_some(json));
        self.writer.insert(&file::Inputs { step, time_s: Tick(step - 1).seconds(), json, packed }).map(drop)
    }

    fn event(&mut self, own: &world::Event, is_notable: bool) -> Result<(), Diagnostic> {
        let narrator = Narrator::of(&self.names, self.scenario.0.setting());
        let name = |thing| narrator.name(thing).to_owned();
        let row = file::Event {
            step: self.step,
            time_s: own.tick.seconds(),
            kind: event::kind(own).to_owned(),
            actor: own.actor.map(name),
            target: event::target(own).map(name),
            text: narrator.sentence(own),
            place: event::place(&narrator, own).map(|place| place.to_string()),
            beliefs: json(&event::beliefs(&narrator, own)),
            story: is_notable.then(|| narrator.predicate(own, true)),
        };
        self.writer.insert(&row).map(drop)
    }

    fn decision(&mut self, reflection: &Reflection) -> Result<(), Diagnostic> {
        let (step, explanation) =
            (self.step, reflection.explain(&Narrator::of(&self.names, self.scenario.0.setting())));
        let (summary, links) = self.decisions.entry(reflection.actor).or_default();
        let shared = links.iter().zip(&explanation.links).take_while(|(known, own)| known.0 == **own).count();
        if *summary == explanation.summary && shared == links.len() && shared == explanation.links.len() {
            return Ok(());
        }
        links.truncate(shared);
        for link in explanation.links.into_iter().skip(shared) {
            let (file, line) = link.place.as_ref().map(|place| (place.file.clone(), place.line as u32)).unzip();
            let (previous, depth) = (links.last().map(|own| own.1), link.depth as u32);
            let id = self.writer.insert(&file::Link {
                step,
                previous,
                depth,
                text: link.text.clone(),
                file,
                line,
                beliefs: json(&link.beliefs),
            })?;
            links.push((link, id));
        }
        *summary = explanation.summary;
        let (thing, link) = (reflection.actor.0, links.last().map(|own| own.1));
        self.writer
            .insert(&file::Decision { step, time_s: Tick(step).seconds(), thing, summary: summary.clone(), link })
            .map(drop)
    }

    fn write_frames(&mut self) -> Result<(), Diagnostic> {
        frames::write(std::mem::take(&mut self.frames)).map_or(Ok(()), |row| self.writer.insert(&row).map(drop))
    }

    fn round_off(&mut self) -> Result<(), Diagnostic> {
        self.write_frames()?;
        self.writer.set("last_step", &self.step.to_string())
    }

    /// Only between two steps.
    pub fn commit(&mut self) -> Result<(), Diagnostic> {
        if self.has_news {
            self.round_off()?;
            self.has_news = !self.writer.commit()?;
        }
        Ok(())
    }

    pub fn is_committed(&self) -> bool {
        !self.has_news
    }

    pub fn finish(mut self) -> Result<(), Diagnostic> {
        self.round_off()?;
        self.writer.finish()
    }
}
