//! One or more of the runner's frames, as one for Python.

use std::collections::BTreeMap;

use callboard::{Change, Pose, Runner, ThingId, Value};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::values::{Card, Outgoing, card, widened};

const POSE_BYTES: usize = 80;

/// Its time, kind, actor, target, text and words, and whether it is notable.
pub type Event = (f64, &'static str, Option<String>, Option<String>, String, Option<String>, bool);
/// A ticket and, unless it is cancelled, its actor, action, arguments and seconds, and whether it needs an answer.
type Request = (u64, Option<(Card, String, Vec<Outgoing>, f64, bool)>);
type Changes = (Vec<Card>, Vec<(Card, Option<(f64, f64, f64)>)>, Vec<(Card, String, Outgoing)>);
/// Its time, whether it is a reset and whether it is live, and what it holds.
pub type Frame = (f64, bool, bool, Packed, Vec<Event>, Vec<Request>, Changes);

/// The rows of a NumPy array.
pub struct Packed(pub Vec<u8>);

impl<'py> IntoPyObject<'py> for Packed {
    type Target = PyByteArray;
    type Output = Bound<'py, PyByteArray>;
    type Error = std::convert::Infallible;

    fn into_pyobject(self, py: Python<'py>) -> Result<Self::Output, Self::Error> {
        Ok(PyByteArray::new(py, &self.0))
    }
}

/// As `callboard._frame.POSE` has them.
pub fn packed(poses: &[Pose], is_reset: bool) -> Packed {
    let mut bytes = vec![0; POSE_BYTES * poses.len()];
    for (row, own) in bytes.as_chunks_mut::<POSE_BYTES>().0.iter_mut().zip(poses) {
        let vectors = [own.velocity, own.facing, own.gaze].map(|vector| vector.map(f32::to_ne_bytes));
        let is_placed = own.is_placed || is_reset;
        let flags = [own.is_present, is_placed, own.is_host_moved, own.is_seated, own.is_pushing, own.is_pushed];
        row[..24].copy_from_slice(own.position.map(f64::to_ne_bytes).as_flattened());
        row[24..60].copy_from_slice(vectors.as_flattened().as_flattened());
        row[60..64].copy_from_slice(&own.actor.number().to_ne_bytes());
        row[64..68].copy_from_slice(&[own.gait as u8, own.face as u8, own.posture as u8, own.status as u8]);
        row[68..74].copy_from_slice(&flags.map(u8::from));
    }
    Packed(bytes)
}

#[derive(Default)]
pub struct Gathered {
    is_reset: bool,
    events: Vec<Event>,
    requests: Vec<callboard::Request>,
    added: Vec<ThingId>,
    moved: BTreeMap<ThingId, Option<[f64; 3]>>,
    changed: BTreeMap<(ThingId, String), Value>,
}

impl Gathered {
    /// Takes in the runner's frame, and returns its events.
    pub fn add(&mut self, runner: &Runner) -> &[Event] {
        if runner.is_reset() {
            *self = Self { is_reset: true, ..Self::default() };
        }
        self.requests.extend_from_slice(runner.requests());
        for change in runner.changes() {
            match change {
                &Change::Added(id) => self.added.push(id),
                &Change::Moved(id, to) => _ = self.moved.insert(id, to),
                Change::Quality(id, name, value) => _ = self.changed.insert((*id, name.clone()), value.clone()),
                _ => {}
            }
        }
        let name = |id: Option<ThingId>| Some(runner.run().thing(id?)?.name().to_owned());
        let event = |own: &callboard::FrameEvent| {
            (
                own.time_s,
                own.kind,
                name(own.actor),
                name(own.target),
                own.text.clone(),
                own.words.clone(),
                own.is_notable,
            )
        };
        let first = self.events.len();
        self.events.extend(runner.events().iter().map(event));
        &self.events[first..]
    }

    pub fn into_frame(self, runner: &Runner) -> Frame {
        let run = runner.run();
        let card = |id| run.thing(id).map(card);
        let request = |own| match own {
            callboard::Request::Start { ticket, actor, action, args, duration_s, needs_answer, .. } => {
                let args = args.into_iter().map(|own| Outgoing::of(run, own)).collect();
                Some((ticket.number(), Some((card(actor)?, action, args, widened(duration_s), needs_answer))))
            }
            callboard::Request::Cancel(ticket) => Some((ticket.number(), None)),
            _ => None,
        };
        let changed = |((id, name), value)| Some((card(id)?, name, Outgoing::of(run, value)));
        let changes = (
            self.added.into_iter().filter_map(card).collect(),
            self.moved.into_iter().filter_map(|(id, to)| Some((card(id)?, to.map(Into::into)))).collect(),
            self.changed.into_iter().filter_map(changed).collect(),
        );
        let (poses, requests) = (packed(runner.poses(), self.is_reset), self.requests.into_iter().filter_map(request));
        (runner.time_s(), self.is_reset, runner.is_live(), poses, self.events, requests.collect(), changes)
    }
}
