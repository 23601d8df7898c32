#include "formats/common/damage.h"

#include "core/os/thread.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct FormatDamage {
    CoreHost host;
    CoreMutex lock;
    CoreError notes[FORMAT_MOST_DAMAGE_TOLD + 1]; // The last says that there are more.
    int count, told;
};

FormatDamage *format_damage_create(const FormatInput *input) {
    FormatDamage *damage = calloc(1, sizeof *damage);
    if (!damage) return NULL;
    if (input->host) damage->host = *input->host;
    core_mutex_init(&damage->lock);
    core_fail(&damage->notes[FORMAT_MOST_DAMAGE_TOLD],
              "%s: more parts are damaged and left out than these %d", input->name,
              FORMAT_MOST_DAMAGE_TOLD);
    return damage;
}

void format_damage_destroy(FormatDamage *damage) {
    if (!damage) return;
    format_damage_tell(damage);
    core_mutex_destroy(&damage->lock);
    free(damage);
}

void format_damage_note(FormatDamage *damage, const char *format, ...) {
    CoreError note = {0};
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(note.message, sizeof note.message, format, arguments);
    va_end(arguments);
    core_mutex_lock(&damage->lock);
    bool is_new = damage->count <= FORMAT_MOST_DAMAGE_TOLD;
    for (int i = 0; is_new && i < damage->count; i++)
        is_new = strcmp(damage->notes[i].message, note.message) != 0;
    if (is_new && damage->count < FORMAT_MOST_DAMAGE_TOLD) damage->notes[damage->count] = note;
    damage->count += is_new;
    core_mutex_unlock(&damage->lock);
}

void format_damage_tell(FormatDamage *damage) {
    if (!damage) return;
    core_mutex_lock(&damage->lock);
    int count = damage->count;
    core_mutex_unlock(&damage->lock);
    while (damage->told < count)
        core_tell(&damage->host, VXK_SKIPPED, "%s", damage->notes[damage->told++].message);
}
