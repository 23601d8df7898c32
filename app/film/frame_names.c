#include "app/film/frame_names.h"

#include "app/film/frame_files.h"
#include "core/base/list.h"
#include "core/os/manifest.h"

#include <stdlib.h>

typedef struct {
    CoreFileId id;
    int32_t frame;
} Taken;

typedef struct {
    Taken *at;
    int count, capacity;
} TakenList;

bool app_check_frame_name(const AppFrameNames *names, int32_t frame, CoreError *error) {
    char name[PATH_MAX];
    app_pattern_name(names->pattern, frame, name);
    if (!vxk_claim_file(names->world, name, VXK_CHECK_WRITE, error) ||
        !app_guard_claim(names->guard, name, error))
        return false;
    if (!names->has_stamp_files) return true;
    AppStampPath stamp = app_frame_stamp_path(name);
    return vxk_claim_file(names->world, stamp.text, VXK_CHECK_WRITE, error) &&
           app_guard_claim(names->guard, stamp.text, error);
}

static bool take(const AppFrameNames *names, int32_t frame, TakenList *taken, CoreError *error) {
    if (!app_check_frame_name(names, frame, error)) return false;
    char name[PATH_MAX];
    app_pattern_name(names->pattern, frame, name);
    Taken item = {core_file_id(name), frame};
    return item.id.kind == CORE_FILE_NONE || CORE_APPEND(*taken, item) ||
           core_fail_out_of_memory(error);
}

// What follows the number in the pattern may start with a digit too, so each length is tried.
static bool take_entry(const AppFrameNames *names, const char *entry, TakenList *taken,
                       CoreError *error) {
    const char *start = core_path_name(names->pattern->before);
    if (strncmp(entry, start, strlen(start)) != 0) return true;
    const char *digits = entry + strlen(start), *after = names->pattern->after;
    int64_t frame = 0;
    for (int i = 0; digits[i] >= '0' && digits[i] <= '9'; i++) {
        frame = 10 * frame + (digits[i] - '0');
        if (frame > names->frames.last) break;
        bool fits = i + 1 >= names->pattern->digits && frame >= names->frames.first &&
                    strncmp(digits + i + 1, after, strcspn(after, "/")) == 0;
        if (fits && !take(names, (int32_t)frame, taken, error)) return false;
    }
    return true;
}

static int compare_taken(const void *first, const void *second) {
    const Taken *a = first, *b = second;
    int order = core_file_id_compare(a->id, b->id);
    return order ? order : (a->frame > b->frame) - (a->frame < b->frame);
}

static bool is_one_file(const char *name, const char *other) {
    char path[PATH_MAX], other_path[PATH_MAX];
    if (core_file_names_standard_output(name)) return false;
    // Hard links part when either is replaced, so frames that were merged to save space are fine.
    return !core_path_resolve(name, path) || !core_path_resolve(other, other_path) ||
           strcmp(path, other_path) == 0;
}

static bool check_apart(const AppPattern *pattern, TakenList taken, CoreError *error) {
    if (taken.count) qsort(taken.at, (size_t)taken.count, sizeof *taken.at, compare_taken);
    for (int i = 1; i < taken.count; i++) {
        const Taken *a = &taken.at[i - 1], *b = &taken.at[i];
        if (a->frame == b->frame || core_file_id_compare(a->id, b->id) != 0) continue;
        char name[PATH_MAX], other[PATH_MAX];
        app_pattern_name(pattern, a->frame, name);
        app_pattern_name(pattern, b->frame, other);
        if (is_one_file(name, other)) return core_fail_shared_output(error, name, other);
    }
    return true;
}

bool app_check_frame_names(const AppFrameNames *names, CoreError *error) {
    if (!app_check_frame_name(names, names->frames.first, error)) return false;
    if (names->frames.first == names->frames.last) return true;
    const char *before = names->pattern->before;
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", core_path_folder_length(before), before);
    CoreFolderList list = core_folder_list(folder);
    TakenList taken = {0};
    bool is_free = true;
    for (int i = 0; is_free && i < list.count; i++) {
        const char *entry = list.names[i];
        bool may_be_stamp = names->has_stamp_files && entry[0] == '.';
        is_free = take_entry(names, entry, &taken, error) &&
                  (!may_be_stamp || take_entry(names, entry + 1, &taken, error));
    }
    is_free = is_free && check_apart(names->pattern, taken, error);
    free(taken.at);
    core_folder_list_free(&list);
    return is_free;
}
