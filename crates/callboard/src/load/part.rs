//! A row of the cast, once it has been understood.

use base::Stream;
use mind::{Map, Profile};
use program::{KindId, Ontology, QualityId, Value};

use super::Spot;
use super::arrivals::Grouping;
use super::qualities::Draw;

/// One row of the cast: one actor, or several alike.
pub(crate) struct Part {
    pub names: Vec<String>,
    pub kind: KindId,
    pub profile: Profile,
    pub map: Map,
    pub qualities: Vec<(QualityId, Value)>,
    pub draws: Vec<Draw>,
    pub spot: Spot,
    pub grouping: Grouping,
    /// At which they enter, if the row is a source.
    pub rate_per_s: Option<f64>,
    pub first_body: usize,
    pub file: String,
    pub line: usize,
}

impl Part {
    /// What the row gives the actor with this index in it.
    pub fn qualities_of(&self, ontology: &Ontology, index: usize, seed: u64) -> Vec<(QualityId, Value)> {
        let drawn = self.draws.iter().map(|Draw { quality, distribution, numbers }| {
            let mut random = Stream::new(seed, &self.names[index], &ontology.qualities[*quality].name);
            (*quality, Value::Number(distribution.draw(*numbers, &mut random)))
        });
        let mut qualities: Vec<_> = self.qualities.iter().copied().chain(drawn).collect();
        if let Some(rate_per_s) = self.rate_per_s {
            let entrance_time = ontology.core.entrance_time;
            let start_s = qualities.iter().find(|own| own.0 == entrance_time).and_then(|own| own.1.number());
            qualities
                .push((entrance_time, Value::Number(start_s.unwrap_or_default() + (index as f64 / rate_per_s) as f32)));
        }
        qualities
    }

    /// Whether its actors are off the stage at the start.
    pub fn enters_later(&self, ontology: &Ontology) -> bool {
        let mut given = self.qualities.iter().map(|own| own.0).chain(self.draws.iter().map(|own| own.quality));
        self.rate_per_s.is_some() || given.any(|quality| quality == ontology.core.entrance_time)
    }
}
