// Driving a script from its first choice to its outcome.

#include "expect.h"

static CbScene scene_of(CbRun run) {
    const CbScene *scenes;
    uint32_t count;
    OK(cb_run_scenes(run, sizeof *scenes, &scenes, &count));
    EXPECT(count == 1 && same(scenes[0].script, "drill"));
    return scenes[0];
}

static CbObjective objective_of(CbRun run) {
    const CbObjective *objectives;
    uint32_t count;
    OK(cb_run_objectives(run, sizeof *objectives, &objectives, &count));
    EXPECT(count == 1 && same(objectives[0].name, "Everyone gets out") && objectives[0].points == 1);
    return objectives[0];
}

void test_scripts(void) {
    const CbRun run = rooms();
    const char *const *texts;
    uint32_t count;
    OK(cb_run_direct(run, "monitor company in West"));
    FAILS(cb_run_direct(run, "make the dore locked"), CB_RESULT_REFUSED, "dore");
    OK(cb_run_advance(run, 1));
    OK(cb_run_situations(run, &texts, &count));
    EXPECT(count == 1 && same(texts[0], "company in West"));
    EXPECT(same(scene_of(run).name, "calm") && objective_of(run).standing == CB_STANDING_NOT_BEGUN);

    OK(cb_run_choices(run, &texts, &count));
    EXPECT(count == 1);
    FAILS(cb_run_choose(run, "Sound the alram"), CB_RESULT_REFUSED, texts[0]);
    OK(cb_run_choose(run, texts[0]));
    OK(cb_run_advance(run, 1));
    EXPECT(same(scene_of(run).name, "alarm") && scene_of(run).since_s >= 1);
    EXPECT(objective_of(run).standing == CB_STANDING_OPEN && frame_of(run).outcome == CB_OUTCOME_NONE);

    OK(cb_run_advance(run, 100));
    EXPECT(frame_of(run).outcome == CB_OUTCOME_SUCCESS && frame_of(run).time_s < 20);
    EXPECT(objective_of(run).standing == CB_STANDING_MET && objective_of(run).met_at_s > 5);
    OK(cb_run_destroy(run));
}
