//! Plays a recorded run again, and notes what a debrief tells of.

use std::collections::{BTreeMap, BTreeSet};

use base::{DVec3, Polygon, Vec2, Vec3};
use callboard::{Actor, Options, Recording, Simulation, Status, Thing, Value};
use formats::picture::{Fill, Picture, Trail};

use crate::{Failure, Timeline, extend_trail, headline, provenance};

const SAMPLE_S: f64 = 0.5;
/// Beyond one of these a room is untenable: the smoke in which one sees 10 m, and limits that fire engineers often use.
const LIMITS: [(&str, f32, &str); 3] =
    [("smoke", 0.3, "smoke"), ("air temperature", 60.0, "heat"), ("carbon monoxide", 1400.0, "carbon monoxide")];
/// So many, not yet safe and all but still, in a square of this side are congestion.
const CROWD: (usize, f32) = (3, 1.5);
const STILL_M_PER_S: f32 = 0.3;
const MOST_MISHAPS: usize = 25;

pub struct Review {
    pub file: String,
    /// At its end.
    pub run: Simulation,
    /// It ends as the recorded one did.
    pub is_faithful: bool,
    pub story: String,
    /// The trainer's, each with its time.
    pub inputs: Vec<(f64, String)>,
    pub alarm_s: Option<f64>,
    /// When each objective was met or missed, by its title.
    pub decided_s: BTreeMap<String, f64>,
    /// By actor.
    pub people: Vec<Person>,
    pub rooms: Vec<Room>,
    pub mishaps: Vec<Mishap>,
    pub picture: String,
}

/// Times are from the alarm, or from the start if none sounds, until they are safe or incapacitated.
#[derive(Clone, Default)]
pub struct Person {
    pub waiting_s: f64,
    pub preparing_s: f64,
    pub moving_s: f64,
    trail: Vec<Vec3>,
}

pub struct Room {
    thing: base::Thing,
    pub name: String,
    /// When, and by what.
    pub untenable: Option<(f64, &'static str)>,
    pub last_occupied_s: Option<f64>,
}

pub struct Mishap {
    pub time_s: f64,
    pub text: String,
    /// In the actor's own words.
    pub why: String,
}

pub fn number(thing: &Thing, quality: &str) -> Option<f32> {
    if let Some(Value::Number(own)) = thing.quality(quality) { Some(own) } else { None }
}

/// What those who are still inside are about, the ones with most in hand first.
fn doings(run: &Simulation) -> String {
    const MOST: usize = 4;
    const MOST_ASKED: usize = 200;
    let inside = run.actors().filter(|own| own.is_present() && own.status() == Status::Inside).take(MOST_ASKED);
    let mut whys: Vec<_> = inside.map(|own| own.why()).collect();
    whys.sort_by_key(|own| std::cmp::Reverse(own.links.len()));
    whys.iter().take(MOST).map(|own| own.summary.as_str()).collect::<Vec<_>>().join(" ")
}

/// They give the same reason.
fn is_alike(one: &str, other: &str) -> bool {
    one.split_once(": ").is_some_and(|(_, reason)| other.ends_with(reason))
}

fn is_alarm_sounding(run: &Simulation) -> bool {
    run.things().any(|own| own.kind().ends_with("Alarm") && own.quality("sounding") == Some(Value::Flag(true)))
}

#[derive(Default)]
struct Watch {
    origin: DVec3,
    inputs: Vec<(f64, String)>,
    alarm_s: Option<f64>,
    decided_s: BTreeMap<String, f64>,
    people: Vec<Person>,
    rooms: Vec<Room>,
    mishaps: Vec<Mishap>,
    fallen: BTreeSet<usize>,
    /// The seconds of congestion, by height in metres and by square.
    crowds_s: BTreeMap<[i32; 3], f64>,
    /// The most smoke that there has been in all, and the plan as it was then.
    worst: Option<(f32, Picture)>,
}

impl Review {
    pub fn of(recording: &Recording, file: String) -> Result<Self, Failure> {
        let mut run = recording.resume(recording.start_s(), Options::default())?;
        let (mut watch, mut timeline, mut story) = (Watch::new(&run), Timeline::new(run.actors().len()), String::new());
        let sample_steps = (SAMPLE_S / run.step_s()).round() as usize;
        for step in 0.. {
            let is_over = run.time_s() >= recording.end_s() - run.step_s() / 2.0;
            if step % sample_steps == 0 || is_over {
                watch.sample(&run, if is_over { 0.0 } else { SAMPLE_S });
            }
            if is_over {
                break;
            }
            recording.feed(&mut run)?;
            run.step();
            story += &timeline.update(&run);
            watch.hear(&run, recording);
        }
        let picture = watch.picture(&run);
        let Watch { inputs, alarm_s, decided_s, people, rooms, mishaps, .. } = watch;
        let is_faithful = recording.state_hash().is_none_or(|hash| hash == run.state_hash());
        story += &timeline.finish();
        Ok(Self { file, run, is_faithful, story, inputs, alarm_s, decided_s, people, rooms, mishaps, picture })
    }
}

impl Watch {
    fn new(run: &Simulation) -> Self {
        let names: Vec<&str> = run.things().map(|own| own.name()).collect();
        let rooms = run.scenario().ground().areas().filter(|own| own.1.is_room());
        let room = |thing: base::Thing| Room {
            thing,
            name: names[thing.0 as usize].to_owned(),
            untenable: None,
            last_occupied_s: None,
        };
        Self { origin: run.drawing().1.into(), rooms: rooms.map(|own| room(own.0)).collect(), ..Self::default() }
    }

