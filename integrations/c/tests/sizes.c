// A program whose header has shorter structs than the library goes on working. One with longer ones is told.

#include <stdlib.h>

#include "expect.h"

typedef struct EarlyPose {
    CbThing actor;
    CbVec3 position;
} EarlyPose;

static void an_array_is_laid_out_at_the_size_that_is_asked_for(CbRun run) {
    const CbPose *poses;
    uint32_t count;
    OK(cb_run_poses(run, sizeof(EarlyPose), &poses, &count));
    const EarlyPose *early = (const EarlyPose *)poses;
    EXPECT(count == 2 && is_near(early[0].position, 2, 1, 0, 1e-3) && is_near(early[1].position, 4, 4, 0, 1e-3));
    EXPECT(cb_thing_equals(early[1].actor, find(run, "Zoë")));

    FAILS(cb_run_poses(run, sizeof *poses + 8, &poses, &count), CB_RESULT_UNSUPPORTED, "header");
    FAILS(cb_run_poses(run, 0, &poses, &count), CB_RESULT_BAD_ARGUMENT, "cannot be 0");
    FAILS(cb_run_poses(run, 30, &poses, &count), CB_RESULT_BAD_ARGUMENT, "cannot be 30");
    const CbMove move = {early[0].actor, {3, 3, 0}};
    FAILS(cb_run_move(run, sizeof(CbThing), &move, 1), CB_RESULT_BAD_ARGUMENT, "the size of moves");
}

static void nothing_is_written_beyond_a_struct(CbRun run) {
    CbThingInfo info = {.name = "untouched"};
    OK(cb_thing_info(run, find(run, "Kim"), offsetof(CbThingInfo, name), &info));
    EXPECT(info.is_actor && same(info.name, "untouched"));
}

// It is on the heap, where valgrind would see a read beyond it.
static void a_short_definition_takes_the_defaults(CbRun usual) {
    const CbScenario scenario = load("tests/rooms");
    CbRunDef *early = malloc(offsetof(CbRunDef, seed));
    OK(cb_run_def_init(offsetof(CbRunDef, seed), early));
    CbRun run;
    OK(cb_run_create(scenario, early, &run));
    EXPECT(hash_of(run) == hash_of(usual));
    OK(cb_run_destroy(run));
    free(early);

    const CbRunDef unset = {0};
    FAILS(cb_run_create(scenario, &unset, &run), CB_RESULT_BAD_ARGUMENT, "the size of def cannot be 0");
    OK(cb_scenario_destroy(scenario));
}

// A later field would find rubbish there.
static void no_definition_ends_in_padding(void) {
    EXPECT(sizeof(CbRunDef) == offsetof(CbRunDef, axes) + sizeof(CbAxes));
    EXPECT(sizeof(CbLevelDef) == offsetof(CbLevelDef, axes) + sizeof(CbAxes));
    EXPECT(sizeof(CbScenarioDef) == offsetof(CbScenarioDef, settings) + sizeof(void *));
    EXPECT(sizeof(CbConsoleDef) == offsetof(CbConsoleDef, recordings) + sizeof(void *));
}

void test_sizes(void) {
    const CbRun run = rooms();
    an_array_is_laid_out_at_the_size_that_is_asked_for(run);
    nothing_is_written_beyond_a_struct(run);
    a_short_definition_takes_the_defaults(run);
    no_definition_ends_in_padding();
    OK(cb_run_destroy(run));
}
