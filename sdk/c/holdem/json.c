// Walking JSON in place, without allocating.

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
