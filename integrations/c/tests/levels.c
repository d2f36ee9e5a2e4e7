// A host's own level, in each engine's axes and winding: baked, given as a mesh, and baked again.

#include "expect.h"

static CbVec3 at(CbAxes axes, double x, double y, double z) {
    CbVec3 in_host;
    OK(cb_axes_to_host(axes, (CbVec3){x, y, z}, &in_host));
    return in_host;
}

// A floor 4 m wide, as the engine would wind it to face up.
static void lay(CbTriangle *floor, CbAxes axes, double from_x, double to_x, double z) {
    const CbVec3 a = at(axes, from_x, 0, z), b = at(axes, to_x, 0, z), c = at(axes, to_x, 4, z);
    const CbVec3 d = at(axes, from_x, 4, z);
    const int is_clockwise = axes.engine == CB_ENGINE_UNITY || axes.engine == CB_ENGINE_GODOT;
    floor[0] = is_clockwise ? (CbTriangle){a, c, b} : (CbTriangle){a, b, c};
    floor[1] = is_clockwise ? (CbTriangle){a, d, c} : (CbTriangle){a, c, d};
}

// Ada has a step of `rise_m` between her and the exit.
static CbLevel corridor(CbLevelDef def, double rise_m) {
    CbLevel level;
    OK(cb_level_create(&def, &level));
    CbTriangle floor[4];
    lay(floor, def.axes, 0, 5, 0);
    lay(floor + 2, def.axes, 5, 14, rise_m);
    OK(cb_level_add_triangles(level, floor, 4));
    const CbVec3 exit[] = {at(def.axes, 9, 0, rise_m), at(def.axes, 9, 4, rise_m)};
    OK(cb_level_add_feature(level, "Exit", "the gate", exit, 2, NULL, 0));
    const CbVec3 spot = at(def.axes, 1, 3, 0);
    const CbPair label = {"label", "Ring"}, speed = {"speed", "2"};
    OK(cb_level_add_feature(level, "Bell", "the bell", &spot, 1, &label, 1));
    OK(cb_level_add_actor(level, "Person", "Ada", at(def.axes, 2, 2, 0), &speed, 1));
    return level;
}

static CbResult create_on(CbLevel level, CbScenario *scenario) {
    CbScenarioDef def = cb_default_scenario_def();
    def.folder = "tests/rooms";
    def.level = level;
    const CbResult result = cb_scenario_create(&def, scenario);
    OK(cb_level_destroy(level));
    return result;
}

static CbRun run_on(CbLevel level, CbAxes axes) {
    CbScenario scenario;
    OK(create_on(level, &scenario));
    CbRunDef def = cb_default_run_def();
    def.axes = axes;
    CbRun run;
    OK(cb_run_create(scenario, &def, &run));
    OK(cb_scenario_destroy(scenario));
    return run;
}

static int gets_out(CbRun run) {
    sound_alarm(run);
    OK(cb_run_advance(run, 8));
    const int is_out = frame_of(run).outcome == CB_OUTCOME_SUCCESS;
    OK(cb_run_destroy(run));
    return is_out;
}

static void each_engines_level_is_walked(void) {
    CbLevelDef def = cb_default_level_def();
    for (def.axes.engine = CB_ENGINE_PLAN; def.axes.engine <= CB_ENGINE_UNREAL; def.axes.engine++) {
        EXPECT(gets_out(run_on(corridor(def, 0), def.axes)));
    }
}

static void a_navigation_mesh_is_taken_with_what_is_on_it(void) {
    CbLevelDef def = cb_default_level_def();
    def.is_navigation_mesh = 1;
    const CbRun run = run_on(corridor(def, 0), def.axes);
    CbValue label;
    OK(cb_thing_get(run, find(run, "the bell"), "label", &label));
    EXPECT(same(label.text, "Ring") && holds(run, "Ada's speed = 2") && holds(run, "the number of Persons = 1"));
    EXPECT(gets_out(run));
}

static void the_walker_decides_what_is_too_high(void) {
    const CbLevelDef def = cb_default_level_def();
    const CbLevel low = corridor(def, 0.6), high = corridor(def, 0.6);
    OK(cb_level_set_walker(low, 0.2F, 45));
    OK(cb_level_set_walker(high, 0.8F, 45));
    EXPECT(!gets_out(run_on(low, def.axes)));
    EXPECT(gets_out(run_on(high, def.axes)));
}

static void a_floor_that_falls_in_is_baked_again(void) {
    CbLevelDef def = cb_default_level_def();
    def.axes.engine = CB_ENGINE_UNREAL;
    const CbRun run = run_on(corridor(def, 0), def.axes);
    CbTriangle left[4];
    lay(left, def.axes, 0, 4, 0);
    lay(left + 2, def.axes, 6, 14, 0);
    OK(cb_run_rebake(run, at(def.axes, 3, -1, -1), at(def.axes, 7, 5, 3), left, 4));
    EXPECT(!gets_out(run));
}

static void a_fault_is_reported_with_the_scenario(void) {
    const CbLevelDef def = cb_default_level_def();
    const CbLevel level = corridor(def, 0);
    OK(cb_level_add_actor(level, "Persn", "Bo", at(def.axes, 3, 2, 0), NULL, 0));
    CbScenario scenario;
    FAILS(create_on(level, &scenario), CB_RESULT_REFUSED, "Persn");
    FAILS(cb_level_set_walker(level, 0.4F, 45), CB_RESULT_STALE, "level");
}

void test_levels(void) {
    each_engines_level_is_walked();
    a_navigation_mesh_is_taken_with_what_is_on_it();
    the_walker_decides_what_is_too_high();
    a_fault_is_reported_with_the_scenario();
    a_floor_that_falls_in_is_baked_again();
}
