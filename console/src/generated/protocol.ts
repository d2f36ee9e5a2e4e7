// Generated from crates/protocol by `UPDATE=1 cargo test -p callboard-protocol`.

export const VERSION = 1;
export const HEADER_BYTES = 40;
export const POSE_BYTES = 14;
export const STATE = { seated: 4, pushing: 8, pushed: 16, remembered: 32, busy: 64 } as const;
export const FACES = ["neutral", "smiling", "weary", "sad", "angry", "worried", "frightened"] as const;
export const POSTURES = ["relaxed", "slumped", "rigid", "cowering"] as const;

/**
 * The shape of the place whose `Thing` has this id.
 */
export type Area = { id: number, shape: AreaShape, rings: Array<Array<[number, number]>>,
/**
 * That of each level that it is on, rising. Stairs have two, and a lift several.
 */
zs: Array<number>,
/**
 * Of stairs: the triangles on which a walker's middle can be.
 */
treads: Array<[[number, number, number], [number, number, number], [number, number, number]]>,
/**
 * Where its name goes, unless it has none of its own.
 */
label_at: [number, number] | null, };

export type AreaShape = "room" | "zone" | "stairs" | "lift";

/**
 * The smoke in each of the equal parts of a room, from one end of a line to the other.
 */
export type Bays = { line: [[number, number], [number, number]], smoke: Array<number>, };

export type Belief = {
/**
 * "the side door is locked"
 */
text: string,
/**
 * "seen at 01:20"
 */
how: string | null, time_s: number, };

export type Bookmark = { time_s: number, label: string, };

/**
 * One course of events, which has a recording of its own.
 */
export type Branch = { id: number, name: string,
/**
 * Its recording's path.
 */
file: string, seed: string,
/**
 * The branch that it left, at `start_s`.
 */
parent: number | null, start_s: number, end_s: number,
/**
 * At its end.
 */
outcome: Outcome | null, };

export type Clock = {
/**
 * The moment that is shown.
 */
time_s: number,
/**
 * How far the branch goes.
 */
end_s: number, is_playing: boolean,
/**
 * As it was asked for. A large crowd may go more slowly.
 */
speed: number,
/**
 * If not, the past is being reviewed, or the branch is a recording that has been opened.
 */
is_live: boolean,
/**
 * At the moment that is shown.
 */
outcome: Outcome | null, };

/**
 * Those that change the run are refused while it is being reviewed. The trainer's advance it by one step.
 */
export type Command = { "type": "play", } | { "type": "pause", } | { "type": "step", seconds: number, } | { "type": "speed", factor: number, } | { "type": "seek", time_s: number, } | { "type": "take_over", name: string | null, } | { "type": "switch", branch: number, } | { "type": "restart", seed: number | null, } | { "type": "bookmark", time_s: number, label: string, } | { "type": "list_recordings", } | { "type": "open", file: string, } | { "type": "choose", label: string, } | { "type": "start_script", name: string, } | { "type": "stop_script", name: string, } | { "type": "direct", line: string, } | { "type": "order", whom: string, text: string, } | { "type": "set", thing: number, quality: string, value: Value, } | { "type": "cast", actor: number, casting: string, } | { "type": "create", kind: string, place: number, } | { "type": "remove", thing: number, } | { "type": "invite", actor: number, } | { "type": "dismiss", actor: number, } | { "type": "pursue", goal: string, args: Array<Value>, } | { "type": "halt", } | { "type": "understand", whom: string, text: string, } | { "type": "complete", whom: string, text: string, } | { "type": "why", actor: number, } | { "type": "why_not", actor: number, deed: string, } | { "type": "read", file: string, } | { "type": "view", viewpoint: Viewpoint, } | { "type": "inspect", thing: number | null, };

export type Completion = {
/**
 * The start of the order, which stays as it is.
 */
kept: string,
/**
 * What follows that.
 */
text: string, };

/**
 * How things stand at the moment that is shown.
 */
export type Desk = {
/**
 * The id of the one that is shown.
 */
branch: number, branches: Array<Branch>, bookmarks: Array<Bookmark>,
/**
 * The longest waiting first.
 */
waiting: Array<Waiting>, choices: Array<string>, objectives: Array<Objective>,
/**
 * Those that hold, such as "fire in Room 4". A hundred at most.
 */
situations: Array<string>, headcount: Headcount, players: Array<Player>,
/**
 * For a screen that may only watch.
 */
audience_token: string,
/**
 * What the trainer must know of, such as a recording that cannot be written.
 */
warnings: Array<string>, };

export type Dossier = { id: number, name: string, kind: string,
/**
 * The name of the room that it is in.
 */
room: string | null, qualities: Array<Quality>,
/**
 * Of an actor.
 */
mind: Mind | null, };

export type Edge = {
/**
 * As it is written, less the arrow and what follows: "after 20 min".
 */
cue: string,
/**
 * Its label, if it is a choice.
 */
choice: string | null, to: Sequel, };

