//! Carries out what a scene or a trainer directs.

use base::{Stream, Thing, Vec2, Vec3};
use nav::Body;
use program::{Bidding, Call, Cue, Direction, Happening, KindId, Prompt, Teller, Value};
use world::Utterance;

use super::Scripts;
use crate::Desk;
use crate::lens::{self, Lens};

const MOST_AT_ONCE: usize = 1000;
const MOST_PER_M2: f32 = 4.0;
/// In a whole run, so that a cycle cannot create them until there is no memory left.
const MOST_THINGS: usize = 2_000_000;

impl Scripts {
    /// `walk` is the one whose scene has the direction. Returns what is left for the director to do.
    pub fn carry_out(
        &mut self,
        desk: &mut Desk,
        direction: &Direction,
        instance: u32,
        walk: Option<u32>,
    ) -> Option<Prompt> {
        let (program, setting) = (desk.setting.program, desk.setting);
        // Its script may have been stopped by an earlier direction.
        let (scene, hops) =
            walk.map_or(Some((None, 0)), |own| self.walks.get(&own).map(|own| (Some(own.scene), own.hops)))?;
        let is_awaited = |scene| program.scenes[scene].edges.iter().any(|edge| matches!(edge.cue, Cue::On { .. }));
        let (by, waiting) =
            (scene.map_or(Teller::Trainer, Teller::Scene), walk.filter(|_| scene.is_some_and(is_awaited)));
        let own = self.instances.get_mut(&instance)?;
        let (lens, mut locals) =
            (Lens::new(desk.truth.view(setting), &own.names), lens::locals(program, own.script, &own.names));
        let eval = lens.eval(None).drawing_from(&mut own.random);
        match direction {
            Direction::Tell { whom, goal, args, is_urgent, .. } => {
                let actors = eval.things_addressed(whom, &mut locals);
                let mut call = |actor| Call {
                    goal: *goal,
                    args: lens.eval(Some(actor)).drawing_from(&mut own.random).values(args, &mut locals),
                };
                let calls: Vec<(Thing, Call)> = actors.into_iter().map(|actor| (actor, call(actor))).collect();
                for (actor, call) in calls {
                    self.assign(desk, actor, &call, waiting);
                    desk.told.push((actor, Bidding::Pursue { call, by, is_urgent: *is_urgent }));
                }
            }
            Direction::Order { whom, text } => {
                let (audience, names) = (eval.things_addressed(whom, &mut locals), own.names.clone());
                self.expect(waiting, audience.len());
                let order = Utterance { text: text.clone(), by, audience, is_to_all: false, names, walk: waiting };
                desk.truth.news.orders.push(order);
            }
            Direction::Cast(whom, casting) => {
                desk.told.extend(
                    eval.things_addressed(whom, &mut locals).into_iter().map(|own| (own, Bidding::Act(*casting))),
                );
            }
            Direction::Make(effect) => {
                let mut changes = Vec::new();
                eval.changes(std::slice::from_ref(effect), &mut locals, &mut changes);
                changes.into_iter().for_each(|change| desk.truth.apply(setting, change, None));
            }
            Direction::Move { thing, to } => {
                let things = eval.things_addressed(thing, &mut locals);
                let to = to.as_ref().map(|to| eval.value(to, &mut locals).thing());
                for thing in things {
                    match to {
                        None => desk.truth.take_away(setting, thing),
                        Some(_) if desk.truth.body_of(thing).is_some() => {}
                        Some(to) => {
                            let at = to.and_then(|to| spot_at(desk, to, &mut own.random));
                            at.into_iter().for_each(|at| desk.truth.put(setting, thing, at));
                        }
                    }
                }
            }
            Direction::Create { kind, count, place, name } => {
                let place = place.as_ref().and_then(|place| eval.value(place, &mut locals).thing());
                let count = eval.value(count, &mut locals).number().unwrap_or_default().round() as usize;
                let things = create(desk, *kind, count, place, &mut own.random);
                own.names.extend(name.clone().map(|name| (name, things.into_iter().map(Value::Thing).collect())));
            }
            Direction::Let(name, term) => {
                let value = eval.value(term, &mut locals);
                own.names.insert(name.clone(), vec![value]);
            }
            Direction::Run(call) => {
                let given = eval.given(call, &mut locals);
                let child = self.start(desk, call.script, given, walk, hops + 1);
                let tasks = &mut self.walks.get_mut(&walk?)?.tasks;
                match child {
                    Some(child) => tasks.scripts.push(child),
                    None => tasks.count(false),
                }
            }
            Direction::Prompt(prompting) => return Some(eval.prompt(prompting, &mut locals)),
        }
        None
    }
}

