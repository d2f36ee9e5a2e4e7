//! Packed values. A small one cannot ask for much memory.

use std::io::Read;

const PLAIN_BYTES: usize = 32 << 20;
/// Beyond those, for each packed byte. A snapshot has some ten.
const MOST_GROWTH: usize = 200;
const SKIPPABLE_FRAME: u32 = 0x184d_2a50;

/// With a checksum.
pub fn pack(bytes: &[u8]) -> Vec<u8> {
    const LEVEL: i32 = 1;
    let mut packer = zstd::bulk::Compressor::new(LEVEL).expect("the level is valid");
    let mut packed =
        packer.include_checksum(true).and_then(|()| packer.compress(bytes)).expect("any bytes can be packed");
    // So that whatever is written can be read.
    let padding = bytes.len().saturating_sub(PLAIN_BYTES).div_ceil(MOST_GROWTH).saturating_sub(packed.len());
    if padding > 0 {
        packed.extend([SKIPPABLE_FRAME, padding as u32].into_iter().flat_map(u32::to_le_bytes));
        packed.resize(packed.len() + padding, 0);
    }
    packed
}

/// `None` if they are damaged.
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let most = packed.len().saturating_mul(MOST_GROWTH).saturating_add(PLAIN_BYTES) as u64;
    let stated = zstd::zstd_safe::get_frame_content_size(packed).ok()?;
    if stated.is_some_and(|own| own > most) {
        return None;
    }
    let mut bytes = Vec::new();
    zstd::Decoder::with_buffer(packed).ok()?.take(most + 1).read_to_end(&mut bytes).ok()?;
    Some(bytes).filter(|own| own.len() as u64 <= most)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_grows_too_much_is_refused_unless_we_packed_it() {
        let bytes = vec![7; 2 * PLAIN_BYTES];
        let (stated, unstated) = (zstd::bulk::compress(&bytes, 1), zstd::encode_all(&bytes[..], 1));
        for bomb in [stated, unstated] {
            assert!(bomb.is_ok_and(|own| unpack(&own).is_none()));
        }
        assert!(unpack(&pack(&bytes)).is_some_and(|own| own == bytes));
        assert_eq!((unpack(&[]), unpack(&pack(&[]))), (None, Some(Vec::new())));
    }
}
