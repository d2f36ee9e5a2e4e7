//! Each actor's way between two steps. One that the stage moves is interpolated. One that the game moves is carried on from
//! where the game last had it, by each step's velocity for its share of the frame, so it goes the same way at any frame rate.

use base::{Vec2, Vec3};
use program::Value;

use super::{Face, Gait, Pose, Posture};
use crate::{Actor, Axes, Input, Simulation, Status};

/// No body goes so far in a step.
const LEAP_M: f32 = 2.0;
const STANDING_MPS: f32 = 0.1;
/// A turn of the head takes about this many steps.
const GLANCE_STEPS: f32 = 4.0;

#[derive(Default)]
pub(super) struct Tracks {
    /// By body.
    all: Vec<Track>,
    /// In order of body.
    held: Vec<Held>,
    is_live: bool,
}

#[derive(Clone, Copy)]
struct Sample {
    at: Vec3,
    facing: Vec2,
    gaze: Vec2,
}

struct Track {
    /// Before the last step, and after it.
    from: Sample,
    to: Sample,
    /// All of it that changes only with a step.
    pose: Pose,
}

/// A body that the game moves.
struct Held {
    body: usize,
    reported: Vec3,
    /// How far it is to go from there. The two are kept apart, since a frame's share may be lost in a position's rounding.
    stride: Vec3,
    was_present: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Times {
    /// The share of the last step that is still to come.
    pub behind: f64,
    /// Of the frame.
    pub seconds: f64,
    pub simulated_s: f64,
}

impl Held {
    fn new(run: &Simulation, body: usize) -> Self {
        let own = &run.state.truth.bodies()[body];
        Self { body, reported: own.at, stride: Vec3::ZERO, was_present: own.is_present }
    }

    fn at(&self) -> Vec3 {
        self.reported + self.stride
    }
}

impl Tracks {
    pub fn report(&mut self, run: &Simulation, body: usize, at: Vec3) {
        // Where the game moves all, each is at its own index.
        let found = match self.held.get(body) {
            Some(own) if own.body == body => Ok(body),
            _ => self.held.binary_search_by_key(&body, |own| own.body),
        };
        let index = found.inspect_err(|&index| self.held.insert(index, Held::new(run, body))).unwrap_or_else(|own| own);
        if run.state.truth.bodies()[body].is_present {
            self.held[index].reported = at;
        }
    }

    /// Begins a frame.
    pub fn open(&mut self, run: &Simulation, is_reset: bool, is_live: bool) {
        self.is_live = is_live;
        self.all.iter_mut().for_each(|own| own.pose.is_placed = is_reset);
        self.held.iter_mut().for_each(|own| own.stride = Vec3::ZERO);
        self.take_up(run);
        if self.all.len() < run.actors().len() {
            let looks = Looks::of(run);
            self.all.extend(run.actors().skip(self.all.len()).map(|own| looks.track(own)));
        }
    }

    /// Brings the list of those that the game moves up to date.
    fn take_up(&mut self, run: &Simulation) {
        let (hosting, actors) = (&run.state.hosting, run.state.truth.actors());
        let is_any = self.is_live && hosting.moves_any();
        let wanted = (0..if is_any { actors.len() } else { 0 }).filter(|&body| hosting.moves(actors[body]));
        if !wanted.clone().eq(self.held.iter().map(|own| own.body)) {
            let mut old = std::mem::take(&mut self.held).into_iter().peekable();
            for body in wanted {
                while old.next_if(|own| own.body < body).is_some() {}
                self.held.push(old.next_if(|own| own.body == body).unwrap_or_else(|| Held::new(run, body)));
            }
        }
    }

    /// Lets so much of a step's time pass.
    pub fn glide(&mut self, run: &Simulation, seconds: f64) {
        for held in self.held.iter_mut().filter(|_| seconds > 0.0) {
            let (body, mind) = (&run.state.truth.bodies()[held.body], &run.state.minds[held.body]);
            // A player does not step aside for others unless the player chooses to.
            let is_free =
                || mind.profile().is_played() && mind.drive().aim.is_none() && !self.all[held.body].pose.is_pushed;
            if (body.velocity != Vec2::ZERO || body.leap.is_some()) && !is_free() {
                held.stride += body.velocity.extend(body.climb_mps()) * seconds as f32;
            }
        }
    }

    /// Before a step.
    pub fn send_moves(&self, run: &mut Simulation) {
        for held in &self.held {
            let (actor, body) = (run.state.truth.actors()[held.body], &run.state.truth.bodies()[held.body]);
            if body.is_present && body.at != held.at() {
                drop(run.send(Input::Move(crate::ThingId(actor), run.scenario.0.outward(held.at()))));
            }
        }
    }

    /// After it. The run keeps a body on its floor, and may have put it somewhere else altogether.
    pub fn follow(&mut self, run: &Simulation) {
        const ROUNDING_M: f32 = 0.01;
        if self.all.len() < run.actors().len() {
            let looks = Looks::of(run);
            self.all.extend(run.actors().skip(self.all.len()).map(|own| looks.track(own)));
            self.take_up(run);
        }
        for held in &mut self.held {
            let body = &run.state.truth.bodies()[held.body];
            if body.is_present && (!held.was_present || (body.at - held.at()).truncate().length() > ROUNDING_M) {
                (*held, self.all[held.body].pose.is_placed) = (Held::new(run, held.body), true);
            }
            (held.stride.z, held.was_present) = (body.at.z - held.reported.z, body.is_present);
        }
    }

