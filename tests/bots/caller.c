/* A whole bot in plain C. The tests define MISCHIEF as a statement to run before each reply. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifndef MISCHIEF
#define MISCHIEF
#endif

int main(void) {
    static char line[1 << 18];
    while (fgets(line, sizeof line, stdin)) {
        if (strstr(line, "\"type\":\"act\"")) {
            MISCHIEF;
            printf("{\"action\":\"call\"}\n");
        }
    }
    return 0;
}
