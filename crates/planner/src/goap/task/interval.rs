//! The values that a number might take.

use crate::Operator;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
    pub may_be_undefined: bool,
}

impl Interval {
    pub const UNDEFINED: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY, may_be_undefined: true };
    pub const ANY: Self = Self { low: f64::NEG_INFINITY, high: f64::INFINITY, may_be_undefined: true };

    pub fn of(number: f64) -> Self {
        if number.is_nan() { Self::UNDEFINED } else { Self::between(number, number) }
    }

    pub fn between(low: f64, high: f64) -> Self {
        Self { low, high, may_be_undefined: false }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    /// Its value, if it always has the same one or never has any.
    pub fn constant(self) -> Option<f64> {
        if self.is_empty() {
            Some(f64::NAN)
        } else {
            (self.low == self.high && !self.may_be_undefined).then_some(self.low)
        }
    }

    pub fn apply(self, operator: Operator, other: Self) -> Self {
        if self.is_empty() || other.is_empty() {
            return Self::UNDEFINED;
        }
        // A corner is NaN where zero meets infinity, and the other corners then span the result, with zero.
        let corners = |of: fn(f64, f64) -> f64| {
            let all = [
                of(self.low, other.low),
                of(self.low, other.high),
                of(self.high, other.low),
                of(self.high, other.high),
            ];
            let all = all.map(|own| if own.is_nan() { 0.0 } else { own });
            (all.into_iter().fold(f64::INFINITY, f64::min), all.into_iter().fold(f64::NEG_INFINITY, f64::max))
        };
        let (low, high) = match operator {
            Operator::Add => (self.low + other.low, self.high + other.high),
            Operator::Subtract => (self.low - other.high, self.high - other.low),
            Operator::Multiply => corners(|a, b| a * b),
            Operator::Divide if other.low <= 0.0 && other.high >= 0.0 => return Self::ANY,
            Operator::Divide => corners(|a, b| a / b),
        };
        if low == f64::INFINITY || high == f64::NEG_INFINITY {
            return Self::UNDEFINED;
        }
        Self { low, high, may_be_undefined: self.may_be_undefined || other.may_be_undefined }
    }
}
