//! Godot's values and Callboard's, each in terms of the other. An `int` is a thing's number, and a number is a `float`.

use callboard::{ThingId, Value};
use godot::prelude::*;

use crate::runner::Refusal;

/// What a script is given in place of a thing's number, where there is none.
pub const NO_THING: i64 = -1;

pub fn number(thing: Option<ThingId>) -> i64 {
    thing.map_or(NO_THING, |own| own.number().into())
}

pub fn thing(number: i64) -> Result<ThingId, Refusal> {
    Ok(ThingId::from_number(number.try_into().map_err(|_| "this node is not in the run")?))
}

pub fn point(at: Vector3) -> [f64; 3] {
    at.to_array().map(f64::from)
}

pub fn vector(at: [f64; 3]) -> Vector3 {
    Vector3::from_array(at.map(|own| own as f32))
}

pub fn variant(value: &Value) -> Variant {
    match value {
        Value::Flag(flag) => flag.to_variant(),
        Value::Number(number) => number.to_variant(),
        Value::Text(text) => text.to_variant(),
        &Value::Thing(id) => number(Some(id)).to_variant(),
        Value::Things(ids) => ids.iter().map(|&id| number(Some(id)).to_variant()).collect::<VarArray>().to_variant(),
        _ => Variant::nil(),
    }
}

pub fn value(variant: &Variant) -> Result<Value, Refusal> {
    Ok(match variant.get_type() {
        VariantType::NIL => Value::Nothing,
        VariantType::BOOL => Value::Flag(variant.to()),
        VariantType::FLOAT => Value::Number(variant.to::<f64>() as f32),
        VariantType::INT => Value::Thing(thing(variant.to())?),
        VariantType::STRING | VariantType::STRING_NAME => Value::Text(variant.to_string()),
        _ => return Err(format!("{variant} is not a bool, a number, a string or a CallboardThing").into()),
    })
}

/// Names and values as a scenario's files would have them.
pub fn written(pairs: &AnyDictionary) -> Vec<(String, String)> {
    let text = |own: Variant| own.try_to::<f64>().map_or_else(|_| own.to_string(), |number| number.to_string());
    pairs.iter_shared().map(|(name, value)| (name.to_string(), text(value))).collect()
}

pub fn borrowed(pairs: &[(String, String)]) -> Vec<(&str, &str)> {
    pairs.iter().map(|(name, value)| (name.as_str(), value.as_str())).collect()
}

pub fn strings(texts: impl IntoIterator<Item = impl AsRef<str>>) -> PackedStringArray {
    texts.into_iter().map(|own| GString::from(own.as_ref())).collect()
}

pub fn triangles(corners: &PackedVector3Array) -> impl Iterator<Item = [[f64; 3]; 3]> {
    corners.as_slice().as_chunks::<3>().0.iter().map(|own| own.map(point))
}
