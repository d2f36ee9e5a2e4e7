//! Things, values and arrays as they cross to Python and back.

use callboard::{Actor, Simulation, Thing, ThingId, Value};
use program::Type;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use crate::error::{refusal, unknown};

pub type Pairs = Vec<(String, String)>;

pub fn borrowed(pairs: &Pairs) -> Vec<(&str, &str)> {
    pairs.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect()
}

/// From the bytes of a NumPy array of doubles.
pub fn points(packed: &[u8]) -> Vec<[f64; 3]> {
    packed.as_chunks::<8>().0.as_chunks::<3>().0.iter().map(|point| point.map(f64::from_ne_bytes)).collect()
}

pub fn triangles(packed: &[u8]) -> Vec<[[f64; 3]; 3]> {
    points(packed).as_chunks::<3>().0.to_vec()
}

/// By way of its shortest text, so that 0.1 does not come out as 0.10000000149.
pub fn widened(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(number.into())
}

/// A thing's number, name and kind, and whether it is an actor.
pub type Card = (u32, String, String, bool);

pub fn card(thing: Thing) -> Card {
    (thing.id().number(), thing.name().to_owned(), thing.kind().to_owned(), thing.as_actor().is_some())
}

pub fn named<'a>(run: &'a Simulation, name: &str) -> PyResult<Thing<'a>> {
    let known = run.actors().map(|own| own.name()).chain(run.things().map(|own| own.name()));
    run.find(name).ok_or_else(|| unknown("actor or thing", name, known))
}

/// A `callboard.Thing`. It has its name because a run that has gone back may give its number to another.
#[derive(FromPyObject)]
pub struct Handle {
    number: u32,
    name: String,
}

impl Handle {
    pub fn thing<'a>(&self, run: &'a Simulation) -> PyResult<Thing<'a>> {
        run.thing(ThingId::from_number(self.number)).filter(|own| own.name() == self.name).ok_or_else(|| {
            refusal(format!("{} is not in this run", self.name), "it is of another, or of a time that was undone")
        })
    }

    pub fn actor<'a>(&self, run: &'a Simulation) -> PyResult<Actor<'a>> {
        self.thing(run)?.as_actor().ok_or_else(|| refusal(format!("{} is not an actor", self.name), "name one who is"))
    }
}

#[derive(IntoPyObject)]
pub enum Outgoing {
    Nothing(Option<bool>),
    Flag(bool),
    Number(f64),
    Text(String),
    Thing(Option<Card>),
    Things(Vec<Card>),
}

impl Outgoing {
    pub fn of(run: &Simulation, value: Value) -> Self {
        match value {
            Value::Flag(flag) => Self::Flag(flag),
            Value::Number(number) => Self::Number(widened(number)),
            Value::Text(text) => Self::Text(text),
            Value::Thing(id) => Self::Thing(run.thing(id).map(card)),
            Value::Things(ids) => Self::Things(ids.into_iter().filter_map(|id| run.thing(id)).map(card).collect()),
            _ => Self::Nothing(None),
        }
    }
}

pub enum Incoming {
    Plain(Value),
    Thing(Handle),
}

impl Incoming {
    pub fn of(own: &Bound<'_, PyAny>) -> PyResult<Self> {
        Ok(if own.is_none() {
            Self::Plain(Value::Nothing)
        } else if let Ok(flag) = own.extract() {
            Self::Plain(Value::Flag(flag))
        } else if let Ok(text) = own.extract() {
            Self::Plain(Value::Text(text))
        } else if let Ok(number) = own.extract() {
            Self::Plain(Value::Number(number))
        } else if let Ok(thing) = own.extract() {
            Self::Thing(thing)
        } else {
            let found = own.get_type().name()?;
            return Err(PyTypeError::new_err(format!(
                "a value is a bool, a number, a str, a Thing or None, not {found}"
            )));
        })
    }

    /// Where a thing is wanted, text is its name.
    pub fn value(self, run: &Simulation, wanted: Option<&Type>) -> PyResult<Value> {
        match (self, wanted) {
            (Self::Plain(Value::Text(name)), Some(Type::Thing(_))) => Ok(Value::Thing(named(run, &name)?.id())),
            (Self::Plain(value), _) => Ok(value),
            (Self::Thing(handle), _) => Ok(Value::Thing(handle.thing(run)?.id())),
        }
    }
}
