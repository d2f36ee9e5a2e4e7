// Callboard for C99 and C++. Made by cbindgen from integrations/c/src: do not edit.
//
// Errors   A function that can fail returns a CbResult, and cb_last_error says why. What it would have given is then
//          zero. No pointer may be null unless that is said, or its count is 0.
// Handles  Pass them by value. One that is zero, or whose object has been destroyed, gives CB_RESULT_STALE.
// Text     It is UTF-8 and ends in a zero. Whatever you pass in is copied before the call returns.
// Memory   You free nothing but handles. Text and arrays from a run last until its next frame (cb_run_advance or
//          cb_run_finish_step) or its end. Those from a scenario last as long as it does. Copy what you keep.
// Sizes    Structs may gain fields at their end, unless they are marked as fixed. Pass sizeof wherever a size is asked
//          for, and a later library will read and lay out structs and arrays as your header has them.
// Threads  Call anything from any thread. Calls on one run take turns; different runs go on at once.
// Flags    A uint8_t that stands for yes or no is 1 or 0.

#ifndef CALLBOARD_H
#define CALLBOARD_H

#include <stdint.h>

// How a call went. Later releases may add ways to fail.
enum CbResult
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    CB_RESULT_OK = 0,
    // A null pointer, a wrong size, text that is not UTF-8, or a number that is not in its enum.
    CB_RESULT_BAD_ARGUMENT = 1,
    // A handle that is zero, destroyed or from elsewhere.
    CB_RESULT_STALE = 2,
    // There is nothing of that name.
    CB_RESULT_NOT_FOUND = 3,
    // It makes no sense here: a scenario with errors, an order that is not understood, a file that cannot be written.
    CB_RESULT_REFUSED = 4,
    // The library is older than your header, or was built without this.
    CB_RESULT_UNSUPPORTED = 5,
    // A fault in Callboard itself. The run that it happened in can now only be destroyed; others go on.
    CB_RESULT_PANIC = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CbResult CbResult;
#else
typedef int32_t CbResult;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Whose axes, units and winding of front faces.
enum CbEngine
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // x east, y north, z up, in metres.
    CB_ENGINE_PLAN = 0,
    // The plan's (x, y, z) is (x, z, y).
    CB_ENGINE_UNITY = 1,
    // It is (x, z, -y), and front faces are clockwise.
    CB_ENGINE_GODOT = 2,
    // It is (x, z, -y), and front faces are anticlockwise, as in glTF.
    CB_ENGINE_BEVY = 3,
    // It is (x, -y, z), in centimetres.
    CB_ENGINE_UNREAL = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CbEngine CbEngine;
#else
typedef uint32_t CbEngine;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How the main script ended.
enum CbOutcome
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It has not.
    CB_OUTCOME_NONE = 0,
    CB_OUTCOME_SUCCESS = 1,
    CB_OUTCOME_FAIL = 2,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CbOutcome CbOutcome;
#else
typedef uint8_t CbOutcome;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How an actor walks. Later releases may add to this and the next three.
enum CbGait
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    CB_GAIT_STANDING = 0,
    CB_GAIT_STROLLING = 1,
    CB_GAIT_STEADY = 2,
    CB_GAIT_HURRYING = 3,
    CB_GAIT_RUNNING = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CbGait CbGait;
#else
typedef uint8_t CbGait;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Its expression.
enum CbFace
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    CB_FACE_NEUTRAL = 0,
    CB_FACE_SMILING = 1,
    CB_FACE_WEARY = 2,
    CB_FACE_SAD = 3,
    CB_FACE_ANGRY = 4,
    CB_FACE_WORRIED = 5,
    CB_FACE_FRIGHTENED = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CbFace CbFace;
#else
typedef uint8_t CbFace;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How it holds itself.
enum CbPosture
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    CB_POSTURE_RELAXED = 0,
    CB_POSTURE_SLUMPED = 1,
    CB_POSTURE_RIGID = 2,
    CB_POSTURE_COWERING = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CbPosture CbPosture;
