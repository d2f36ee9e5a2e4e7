// Saving, loading, seeds and recordings.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "expect.h"

static void a_load_goes_on_alike_and_undoes_later_things(void) {
    const CbRun run = rooms(), other = rooms();
    const CbThing kim = find(run, "Kim");
    sound_alarm(run);
    OK(cb_run_advance(run, 1.9));
    const uint8_t *bytes;
    uint32_t count;
    OK(cb_run_snapshot(run, &bytes, &count));
    uint8_t *saved = malloc(count);
    EXPECT(saved);
    memcpy(saved, bytes, count);
    OK(cb_run_advance(run, 3));
    const uint64_t hash = hash_of(run);
    CbThing undone, successor;
    OK(cb_run_add(run, "Bell", "the first bell", (CbVec3){1, 4, 0}, &undone));
    OK(cb_run_advance(run, 0.1));

    FAILS(cb_run_restore(run, saved, count / 2), CB_RESULT_REFUSED, "snapshot");
    EXPECT(cb_thing_equals(find(run, "the first bell"), undone));
    const CbMove late = {undone, {1, 3, 0}};
    const CbRun both[] = {run, other};
    for (int i = 0; i < 2; i++) {
        OK(cb_run_restore(both[i], saved, count));
        OK(cb_run_move(both[i], sizeof late, &late, 1));
        OK(cb_run_advance(both[i], 3));
        EXPECT(frame_of(both[i]).is_reset && hash_of(both[i]) == hash);
    }
    EXPECT(pose_of(run, kim).is_placed && change_of(run, CB_CHANGE_TYPE_ADDED, kim, NULL));

    FAILS(cb_run_move(run, sizeof late, &late, 1), CB_RESULT_STALE, "a load");
    OK(cb_run_add(run, "Bell", "the second bell", (CbVec3){1, 4, 0}, &successor));
    EXPECT(successor.index == undone.index);
    FAILS(cb_thing_remove(run, undone), CB_RESULT_STALE, "a load");
    free(saved);
    OK(cb_run_destroy(run));
    OK(cb_run_destroy(other));
}

static uint64_t hash_with(uint64_t seed, uint64_t later_seed) {
    CbRunDef def = cb_default_run_def();
    def.seed = seed;
    const CbRun run = rooms_with(def);
    OK(cb_run_reseed(run, later_seed));
    OK(cb_run_advance(run, 0.1));
    const uint64_t hash = hash_of(run);
    OK(cb_run_destroy(run));
    return hash;
}

static void seeds_choose_the_run(void) {
    const uint64_t hash = hash_with(1, 2);
    EXPECT(hash == hash_with(1, 2) && hash != hash_with(3, 2) && hash != hash_with(1, 3));
}

// `check` then has the command line play it.
static void a_run_is_recorded(void) {
    const CbRun run = rooms();
    char path[1024];
    snprintf(path, sizeof path, "%s/rooms.callboard", given("SCRATCH"));
    remove(path);
    FAILS(cb_run_record(run, "tests/rooms/cast.csv/rooms.callboard"), CB_RESULT_REFUSED, "rooms.callboard");
    OK(cb_run_record(run, path));
    sound_alarm(run);
    OK(cb_run_advance(run, 30));
    OK(cb_run_finish_recording(run));
    OK(cb_run_destroy(run));
}

void test_saving(void) {
    a_load_goes_on_alike_and_undoes_later_things();
    seeds_choose_the_run();
    a_run_is_recorded();
}
