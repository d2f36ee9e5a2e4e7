//! The native half of the Godot addon. It speaks of things by number, and emits no signal, so no script runs while
//! the run is borrowed. The nodes in `project/addons/callboard` are built on it, and a method whose name begins with an
//! underscore is theirs alone.

mod bodies;
mod directing;
mod frame;
mod level;
mod pose;
mod runner;
mod saving;
mod things;
mod variants;

use godot::prelude::*;

struct Callboard;

// SAFETY: it asks that the game's scripts keep to Godot's own rules on threads and freed objects.
#[gdextension(entry_symbol = callboard_init)]
unsafe impl ExtensionLibrary for Callboard {}
