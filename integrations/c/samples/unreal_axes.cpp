// A C++ host in Unreal's axes and centimetres. It brings its own level and a player, and steps beside its frame.
// Run it with the folder "office", of which it uses only the behaviour.

#include <cmath>
#include <cstdio>
#include <span>
#include <stdexcept>

#include "callboard.h"

namespace {

constexpr CbAxes AXES{CB_ENGINE_UNREAL, 0, {}};
constexpr double FRAME_S = 1.0 / 30;

// An engine that has no exceptions would log this, and go on.
void check(CbResult result) {
    if (result != CB_RESULT_OK) {
        throw std::runtime_error(cb_last_error());
    }
}

template <typename Handle, CbResult destroy(Handle)> struct Owned : Handle {
    Owned() : Handle{} {}
    Owned(const Owned &) = delete;
    Owned &operator=(const Owned &) = delete;
    ~Owned() { destroy(*this); }
};

// For any of a run's arrays, such as cb_run_poses. It lasts until the run's next frame.
template <typename Item>
std::span<const Item> read(CbResult function(CbRun, uint32_t, const Item **, uint32_t *), CbRun run) {
    const Item *items;
    uint32_t count;
    check(function(run, sizeof(Item), &items, &count));
    return {items, count};
}

void build(CbLevel level) {
    const CbVec3 a{0, 0, 0}, b{0, 600, 0}, c{2000, 600, 0}, d{2000, 0, 0};
    const CbTriangle floor[] = {{a, b, c}, {a, c, d}};
    check(cb_level_add_triangles(level, floor, 2));
    const CbVec3 exit[] = {{1500, 0, 0}, {1500, 600, 0}};
    check(cb_level_add_feature(level, "Exit", "the gate", exit, 2, nullptr, 0));
    check(cb_level_add_actor(level, "Staff", "Kim", {200, 150, 0}, nullptr, 0));
    check(cb_level_add_actor(level, "Visitor", "Ada", {300, 450, 0}, nullptr, 0));
}

void draw(CbRun run) {
    for (const CbPose &pose : read(cb_run_poses, run)) {
        const double yaw_deg = std::atan2(pose.facing.y, pose.facing.x) * 180 / 3.14159265358979;
        std::printf("  X=%-5.0f Y=%-4.0f Yaw=%-5.0f", pose.position.x, pose.position.y, yaw_deg);
    }
    std::printf("\n");
}

CbOutcome play(const char *folder) {
    CbLevelDef level_def = cb_default_level_def();
    level_def.axes = AXES;
    Owned<CbLevel, cb_level_destroy> level;
    check(cb_level_create(&level_def, &level));
    build(level);

    CbScenarioDef scenario_def = cb_default_scenario_def();
    scenario_def.folder = folder;
    scenario_def.level = level;
    Owned<CbScenario, cb_scenario_destroy> scenario;
    check(cb_scenario_create(&scenario_def, &scenario));

    CbRunDef run_def = cb_default_run_def();
    run_def.axes = AXES;
    Owned<CbRun, cb_run_destroy> run;
    check(cb_run_create(scenario, &run_def, &run));
    CbMove player{{}, {100, 300, 0}};
    check(cb_run_add_player(run, "Sam", player.position, &player.thing));

    CbFrame frame{};
    for (int count = 0; frame.outcome == CB_OUTCOME_NONE; count++) {
        player.position.x = std::fmin(player.position.x + 120 * FRAME_S, 1700);
        check(cb_run_move(run, sizeof player, &player, 1));

        check(cb_run_begin_step(run, FRAME_S));
        if (count % 90 == 0) {
            draw(run); // The last frame, while the next is worked out.
        }
        check(cb_run_finish_step(run));

        check(cb_run_frame(run, sizeof frame, &frame));
        for (const CbEvent &event : read(cb_run_events, run)) {
            std::printf("%6.2f  %s\n", event.time_s, event.text);
        }
    }
    return frame.outcome;
}

} // namespace

int main(int argc, char **argv) {
    try {
        return play(argc > 1 ? argv[1] : "office") == CB_OUTCOME_SUCCESS ? 0 : 1;
    } catch (const std::exception &error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