#else
typedef uint8_t CbPosture;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Where it stands in an evacuation.
enum CbStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // None of the others, as yet.
    CB_STATUS_INSIDE = 0,
    // It has passed an exit, or taken shelter.
    CB_STATUS_SAFE = 1,
    // It has given up.
    CB_STATUS_STRANDED = 2,
    // It can neither think nor move.
    CB_STATUS_INCAPACITATED = 3,
    // A script or the host has taken it out of the run.
    CB_STATUS_REMOVED = 4,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CbStatus CbStatus;
#else
typedef uint8_t CbStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Later releases may add to these. Pass over one that you do not know.
enum CbChangeType
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // There is a new thing or actor.
    CB_CHANGE_TYPE_ADDED = 0,
    // A thing is now at `position`. Actors have poses instead.
    CB_CHANGE_TYPE_MOVED = 1,
    // A thing is off the stage, or nowhere in particular.
    CB_CHANGE_TYPE_GONE = 2,
    // Its `quality` now has `value`. Of an actor, only those that can be seen are told.
    CB_CHANGE_TYPE_QUALITY = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CbChangeType CbChangeType;
#else
typedef uint8_t CbChangeType;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which field of a value holds it. Later releases may add to these.
enum CbValueType
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    CB_VALUE_TYPE_NOTHING = 0,
    CB_VALUE_TYPE_FLAG = 1,
    CB_VALUE_TYPE_NUMBER = 2,
    CB_VALUE_TYPE_TEXT = 3,
    CB_VALUE_TYPE_THING = 4,
    CB_VALUE_TYPE_THINGS = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CbValueType CbValueType;
#else
typedef uint32_t CbValueType;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Later releases may add to these. Pass over one that you do not know.
enum CbRequestType
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // Begin an action.
    CB_REQUEST_TYPE_START = 0,
    // Stop one, and give no answer. It comes before the start of whatever replaces it, and has only a ticket and an
    // actor.
    CB_REQUEST_TYPE_CANCEL = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CbRequestType CbRequestType;
#else
typedef uint8_t CbRequestType;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One by which you can have an actor perceive.
enum CbSense
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    CB_SENSE_SIGHT = 0,
    CB_SENSE_HEARING = 1,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CbSense CbSense;
#else
typedef uint32_t CbSense;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How far an objective has got.
enum CbStanding
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint8_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // The scene that it counts from has not been reached.
    CB_STANDING_NOT_BEGUN = 0,
    CB_STANDING_OPEN = 1,
    CB_STANDING_MET = 2,
    CB_STANDING_MISSED = 3,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CbStanding CbStanding;
#else
typedef uint8_t CbStanding;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// What to draw.
enum CbLayer
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : uint32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    CB_LAYER_WALLS = 0,
    CB_LAYER_MESH = 1,
    CB_LAYER_GATES = 2,
    CB_LAYER_OBSTACLES = 3,
    CB_LAYER_BODIES = 4,
    CB_LAYER_ROUTES = 5,
    CB_LAYER_SIGHT = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CbLayer CbLayer;
#else
typedef uint32_t CbLayer;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A point, in the host's axes and units. Fixed.
typedef struct {
    double x;
    double y;
    double z;
} CbVec3;

// The host's axes. All zero is the plan's. Fixed.
typedef struct {
    CbEngine engine;
    // 0 for the engine's own.
    double units_per_m;
    // The point of the plan, in its metres, that is at the engine's zero.
    CbVec3 origin;
} CbAxes;

// Start from cb_default_level_def.
typedef struct {
    uint32_t size;
    // The triangles are the engine's own navigation mesh, and not solids to be baked.
    uint8_t is_navigation_mesh;
    CbAxes axes;
} CbLevelDef;

// A host's own level. It takes the place of a scenario's plan; and of its cast, if it has any actors. Fixed.
typedef struct {
    uint32_t index;
    uint32_t generation;
} CbLevel;

