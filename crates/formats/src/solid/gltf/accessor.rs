//! The numbers of a glTF accessor. The library reads no quantised positions, and trusts the counts of sparse ones.

use base::DVec3;
use gltf::Accessor;
use gltf::accessor::sparse::IndexType;
use gltf::accessor::{DataType, Dimensions};
use gltf::buffer::View;

/// Each fails with the rest of a sentence about the mesh.
pub(super) fn points(accessor: &Accessor, buffers: &[Vec<u8>]) -> Result<Vec<DVec3>, &'static str> {
    if accessor.dimensions() != Dimensions::Vec3 {
        return Err("has vertices in a form that cannot be read");
    }
    let most: Option<f64> = match accessor.data_type() {
        _ if !accessor.normalized() => None,
        DataType::I8 => Some(i8::MAX.into()),
        DataType::U8 => Some(u8::MAX.into()),
        DataType::I16 => Some(i16::MAX.into()),
        DataType::U16 => Some(u16::MAX.into()),
        DataType::U32 | DataType::F32 => None,
    };
    let point = |own: &[f64; 3]| DVec3::from_array(own.map(|own| most.map_or(own, |most| own.max(-most) / most)));
    Ok(numbers(accessor, buffers).ok_or("has data that is cut short")?.as_chunks::<3>().0.iter().map(point).collect())
}

pub(super) fn indices(accessor: &Accessor, buffers: &[Vec<u8>]) -> Result<Vec<usize>, &'static str> {
    let is_whole = matches!(accessor.data_type(), DataType::U8 | DataType::U16 | DataType::U32);
    if !is_whole || accessor.dimensions() != Dimensions::Scalar {
        return Err("has indices in a form that cannot be read");
    }
    Ok(numbers(accessor, buffers).ok_or("has data that is cut short")?.into_iter().map(|own| own as usize).collect())
}

fn numbers(accessor: &Accessor, buffers: &[Vec<u8>]) -> Option<Vec<f64>> {
    let (kind, width, count) = (accessor.data_type(), accessor.dimensions().multiplicity(), accessor.count());
    let mut all = match accessor.view() {
        Some(view) => stored(&view, accessor.offset(), kind, [width, count], buffers)?,
        // Zeros take no room in the file, so nothing else bounds them.
        None if count > buffers.iter().map(Vec::len).sum::<usize>() => return None,
        None => vec![0.0; width * count],
    };
    if let Some(sparse) = accessor.sparse() {
        let (places, values) = (sparse.indices(), sparse.values());
        let place_kind = match places.index_type() {
            IndexType::U8 => DataType::U8,
            IndexType::U16 => DataType::U16,
            IndexType::U32 => DataType::U32,
        };
        let places = stored(&places.view(), places.offset(), place_kind, [1, sparse.count()], buffers)?;
        let values = stored(&values.view(), values.offset(), kind, [width, sparse.count()], buffers)?;
        for (place, value) in places.into_iter().zip(values.chunks(width)) {
            all.chunks_mut(width).nth(place as usize)?.copy_from_slice(value);
        }
    }
    Some(all)
}

fn stored(
    view: &View,
    offset: usize,
    kind: DataType,
    [width, count]: [usize; 2],
    buffers: &[Vec<u8>],
) -> Option<Vec<f64>> {
    let bytes = buffers.get(view.buffer().index())?.get(view.offset()..)?.get(..view.length())?.get(offset..)?;
    let size = width * kind.size();
    let elements = bytes.chunks(view.stride().unwrap_or(size)).take(count).filter_map(|own| own.get(..size));
    let all: Vec<f64> = elements.flat_map(|own| own.chunks(kind.size())).map(|own| number(kind, own)).collect();
    (all.len() / width == count).then_some(all)
}

fn number(kind: DataType, bytes: &[u8]) -> f64 {
    let bits = bytes.iter().rfold(0_u32, |bits, &byte| (bits << 8) | u32::from(byte));
    match kind {
        DataType::I8 => f64::from(bits as i8),
        DataType::I16 => f64::from(bits as i16),
        DataType::U8 | DataType::U16 | DataType::U32 => f64::from(bits),
        DataType::F32 => f64::from(f32::from_bits(bits)),
    }
}
