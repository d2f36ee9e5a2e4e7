//! The floor that an actor can see, and the route that it is on.

use base::Vec3;
use protocol::Outlook;

use crate::Actor;

/// `None` while it is off the stage.
pub fn outlook(actor: Actor) -> Option<Outlook> {
    let (truth, cone, at) = (&actor.run.state.truth, actor.cone()?, actor.body().at);
    let rounded = |at: Vec3| ((at * 100.0).round() / 100.0).to_array();
    let load = truth.body_of(actor.id().0).and_then(|own| truth.load_of(own));
    let front = load.map_or(at, |own| truth.bodies()[own].at);
    let route = actor.mind().route().map(|route| [front].into_iter().chain(route.points()).map(rounded).collect());
    Some(Outlook {
        actor: actor.id().0.0,
        cone: cone.into_iter().map(rounded).collect(),
        route: route.unwrap_or_default(),
    })
}
