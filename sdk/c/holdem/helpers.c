// Parameters, cards, legal actions, the log, memory and randomness.

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "internal.h"

static uint64_t random_state;

// The parameter's value, or an empty text.
static const char *param(const holdem_game *game, const char *name) {
    HOLDEM_JSON_EACH(field, game->params ? game->params : "") {
        if (holdem_json_is(field.key, name)) return field.value;
    }
    return "";
}

double holdem_param_number(const holdem_game *game, const char *name, double fallback) {
    const char *value = param(game, name);
    char *end;
    double number = strtod(value, &end);
    return end == value ? fallback : number;
}

bool holdem_param_flag(const holdem_game *game, const char *name, bool fallback) {
    char first = *param(game, name);
    return first == 't' || (first != 'f' && fallback);
}

const char *holdem_param_text(const holdem_game *game, const char *name, const char *fallback) {
    static char *text;
    const char *value = param(game, name);
    if (*value != '"') return fallback;
    size_t size = holdem_json_length(value);
    text = holdem_resized(text, size);
    holdem_json_copy(value, text, size);
    return text;
}

int holdem_rank(holdem_card card) {
    const char rank[] = {card.text[0], '\0'};
    return (int)strcspn("23456789TJQKA", rank) + 2;
}

char holdem_suit(holdem_card card) {
    return card.text[1];
}

static holdem_card card_at(int place) {
    return (holdem_card){{"23456789TJQKA"[place / 4], "cdhs"[place % 4], '\0'}};
}

holdem_hand holdem_hand_at(int index) {
    if (index < 0 || index >= HOLDEM_HANDS) return (holdem_hand){{{"??"}, {"??"}}};
    int low = 0;
    for (; index >= 51 - low; low++) index -= 51 - low;
    return (holdem_hand){{card_at(low), card_at(low + 1 + index)}};
}

const holdem_player *holdem_me(const holdem_view *view) {
    return &view->players[view->you - 1];
}

int holdem_opponent_count(const holdem_view *view) {
    int count = 0;
    for (int index = 0; index < view->player_count; index++) {
        count += !view->players[index].folded && index != view->you - 1;
    }
    return count;
}

holdem_action holdem_check_or_fold(const holdem_view *view) {
    return (holdem_action){.kind = view->to_call == 0 ? HOLDEM_CHECK : HOLDEM_FOLD};
}

holdem_action holdem_raise_or_call(const holdem_view *view, holdem_chips total) {
    if (!view->can_raise) return (holdem_action){.kind = HOLDEM_CALL};
    if (total < view->min_raise_to) total = view->min_raise_to;
    if (total > view->max_raise_to) total = view->max_raise_to;
    return (holdem_action){HOLDEM_RAISE, total};
}

void holdem_log(const char *format, ...) {
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
}

void *holdem_resized(void *block, size_t bytes) {
    block = realloc(block, bytes);
    if (!block) {
        holdem_log("there is no memory left for the arena's message");
        exit(EXIT_FAILURE);
    }
    return block;
}

void holdem_seed(uint64_t seed) {
    random_state = seed;
    srand((unsigned)(seed ^ seed >> 32));
}

// SplitMix64.
double holdem_random(void) {
    uint64_t bits = random_state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return (double)((bits ^ bits >> 31) >> 11) * 0x1p-53;
}