// Its corners are in the order of the engine's front faces. Fixed.
typedef struct {
    CbVec3 a;
    CbVec3 b;
    CbVec3 c;
} CbTriangle;

// A name and a value, both as text. Fixed.
typedef struct {
    const char *name;
    const char *value;
} CbPair;

// One run of a scenario. Fixed.
typedef struct {
    uint32_t index;
    uint32_t generation;
} CbRun;

// A scenario's file that is in memory already, as from a game's archive. Fixed.
typedef struct {
    // Within the scenario, such as "scenario.toml".
    const char *name;
    const uint8_t *bytes;
    uint32_t byte_count;
} CbFile;

// Start from cb_default_scenario_def, and give either a folder or files.
typedef struct {
    uint32_t size;
    // Zero for the scenario's own plan.
    CbLevel level;
    uint32_t file_count;
    uint32_t setting_count;
    const char *folder;
    const CbFile *files;
    // As the command line's --set takes them.
    const CbPair *settings;
} CbScenarioDef;

// A plan, a cast and behaviour, compiled once for any number of runs. Fixed.
typedef struct {
    uint32_t index;
    uint32_t generation;
} CbScenario;

// What a scenario declares.
typedef struct {
    // Of its files, its settings and the library.
    uint64_t hash;
    uint32_t warning_count;
    uint32_t kind_count;
    uint32_t action_count;
    const char *name;
    // What was doubtful, but did not stop it from loading.
    const char *const *warnings;
    const char *const *kinds;
    // Each is a phrase with _ for each slot, such as "close _".
    const char *const *actions;
} CbScenarioInfo;

// Start from cb_default_run_def.
typedef struct {
    uint32_t size;
    // It changes the speed of the run, and nothing else. 0 is one for each core.
    uint32_t threads;
    // You move every body, and say where with cb_run_move.
    uint8_t host_moves_bodies;
    // You carry out every action, and answer its request.
    uint8_t host_performs_actions;
    // cb_run_events gives all events, and not only the notable ones.
    uint8_t keeps_all_events;
    // The same scenario, seed and inputs give the same run.
    uint64_t seed;
    CbAxes axes;
} CbRunDef;

// The last frame as a whole.
typedef struct {
    // Simulated seconds since the run began.
    double time_s;
    // A run can be advanced beyond it.
    CbOutcome outcome;
    // Time has jumped: the start, a load, or the trainer's rewind. Drop all tickets, and whatever you made for things.
    // The changes have every thing and quality afresh, the requests every action under way, and every pose is placed.
    uint8_t is_reset;
    // 0 while the trainer reviews the past. Set bodies by their poses; moves and answers are ignored, and other
    // inputs refused.
    uint8_t is_live;
} CbFrame;

// A place, a gate, a prop, a hazard or an actor of one run. It holds across a load or a rewind, if the thing is there
// on both sides. Fixed.
typedef struct {
    // Things are numbered densely from 0, so this can index an array of your own.
    uint32_t index;
    // 0 for no thing.
    uint32_t generation;
} CbThing;

// One thing that happened.
typedef struct {
    double time_s;
    // Who did it, or to whom it happened; or zero.
    CbThing actor;
    // The first other thing that it is about; or zero.
    CbThing target;
    // Its type in an events file, such as "goal_started".
    const char *kind;
    // A sentence, such as "Kim sees smoke in Room 4".
    const char *text;
    // What was said, if the kind is "said"; or null.
    const char *words;
    // It belongs in the story of the run.
    uint8_t is_notable;
} CbEvent;

// A direction or a velocity, in the host's axes. Fixed.
typedef struct {
    float x;
    float y;
    float z;
} CbVec3f;

