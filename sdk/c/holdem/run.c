// Messages in and replies out. The bot's own standard output is turned to its log.

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "internal.h"

typedef struct waiting_message {
    struct waiting_message *next;
    char text[];
} waiting_message;

static waiting_message *waiting;
static bool is_running;
static int arena = STDOUT_FILENO;

#ifdef __wasi__
#include <wasi/api.h>

__attribute__((import_module("wasi_snapshot_preview1"), import_name("fd_write"))) int32_t
holdem_fd_write(int32_t descriptor, const __wasi_ciovec_t *parts, size_t count, size_t *written);

// WASI cannot duplicate a descriptor, so this takes the place of the import under all of stdio.
int32_t __imported_wasi_snapshot_preview1_fd_write(int32_t descriptor, const __wasi_ciovec_t *parts,
                                                   size_t count, size_t *written) {
    return holdem_fd_write(descriptor == STDOUT_FILENO ? STDERR_FILENO : descriptor, parts, count, written);
}

static void claim_stdout(void) {}

static ssize_t write_to_arena(const char *text, size_t length) {
    size_t written;
    __wasi_ciovec_t part = {(const uint8_t *)text, length};
    return holdem_fd_write(arena, &part, 1, &written) ? -1 : (ssize_t)written;
}

// The sandbox never gives more than one line at a time, so its end needs no search.
static size_t read_line(char **line, size_t *room) {
    size_t length = 0;
    do {
        if (length + 1 >= *room) *line = holdem_resized(*line, *room = 2 * *room + 1024);
        ssize_t count = read(STDIN_FILENO, *line + length, *room - length - 1);
        if (count <= 0) return 0;
        length += (size_t)count;
    } while ((*line)[length - 1] != '\n');
    (*line)[length] = '\0';
    return length;
}
#else
static void claim_stdout(void) {
    arena = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

static ssize_t write_to_arena(const char *text, size_t length) {
    return write(arena, text, length);
}

static size_t read_line(char **line, size_t *room) {
    ssize_t length = getline(line, room, stdin);
    return length > 0 ? (size_t)length : 0;
}
#endif

static void send_line(const char *line) {
    fflush(stdout);
    for (size_t left = strlen(line); left > 0;) {
        ssize_t written = write_to_arena(line, left);
        if (written < 0) exit(EXIT_FAILURE);
        line += written;
        left -= (size_t)written;
    }
}

static void reply(holdem_action action) {
    char raise[64];
    switch (action.kind) {
    case HOLDEM_FOLD: send_line("{\"action\":\"fold\"}\n"); return;
    case HOLDEM_CHECK: send_line("{\"action\":\"check\"}\n"); return;
    case HOLDEM_CALL: send_line("{\"action\":\"call\"}\n"); return;
    case HOLDEM_ALL_IN: send_line("{\"action\":\"all_in\"}\n"); return;
    case HOLDEM_RAISE:
        snprintf(raise, sizeof raise, "{\"action\":\"raise\",\"to\":%lld}\n", action.to);
        send_line(raise);
        return;
    }
    holdem_log("act returned %d, which is no kind of action", (int)action.kind);
    exit(EXIT_FAILURE);
}

static const char *type_of(const char *message) {
    HOLDEM_JSON_EACH(field, message) {
        if (holdem_json_is(field.key, "type")) return field.value;
    }
    return NULL;
}

static void handle(holdem_bot bot, const char *message, size_t length) {
    const char *type = type_of(message);
    if (holdem_json_is(type, "act")) {
        holdem_view view = holdem_read_view(message, length);
        reply(bot.act(&view));
    } else if (holdem_json_is(type, "hand_end") && bot.hand_end) {
        holdem_hand_end hand = holdem_read_hand_end(message);
        bot.hand_end(&hand);
    } else if (holdem_json_is(type, "game_start")) {
        holdem_game game = holdem_read_game(message);
        holdem_seed(game.seed);
        if (bot.game_start) bot.game_start(&game);
#ifdef __wasi__
        if (!bot.hand_end) holdem_ask("{\"query\":\"skip_hand_end\"}\n");
#endif
    }
    fflush(stdout);
}

const char *holdem_ask(const char *query) {
    static char *line;
    static size_t room;
    if (!is_running) return NULL;
    send_line(query);
    while (read_line(&line, &room) > 0) {
        if (holdem_json_is(type_of(line), "answer")) return line;
        // Between decisions, a command bot may have been sent more messages before the answer.
        size_t length = strlen(line) + 1;
        waiting_message **last = &waiting;
        while (*last) last = &(*last)->next;
        *last = holdem_resized(NULL, sizeof **last + length);
        (*last)->next = NULL;
        memcpy((*last)->text, line, length);
    }
    return NULL;
}

int holdem_run(holdem_bot bot) {
    char *message = NULL;
    size_t room = 0;
    claim_stdout();
    is_running = true;
    for (size_t length; (length = read_line(&message, &room)) > 0;) {
        handle(bot, message, length);
        while (waiting) {
            waiting_message *first = waiting;
            waiting = first->next;
            handle(bot, first->text, strlen(first->text));
            free(first);
        }
    }
    is_running = false;
    free(message);
    return EXIT_SUCCESS;
}
