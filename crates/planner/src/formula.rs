//! Values, conditions and numeric expressions.

use base::Id;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::{FunctionId, PredicateId, ProcedureId, TypeId};

/// An object or a number. Objects count from 0, in the bit patterns that no finite `f32` has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Value(pub u32);

pub type Values = SmallVec<[Value; 4]>;

impl Value {
    pub const MOST_OBJECTS: usize = (1 << 23) - 1;
    /// What a variable holds until it is bound.
    pub const UNBOUND: Self = Self(Self::MOST_OBJECTS as u32);
    const FLIP: u32 = 0xff80_0000;

    /// `None` unless it is finite.
    #[inline]
    pub fn of(number: f64) -> Option<Self> {
        // Adding zero turns a negative zero into the positive one.
        let number = number as f32 + 0.0;
        number.is_finite().then(|| Self(number.to_bits() ^ Self::FLIP))
    }

    /// Whether it is a number, or one of so many objects.
    pub fn is_among(self, count: usize) -> bool {
        self.number().map_or(self.index() < count, f64::is_finite)
    }

    #[inline]
    pub fn number(self) -> Option<f64> {
        (self > Self::UNBOUND).then(|| f32::from_bits(self.0 ^ Self::FLIP).into())
    }
}

impl Id for Value {
    #[inline]
    fn new(object: usize) -> Self {
        Self(object as u32)
    }

    #[inline]
    fn index(self) -> usize {
        self.0 as usize
    }
}

/// An index into the [`Variables`] of one action, method, goal or network.
pub type Var = usize;

/// The type of each variable, quantified ones included. One with no type may hold any object or number. It is never
/// enumerated: an argument, a positive atom, an equality or a [`Formula::Bind`] gives it its value.
pub type Variables = Vec<Option<TypeId>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Term {
    Var(Var),
    Value(Value),
}

impl Term {
    #[inline]
    pub fn value(self, bindings: &[Value]) -> Value {
        match self {
            Self::Var(var) => bindings[var],
            Self::Value(value) => value,
        }
    }
}

/// The order of the parts of a conjunction means nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Formula {
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Not(Box<Formula>),
    Exists(Vec<Var>, Box<Formula>),
    Atom(PredicateId, Vec<Term>),
    Equal(Term, Term),
    Is(Term, TypeId),
    /// False if either side has no value.
    Compare(Expr, Comparison, Expr),
    /// The variable, which has no type, holds this number. Only in the preconditions of methods.
    Bind(Var, Expr),
}

impl Formula {
    pub const TRUE: Self = Self::All(Vec::new());
    pub const FALSE: Self = Self::Any(Vec::new());

    pub fn negated(self) -> Self {
        if let Self::Not(inner) = self { *inner } else { Self::Not(Box::new(self)) }
    }

    /// Flattened: a conjunction of one part is that part.
    pub fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        let mut all = Vec::new();
        for part in parts {
            if let Self::All(inner) = part { all.extend(inner) } else { all.push(part) }
        }
        if all.len() == 1 { all.remove(0) } else { Self::All(all) }
    }

    pub fn exists(vars: Vec<Var>, formula: Self) -> Self {
        if vars.is_empty() { formula } else { Self::Exists(vars, Box::new(formula)) }
    }

    /// Whether `test` holds for any expression in it.
    pub fn has(&self, test: &mut dyn FnMut(&Expr) -> bool) -> bool {
        match self {
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.has(test)),
            Self::Not(inner) | Self::Exists(_, inner) => inner.has(test),
            Self::Compare(a, _, b) => a.has(test) || b.has(test),
            Self::Bind(_, expr) => expr.has(test),
            Self::Atom(..) | Self::Equal(..) | Self::Is(..) => false,
        }
    }

    /// Its parts if it is a conjunction, and otherwise itself.
    pub fn conjuncts(&self) -> &[Self] {
        if let Self::All(parts) = self { parts } else { std::slice::from_ref(self) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Comparison {
    Equal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Comparison {
    /// Numbers this close are equal, so that rounding does not decide whether a goal is met.
    pub const TOLERANCE: f64 = 1e-9;

    #[inline]
    pub fn holds(self, a: f64, b: f64) -> bool {
        match self {
            Self::Equal => (a - b).abs() <= Self::TOLERANCE,
            Self::Less => a - b < -Self::TOLERANCE,
            Self::AtMost => a - b <= Self::TOLERANCE,
            Self::Greater => a - b > Self::TOLERANCE,
            Self::AtLeast => a - b >= -Self::TOLERANCE,
        }
    }
}

/// It has no value if a part of it has none, or if it is not finite.
#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    Number(f64),
    /// No value if the variable holds an object.
    Var(Var),
    Fluent(FunctionId, Vec<Term>),
    Arithmetic(Box<[Expr; 2]>, Operator),
    /// In how many ways the variables make the formula hold.
    Count(Vec<Var>, Box<Formula>),
    /// What the [`Oracle`](crate::Oracle) says. No action changes that.
    Procedure(ProcedureId, Vec<Term>),
}

impl Expr {
    pub fn of(a: Self, operator: Operator, b: Self) -> Self {
        Self::Arithmetic(Box::new([a, b]), operator)
    }

    /// Whether `test` holds for it, or for any expression in it.
    pub fn has(&self, test: &mut dyn FnMut(&Expr) -> bool) -> bool {
        test(self)
            || match self {
                Self::Arithmetic(pair, _) => pair.iter().any(|own| own.has(test)),
                Self::Count(_, formula) => formula.has(test),
                _ => false,
            }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

impl Operator {
    #[inline]
    pub fn apply(self, a: f64, b: f64) -> Option<f64> {
        let result = match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
        };
        result.is_finite().then_some(result)
    }
}
