//! The floor that an actor can see, and the route that it is on.

use base::{Vec2, Vec3};
use protocol::Outlook;

use crate::Actor;

const RAYS: u8 = 60;
const HALVINGS: usize = 9;
/// Over the smoke, this is how far one sees.
const VISIBILITY: f32 = 3.0;

/// `None` while it is off the stage.
pub fn outlook(actor: Actor) -> Option<Outlook> {
    let (truth, setting) = (&actor.run.state.truth, actor.run.scenario.0.setting());
    let (core, at) = (&setting.program.ontology.core, actor.is_present().then_some(actor.body().at)?);
    let number = |thing, quality| truth.quality(setting, thing, quality).number();
    let of_room = |quality| setting.ground.room_at(at).and_then(|room| number(room, quality));
    let range_m = number(actor.id().0, core.sight_range)? * of_room(core.light_level).unwrap_or(1.0).sqrt();
    let share = setting.ground.room_at(at).map_or(1.0, |room| truth.air_share(room, at.truncate()));
    let range_m = range_m.min(VISIBILITY / (share * of_room(core.smoke).unwrap_or_default()));
    let (gaze, field_rad) =
        (base::DVec2::from(actor.gaze()).as_vec2(), number(actor.id().0, core.field_of_view)?.to_radians());

    let reach = |ray: u8| {
        let way = (Vec2::from_angle(field_rad * (f32::from(ray) / f32::from(RAYS) - 0.5)).rotate(gaze)).extend(0.0);
        let eyes_m = [actor.body().build.height_m; 2];
        let is_clear =
            |by_m| setting.ground.walls().screen(at, at + way * by_m, eyes_m, |own| truth.is_shut(own)).is_none();
        let halve = |(near, far): (f32, f32), _| {
            if is_clear(near.midpoint(far)) { (near.midpoint(far), far) } else { (near, near.midpoint(far)) }
        };
        at + way * (0..HALVINGS).fold((0.0, range_m), halve).0
    };
    let rounded = |at: Vec3| ((at * 100.0).round() / 100.0).to_array();
    let load = truth.body_of(actor.id().0).and_then(|own| truth.load_of(own));
    let front = load.map_or(at, |own| truth.bodies()[own].at);
    let route = actor.mind().route().map(|route| [front].into_iter().chain(route.points()).map(rounded).collect());
    Some(Outlook {
        actor: actor.id().0.0,
        cone: [at].into_iter().chain((0..=RAYS).map(reach)).map(rounded).collect(),
        route: route.unwrap_or_default(),
    })
}
