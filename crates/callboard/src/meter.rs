//! Counts who crosses each gate and measuring line, and who is in each measuring area.

#![allow(missing_docs, reason = "it is hidden, and serves the command line")]

use base::{Id, STEP_S, Segment, Vec3};
use formats::measurements::{Crossings, Occupancy};
use nav::{Neighbours, Shape};

use crate::Simulation;

/// It is shown a run after every step, and changes nothing in it.
pub struct Meter {
    /// The gates in their order, then the measuring lines.
    pub lines: Vec<Crossings>,
    pub areas: Vec<Occupancy>,
    /// Of each line, as it was drawn, and its height.
    courses: Vec<(Segment, f32)>,
    zones: Vec<base::Thing>,
    /// By body, while it is on the stage.
    last: Vec<Option<Vec3>>,
}

impl Meter {
    pub fn new(run: &Simulation) -> Self {
        let (scenario, truth) = (&*run.scenario.0, &run.state.truth);
        let (ground, name) = (&scenario.ground, |thing| truth.name(thing).to_owned());
        let gates = ground.gates().map(|(thing, gate)| match ground.drawn()[gate.shape].shape {
            Shape::Gate { line, .. } if line.along().dot(gate.line.along()) < 0.0 => {
                (thing, gate.line.reversed(), gate.z)
            }
            _ => (thing, gate.line, gate.z),
        });
        let drawn =
            scenario.fixtures.iter().enumerate().filter_map(|(index, own)| Some((Id::new(index), own.line?, own.at.z)));
        let line = |(thing, line, z): (_, Segment, _)| {
            (Crossings { name: name(thing), width_m: line.length(), ..Crossings::default() }, (line, z))
        };
        let (lines, courses) = gates.chain(drawn).map(line).unzip();
        let zones = truth.facts.members(scenario.program.ontology.core.measuring_area).to_vec();
        let area = |&zone| Occupancy {
            name: name(zone),
            size_m2: ground.area(zone).map_or(0.0, |own| own.size_m2),
            ..Occupancy::default()
        };
        let last = truth.bodies().iter().map(|body| body.is_present.then_some(body.at)).collect();
        Self { lines, areas: zones.iter().map(area).collect(), courses, zones, last }
    }

    pub fn observe(&mut self, run: &Simulation) {
        let (ground, bodies) = (&run.scenario.0.ground, run.state.truth.bodies());
        let (first_gate, gate_count) = (ground.areas().count(), ground.gates().count());
        self.last.resize(bodies.len(), None);
        for (body, last) in bodies.iter().zip(&mut self.last) {
            let before = std::mem::replace(last, body.is_present.then_some(body.at));
            let Some(from) = before.filter(|_| body.is_present) else { continue };
            let step = Segment::new(from.truncate(), body.at.truncate());
            let is_crossed = |index: usize| {
                let (line, z) = self.courses[index];
                line.crosses(step) && (z - body.at.z).abs() < Neighbours::SAME_FLOOR_M
            };
            let gate = ground.walls().find_gate_near(from, body.at, |gate| is_crossed(gate.index() - first_gate));
            let is_exit = gate.and_then(|gate| ground.gate(gate)).is_some_and(|gate| gate.is_exit);
            let others = (gate_count..self.courses.len()).filter(|&index| is_crossed(index));
            for index in gate.map(|gate| gate.index() - first_gate).into_iter().chain(others) {
                let is_forward = (is_exit && index < gate_count) || self.courses[index].0.side(step.from) > 0.0;
                self.lines[index].count(is_forward);
            }
            for (area, _) in self.areas.iter_mut().zip(&self.zones).filter(|&(_, &zone)| ground.contains(zone, body.at))
            {
                area.person_s += f64::from(STEP_S);
                area.walked_m += f64::from(step.length());
            }
        }
    }
}