fn spot_at(desk: &Desk, thing: Thing, random: &mut Stream) -> Option<Vec3> {
    let mesh = desk.setting.ground.walker_mesh();
    mesh.patch(Some(thing), mesh.regions()).spot(random).or(desk.truth.position(thing))
}

fn create(desk: &mut Desk, kind: KindId, count: usize, place: Option<Thing>, random: &mut Stream) -> Vec<Thing> {
    let (setting, ontology) = (desk.setting, &desk.setting.program.ontology);
    let (own, is_actor) = (&ontology.kinds[kind], ontology.is_a(kind, ontology.core.actor));
    let is_there = |body: &&Body| {
        body.is_present && place.is_some_and(|place| is_actor && setting.ground.contains(place, body.at))
    };
    let mut others: Vec<Vec3> = desk.truth.bodies().iter().filter(is_there).map(|body| body.at).collect();
    let room_for = |place| setting.ground.area(place).map_or(0, |area| (area.size_m2 * MOST_PER_M2).ceil() as usize);
    let refusal = match place {
        _ if count > MOST_AT_ONCE => Some(format!("no more than {MOST_AT_ONCE} are made at once")),
        _ if desk.truth.facts.members(ontology.core.thing).len() + count > MOST_THINGS => {
            Some(format!("a run has {MOST_THINGS} things at most"))
        }
        None if is_actor => Some("there is no such place".to_owned()),
        Some(place) if is_actor && others.len() + count > room_for(place) => Some(format!(
            "{} has room for {} more",
            desk.truth.name(place),
            room_for(place).saturating_sub(others.len())
        )),
        _ => None,
    };
    if let Some(cause) = refusal {
        desk.truth.report(
            None,
            Happening::Refused(format!("create {}: {cause}", base::spelling::with_article(&own.words())).into()),
        );
        return Vec::new();
    }
    let create_one = |_| {
        let at = place.and_then(|place| spot_at(desk, place, random));
        let thing = desk.truth.create(setting, kind, at, desk.seed);
        if let Some((place, at)) = place.zip(at).filter(|_| is_actor) {
            let at = roomiest(desk, thing, place, &others, random).unwrap_or(at);
            let facing = Vec2::from_angle(random.between(0.0, std::f32::consts::TAU));
            desk.truth.embody(setting, thing, Body::new(at, facing, random.bits()));
            others.push(at);
        }
        desk.truth.follow_rules(setting, thing, 0.0);
        let room = desk.truth.position(thing).and_then(|at| setting.ground.room_at(at));
        desk.truth.report(None, Happening::Created(thing, room));
        thing
    };
    (0..count).map(create_one).collect()
}

/// The first of some spots in `place` that is clear of `others`, or else the clearest.
fn roomiest(desk: &Desk, actor: Thing, place: Thing, others: &[Vec3], random: &mut Stream) -> Option<Vec3> {
    const TRIES: usize = 24;
    const ROOM_M: f32 = 0.3;
    let (setting, ground) = (desk.setting, desk.setting.ground);
    let build =
        world::build(&setting.program.ontology.core, ground.walker(), |own| desk.truth.quality(setting, actor, own));
    let mesh = ground.mesh(&build);
    let (floor, wanted_m) = (mesh.patch(Some(place), mesh.regions()), build.length_m + ROOM_M);
    let clearance_m = |at: &Vec3| {
        let to_gates_m = 2.0 * ground.walls().clearance_m(*at, |_| true) + ROOM_M;
        others.iter().map(|other| other.distance(*at)).fold(wanted_m.min(to_gates_m), f32::min)
    };
    (0..TRIES).filter_map(|_| floor.spot(random)).min_by_key(|at| std::cmp::Reverse(clearance_m(at).to_bits()))
}
