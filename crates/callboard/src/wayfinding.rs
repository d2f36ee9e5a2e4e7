//! Reading how an actor is finding its way.

use nav::Target;

use crate::{Actor, Thing, ThingId};

/// What an actor's legs are doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Steering {
    /// It has no walk, and its last, if any, did not end where it was meant to.
    Idle,
    /// It is going along its route.
    Running,
    /// It is at a closed gate, or in a lift.
    Waiting,
    /// An obstacle or a crowd is in its way.
    Blocked,
    /// A reaction has taken its legs. The walk is resumed when that is over.
    Stopped,
    /// It has got to where it was going.
    Arrived,
}

/// One way that an actor knows to somewhere.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Route {
    /// From where the actor is, each point at which it bends or passes a gate, and last its end.
    pub points: Vec<[f64; 3]>,
    /// In order.
    pub gates: Vec<ThingId>,
    /// Along those points.
    pub length_m: f32,
}

impl Actor<'_> {
    /// What its legs are doing.
    pub fn steering(&self) -> Steering {
        match self.run.state.minds[self.body].steering(&self.run.scenario.0.program) {
            mind::Steering::Idle => Steering::Idle,
            mind::Steering::Running => Steering::Running,
            mind::Steering::Waiting => Steering::Waiting,
            mind::Steering::Blocked => Steering::Blocked,
            mind::Steering::Stopped => Steering::Stopped,
            mind::Steering::Arrived => Steering::Arrived,
        }
    }

    /// Its width and its length, which lies along its [`facing`](Self::facing).
    pub fn size_m(&self) -> [f32; 2] {
        [self.body().build.width_m, self.body().build.length_m]
    }

    /// What is left of the route that it is on.
    pub fn route(&self) -> Option<Route> {
        self.run.state.minds[self.body].route().map(|route| self.export(route))
    }

    /// Whether it knows where a thing is: from the start, or from having seen it and not forgotten.
    pub fn knows_where(&self, thing: Thing) -> bool {
        self.bearings(thing).is_some()
    }

    /// Up to `most` routes by different gates, by what it now believes, the one that it likes best first.
    /// Asking changes nothing in the run.
    pub fn routes_to(&self, thing: Thing, most: usize) -> Vec<Route> {
        let (ground, body) = (&self.run.scenario.0.ground, self.body());
        let Some((at, chart)) = self.bearings(thing) else { return Vec::new() };
        let target = match (ground.area(thing.thing), ground.gate(thing.thing)) {
            (Some(_), _) => Target::Into(thing.thing),
            (_, Some(_)) => Target::Through(thing.thing),
            _ => Target::Spot(at),
        };
        ground
            .routes(&body.build, body.at, &[target], &chart, most)
            .iter()
            .map(|found| self.export(&found.route))
            .collect()
    }

    /// The memory that its own map takes up.
    #[doc(hidden)]
    pub fn map_bytes(&self) -> usize {
        self.run.state.minds[self.body].map().size_bytes()
    }

    fn bearings(&self, thing: Thing) -> Option<(base::Vec3, nav::Chart)> {
        self.mind().bearings(&self.run.context(), self.stance(), thing.thing)
    }

    fn export(&self, route: &nav::Route) -> Route {
        let (at, scenario) = (self.body().at, &self.run.scenario.0);
        let points = [at].into_iter().chain(route.points()).map(|at| scenario.outward(at)).collect();
        Route { points, gates: route.gates().map(ThingId).collect(), length_m: route.length_m(at) }
    }
}
