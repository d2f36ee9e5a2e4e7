//! Stands in for a trainer, and takes choices in many ways over many runs.

use std::collections::BTreeMap;

use base::Stream;
use callboard::Simulation;
use program::{Cue, Program};

/// A choice is taken within this time of being offered, if at all.
const SOON_S: f64 = 60.0;
/// Unless nothing else is bound to lead on. Then it is taken after this.
const AT_LAST_S: f64 = 120.0;
/// In one run, so that a cycle through a choice lets the rest go on.
const MOST_TURNS: u32 = 8;

pub struct Trainer<'a> {
    program: &'a Program,
    random: Stream,
    /// It takes no choice that it need not.
    is_idle: bool,
    /// It takes this one, and none of its alternatives.
    favourite: Option<&'a str>,
    /// When it will take each that is on offer.
    plans: BTreeMap<String, Option<f64>>,
    turns: BTreeMap<String, u32>,
}

fn labels(scene: &program::Scene) -> impl Iterator<Item = &str> {
    scene.edges.iter().filter_map(|edge| if let Cue::Choice(label) = &edge.cue { Some(label.as_str()) } else { None })
}

impl<'a> Trainer<'a> {
    /// In the first run it is idle, and in the others it favours each choice in turn.
    pub fn new(program: &'a Program, seed: u64, turn: u64) -> Self {
        let all: Vec<&str> = program.scenes.rows().iter().flat_map(labels).collect();
        let favourite = turn.checked_sub(1).and_then(|turn| all.get(turn as usize % all.len().max(1)).copied());
        let (plans, turns) = Default::default();
        Self { program, random: Stream::new(seed, "trainer", "choices"), is_idle: turn == 0, favourite, plans, turns }
    }

    /// The choice to take now, if any.
    pub fn choose(&mut self, run: &Simulation) -> Option<String> {
        let (now_s, mut plans) = (run.time_s(), BTreeMap::new());
        for scene in run.scenes() {
            let own = self
                .program
                .scenes
                .rows()
                .iter()
                .find(|own| own.name == scene.name && self.program.scripts[own.script].name == scene.script)?;
            let offered = own.edges.iter().filter(|edge| scene.edges.contains(&edge.origin.text.as_str()));
            let offered: Vec<&str> = offered
                .filter_map(|edge| if let Cue::Choice(label) = &edge.cue { Some(label.as_str()) } else { None })
                .collect();
            for &label in &offered {
                let plan = self.plans.get(label).copied().unwrap_or_else(|| {
                    let delay_s = f64::from(self.random.unit())
                        * scene.until_s.map_or(SOON_S, |own| SOON_S.min(0.9 * (own - now_s)));
                    let is_taken = match self.favourite.filter(|own| offered.contains(own)) {
                        Some(favourite) => label == favourite,
                        None => !self.is_idle && self.random.unit() < 0.5,
                    };
                    let is_needed = scene.until_s.is_none() && offered.len() == scene.edges.len();
                    if is_taken { Some(now_s + delay_s) } else { is_needed.then_some(now_s + AT_LAST_S + delay_s) }
                });
                plans.insert(label.to_owned(), plan);
            }
        }
        self.plans = plans;
        let is_due = |(label, plan): &(&String, &Option<f64>)| {
            plan.is_some_and(|own| own <= now_s) && self.turns.get(*label) < Some(&MOST_TURNS)
        };
        let label = self.plans.iter().find(is_due)?.0.clone();
        self.plans.remove(&label);
        *self.turns.entry(label.clone()).or_default() += 1;
        Some(label)
    }
}