// An actor's body, at the time of the frame.
typedef struct {
    CbThing actor;
    // Of its feet.
    CbVec3 position;
    // In units a second. If you move the body, this is how it asks to be moved.
    CbVec3f velocity;
    // The unit vector that its body faces along.
    CbVec3f facing;
    // The one that it looks along.
    CbVec3f gaze;
    CbGait gait;
    CbFace face;
    CbPosture posture;
    CbStatus status;
    // 0 before its entrance, and once it has gone.
    uint8_t is_present;
    // Put it straight at its position, even if you move it.
    uint8_t is_placed;
    uint8_t is_host_moved;
    uint8_t is_seated;
    // A bed or a wheelchair.
    uint8_t is_pushing;
    uint8_t is_pushed;
} CbPose;

// Where an actor or a prop now is.
typedef struct {
    CbThing thing;
    CbVec3 position;
} CbMove;

// The value of a quality, an argument of an action, or the answer to a query. All zero is nothing. Fixed.
typedef struct {
    CbValueType type;
    uint8_t flag;
    // In metres, seconds and their like, whatever the host's units.
    float number;
    uint32_t thing_count;
    CbThing thing;
    // Text, or one of a quality's choices.
    const char *text;
    const CbThing *things;
} CbValue;

// Something that is now otherwise.
typedef struct {
    CbChangeType type;
    uint8_t is_actor;
    uint32_t kind_code;
    CbThing thing;
    CbVec3 position;
    // The thing's.
    const char *name;
    // The thing's most particular kind.
    const char *kind;
    // Null unless the change is of a quality.
    const char *quality;
    CbValue value;
} CbChange;

// Stands for one start of one action, until it is answered or cancelled, or there is a reset.
typedef uint64_t CbTicket;

// Something that an actor asks of its host.
typedef struct {
    CbRequestType type;
    // Answer with cb_ticket_done or cb_ticket_failed. If it is 0, Callboard performs the action: just animate it.
    uint8_t needs_answer;
    uint32_t action_code;
    CbTicket ticket;
    CbThing actor;
    // How long the scenario says that it takes.
    float duration_s;
    uint32_t arg_count;
    // Its phrase in lower case, with _ for each slot: "close _".
    const char *action;
    // What is in the slots.
    const CbValue *args;
} CbRequest;

// A thing or an actor, as it really is now.
typedef struct {
    CbThing thing;
    // Of a place or a gate, near its middle.
    CbVec3 position;
    // 0 if it is nowhere in particular.
    uint8_t has_position;
    uint8_t is_actor;
    uint32_t kind_code;
    const char *name;
    // Its most particular kind.
    const char *kind;
} CbThingInfo;

// One of a thing's qualities.
typedef struct {
    const char *name;
    CbValue value;
} CbQuality;

// An answer to "why?" or "why not?".
typedef struct {
    // One sentence.
    const char *summary;
    // That, and then an outline of its goals, with where each is written and what it believed.
    const char *text;
} CbExplanation;

// A scene in which a script is waiting.
typedef struct {
    // When the script came to it.
    double since_s;
    const char *script;
    const char *name;
} CbScene;

// An objective, as it stands.
typedef struct {
    // 0 unless it has been met.
    double met_at_s;
    // What it is worth.
    float points;
    CbStanding standing;
    const char *name;
} CbObjective;

// Fixed.
typedef struct {
    CbVec3 from;
    CbVec3 to;
} CbLine;

// Start from cb_default_console_def.
typedef struct {
    uint32_t size;
    // 0 for any that is free.
    uint16_t port;
    // The IP address to listen on. Null for this machine alone.
    const char *listen;
    // The folder for recordings. Null for one in the temporary folder.
    const char *recordings;
} CbConsoleDef;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's release, such as "0.1.0". It lasts for good.
const char *cb_release(void);

// Why the last call that failed on this thread did so, or "". It lasts until the next one fails, or the thread ends.
const char *cb_last_error(void);

// Where a point of the plan is for the host. A run does this by itself for all that it gives.
CbResult cb_axes_to_host(CbAxes axes, CbVec3 in_plan, CbVec3 *in_host);

