//! Random streams. Each is derived from the run's seed and its owner's name, so owners never disturb each other.

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stream(Pcg32);

impl Stream {
    pub fn new(seed: u64, owner: &str, purpose: &str) -> Self {
        let state = xxh3_64_with_seed(owner.as_bytes(), seed);
        let state = xxh3_64_with_seed(purpose.as_bytes(), state);
        Self(Pcg32::new(state, state.rotate_left(32)))
    }

    pub fn bits(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// Uniform from 0 up to, but never, 1.
    pub fn unit(&mut self) -> f32 {
        (self.bits() >> 8) as f32 / (1 << 24) as f32
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// An index into `len` things, which must be at least one.
    pub fn index(&mut self, len: usize) -> usize {
        ((u64::from(self.bits()) * len as u64) >> 32) as usize
    }

    /// Normal, and drawn again when it falls more than two deviations from the mean.
    pub fn around(&mut self, mean: f32, deviation: f32) -> f32 {
        loop {
            let radius = (-2.0 * libm::logf(1.0 - self.unit())).sqrt();
            let normal = radius * libm::cosf(std::f32::consts::TAU * self.unit());
            if normal.abs() <= 2.0 {
                return mean + deviation * normal;
            }
        }
    }
}

/// The `toss`-th toss of the coin `key`, for code that may not change any state.
pub fn coin(key: u32, toss: u32) -> bool {
    xxh3_64_with_seed(&toss.to_le_bytes(), key.into()) & 1 == 1
}

/// A short hash that is the same on every machine.
pub fn fingerprint(text: &str) -> u32 {
    xxh3_64_with_seed(text.as_bytes(), 0) as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_depends_on_seed_owner_and_purpose() {
        let first = |seed, owner, purpose| Stream::new(seed, owner, purpose).bits();
        assert_eq!(first(1, "Kim", "mind"), first(1, "Kim", "mind"));
        for other in [first(2, "Kim", "mind"), first(1, "Ada", "mind"), first(1, "Kim", "place")] {
            assert_ne!(first(1, "Kim", "mind"), other);
        }
    }

    #[test]
    fn around_is_a_normal_cut_at_two_deviations() {
        let mut stream = Stream::new(1, "", "");
        let draws: Vec<f32> = (0..20_000).map(|_| stream.around(10.0, 2.0)).collect();
        let mean = draws.iter().sum::<f32>() / 20_000.0;
        let deviation = (draws.iter().map(|draw| (draw - mean) * (draw - mean)).sum::<f32>() / 20_000.0).sqrt();
        assert!(draws.iter().all(|draw| (6.0..=14.0).contains(draw)));
        assert!((mean - 10.0).abs() < 0.05, "{mean}");
        assert!((deviation - 2.0 * 0.8796).abs() < 0.04, "{deviation}");
    }
}
