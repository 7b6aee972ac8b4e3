/* `Date` asks the C library for the local time, and WASI's knows only UTC. The host has ICU. */

#include <string.h>
#include <time.h>

#include "allocator.h"
#include "quickjs.h"

__attribute__((import_module("host"), import_name("zone_offset"))) int
host_zone_offset(const char *zone, double ms);

static char zone[64] = "UTC";

void EXPORT(set_time_zone)(JSContext *ctx, JSValueConst name) {
    const char *text = JS_ToCString(ctx, name);
    if (text && strlen(text) < sizeof zone)
        strcpy(zone, text);
    JS_FreeCString(ctx, text);
}

/* QuickJS reads only the offset. */
struct tm *localtime_r(const time_t *seconds, struct tm *result) {
    *result = (struct tm){0};
    if (strcmp(zone, "UTC") != 0)
        result->__tm_gmtoff = host_zone_offset(zone, (double)*seconds * 1000);
    return result;
}
