//! Lines for a game to draw over its own picture, to see what Callboard makes of it.

use base::Vec3;
use nav::Footprint;

use crate::{Actor, Simulation, ThingId};

named! {
    /// What [`lines`](crate::Runner::lines) show.
    Layer {
        /// What bodies bump into.
        Walls = "walls",
        /// The triangles that someone on foot can stand on.
        Mesh = "mesh",
        /// Doors, openings and exits.
        Gates = "gates",
        /// Those that can be moved.
        Obstacles = "obstacles",
        /// Each one's outline, and a line to where it would be in half a second.
        Bodies = "bodies",
        /// What is left of each.
        Routes = "routes",
        /// The edge of the floor that each can see.
        Sight = "sight",
    }
}

type Pen<'a> = &'a mut dyn FnMut([Vec3; 2]);

fn trace(points: impl IntoIterator<Item = Vec3>, pen: Pen) {
    points.into_iter().reduce(|from, to| {
        pen([from, to]);
        to
    });
}

fn outline(footprint: Footprint, pen: Pen) {
    let outline = crate::drawing::outline(footprint);
    outline.edges().for_each(|edge| pen([edge.from, edge.to].map(|end| end.extend(footprint.centre.z))));
}

pub(super) fn draw(run: &Simulation, layer: Layer, only: Option<ThingId>, pen: Pen) {
    let (setting, truth) = (run.scenario.0.setting(), &run.state.truth);
    let actors = run.actors().filter(|own| only.is_none_or(|only| only == own.id())).filter(Actor::is_present);
    match layer {
        Layer::Walls => setting.ground.walls().fixed_lines().for_each(pen),
        Layer::Mesh => setting.ground.walker_mesh().lines().for_each(pen),
        Layer::Gates => {
            setting.ground.gates().for_each(|(_, own)| pen([own.line.from, own.line.to].map(|end| end.extend(own.z))));
        }
        Layer::Obstacles => {
            let obstacles = truth.facts.members(setting.program.ontology.core.obstacle).iter();
            obstacles.filter_map(|&own| truth.footprint(setting, own)).for_each(|own| outline(own, pen));
        }
        Layer::Bodies => {
            for body in actors.map(|own| own.body()) {
                outline(body.footprint(), pen);
                pen([body.at, body.at + (body.velocity / 2.0).extend(0.0)]);
            }
        }
        Layer::Routes => {
            for (actor, route) in actors.filter_map(|own| Some((own, own.mind().route()?))) {
                trace([actor.body().at].into_iter().chain(route.points()), pen);
            }
        }
        Layer::Sight => {
            actors.filter_map(|own| own.cone()).for_each(|own| trace(own.iter().chain(own.first()).copied(), pen));
        }
    }
}
