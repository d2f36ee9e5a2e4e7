// The hospital, left to Callboard, ends as it does from the command line.

#include <stdlib.h>

#include "expect.h"

void test_hospital(void) {
    const CbScenario scenario = load("../../examples/hospital-fire");
    CbRunDef def = cb_default_run_def();
    def.axes.engine = CB_ENGINE_UNREAL;
    CbRun run;
    OK(cb_run_create(scenario, &def, &run));
    int has_pushed = 0, has_been_pushed = 0;
    // Uneven frames, of less than a step and of several.
    for (int frame = 0; frame_of(run).outcome == CB_OUTCOME_NONE && frame_of(run).time_s < 3600; frame++) {
        OK(cb_run_advance(run, frame % 3 ? 1.0 / 60 : 0.37));
        const CbPose *poses;
        uint32_t count;
        OK(cb_run_poses(run, sizeof *poses, &poses, &count));
        for (uint32_t i = 0; i < count; i++) {
            EXPECT(poses[i].actor.generation != 0);
            has_pushed |= poses[i].is_pushing;
            has_been_pushed |= poses[i].is_pushed;
        }
    }
    EXPECT(frame_of(run).outcome == CB_OUTCOME_SUCCESS && has_pushed && has_been_pushed);
    EXPECT(hash_of(run) == strtoull(given("HOSPITAL_HASH"), NULL, 16));
    OK(cb_run_destroy(run));
    OK(cb_scenario_destroy(scenario));
}
