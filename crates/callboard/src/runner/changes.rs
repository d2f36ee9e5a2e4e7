//! Works out how things differ from what the game has been told.

use base::{Id, Thing, Vec3};
use program::QualityId;
use world::Touch;

use super::Change;
use crate::{Axes, Simulation, ThingId};

#[derive(Default)]
pub(super) struct Told {
    thing_count: usize,
    /// The things that can move, but for actors.
    props: Vec<(Thing, Option<Vec3>)>,
    /// Since the last frame.
    touched: Vec<(Thing, QualityId)>,
    has_stepped: bool,
}

fn is_shown(run: &Simulation, thing: Thing, quality: QualityId) -> bool {
    !run.scenario.0.program.ontology.qualities[quality].is_hidden || run.state.truth.body_of(thing).is_none()
}

impl Told {
    /// Takes in the last step.
    pub fn follow(&mut self, run: &Simulation) {
        // A long frame would otherwise keep every puff of smoke.
        if self.touched.len() == self.touched.capacity() {
            self.tidy();
            self.touched.reserve(self.touched.len());
        }
        self.has_stepped = true;
        for &touch in &run.state.truth.news.touches {
            if let Touch::Quality(thing, quality) = touch
                && thing.index() < self.thing_count
                && is_shown(run, thing, quality)
            {
                self.touched.push((thing, quality));
            }
        }
    }

    fn tidy(&mut self) {
        self.touched.sort_unstable();
        self.touched.dedup();
    }

    pub fn tell(&mut self, run: &Simulation, axes: Axes, changes: &mut Vec<Change>) {
        let (scenario, truth) = (&*run.scenario.0, &run.state.truth);
        let ontology = &scenario.program.ontology;
        let place = |thing| truth.position(thing).filter(|_| truth.is_on_stage(thing));
        let moved =
            |thing, at: Option<Vec3>| Change::Moved(ThingId(thing), at.map(|at| axes.to_host(scenario.outward(at))));
        let quality = |(thing, quality): (Thing, QualityId)| {
            let value = run.export(truth.facts.quality(ontology, thing, quality));
            Change::Quality(ThingId(thing), ontology.qualities[quality].name.clone(), value)
        };

        for thing in (self.thing_count..truth.facts.count()).map(Thing::new) {
            changes.push(Change::Added(ThingId(thing)));
            if truth.body_of(thing).is_none() {
                changes.push(moved(thing, place(thing)));
                self.props.extend((thing.index() >= scenario.ground.thing_count()).then(|| (thing, place(thing))));
            }
            let own = ontology.kinds[truth.facts.row(thing).0].qualities.iter();
            changes.extend(own.filter(|&&own| is_shown(run, thing, own)).map(|&own| quality((thing, own))));
        }
        self.thing_count = truth.facts.count();
        if std::mem::take(&mut self.has_stepped) {
            for (prop, known) in &mut self.props {
                if std::mem::replace(known, place(*prop)) != *known {
                    changes.push(moved(*prop, *known));
                }
            }
            self.tidy();
            changes.extend(self.touched.drain(..).map(quality));
        }
    }
}
