// Requests, tickets and answers.

#include "expect.h"
#include "rooms.h" // `check` has `callboard constants` write it.

static CbRequest await_request(CbRun run, CbRequestType type) {
    const CbRequest *requests;
    uint32_t count = 0;
    for (int step = 0; step < 400 && (count == 0 || requests[0].type != type); step++) {
        OK(cb_run_advance(run, 0.05));
        OK(cb_run_requests(run, sizeof *requests, &requests, &count));
    }
    EXPECT(count > 0 && requests[0].type == type);
    return requests[0];
}

static CbRequest kim_tries_the_door(CbRun run) {
    OK(cb_thing_remove(run, find(run, "Zoë")));
    sound_alarm(run);
    const CbRequest request = await_request(run, CB_REQUEST_TYPE_START);
    EXPECT(same(request.action, ROOMS_ACTION_OPEN) && request.action_code == ROOMS_ACTION_OPEN_CODE);
    EXPECT(request.duration_s == 1);
    EXPECT(cb_thing_equals(request.actor, find(run, "Kim")) && request.arg_count == 1);
    EXPECT(request.args[0].type == CB_VALUE_TYPE_THING &&
           cb_thing_equals(request.args[0].thing, find(run, "the door")));
    return request;
}

static CbRun performing_all(void) {
    CbRunDef def = cb_default_run_def();
    def.host_performs_actions = 1;
    return rooms_with(def);
}

static void an_action_of_the_stage_needs_no_answer(void) {
    const CbRun run = rooms();
    EXPECT(!kim_tries_the_door(run).needs_answer);
    OK(cb_run_advance(run, 2));
    EXPECT(holds(run, "the door is open"));
    OK(cb_run_destroy(run));
}

static void an_action_of_the_host_waits_for_it(void) {
    const CbRun run = rooms();
    FAILS(cb_run_host_performs(run, "opne _", 1), CB_RESULT_REFUSED, "opne _");
    OK(cb_run_host_performs(run, "open _", 1));
    const CbRequest request = kim_tries_the_door(run);
    OK(cb_run_advance(run, 3));
    EXPECT(request.needs_answer && !holds(run, "the door is open"));
    OK(cb_ticket_done(run, request.ticket));
    OK(cb_run_advance(run, 0.1));
    const CbChange *change = change_of(run, CB_CHANGE_TYPE_QUALITY, find(run, "the door"), "open");
    EXPECT(change && change->value.type == CB_VALUE_TYPE_FLAG && change->value.flag);
    OK(cb_run_destroy(run));
}

static void a_failure_keeps_its_reason(void) {
    const CbRun run = performing_all();
    OK(cb_ticket_failed(run, kim_tries_the_door(run).ticket, "it is jammed"));
    EXPECT(has(await_event(run, "stranded")->text, "it is jammed"));
    EXPECT(pose_of(run, find(run, "Kim")).status == CB_STATUS_STRANDED);
    OK(cb_run_destroy(run));
}

static void a_cancelled_ticket_does_nothing(void) {
    const CbRun run = performing_all();
    const CbTicket ticket = kim_tries_the_door(run).ticket;
    OK(cb_actor_play(run, find(run, "Kim"), 1));
    const CbRequest cancel = await_request(run, CB_REQUEST_TYPE_CANCEL);
    EXPECT(cancel.ticket == ticket && cb_thing_equals(cancel.actor, find(run, "Kim")));
    OK(cb_ticket_done(run, ticket));
    OK(cb_run_advance(run, 1));
    EXPECT(!holds(run, "the door is open"));
    OK(cb_run_destroy(run));
}

void test_actions(void) {
    an_action_of_the_stage_needs_no_answer();
    an_action_of_the_host_waits_for_it();
    a_failure_keeps_its_reason();
    a_cancelled_ticket_does_nothing();
}
