// Hand strength and equity, which the arena works out.

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

// These two return the new end of the text. Many bots ask at every decision, and snprintf is slow in Wasm.
static char *put_text(char *end, const char *text) {
    while ((*end = *text++)) end++;
    return end;
}

static char *put_number(char *end, uint64_t number) {
    char digits[21] = {0}, *first = digits + 20;
    do *--first = (char)('0' + number % 10);
    while (number /= 10);
    return put_text(end, first);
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
    char query[320], *end = query;
    card_list own = listed(hole, 2), shared = listed(board, board_count);
    end = put_text(put_text(end, "{\"query\":\"equity\",\"hole\":["), own.text);
    end = put_text(put_text(end, "],\"board\":["), shared.text);
    // The arena refuses 0 just as it would a negative number.
    end = put_number(put_text(end, "],\"opponents\":"), opponents > 0 ? (uint64_t)opponents : 0);
    end = put_number(put_text(end, ",\"samples\":"), samples > 0 ? (uint64_t)samples : 0);
    put_text(put_number(put_text(end, ",\"seed\":"), seed), ",\"sampler\":2}\n");
    const char *answer = holdem_ask(query);
    holdem_equity_answer equity = {0};
    HOLDEM_JSON_EACH(field, answer ? answer : "") {
        if (holdem_json_is(field.key, "equity")) equity.share = holdem_json_double(field.value);
        else if (holdem_json_is(field.key, "win")) equity.win = holdem_json_double(field.value);
        else if (holdem_json_is(field.key, "tie")) {
            equity.tie = holdem_json_double(field.value);
            return equity;
        }
    }
    return (holdem_equity_answer){.error = error_in(answer)};
}

// The query that is being written, for those that can be long. Past the limit, only its length grows.
enum { MOST_QUERY_BYTES = 512 << 10 };
static char *long_query;
static size_t long_query_length;

static void append(const char *text) {
    static size_t room;
    size_t length = strlen(text), start = long_query_length;
    long_query_length += length;
    if (long_query_length > MOST_QUERY_BYTES) return;
    if (long_query_length >= room) long_query = holdem_resized(long_query, room = 2 * long_query_length + 1);
    memcpy(long_query + start, text, length + 1);
}

HOLDEM_PRINTF static void append_formatted(const char *format, ...) {
    char text[128];
    va_list values;
    va_start(values, format);
    vsnprintf(text, sizeof text, format, values);
    va_end(values);
    append(text);
}

static void append_cards(const holdem_card *cards, int count) {
    card_list list = listed(cards, count);
    append("[");
    append(list.text);
    append("]");
}

static void append_range(holdem_range range) {
    if (range.text) {
        append("\"");
        for (const char *at = range.text; *at; at++) {
            if (*at == '"' || *at == '\\' || (unsigned char)*at < ' ') append_formatted("\\u%04x", (unsigned)*at);
            else append((char[]){*at, '\0'});
        }
        append("\"");
    } else if (range.hole) {
        append_cards(range.hole, 2);
    } else if (range.weights) {
        for (int index = 0; index < HOLDEM_HANDS; index++) {
            double weight = range.weights[index];
            append(index == 0 ? "[" : ",");
            // The commonest weights are spared the cost of printf.
            if (weight == 0 || weight == 1) append(weight == 0 ? "0" : "1");
            else if (isfinite(weight)) append_formatted("%.17g", weight);
            else append("null");
        }
        append("]");
    } else {
        append("null");
    }
}

// Ends the query and sends it.
static const char *ask_long_query(void) {
    append("}\n");
    bool fits = long_query_length <= MOST_QUERY_BYTES;
    long_query_length = 0;
    return fits ? holdem_ask(long_query) : "{\"error\":\"a query may be at most 512 KiB long\"}";
}

static const char *field_of(const char *answer, const char *key) {
    HOLDEM_JSON_EACH(field, answer) {
        if (holdem_json_is(field.key, key)) return field.value;
    }
    return "";
}

holdem_range_equity_answer holdem_range_equity(holdem_range own, const holdem_card *board, int board_count,
                                               const holdem_range *opponents, int opponent_count, int samples) {
    uint64_t seed = (uint64_t)(holdem_random() * 0x1p53);
    return holdem_range_equity_seeded(own, board, board_count, opponents, opponent_count, samples, seed);
}

holdem_range_equity_answer holdem_range_equity_seeded(holdem_range own, const holdem_card *board,
                                                      int board_count, const holdem_range *opponents,
                                                      int opponent_count, int samples, uint64_t seed) {
    append("{\"query\":\"range_equity\",\"ranges\":[");
    append_range(own);
    for (int index = 0; index < opponent_count; index++) {
        append(",");
        append_range(opponents[index]);
    }
    append_formatted("],\"samples\":%d,\"seed\":%llu,\"board\":", samples, (unsigned long long)seed);
    append_cards(board, board_count);
    const char *answer = ask_long_query();
    holdem_range_equity_answer equity = {.error = error_in(answer)};
    if (equity.error) return equity;
    equity.share = holdem_json_double(field_of(answer, "equity"));
    equity.win = holdem_json_double(field_of(answer, "win"));
    equity.tie = holdem_json_double(field_of(answer, "tie"));
    equity.standard_error = holdem_json_double(field_of(answer, "stderr"));
    equity.exact = *field_of(answer, "exact") == 't';
    return equity;
}

const char *holdem_range_weights(const char *text, double weights[HOLDEM_HANDS]) {
    append("{\"query\":\"range_weights\",\"range\":");
    append_range((holdem_range){.text = text});
    const char *answer = ask_long_query(), *error = error_in(answer);
    if (error) return error;
    HOLDEM_JSON_EACH(weight, field_of(answer, "weights")) *weights++ = holdem_json_double(weight.value);
    return NULL;
}

const char *holdem_strengths(const holdem_hand *hands, int hand_count, const holdem_card *board,
                             int board_count, uint32_t *values) {
    append("{\"query\":\"strengths\",\"board\":");
    append_cards(board, board_count);
    if (hands) {
        append(",\"hands\":[");
        for (int index = 0; index < hand_count; index++) {
            if (index > 0) append(",");
            append_cards(hands[index].cards, 2);
        }
        append("]");
    }
    const char *answer = ask_long_query(), *error = error_in(answer);
    if (error) return error;
    HOLDEM_JSON_EACH(item, field_of(answer, "strengths")) *values++ = (uint32_t)holdem_json_integer(item.value);
    return NULL;
}
