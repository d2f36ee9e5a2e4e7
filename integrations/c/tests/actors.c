// Telling actors what to do, and asking them why.

#include "expect.h"

static void an_order_is_obeyed_and_explained(void) {
    const CbRun run = rooms();
    const CbThing kim = find(run, "Kim");
    FAILS(cb_run_order(run, "Kim", "fly to the moon"), CB_RESULT_REFUSED, "fly");
    OK(cb_run_order(run, "Kim", "go to East"));
    OK(cb_run_advance(run, 1));
    CbExplanation why, why_not;
    OK(cb_actor_why(run, kim, sizeof why, &why));
    OK(cb_actor_why_not(run, kim, "leave the building", sizeof why_not, &why_not));
    EXPECT(has(why.summary, "East") && !has(why.summary, "\n") && has(why.text, why.summary) && has(why.text, "\n"));
    EXPECT(has(why_not.summary, "fire alarm"));
    FAILS(cb_actor_why(run, find(run, "East"), sizeof why, &why), CB_RESULT_REFUSED, "East is not an actor");
    OK(cb_run_order(run, NULL, "Zoë, say \"Hello\""));
    EXPECT(cb_thing_equals(await_event(run, "said")->actor, find(run, "Zoë")));
    OK(cb_run_advance(run, 8));
    EXPECT(holds(run, "Kim is inside East"));
    OK(cb_run_destroy(run));
}

static void a_played_actor_does_only_what_its_player_chooses(void) {
    const CbRun run = rooms();
    const CbThing kim = find(run, "Kim");
    OK(cb_actor_play(run, kim, 1));
    sound_alarm(run);
    OK(cb_run_advance(run, 10));
    EXPECT(holds(run, "Kim is inside West"));
    const CbValue east = {.type = CB_VALUE_TYPE_THING, .thing = find(run, "East")};
    OK(cb_actor_pursue(run, kim, "go to _", &east, 1));
    OK(cb_run_advance(run, 10));
    EXPECT(holds(run, "Kim is inside East"));
    OK(cb_run_destroy(run));
}

static void an_actor_is_cast(void) {
    const CbRun run = rooms();
    OK(cb_actor_cast(run, find(run, "Kim"), "Greeter"));
    EXPECT(same(await_event(run, "said")->words, "Welcome"));
    OK(cb_run_destroy(run));
}

static void an_actor_sees_what_the_host_shows_it(void) {
    const CbRun run = rooms();
    const CbThing zoe = find(run, "Zoë");
    CbThing bell;
    OK(cb_run_add(run, "Bell", "the bell", (CbVec3){11, 4, 0}, &bell));
    for (uint32_t shown = 0; shown < 2; shown++) {
        OK(cb_actor_perceive(run, zoe, CB_SENSE_SIGHT, &bell, shown));
        OK(cb_run_advance(run, 1));
        const char *const *beliefs;
        uint32_t count;
        OK(cb_actor_beliefs(run, zoe, &beliefs, &count));
        EXPECT(any_has(beliefs, count, "the bell") == (int)shown);
    }
    OK(cb_run_destroy(run));
}

void test_actors(void) {
    an_order_is_obeyed_and_explained();
    a_played_actor_does_only_what_its_player_chooses();
    an_actor_is_cast();
    an_actor_sees_what_the_host_shows_it();
}
