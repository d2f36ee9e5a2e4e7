//! Callboard for C and C++. `include/callboard.h` is made from these modules, and has their functions in this order.
//! What the unsafe ones ask of their callers is the same for all, and is at the top of that file.

#[cfg(panic = "abort")]
compile_error!("a panic must unwind, so that it can be caught before it reaches the host");

mod result;

mod axes;

mod level;

mod scenario;

mod run;

mod frame;

mod poses;

mod changes;

mod actions;

mod things;

mod qualities;

mod actors;

mod scripts;

mod drawing;

mod saving;

mod console;

mod answers;
mod arguments;
mod handles;
mod identity;
mod value;
