//! How one actor's map differs from the mesh that all share.

use base::{Thing, Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::footprint::Footprint;
use crate::mesh::Region;
use crate::walls::Walls;

/// Nobody sees further than this.
pub const SIGHT_M: f32 = 20.0;

pub type Rooms = SmallVec<[Thing; 12]>;

/// Two actors with equal charts and one destination share a search.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chart {
    /// The rooms that it knows, in order. `None` for them all.
    pub known: Option<Rooms>,
    /// Gates that it cannot pass, and areas that it does not enter.
    pub barred: SmallVec<[Thing; 4]>,
    /// Areas, each with what it multiplies the cost of a metre by.
    pub weights: SmallVec<[(Thing, f32); 4]>,
    /// Gates and lifts, each with the metres that it would walk to avoid it.
    pub tolls: SmallVec<[(Thing, f32); 2]>,
    /// Areas, each with the direction that it may not go against.
    pub one_ways: Vec<(Thing, Vec2)>,
    pub obstacles: Vec<Footprint>,
    /// The hand on which it would rather keep an obstacle.
    pub keeps_left: bool,
    /// Where those are whose sight it stays out of.
    pub watchers: Vec<Vec3>,
}

/// What crossing one region means to one actor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Terms {
    pub rate: f32,
    pub one_way: Option<Vec2>,
}

impl Terms {
    /// Going across the direction is allowed, or no door at the side could be reached.
    #[inline]
    pub fn allows(self, step: Vec2) -> bool {
        const SLACK_M: f32 = 0.3;
        self.one_way.is_none_or(|direction| step.dot(direction) > -SLACK_M)
    }
}

impl Chart {
    /// A metre of a place to avoid costs as much as this many of any other.
    pub const SHUNNED: f32 = 20.0;

    pub(crate) fn may_enter(&self, region: &Region) -> bool {
        let is_known = |room| self.known.as_ref().is_none_or(|known| known.binary_search(&room).is_ok());
        region.room.is_some_and(is_known) && !self.barred.iter().any(|&area| region.is_in(area))
    }

    #[inline]
    pub(crate) fn terms(&self, region: &Region) -> Terms {
        let weights = self.weights.iter().filter(|&&(area, _)| region.is_in(area));
        let one_way = self.one_ways.iter().find(|&&(area, _)| region.is_in(area)).map(|&(_, direction)| direction);
        Terms { rate: weights.fold(region.rate, |rate, &(_, weight)| rate * weight), one_way }
    }

    pub fn toll_m(&self, thing: Thing) -> f32 {
        self.tolls.iter().filter(|toll| toll.0 == thing).map(|toll| toll.1).sum()
    }

    /// Doors are taken to be open, since anyone might open one.
    pub fn is_watched(&self, walls: &Walls, at: Vec3) -> bool {
        self.watchers.iter().any(|&eye| eye.distance(at) <= SIGHT_M && walls.is_in_sight(eye, at, |_| false))
    }

    /// No metre costs less than this share of what it costs on the shared mesh.
    pub(crate) fn least_weight(&self) -> f32 {
        self.weights.iter().map(|&(_, weight)| weight.min(1.0)).product()
    }

    /// Whether it differs in things that move, which nobody else will have seen in quite the same place.
    pub(crate) fn is_fleeting(&self) -> bool {
        !self.obstacles.is_empty() || !self.watchers.is_empty()
    }
}
