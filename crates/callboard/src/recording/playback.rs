//! What a recording says happened. Nothing here simulates, so it reads the same in every release.

use base::spelling::{advice, fold};
use base::{Diagnostic, Tick};
use formats::recording as file;

use super::frames::{self, POSE, UNITS_PER_M};
use super::{Recording, step_at};
use crate::{Belief, Error, Explanation, Link, Options, Place, ThingId, Value};

/// A place, a gate, a prop, a hazard or an actor of a [`Recording`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordedThing {
    /// The same as in the run.
    pub id: ThingId,
    /// As the plan or the cast gives it.
    pub name: String,
    /// The name of its most particular kind.
    pub kind: String,
    /// The actors, in order, are those whose poses a [`RecordedFrame`] has.
    pub is_actor: bool,
}

/// An [`Event`](crate::Event), in the words that it had.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordedEvent {
    /// Simulated seconds since the run began.
    pub time_s: f64,
    /// Such as `goal_started`.
    pub kind: String,
    /// The name of whoever did it.
    pub actor: Option<String>,
    /// That of the first other thing that it is about.
    pub target: Option<String>,
    /// A sentence.
    pub text: String,
    /// Of a choice, where it is written: `file.play:line`.
    pub place: Option<String>,
    /// What a choice rested on, or the new belief.
    pub beliefs: Vec<Belief>,
    /// If it belongs in the story of the run, its text without the actor, as it is said of several.
    pub story: Option<String>,
}

/// How things stood at one moment of a [`Recording`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RecordedFrame {
    /// Simulated seconds since the run began.
    pub time_s: f64,
    /// Of each actor that there then was. `None` while it is off the stage.
    pub poses: Vec<Option<RecordedPose>>,
    /// Those that have changed since the frame before. The first frame has all but an actor's hidden and usual ones.
    pub qualities: Vec<(ThingId, String, Value)>,
    /// The props and hazards that have moved, come or gone since then.
    pub props: Vec<(ThingId, Option<[f64; 3]>)>,
}

/// Where an actor is in a [`RecordedFrame`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RecordedPose {
    /// `x`, `y` and the elevation of the floor, in the plan's metres and to a centimetre.
    pub position: [f64; 3],
    /// The compass bearing that its body faces, in degrees: 0 is along `y`, and 90 along `x`.
    pub bearing_deg: f32,
}

impl Recording {
    /// All that there ever were, in order of id.
    pub fn things(&self) -> Vec<RecordedThing> {
        let thing = |(_, own): (_, file::Thing)| RecordedThing {
            id: ThingId(base::Thing(own.thing)),
            name: own.name,
            kind: own.kind,
            is_actor: own.is_actor,
        };
        self.reader.rows("1").into_iter().map(thing).collect()
    }

    fn beliefs(&self, json: Option<String>, table: &'static str) -> Vec<Belief> {
        json.and_then(|json| serde_json::from_str(&json).inspect_err(|_| self.reader.note_damage(table)).ok())
            .unwrap_or_default()
    }

    /// Shows `visit` each event in order, until it fails.
    pub fn events<E>(&self, mut visit: impl FnMut(RecordedEvent) -> Result<(), E>) -> Result<(), E> {
        self.reader.scan("1", |_, file::Event { time_s, kind, actor, target, text, place, beliefs, story, .. }| {
            visit(RecordedEvent {
                time_s,
                kind,
                actor,
                target,
                text,
                place,
                beliefs: self.beliefs(beliefs, "events"),
                story,
            })
        })
    }

    /// How many frames it has for each second: 10, or fewer for a large crowd. Some moments have one more.
    pub fn frame_rate(&self) -> u32 {
        step_at(1.0) / self.meta("frame_steps").parse().unwrap_or(1).clamp(1, step_at(1.0))
    }

    /// Shows `visit` each frame in order, until it fails.
    pub fn frames<E>(&self, mut visit: impl FnMut(RecordedFrame) -> Result<(), E>) -> Result<(), E> {
        let origin =
            [self.meta("origin_x"), self.meta("origin_y"), "0"].map(|own| own.parse::<f64>().unwrap_or_default());
        let position = |at: &[i32]| [0, 1, 2].map(|axis| origin[axis] + f64::from(at[axis]) / f64::from(UNITS_PER_M));
        let id = |thing| ThingId(base::Thing(thing));
        self.reader.scan("1", |_, row: file::Frames| {
            self.unpack_frames(&row).into_iter().try_for_each(|frame| {
                let pose = |own: &[i32]| {
                    (own[4] != 0).then(|| RecordedPose { position: position(own), bearing_deg: own[3] as f32 })
                };
                visit(RecordedFrame {
                    time_s: Tick(frame.step).seconds(),
                    poses: frame.poses.chunks_exact(POSE).map(pose).collect(),
                    qualities: frame
                        .qualities
                        .into_iter()
                        .map(|(thing, name, value)| (id(thing), name, value))
                        .collect(),
                    props: frame.props.into_iter().map(|(thing, at)| (id(thing), at.map(|at| position(&at)))).collect(),
                })
            })
        })
    }

    pub(super) fn unpack_frames(&self, row: &file::Frames) -> Vec<frames::Stored> {
        frames::read(row).unwrap_or_else(|| {
            self.reader.note_damage("frames");
            Vec::new()
        })
    }

    /// Why the actor of this name was doing what it was, with its beliefs as they were when it decided so. A large crowd's
    /// decisions are not stored, so there the answer comes from [`recall`](Self::recall).
    pub fn why(&self, actor: &str, at_s: f64) -> Result<Explanation, Error> {
        let (step, actors) =
            (step_at(at_s).clamp(1, self.last_step().max(1)), self.reader.rows::<file::Thing>("is_actor"));
        let Some((_, own)) = actors.iter().find(|(_, own)| fold(&own.name) == fold(actor)) else {
            let error = Diagnostic::error(format!("there is no actor called \"{actor}\""));
            return Err(Error::one(error.help(advice(actor, actors.iter().map(|own| own.1.name.as_str())))));
        };
        if own.step > step {
            return Ok(Explanation { summary: format!("{} has yet to enter.", own.name), links: Vec::new() });
        }
        let decision =
            self.reader.last::<file::Decision>(&format!("thing = {} AND step <= {step}", own.thing), i64::MAX);
        let Some((_, decision)) = decision else {
            let run = self.recall(Tick(step).seconds(), Options::default().threads(0))?;
            let actor = run.thing(ThingId(base::Thing(own.thing))).and_then(|thing| thing.as_actor());
            return actor
                .map(|actor| actor.why())
                .ok_or_else(|| Error::one(self.refusal(format!("has nothing of {} then", own.name))));
        };
        let (mut links, mut next) = (Vec::new(), decision.link);
        while let Some((id, link)) = next.and_then(|id| self.reader.rows::<file::Link>(&format!("id = {id}")).pop()) {
            const DEEPEST: usize = 1000;
            next = link.previous.filter(|&previous| previous < id);
            let place = link.file.zip(link.line).map(|(file, line)| Place { file, line: line as usize });
            links.push(Link {
                depth: DEEPEST.min(link.depth as usize),
                text: link.text,
                place,
                beliefs: self.beliefs(link.beliefs, "links"),
            });
        }
        if next.is_some() {
            self.reader.note_damage("links");
        }
        links.reverse();
        Ok(Explanation { summary: decision.summary, links })
    }
}
