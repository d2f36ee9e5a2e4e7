// Each engine's handedness and units, going out and coming in.

#include "expect.h"

// Where a metre of the plan goes, each way.
typedef struct Case {
    CbEngine engine;
    int is_right_handed;
    double units;
    CbVec3 east, north, up;
} Case;

static const Case cases[] = {
    {CB_ENGINE_PLAN, 1, 1, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
    {CB_ENGINE_UNITY, 0, 1, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
    {CB_ENGINE_GODOT, 1, 1, {1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
    {CB_ENGINE_BEVY, 1, 1, {1, 0, 0}, {0, 0, -1}, {0, 1, 0}},
    {CB_ENGINE_UNREAL, 0, 100, {1, 0, 0}, {0, -1, 0}, {0, 0, 1}},
};

static CbVec3 to_host(CbAxes axes, double x, double y, double z) {
    CbVec3 at, back;
    OK(cb_axes_to_host(axes, (CbVec3){x, y, z}, &at));
    OK(cb_axes_to_plan(axes, at, &back));
    EXPECT(is_near(back, x, y, z, 1e-9));
    return at;
}

static double dot(CbVec3 a, CbVec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static CbVec3 wide(CbVec3f a) { return (CbVec3){a.x, a.y, a.z}; }

static int is_at(const Case *own, CbVec3 at, double east, double north, double up) {
    const CbVec3 in_plan = {dot(at, own->east), dot(at, own->north), dot(at, own->up)};
    return is_near(in_plan, east * own->units, north * own->units, up * own->units, 0.01 * own->units);
}

static void check(const Case *own) {
    CbRunDef def = cb_default_run_def();
    def.axes.engine = own->engine;
    EXPECT(is_at(own, to_host(def.axes, 1, 2, 3), 1, 2, 3));
    const CbVec3 a = to_host(def.axes, 1, 0, 0), b = to_host(def.axes, 0, 1, 0);
    const CbVec3 cross = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    EXPECT((dot(cross, to_host(def.axes, 0, 0, 1)) > 0) == own->is_right_handed);

    const CbRun run = rooms_with(def);
    const CbThing kim = find(run, "Kim");
    const CbPose pose = pose_of(run, kim);
    EXPECT(is_at(own, pose.position, 2, 1, 0));
    EXPECT(dot(wide(pose.facing), own->north) > 0.99 && dot(wide(pose.gaze), own->north) > 0.99);
    const CbChange *door = change_of(run, CB_CHANGE_TYPE_MOVED, find(run, "the door"), NULL);
    EXPECT(door && is_at(own, door->position, 6, 1.5, 0));

    const CbMove move = {kim, to_host(def.axes, 11, 4.5, 0)};
    OK(cb_run_move(run, sizeof move, &move, 1));
    sound_alarm(run);
    CbThingInfo info;
    OK(cb_thing_info(run, kim, sizeof info, &info));
    EXPECT(holds(run, "Kim is inside East") && is_at(own, info.position, 11, 4.5, 0));
    OK(cb_run_advance(run, 1.5));
    const double north_mps = dot(wide(pose_of(run, kim).velocity), own->north) / own->units;
    EXPECT(north_mps < -0.8 && north_mps > -1.5);
    OK(cb_run_destroy(run));
}

void test_axes(void) {
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        check(&cases[i]);
    }
    CbAxes axes = {CB_ENGINE_UNITY, 10, {500, 200, 1}};
    EXPECT(is_near(to_host(axes, 501, 202, 4), 10, 30, 20, 1e-9));
    CbVec3 at;
    axes.units_per_m = -1;
    FAILS(cb_axes_to_host(axes, axes.origin, &at), CB_RESULT_REFUSED, "-1");
}
