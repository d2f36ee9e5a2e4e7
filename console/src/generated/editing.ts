// Generated from crates/protocol by `UPDATE=1 cargo test -p callboard-protocol`.

/**
 * `POST ask`. Each question says what its answer is.
 */
export type Asking = { drafts: Array<Draft>, question: Question, };

/**
 * `name` is that of the scenario's folder.
 */
export type Beginning = { "type": "example", name: string, example: string, } | { "type": "template", name: string, template: string, } | { "type": "own_plan", name: string, template: string | null, } | { "type": "existing", name: string, };

export type Catalogue = { entries: Array<Entry>, kinds: Array<Kind>, };

export type Change = { file: string, text: string,
/**
 * That which it was edited from, or none for a new `.play` file.
 */
version: string | null, };

export type Deed = { line: number,
/**
 * `goal` alone, or some of `legs`, `hands`, `voice`, `gaze`, `face` and `posture`.
 */
executors: Array<string>, };

export type Document = { file: string, job: Job, text: string,
/**
 * Of its bytes on disk. A plan or a cast that is not there yet has none.
 */
version: string | null, };

/**
 * A text as it now is in the editors.
 */
export type Draft = { file: string, text: string, };

export type Effect = "reloaded" | "begun" | "unchanged";

/**
 * Something that is declared.
 */
export type Entry = { sort: Sort,
/**
 * A phrase has its slots, as in `evacuate <p: Patient>`.
 */
name: string,
/**
 * The comment above it.
 */
comment: string | null,
/**
 * None if it is the language's own.
 */
place: Place | null, is_library: boolean,
/**
 * The index of a kind's parent, a quality's kind, a goal's or a model's role, or a scene's script.
 */
parent: number | null, mentions: Array<Mention>, };

export type Hint = { from: number, to: number, sort: Sort, name: string, comment: string | null,
/**
 * Where it is declared.
 */
place: Place | null,
/**
 * What to start from in renaming it. None if it cannot be renamed.
 */
wording: string | null, };

export type Imported = {
/**
 * With a feature on each line.
 */
geojson: string, guesses: Array<string>, };

/**
 * `POST import`, answered with `Imported`.
 */
export type Importing = {
/**
 * DXF, SVG, WKT or GeoJSON.
 */
drawing: Upload,
/**
 * m, cm, mm, in or ft, in place of a guess.
 */
units: string | null, };

export type Job = "manifest" | "plan" | "cast" | "play" | "library";

export type Kind = { name: string,
/**
 * Itself, then all that it is one of, such as `Room`, `Zone`, `Gate`, `Actor` and `Thing`.
 */
lineage: Array<string>, qualities: Array<Quality>, };

export type Mark = { from: number, to: number, style: Style, };

export type Mention = { place: Place,
/**
 * The whole line.
 */
text: string,
/**
 * The index of the entry in whose text it stands.
 */
within: number | null,
/**
 * It opens a method of the goal, or adds to the kind, role or model.
 */
is_part: boolean, };

export type Offer = { name: string, title: string, summary: string, };

/**
 * Floor on which the middle of that body can be.
 */
export type Patch = { level: number,
/**
 * To an exit or a refuge.
 */
has_way_out: boolean, triangles: Array<[[number, number], [number, number], [number, number]]>,
/**
 * Of each triangle's corners, on a 3D level. A flat plan has none.
 */
elevations: Array<[number, number, number]>, };

/**
 * Its pieces are written one after another, and have their own spaces.
 */
export type Phrase = { pieces: Array<Piece>,
/**
 * A heading to list it under.
 */
group: string, comment: string | null,
/**
 * Of a step, as in a `Deed`.
 */
executors: Array<string>, };

export type Piece = { "type": "words", text: string, } | { "type": "slot", name: string, wanted: Wanted, };

export type Place = { file: string, line: number, from: number, to: number, };

export type Problem = { is_error: boolean, message: string, help: string | null, file: string | null,
/**
 * In a plan it starts where the feature does, and in a cast it is the row.
 */
place: Place | null, };

export type Quality = { name: string,
/**
 * `number`, `text`, `thing` or `one_of`. Yes or no is one of `yes` and `no`.
 */
takes: Wanted,
/**
 * The kind that declares it.
 */
of: string, };

export type Question = { "type": "problems", } | { "type": "glance", file: string, at: number, } | { "type": "survey", } | { "type": "catalogue", } | { "type": "marks", file: string, from: number, to: number, } | { "type": "suggestions", file: string, at: number, } | { "type": "choices", file: string, under: number, wanted: Wanted, } | { "type": "hint", file: string, at: number, } | { "type": "rename", file: string, at: number, name: string, } | { "type": "format", file: string, } | { "type": "deeds", file: string, };

/**
 * Where one type of body fits.
 */
export type Reach = {
/**
 * `walking`, `wheelchair` or `bed`.
 */
body: string, width_m: number, patches: Array<Patch>, };

export type Saved = { "type": "conflict", documents: Array<Document>, } | { "type": "written", documents: Array<Document>, effect: Effect, notes: Array<string>, };

/**
 * `POST save`. Either all is written or nothing.
 */
export type Saving = { changes: Array<Change>,
/**
 * New PNG or JPEG files, which `GET picture?file=` then gives. None replaces one with other contents.
 */
pictures: Array<Upload>, };

export type Sort = "kind" | "quality" | "role" | "model" | "goal" | "action" | "concept" | "situation" | "fact" | "activity" | "feeling" | "script" | "scene" | "objective" | "thing" | "setting" | "library" | "variable";

export type Spot = { name: string, kind: string, level: number, at: [number, number], };

/**
 * `GET state`, and the answer to `POST begin`.
 */
export type State = { "type": "start", folder: string, examples: Array<Offer>, templates: Array<Offer>, scenarios: Array<string>, } | { "type": "recording" } | { "type": "open", folder: string, is_running: boolean, documents: Array<Document>, };

export type Style = "keyword" | "kind" | "quality" | "verb" | "concept" | "title" | "thing" | "variable" | "setting" | "number" | "text" | "comment";

/**
 * It takes the place of the text from `from` to the cursor.
 */
export type Suggestion = { from: number, phrase: Phrase, };

/**
 * What can be made of the plan and the cast, whatever is wrong with the behaviour.
 */
export type Survey = {
/**
 * Beyond `Problems`: rooms with no way out, doors too narrow, and a cast that does not fit.
 */
hindrances: Array<Problem>,
/**
 * None if the plan cannot be baked.
 */
reaches: Array<Reach>,
/**
 * Every room, with those that are unnamed or are found between walls.
 */
rooms: Array<Spot>,
/**
 * Where each starts, with the first seed. There are none while anything has errors.
 */
actors: Array<Spot>, };

export type Text = { text: string, };

/**
 * `POST table` turns one that is a workbook or CSV into a `Text` of CSV.
 */
export type Upload = { file: string, base64: string, };

/**
 * What a slot takes. The last four are typed, though `Choices` may offer some.
 */
export type Wanted = { "type": "direction" } | { "type": "cue" } | { "type": "need" } | { "type": "step" } | { "type": "block" } | { "type": "part" } | { "type": "goal" } | { "type": "condition" } | { "type": "whom" } | { "type": "thing", kind: string, } | { "type": "subject", kind: string, } | { "type": "kind", of: string, } | { "type": "one_of", choices: Array<string>, } | { "type": "duration" } | { "type": "number" } | { "type": "text" } | { "type": "name" };
