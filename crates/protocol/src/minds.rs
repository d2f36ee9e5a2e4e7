//! What can be learnt of one thing or actor, and what a player is offered.

messages! {
    /// Of a quality, or in a slot.
    #[serde(tag = "type", content = "value")]
    pub enum Value {
        Nothing,
        Flag(bool),
        Number(f32),
        /// Text, or one of some choices.
        Text(String),
        Thing(u32),
    }

    /// What a quality or a slot can hold.
    #[serde(tag = "type")]
    pub enum Sort {
        Flag,
        Number { least: Option<f32>, most: Option<f32> },
        Text,
        Choice { choices: Vec<String> },
        Thing { kind: String },
    }

    /// A line of a `.play` file.
    pub struct Source {
        pub file: String,
        /// From 1. It is 0 if `file` is an order, such as "order 3".
        pub line: u32,
        /// What is written there.
        pub text: String,
    }

    pub struct Dossier {
        pub id: u32,
        pub name: String,
        pub kind: String,
        /// The name of the room that it is in.
        pub room: Option<String>,
        pub qualities: Vec<Quality>,
        /// Of an actor.
        pub mind: Option<Mind>,
    }

    pub struct Quality {
        pub name: String,
        pub value: Value,
        /// The value in words: "yes", "0.35", "Kim".
        pub text: String,
        pub sort: Sort,
        /// A share from 0 to 1 that colours behaviour, such as fear or fatigue.
        pub is_moderator: bool,
        /// A rule keeps it up, so setting it has no lasting effect.
        pub is_derived: bool,
        /// It differs from what one of its kind begins with.
        pub is_unusual: bool,
    }

    pub struct Mind {
        pub why: Explanation,
        /// Those in use, that of its prevailing role first.
        pub models: Vec<String>,
        /// Beyond what it knew beforehand, the latest first. Two hundred at most.
        pub beliefs: Vec<Belief>,
        /// Its role's goals, with "…" for each slot. The words before the first are a deed to ask "why not?" of.
        pub goals: Vec<String>,
    }

    pub struct Explanation {
        /// One sentence.
        pub summary: String,
        /// Its intentions: from what set it off, through its goals, to what it is doing or is kept from doing.
        pub links: Vec<Link>,
    }

    pub struct Link {
        /// It serves the last link before it that is less deep.
        pub depth: u32,
        pub text: String,
        pub source: Option<Source>,
        /// What it rested on.
        pub beliefs: Vec<Belief>,
    }

    pub struct Belief {
        /// "the side door is locked"
        pub text: String,
        /// "seen at 01:20"
        pub how: Option<String>,
        pub time_s: f64,
    }

    /// Where an actor looks and is going.
    pub struct Outlook {
        pub actor: u32,
        /// The floor that it can see, as a fan about the first point, which is where it stands.
        pub cone: Vec<[f32; 3]>,
        /// From where it stands, or what it pushes. Empty if it is on none.
        pub route: Vec<[f32; 3]>,
    }

    /// What a player has to play with.
    pub struct Part {
        pub actor: u32,
        pub name: String,
        pub role: String,
        /// One sentence on what it is doing, or on why its last goal failed.
        pub doing: String,
        pub goals: Vec<Goal>,
        /// What it has lately perceived, been told and done, the oldest first.
        pub news: Vec<crate::Line>,
    }

    /// A button. Its phrase is `words[0]`, `slots[0]`, `words[1]` and so on, and some of the words may be empty.
    pub struct Goal {
        /// To `pursue` it by.
        pub key: String,
        pub words: Vec<String>,
        pub slots: Vec<Sort>,
    }
}
