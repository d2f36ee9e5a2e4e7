//! Where those who wait for something stand: in a line that keeps to the walls, or in a huddle. Both leave doorways free.

mod huddle;
mod trace;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use base::{Segment, Thing, Vec2, Vec3};

use crate::Ground;

/// From one spot of a line to the next.
pub const SPACING_M: f32 = 0.7;
/// What is left free round a thing, for whoever uses it, and round a doorway.
const USER_M: f32 = 1.75;
const DOORWAY_M: f32 = 0.7;
/// Things that move leave layouts behind that nobody wants.
const MOST_KEPT: usize = 512;

/// What is waited at.
#[derive(Clone, Copy, Debug)]
pub struct Head {
    pub at: Vec3,
    /// Of a way in: its width. Those who wait are on its left.
    pub entrance: Option<Segment>,
    /// Of a thing: its own size, and the way that the line is to run if that is given.
    pub radius_m: f32,
    pub bearing: Option<Vec2>,
    pub is_huddle: bool,
}

/// A cache. A longer layout begins as a shorter one does, so what has been asked before changes no answer.
#[derive(Debug, Default)]
pub struct Lines {
    /// Where the plan has things that are taken in turns.
    shunned: Vec<Vec3>,
    laid: Mutex<BTreeMap<[u32; 9], Laid>>,
}

/// How many spots were asked for, and those that were found.
type Laid = (usize, Vec<Vec3>);

impl Lines {
    pub fn new(shunned: Vec<Vec3>) -> Self {
        Self { shunned, ..Self::default() }
    }

    /// Where there is no room for so many, it is the last that there is.
    pub fn spot(&self, ground: &Ground, head: &Head, place: usize) -> Vec3 {
        let (along, bearing) = (head.entrance.map_or(Vec2::ZERO, Segment::along), head.bearing.unwrap_or_default());
        let formation = f32::from(u8::from(head.is_huddle));
        let key = [head.at.x, head.at.y, head.at.z, along.x, along.y, head.radius_m, bearing.x, bearing.y, formation];
        let mut laid = self.laid.lock().unwrap_or_else(PoisonError::into_inner);
        if laid.len() > MOST_KEPT {
            laid.clear();
        }
        let (asked, spots) = laid.entry(key.map(f32::to_bits)).or_default();
        if place >= *asked {
            let floor = Floor { ground, head, shunned: &self.shunned };
            *asked = (place + 1).next_power_of_two().max(16);
            *spots = if head.is_huddle { floor.huddle(*asked) } else { floor.line(*asked) };
        }
        spots.get(place).or(spots.last()).copied().unwrap_or(head.at)
    }
}

struct Floor<'a> {
    ground: &'a Ground,
    head: &'a Head,
    shunned: &'a [Vec3],
}

impl Floor<'_> {
    fn step(&self, from: Vec3, by: Vec2) -> Vec3 {
        self.ground.walls().stride(from, by, from.z)
    }

    /// Floor that is in front of the head.
    fn mouth(&self) -> Vec3 {
        let near = self.head.entrance.map_or(self.head.at, |line| self.step(self.head.at, line.normal() * 0.45));
        self.ground.walker_mesh().nearest(near, self.ground.walls()).unwrap_or(near)
    }

    fn gates_at(&self, at: Vec3) -> &[Thing] {
        self.ground.room_at(at).and_then(|room| self.ground.area(room)).map_or(&[], |room| &room.gates)
    }

    /// Whether someone who stood there would be in nobody's way.
    fn is_out_of_the_way(&self, at: Vec3) -> bool {
        let gates = self.gates_at(at).iter().filter_map(|&gate| self.ground.gate(gate));
        let mut ways = gates.filter(|gate| (gate.z - at.z).abs() < 1.0).map(|gate| gate.line).chain(self.head.entrance);
        let is_at_head = self.head.entrance.is_none() && at.distance(self.head.at) < self.head.radius_m + USER_M;
        !is_at_head
            && ways.all(|line| line.distance(at.truncate()) >= DOORWAY_M)
            && self.shunned.iter().all(|other| other.distance(at) >= USER_M)
    }
}
