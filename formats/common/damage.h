// The parts of a lazy model that proved to be damaged, and were left out.
#ifndef FORMATS_COMMON_DAMAGE_H
#define FORMATS_COMMON_DAMAGE_H
#include "formats/common/input.h"

enum { FORMAT_MOST_DAMAGE_TOLD = 100 };

typedef struct FormatDamage FormatDamage;

FormatDamage *format_damage_create(const FormatInput *input); // NULL when out of memory.
void format_damage_destroy(FormatDamage *damage);             // Tells the rest. Accepts NULL.

// From any thread. It names the file, the part and the cause. The same words count only once.
void format_damage_note(FormatDamage *damage, const char *format, ...) CORE_PRINTF(2, 3);
// Tells the input's host what is new, as VXK_SKIPPED. On the host's thread. Accepts NULL.
void format_damage_tell(FormatDamage *damage);
#endif
