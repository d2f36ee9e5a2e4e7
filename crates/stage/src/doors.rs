//! Doors that shut themselves, and the rule that no door shuts on anyone.

use std::collections::BTreeMap;

use base::{STEP_S, Segment, Thing, Tick};
use nav::Neighbours;
use program::Value;
use serde::{Deserialize, Serialize};
use world::{Input, World};

const UPDATE_TICKS: u32 = 5;
/// Someone this near holds a door that would shut itself.
const HOLDING_M: f32 = 0.8;

/// When each such door that is open was last held.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Closers(BTreeMap<Thing, Tick>);

impl Closers {
    pub fn is_sound(&self, world: World) -> bool {
        self.0.keys().all(|&door| world.setting.ground.gate(door).is_some())
    }

    pub fn update(&mut self, world: World, crowd: &Neighbours, inputs: &mut Vec<Input>) {
        let (World { setting, truth }, core) = (world, &world.setting.program.ontology.core);
        if !truth.now().0.is_multiple_of(UPDATE_TICKS) {
            return;
        }
        self.0.retain(|&door, _| !truth.is_shut(door));
        for (door, _) in setting.ground.gates().filter(|&(door, gate)| !truth.is_shut(door) && gate.lift.is_none()) {
            let Some(after_s) = truth.quality(setting, door, core.closes_after).number() else { continue };
            let held = self.0.entry(door).or_insert(truth.now());
            if is_blocked(world, crowd, door, HOLDING_M) {
                *held = truth.now();
            } else if truth.now() >= held.after(after_s) {
                inputs.push(Input::Set { thing: door, quality: core.open, value: Value::Flag(false) });
            }
        }
    }
}

/// Whether someone will be within `margin_m` of the doorway once this step's moves are made, or it is between a
/// handler and its load.
pub(crate) fn is_blocked(world: World, crowd: &Neighbours, door: Thing, margin_m: f32) -> bool {
    const LONGEST_REACH_M: f32 = 4.0;
    let (Some(gate), bodies) = (world.setting.ground.gate(door), world.truth.bodies()) else { return false };
    let next = |body: usize| bodies[body].at.truncate() + bodies[body].velocity * STEP_S;
    let mut is_blocked = false;
    crowd.each_within(gate.line.middle().extend(gate.z), gate.line.length() / 2.0 + LONGEST_REACH_M, |slot| {
        let body = crowd.ids()[slot] as usize;
        let footprint = nav::Footprint { centre: next(body).extend(gate.z), ..bodies[body].footprint() };
        let to_load = world.truth.load_of(body).map(|load| Segment::new(next(body), next(load)));
        // Round a corner, the line between the two passes through the wall.
        let rooms = |load: usize| [body, load].map(|own| world.setting.ground.room_at(bodies[own].at));
        let is_parted = |[own, other]: [Option<Thing>; 2]| {
            own != other && [own, other].iter().all(|room| room.is_some_and(|room| gate.rooms.contains(&room)))
        };
        is_blocked |= world.truth.load_of(body).map(rooms).is_some_and(is_parted);
        is_blocked |= gate.leaves.iter().any(|&leaf| {
            footprint.approach(footprint.nearest_on(leaf)).1 < margin_m
                || to_load.is_some_and(|line| leaf.crosses(line))
        });
    });
    is_blocked
}
