// A game that keeps its own bodies, and has an action of its own: winding up the shutter that bars the way out.
// Run it with the folder "office".

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "callboard.h"

#define WIND_UP "wind up _"
#define MOST_ACTORS 64
#define FRAME_S (1.0 / 60)
#define SHUTTER_M 2.0
#define WINDING_MPS 0.25

typedef struct Game {
    CbRun run;
    // By the index of the pose.
    CbMove bodies[MOST_ACTORS];
    uint32_t body_count;
    // Everyone who is at the shutter's handle. The more there are, the faster it rises.
    CbTicket winders[MOST_ACTORS];
    uint32_t winder_count;
    double shutter_m;
} Game;

static void check(CbResult result) {
    if (result != CB_RESULT_OK) {
        fprintf(stderr, "%s\n", cb_last_error());
        exit(2);
    }
}

static void move_bodies(Game *game) {
    const CbPose *poses;
    uint32_t count;
    check(cb_run_poses(game->run, sizeof *poses, &poses, &count));
    game->body_count = count < MOST_ACTORS ? count : MOST_ACTORS;
    for (uint32_t i = 0; i < game->body_count; i++) {
        const CbPose *pose = &poses[i];
        CbMove *body = &game->bodies[i];
        body->thing = pose->actor;
        if (pose->is_placed) {
            body->position = pose->position;
        } else {
            // Your physics goes here, and your animator reads the pose's facing, gait, gaze and face.
            body->position.x += pose->velocity.x * FRAME_S;
            body->position.y += pose->velocity.y * FRAME_S;
            body->position.z = pose->position.z;
        }
    }
}

static void stop_winding(Game *game, CbTicket ticket) {
    for (uint32_t i = 0; i < game->winder_count; i++) {
        if (game->winders[i] == ticket) {
            game->winders[i] = game->winders[--game->winder_count];
            return;
        }
    }
}

static void take_requests(Game *game) {
    const CbRequest *requests;
    uint32_t count;
    check(cb_run_requests(game->run, sizeof *requests, &requests, &count));
    for (uint32_t i = 0; i < count; i++) {
        const CbRequest *request = &requests[i];
        if (request->type == CB_REQUEST_TYPE_CANCEL) {
            stop_winding(game, request->ticket);
        } else if (request->type == CB_REQUEST_TYPE_START && strcmp(request->action, WIND_UP) == 0) {
            // With more actions, switch on request->action_code: `callboard constants` writes the cases.
            if (game->winder_count < MOST_ACTORS) {
                game->winders[game->winder_count++] = request->ticket;
            } else {
                check(cb_ticket_failed(game->run, request->ticket, "there is no room at the handle"));
            }
        }
    }
}

static void wind_shutter(Game *game) {
    game->shutter_m += game->winder_count * WINDING_MPS * FRAME_S;
    while (game->shutter_m >= SHUTTER_M && game->winder_count > 0) {
        check(cb_ticket_done(game->run, game->winders[--game->winder_count]));
    }
}

static void tell_story(const Game *game) {
    const CbEvent *events;
    uint32_t count;
    check(cb_run_events(game->run, sizeof *events, &events, &count));
    for (uint32_t i = 0; i < count; i++) {
        printf("%6.2f  %s\n", events[i].time_s, events[i].text);
    }
}

static CbFrame play_frame(Game *game) {
    CbFrame frame;
    check(cb_run_move(game->run, sizeof(CbMove), game->bodies, game->body_count));
    check(cb_run_advance(game->run, FRAME_S));
    check(cb_run_frame(game->run, sizeof frame, &frame));
    if (frame.is_reset) {
        game->winder_count = 0;
        game->shutter_m = 0;
    }
    move_bodies(game);
    take_requests(game);
    wind_shutter(game);
    tell_story(game);
    return frame;
}

int main(int argc, char **argv) {
    CbScenarioDef scenario_def = cb_default_scenario_def();
    scenario_def.folder = argc > 1 ? argv[1] : "office";
    CbScenario scenario;
    check(cb_scenario_create(&scenario_def, &scenario));

    Game game = {0};
    CbRunDef run_def = cb_default_run_def();
    run_def.host_moves_bodies = 1;
    check(cb_run_create(scenario, &run_def, &game.run));
    check(cb_run_host_performs(game.run, WIND_UP, 1));

    CbFrame frame;
    do {
        frame = play_frame(&game);
    } while (frame.outcome == CB_OUTCOME_NONE);
    printf("The shutter is %.1f m up.\n", game.shutter_m);

    check(cb_run_destroy(game.run));
    check(cb_scenario_destroy(scenario));
    return frame.outcome == CB_OUTCOME_SUCCESS ? 0 : 1;
}
