//! Bakes a part of a 3D level again, in mid-run.

use std::sync::Arc;

use base::{Diagnostic, Vec3};
use nav::Rebake;

use crate::{Error, Simulation};

impl Simulation {
    pub(crate) fn rebake(&mut self, corners: [[f64; 3]; 2], triangles: &[[[f64; 3]; 3]]) -> Result<(), Diagnostic> {
        let refuse = |cause: &str| Diagnostic::error(format!("the level cannot be baked again: {cause}"));
        if !self.scenario.0.levels.is_empty() {
            return Err(refuse("it is a drawn plan").help("add and remove an Obstacle, or lock a door"));
        }
        formats::level::check_triangles(triangles)?;
        let [Some(a), Some(b)] = corners.map(|own| self.inward(own)) else {
            return Err(refuse("the box is nowhere near it"));
        };
        let origin = self.scenario.0.origin.extend(0.0);
        let inward = |own: &[[f64; 3]; 3]| own.map(|corner| (base::DVec3::from(corner) - origin).as_vec3());
        let patch = Rebake::new([Vec3::min(a, b), Vec3::max(a, b)], triangles.iter().map(inward));
        let ground = self.scenario.0.ground.rebaked(&self.original.0.ground, std::slice::from_ref(&patch));
        let ground = Arc::new(ground.map_err(|cause| refuse(&cause))?);

        // Every cache is made afresh, just as it would be if this moment were restored.
        self.state.patches.push(patch);
        let run = Self::revive(&self.original, &self.snapshot(), self.options(), Some(&ground), "");
        self.state.patches.pop();
        let mut run = run.map_err(|error| refuse(&error.to_string()))?;
        run.work.held_events = std::mem::take(&mut self.work.held_events);
        run.work.held_requests = std::mem::take(&mut self.work.held_requests);
        run.work.sent = std::mem::take(&mut self.work.sent);
        run.state.pending.push(world::Input::Rebaked);
        *self = run;
        Ok(())
    }

    /// Another, which goes on just as this one would.
    pub(crate) fn copy(&self) -> Result<Self, Error> {
        let ground = Some(&self.scenario.0.ground);
        Self::revive(&self.original, &self.snapshot(), self.options(), ground, "the run cannot be copied")
    }
}
