//! The values of qualities, arguments and queries, as C has them.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr::null;

use callboard::{ThingId, Value};

use crate::answers::Arena;
use crate::arguments::{each, text, variant};
use crate::identity::{CbThing, Directory};
use crate::result::Result;

/// Which field of a value holds it. Later releases may add to these.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum CbValueType {
    Nothing = 0,
    Flag = 1,
    Number = 2,
    Text = 3,
    Thing = 4,
    Things = 5,
}

/// The value of a quality, an argument of an action, or the answer to a query. All zero is nothing. Fixed.
#[repr(C)]
pub struct CbValue {
    pub r#type: MaybeUninit<CbValueType>,
    pub flag: u8,
    /// In metres, seconds and their like, whatever the host's units.
    pub number: f32,
    pub thing_count: u32,
    pub thing: CbThing,
    /// Text, or one of a quality's choices.
    pub text: *const c_char,
    pub things: *const CbThing,
}

impl CbValue {
    fn blank(r#type: CbValueType) -> Self {
        let (r#type, thing) = (MaybeUninit::new(r#type), CbThing::default());
        Self { r#type, flag: 0, number: 0.0, thing_count: 0, thing, text: null(), things: null() }
    }

    pub(crate) fn nothing() -> Self {
        Self::blank(CbValueType::Nothing)
    }

    pub(crate) fn new(value: &Value, arena: &Arena, handle: impl Fn(ThingId) -> CbThing) -> Self {
        match value {
            &Value::Flag(flag) => Self { flag: flag.into(), ..Self::blank(CbValueType::Flag) },
            &Value::Number(number) => Self { number, ..Self::blank(CbValueType::Number) },
            Value::Text(text) => Self { text: arena.text(text), ..Self::blank(CbValueType::Text) },
            &Value::Thing(id) => Self { thing: handle(id), ..Self::blank(CbValueType::Thing) },
            Value::Things(ids) => {
                let (things, thing_count) = arena.array(ids.iter().copied().map(handle));
                Self { things, thing_count, ..Self::blank(CbValueType::Things) }
            }
            _ => Self::nothing(),
        }
    }

    pub(crate) unsafe fn read(&self, things: Directory) -> Result<Value> {
        Ok(match unsafe { variant(&self.r#type, CbValueType::Things, "the value's type") }? {
            CbValueType::Nothing => Value::Nothing,
            CbValueType::Flag => Value::Flag(self.flag != 0),
            CbValueType::Number => Value::Number(self.number),
            CbValueType::Text => Value::Text(unsafe { text(self.text, "the value's text") }?.into()),
            CbValueType::Thing => Value::Thing(things.id(self.thing)?),
            CbValueType::Things => {
                Value::Things(unsafe { each(self.things, self.thing_count, "things", |&own| things.id(own)) }?)
            }
        })
    }
}
