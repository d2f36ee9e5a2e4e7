//! What is drawn: the plan, which stands still, and the things and figures on it.

/// Its outline, and then its holes. No ring repeats its first point.
pub type Rings = Vec<Vec<[f32; 2]>>;

messages! {
    pub struct Plan {
        /// The scenario's.
        pub name: String,
        /// Of all positions, in the coordinates of the user's own plan.
        pub origin: [f64; 2],
        /// The least and the greatest corner of the whole plan, whatever is known of it.
        pub bounds: [[f32; 3]; 2],
        /// Rising. A 3D model has a `relief`, and has these only if some of its floors hide others.
        pub levels: Vec<Level>,
        pub kinds: Vec<Kind>,
        pub areas: Vec<Area>,
        /// With a gap at each gate.
        pub walls: Vec<Wall>,
        pub gates: Vec<Gate>,
        pub solids: Vec<Solid>,
        /// The walkable triangles of a 3D model.
        pub relief: Vec<[[f32; 3]; 3]>,
    }

    pub struct Level {
        pub number: i32,
        pub z: f32,
    }

    pub struct Kind {
        pub name: String,
        /// Itself, and then all that it is a kind of, the nearest first: Bedroom, Room, Place, Thing.
        pub lineage: Vec<String>,
    }

    /// The shape of the place whose `Thing` has this id.
    pub struct Area {
        pub id: u32,
        pub shape: AreaShape,
        pub rings: Rings,
        /// That of each level that it is on, rising. Stairs have two, and a lift several.
        pub zs: Vec<f32>,
        /// Of stairs: the triangles on which a walker's middle can be.
        pub treads: Vec<[[f32; 3]; 3]>,
        /// Where its name goes, unless it has none of its own.
        pub label_at: Option<[f32; 2]>,
    }

    #[derive(Copy, Eq)]
    pub enum AreaShape {
        Room,
        /// It lies over rooms, and has no walls. A refuge is one.
        Zone,
        Stairs,
        Lift,
    }

    pub struct Wall {
        pub line: [[f32; 2]; 2],
        /// Of the floor that it stands on.
        pub z: f32,
        pub thickness_m: f32,
    }

    /// The shape of the gate whose `Thing` has this id.
    pub struct Gate {
        pub id: u32,
        pub line: [[f32; 2]; 2],
        pub z: f32,
        pub is_exit: bool,
        /// The area whose door it is, if that is a lift.
        pub lift: Option<u32>,
    }

    /// Furniture, a pillar or an island.
    pub struct Solid {
        pub name: Option<String>,
        pub rings: Rings,
        pub z: f32,
        pub height_m: Option<f32>,
        /// The id of the `Thing` that a piece of furniture is.
        pub thing: Option<u32>,
    }

    /// A place, a gate, a prop or a hazard, as the viewpoint has it.
    pub struct Thing {
        pub id: u32,
        pub name: String,
        pub kind: String,
        /// Null if it is nowhere in particular. Of a lift, `z` is that of its car.
        pub at: Option<[f32; 3]>,
        /// The names of its yes-or-no qualities that hold: `open`, `locked`, `burning`, `sounding`, `glowing` and any other.
        pub is: Vec<String>,
        /// Of a room: the extinction coefficient, per metre. It is seen from 0.03, thick from 0.3, and blinding at 3.
        pub smoke: f32,
        /// Of a corridor whose smoke is uneven. `smoke` is then the mean.
        pub smoke_along: Option<Bays>,
        /// Of a place, from 0 to 1.
        pub light: f32,
        /// Of a fire.
        pub heat_kw: f32,
        /// Of a prop: across, along and up.
        pub size_m: [f32; 3],
        /// The compass bearing of its length: 0 is along `y`, and 90 along `x`.
        pub bearing_deg: f32,
        /// The actor who has it in hand.
        pub holder: Option<u32>,
        /// It is not being perceived now, and is as it was remembered or assumed.
        pub is_remembered: bool,
    }

    /// The smoke in each of the equal parts of a room, from one end of a line to the other.
    pub struct Bays {
        pub line: [[f32; 2]; 2],
        pub smoke: Vec<f32>,
    }

    /// An actor, whose pose is in each frame.
    pub struct Figure {
        pub id: u32,
        pub name: String,
        pub kind: String,
        pub mobility: Mobility,
        /// It is safe and off the stage, and so has no pose.
        pub has_left: bool,
        /// Across, along and up.
        pub size_m: [f32; 3],
    }

    #[derive(Copy, Eq)]
    pub enum Mobility {
        Walking,
        Wheelchair,
        Bed,
        Vehicle,
    }

    pub struct Speech {
        pub actor: u32,
        pub text: String,
    }
}
