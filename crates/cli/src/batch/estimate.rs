//! Means and shares, with their 95% confidence intervals.

const Z: f64 = 1.959_964;

#[derive(Clone, Copy)]
pub struct Estimate {
    pub value: f64,
    /// One sample gives none.
    pub interval: Option<[f64; 2]>,
}

/// The 97.5th percentile of Student's t: from a table, and then by the Cornish-Fisher expansion.
fn student(freedom: usize) -> f64 {
    const FIRST: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];
    let (n, square) = (freedom as f64, Z * Z);
    let terms = [
        (square + 1.0) / 4.0,
        ((5.0 * square + 16.0) * square + 3.0) / 96.0,
        (((3.0 * square + 19.0) * square + 17.0) * square - 15.0) / 384.0,
    ];
    FIRST.get(freedom - 1).copied().unwrap_or(Z * (1.0 + (terms[0] + (terms[1] + terms[2] / n) / n) / n))
}

impl Estimate {
    pub fn mean(samples: &[f64]) -> Option<Self> {
        let count = samples.len() as f64;
        let value = samples.iter().sum::<f64>() / count;
        let variance = samples.iter().map(|own| (own - value) * (own - value)).sum::<f64>() / (count - 1.0);
        let half = (samples.len() > 1).then(|| student(samples.len() - 1) * (variance / count).sqrt());
        (!samples.is_empty()).then_some(Self { value, interval: half.map(|half| [value - half, value + half]) })
    }

    /// Of samples that are 0 or 1. Wilson's interval stays honest when they are all alike.
    pub fn share(samples: &[f64]) -> Option<Self> {
        let (count, value) = (samples.len() as f64, Self::mean(samples)?.value);
        let pull = Z * Z / count;
        let half = Z * (value * (1.0 - value) / count + pull / (4.0 * count)).sqrt();
        let interval = [-half, half].map(|own| ((value + pull / 2.0 + own) / (1.0 + pull)).clamp(0.0, 1.0));
        Some(Self { value, interval: Some(interval) })
    }

    /// Of differences between paired shares, each -1, 0 or 1, by Bonett and Price's adjustment.
    pub fn change_in_share(differences: &[f64]) -> Option<Self> {
        let count = differences.len() as f64 + 2.0;
        let [up, down] =
            [1.0, -1.0].map(|way| (differences.iter().filter(|&&own| own == way).count() as f64 + 1.0) / count);
        let half = Z * ((up + down - (up - down) * (up - down)) / count).sqrt();
        let interval = [-half, half].map(|own| (up - down + own).clamp(-1.0, 1.0));
        Some(Self { value: Self::mean(differences)?.value, interval: Some(interval) })
    }

    pub fn is_not_zero(self) -> bool {
        self.interval.is_some_and(|[low, high]| low > 0.0 || high < 0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_match_the_tables() {
        for (freedom, published) in [(1, 12.706), (6, 2.447), (10, 2.228), (30, 2.042), (199, 1.972)] {
            assert!((student(freedom) - published).abs() < 0.002, "{freedom}");
        }
        let near = |own: Option<Estimate>, due: [f64; 2]| {
            let interval = own.unwrap().interval.unwrap();
            assert!((interval[0] - due[0]).abs() + (interval[1] - due[1]).abs() < 0.002, "{interval:?}");
        };
        near(Estimate::mean(&[1.0, 2.0, 3.0, 4.0, 5.0]), [1.037, 4.963]);
        near(Estimate::share(&[1.0; 10]), [0.7225, 1.0]);
        near(Estimate::change_in_share(&[0.0; 8]), [-0.277, 0.277]);
        assert!(Estimate::mean(&[3.0]).unwrap().interval.is_none() && Estimate::mean(&[]).is_none());
    }
}
