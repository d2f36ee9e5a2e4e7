// A trainer directs a run over HTTP, through the console that its host has attached.

#define _POSIX_C_SOURCE 200809L
#include <arpa/inet.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "expect.h"

typedef struct Trainer {
    CbRun run;
    uint16_t port;
    char token[128];
    // Since she last asked.
    int has_reset;
} Trainer;

// -1 if nothing is listening.
static int call(const Trainer *trainer) {
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(trainer->port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    const int line = socket(AF_INET, SOCK_STREAM, 0);
    if (connect(line, (const struct sockaddr *)&address, sizeof address) == 0) {
        return line;
    }
    close(line);
    return -1;
}

// Gives the HTTP status. The host's frames go on meanwhile, and take no time.
static long ask(Trainer *trainer, const char *command) {
    const int line = call(trainer);
    EXPECT(line >= 0);
    dprintf(line, "POST /api/v1/commands HTTP/1.1\r\nHost: 127.0.0.1:%u\r\nAuthorization: Bearer %s\r\n", trainer->port,
            trainer->token);
    dprintf(line, "Content-Length: %zu\r\nConnection: close\r\n\r\n%s", strlen(command), command);
    struct pollfd reply = {line, POLLIN, 0};
    trainer->has_reset = 0;
    for (int frame = 0, is_answered = 0; !is_answered; frame++) {
        EXPECT(frame < 6000);
        is_answered = poll(&reply, 1, 10) > 0;
        OK(cb_run_advance(trainer->run, 0));
        trainer->has_reset |= frame_of(trainer->run).is_reset;
    }
    char status[sizeof "HTTP/1.1 200"] = "";
    EXPECT(recv(line, status, sizeof status - 1, MSG_WAITALL) == sizeof status - 1);
    close(line);
    return strtol(status + strlen("HTTP/1.1"), NULL, 10);
}

static Trainer attach(CbRun run) {
    CbConsoleDef def = cb_default_console_def();
    def.recordings = given("SCRATCH");
    def.listen = "localhost";
    const char *link, *start = "http://127.0.0.1:";
    FAILS(cb_run_attach_console(run, &def, &link), CB_RESULT_BAD_ARGUMENT, "not an IP address");
    def.listen = "127.0.0.1";
    OK(cb_run_attach_console(run, &def, &link));
    EXPECT(strstr(link, start) == link && has(link, "token="));
    Trainer trainer = {.run = run, .port = (uint16_t)strtol(link + strlen(start), NULL, 10)};
    snprintf(trainer.token, sizeof trainer.token, "%s", strstr(link, "token=") + strlen("token="));

    const CbRun other = rooms();
    def.port = trainer.port;
    FAILS(cb_run_attach_console(other, &def, &link), CB_RESULT_REFUSED, "in use");
    OK(cb_run_destroy(other));
    return trainer;
}

void test_console(void) {
    const CbRun run = rooms();
    const CbThing kim = find(run, "Kim");
    Trainer trainer = attach(run);
    OK(cb_run_advance(run, 1));
    EXPECT(ask(&trainer, "{\"type\": \"choose\", \"label\": \"Sound the alarm\"}") == 200);
    OK(cb_run_advance(run, 2));
    EXPECT(pose_of(run, kim).position.x > 3);

    EXPECT(ask(&trainer, "{\"type\": \"seek\", \"time_s\": 0.5}") == 200);
    EXPECT(trainer.has_reset && !frame_of(run).is_live && is_near(pose_of(run, kim).position, 2, 1, 0, 0.01));
    EXPECT(cb_run_order(run, "Kim", "go to East") == CB_RESULT_REFUSED);

    EXPECT(ask(&trainer, "{\"type\": \"take_over\", \"name\": null}") == 200);
    EXPECT(ask(&trainer, "{\"type\": \"play\"}") == 200);
    OK(cb_run_advance(run, 2));
    EXPECT(frame_of(run).is_live && frame_of(run).time_s > 2 && is_near(pose_of(run, kim).position, 2, 1, 0, 0.01));

    OK(cb_run_destroy(run));
    EXPECT(call(&trainer) < 0);
}
