#include "tests/support/shipped.h"

#include "core/os/path.h"
#include "tests/support/scenes.h"

#include <string.h>

#define SCENES VOXKILN_SOURCE_DIR "/scenes"

static int visit_levels(const char *path, TestLevelVisitor *visit, void *context) {
    json_t *info = test_json_of(test_voxkiln("info", path, "--json"), 0);
    const json_t *definitions = json_object_get(info, "definitions");
    char words[PATH_MAX + 128];
    int count = 0;
    for (size_t i = 0; i < json_array_size(definitions); i++) {
        const json_t *each = json_array_get(definitions, i);
        if (strcmp(json_string_value(json_object_get(each, "kind")), "Level") != 0) continue;
        (void)snprintf(words, sizeof words, "'%s' --level %s", path,
                       json_string_value(json_object_get(each, "name")));
        visit(words, context);
        count++;
    }
    json_decref(info);
    if (count > 0) return count;
    (void)snprintf(words, sizeof words, "'%s'", path);
    visit(words, context);
    return 1;
}

int test_each_shipped_level(TestLevelVisitor *visit, void *context) {
    CoreFolderList list = core_folder_list(SCENES);
    int count = 0;
    for (int i = 0; i < list.count; i++) {
        // A folder's scene has the folder's name. Its other files are parts of it.
        const char *name = list.names[i];
        char path[PATH_MAX];
        (void)snprintf(path, sizeof path, SCENES "/%s", name);
        if (core_path_is_folder(path))
            (void)snprintf(path, sizeof path, SCENES "/%s/%s.gdl", name, name);
        if (strstr(core_path_name(path), ".gdl") && core_path_is_file(path))
            count += visit_levels(path, visit, context);
    }
    core_folder_list_free(&list);
    return count;
}

// NOLINTNEXTLINE(misc-no-recursion)
static void copy(const char *from, const char *to) {
    if (core_path_is_file(from)) {
        CoreBytes file = test_read_file(from);
        test_write_file(to, file.bytes, file.size);
        core_bytes_free(&file);
        return;
    }
    assert_true(core_path_is_folder(from) && core_folder_create(to, CORE_FOLDER_SHARED));
    CoreFolderList list = core_folder_list(from);
    for (int i = 0; i < list.count; i++)
        copy(test_path(from, list.names[i]).text, test_path(to, list.names[i]).text);
    core_folder_list_free(&list);
}

int test_enter_copy_of(void **state, const char *game) {
    int status = test_enter_folder(state);
    copy(test_path(SCENES, game).text, ".");
    return status;
}