// The other way.
CbResult cb_axes_to_plan(CbAxes axes, CbVec3 in_host, CbVec3 *in_plan);

// What cb_default_level_def calls.
CbResult cb_level_def_init(uint32_t size, CbLevelDef *def);

// An empty level. Faults in what is added to it are reported by cb_scenario_create.
CbResult cb_level_create(const CbLevelDef *def, CbLevel *level);

// Scenarios that were made on it go on without it.
CbResult cb_level_destroy(CbLevel level);

// The highest step and the steepest slope that can be walked.
CbResult cb_level_set_walker(CbLevel level, float step_m, float slope_deg);

// Floors, walls and whatever else is solid; or the navigation mesh.
CbResult cb_level_add_triangles(CbLevel level, const CbTriangle *triangles, uint32_t count);

// One point is a prop; two are a Door, an Exit or a Link; more are the outline of a Room, a Zone or a Refuge.
// An Exit goes across the floor, with some metres of floor beyond it.
CbResult cb_level_add_feature(CbLevel level,
                              const char *kind,
                              const char *name,
                              const CbVec3 *points,
                              uint32_t point_count,
                              const CbPair *qualities,
                              uint32_t quality_count);

// The columns are those of a cast, such as "role" and "speed".
CbResult cb_level_add_actor(CbLevel level,
                            const char *kind,
                            const char *name,
                            CbVec3 at,
                            const CbPair *columns,
                            uint32_t column_count);

// Bakes the box between two corners again, in a run on a 3D level. Give all the triangles that now touch it.
CbResult cb_run_rebake(CbRun run, CbVec3 corner, CbVec3 opposite, const CbTriangle *triangles, uint32_t count);

// What cb_default_scenario_def calls.
CbResult cb_scenario_def_init(uint32_t size, CbScenarioDef *def);

// Reads and compiles it, and bakes its level. If it is refused, cb_last_error has every problem, each with its place.
CbResult cb_scenario_create(const CbScenarioDef *def, CbScenario *scenario);

// Its runs go on without it.
CbResult cb_scenario_destroy(CbScenario scenario);

// Each call makes a copy that lasts as long as the scenario, so ask once.
CbResult cb_scenario_info(CbScenario scenario, uint32_t size, CbScenarioInfo *info);

// The code of a kind's name or an action's phrase, which is the same in every scenario and release.
// `callboard constants` writes a scenario's as a header, to switch on.
CbResult cb_code(const char *name, uint32_t *code);

// What cb_default_run_def calls.
CbResult cb_run_def_init(uint32_t size, CbRunDef *def);

// Places the cast. The run has a frame from now on, which is a reset, as is the first that is advanced.
CbResult cb_run_create(CbScenario scenario, const CbRunDef *def, CbRun *run);

// Waits for a step that is under way, and ends the run's console and its recording.
CbResult cb_run_destroy(CbRun run);

// All that is drawn at random from now on comes from this seed.
CbResult cb_run_reseed(CbRun run, uint64_t seed);

// One frame: takes the steps that are due, which may be none or several. It stops early at the step that brings the
// outcome. 0 seconds is allowed; while your game is paused, it keeps the console answering and frees the last frame.
CbResult cb_run_advance(CbRun run, double seconds);

// The same on a thread of its own. Until cb_run_finish_step, the last frame can be read without waiting, by
// cb_run_frame, _poses, _events, _changes and _requests. Any other call on the run waits for the work.
CbResult cb_run_begin_step(CbRun run, double seconds);

// Waits for the step, and makes its frame the last. It does nothing if none is begun.
CbResult cb_run_finish_step(CbRun run);

// The last frame.
CbResult cb_run_frame(CbRun run, uint32_t size, CbFrame *frame);

// Those of the last frame, in order.
CbResult cb_run_events(CbRun run, uint32_t size, const CbEvent **events, uint32_t *count);

// One for each actor, as of the last frame. Each keeps its index until a reset, and new actors come at the end.
CbResult cb_run_poses(CbRun run, uint32_t size, const CbPose **poses, uint32_t *count);

