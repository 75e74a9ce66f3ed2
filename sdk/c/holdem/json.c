// Walking JSON in place, without allocating.

#include <stdlib.h>
#include <string.h>

#include "internal.h"

static const char *past_blanks(const char *at) {
    while (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n') at++;
    return at;
}

static const char *past_string(const char *at) {
    for (at++; *at && *at != '"'; at++) {
        if (*at == '\\' && at[1]) at++;
    }
    return *at ? at + 1 : at;
}

// The comma or bracket that follows the value.
static const char *past_value(const char *at) {
    int depth = 0;
    while (*at && (depth > 0 || (*at != ',' && *at != ']' && *at != '}'))) {
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        at = *at == '"' ? past_string(at) : at + 1;
    }
    return at;
}

static holdem_json_item item_at(const char *at, bool has_key) {
    at = past_blanks(at);
    if (!*at || *at == ']' || *at == '}') return (holdem_json_item){NULL, NULL};
    if (!has_key) return (holdem_json_item){NULL, at};
    const char *colon = past_blanks(past_string(at));
    return (holdem_json_item){at, *colon ? past_blanks(colon + 1) : NULL};
}

holdem_json_item holdem_json_first(const char *container) {
    container = past_blanks(container);
    if (*container != '[' && *container != '{') return (holdem_json_item){NULL, NULL};
    return item_at(container + 1, *container == '{');
}

holdem_json_item holdem_json_next(holdem_json_item item) {
    const char *end = past_value(item.value);
    return *end == ',' ? item_at(end + 1, item.key != NULL) : (holdem_json_item){NULL, NULL};
}

bool holdem_json_is(const char *value, const char *text) {
    if (!value || *value++ != '"') return false;
    while (*text && *text == *value) text++, value++;
    return !*text && *value == '"';
}

void holdem_json_copy(const char *value, char *text, size_t size) {
    size_t length = 0;
    if (*value++ == '"') {
        for (; *value && *value != '"' && length + 1 < size; value++) {
            if (*value == '\\' && value[1] && strchr("\"\\/", value[1])) value++;
            text[length++] = *value;
        }
    }
    text[length] = '\0';
}

size_t holdem_json_length(const char *value) {
    return (size_t)(past_value(value) - value);
}

long long holdem_json_integer(const char *value) {
    bool is_negative = *value == '-';
    long long number = 0;
    for (value += is_negative; *value >= '0' && *value <= '9'; value++) number = number * 10 + (*value - '0');
    return is_negative ? -number : number;
}

// The same as strtod, which takes longer than a whole decision in Wasm, since it works in 128-bit floats.
double holdem_json_double(const char *value) {
    if ((value[0] != '0' && value[0] != '1') || value[1] != '.') return strtod(value, NULL);
    // The number is digits / divisor * scale.
    uint64_t digits = (uint64_t)(value[0] - '0'), divisor = 1;
    double scale = 1;
    const char *at = value + 2;
    for (; *at >= '0' && *at <= '9'; at++, divisor *= 5, scale /= 2) {
        if (digits >> 60 || divisor >> 52) return strtod(value, NULL);
        digits = digits * 10 + (uint64_t)(*at - '0');
    }
    if (*at == 'e' || *at == 'E') return strtod(value, NULL);
    // Long division, until two bits are left over to round by. The last says whether any remainder is.
    uint64_t quotient = digits / divisor, remainder = digits % divisor;
    for (; digits && quotient >> 54 == 0; scale /= 256) {
        quotient = quotient << 8 | (remainder << 8) / divisor;
        remainder = (remainder << 8) % divisor;
    }
    return (double)(quotient | (remainder != 0)) * scale;
}
