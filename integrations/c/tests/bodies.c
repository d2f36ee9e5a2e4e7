// Poses, bodies that the host moves, the player, and debug lines.

#include <math.h>

#include "expect.h"

static void poses_move_between_steps(void) {
    const CbRun run = rooms();
    const CbThing kim = find(run, "Kim");
    EXPECT(pose_of(run, kim).gait == CB_GAIT_STANDING && pose_of(run, kim).is_placed);
    sound_alarm(run);
    OK(cb_run_advance(run, 1.5));
    for (int frame = 0; frame < 10; frame++) {
        const CbPose before = pose_of(run, kim);
        OK(cb_run_advance(run, 0.01));
        const CbPose pose = pose_of(run, kim);
        EXPECT(fabs(pose.position.x - before.position.x - 0.013) < 0.004 && fabs(pose.velocity.x - 1.3) < 0.3);
        EXPECT(pose.gait == CB_GAIT_STEADY && pose.facing.x > 0.9 && pose.status == CB_STATUS_INSIDE);
        EXPECT(pose.is_present && !pose.is_placed && !pose.is_host_moved && !pose.is_seated && !pose.is_pushed);
    }
    OK(cb_run_advance(run, 30));
    EXPECT(pose_of(run, kim).status == CB_STATUS_SAFE);
    OK(cb_run_destroy(run));
}

static void a_pose_shows_fear(void) {
    const CbRun run = rooms();
    const CbThing kim = find(run, "Kim");
    EXPECT(pose_of(run, kim).face == CB_FACE_NEUTRAL && pose_of(run, kim).posture == CB_POSTURE_RELAXED);
    OK(cb_thing_set(run, kim, "fear", (CbValue){.type = CB_VALUE_TYPE_NUMBER, .number = 1}));
    OK(cb_run_advance(run, 2));
    EXPECT(pose_of(run, kim).face == CB_FACE_FRIGHTENED && pose_of(run, kim).posture == CB_POSTURE_COWERING);
    OK(cb_run_destroy(run));
}

static void one_body_can_be_the_hosts(void) {
    const CbRun run = rooms();
    const CbThing kim = find(run, "Kim"), zoe = find(run, "Zoë");
    OK(cb_actor_host_moves(run, kim, 1));
    sound_alarm(run);
    const CbMove held_back = {kim, {2, 1, 0}};
    for (int frame = 0; frame < 100; frame++) {
        OK(cb_run_move(run, sizeof held_back, &held_back, 1));
        OK(cb_run_advance(run, 0.02));
    }
    EXPECT(is_near(pose_of(run, kim).position, 2, 1, 0, 0.05) && pose_of(run, kim).is_host_moved);
    EXPECT(pose_of(run, kim).velocity.x > 0.1 && pose_of(run, zoe).position.y < 3);

    const CbMove moves[] = {{zoe, {NAN, 0, 0}}, {kim, {9, 4, 0}}, {{0, 0}, {0, 0, 0}}};
    FAILS(cb_run_move(run, sizeof *moves, moves, 3), CB_RESULT_REFUSED, "moves[0]");
    OK(cb_run_advance(run, 0.1));
    EXPECT(holds(run, "Kim is inside East"));
    OK(cb_run_destroy(run));
}

static void a_player_is_seen_and_has_no_will(void) {
    const CbRun run = rooms();
    CbMove player = {{0, 0}, {9, 4, 0}};
    OK(cb_run_add_player(run, "Sam", player.position, &player.thing));
    OK(cb_run_advance(run, 0.1));
    player.position = (CbVec3){2, 3, 0};
    OK(cb_run_move(run, sizeof player, &player, 1));
    OK(cb_run_advance(run, 2));
    const char *const *beliefs;
    uint32_t count;
    OK(cb_actor_beliefs(run, find(run, "Kim"), &beliefs, &count));
    EXPECT(any_has(beliefs, count, "Sam"));
    sound_alarm(run);
    OK(cb_run_advance(run, 3));
    const CbPose pose = pose_of(run, player.thing);
    EXPECT(pose.is_host_moved && is_near(pose.position, 2, 3, 0, 0.01));
    OK(cb_run_destroy(run));
}

static void every_layer_has_lines(void) {
    const CbRun run = rooms();
    const CbThing all = {0, 0};
    CbThing obstacle;
    OK(cb_run_add(run, "Obstacle", NULL, (CbVec3){9, 4, 0}, &obstacle));
    sound_alarm(run);
    OK(cb_run_advance(run, 1));
    const CbLine *lines;
    uint32_t count, own_count;
    for (CbLayer layer = CB_LAYER_WALLS; layer <= CB_LAYER_SIGHT; layer++) {
        OK(cb_run_lines(run, layer, all, &lines, &count));
        EXPECT(count > 0);
    }
    OK(cb_run_lines(run, CB_LAYER_GATES, all, &lines, &count));
    EXPECT(count == 2 && is_near(lines[0].from, 9, 1.5, 0, 3.1) && fabs(lines[0].from.y - lines[0].to.y) > 0.9);
    OK(cb_run_lines(run, CB_LAYER_BODIES, all, &lines, &count));
    OK(cb_run_lines(run, CB_LAYER_BODIES, find(run, "Kim"), &lines, &own_count));
    EXPECT(own_count * 2 == count);
    OK(cb_run_destroy(run));
}

void test_bodies(void) {
    poses_move_between_steps();
    a_pose_shows_fear();
    one_body_can_be_the_hosts();
    a_player_is_seen_and_has_no_will();
    every_layer_has_lines();
}
