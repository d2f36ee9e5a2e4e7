#include "expect.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void expect(int holds, const char *text, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: expected %s\nThe last error: %s\n", file, line, text, cb_last_error());
        exit(1);
    }
}

int same(const char *text, const char *other) { return text && strcmp(text, other) == 0; }

int has(const char *text, const char *words) { return text && strstr(text, words); }

int any_has(const char *const *texts, uint32_t count, const char *words) {
    return count > 0 && (has(texts[0], words) || any_has(texts + 1, count - 1, words));
}

int is_near(CbVec3 at, double x, double y, double z, double within) {
    return fabs(at.x - x) <= within && fabs(at.y - y) <= within && fabs(at.z - z) <= within;
}

const char *given(const char *name) {
    const char *value = getenv(name);
    expect(value != NULL, name, "the environment", 0);
    return value;
}

CbScenario load(const char *folder) {
    CbScenarioDef def = cb_default_scenario_def();
    def.folder = folder;
    CbScenario scenario;
    OK(cb_scenario_create(&def, &scenario));
    return scenario;
}

CbRun rooms_with(CbRunDef def) {
    // Compiling it is most of a test's time under valgrind.
    static CbScenario scenario;
    if (scenario.generation == 0) {
        scenario = load("tests/rooms");
    }
    CbRun run;
    OK(cb_run_create(scenario, &def, &run));
    return run;
}

CbRun rooms(void) { return rooms_with(cb_default_run_def()); }

CbThing find(CbRun run, const char *name) {
    CbThing thing;
    OK(cb_run_find(run, name, &thing));
    return thing;
}

CbFrame frame_of(CbRun run) {
    CbFrame frame;
    OK(cb_run_frame(run, sizeof frame, &frame));
    return frame;
}

CbPose pose_of(CbRun run, CbThing actor) {
    const CbPose *poses;
    uint32_t count, i = 0;
    OK(cb_run_poses(run, sizeof *poses, &poses, &count));
    while (i < count && !cb_thing_equals(poses[i].actor, actor)) {
        i++;
    }
    EXPECT(i < count);
    return poses[i];
}

uint64_t hash_of(CbRun run) {
    uint64_t hash;
    OK(cb_run_state_hash(run, &hash));
    return hash;
}

int holds(CbRun run, const char *condition) {
    CbValue value;
    OK(cb_run_query(run, condition, &value));
    EXPECT(value.type == CB_VALUE_TYPE_FLAG);
    return value.flag;
}

const CbChange *change_of(CbRun run, CbChangeType type, CbThing thing, const char *quality) {
    const CbChange *changes;
    uint32_t count;
    OK(cb_run_changes(run, sizeof *changes, &changes, &count));
    for (const CbChange *own = changes; own < changes + count; own++) {
        if (own->type == type && cb_thing_equals(own->thing, thing) && (!quality || same(own->quality, quality))) {
            return own;
        }
    }
    return NULL;
}

const CbEvent *event_of(CbRun run, const char *kind) {
    const CbEvent *events;
    uint32_t count;
    OK(cb_run_events(run, sizeof *events, &events, &count));
    for (const CbEvent *own = events; own < events + count; own++) {
        if (same(own->kind, kind)) {
            return own;
        }
    }
    return NULL;
}

const CbEvent *await_event(CbRun run, const char *kind) {
    const CbEvent *event = NULL;
    for (int step = 0; step < 1200 && !event; step++) {
        OK(cb_run_advance(run, 0.05));
        event = event_of(run, kind);
    }
    expect(event != NULL, kind, "the events", 0);
    return event;
}

void sound_alarm(CbRun run) {
    OK(cb_run_advance(run, 0.1));
    OK(cb_run_choose(run, "Sound the alarm"));
}