// Says where actors and props now are. Send every body that you move, before each frame.
// One that is refused does not keep the others from being made; the error is that of the first.
CbResult cb_run_move(CbRun run, uint32_t size, const CbMove *moves, uint32_t count);

// Whether you move this one body, whatever the run's definition said of them all.
CbResult cb_actor_host_moves(CbRun run, CbThing actor, uint8_t is_host_moved);

// Those of the last frame, in order.
CbResult cb_run_changes(CbRun run, uint32_t size, const CbChange **changes, uint32_t *count);

// Those of the last frame, in order.
CbResult cb_run_requests(CbRun run, uint32_t size, const CbRequest **requests, uint32_t *count);

// Whether you perform this one action, such as "close _", whatever the run's definition said of them all.
CbResult cb_run_host_performs(CbRun run, const char *action, uint8_t is_performed);

// The action has been carried out. Its effects follow, if its needs are still met.
// An answer to a ticket that has been cancelled is ignored.
CbResult cb_ticket_done(CbRun run, CbTicket ticket);

// It could not be carried out, for a reason that the actor will give when it is asked why.
CbResult cb_ticket_failed(CbRun run, CbTicket ticket, const char *reason);

// The first thing or actor with this name, in any letter case.
CbResult cb_run_find(CbRun run, const char *name, CbThing *thing);

// Every thing, and then every actor.
CbResult cb_run_things(CbRun run, uint32_t size, const CbThingInfo **things, uint32_t *count);

// One of them.
CbResult cb_thing_info(CbRun run, CbThing thing, uint32_t size, CbThingInfo *info);

// Adds a prop or an actor, which is there at once. If the name is null or empty, it is given one.
CbResult cb_run_add(CbRun run, const char *kind, const char *name, CbVec3 at, CbThing *thing);

// Adds an actor with no will of its own, whom the others see and queue with. Move it with cb_run_move.
CbResult cb_run_add_player(CbRun run, const char *name, CbVec3 at, CbThing *player);

// A prop is off the stage until it is next moved. An actor is gone for good. Either can still be asked about.
CbResult cb_thing_remove(CbRun run, CbThing thing);

// Every quality that its kind has.
CbResult cb_thing_qualities(CbRun run, CbThing thing, uint32_t size, const CbQuality **qualities, uint32_t *count);

// One of them.
CbResult cb_thing_get(CbRun run, CbThing thing, const char *quality, CbValue *value);

// Like every input, it takes effect at the start of the next step.
CbResult cb_thing_set(CbRun run, CbThing thing, const char *quality, CbValue value);

// The value of a condition or any other expression, such as "every Patient is safe". It is about the truth.
CbResult cb_run_query(CbRun run, const char *expression, CbValue *value);

// Gives an order in English to a name, several, a kind, a role or "everyone". `whom` may be null if the order says.
CbResult cb_run_order(CbRun run, const char *whom, const char *order);

// It acts as the model or the role of this name, whatever its own rules say; or as "usual" again.
CbResult cb_actor_cast(CbRun run, CbThing actor, const char *casting);

// Whether a player decides for it, by cb_actor_pursue. It still perceives, finds its way and queues.
CbResult cb_actor_play(CbRun run, CbThing actor, uint8_t is_played);

// Its player chooses a goal, such as "evacuate _" or "go to _", and what is in the slots.
CbResult cb_actor_pursue(CbRun run, CbThing actor, const char *goal, const CbValue *args, uint32_t arg_count);

// Until the next such call, this sense of the actor has these things, beside any that it finds for itself.
CbResult cb_actor_perceive(CbRun run, CbThing actor, CbSense sense, const CbThing *things, uint32_t count);

// Why it is doing what it is now.
CbResult cb_actor_why(CbRun run, CbThing actor, uint32_t size, CbExplanation *why);

