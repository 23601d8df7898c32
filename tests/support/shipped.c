#include "tests/support/shipped.h"

#include "tests/support/scenes.h"

#include <glob.h>
#include <string.h>

#define SCENES VOXKILN_SOURCE_DIR "/scenes/"

// A folder's scene has the folder's name. Its other files are parts of it.
static bool is_scene(const char *path) {
    const char *name = path + strlen(SCENES), *slash = strchr(name, '/');
    size_t length = strcspn(name, "/");
    return !slash ||
           (strncmp(name, slash + 1, length) == 0 && strcmp(slash + 1 + length, ".gdl") == 0);
}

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
    glob_t found;
    assert_int_equal(glob(SCENES "*.gdl", 0, NULL, &found), 0);
    assert_int_equal(glob(SCENES "*/*.gdl", GLOB_APPEND, NULL, &found), 0);
    int count = 0;
    for (size_t i = 0; i < found.gl_pathc; i++)
        if (is_scene(found.gl_pathv[i])) count += visit_levels(found.gl_pathv[i], visit, context);
    globfree(&found);
    return count;
}

int test_enter_copy_of(void **state, const char *game) {
    int status = test_enter_folder(state);
    TestPath folder = test_path(VOXKILN_SOURCE_DIR "/scenes", game);
    assert_outcome(test_run("cp", "-rT", folder.text, "."), 0, "");
    return status;
}
