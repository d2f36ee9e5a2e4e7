// Adding, moving and removing things, and their qualities.

#include "expect.h"

static void a_prop_comes_moves_and_goes(void) {
    const CbRun run = rooms();
    OK(cb_run_advance(run, 0.1));
    CbMove bell = {{0, 0}, {8, 4, 0}};
    FAILS(cb_run_add(run, "Bel", NULL, bell.position, &bell.thing), CB_RESULT_REFUSED, "Bell");
    OK(cb_run_add(run, "Bell", "the bell", (CbVec3){1, 4, 0}, &bell.thing));
    CbThingInfo info;
    uint32_t code;
    OK(cb_code("Bell", &code));
    OK(cb_thing_info(run, find(run, "THE BELL"), sizeof info, &info));
    EXPECT(cb_thing_equals(info.thing, bell.thing) && same(info.name, "the bell") && same(info.kind, "Bell"));
    EXPECT(info.kind_code == code && !info.is_actor && info.has_position && is_near(info.position, 1, 4, 0, 1e-3));
    OK(cb_run_advance(run, 0.1));
    const CbChange *change = change_of(run, CB_CHANGE_TYPE_ADDED, bell.thing, NULL);
    EXPECT(change && change->kind_code == code && !change->is_actor);

    OK(cb_run_move(run, sizeof bell, &bell, 1));
    OK(cb_run_advance(run, 0.1));
    change = change_of(run, CB_CHANGE_TYPE_MOVED, bell.thing, NULL);
    EXPECT(change && is_near(change->position, 8, 4, 0, 1e-3) && same(change->name, "the bell"));

    OK(cb_thing_remove(run, bell.thing));
    OK(cb_run_advance(run, 0.1));
    OK(cb_thing_info(run, bell.thing, sizeof info, &info));
    EXPECT(change_of(run, CB_CHANGE_TYPE_GONE, bell.thing, NULL) && !info.has_position);
    OK(cb_run_destroy(run));
}

static void an_actor_comes_and_goes(void) {
    const CbRun run = rooms();
    CbThing guest;
    OK(cb_run_add(run, "Visitor", NULL, (CbVec3){9, 4, 0}, &guest));
    const CbThingInfo *things;
    uint32_t count;
    OK(cb_run_things(run, sizeof *things, &things, &count));
    EXPECT(count == 7 && same(things[0].name, "West") && cb_thing_equals(things[6].thing, guest) && things[6].is_actor);
    OK(cb_run_advance(run, 0.1));
    EXPECT(pose_of(run, guest).is_present && is_near(pose_of(run, guest).position, 9, 4, 0, 0.01));
    OK(cb_thing_remove(run, guest));
    OK(cb_run_advance(run, 0.1));
    EXPECT(!pose_of(run, guest).is_present && pose_of(run, guest).status == CB_STATUS_REMOVED);
    FAILS(cb_run_find(run, "Nobody", &guest), CB_RESULT_NOT_FOUND, "\"Nobody\"");
    OK(cb_run_destroy(run));
}

static CbValue there_and_back(CbRun run, CbThing thing, const char *quality, CbValue value) {
    CbValue back;
    OK(cb_thing_set(run, thing, quality, value));
    OK(cb_run_advance(run, 0.1));
    OK(cb_thing_get(run, thing, quality, &back));
    EXPECT(back.type == value.type);
    return back;
}

static void every_type_of_value_crosses(void) {
    const CbRun run = rooms();
    const CbThing kim = find(run, "Kim"), zoe = find(run, "Zoë"), door = find(run, "the door");
    EXPECT(there_and_back(run, door, "locked", (CbValue){.type = CB_VALUE_TYPE_FLAG, .flag = 1}).flag == 1);
    EXPECT(there_and_back(run, kim, "speed", (CbValue){.type = CB_VALUE_TYPE_NUMBER, .number = 2}).number == 2);
    const CbValue key = {.type = CB_VALUE_TYPE_TEXT, .text = "鍵 \"%s\""};
    EXPECT(same(there_and_back(run, kim, "key", key).text, key.text));
    const CbValue friend = {.type = CB_VALUE_TYPE_THING, .thing = zoe};
    EXPECT(cb_thing_equals(there_and_back(run, kim, "friend", friend).thing, zoe));
    EXPECT(there_and_back(run, kim, "friend", (CbValue){0}).thing.generation == 0);

    CbValue value;
    OK(cb_run_query(run, "every Person p where p is inside West", &value));
    EXPECT(value.type == CB_VALUE_TYPE_THINGS && value.thing_count == 2 && cb_thing_equals(value.things[1], zoe));
    FAILS(cb_thing_set(run, kim, "friend", value), CB_RESULT_REFUSED, "Kim, Zoë");
    FAILS(cb_thing_set(run, door, "lokced", key), CB_RESULT_REFUSED, "did you mean \"locked\"");
    FAILS(cb_thing_get(run, door, "speed", &value), CB_RESULT_NOT_FOUND, "the door has no quality called \"speed\"");
    FAILS(cb_run_query(run, "Kim is purple", &value), CB_RESULT_REFUSED, "purple");

    const CbQuality *qualities;
    uint32_t count, locked_count = 0;
    OK(cb_thing_qualities(run, door, sizeof *qualities, &qualities, &count));
    for (uint32_t i = 0; i < count; i++) {
        locked_count += same(qualities[i].name, "locked") && qualities[i].value.flag;
    }
    EXPECT(locked_count == 1);
    OK(cb_run_destroy(run));
}

void test_things(void) {
    a_prop_comes_moves_and_goes();
    an_actor_comes_and_goes();
    every_type_of_value_crosses();
}
