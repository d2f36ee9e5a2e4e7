//! A branch's story, as lines for the console.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::sync::Arc;

use callboard::{RecordedEvent, Recording, Simulation, watching};
use protocol::Line;
use report::{Telling, Timeline};

pub struct Story {
    timeline: Timeline,
    closed: Vec<Arc<Line>>,
    /// By the text of the event that enters them, which is all that a recording has.
    scenes: BTreeMap<String, u32>,
}

impl Story {
    pub fn new(run: &Simulation) -> Self {
        Self { timeline: Timeline::new(run.actors().len()), closed: Vec::new(), scenes: watching::scenes_by_text(run) }
    }

    /// Up to the moment that `run` has been resumed at.
    pub fn recalled(recording: &Recording, run: &Simulation) -> Self {
        let (mut story, end_s) = (Self::new(run), run.time_s() + run.step_s() / 2.0);
        let Ok(()) =
            recording.events::<Infallible>(|RecordedEvent { time_s, kind, actor, text, story: said, .. }| {
                if time_s < end_s && (said.is_some() || kind == "scene") {
                    let predicate = said.unwrap_or_default();
                    story.add(Telling { time_s, kind: &kind, actor: actor.as_deref(), text, predicate });
                }
                Ok(())
            });
        story
    }

    /// Takes in the last step.
    pub fn follow(&mut self, run: &Simulation) {
        run.events().filter(|own| own.is_notable() || own.kind() == "scene").for_each(|own| self.add(Telling::of(own)));
    }

    fn add(&mut self, telling: Telling) {
        self.closed.extend(self.timeline.take_closed(telling.time_s).map(|own| line(&self.scenes, &own)));
        self.timeline.add(telling);
    }

    pub fn lines(&self) -> Vec<Arc<Line>> {
        self.closed.iter().cloned().chain(self.timeline.open().map(|own| line(&self.scenes, own))).collect()
    }
}

fn line(scenes: &BTreeMap<String, u32>, own: &report::Line) -> Arc<Line> {
    let (text, kind, actor) = (own.text(), own.kind.clone(), own.first_actor().cloned());
    let scene = scenes.get(&text).copied().filter(|_| actor.is_none());
    Arc::new(Line { time_s: own.time_s, kind, scene, text, actor })
}