    /// Reads everyone after a step. `has_walked` is false if many have passed since the last frame.
    pub fn sample(&mut self, run: &Simulation, has_walked: bool) {
        let looks = Looks::of(run);
        for (actor, track) in run.actors().zip(&mut self.all) {
            if !actor.is_present() && !track.pose.is_present {
                track.pose.status = actor.status();
                continue;
            }
            let Track { mut to, pose, .. } = looks.track(actor);
            let has_leapt = !track.pose.is_present || track.to.at.distance_squared(to.at) > LEAP_M * LEAP_M;
            let is_hosted = self.is_live && run.state.hosting.moves(pose.actor.0);
            let is_placed = if is_hosted { !has_walked && !actor.is_played() } else { has_leapt };
            to.gaze = if has_leapt { to.gaze } else { turned(track.to.gaze, to.gaze, 2.0 / GLANCE_STEPS) };
            let is_at_will = is_hosted && actor.is_played() && actor.mind().drive().aim.is_none();
            let is_going = track.to.at.distance(to.at) > STANDING_MPS * run.step_s() as f32;
            let gait = if !is_at_will {
                pose.gait
            } else if is_going {
                Gait::Steady
            } else {
                Gait::Standing
            };
            let pose = Pose { gait, is_placed: track.pose.is_placed || is_placed, ..pose };
            *track = Track { from: if has_leapt { to } else { track.to }, to, pose };
        }
        for (pusher, load) in run.state.truth.pairs() {
            self.all[pusher].pose.is_pushing = true;
            (self.all[load].pose.is_pushed, self.all[load].pose.gait) = (true, Gait::Standing);
        }
    }

    /// Ends a frame.
    pub fn pose(&mut self, run: &Simulation, axes: Axes, times: Times, poses: &mut Vec<Pose>) {
        let (scenario, share) = (&*run.scenario.0, 1.0 - times.behind as f32);
        let per_s = if times.seconds > 0.0 { 1.0 / times.seconds } else { 0.0 };
        let steps_per_s = times.simulated_s * per_s / run.step_s();
        let place = |at: Vec3| axes.to_host(scenario.outward(at));
        let speed = |offset: Vec3, times: f64| axes.span(offset.as_dvec3() * times).as_vec3().to_array();
        let way = |from, to| axes.turn(turned(from, to, share).extend(0.0).as_dvec3()).as_vec3().to_array();
        poses.clear();
        poses.extend(self.all.iter().map(|&Track { from, to, pose }| Pose {
            position: place(to.at + (from.at - to.at) * times.behind as f32),
            velocity: speed(to.at - from.at, if pose.is_present { steps_per_s } else { 0.0 }),
            facing: way(from.facing, to.facing),
            gaze: way(from.gaze, to.gaze),
            ..pose
        }));
        for held in &mut self.held {
            let pose = &mut poses[held.body];
            (pose.position, pose.velocity, pose.is_host_moved) = (place(held.at()), speed(held.stride, per_s), true);
            if pose.is_placed {
                held.reported = held.at();
            }
        }
    }
}

/// Part of the way from one unit vector to another.
#[inline]
fn turned(from: Vec2, to: Vec2, share: f32) -> Vec2 {
    if from == to || share >= 1.0 { to } else { from.lerp(to, share).normalize_or(to) }
}

/// How a run's words stand for what an animator is given.
struct Looks<'a> {
    context: mind::Context<'a>,
    /// `gait`, `face` and `posture`, each with the values of its variants.
    choices: [(Option<program::QualityId>, [Option<Value>; 8]); 3],
    seated: Option<program::QualityId>,
}

impl<'a> Looks<'a> {
    fn of(run: &'a Simulation) -> Self {
        fn words<T: Copy>(run: &Simulation, all: &[T], name: fn(T) -> &'static str) -> [Option<Value>; 8] {
            std::array::from_fn(|index| run.state.truth.words.find(name(*all.get(index)?)).map(Value::Word))
        }
        let ontology = &run.scenario.0.program.ontology;
        let choices = [
            (Some(ontology.core.gait), words(run, Gait::ALL, Gait::name)),
            (ontology.quality_named("face"), words(run, Face::ALL, Face::name)),
            (ontology.quality_named("posture"), words(run, Posture::ALL, Posture::name)),
        ];
        Self { context: run.context(), choices, seated: ontology.quality_named("seated") }
    }

    /// Of one who has just been placed.
    #[inline]
    fn track(&self, actor: Actor) -> Track {
        let (body, facts, ontology) = (actor.body(), &actor.run.state.truth.facts, &self.context.program.ontology);
        let value = |quality: Option<_>| quality.map(|own| facts.quality(ontology, actor.id().0, own));
        let [gait, face, posture] = self.choices.each_ref().map(|(quality, words)| {
            value(*quality).and_then(|value| words.iter().position(|own| *own == Some(value))).unwrap_or_default()
        });
        let spot = actor.mind().gaze(&self.context, || actor.stance());
        let gaze = spot.map_or(body.facing, |(_, spot)| (spot - body.at).truncate().normalize_or(body.facing));
        let (sample, status): (_, Status) = (Sample { at: body.at, facing: body.facing, gaze }, actor.status());
        let pose = Pose {
            actor: actor.id(),
            position: [0.0; 3],
            velocity: [0.0; 3],
            facing: [0.0; 3],
            gaze: [0.0; 3],
            gait: if body.velocity.length_squared() < STANDING_MPS * STANDING_MPS {
                Gait::Standing
            } else {
                Gait::ALL[gait]
            },
            face: Face::ALL[face],
            posture: Posture::ALL[posture],
            status,
            is_present: body.is_present,
            is_placed: true,
            is_host_moved: false,
            is_seated: value(self.seated).is_some_and(Value::is_yes),
            is_pushing: false,
            is_pushed: false,
        };
        Track { from: sample, to: sample, pose }
    }
}
