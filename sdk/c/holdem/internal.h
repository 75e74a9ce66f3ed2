// What the kit's own files share. It may change in any release.

#ifndef HOLDEM_INTERNAL_H
#define HOLDEM_INTERNAL_H

#include "holdem.h"

// json.c: a value is a pointer to its first character, in text that the arena wrote.

typedef struct {
    const char *key; // Only in an object.
    const char *value; // NULL past the last item.
} holdem_json_item;

holdem_json_item holdem_json_first(const char *container);
holdem_json_item holdem_json_next(holdem_json_item item);
bool holdem_json_is(const char *value, const char *text);
void holdem_json_copy(const char *value, char *text, size_t size);
size_t holdem_json_length(const char *value);
long long holdem_json_integer(const char *value);
double holdem_json_double(const char *value);

// What is left of a line that is expected to be spelt just as the arena spells it.
typedef struct {
    const char *at, *end;
} holdem_cursor;

// Moves past a literal text, if it is next. The compiler makes this a comparison of a word or two.
#define HOLDEM_SKIP(cursor, text)                                                                       \
    ((size_t)((cursor)->end - (cursor)->at) >= sizeof text - 1 && !memcmp((cursor)->at, text, sizeof text - 1) && \
     ((cursor)->at += sizeof text - 1))

#define HOLDEM_JSON_EACH(item, container) \
    for (holdem_json_item item = holdem_json_first(container); item.value; item = holdem_json_next(item))

// messages.c

holdem_game holdem_read_game(const char *message);
holdem_view holdem_read_view(const char *message, size_t length);
holdem_hand_end holdem_read_hand_end(const char *message);

// run.c

// Sends one line and returns the answer, or NULL if no arena is there.
const char *holdem_ask(const char *query);

// helpers.c

// As realloc, but it ends the program where that fails.
void *holdem_resized(void *block, size_t bytes);
void holdem_seed(uint64_t seed);

#endif
