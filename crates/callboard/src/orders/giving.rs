//! Compiles the orders that have been read into the run's program, and leaves them for the next step to give.

use std::sync::Arc;

use base::Diagnostic;
use lang::Statement;
use program::{Lexicon, Locals, Query, Teller, Term, Value};

use super::reading::Reading;
use super::{Delivery, Overlaid, Task};
use crate::Simulation;
use crate::scenario::Loaded;

/// The key of the concept that says whose orders an actor takes.
const OBEYS: &str = "_ obeys _";

fn hash_of(source: &[Statement]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&rmp_serde::to_vec(source).expect("an order is plain data"))
}

impl Loaded {
    pub(crate) fn overlay(&mut self, source: Vec<Statement>, words: &mut Lexicon) {
        let label = format!("order {}", self.orders.len() + 1);
        let order = match lang::compile_order(&self.program, self.phrasebook(), words, &source, &label) {
            Ok(lang::Compiled { overlay, goal, restraints }) => {
                self.program.extend(overlay);
                Overlaid { hash: hash_of(&source), source, goal, restraints, fault: None }
            }
            Err(error) => Overlaid {
                hash: hash_of(&source),
                source,
                goal: None,
                restraints: Vec::new(),
                fault: Some(error.message().to_owned()),
            },
        };
        self.orders.push(order.into());
    }
}

impl Simulation {
    pub(crate) fn take_order(&mut self, whom: &str, text: &str) -> Result<(), Diagnostic> {
        self.read_for_trainer(whom, text)?.into_iter().for_each(|own| self.give(own, Teller::Trainer, None));
        Ok(())
    }

    /// A walk is no goal, so a player's is given as an order.
    pub(crate) fn send_walking(&mut self, actor: base::Thing, to: base::Thing) -> Result<(), Diagnostic> {
        let order = self.read_walk(to)?;
        self.give((vec![actor], Ok(order)), Teller::Player, None);
        Ok(())
    }

    /// Those that scripts and actors have given in the last step.
    #[inline]
    pub(crate) fn take_utterances(&mut self) {
        for mut utterance in std::mem::take(&mut self.state.truth.news.orders) {
            if let Teller::Actor(speaker) = utterance.by {
                utterance.audience.retain(|&hearer| self.does_obey(hearer, speaker));
            }
            let (readings, others) = self.read_utterance(&utterance);
            readings.into_iter().for_each(|own| self.give(own, utterance.by, utterance.walk));
            if !utterance.is_to_all && !others.is_empty() {
                self.give((others, Err(Diagnostic::error("it is for someone else"))), utterance.by, utterance.walk);
            }
        }
    }

    fn does_obey(&self, hearer: base::Thing, speaker: base::Thing) -> bool {
        let (loaded, args) = (&*self.scenario.0, [hearer, speaker].map(|own| Term::Const(Value::Thing(own))));
        loaded.program.concepts.find(|own| own.phrase.key() == OBEYS).is_none_or(|concept| {
            let world = self.state.truth.view(loaded.setting());
            world.eval(Some(hearer)).grants(&Query::Concept(concept, args.into()), &mut Locals::default())
        })
    }

    fn give(&mut self, (actors, order): Reading, by: Teller, walk: Option<u32>) {
        let delivery = match order {
            Err(error) => {
                Delivery { actors, task: Err((error.sentence(), walk)), understood: String::new(), is_queued: false }
            }
            Ok(order) => {
                self.state.orders.teach(&actors, order.lessons);
                let task = Task { order: self.index_of(order.whole), by, walk, is_urgent: order.is_urgent };
                Delivery { actors, task: Ok(task), understood: order.gist, is_queued: order.is_queued }
            }
        };
        self.state.orders.due.push(delivery);
    }

    /// An order that has been given before is not compiled again.
    fn index_of(&mut self, source: Vec<Statement>) -> usize {
        let (orders, digest) = (&self.scenario.0.orders, &mut self.state.orders.digest);
        let hash = hash_of(&source);
        if let Some(index) = orders.iter().position(|own| own.hash == hash && own.source == source) {
            return index;
        }
        *digest = xxhash_rust::xxh3::xxh3_64_with_seed(&hash.to_le_bytes(), *digest) | 1;
        Arc::make_mut(&mut self.scenario.0).overlay(source, &mut self.state.truth.words);
        self.scenario.0.orders.len() - 1
    }
}
