//! Keeps nodes and the run's bodies together, in both directions. No script runs for each actor.

use std::cell::Cell;

use callboard::{Input, Pose};
use godot::prelude::*;

use crate::pose::CallboardPose;
use crate::runner::{CallboardRunner, Refusal};
use crate::variants::{number, point, thing};

pub struct Body {
    node: Gd<Node3D>,
    pose: Gd<CallboardPose>,
    /// From its feet to the node's origin.
    lift: Vector3,
    scale: Vector3,
    is_moved_by_game: bool,
    is_present: Cell<Option<bool>>,
}

impl Body {
    fn is_in_scene(&self) -> bool {
        self.node.is_instance_valid() && self.node.is_inside_tree()
    }

    fn follow(&self, pose: &Pose, is_live: bool) {
        let mut shown = self.pose.clone();
        shown.bind_mut().take(pose);
        let is_left_to_game = self.is_moved_by_game && is_live && !pose.is_placed;
        if is_left_to_game || !self.is_in_scene() {
            return;
        }
        let (at, facing) = (shown.bind().position, shown.bind().facing);
        let back = Vector3::new(-facing.x, 0.0, -facing.z).try_normalized().unwrap_or(Vector3::BACK);
        let Vector3 { x, y, z } = self.scale;
        let basis = Basis::from_cols(Vector3::UP.cross(back) * x, Vector3::UP * y, back * z);
        let mut node = self.node.clone();
        node.set_global_transform(Transform3D::new(basis, at + self.lift));
        if pose.is_placed {
            node.reset_physics_interpolation();
        }
    }
}

#[godot_api(secondary)]
impl CallboardRunner {
    #[func(rename = _bind_body)]
    fn bind_body(&mut self, id: i64, node: Gd<Node3D>, pose: Gd<CallboardPose>, lift: f32, is_moved_by_game: bool) {
        let Some(id) = self.report(thing(id)) else { return };
        let (lift, scale) = (Vector3::UP * lift, node.get_global_basis().get_scale());
        self.bodies.insert(id, Body { node, pose, lift, scale, is_moved_by_game, is_present: Cell::default() });
    }

    #[func(rename = _unbind_bodies)]
    fn unbind_bodies(&mut self) {
        self.bodies.clear();
    }

    /// Returns whether each is present, for those that have come or gone.
    #[func(rename = _place_bodies)]
    fn place_bodies(&self) -> Dictionary<i64, bool> {
        let mut changed = Dictionary::new();
        let Some(runner) = self.running() else { return changed };
        for pose in runner.poses() {
            let Some(body) = self.bodies.get(&pose.actor) else { continue };
            body.follow(pose, runner.is_live());
            if body.is_present.replace(Some(pose.is_present)) != Some(pose.is_present) {
                changed.set(number(Some(pose.actor)), pose.is_present);
            }
        }
        changed
    }

    /// Who moves each is compared in every frame, since a load or the trainer may have gone back to before it was said.
    #[func(rename = _send_bodies)]
    fn send_bodies(&mut self) {
        let Some((runner, bodies)) = self.running_mut().filter(|own| own.0.is_live()) else { return };
        let mut inputs = Vec::new();
        for pose in runner.poses().iter().filter(|own| own.is_present) {
            let Some(body) = bodies.get(&pose.actor) else { continue };
            if body.is_moved_by_game != pose.is_host_moved {
                inputs.push(Input::HostMoves(pose.actor, body.is_moved_by_game));
            }
            if body.is_moved_by_game && body.is_in_scene() {
                inputs.push(Input::Move(pose.actor, point(body.node.get_global_position() - body.lift)));
            }
        }
        let refusals: Vec<_> = inputs.into_iter().filter_map(|input| runner.send(input).err()).collect();
        refusals.into_iter().for_each(|own| _ = self.report::<()>(Err(Refusal::from(own))));
    }
}
