/* Runs Pricing.dll, from the current folder, in a sandbox that can ask its host for prices. */
#include <ferrule.h>
#include <stdio.h>
#include <string.h>

static const char *unit_price(void *context, const ferrule_value *arguments, size_t count, ferrule_value *result) {
    (void)context;
    if (count != 1 || arguments[0].kind != FERRULE_STRING || strcmp(arguments[0].string, "tea") != 0)
        return "That is not for sale.";
    *result = (ferrule_value){.kind = FERRULE_DOUBLE, .real = 2.5};
    return NULL;
}

static void show(ferrule_runtime *runtime, ferrule_assembly plugin, const char *method, const char *product, int n) {
    ferrule_value arguments[] = {{.kind = FERRULE_STRING, .string = product}, {.kind = FERRULE_INT32, .integer = n}};
    ferrule_value result;
    if (ferrule_call(runtime, plugin, method, arguments, product ? 2 : 0, &result))
        puts(result.string);
    else
        printf("%.*s\n", (int)strcspn(ferrule_error(), ":"), ferrule_error());
}

static int fail(void) {
    fprintf(stderr, "%s\n", ferrule_error());
    return 1;
}

int main(void) {
    ferrule_domain domain;
    ferrule_assembly plugin;
    ferrule_runtime *runtime = ferrule_start("host");
    if (!runtime) return fail();
    ferrule_register(runtime, "Pricing.UnitPrice", unit_price, NULL);
    if (!ferrule_create_domain(runtime, "pricing", ".", true, &domain)) return fail();
    if (!ferrule_load(runtime, domain, "Pricing.dll", &plugin)) return fail();

    show(runtime, plugin, "Pricing.Quote", "tea", 3);
    show(runtime, plugin, "Pricing.Quote", "gold", 1);
    show(runtime, plugin, "Pricing.Snoop", NULL, 0);
    if (!ferrule_unload(runtime, domain)) return fail();
    show(runtime, plugin, "Pricing.Snoop", NULL, 0);
    return ferrule_stop(runtime) ? 0 : fail();
}
