#include "svo/edits/notes.h"

#include "core/base/list.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

bool svo_notes_make_room(SvoNotes *notes, CoreError *error) {
    return CORE_RESERVE(notes->at, notes->capacity, notes->count + 1) ||
           core_fail_out_of_memory(error);
}

CoreBytes svo_notes_take(SvoNotes *notes, int step) {
    if (notes->count == 0 || notes->at[notes->count - 1].step != step) return (CoreBytes){0};
    return notes->at[--notes->count].bytes;
}

void svo_notes_put(SvoNotes *notes, int step, CoreBytes bytes) {
    assert(notes->count < notes->capacity);
    if (bytes.size)
        notes->at[notes->count++] = (SvoNote){step, bytes};
    else
        core_bytes_free(&bytes);
}

bool svo_notes_copy(SvoNotes *to, const SvoNotes *from, int lost, CoreError *error) {
    for (int i = 0; i < from->count; i++) {
        const SvoNote *note = &from->at[i];
        CoreBytes copy;
        if (note->step <= lost) continue;
        if (!svo_notes_make_room(to, error) || !core_bytes_create(&copy, note->bytes.size, error))
            return false;
        memcpy(copy.bytes, note->bytes.bytes, copy.size);
        svo_notes_put(to, note->step - lost, copy);
    }
    return true;
}

void svo_notes_clear(SvoNotes *notes) {
    while (notes->count > 0) core_bytes_free(&notes->at[--notes->count].bytes);
}

void svo_notes_free(SvoNotes *notes) {
    svo_notes_clear(notes);
    free(notes->at);
    *notes = (SvoNotes){0};
}
