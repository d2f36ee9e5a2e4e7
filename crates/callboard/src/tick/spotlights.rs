//! What a host gives up for speed: the looks of those who are far off, and whatever is over a budget.

use base::{Thing, Tick, Vec3};
use mind::LOOK_TICKS;
use program::{KindId, Ontology, QualityId};
use smallvec::SmallVec;
use world::World;

/// What the library `spotlight` declares.
#[derive(Clone, Copy)]
pub(super) struct Vocabulary {
    kind: KindId,
    radius: QualityId,
    slowing: QualityId,
    budget: QualityId,
}

/// Those on the stage. Where they differ, the least slowing and the least budget hold.
pub(super) struct Spotlights {
    circles: SmallVec<[(Vec3, f32); 8]>,
    slowing: u32,
    pub budget: Option<usize>,
}

impl Vocabulary {
    pub fn find(ontology: &Ontology) -> Option<Self> {
        let [radius, slowing, budget] = ["lit radius", "slowing", "step budget"].map(|own| ontology.quality_named(own));
        Some(Self { kind: ontology.kind_named("Spotlight")?, radius: radius?, slowing: slowing?, budget: budget? })
    }

    /// `None` while there is none.
    pub fn spotlights(self, World { setting, truth }: World) -> Option<Spotlights> {
        let all = || truth.facts.members(self.kind).iter().copied().filter(|&own| truth.is_on_stage(own));
        let number = |thing, quality| truth.quality(setting, thing, quality).number();
        Some(Spotlights {
            slowing: all().map(|own| number(own, self.slowing).map_or(1, |times| times.round() as u32)).min()?.max(1),
            circles: all().filter_map(|own| truth.position(own).zip(number(own, self.radius))).collect(),
            budget: all().filter_map(|own| Some((number(own, self.budget)? as usize).max(8))).min(),
        })
    }
}

impl Spotlights {
    /// Gives `refuse` those of `lookers`, whose turn it is, who are to go without their look.
    pub fn thin<T>(
        &self,
        lookers: &mut [T],
        now: Tick,
        who: impl Fn(&T) -> Option<(Thing, Vec3)>,
        refuse: impl Fn(&mut T),
    ) {
        let round = now.0 / LOOK_TICKS;
        // Whether it is lit, unless it does not look anyway.
        let class = |own: &T| {
            let (actor, at) = who(own)?;
            let is_lit = self.circles.iter().any(|&(centre, radius_m)| centre.distance(at) <= radius_m);
            (is_lit || (round + actor.0 / LOOK_TICKS).is_multiple_of(self.slowing)).then_some(usize::from(is_lit))
        };
        let mut counts = [0_usize; 2];
        lookers.iter().filter_map(class).for_each(|own| counts[own] += 1);
        // The unlit keep a small share, so that nobody is blind for good.
        let budget = self.budget.unwrap_or(usize::MAX);
        let for_lit = counts[1].min(budget - counts[0].min(budget / 8));
        let (shares, rounds) = ([counts[0].min(budget - for_lit), for_lit], [round / self.slowing, round]);
        let mut places = [0, 1].map(|class| rounds[class] as usize * shares[class]);
        for own in lookers {
            let has_turn = class(own).is_some_and(|class| {
                places[class] += 1;
                places[class] % counts[class] < shares[class]
            });
            if !has_turn && who(own).is_some() {
                refuse(own);
            }
        }
    }
}
