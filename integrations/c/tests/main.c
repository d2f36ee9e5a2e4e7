// Runs the tests that are named; or all; or, after "--but", all the others. `check` builds it, and calls it from the
// folder integrations/c.

#include <stdio.h>

#include "expect.h"

void test_scenarios(void);
void test_frames(void);
void test_bodies(void);
void test_actions(void);
void test_things(void);
void test_actors(void);
void test_scripts(void);
void test_saving(void);
void test_axes(void);
void test_levels(void);
void test_bad_input(void);
void test_sizes(void);
void test_threads(void);
void test_console(void);
void test_hospital(void);

static const struct {
    const char *name;
    void (*run)(void);
} tests[] = {
    {"scenarios", test_scenarios}, {"frames", test_frames},   {"bodies", test_bodies},       {"actions", test_actions},
    {"things", test_things},       {"actors", test_actors},   {"scripts", test_scripts},     {"saving", test_saving},
    {"axes", test_axes},           {"levels", test_levels},   {"bad_input", test_bad_input}, {"sizes", test_sizes},
    {"threads", test_threads},     {"console", test_console}, {"hospital", test_hospital},
};

int main(int argc, char **argv) {
    const int is_but = argc > 1 && same(argv[1], "--but");
    int run_count = 0;
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        const int is_named = any_has((const char *const *)argv + 1, (uint32_t)argc - 1, tests[i].name);
        if (argc == 1 || is_named != is_but) {
            tests[i].run();
            printf("%s ", tests[i].name);
            fflush(stdout);
            run_count++;
        }
    }
    EXPECT(run_count > 0);
    printf("passed\n");
    return 0;
}
