//! Bodies that are moved other than by their steering: a player's, and one that a rebake has built over.

use base::{Thing, Vec3};

use super::Turn;

impl Turn<'_> {
    /// Its body, if it is played and has not been sent anywhere.
    pub(super) fn free_player(&self, actor: Thing) -> Option<usize> {
        let body = self.state.truth.body_of(actor)?;
        let (mind, truth) = (&self.state.minds[body], &self.state.truth);
        (mind.profile().is_played() && mind.route().is_none() && truth.handlers(body).next().is_none()).then_some(body)
    }

    /// Steering does not turn a player, who so faces the way that they go, unless the host gives their `facing`.
    pub(super) fn move_player(&mut self, body: usize, to: Vec3) {
        const LEAST_M: f32 = 0.01;
        let (setting, truth) = (self.scenario.setting(), &mut self.state.truth);
        let (stride, actor) = ((to - truth.bodies()[body].at).truncate(), truth.actors()[body]);
        if stride.length() > LEAST_M && truth.quality(setting, actor, setting.program.ontology.core.facing).is_nothing()
        {
            truth.face(body, stride);
        }
        truth.move_player(setting, body, to);
    }

    /// Nobody is left inside what has been built, or on a route that was found before it was.
    pub(super) fn find_footing(&mut self) {
        let setting = self.scenario.setting();
        for body in 0..self.state.minds.len() {
            let (actor, own) = (self.state.truth.actors()[body], self.state.truth.bodies()[body]);
            if let Some(to) = setting.ground.way_out_of_solid(own.at).filter(|_| own.leap.is_none()) {
                self.state.truth.put(setting, actor, to);
            }
            self.with_mind(body, |mind, context, _, _| mind.doubt_route(context.now));
        }
    }
}
