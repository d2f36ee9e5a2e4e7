//! A recording as a file: one SQLite database, which `docs/formats.md` describes.

mod reader;
mod tables;
mod writer;

use std::io::Read;
use std::path::Path;

pub use self::reader::Reader;
pub use self::tables::*;
pub use self::writer::Writer;

pub const FORMAT: u32 = 1;
/// "Call", where SQLite keeps what application a file is of.
const APPLICATION_ID: u32 = 0x4361_6c6c;
const MAGIC: &[u8] = b"SQLite format 3\0";
/// Of one packed value, so that a small file cannot ask for all the memory there is.
const MOST_BYTES: u64 = 2 << 30;

/// With a checksum.
pub fn pack(bytes: &[u8]) -> Vec<u8> {
    const LEVEL: i32 = 1;
    let mut packer = zstd::bulk::Compressor::new(LEVEL).expect("the level is valid");
    packer.include_checksum(true).and_then(|()| packer.compress(bytes)).expect("any bytes can be packed")
}

/// `None` if they are damaged.
pub fn unpack(packed: &[u8]) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    zstd::Decoder::with_buffer(packed).ok()?.take(MOST_BYTES).read_to_end(&mut bytes).ok()?;
    Some(bytes).filter(|bytes| (bytes.len() as u64) < MOST_BYTES && !packed.is_empty())
}

/// The format that a file says it is in, if it is a recording. It is read without SQLite, which may refuse the file.
fn format_of(path: &Path) -> std::io::Result<Option<u32>> {
    let mut header = Vec::new();
    std::fs::File::open(path)?.take(100).read_to_end(&mut header)?;
    let number = |at: usize| Some(u32::from_be_bytes(header.get(at..at + 4)?.try_into().ok()?));
    Ok(number(60).filter(|_| header.starts_with(MAGIC) && number(68) == Some(APPLICATION_ID)))
}

/// SQLite reads a name that starts with `file:` as a URI, and some others as no file at all.
fn plain(path: &Path) -> std::path::PathBuf {
    Path::new(".").join(path)
}
