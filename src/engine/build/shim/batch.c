/* Follows common.h. Runs a batch engine as the C runtime would, short of ending the process. */
extern char **environ;
int pilefuzz_engine_main(int, char **, char **) __asm__("main");

EXPORT(int pilefuzz_main(void)) {
    char name[] = "engine", *arguments[] = {NULL, NULL};
    int status;
    arguments[0] = name;
    status = pilefuzz_engine_main(1, arguments, environ);
    __cxa_finalize(&__dso_handle);
    return status;
}