    fn hear(&mut self, run: &Simulation, recording: &Recording) {
        if self.alarm_s.is_none() && is_alarm_sounding(run) {
            self.alarm_s = Some(run.time_s());
            self.people.iter_mut().for_each(|own| (own.waiting_s, own.preparing_s, own.moving_s) = (0.0, 0.0, 0.0));
        }
        for event in run.events() {
            match event.kind() {
                "choice" | "directed" | "ruled" | "reloaded" => self.inputs.push((event.time_s(), event.text())),
                "objective" => {
                    for own in run
                        .objectives()
                        .filter(|own| matches!(own.standing, callboard::Standing::Met | callboard::Standing::Missed))
                    {
                        let is_new = !self.decided_s.contains_key(own.name);
                        self.decided_s.entry(own.name.to_owned()).or_insert(event.time_s());
                        if is_new && own.standing == callboard::Standing::Missed {
                            let text = format!("Missed: {}", own.name);
                            self.mishaps.push(Mishap { time_s: event.time_s(), text, why: doings(run) });
                        }
                    }
                }
                "stranded" | "turned_back" | "goal_failed" | "refused"
                    if event.is_notable() && self.mishaps.len() < MOST_MISHAPS =>
                {
                    let text = event.text();
                    // A failure goes up through the goals that it was for.
                    if !self
                        .mishaps
                        .iter()
                        .any(|own| own.text == text || (own.time_s == event.time_s() && is_alike(&own.text, &text)))
                    {
                        let before_s = (event.time_s() - 2.0 * run.step_s()).max(0.0);
                        let why = event.actor().and_then(|actor| recording.why(actor.name(), before_s).ok());
                        self.mishaps.push(Mishap {
                            time_s: event.time_s(),
                            text,
                            why: why.map(|own| own.summary).unwrap_or_default(),
                        });
                    }
                }
                _ => {}
            }
        }
    }

    fn sample(&mut self, run: &Simulation, for_s: f64) {
        let (now_s, things): (f64, Vec<Thing>) = (run.time_s(), run.things().collect());
        let preparing: BTreeSet<String> = run.actors().flat_map(|actor| actor.performing()).collect();
        self.people.resize(run.actors().len(), Person::default());
        let (mut occupied, mut standing) = (BTreeSet::new(), BTreeMap::<[i32; 3], usize>::new());
        for (index, actor) in run.actors().enumerate().filter(|own| own.1.is_present()) {
            let (at, person) = ((DVec3::from(actor.position()) - self.origin).as_vec3(), &mut self.people[index]);
            let is_moving = person.trail.last().is_some_and(|last| last.distance(at) > STILL_M_PER_S * SAMPLE_S as f32);
            extend_trail(&mut person.trail, at);
            if actor.status() == Status::Incapacitated && self.fallen.insert(index) {
                let why = number(&actor, "smoke dose")
                    .map(|dose| format!("The dose of smoke was {dose:.2}."))
                    .unwrap_or_default();
                self.mishaps.push(Mishap { time_s: now_s, text: format!("{} is incapacitated", actor.name()), why });
            }
            if actor.status() == Status::Safe || actor.kind() == "Firefighter" {
                continue;
            }
            occupied.extend(run.scenario().ground().room_at(at));
            if actor.status() != Status::Incapacitated {
                *match is_moving {
                    true => &mut person.moving_s,
                    false if preparing.contains(&format!("preparing {}", actor.name())) => &mut person.preparing_s,
                    false => &mut person.waiting_s,
                } += for_s;
            }
            if !is_moving && actor.route().is_some() {
                *standing
                    .entry([at.z.round(), (at.x / CROWD.1).floor(), (at.y / CROWD.1).floor()].map(|own| own as i32))
                    .or_default() += 1;
            }
        }
        standing
            .into_iter()
            .filter(|own| own.1 >= CROWD.0)
            .for_each(|own| *self.crowds_s.entry(own.0).or_default() += for_s);
        let mut smoke = 0.0;
        for room in &mut self.rooms {
            let thing = &things[room.thing.0 as usize];
            let passed = || LIMITS.iter().find(|own| number(thing, own.0) > Some(own.1)).map(|own| (now_s, own.2));
            room.untenable = room.untenable.or_else(passed);
            room.last_occupied_s = occupied.contains(&room.thing).then_some(now_s).or(room.last_occupied_s);
            smoke += number(thing, "smoke").map_or(0.0, |own| own / (own + 1.0));
        }
        if smoke > self.worst.as_ref().map_or(0.0, |own| own.0) * 1.02 + 0.01 {
            self.worst = Some((smoke, run.drawing().0));
        }
    }

    fn picture(&mut self, run: &Simulation) -> String {
        const LEAST_CROWD_S: f64 = 3.0;
        let mut picture = self.worst.take().map_or_else(|| run.drawing().0, |own| own.1);
        let longest_s = self.crowds_s.values().copied().fold(0.0, f64::max);
        for (&[z, x, y], &own_s) in self.crowds_s.iter().filter(|own| *own.1 >= LEAST_CROWD_S) {
            let corners =
                [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|own| (Vec2::new(x as f32, y as f32) + own) * CROWD.1);
            let panel = picture.panel_at(z as f32);
            picture.panels[panel]
                .floors
                .push((Polygon::new([vec![corners.to_vec()]]), Fill::Crowd((own_s / longest_s) as f32)));
        }
        let trail = |(actor, person): (Actor, &mut Person)| Trail {
            name: actor.name().to_owned(),
            group: actor.kind().to_owned(),
            points: std::mem::take(&mut person.trail),
            is_safe: actor.status() == Status::Safe,
        };
        picture.trails = run.actors().zip(&mut self.people).map(trail).collect();
        Picture { title: headline(run), subtitle: provenance(run), ..picture }.to_svg()
    }
}
