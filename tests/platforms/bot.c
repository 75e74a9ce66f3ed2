/* A command bot for Windows that always calls.
 *   bot crash      says why on stderr, and exits at its first decision
 *   bot parent     first starts a child, which shares its pipes, holds the file `held` and never ends
 *   bot free       is no bot: it succeeds once no child holds that file */
#include <process.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

static int hold_file(void) {
    return CreateFileA("held", GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, 0, NULL) != INVALID_HANDLE_VALUE;
}

int main(int count, char **arguments) {
    static char line[1 << 18];
    const char *mode = count > 1 ? arguments[1] : "";
    if (strcmp(mode, "free") == 0) {
        return !hold_file();
    }
    if (strcmp(mode, "child") == 0) {
        while (!hold_file()) Sleep(10);
        fclose(fopen("child-started", "w"));
        Sleep(INFINITE);
    }
    if (strcmp(mode, "parent") == 0) {
        _spawnl(_P_NOWAIT, arguments[0], "bot", "child", NULL);
        while (GetFileAttributesA("child-started") == INVALID_FILE_ATTRIBUTES) Sleep(10);
    }
    while (fgets(line, sizeof line, stdin)) {
        if (!strstr(line, "\"type\":\"act\"")) continue;
        if (strcmp(mode, "crash") == 0) {
            fputs("out of ideas\n", stderr);
            return 7;
        }
        puts("{\"action\":\"call\"}");
        fflush(stdout);
    }
    return 0;
}
