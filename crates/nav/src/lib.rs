//! Where bodies can go and how they get there: baking a plan, finding routes, and moving as a crowd.
//! It knows nothing of kinds, beliefs or behaviour. Internal to Callboard: it promises no stable API.

mod bake;
mod cells;
mod crowd;
mod funnel;
mod ground;
mod mesh;
mod neighbours;
mod patch;
mod route;
mod routing;
mod search;
mod shortest;
mod terrain;
mod walls;

pub use bake::{Flaw, Shape, bake};
pub use crowd::{Body, Crowd, Drive, Flow, LEAST_GAP_M, LEAST_WALL_GAP_M, Surroundings, TOP_SPEED_MPS};
pub use ground::{Area, BodyType, Gate, Ground};
pub use mesh::{Mesh, Region};
pub use neighbours::Neighbours;
pub use patch::Patch;
pub use route::{Leg, Route};
pub use routing::{Preferences, Target};
pub use shortest::Budget;
pub use terrain::Terrain;
pub use walls::Walls;
