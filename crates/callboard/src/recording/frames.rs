//! Frames as they are stored: whole centimetres and degrees, each frame by its differences from the one before.

use base::{Vec2, Vec3};
use formats::recording::{self as file, pack, unpack};
use serde::{Deserialize, Serialize};

use crate::Value;

/// For each actor: `x`, `y`, `z`, its compass bearing, and 1 if it is on the stage.
pub(super) const POSE: usize = 5;
pub(super) const UNITS_PER_M: f32 = 100.0;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Stored {
    pub step: u32,
    pub poses: Vec<i32>,
    /// What has changed since the frame before: a thing, a quality and its value; a prop and where it is.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub qualities: Vec<(u32, String, Value)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub props: Vec<(u32, Option<[i32; 3]>)>,
}

pub(super) fn spot(at: Vec3) -> [i32; 3] {
    at.to_array().map(|own| (own * UNITS_PER_M).round() as i32)
}

pub(super) fn pose((at, facing, is_present): (Vec3, Vec2, bool)) -> [i32; POSE] {
    let [x, y, z] = spot(at);
    [x, y, z, base::bearing_of(facing).round() as i32, is_present.into()]
}

/// The last that each actor had. Most have not moved since, and need not be rounded again.
#[derive(Default)]
pub(super) struct Poses {
    exact: Vec<(Vec3, Vec2, bool)>,
    rounded: Vec<[i32; POSE]>,
}

impl Poses {
    pub fn update(&mut self, exact: Vec<(Vec3, Vec2, bool)>) -> Vec<i32> {
        self.rounded.resize(exact.len(), [0; POSE]);
        for (index, &own) in exact.iter().enumerate().filter(|&(index, own)| self.exact.get(index) != Some(own)) {
            self.rounded[index] = pose(own);
        }
        self.exact = exact;
        self.rounded.as_flattened().to_vec()
    }
}

/// `None` if there are none.
pub(super) fn write(mut frames: Vec<Stored>) -> Option<file::Frames> {
    for index in (1..frames.len()).rev() {
        let (earlier, later) = frames.split_at_mut(index);
        later[0]
            .poses
            .iter_mut()
            .zip(&earlier[index - 1].poses)
            .for_each(|(own, before)| *own = own.wrapping_sub(*before));
    }
    let (first_step, step) = (frames.first()?.step, frames.last()?.step);
    Some(file::Frames {
        step,
        first_step,
        packed: pack(&rmp_serde::to_vec_named(&frames).expect("frames are plain data")),
    })
}

/// `None` if they are damaged.
pub(super) fn read(row: &file::Frames) -> Option<Vec<Stored>> {
    let mut frames: Vec<Stored> = rmp_serde::from_slice(&unpack(&row.packed)?).ok()?;
    for index in 1..frames.len() {
        let (earlier, later) = frames.split_at_mut(index);
        later[0]
            .poses
            .iter_mut()
            .zip(&earlier[index - 1].poses)
            .for_each(|(own, before)| *own = own.wrapping_add(*before));
    }
    Some(frames)
}
