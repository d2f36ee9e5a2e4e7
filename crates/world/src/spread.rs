//! How what is in the air of a long room lies along it. The room's own qualities are the means.

use base::{Segment, Thing, Vec2};
use serde::{Deserialize, Serialize};

use crate::Truth;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    /// From one end of the room to the other.
    pub axis: Segment,
    /// Of each of its equal bays: how many times the mean it has.
    pub shares: Vec<f32>,
}

impl Spread {
    pub(crate) fn is_sound(&self) -> bool {
        !self.shares.is_empty() && base::is_moderate(&self.shares) && self.axis.is_moderate()
    }

    pub fn bay(&self, at: Vec2) -> usize {
        ((self.axis.fraction(at) * self.shares.len() as f32) as usize).min(self.shares.len() - 1)
    }

    /// The mean of the shares on the way from one point to another.
    pub fn share_between(&self, from: Vec2, to: Vec2) -> f32 {
        let [from, to] = [from, to].map(|own| self.axis.fraction(own).clamp(0.0, 1.0) * self.shares.len() as f32);
        let (near, far) = (from.min(to), from.max(to));
        if far - near < 1e-3 {
            return self.shares[(near as usize).min(self.shares.len() - 1)];
        }
        let part = |(bay, share): (usize, &f32)| share * (far.min(bay as f32 + 1.0) - near.max(bay as f32)).max(0.0);
        self.shares.iter().enumerate().map(part).sum::<f32>() / (far - near)
    }
}

impl Truth {
    /// `None` where the air is even.
    #[inline]
    pub fn spread(&self, room: Thing) -> Option<&Spread> {
        self.particulars.spreads.get(&room)
    }

    /// How many times its room's mean the air has there, of whatever fresh air has not.
    #[inline]
    pub fn air_share(&self, room: Thing, at: Vec2) -> f32 {
        self.spread(room).map_or(1.0, |own| own.shares[own.bay(at)])
    }

    pub fn set_spread(&mut self, room: Thing, spread: Option<Spread>) {
        match spread.filter(|own| !own.shares.is_empty()) {
            Some(spread) => self.particulars.spreads.insert(room, spread),
            None => self.particulars.spreads.remove(&room),
        };
        self.news.has_air_changed = true;
    }
}
