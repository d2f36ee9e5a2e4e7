//! Status codes, the last error, and the guard that keeps a panic from the host.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// How a call went. Later releases may add ways to fail.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CbResult {
    Ok = 0,
    /// A null pointer, a wrong size, text that is not UTF-8, or a number that is not in its enum.
    BadArgument = 1,
    /// A handle that is zero, destroyed or from elsewhere.
    Stale = 2,
    /// There is nothing of that name.
    NotFound = 3,
    /// It makes no sense here: a scenario with errors, an order that is not understood, a file that cannot be written.
    Refused = 4,
    /// The library is older than your header, or was built without this.
    Unsupported = 5,
    /// A fault in Callboard itself. The run that it happened in can now only be destroyed; others go on.
    Panic = 6,
}

/// Why a call failed.
pub(crate) struct Fault {
    pub result: CbResult,
    pub text: String,
}

pub(crate) type Result<T = ()> = std::result::Result<T, Fault>;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

impl CbResult {
    pub(crate) fn because(self, text: impl Into<String>) -> Fault {
        Fault { result: self, text: text.into() }
    }
}

impl Fault {
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        Self { text: format!("{place}: {}", self.text), ..self }
    }

    fn of_panic(payload: &(dyn Any + Send)) -> Self {
        let cause = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        CbResult::Panic.because(format!("a fault in Callboard: {}", cause.unwrap_or("it gave no cause")))
    }
}

impl From<callboard::Error> for Fault {
    fn from(error: callboard::Error) -> Self {
        CbResult::Refused.because(error.to_string())
    }
}

/// The body of every function that the host calls. What a panic leaves half done is behind a lock that it poisons.
pub(crate) fn guard(call: impl FnOnce() -> Result) -> CbResult {
    match catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|payload| Err(Fault::of_panic(&*payload))) {
        Ok(()) => CbResult::Ok,
        Err(Fault { result, text }) => {
            let text = CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default();
            // A destructor of the host's may call after the thread's own storage has gone.
            let _ = LAST_ERROR.try_with(|last| last.replace(text));
            result
        }
    }
}

/// The library's release, such as "0.1.0". It lasts for good.
#[unsafe(no_mangle)]
pub extern "C" fn cb_release() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Why the last call that failed on this thread did so, or "". It lasts until the next one fails, or the thread ends.
#[unsafe(no_mangle)]
pub extern "C" fn cb_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
