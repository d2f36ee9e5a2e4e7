// The C side of bench/run. It does what hall.rs does, and prints the same: hall FOLDER runner|moved FPS SECONDS

#define _POSIX_C_SOURCE 200809L
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "callboard.h"

#define UNTIMED_S 5

static CbMove *moves;
static uint32_t move_count;

static void check(CbResult result) {
    if (result != CB_RESULT_OK) {
        fprintf(stderr, "%s\n", cb_last_error());
        exit(1);
    }
}

static double now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double frame(CbRun run, int fps) {
    const CbPose *poses;
    uint32_t count;
    check(cb_run_move(run, sizeof *moves, moves, move_count));
    check(cb_run_advance(run, 1.0 / fps));
    check(cb_run_poses(run, sizeof *poses, &poses, &count));
    for (move_count = 0; moves && move_count < count; move_count++) {
        moves[move_count] = (CbMove){poses[move_count].actor, poses[move_count].position};
    }
    double sum = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += poses[i].position.x;
    }
    return sum;
}

int main(int argc, char **argv) {
    if (argc != 5) {
        fprintf(stderr, "usage: hall FOLDER runner|moved FPS SECONDS\n");
        return 2;
    }
    const int fps = atoi(argv[3]), seconds = atoi(argv[4]);
    CbScenarioDef scenario_def = cb_default_scenario_def();
    scenario_def.folder = argv[1];
    CbScenario scenario;
    check(cb_scenario_create(&scenario_def, &scenario));
    CbRunDef run_def = cb_default_run_def();
    run_def.axes.engine = CB_ENGINE_UNITY;
    run_def.host_moves_bodies = strcmp(argv[2], "moved") == 0;
    CbRun run;
    check(cb_run_create(scenario, &run_def, &run));
    if (run_def.host_moves_bodies) {
        const CbPose *poses;
        uint32_t count;
        check(cb_run_poses(run, sizeof *poses, &poses, &count));
        if (!(moves = calloc(count, sizeof *moves))) {
            return 1;
        }
    }

    for (int i = 0; i < UNTIMED_S * fps; i++) {
        frame(run, fps);
    }
    double sum = 0;
    const double start_ms = now_ms();
    for (int i = 0; i < seconds * fps; i++) {
        sum += frame(run, fps);
    }
    const double ms = now_ms() - start_ms;

    uint64_t hash;
    check(cb_run_state_hash(run, &hash));
    printf("%.1f %016" PRIx64 " %.0f\n", ms, hash, sum);
    return 0;
}
