//! Asks for memory before it is needed. A large cast does not fit in any cache, and each actor's turn would otherwise
//! be spent waiting for its own data, a line at a time.

use prefetch_index::prefetch_index;

const LINE_BYTES: usize = 64;

/// The line that `value` starts in.
#[inline]
pub fn one<T>(value: &T) {
    prefetch_index(std::slice::from_ref(value), 0);
}

#[inline]
pub fn all<T>(items: &[T]) {
    (0..items.len()).step_by((LINE_BYTES / size_of::<T>()).max(1)).for_each(|index| prefetch_index(items, index));
}