export type Explanation = {
/**
 * One sentence.
 */
summary: string,
/**
 * Its intentions: from what set it off, through its goals, to what it is doing or is kept from doing.
 */
links: Array<Link>, };

/**
 * An actor, whose pose is in each frame.
 */
export type Figure = { id: number, name: string, kind: string, mobility: Mobility,
/**
 * It is safe and off the stage, and so has no pose.
 */
has_left: boolean,
/**
 * Across, along and up.
 */
size_m: [number, number, number], };

/**
 * The shape of the gate whose `Thing` has this id.
 */
export type Gate = { id: number, line: [[number, number], [number, number]], z: number, is_exit: boolean,
/**
 * The area whose door it is, if that is a lift.
 */
lift: number | null, };

/**
 * A button. Its phrase is `words[0]`, `slots[0]`, `words[1]` and so on, and some of the words may be empty.
 */
export type Goal = {
/**
 * To `pursue` it by.
 */
key: string, words: Array<string>, slots: Array<Sort>, };

export type Headcount = { inside: number, safe: number, stranded: number, incapacitated: number, };

export type Kind = { name: string,
/**
 * Itself, and then all that it is a kind of, the nearest first: Bedroom, Room, Place, Thing.
 */
lineage: Array<string>, };

export type Level = { number: number, z: number, };

/**
 * One of a branch's story, which goes up to its end whatever moment is shown.
 */
export type Line = { time_s: number,
/**
 * The type of its event, such as `said`, `situation` or `objective`. Each scene that is entered is a `scene`,
 * and each moment to return to a `checkpoint`.
 */
kind: string, text: string,
/**
 * Of a `scene` or a `checkpoint`.
 */
scene: number | null,
/**
 * The name of the first who did it.
 */
actor: string | null, };

export type Link = {
/**
 * It serves the last link before it that is less deep.
 */
depth: number, text: string, source: Source | null,
/**
 * What it rested on.
 */
beliefs: Array<Belief>, };

/**
 * What the server sends as text. Each is sent on connecting, and then whenever it has changed.
 */
export type Message = { "type": "hello", version: number, release: string, seat: Seat, } | { "type": "playbook", playbook: Playbook, } | { "type": "plan", plan: Plan, } | { "type": "cast", changed: Array<Figure>, gone: Array<number>, } | { "type": "things", changed: Array<Thing>, gone: Array<number>, } | { "type": "speech", lines: Array<Speech>, } | { "type": "clock", clock: Clock, } | { "type": "desk", desk: Desk, } | { "type": "story", keep: number, lines: Array<Line>, } | { "type": "dossier", dossier: Dossier | null, } | { "type": "outlook", outlook: Outlook | null, } | { "type": "part", part: Part, } | { "type": "reply", id: number | null, reply: Reply, };

export type Mind = { why: Explanation,
/**
 * Those in use, that of its prevailing role first.
 */
models: Array<string>,
/**
 * Beyond what it knew beforehand, the latest first. Two hundred at most.
 */
beliefs: Array<Belief>,
/**
 * Its role's goals, with "…" for each slot. The words before the first are a deed to ask "why not?" of.
 */
goals: Array<string>, };

export type Mobility = "walking" | "wheelchair" | "bed" | "vehicle";

export type Objective = { name: string, standing: Standing, met_at_s: number | null, points: number, };

export type Outcome = "success" | "fail";

/**
 * Where an actor looks and is going.
 */
export type Outlook = { actor: number,
/**
 * The floor that it can see, as a fan about the first point, which is where it stands.
 */
cone: Array<[number, number, number]>,
/**
 * From where it stands, or what it pushes. Empty if it is on none.
 */
route: Array<[number, number, number]>, };

/**
 * What a player has to play with.
 */
export type Part = { actor: number, name: string, role: string,
/**
 * One sentence on what it is doing, or on why its last goal failed.
 */
doing: string, goals: Array<Goal>,
/**
 * What it has lately perceived, been told and done, the oldest first.
 */
news: Array<Line>, };

export type Plan = {
/**
 * The scenario's.
 */
name: string,
/**
 * Of all positions, in the coordinates of the user's own plan.
 */
origin: [number, number],
/**
 * The least and the greatest corner of the whole plan, whatever is known of it.
 */
bounds: [[number, number, number], [number, number, number]],
/**
 * Rising. A 3D model has a `relief`, and has these only if some of its floors hide others.
 */
levels: Array<Level>, kinds: Array<Kind>, areas: Array<Area>,
/**
 * With a gap at each gate.
 */
walls: Array<Wall>, gates: Array<Gate>, solids: Array<Solid>,
/**
 * The walkable triangles of a 3D model.
 */
relief: Array<[[number, number, number], [number, number, number], [number, number, number]]>, };

/**
 * All that a scenario offers the trainer.
 */
export type Playbook = {
/**
 * The main one first, then the scenario's own, then the library's.
 */
scripts: Array<Script>,
/**
 * The kinds of which one can be created.
 */
creatable: Array<Kind>,
/**
 * The models and roles that an actor can be cast as, and `usual`.
 */
castings: Array<string>,
/**
 * The kinds and roles that an order can be given to.
 */
groups: Array<string>, };

