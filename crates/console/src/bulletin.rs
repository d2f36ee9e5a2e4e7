//! All that a client should now be showing. What has not changed stays the same `Arc`, so that a stream finds the rest cheaply.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Bytes;
use callboard::watching::{self, Knowledge};
use protocol::frame::{self, Pose};
use protocol::{Clock, Dossier, Figure, Line, Outlook, Part, Plan, Playbook, Seat, Speech, Thing, Viewpoint};

use crate::branch::Moment;
use crate::desk::{Client, Desk};
use crate::standing;

/// A little less than a step, so that a run in real time has a frame for each.
const SHORTEST_GAP: Duration = Duration::from_millis(45);
/// Between reports of all but the poses and the clock, while the run is playing.
const REPORT_GAP: Duration = Duration::from_millis(190);
const MOST_FRAME_BYTES_PER_S: f64 = 700_000.0;
/// Those who have left go on for a way beyond the plan.
const MARGIN_M: f32 = 30.0;
/// That of a player whose actor is not in the branch, and who knows nothing.
const NOBODY: Viewpoint = Viewpoint::Actor { actor: u32::MAX };

/// What is the same for all who have one viewpoint.
#[derive(Clone, Default)]
pub struct View {
    pub plan: Option<Arc<Plan>>,
    pub cast: Arc<Vec<Arc<Figure>>>,
    pub things: Arc<Vec<Thing>>,
    pub speech: Arc<Vec<Speech>>,
    pub frame: Bytes,
    epoch: u32,
    cast_digest: u64,
}

#[derive(Clone, Default)]
pub struct Bulletin {
    pub view: View,
    pub clock: Option<Clock>,
    pub playbook: Option<Arc<Playbook>>,
    pub desk: Option<Arc<protocol::Desk>>,
    pub story: Arc<Vec<Arc<Line>>>,
    pub dossier: Option<Arc<Dossier>>,
    pub outlook: Option<Arc<Outlook>>,
    pub part: Option<Arc<Part>>,
}

/// What is made once for a scenario.
struct Edition {
    /// The scenario's hash, and how often its level has been baked again.
    key: (u64, usize),
    plan: Arc<Plan>,
    playbook: Arc<Playbook>,
}

#[derive(Default)]
pub struct Press {
    edition: Option<Edition>,
    views: BTreeMap<Viewpoint, View>,
    poses: Vec<Pose>,
    epochs: u32,
    jumps: u32,
    /// Since the last bulletins: whether there has been a change, and one that cannot wait for the next report.
    change: Option<bool>,
    /// The earliest for the next bulletins, and the next report.
    next: Option<(Instant, Instant)>,
}

fn renew<T: PartialEq>(old: &mut Arc<T>, new: T) {
    if **old != new {
        *old = Arc::new(new);
    }
}

fn viewpoint(desk: &Desk, client: &Client) -> Viewpoint {
    match client.seat {
        Seat::Player { actor } if desk.show.played(actor).is_none() => NOBODY,
        _ => client.viewpoint,
    }
}

impl View {
    fn update(
        &mut self,
        moment: &Moment,
        knowledge: &Knowledge,
        whole: &Arc<Plan>,
        poses: &mut Vec<Pose>,
        is_report: bool,
    ) {
        let digest = watching::poses(knowledge, poses);
        if std::mem::replace(&mut self.cast_digest, digest) != digest {
            self.cast = watching::figures(knowledge, &self.cast).into();
        }
        let [low, high] = whole.bounds;
        let bounds = [low.map(|own| own - MARGIN_M), high.map(|own| own + MARGIN_M)];
        self.frame = frame::encode(moment.run.time_s(), self.epoch, bounds, poses).into();
        if !is_report {
            return;
        }
        let things = watching::things(knowledge);
        let knows_as_much = things.iter().map(|own| own.id).eq(self.things.iter().map(|own| own.id));
        if knowledge.is_public() {
            self.plan = Some(whole.clone());
        } else if !knows_as_much || self.plan.as_ref().is_none_or(|own| Arc::ptr_eq(own, whole)) {
            self.plan = Some(watching::known_plan(knowledge, whole).into());
        }
        renew(&mut self.things, things);
        renew(&mut self.speech, moment.talk.speech(knowledge));
    }
}

