// Runs the scenario in a folder to its end, and prints its state hash. release/check links it against an archive.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "callboard.h"

static void require(CbResult result) {
    if (result != CB_RESULT_OK) {
        fprintf(stderr, "%s\n", cb_last_error());
        exit(1);
    }
}

int main(int count, char **arguments) {
    CbScenarioDef source = cb_default_scenario_def();
    CbRunDef options = cb_default_run_def();
    CbScenario scenario;
    CbRun run;
    CbFrame frame;
    uint64_t hash;

    source.folder = arguments[count - 1];
    require(cb_scenario_create(&source, &scenario));
    require(cb_run_create(scenario, &options, &run));
    do {
        require(cb_run_advance(run, 1.0));
        require(cb_run_frame(run, sizeof frame, &frame));
    } while (frame.outcome == CB_OUTCOME_NONE);
    require(cb_run_state_hash(run, &hash));
    printf("%016" PRIx64 "\n", hash);
    require(cb_run_destroy(run));
    require(cb_scenario_destroy(scenario));
    return 0;
}