// Why it is not doing something, such as "evacuate Mr Rossi".
CbResult cb_actor_why_not(CbRun run, CbThing actor, const char *deed, uint32_t size, CbExplanation *why);

// All that it believes of other things, beyond what it knew beforehand, each with where it came from.
CbResult cb_actor_beliefs(CbRun run, CbThing actor, const char *const **beliefs, uint32_t *count);

// The labels of the choices that scripts are now waiting on.
CbResult cb_run_choices(CbRun run, const char *const **labels, uint32_t *count);

// Takes one of them.
CbResult cb_run_choose(CbRun run, const char *label);

// Carries out a line such as a scene has: "start the night round", "make the side door locked".
CbResult cb_run_direct(CbRun run, const char *line);

// Those of all the scripts that are running, the longest waiting first.
CbResult cb_run_scenes(CbRun run, uint32_t size, const CbScene **scenes, uint32_t *count);

// In the order in which they are declared.
CbResult cb_run_objectives(CbRun run, uint32_t size, const CbObjective **objectives, uint32_t *count);

// Those that are monitored or asserted, and hold, such as "fire in Room 4".
CbResult cb_run_situations(CbRun run, const char *const **situations, uint32_t *count);

// Lines for debug drawing. Bodies, routes and sight are those of one actor, or of all if `actor` is zero.
CbResult cb_run_lines(CbRun run, CbLayer layer, CbThing actor, const CbLine **lines, uint32_t *count);

// The whole state. Like all that a run gives, the bytes last only until its next frame.
CbResult cb_run_snapshot(CbRun run, const uint8_t **bytes, uint32_t *count);

// Goes on from what any run of the same scenario saved. It ends any recording. The next frame is a reset,
// and until then moves and answers to tickets are ignored.
CbResult cb_run_restore(CbRun run, const uint8_t *bytes, uint32_t count);

// A hash of the whole state, as the command line gives it. Two runs of one scenario with the same hash go on alike.
CbResult cb_run_state_hash(CbRun run, uint64_t *hash);

// Goes on with a scenario whose .play files have been edited. The notes say what had to be dropped or begun again.
CbResult cb_run_reload(CbRun run, CbScenario scenario, const char *const **notes, uint32_t *count);

// Records the run from now on, in a file that the command line and the console can open.
CbResult cb_run_record(CbRun run, const char *path);

// Ends the recording, and says whether all of it was written.
CbResult cb_run_finish_recording(CbRun run);

// What cb_default_console_def calls.
CbResult cb_console_def_init(uint32_t size, CbConsoleDef *def);

// Serves the console until the run is destroyed, and gives the link for the trainer to open. What she asks is
// answered as you advance the run.
CbResult cb_run_attach_console(CbRun run, const CbConsoleDef *def, const char **link);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CALLBOARD_H */

#ifndef CALLBOARD_INLINE_H
#define CALLBOARD_INLINE_H

// Seed 1, one thread, the plan's axes, and Callboard does everything.
static inline CbRunDef cb_default_run_def(void) {
    CbRunDef def;
    def.size = sizeof def;
    cb_run_def_init(def.size, &def);
    return def;
}

// Empty. Give it a folder or files.
static inline CbScenarioDef cb_default_scenario_def(void) {
    CbScenarioDef def;
    def.size = sizeof def;
    cb_scenario_def_init(def.size, &def);
    return def;
}

// Solid triangles, in the plan's axes.
static inline CbLevelDef cb_default_level_def(void) {
    CbLevelDef def;
    def.size = sizeof def;
    cb_level_def_init(def.size, &def);
    return def;
}

// Any free port, for this machine alone.
static inline CbConsoleDef cb_default_console_def(void) {
    CbConsoleDef def;
    def.size = sizeof def;
    cb_console_def_init(def.size, &def);
    return def;
}

// Whether two handles stand for one thing.
static inline int cb_thing_equals(CbThing a, CbThing b) { return a.index == b.index && a.generation == b.generation; }

#endif  // CALLBOARD_INLINE_H
