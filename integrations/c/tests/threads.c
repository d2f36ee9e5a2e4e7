// Runs of one scenario on several threads at once, and one run among several threads.

#include <math.h>
#include <pthread.h>
#include <stdio.h>

#include "expect.h"

#define THREADS 4

typedef struct Job {
    CbScenario scenario;
    CbRun shared;
    uint32_t number;
    uint64_t hash;
} Job;

static void *work(void *argument) {
    Job *job = argument;
    char name[32];
    snprintf(name, sizeof name, "Nobody %u", job->number);
    CbRunDef def = cb_default_run_def();
    def.threads = 1 + job->number % 2;
    CbRun run;
    CbThing nobody;
    OK(cb_run_create(job->scenario, &def, &run));
    FAILS(cb_run_find(run, name, &nobody), CB_RESULT_NOT_FOUND, name);
    sound_alarm(run);
    for (int frame = 0; frame < 100; frame++) {
        OK(cb_run_advance(run, 0.05));
        OK(cb_run_advance(job->shared, 0.01));
    }
    // No other thread's error has taken its place.
    EXPECT(has(cb_last_error(), name));
    job->hash = hash_of(run);
    OK(cb_run_destroy(run));
    return NULL;
}

void test_threads(void) {
    Job alone = {load("tests/rooms"), rooms(), THREADS, 0}, jobs[THREADS];
    work(&alone);
    pthread_t threads[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        jobs[i] = (Job){alone.scenario, alone.shared, i, 0};
        EXPECT(pthread_create(&threads[i], NULL, work, &jobs[i]) == 0);
    }
    for (int i = 0; i < THREADS; i++) {
        EXPECT(pthread_join(threads[i], NULL) == 0 && jobs[i].hash == alone.hash);
    }
    EXPECT(fabs(frame_of(alone.shared).time_s - (THREADS + 1)) < 1e-6);
    OK(cb_run_destroy(alone.shared));
    OK(cb_scenario_destroy(alone.scenario));
}
