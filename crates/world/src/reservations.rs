//! What each actor has set aside of the qualities that are shared, so that no two count on the same stock or place.

use base::Thing;
use program::{QualityId, Reservation};

use crate::{Setting, Truth};

impl Truth {
    /// Each with its holder.
    pub fn reservations(&self) -> &[(Thing, Reservation)] {
        &self.particulars.reservations
    }

    /// All that is `wanted` or none of it, so that two actors never each hold a part of what both need.
    pub fn reserve(&mut self, setting: Setting, actor: Thing, wanted: Vec<Reservation>) {
        let is_granted = wanted.iter().all(|own| self.can_have(setting, actor, own));
        let released = self.particulars.reservations.extract_if(.., |own| own.0 == actor).map(|own| own.1);
        self.news.shared.extend(released.chain(wanted.iter().copied()).map(|own| (own.thing, own.quality)));
        self.particulars.reservations.extend(wanted.into_iter().filter(|_| is_granted).map(|own| (actor, own)));
    }

    pub(crate) fn can_have(&self, setting: Setting, actor: Thing, wanted: &Reservation) -> bool {
        let is_rival = |(holder, own): &&(Thing, Reservation)| {
            *holder != actor && (own.thing, own.quality) == (wanted.thing, wanted.quality)
        };
        let taken: f32 = self.reservations().iter().filter(is_rival).map(|own| own.1.amount).sum();
        self.quality(setting, wanted.thing, wanted.quality).number().is_some_and(|all| all - taken >= wanted.amount)
    }

    /// What an actor uses up comes out of its reservation at once, or others would miss it twice over.
    pub(crate) fn draw_on(&mut self, actor: Thing, (thing, quality): (Thing, QualityId), amount: f32) {
        let mut all = self.particulars.reservations.iter_mut();
        if let Some((_, own)) = all.find(|(holder, own)| (*holder, own.thing, own.quality) == (actor, thing, quality)) {
            own.amount = (own.amount - amount).max(0.0);
        }
    }
}
