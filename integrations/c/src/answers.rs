//! Giving things to the host: where it wants them, at the sizes that its header has, in memory that it need not free.

use std::alloc::Layout;
use std::ffi::c_char;

use bumpalo::Bump;

use crate::arguments::{check_pointer, check_size};
use crate::result::Result;

/// Holds text and arrays until it is cleared. It keeps its memory, so a steady frame allocates nothing.
#[derive(Default)]
pub(crate) struct Arena(Bump);

/// Where the host wants one answer. It is zero until it is set.
pub(crate) struct Out<T> {
    pointer: *mut T,
    size: usize,
}

/// Where the host wants an array, and the size of an item as it knows it.
pub(crate) struct List<T> {
    items: Out<*const T>,
    count: Out<u32>,
    stride: usize,
}

impl Arena {
    pub fn clear(&mut self) {
        self.0.reset();
    }

    pub fn text(&self, text: &str) -> *const c_char {
        if text.contains('\0') {
            return self.text(&text.replace('\0', "\u{fffd}"));
        }
        let copy = self.0.alloc_slice_fill_copy(text.len() + 1, 0);
        copy[..text.len()].copy_from_slice(text.as_bytes());
        copy.as_ptr().cast()
    }

    /// For items of a fixed size.
    pub fn array<T>(&self, items: impl ExactSizeIterator<Item = T>) -> (*const T, u32) {
        self.lay_out(size_of::<T>(), items)
    }

    pub fn texts(&self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> (*const *const c_char, u32) {
        let texts: Vec<_> = texts.into_iter().map(|text| self.text(text.as_ref())).collect();
        self.array(texts.into_iter())
    }

    fn lay_out<T>(&self, stride: usize, items: impl ExactSizeIterator<Item = T>) -> (*const T, u32) {
        let count = u32::try_from(items.len()).expect("no array has four thousand million items");
        let layout = Layout::array::<T>(items.len()).expect("the items are in memory already");
        let first = self.0.alloc_layout(layout).cast::<T>().as_ptr();
        for (index, item) in (0..count as usize).zip(items) {
            // Each is written whole, and the next overwrites the fields that the host does not know.
            unsafe { first.byte_add(index * stride).write(item) };
        }
        (first, count)
    }
}

impl<T> Out<T> {
    /// For a type of a fixed size.
    pub unsafe fn new(pointer: *mut T, name: &str) -> Result<Self> {
        unsafe { Self::sized(size_of::<T>() as u32, pointer, name) }
    }

    pub unsafe fn sized(size: u32, pointer: *mut T, name: &str) -> Result<Self> {
        check_pointer(pointer, name)?;
        let size = check_size::<T>(size, name)?;
        unsafe { pointer.cast::<u8>().write_bytes(0, size) };
        Ok(Self { pointer, size })
    }

    pub fn set(self, value: T) {
        unsafe { self.pointer.cast::<u8>().copy_from_nonoverlapping((&raw const value).cast(), self.size) };
    }
}

impl<T> List<T> {
    /// For items of a fixed size.
    pub unsafe fn new(items: *mut *const T, count: *mut u32, name: &str) -> Result<Self> {
        unsafe { Self::sized(size_of::<T>() as u32, items, count, name) }
    }

    pub unsafe fn sized(size: u32, items: *mut *const T, count: *mut u32, name: &str) -> Result<Self> {
        let (items, count) = unsafe { (Out::new(items, name), Out::new(count, "count")) };
        Ok(Self { items: items?, count: count?, stride: check_size::<T>(size, name)? })
    }

    pub fn fill(self, arena: &Arena, items: impl ExactSizeIterator<Item = T>) {
        let laid_out = arena.lay_out(self.stride, items);
        self.set(laid_out);
    }

    /// For items whose number is not known beforehand.
    pub fn collect(self, arena: &Arena, items: impl Iterator<Item = T>) {
        self.fill(arena, items.collect::<Vec<_>>().into_iter());
    }

    fn set(self, (items, count): (*const T, u32)) {
        self.items.set(items);
        self.count.set(count);
    }
}

impl List<*const c_char> {
    pub fn texts(self, arena: &Arena, texts: impl IntoIterator<Item = impl AsRef<str>>) {
        self.set(arena.texts(texts));
    }
}
