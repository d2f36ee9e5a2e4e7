//! The floor that an actor can see, for drawing.

use base::{Vec2, Vec3};

use crate::Actor;

const RAYS: u8 = 60;
const HALVINGS: usize = 9;
/// Over the smoke, this is how far one sees.
const VISIBILITY: f32 = 3.0;

impl Actor<'_> {
    /// Where it stands, and then the far edge of what it sees. `None` while it is off the stage.
    pub(crate) fn cone(&self) -> Option<Vec<Vec3>> {
        let (truth, setting) = (&self.run.state.truth, self.run.scenario.0.setting());
        let (core, at) = (&setting.program.ontology.core, self.is_present().then_some(self.body().at)?);
        let number = |thing, quality| truth.quality(setting, thing, quality).number();
        let of_room = |quality| setting.ground.room_at(at).and_then(|room| number(room, quality));
        let range_m = number(self.id().0, core.sight_range)? * of_room(core.light_level).unwrap_or(1.0).sqrt();
        let share = setting.ground.room_at(at).map_or(1.0, |room| truth.air_share(room, at.truncate()));
        let range_m = range_m.min(VISIBILITY / (share * of_room(core.smoke).unwrap_or_default()));
        let (gaze, field_rad) =
            (base::DVec2::from(self.gaze()).as_vec2(), number(self.id().0, core.field_of_view)?.to_radians());

        let reach = |ray: u8| {
            let way = (Vec2::from_angle(field_rad * (f32::from(ray) / f32::from(RAYS) - 0.5)).rotate(gaze)).extend(0.0);
            let eyes_m = [self.body().build.height_m; 2];
            let is_clear =
                |by_m| setting.ground.walls().screen(at, at + way * by_m, eyes_m, |own| truth.is_shut(own)).is_none();
            let halve = |(near, far): (f32, f32), _| {
                if is_clear(near.midpoint(far)) { (near.midpoint(far), far) } else { (near, near.midpoint(far)) }
            };
            at + way * (0..HALVINGS).fold((0.0, range_m), halve).0
        };
        Some([at].into_iter().chain((0..=RAYS).map(reach)).collect())
    }
}
