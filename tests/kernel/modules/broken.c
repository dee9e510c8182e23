/* Libraries that are not good modules, one for each definition. */
#include <stdlib.h>
#include <unistd.h>

#include <strake/abi.h>

#if defined(OTHER_ABI)
const strake_module* strake_module_entry(void) {
    static const strake_module entry = {.abi_version = 99};
    return &entry;
}
#elif defined(UNDEFINED_SYMBOL)
const strake_module* absent_function(void);
const strake_module* strake_module_entry(void) {
    return absent_function();
}
#elif defined(CRASHING_INITIALISER)
__attribute__((constructor)) static void initialise(void) {
    abort();
}
#elif defined(EXITING_INITIALISER)
__attribute__((constructor)) static void initialise(void) {
    _Exit(0);
}
#elif defined(HANGING_INITIALISER)
__attribute__((constructor)) static void initialise(void) {
    for (;;) pause();
}
#endif
