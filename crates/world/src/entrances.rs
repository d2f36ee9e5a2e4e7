//! Actors who are off the stage until their time comes.

use base::{Tick, Vec3};

use crate::{Setting, Truth};

impl Truth {
    /// Takes off the stage each actor who has an entrance time. Only for the start of a run.
    pub fn hold_back(&mut self, setting: Setting) {
        self.particulars.bodies.shrink_to_fit();
        for body in 0..self.bodies().len() {
            let time_s =
                self.quality(setting, self.actors()[body], setting.program.ontology.core.entrance_time).number();
            if let Some(time_s) = time_s {
                self.body_mut(body).is_present = false;
                self.particulars.entrances.insert((Tick(0).after(time_s), body as u32));
            }
        }
    }

    /// The bodies whose time has come, the longest waiting first.
    pub fn entrances_due(&self) -> impl Iterator<Item = usize> {
        self.particulars.entrances.range(..=(self.now(), u32::MAX)).map(|&(_, body)| body as usize)
    }

    /// Whether it has yet to enter.
    pub fn is_awaited(&self, setting: Setting, body: usize) -> bool {
        let core = &setting.program.ontology.core;
        !self.bodies()[body].is_present
            && self.safe_at(body).is_none()
            && !self.is_removed(self.actors()[body])
            && !self.quality(setting, self.actors()[body], core.entrance_time).is_nothing()
    }

    pub fn enter(&mut self, setting: Setting, body: usize, at: Vec3) {
        let entrance = self.particulars.entrances.iter().copied().find(|&(_, own)| own as usize == body);
        entrance.map(|entrance| self.particulars.entrances.remove(&entrance));
        let own = self.body_mut(body);
        (own.at, own.towards_z, own.is_present) = (at, at.z, true);
        self.fit_body(setting, body);
        self.news.touched.push((body as u32, program::Reads::EVERYTHING));
    }
}
