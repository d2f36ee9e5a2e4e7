//! Ids, geometry, time, random streams and diagnostics. Internal to Callboard: it promises no stable API.

mod boxes;
mod diagnostic;
mod geometry;
mod id;
pub mod prefetch;
mod random;
pub mod renaming;
pub mod spelling;
mod time;

pub use boxes::Boxes;
pub use diagnostic::{Diagnostic, Severity};
pub use geometry::{Bounds, Polygon, Segment, bearing, bearing_of, is_moderate};
pub use glam::{DVec2, DVec3, Vec2, Vec3};
pub use id::{Id, Table, Thing};
pub use random::{Distribution, Stream, chance, coin, fingerprint};
pub use time::{STEP_S, Tick, clock};
