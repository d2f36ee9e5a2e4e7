//! What the console's editors ask of the server, under `/api/edit/`. Unlike the rest, these may change in any release.
//!
//! The editors hold the texts, and send those that differ from the saved ones with each question. Every text has `\n`
//! for its line ends. Offsets count UTF-16 units from its start, and lines count from 1. Positions are the plan's own.

messages! {
    /// `GET state`, and the answer to `POST begin`.
    #[serde(tag = "type")]
    pub enum State {
        /// No scenario is chosen yet. A new one is made in `folder`, where `scenarios` already are.
        Start { folder: String, examples: Vec<Offer>, templates: Vec<Offer>, scenarios: Vec<String> },
        /// There is nothing to edit.
        Recording,
        /// Nothing runs until the saved files have once been free of errors.
        Open { folder: String, is_running: bool, documents: Vec<Document> },
    }

    pub struct Offer {
        pub name: String,
        pub title: String,
        pub summary: String,
    }

    /// `name` is that of the scenario's folder.
    #[serde(tag = "type", deny_unknown_fields)]
    pub enum Beginning {
        Example { name: String, example: String },
        /// With a small building and its cast.
        Template { name: String, template: String },
        /// With an empty plan and cast. With no template it is a plain evacuation.
        OwnPlan { name: String, template: Option<String> },
        Existing { name: String },
    }

    pub struct Document {
        pub file: String,
        pub job: Job,
        pub text: String,
        /// Of its bytes on disk. A plan or a cast that is not there yet has none.
        pub version: Option<String>,
    }

    #[derive(Copy, Eq)]
    pub enum Job {
        Manifest,
        Plan,
        Cast,
        Play,
        /// It cannot be edited.
        Library,
    }

    /// A text as it now is in the editors.
    pub struct Draft {
        pub file: String,
        pub text: String,
    }

    /// `POST save`. Either all is written or nothing.
    pub struct Saving {
        pub changes: Vec<Change>,
        /// New PNG or JPEG files, which `GET picture?file=` then gives. None replaces one with other contents.
        pub pictures: Vec<Upload>,
    }

    pub struct Change {
        pub file: String,
        pub text: String,
        /// That which it was edited from, or none for a new `.play` file.
        pub version: Option<String>,
    }

    /// `POST table` turns one that is a workbook or CSV into a `Text` of CSV.
    pub struct Upload {
        pub file: String,
        pub base64: String,
    }

    #[serde(tag = "type")]
    pub enum Saved {
        /// Nothing was written: these have changed on disk, and are now so. To replace one, save with its new version.
        Conflict { documents: Vec<Document> },
        /// `notes` are sentences on what became of the run.
        Written { documents: Vec<Document>, effect: Effect, notes: Vec<String> },
    }

    #[derive(Copy, Eq)]
    pub enum Effect {
        /// The run goes on under the new text.
        Reloaded,
        /// Another run has begun. Any earlier one is kept.
        Begun,
        /// The files have errors, or change nothing.
        Unchanged,
    }

    /// `POST import`, answered with `Imported`.
    pub struct Importing {
        /// DXF, SVG, WKT or GeoJSON.
        pub drawing: Upload,
        /// m, cm, mm, in or ft, in place of a guess.
        pub units: Option<String>,
    }

    pub struct Imported {
        /// With a feature on each line.
        pub geojson: String,
        pub guesses: Vec<String>,
    }

    pub struct Text {
        pub text: String,
    }

    /// `POST ask`. Each question says what its answer is.
    pub struct Asking {
        pub drafts: Vec<Draft>,
        pub question: Question,
    }

    #[serde(tag = "type", deny_unknown_fields)]
    pub enum Question {
        /// `Problem[]`
        Problems {},
        /// `Problem[]`: sooner, the errors of just the method, reaction or declaration that is being typed in.
        Glance { file: String, at: u32 },
        /// `Survey`
        Survey {},
        /// `Catalogue`
        Catalogue {},
        /// `Mark[]`, in order, for the lines that touch these offsets of a `.play` file.
        Marks { file: String, from: u32, to: u32 },
        /// `Suggestion[]`, the best first.
        Suggestions { file: String, at: u32 },
        /// `Phrase[]`: those that can stand for what is `wanted`, in a line that is indented under the line `under`.
        Choices { file: String, under: u32, wanted: Wanted },
        /// `Hint`, or null.
        Hint { file: String, at: u32 },
        /// `Draft[]`: all that change if what is named there is given that name. It is refused if they would not compile.
        Rename { file: String, at: u32, name: String },
        /// `Text`
        Format { file: String },
        /// `Deed[]`: the lines of a `.play` file that do something.
        Deeds { file: String },
    }

    pub struct Place {
        pub file: String,
        pub line: u32,
        pub from: u32,
        pub to: u32,
    }

    pub struct Problem {
        pub is_error: bool,
        pub message: String,
        pub help: Option<String>,
        pub file: Option<String>,
        /// In a plan it starts where the feature does, and in a cast it is the row.
        pub place: Option<Place>,
    }

    /// What can be made of the plan and the cast, whatever is wrong with the behaviour.
    pub struct Survey {
        /// Beyond `Problems`: rooms with no way out, doors too narrow, and a cast that does not fit.
        pub hindrances: Vec<Problem>,
        /// None if the plan cannot be baked.
        pub reaches: Vec<Reach>,
        /// Every room, with those that are unnamed or are found between walls.
        pub rooms: Vec<Spot>,
        /// Where each starts, with the first seed. There are none while anything has errors.
        pub actors: Vec<Spot>,
    }

    /// Where one type of body fits.
    pub struct Reach {
        /// `walking`, `wheelchair` or `bed`.
        pub body: String,
        pub width_m: f32,
        pub patches: Vec<Patch>,
    }

    /// Floor on which the middle of that body can be.
    pub struct Patch {
        pub level: i32,
        /// To an exit or a refuge.
        pub has_way_out: bool,
        pub triangles: Vec<[[f64; 2]; 3]>,
        /// Of each triangle's corners, on a 3D level. A flat plan has none.
        pub elevations: Vec<[f32; 3]>,
    }

    pub struct Spot {
        pub name: String,
        pub kind: String,
        pub level: i32,
        pub at: [f64; 2],
    }

    pub struct Catalogue {
        pub entries: Vec<Entry>,
        pub kinds: Vec<Kind>,
    }

    /// Something that is declared.
    pub struct Entry {
        pub sort: Sort,
        /// A phrase has its slots, as in `evacuate <p: Patient>`.
        pub name: String,
        /// The comment above it.
        pub comment: Option<String>,
        /// None if it is the language's own.
        pub place: Option<Place>,
        pub is_library: bool,
        /// The index of a kind's parent, a quality's kind, a goal's or a model's role, or a scene's script.
        pub parent: Option<u32>,
        pub mentions: Vec<Mention>,
    }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    pub enum Sort {
        Kind,
        Quality,
        Role,
        Model,
        Goal,
        Action,
        Concept,
        Situation,
        Fact,
        Activity,
        Feeling,
        Script,
        Scene,
        Objective,
        /// Of the plan or the cast.
        Thing,
        Setting,
        Library,
        Variable,
    }

    pub struct Mention {
        pub place: Place,
        /// The whole line.
        pub text: String,
        /// The index of the entry in whose text it stands.
        pub within: Option<u32>,
        /// It opens a method of the goal, or adds to the kind, role or model.
        pub is_part: bool,
    }

    pub struct Kind {
        pub name: String,
        /// Itself, then all that it is one of, such as `Room`, `Zone`, `Gate`, `Actor` and `Thing`.
        pub lineage: Vec<String>,
        pub qualities: Vec<Quality>,
    }

    pub struct Quality {
        pub name: String,
        /// `number`, `text`, `thing` or `one_of`. Yes or no is one of `yes` and `no`.
        pub takes: Wanted,
        /// The kind that declares it.
        pub of: String,
    }

    pub struct Mark {
        pub from: u32,
        pub to: u32,
        pub style: Style,
    }

    #[derive(Copy, Eq)]
    pub enum Style {
        Keyword,
        Kind,
        Quality,
        /// The words of a goal or an action.
        Verb,
        /// Those of a concept, a situation, a fact or a feeling.
        Concept,
        /// The name of a role, a model, a script, a scene or a library.
        Title,
        Thing,
        Variable,
        Setting,
        Number,
        Text,
        Comment,
    }

    /// It takes the place of the text from `from` to the cursor.
    pub struct Suggestion {
        pub from: u32,
        pub phrase: Phrase,
    }

    /// Its pieces are written one after another, and have their own spaces.
    pub struct Phrase {
        pub pieces: Vec<Piece>,
        /// A heading to list it under.
        pub group: String,
        pub comment: Option<String>,
        /// Of a step, as in a `Deed`.
        pub executors: Vec<String>,
    }

    #[serde(tag = "type")]
    pub enum Piece {
        Words { text: String },
        Slot { name: String, wanted: Wanted },
    }

    /// What a slot takes. The last four are typed, though `Choices` may offer some.
    #[derive(Eq)]
    #[serde(tag = "type")]
    pub enum Wanted {
        /// A line of a scene that is no edge.
        Direction,
        /// What stands before an edge's arrow.
        Cue,
        /// A script's `needs` line.
        Need,
        /// One that has none under it.
        Step,
        /// A step that has others under it, without its colon.
        Block,
        /// The first line of a method or a reaction, without its colon.
        Part,
        Goal,
        Condition,
        /// One actor or several.
        Whom,
        /// One thing.
        Thing { kind: String },
        /// One thing, or some, no or every one of a kind.
        Subject { kind: String },
        Kind { of: String },
        OneOf { choices: Vec<String> },
        /// With its unit: `30 s`.
        Duration,
        Number,
        /// In quotes.
        Text,
        /// A new one.
        Name,
    }

    pub struct Hint {
        pub from: u32,
        pub to: u32,
        pub sort: Sort,
        pub name: String,
        pub comment: Option<String>,
        /// Where it is declared.
        pub place: Option<Place>,
        /// What to start from in renaming it. None if it cannot be renamed.
        pub wording: Option<String>,
    }

    pub struct Deed {
        pub line: u32,
        /// `goal` alone, or some of `legs`, `hands`, `voice`, `gaze`, `face` and `posture`.
        pub executors: Vec<String>,
    }
}
