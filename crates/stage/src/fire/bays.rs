//! Carries smoke along corridors, from bay to bay. Gases are taken to lie as the smoke does.

use std::collections::BTreeMap;

use base::{Segment, Thing, Vec2, Vec3};
use nav::Ground;
use serde::{Deserialize, Serialize};
use world::{Input, Spread, World};

use super::air::{Air, CEILING_M, Gain};
use super::number;

/// A room is a corridor if it is at least so long, and on the whole no wider than that.
const SHORTEST_M: f32 = 12.0;
const WIDEST_M: f32 = 4.5;
const BAY_M: f32 = 4.0;
const MOST_BAYS: usize = 64;
/// The air that two bays exchange, for each metre of the corridor's width. No lintel holds it back, as at a gate.
const EXCHANGE_M2_PER_S: f32 = 1.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Bays {
    /// Of each room that smoke has reached, if it is a corridor.
    axes: BTreeMap<Thing, Option<Segment>>,
}

/// Between the two points of its floor that are farthest apart.
fn axis(ground: &Ground, room: Thing) -> Option<Segment> {
    let area = ground.area(room)?;
    let farthest = |from: Vec2| {
        let corners = ground.floor_of(room).flatten().map(Vec3::truncate);
        corners.max_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
    };
    let from = farthest(area.anchor.truncate())?;
    Some(Segment::new(from, farthest(from)?))
        .filter(|own| own.length() >= SHORTEST_M && area.size_m2 <= WIDEST_M * own.length())
}

impl Bays {
    pub fn is_sound(&self) -> bool {
        self.axes.values().flatten().all(|own| own.is_moderate() && own.length() >= SHORTEST_M)
    }

    pub fn update(&mut self, air: &Air, gains: &[Gain], for_s: f32, inputs: &mut Vec<Input>) {
        let World { setting, truth } = air.world;
        for gain in gains {
            self.axes.entry(gain.room).or_insert_with(|| axis(setting.ground, gain.room));
        }
        for (room, axis) in self.axes.iter().filter_map(|(&room, &axis)| Some((room, axis?))) {
            let mean = number(air.world, room, setting.program.ontology.core.smoke).unwrap_or_default();
            let count = ((axis.length() / BAY_M).round() as usize).min(MOST_BAYS);
            let mut spread = truth.spread(room).cloned().unwrap_or_else(|| Spread { axis, shares: vec![1.0; count] });
            spread.shares.iter_mut().for_each(|own| *own *= mean);
            for gain in gains.iter().filter(|own| own.room == room) {
                let bay = spread.bay(gain.at);
                spread.shares[bay] += gain.mean * count as f32;
            }
            mix(&mut spread.shares, EXCHANGE_M2_PER_S * for_s * count as f32 / (axis.length() * CEILING_M));
            let mean = spread.shares.iter().sum::<f32>() / count as f32;
            spread.shares.iter_mut().for_each(|own| *own /= mean);
            let spread = Some(spread).filter(|_| mean.is_normal() && !air.is_prescribed(room));
            if spread.as_ref() != truth.spread(room) {
                inputs.push(Input::Spread(room, spread.map(Box::new)));
            }
        }
    }
}

/// Each bay exchanges that share of its air with the next.
fn mix(bays: &mut [f32], share: f32) {
    let mut brought = 0.0;
    for index in 0..bays.len() {
        let passed = bays.get(index + 1).map_or(0.0, |next| share * (bays[index] - next));
        bays[index] = (bays[index] + brought - passed).max(0.0);
        brought = passed;
    }
}