export type Player = { actor: number, name: string, token: string, is_connected: boolean, };

export type Quality = { name: string, value: Value,
/**
 * The value in words: "yes", "0.35", "Kim".
 */
text: string, sort: Sort,
/**
 * A share from 0 to 1 that colours behaviour, such as fear or fatigue.
 */
is_moderator: boolean,
/**
 * A rule keeps it up, so setting it has no lasting effect.
 */
is_derived: boolean,
/**
 * It differs from what one of its kind begins with.
 */
is_unusual: boolean, };

export type Reply = { "type": "done" } | { "type": "error", message: string, help: string | null, } | { "type": "understood", english: string, formal: string, warnings: Array<string>, } | { "type": "completions", completions: Array<Completion>, } | { "type": "explanation", explanation: Explanation, } | { "type": "text", text: string, } | { "type": "token", token: string, } | { "type": "recordings", recordings: Array<Stored>, };

/**
 * A command, as it is sent over a WebSocket.
 */
export type Request = { id: number, command: Command, };

export type Scene = {
/**
 * Among those of all scripts.
 */
id: number, name: string, shape: SceneShape, is_checkpoint: boolean,
/**
 * As they are written.
 */
directions: Array<string>, edges: Array<Edge>, source: Source, };

export type SceneShape = "plain" | "fork" | "join";

export type Script = { name: string, is_main: boolean, is_library: boolean,
/**
 * It begins with the first.
 */
scenes: Array<Scene>, };

/**
 * What a token allows.
 */
export type Seat = { "type": "trainer" } | { "type": "audience" } | { "type": "player", actor: number, };

export type Sequel = { "type": "scene", scene: number, } | { "type": "success" } | { "type": "fail" } | { "type": "end" };

/**
 * Furniture, a pillar or an island.
 */
export type Solid = { name: string | null, rings: Array<Array<[number, number]>>, z: number, height_m: number | null,
/**
 * The id of the `Thing` that a piece of furniture is.
 */
thing: number | null, };

/**
 * What a quality or a slot can hold.
 */
export type Sort = { "type": "flag" } | { "type": "number", least: number | null, most: number | null, } | { "type": "text" } | { "type": "choice", choices: Array<string>, } | { "type": "thing", kind: string, };

/**
 * A line of a `.play` file.
 */
export type Source = { file: string,
/**
 * From 1. It is 0 if `file` is an order, such as "order 3".
 */
line: number,
/**
 * What is written there.
 */
text: string, };

export type Speech = { actor: number, text: string, };

export type Standing = "not begun" | "open" | "met" | "missed";

/**
 * A recording in the server's folder.
 */
export type Stored = { file: string, end_s: number, outcome: Outcome | null,
/**
 * When it was last written, in seconds since 1970.
 */
written_s: number, };

/**
 * A place, a gate, a prop or a hazard, as the viewpoint has it.
 */
export type Thing = { id: number, name: string, kind: string,
/**
 * Null if it is nowhere in particular. Of a lift, `z` is that of its car.
 */
at: [number, number, number] | null,
/**
 * The names of its yes-or-no qualities that hold: `open`, `locked`, `burning`, `sounding`, `glowing` and any other.
 */
is: Array<string>,
/**
 * Of a room: the extinction coefficient, per metre. It is seen from 0.03, thick from 0.3, and blinding at 3.
 */
smoke: number,
/**
 * Of a corridor whose smoke is uneven. `smoke` is then the mean.
 */
smoke_along: Bays | null,
/**
 * Of a place, from 0 to 1.
 */
light: number,
/**
 * Of a fire.
 */
heat_kw: number,
/**
 * Of a prop: across, along and up.
 */
size_m: [number, number, number],
/**
 * The compass bearing of its length: 0 is along `y`, and 90 along `x`.
 */
bearing_deg: number,
/**
 * The actor who has it in hand.
 */
holder: number | null,
/**
 * It is not being perceived now, and is as it was remembered or assumed.
 */
is_remembered: boolean, };

/**
 * Of a quality, or in a slot.
 */
export type Value = { "type": "nothing" } | { "type": "flag", "value": boolean } | { "type": "number", "value": number } | { "type": "text", "value": string } | { "type": "thing", "value": number };

/**
 * Whose knowledge the stage is shown by.
 */
export type Viewpoint = { "type": "truth" } | { "type": "projector" } | { "type": "actor", actor: number, };

/**
 * A script is in this scene, and waits on its edges.
 */
export type Waiting = { scene: number, since_s: number,
/**
 * The cues of those that could still lead on. A join that waits for other branches has none.
 */
cues: Array<string>,
/**
 * When one of them will, if no other has by then.
 */
until_s: number | null, };

export type Wall = { line: [[number, number], [number, number]],
/**
 * Of the floor that it stands on.
 */
z: number, thickness_m: number, };
