//! Where bodies can go and how they get there: baking a plan, finding routes, and moving as a crowd.
//! It knows nothing of kinds, beliefs or behaviour. Internal to Callboard: it promises no stable API.

mod bake;
mod berth;
mod build;
mod cells;
mod chart;
mod corners;
mod crowd;
mod floors;
mod footprint;
mod ground;
mod lift;
mod lines;
mod mesh;
mod nearest;
mod neighbours;
mod patch;
mod roadmap;
mod route;
mod routing;
mod shortest;
mod sieve;
mod storeys;
mod terrain;
mod visibility;
mod walls;

pub use bake::{Drawn, Flaw, Model, Rebake, Shape, bake, bake_model};
pub use build::Build;
pub use chart::{Chart, Rooms, SIGHT_M};
pub use crowd::{Body, Crowd, Drive, Flow, LEAST_GAP_M, LEAST_WALL_GAP_M, Surroundings, TOP_SPEED_MPS};
pub use floors::Floors;
pub use footprint::{Footprint, Obstacles};
pub use ground::{Area, Gate, Ground};
pub use lift::{Landing, Lift};
pub use lines::{Head, Lines, SPACING_M};
pub use mesh::{Mesh, Region};
pub use nearest::Cone;
pub use neighbours::Neighbours;
pub use patch::Patch;
pub use route::{Leg, Means, Route};
pub use routing::{Found, Target};
pub use shortest::Budget;
pub use storeys::Storeys;
pub use terrain::Terrain;
pub use walls::{Screen, Walls};
