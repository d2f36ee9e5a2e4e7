//! The plan as it stands in a run, ready to have trails drawn on it.

use base::{Thing, Vec2};
use formats::picture::{Fill, GateLook, Picture, Prop};
use nav::Shape;

use crate::Simulation;

#[doc(hidden)]
impl Simulation {
    /// A picture with no title or trails, and the point that its coordinates count from.
    pub fn drawing(&self) -> (Picture, [f64; 2]) {
        const FAINTEST_SMOKE_PER_M: f32 = 0.03;
        let (scenario, truth) = (&*self.scenario.0, &self.state.truth);
        let (ground, ontology) = (&scenario.ground, &scenario.program.ontology);
        let quality = |thing, quality| truth.quality(scenario.setting(), thing, quality);
        let mut picture = Picture { walls: ground.standing_walls().to_vec(), ..Picture::default() };

        let mut overlays = Vec::new();
        for shape in &scenario.shapes {
            match shape {
                Shape::Room(polygon) | Shape::Floor(polygon) => picture.floors.push((polygon.clone(), Fill::Room)),
                Shape::Zone(polygon) => overlays.push((polygon.clone(), Fill::Zone)),
                Shape::Solid(polygon) => overlays.push((polygon.clone(), Fill::Solid)),
                _ => {}
            }
        }
        for (thing, area) in ground.areas() {
            let smoke = ontology.quality_named("smoke").and_then(|smoke| quality(thing, smoke).number());
            if let (Shape::Room(polygon), Some(smoke @ FAINTEST_SMOKE_PER_M..)) = (&scenario.shapes[area.shape], smoke)
            {
                picture.floors.push((polygon.clone(), Fill::Smoke(smoke)));
            }
            let is_floor = matches!(scenario.shapes[area.shape], Shape::Floor(_));
            let is_covered = picture.labels.iter().any(|(at, _)| at.distance(area.anchor) < 1.0);
            if scenario.fixtures[thing.0 as usize].is_named && !is_floor && !is_covered {
                picture.labels.push((area.anchor, truth.name(thing).to_owned()));
            }
        }
        picture.floors.append(&mut overlays);

        for (thing, gate) in ground.gates() {
            let look =
                match (quality(thing, ontology.core.open).is_yes(), quality(thing, ontology.core.locked).is_yes()) {
                    (false, true) => GateLook::Locked,
                    _ if gate.is_exit => GateLook::Exit,
                    (true, _) => GateLook::Open,
                    (false, false) => GateLook::Closed,
                };
            picture.gates.push((gate.line, look));
        }
        let is_hazard =
            |thing| ontology.kind_named("Hazard").is_some_and(|hazard| ontology.is_a(truth.facts.row(thing).0, hazard));
        let prop = |thing: Thing| {
            Some(Prop { at: truth.position(thing)?, name: truth.name(thing).to_owned(), is_hazard: is_hazard(thing) })
        };
        picture.props = truth
            .facts
            .things()
            .skip(ground.thing_count())
            .filter(|&thing| truth.body_of(thing).is_none())
            .filter_map(prop)
            .collect();
        (picture, scenario.outward(Vec2::ZERO))
    }
}
