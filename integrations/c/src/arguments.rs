//! Reading what the host passes in. A pointer is checked for all that can be, and must otherwise be as the header says.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;

use crate::result::{CbResult, Result};

/// A name and a value, both as text. Fixed.
#[repr(C)]
pub struct CbPair {
    pub name: *const c_char,
    pub value: *const c_char,
}

pub(crate) fn check_pointer<T>(pointer: *const T, name: &str) -> Result {
    if pointer.is_null() {
        Err(CbResult::BadArgument.because(format!("{name} is null")))
    } else if !pointer.is_aligned() {
        Err(CbResult::BadArgument.because(format!("{name} is not aligned to {} bytes", align_of::<T>())))
    } else {
        Ok(())
    }
}

/// An earlier header's struct is the start of today's. A new field must make its struct larger, or this cannot tell.
pub(crate) fn check_size<T>(size: u32, name: &str) -> Result<usize> {
    let (size, own) = (size as usize, size_of::<T>());
    if size == 0 || !size.is_multiple_of(align_of::<T>()) {
        Err(CbResult::BadArgument.because(format!("the size of {name} cannot be {size}: it should be {own}")))
    } else if size > own {
        let cause = format!("the size of {name} is {size}, and {own} in this library: is your header a later one?");
        Err(CbResult::Unsupported.because(cause))
    } else {
        Ok(size)
    }
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char, name: &str) -> Result<&'a str> {
    check_pointer(pointer, name)?;
    let not_text = |error| CbResult::BadArgument.because(format!("{name} is not UTF-8: {error}"));
    unsafe { CStr::from_ptr(pointer) }.to_str().map_err(not_text)
}

pub(crate) unsafe fn optional_text<'a>(pointer: *const c_char, name: &str) -> Result<Option<&'a str>> {
    (!pointer.is_null()).then(|| unsafe { text(pointer, name) }).transpose()
}

pub(crate) unsafe fn slice<'a, T>(pointer: *const T, count: u32, name: &str) -> Result<&'a [T]> {
    if count == 0 {
        return Ok(&[]);
    }
    check_pointer(pointer, name)?;
    Ok(unsafe { std::slice::from_raw_parts(pointer, count as usize) })
}

/// Reads every item of an array. An error says which.
pub(crate) unsafe fn each<T, U>(
    pointer: *const T,
    count: u32,
    name: &str,
    read: impl Fn(&T) -> Result<U>,
) -> Result<Vec<U>> {
    let items = unsafe { slice(pointer, count, name) }?.iter().enumerate();
    items.map(|(index, item)| read(item).map_err(|fault| fault.at(format_args!("{name}[{index}]")))).collect()
}

pub(crate) unsafe fn pairs<'a>(pointer: *const CbPair, count: u32, name: &str) -> Result<Vec<(&'a str, &'a str)>> {
    unsafe { each(pointer, count, name, |pair| Ok((text(pair.name, "name")?, text(pair.value, "value")?))) }
}

/// Reads a struct that begins with its size. Fields that the host's header lacks keep their defaults.
///
/// No such struct may end in padding, where a later field would find rubbish.
pub(crate) unsafe fn definition<T>(pointer: *const T, mut default: T) -> Result<T> {
    check_pointer(pointer, "def")?;
    let size = check_size::<T>(unsafe { pointer.cast::<u32>().read() }, "def")?;
    unsafe { (&raw mut default).cast::<u8>().copy_from_nonoverlapping(pointer.cast(), size) };
    Ok(default)
}

/// C may put any number in an enum, so Rust takes it as `MaybeUninit`, which cbindgen writes as the enum itself.
/// `T` must be a `u32` that is numbered from 0 to `last`.
pub(crate) unsafe fn variant<T>(value: &MaybeUninit<T>, last: T, name: &str) -> Result<T> {
    const { assert!(size_of::<T>() == size_of::<u32>()) };
    let (number, last) = unsafe { (value.as_ptr().cast::<u32>().read(), (&raw const last).cast::<u32>().read()) };
    if number > last {
        return Err(CbResult::BadArgument.because(format!("{name} cannot be {number}: it goes from 0 to {last}")));
    }
    Ok(unsafe { value.assume_init_read() })
}
