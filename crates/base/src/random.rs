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

    fn normal(&mut self) -> f32 {
        (-2.0 * libm::logf(1.0 - self.unit())).sqrt() * libm::cosf(std::f32::consts::TAU * self.unit())
    }
}

/// Each is given by two numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Distribution {
    /// From one to the other.
    Uniform,
    /// By its mean and deviation, and drawn again when it falls more than two deviations out.
    Normal,
    /// By the mean and deviation of what is drawn, and not of its logarithm.
    LogNormal,
}

impl Distribution {
    /// Each with the words before its first number, and before its second.
    pub const WORDS: [(Self, &str, &str); 3] = [
        (Self::Uniform, "between", "and"),
        (Self::Normal, "around", "give or take"),
        (Self::LogNormal, "typically", "give or take"),
    ];

    pub fn draw(self, [a, b]: [f32; 2], random: &mut Stream) -> f32 {
        match self {
            Self::Uniform => random.between(a, b),
            Self::Normal => {
                a + b * std::iter::repeat_with(|| random.normal()).find(|own| own.abs() <= 2.0).unwrap_or(0.0)
            }
            Self::LogNormal if a == 0.0 => 0.0,
            Self::LogNormal => {
                let variance = libm::logf(1.0 + (b / a) * (b / a));
                a * libm::expf(variance.sqrt() * random.normal() - variance / 2.0)
            }
        }
    }

    /// The least and the most that it gives. A log-normal has neither, and gives its mean for both.
    pub fn range(self, [a, b]: [f32; 2]) -> [f32; 2] {
        match self {
            Self::Uniform => [a, b],
            Self::Normal => [a - 2.0 * b, a + 2.0 * b],
            Self::LogNormal => [a, a],
        }
    }
}

/// The `toss`-th toss of the coin `key`, for code that may not change any state.
pub fn coin(key: u32, toss: u32) -> bool {
    xxh3_64_with_seed(&toss.to_le_bytes(), key.into()) & 1 == 1
}

/// From 0 up to 1, and always the same for the same keys. It is cheap enough for every glance.
#[inline]
pub fn chance(keys: [u32; 3]) -> f32 {
    let mix = |state: u64, key: u32| {
        let state = (state ^ u64::from(key)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        state ^ state >> 29
    };
    (mix(keys.into_iter().fold(1, mix), 0) >> 40) as f32 / (1 << 24) as f32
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
    fn a_log_normal_has_the_mean_and_deviation_given() {
        let mut stream = Stream::new(1, "", "");
        let draws: Vec<f32> = (0..40_000).map(|_| Distribution::LogNormal.draw([60.0, 30.0], &mut stream)).collect();
        let mean = draws.iter().sum::<f32>() / 40_000.0;
        let deviation = (draws.iter().map(|draw| (draw - mean) * (draw - mean)).sum::<f32>() / 40_000.0).sqrt();
        assert!((mean - 60.0).abs() < 0.5 && (deviation - 30.0).abs() < 0.8, "{mean}, {deviation}");
        assert!(draws.iter().filter(|&&draw| draw < mean).count() > 23_000);
    }

    #[test]
    fn around_is_a_normal_cut_at_two_deviations() {
        let mut stream = Stream::new(1, "", "");
        let draws: Vec<f32> = (0..20_000).map(|_| Distribution::Normal.draw([10.0, 2.0], &mut stream)).collect();
        let mean = draws.iter().sum::<f32>() / 20_000.0;
        let deviation = (draws.iter().map(|draw| (draw - mean) * (draw - mean)).sum::<f32>() / 20_000.0).sqrt();
        assert!(draws.iter().all(|draw| (6.0..=14.0).contains(draw)));
        assert!((mean - 10.0).abs() < 0.05, "{mean}");
        assert!((deviation - 2.0 * 0.8796).abs() < 0.04, "{deviation}");
    }
}
