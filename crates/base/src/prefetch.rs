//! Asks for memory before it is needed. A large cast does not fit in any cache, and each actor's turn would otherwise
//! be spent waiting for its own data, a line at a time.

use prefetch_index::prefetch_index;

const LINE_BYTES: usize = 64;

/// The line that `value` starts in.
#[inline]
pub fn one<T>(value: &T) {
    prefetch_index(std::slice::from_ref(value), 0);
}

/// Every line of a value, or of a slice.
#[inline]
pub fn all<T: ?Sized>(value: &T) {
    // A hint may be for any address, so safe code can give one as an offset from nothing.
    let nothing: &[u8] = &[];
    let start = std::ptr::from_ref(value).addr();
    let mut line = start & !(LINE_BYTES - 1);
    while line < start + size_of_val(value) {
        prefetch_index(nothing, line.wrapping_sub(nothing.as_ptr().addr()));
        line += LINE_BYTES;
    }
}