impl Press {
    pub fn note_change(&mut self, is_urgent: bool) {
        *self.change.get_or_insert_default() |= is_urgent;
    }

    pub fn due(&self) -> Option<Instant> {
        self.change.map(|_| self.next.map_or_else(|| Instant::now() - SHORTEST_GAP, |own| own.0))
    }

    pub fn post(&mut self, desk: &Desk) {
        let (start, run) = (Instant::now(), desk.show.run());
        let mut is_report = self.change.take() == Some(true) || self.next.is_none_or(|own| own.1 <= start);
        let has_jumped = std::mem::replace(&mut self.jumps, desk.show.jumps) != desk.show.jumps;
        let key = (run.scenario().hash(), watching::rebake_count(run));
        if self.edition.take_if(|own| own.key != key || (has_jumped && key.1 > 0)).is_some() || has_jumped {
            self.views.clear();
            is_report = true;
        }
        let edition = self.edition.get_or_insert_with(|| Edition {
            key,
            plan: watching::plan(run).into(),
            playbook: watching::playbook(run).into(),
        });

        let mut old = std::mem::take(&mut self.views);
        for viewpoint in desk.clients.values().map(|client| viewpoint(desk, client)) {
            self.views.entry(viewpoint).or_insert_with(|| {
                let mut view = old.remove(&viewpoint).unwrap_or_else(|| {
                    self.epochs += 1;
                    View { epoch: self.epochs, ..View::default() }
                });
                let (moment, is_report) = (desk.show.moment(), is_report || view.plan.is_none());
                Knowledge::with(run, viewpoint, |own| {
                    view.update(moment, own, &edition.plan, &mut self.poses, is_report)
                });
                view
            });
        }

        let has_trainer = desk.clients.values().any(|own| own.seat == Seat::Trainer);
        let report = (is_report && has_trainer)
            .then(|| (Arc::new(standing::desk(desk)), Arc::new(desk.show.branch().story.lines())));
        for client in desk.clients.values() {
            let viewpoint = viewpoint(desk, client);
            client.post.send_modify(|own| {
                (own.view, own.clock) = (self.views[&viewpoint].clone(), Some(standing::clock(desk)));
                let looker = if let Viewpoint::Actor { actor } = viewpoint { Some(actor) } else { client.inspected };
                own.outlook = looker.and_then(|id| watching::outlook(watching::actor(run, id)?)).map(Arc::new);
                match (client.seat, &report) {
                    (Seat::Trainer, Some((standing, story))) => {
                        (own.playbook, own.desk, own.story) =
                            (Some(edition.playbook.clone()), Some(standing.clone()), story.clone());
                        let inspected = client.inspected.and_then(|id| run.thing(watching::id(id)));
                        own.dossier = inspected.map(|thing| watching::dossier(thing).into());
                    }
                    (Seat::Player { actor }, _) if is_report => own.part = Some(part(desk, actor).into()),
                    _ => {}
                }
            });
        }

        let bytes = self.views.values().map(|own| own.frame.len()).max().unwrap_or_default();
        // However much is asked for, the run keeps most of the time.
        let gap =
            Duration::from_secs_f64(bytes as f64 / MOST_FRAME_BYTES_PER_S).max(start.elapsed() * 4).max(SHORTEST_GAP);
        let report_at = self.next.filter(|_| !is_report).map_or(start + REPORT_GAP.max(gap * 4), |own| own.1);
        self.next = Some((start + gap, report_at));
    }
}

fn part(Desk { show, .. }: &Desk, actor: u32) -> Part {
    let Some(played) = show.played(actor) else {
        let name = show.players().find(|own| own.0 == actor).map_or("", |own| own.1).to_owned();
        let (doing, (role, goals, news)) =
            (format!("{name} is not in the run that is being shown."), Default::default());
        return Part { actor, name, role, doing, goals, news };
    };
    Part { news: show.moment().talk.news(actor), ..watching::part(played) }
}
