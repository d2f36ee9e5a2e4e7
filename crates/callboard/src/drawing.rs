//! The plan as it stands in a run, ready to have trails drawn on it.

use base::{Polygon, Thing, Vec2, Vec3};
use formats::picture::{Fill, GateLook, Panel, Picture, Prop};
use nav::{Footprint, Shape};

use crate::Simulation;

#[doc(hidden)]
impl Simulation {
    /// A picture with no title or trails, and the point that its coordinates count from.
    pub fn drawing(&self) -> (Picture, [f64; 3]) {
        let (scenario, truth) = (&*self.scenario.0, &self.state.truth);
        let (ground, ontology) = (&scenario.ground, &scenario.program.ontology);
        let of_plan = |(level, &z): (&i32, &f32)| self.panel(format!("Level {level}"), z, &|own| own == z);
        let (mut panels, floors): (Vec<Panel>, _) =
            (scenario.levels.iter().map(of_plan).collect(), ground.stacked_floors());
        panels.sort_by(|a, b| a.z.total_cmp(&b.z));
        for (level, &z) in floors.iter().enumerate() {
            let is_nearest = |at: f32| floors.iter().all(|other| (z - at).abs() <= (other - at).abs());
            panels.push(self.panel(format!("Level {level}"), z, &is_nearest));
        }
        panels.extend(panels.is_empty().then(|| self.panel(String::new(), 0.0, &|_| true)));
        let mut picture = Picture { panels, ..Picture::default() };

        for (thing, gate) in ground.gates() {
            let is = |quality| truth.quality(scenario.setting(), thing, quality).is_yes();
            let look = match (is(ontology.core.open), is(ontology.core.locked)) {
                (false, true) => GateLook::Locked,
                _ if gate.is_exit => GateLook::Exit,
                (true, _) => GateLook::Open,
                (false, false) => GateLook::Closed,
            };
            let panel = picture.panel_at(gate.z);
            picture.panels[panel].gates.push((gate.line, look));
        }
        for thing in truth.facts.things().skip(ground.thing_count()).filter(|&thing| truth.body_of(thing).is_none()) {
            let Some(at) = truth.position(thing) else { continue };
            let panel = picture.panel_at(at.z);
            let (panel, is_hazard) =
                (&mut picture.panels[panel], ontology.is_a(truth.facts.row(thing).0, ontology.core.hazard));
            panel.floors.extend(truth.footprint(scenario.setting(), thing).map(|own| (outline(own), Fill::Solid)));
            panel.props.push(Prop { at: at.truncate(), name: truth.name(thing).to_owned(), is_hazard });
        }
        (picture, scenario.outward(Vec3::ZERO))
    }

    /// The floors, walls and names of the level at `z`, which has what is at the heights that it `takes_in`.
    fn panel(&self, name: String, z: f32, takes_in: &dyn Fn(f32) -> bool) -> Panel {
        const FAINTEST_SMOKE_PER_M: f32 = 0.03;
        let (scenario, truth) = (&*self.scenario.0, &self.state.truth);
        let (ground, smoke) = (&scenario.ground, scenario.program.ontology.core.smoke);
        let walls = ground.standing_walls(z);
        let mut panel = Panel {
            name,
            z,
            walls,
            floors: relief(ground.relief().filter(|own| takes_in(own[0].z)).collect()),
            ..Panel::default()
        };
        let is_shown = |shape: usize| ground.drawn()[shape].z.is_none() || ground.drawn()[shape].levels().any(takes_in);

        let (mut shafts, mut overlays) = (Vec::new(), Vec::new());
        for (_, drawn) in ground.drawn().iter().enumerate().filter(|&(shape, _)| is_shown(shape)) {
            match &drawn.shape {
                Shape::Room(outline) | Shape::Floor(outline) if !scenario.levels.is_empty() => {
                    panel.floors.push((outline.clone(), Fill::Room))
                }
                Shape::Stairs { outline, .. } => shafts.push((outline.clone(), Fill::Stairs)),
                Shape::Lift { outline, .. } => shafts.push((outline.clone(), Fill::Lift)),
                Shape::Zone(outline) => overlays.push((outline.clone(), Fill::Zone)),
                Shape::Solid(outline) => overlays.push((outline.clone(), Fill::Solid)),
                _ => {}
            }
        }
        panel.floors.append(&mut shafts);
        for (thing, area) in ground.areas().filter(|(_, area)| is_shown(area.shape)) {
            let (shape, at) = (&ground.drawn()[area.shape].shape, area.anchor.truncate());
            if matches!(shape, Shape::Floor(_)) {
                continue;
            }
            let smoke = truth.quality(scenario.setting(), thing, smoke).number();
            if let (Some(outline), Some(smoke @ FAINTEST_SMOKE_PER_M..)) = (shape.floor(), smoke) {
                panel.floors.push((outline.clone(), Fill::Smoke(smoke)));
            }
            let Thing(index) = thing;
            if scenario.fixtures[index as usize].is_named
                && panel.labels.iter().all(|(other, _)| other.distance(at) >= 1.0)
            {
                panel.labels.push((at, truth.name(thing).to_owned()));
            }
        }
        panel.floors.append(&mut overlays);
        panel
    }
}

/// The lowest first, each shaded by its height.
fn relief(mut triangles: Vec<[Vec3; 3]>) -> Vec<(Polygon, Fill)> {
    let height = |corners: &[Vec3; 3]| corners.iter().map(|corner| corner.z).sum::<f32>() / 3.0;
    triangles.sort_by(|a, b| height(a).total_cmp(&height(b)));
    let [low, high] = [triangles.first(), triangles.last()].map(|corners| corners.map_or(0.0, height));
    let shaded = |corners: &[Vec3; 3]| {
        (
            Polygon::new([vec![corners.map(Vec3::truncate).to_vec()]]),
            Fill::Relief((height(corners) - low) / (high - low).max(1.0)),
        )
    };
    triangles.iter().map(shaded).collect()
}

pub(crate) fn outline(Footprint { centre, axis, half, rounding_m }: Footprint) -> Polygon {
    let point = |step: u8| {
        let way: Vec2 = base::bearing(15.0 * f32::from(step) + 7.5);
        centre.truncate() + axis.rotate(half * way.signum() + way * rounding_m)
    };
    Polygon::new([vec![(0..24).map(point).collect()]])
}
