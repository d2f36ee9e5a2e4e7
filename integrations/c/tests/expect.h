// What the tests share: their checks, and a run of the scenario in tests/rooms.

#ifndef EXPECT_H
#define EXPECT_H

#include <stddef.h>

#include "callboard.h"

// Each ends the program if it does not hold.
#define EXPECT(condition) expect((condition) != 0, #condition, __FILE__, __LINE__)
#define OK(call) expect((call) == CB_RESULT_OK, #call, __FILE__, __LINE__)
#define FAILS(call, result, words) EXPECT((call) == (result) && has(cb_last_error(), words))

void expect(int holds, const char *text, const char *file, int line);
int same(const char *text, const char *other);
int has(const char *text, const char *words);
int any_has(const char *const *texts, uint32_t count, const char *words);
int is_near(CbVec3 at, double x, double y, double z, double within);
// The value of a variable that `check` sets.
const char *given(const char *name);

CbScenario load(const char *folder);
CbRun rooms_with(CbRunDef def);
CbRun rooms(void);
CbThing find(CbRun run, const char *name);
CbFrame frame_of(CbRun run);
CbPose pose_of(CbRun run, CbThing actor);
uint64_t hash_of(CbRun run);
int holds(CbRun run, const char *condition);
// Null if the last frame has none.
const CbChange *change_of(CbRun run, CbChangeType type, CbThing thing, const char *quality);
const CbEvent *event_of(CbRun run, const char *kind);
// Advances step by step for at most a minute.
const CbEvent *await_event(CbRun run, const char *kind);
void sound_alarm(CbRun run);

#endif
