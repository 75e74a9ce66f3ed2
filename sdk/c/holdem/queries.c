// Hand strength and equity, which the arena works out.

#include <stdio.h>
#include <stdlib.h>

#include "internal.h"

// One card more than any query takes, so that the arena can say what is wrong with too many.
enum { MOST_CARDS = 8 };

typedef struct {
    char text[MOST_CARDS * sizeof "\"As\","];
} card_list;

static card_list listed(const holdem_card *cards, int count) {
    card_list list = {{0}};
    char *end = list.text;
    for (int index = 0; index < count && index < MOST_CARDS; index++) {
        if (index > 0) *end++ = ',';
        *end++ = '"';
        for (int place = 0; place < 2; place++) {
            char letter = cards[index].text[place];
            // A card that was never set must not break the line.
            *end++ = letter >= '0' && letter <= 'z' && letter != '\\' ? letter : '?';
        }
        *end++ = '"';
    }
    return list;
}

static const char *error_in(const char *answer) {
    static char error[256];
    if (!answer) return "there is no arena to ask";
    HOLDEM_JSON_EACH(field, answer) {
        if (holdem_json_is(field.key, "error")) {
            holdem_json_copy(field.value, error, sizeof error);
            return error;
        }
    }
    return NULL;
}

holdem_strength_answer holdem_strength(const holdem_card *cards, int count) {
    char query[128];
    card_list list = listed(cards, count);
    snprintf(query, sizeof query, "{\"query\":\"strength\",\"cards\":[%s]}\n", list.text);
    const char *answer = holdem_ask(query);
    holdem_strength_answer strength = {.error = error_in(answer)};
    if (strength.error) return strength;
    HOLDEM_JSON_EACH(field, answer) {
        if (holdem_json_is(field.key, "strength")) {
            strength.value = (uint32_t)holdem_json_integer(field.value);
        } else if (holdem_json_is(field.key, "category")) {
            holdem_json_copy(field.value, strength.category, sizeof strength.category);
        }
    }
    return strength;
}

holdem_equity_answer holdem_equity(const holdem_card hole[2], const holdem_card *board, int board_count,
                                   int opponents, int samples) {
    uint64_t seed = (uint64_t)(holdem_random() * 0x1p53);
    return holdem_equity_seeded(hole, board, board_count, opponents, samples, seed);
}

holdem_equity_answer holdem_equity_seeded(const holdem_card hole[2], const holdem_card *board,
                                          int board_count, int opponents, int samples, uint64_t seed) {
    char query[256];
    card_list own = listed(hole, 2), shared = listed(board, board_count);
    snprintf(query, sizeof query,
             "{\"query\":\"equity\",\"hole\":[%s],\"board\":[%s],\"opponents\":%d,\"samples\":%d,"
             "\"seed\":%llu}\n",
             own.text, shared.text, opponents, samples, (unsigned long long)seed);
    const char *answer = holdem_ask(query);
    holdem_equity_answer equity = {.error = error_in(answer)};
    if (equity.error) return equity;
    HOLDEM_JSON_EACH(field, answer) {
        if (holdem_json_is(field.key, "equity")) equity.share = strtod(field.value, NULL);
        if (holdem_json_is(field.key, "win")) equity.win = strtod(field.value, NULL);
        if (holdem_json_is(field.key, "tie")) equity.tie = strtod(field.value, NULL);
    }
    return equity;
}
