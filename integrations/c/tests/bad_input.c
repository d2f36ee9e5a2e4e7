// Stale handles, nulls, bad text and bad numbers. Each is an error that says which, and changes nothing.

#include <math.h>

#include "expect.h"

#define BAD(call, words) FAILS(call, CB_RESULT_BAD_ARGUMENT, words)
#define STALE(call, words) FAILS(call, CB_RESULT_STALE, words)

static void a_handle_is_stale_even_when_its_slot_is_used_again(void) {
    const CbRun old = rooms();
    const CbThing old_kim = find(old, "Kim");
    OK(cb_run_destroy(old));
    const CbRun run = rooms();
    EXPECT(run.index == old.index && find(run, "Kim").index == old_kim.index);
    STALE(cb_run_advance(old, 1), "destroyed");
    STALE(cb_run_destroy(old), "destroyed");
    STALE(cb_run_advance((CbRun){0, 0}, 1), "zero");
    STALE(cb_run_advance((CbRun){run.index, run.generation - 1}, 1), "stale");
    STALE(cb_run_advance((CbRun){UINT32_MAX, UINT32_MAX}, 1), "stale");
    STALE(cb_thing_remove(run, old_kim), "another run");
    STALE(cb_thing_remove(run, (CbThing){0, 0}), "zero");
    STALE(cb_thing_remove(run, (CbThing){UINT32_MAX, 1}), "stale");

    const CbScenario scenario = load("tests/rooms");
    OK(cb_scenario_destroy(scenario));
    const CbRunDef def = cb_default_run_def();
    CbRun none = run;
    STALE(cb_run_create(scenario, &def, &none), "scenario");
    STALE(cb_scenario_destroy(scenario), "scenario");
    EXPECT(none.generation == 0);

    const CbPose pose = pose_of(run, find(run, "Kim")), *poses = &pose;
    uint32_t count = 1;
    STALE(cb_run_poses(old, sizeof *poses, &poses, &count), "run");
    EXPECT(!poses && count == 0);
    OK(cb_run_destroy(run));
}

static void null_is_refused(CbRun run, CbThing kim) {
    const CbPose *poses;
    uint32_t count;
    CbScenario scenario;
    BAD(cb_scenario_create(NULL, &scenario), "def is null");
    BAD(cb_run_def_init(sizeof(CbRunDef), NULL), "def is null");
    BAD(cb_run_poses(run, sizeof *poses, NULL, &count), "poses is null");
    BAD(cb_run_poses(run, sizeof *poses, &poses, NULL), "count is null");
    BAD(cb_run_frame(run, sizeof(CbFrame), NULL), "frame is null");
    BAD(cb_run_add(run, "Bell", NULL, (CbVec3){1, 1, 0}, NULL), "thing is null");
    BAD(cb_run_order(run, "Kim", NULL), "order is null");
    BAD(cb_run_move(run, sizeof(CbMove), NULL, 1), "moves is null");
    BAD(cb_run_restore(run, NULL, 1), "bytes is null");
    BAD(cb_thing_set(run, kim, "key", (CbValue){.type = CB_VALUE_TYPE_TEXT}), "text is null");
    OK(cb_run_move(run, sizeof(CbMove), NULL, 0));

    const CbPair settings[] = {{"patience", "1"}, {"patience", NULL}};
    CbScenarioDef def = cb_default_scenario_def();
    def.folder = "tests/rooms";
    def.settings = settings;
    def.setting_count = 2;
    BAD(cb_scenario_create(&def, &scenario), "settings[1]: value is null");
}

static void bad_text_and_numbers_are_refused(CbRun run, CbThing kim) {
    CbThing thing;
    CbVec3 at = {0, 0, 0};
    const CbLine *lines;
    uint32_t count;
    BAD(cb_run_find(run, "Zo\xeb", &thing), "name is not UTF-8");
    BAD(cb_run_lines(run, CB_LAYER_SIGHT + 1, kim, &lines, &count), "layer cannot be 7");
    BAD(cb_actor_perceive(run, kim, 2, NULL, 0), "sense cannot be 2");
    BAD(cb_thing_set(run, kim, "key", (CbValue){.type = UINT32_MAX}), "type cannot be 4294967295");
    BAD(cb_axes_to_host((CbAxes){.engine = 5}, at, &at), "axes.engine cannot be 5");
    FAILS(cb_run_advance(run, NAN), CB_RESULT_REFUSED, "NaN");
    FAILS(cb_run_advance(run, -1), CB_RESULT_REFUSED, "-1");
    FAILS(cb_run_begin_step(run, INFINITY), CB_RESULT_REFUSED, "inf");
    FAILS(cb_run_add_player(run, "Sam", (CbVec3){NAN, 0, 0}, &thing), CB_RESULT_REFUSED, "NaN");
    FAILS(cb_run_restore(run, NULL, 0), CB_RESULT_REFUSED, "snapshot");
}

static void a_made_up_ticket_does_no_harm(CbRun run) {
    const CbTicket tickets[] = {0, 1, UINT64_MAX};
    for (int i = 0; i < 3; i++) {
        const CbResult result = cb_ticket_done(run, tickets[i]);
        EXPECT(result == CB_RESULT_OK || result == CB_RESULT_REFUSED);
        OK(cb_run_advance(run, 0.1));
    }
}

void test_bad_input(void) {
    a_handle_is_stale_even_when_its_slot_is_used_again();
    const CbRun run = rooms();
    const uint64_t hash = hash_of(run);
    null_is_refused(run, find(run, "Kim"));
    bad_text_and_numbers_are_refused(run, find(run, "Kim"));
    EXPECT(hash_of(run) == hash);
    a_made_up_ticket_does_no_harm(run);
    OK(cb_run_destroy(run));
}
