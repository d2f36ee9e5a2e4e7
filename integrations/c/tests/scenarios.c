// Loading scenarios, from a folder and from memory, and reloading one in mid-run.

#include <string.h>

#include "expect.h"

static CbFile file(const char *name, const char *text) {
    return (CbFile){name, (const uint8_t *)text, (uint32_t)strlen(text)};
}

static CbResult create_with(const char *play, CbScenario *scenario) {
    const CbFile files[] = {
        file("scenario.toml", "name = 'cell'"),
        file("plan.geojson", "{\"features\": [{\"properties\": {\"class\": \"Oubliette\"}, \"geometry\": "
                             "{\"type\": \"Polygon\", \"coordinates\": [[[0, 0], [4, 0], [4, 4], [0, 4]]]}}]}"),
        file("cast.csv", "\xef\xbb\xbfname\r\nKim\r\n"),
        file("cell.play", play),
    };
    CbScenarioDef def = cb_default_scenario_def();
    def.files = files;
    def.file_count = 4;
    return cb_scenario_create(&def, scenario);
}

static void a_folder_says_what_it_declares(void) {
    const CbScenario scenario = load("tests/rooms");
    CbScenarioInfo info;
    OK(cb_scenario_info(scenario, sizeof info, &info));
    EXPECT(same(info.name, "rooms") && info.warning_count == 0);
    EXPECT(any_has(info.kinds, info.kind_count, "Bell") && any_has(info.actions, info.action_count, "close _"));
    OK(cb_scenario_destroy(scenario));
    EXPECT(same(cb_release(), given("RELEASE")));
}

static void a_setting_changes_the_run(void) {
    const CbPair setting = {"patience", "1"};
    CbScenarioDef def = cb_default_scenario_def();
    def.folder = "tests/rooms";
    def.settings = &setting;
    def.setting_count = 1;
    CbScenario scenario;
    OK(cb_scenario_create(&def, &scenario));
    const CbRunDef run_def = cb_default_run_def();
    CbRun run;
    OK(cb_run_create(scenario, &run_def, &run));
    sound_alarm(run);
    OK(cb_run_advance(run, 2));
    EXPECT(frame_of(run).outcome == CB_OUTCOME_FAIL);
    OK(cb_run_destroy(run));
    OK(cb_scenario_destroy(scenario));
}

static void an_error_has_its_place(void) {
    CbScenario scenario;
    FAILS(create_with("to idle:\n    sya \"Hello\"", &scenario), CB_RESULT_REFUSED, "cell.play:2");
    CbScenarioDef def = cb_default_scenario_def();
    FAILS(cb_scenario_create(&def, &scenario), CB_RESULT_BAD_ARGUMENT, "a folder or files");
    def.folder = "tests/nowhere";
    FAILS(cb_scenario_create(&def, &scenario), CB_RESULT_REFUSED, "nowhere");
}

static void an_edit_is_reloaded(void) {
    CbScenario before, after;
    OK(create_with("to idle:\n    say \"Before\"", &before));
    OK(create_with("to idle:\n    say \"After\"", &after));
    CbScenarioInfo info, edited;
    OK(cb_scenario_info(before, sizeof info, &info));
    OK(cb_scenario_info(after, sizeof edited, &edited));
    EXPECT(any_has(info.warnings, info.warning_count, "Oubliette") && info.hash != edited.hash);

    const CbRunDef def = cb_default_run_def();
    CbRun run;
    OK(cb_run_create(before, &def, &run));
    EXPECT(same(await_event(run, "said")->words, "Before"));
    const char *const *notes;
    uint32_t count;
    OK(cb_run_reload(run, after, &notes, &count));
    OK(cb_run_advance(run, 5));
    EXPECT(same(await_event(run, "said")->words, "After"));

    const CbScenario other = load("tests/rooms");
    FAILS(cb_run_reload(run, other, &notes, &count), CB_RESULT_REFUSED, "plan");
    OK(cb_run_destroy(run));
    OK(cb_scenario_destroy(before));
    OK(cb_scenario_destroy(after));
    OK(cb_scenario_destroy(other));
}

void test_scenarios(void) {
    a_folder_says_what_it_declares();
    a_setting_changes_the_run();
    an_error_has_its_place();
    an_edit_is_reloaded();
}
