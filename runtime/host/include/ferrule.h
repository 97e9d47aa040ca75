/* Embeds Ferrule's runtime in a C program. Link with -lferrule_host.
 *
 * Strings are UTF-8 and end with a zero. No pointer may be null unless it says so. Any thread may call any function.
 * A function that returns false or null has failed, and ferrule_error() says why. */
#ifndef FERRULE_H
#define FERRULE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ferrule_runtime ferrule_runtime;

/* Handles, which mean something only to the runtime that gave them. They need no freeing. */
typedef uint32_t ferrule_domain;
typedef uint32_t ferrule_assembly;

typedef enum { FERRULE_NULL, FERRULE_BOOL, FERRULE_INT32, FERRULE_INT64, FERRULE_DOUBLE, FERRULE_STRING } ferrule_kind;

typedef struct {
    ferrule_kind kind;
    int64_t integer; /* for FERRULE_BOOL, FERRULE_INT32 and FERRULE_INT64 */
    double real;
    const char *string;
} ferrule_value;

/* Returns null, or the message of an InvalidOperationException to throw. That message, and a string in *result, are
 * copied once the function has returned, so they cannot be on its stack. Any managed thread may call it. */
typedef const char *(*ferrule_function)(void *context, const ferrule_value *arguments, size_t count,
                                        ferrule_value *result);

/* This thread's last failure; for an exception, its class and message. It lasts until the thread's next failure. */
const char *ferrule_error(void);

/* The default domain finds assemblies beside `program`, and reads its .config file. The file need not exist. */
ferrule_runtime *ferrule_start(const char *program);

/* Raises ProcessExit and runs the remaining finalizers. The runtime may not be used afterwards. */
bool ferrule_stop(ferrule_runtime *runtime);

ferrule_domain ferrule_default_domain(const ferrule_runtime *runtime);

/* A sandboxed domain runs only verifiable code, which may use the console and the host's functions. */
bool ferrule_create_domain(const ferrule_runtime *runtime, const char *name, const char *base, bool sandboxed,
                           ferrule_domain *domain);
bool ferrule_unload(const ferrule_runtime *runtime, ferrule_domain domain);
bool ferrule_load(const ferrule_runtime *runtime, ferrule_domain domain, const char *path, ferrule_assembly *assembly);

/* Calls a public static method, such as "Shop.Cart.Total". `arguments` may be null if there are none, and `result` if
 * it is not wanted. A string result lasts until this thread's next call. */
bool ferrule_call(const ferrule_runtime *runtime, ferrule_assembly assembly, const char *method,
                  const ferrule_value *arguments, size_t count, ferrule_value *result);

/* Gives a body to the static [MethodImpl(MethodImplOptions.InternalCall)] extern methods with this full name. */
void ferrule_register(const ferrule_runtime *runtime, const char *method, ferrule_function function, void *context);

#ifdef __cplusplus
}
#endif

#endif
