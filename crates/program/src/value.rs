//! What a quality, a variable or a slot of a phrase can hold.

use std::cmp::Ordering;

use base::{Id, Thing, id};
use indexmap::IndexSet;
use serde::de::{Error, IntoDeserializer, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smallvec::SmallVec;

use crate::KindId;

id!(
    /// Interned text: one of a quality's choices, or something said.
    Word, named "word"
);

#[derive(Clone, Copy, Debug, Default)]
pub enum Value {
    /// Not set, or not known. Every comparison with it is false.
    #[default]
    Nothing,
    Flag(bool),
    /// In metres, seconds and their like; 60% is 0.6.
    Number(f32),
    Word(Word),
    Thing(Thing),
}

pub type Args = SmallVec<[Value; 3]>;

impl Value {
    pub fn is_yes(self) -> bool {
        matches!(self, Self::Flag(true))
    }

    pub fn is_nothing(self) -> bool {
        matches!(self, Self::Nothing)
    }

    pub fn number(self) -> Option<f32> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }

    pub fn thing(self) -> Option<Thing> {
        if let Self::Thing(thing) = self { Some(thing) } else { None }
    }

    #[inline]
    fn key(self) -> (u8, u32) {
        match self {
            Self::Nothing => (0, 0),
            Self::Flag(flag) => (1, flag.into()),
            // Adding zero turns a negative zero into the positive one.
            Self::Number(number) => (2, (number + 0.0).to_bits()),
            Self::Word(word) => (3, word.0),
            Self::Thing(thing) => (4, thing.0),
        }
    }
}

/// Most of a snapshot is values, so each is just nil, a boolean, a float, a word's number, or -1 less a thing's.
impl Serialize for Value {
    #[inline]
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Nothing => to.serialize_unit(),
            Self::Flag(flag) => to.serialize_bool(flag),
            Self::Number(number) => to.serialize_f32(number),
            Self::Word(word) => to.serialize_u32(word.0),
            Self::Thing(thing) => to.serialize_i64(-1 - i64::from(thing.0)),
        }
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(ValueVisitor)
    }
}

struct ValueVisitor;

impl Visitor<'_> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Nothing)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Flag(flag))
    }

    fn visit_f32<E>(self, number: f32) -> Result<Value, E> {
        Ok(Value::Number(number))
    }

    fn visit_u64<E: Error>(self, word: u64) -> Result<Value, E> {
        Word::deserialize(word.into_deserializer()).map(Value::Word)
    }

    fn visit_i64<E: Error>(self, thing: i64) -> Result<Value, E> {
        Thing::deserialize((-1 - thing).into_deserializer()).map(Value::Thing)
    }
}

impl From<Option<Thing>> for Value {
    fn from(thing: Option<Thing>) -> Self {
        thing.map_or(Self::Nothing, Self::Thing)
    }
}

impl PartialEq for Value {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl Eq for Value {}

/// An order for keeping values in sets. It is not the order of numbers.
impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key().cmp(&other.key())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Flag,
    Number,
    Text,
    Choice(Vec<Word>),
    Thing(KindId),
}

impl Type {
    /// That of a slot whose type is yet to be found.
    pub const OPEN: Self = Self::Choice(Vec::new());

    pub fn kind(&self) -> Option<KindId> {
        if let Self::Thing(kind) = *self { Some(kind) } else { None }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Lexicon(IndexSet<String>);

impl Lexicon {
    pub fn intern(&mut self, text: &str) -> Word {
        self.find(text).unwrap_or_else(|| Word::new(self.0.insert_full(text.to_owned()).0))
    }

    pub fn find(&self, text: &str) -> Option<Word> {
        self.0.get_index_of(text).map(Word::new)
    }

    pub fn text(&self, word: Word) -> &str {
        &self.0[word.index()]
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}
