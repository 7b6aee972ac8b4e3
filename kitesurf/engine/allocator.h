/* The module's malloc, and the limit on its linear memory. */

#pragma once

#include <stdbool.h>
#include <stddef.h>

#define EXPORT(name) __attribute__((export_name(#name))) name

/* Memory does not grow past the limit. Setting it forgets earlier refusals. */
void set_memory_limit(size_t bytes);
size_t memory_limit(void);
size_t memory_in_use(void);

/* Whether an allocation has failed. The bridge then discards the VM. */
bool memory_was_refused(void);

/* As realloc(), for a caller that copes with failure: that does not count as a refusal. */
void *try_realloc(void *pointer, size_t length);
