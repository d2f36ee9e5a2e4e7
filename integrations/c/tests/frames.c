// Frames: their time, their events, and stepping beside them.

#include <math.h>

#include "expect.h"

static void the_first_two_frames_are_resets(void) {
    const CbRun run = rooms();
    for (int frame = 0; frame < 2; frame++) {
        EXPECT(frame_of(run).is_reset && frame_of(run).is_live);
        const CbChange *kim = change_of(run, CB_CHANGE_TYPE_ADDED, find(run, "Kim"), NULL);
        EXPECT(kim && kim->is_actor && same(kim->name, "Kim") && same(kim->kind, "Person"));
        OK(cb_run_advance(run, 0.02));
    }
    EXPECT(!frame_of(run).is_reset && fabs(frame_of(run).time_s - 0.04) < 1e-9);
    EXPECT(!change_of(run, CB_CHANGE_TYPE_ADDED, find(run, "Kim"), NULL));
    OK(cb_run_destroy(run));
}

static void an_event_says_who_and_what(void) {
    const CbRun run = rooms();
    sound_alarm(run);
    const CbEvent *event = await_event(run, "safe");
    CbThingInfo actor;
    OK(cb_thing_info(run, event->actor, sizeof actor, &actor));
    EXPECT(has(event->text, actor.name) && cb_thing_equals(event->target, find(run, "the exit")));
    EXPECT(event->is_notable && !event->words && fabs(event->time_s - frame_of(run).time_s) < 0.11);
    OK(cb_run_destroy(run));
}

static void quiet_events_are_kept_if_they_are_asked_for(void) {
    for (uint8_t keeps = 0; keeps < 2; keeps++) {
        CbRunDef def = cb_default_run_def();
        def.keeps_all_events = keeps;
        const CbRun run = rooms_with(def);
        sound_alarm(run);
        OK(cb_run_advance(run, 6));
        const CbEvent *opening = event_of(run, "acted");
        EXPECT(keeps ? opening && !opening->is_notable : !opening);
        OK(cb_run_destroy(run));
    }
}

static void a_step_beside_the_frame_is_the_same_step(void) {
    const CbRun run = rooms(), twin = rooms();
    sound_alarm(run);
    sound_alarm(twin);
    const CbPose *poses;
    uint32_t count;
    OK(cb_run_poses(run, sizeof *poses, &poses, &count));
    const CbPose before = poses[0];

    OK(cb_run_begin_step(run, 2));
    FAILS(cb_run_begin_step(run, 2), CB_RESULT_REFUSED, "begun");
    FAILS(cb_run_advance(run, 2), CB_RESULT_REFUSED, "finished first");
    OK(cb_run_advance(twin, 2));
    // This waits for the work, and still the last frame stands.
    EXPECT(hash_of(run) == hash_of(twin));
    EXPECT(frame_of(run).time_s < 1 && pose_of(run, before.actor).position.x == before.position.x);
    EXPECT(poses[0].position.x == before.position.x);

    OK(cb_run_finish_step(run));
    const CbEvent *event = event_of(run, "choice");
    OK(cb_run_finish_step(run));
    EXPECT(event && has(event->text, "Sound the alarm") && frame_of(run).time_s == frame_of(twin).time_s);
    EXPECT(pose_of(run, before.actor).position.x > before.position.x + 1);

    OK(cb_run_begin_step(run, 2));
    OK(cb_run_destroy(run));
    OK(cb_run_destroy(twin));
}

void test_frames(void) {
    the_first_two_frames_are_resets();
    an_event_says_who_and_what();
    quiet_events_are_kept_if_they_are_asked_for();
    a_step_beside_the_frame_is_the_same_step();
}
