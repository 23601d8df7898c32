#include "app/options/guard.h"

#include "core/base/index.h"
#include "core/base/list.h"
#include "core/os/file.h"

#include <stdlib.h>
#include <xxhash.h>

typedef struct {
    uint64_t key; // Of an input's file, or of an output's name: replacing that changes its file.
    int scene;
} Claim;

typedef struct {
    Claim *at;
    int count, capacity;
    CoreIndex index;
} Claims;

struct AppGuard {
    const AppWords *scenes;
    const VxkWorldDef *def;
    Claims inputs, outputs;
    bool knows_inputs;
    int scene;
};

AppGuard *app_guard_create(const AppWords *scenes, const VxkWorldDef *def) {
    AppGuard *guard = malloc(sizeof *guard);
    if (guard) *guard = (AppGuard){.scenes = scenes, .def = def};
    return guard;
}

void app_guard_destroy(AppGuard *guard) {
    if (!guard) return;
    free(guard->inputs.at);
    free(guard->outputs.at);
    core_index_free(&guard->inputs.index);
    core_index_free(&guard->outputs.index);
    free(guard);
}

void app_guard_turn_to(AppGuard *guard, int scene) { guard->scene = scene; }

static const Claim *find(const Claims *claims, uint64_t key) {
    CORE_EACH_CANDIDATE (entry, &claims->index, key)
        if (claims->at[entry].key == key) return &claims->at[entry];
    return NULL;
}

static bool add(Claims *claims, Claim claim) {
    return find(claims, claim.key) ||
           (CORE_APPEND(*claims, claim) &&
            core_index_add(&claims->index, claim.key, claims->count - 1));
}

static uint64_t key_of_file(CoreFileId id) {
    const uint64_t numbers[] = {id.device, id.inode, id.name_hash};
    return XXH3_64bits(numbers, sizeof numbers);
}

// Until its folder is made, a name counts as it is spelt.
static uint64_t key_of_name(const char *path) {
    char target[PATH_MAX], folder[PATH_MAX], resolved[PATH_MAX];
    if (core_file_follow_links(path, target)) path = target;
    (void)snprintf(folder, sizeof folder, "%.*s.", core_path_folder_length(path), path);
    const char *place = core_path_resolve(folder, resolved) ? resolved : folder;
    const char *name = core_path_name(path);
    return XXH3_64bits_withSeed(name, strlen(name), XXH3_64bits(place, strlen(place)));
}

static bool add_input(AppGuard *guard, const char *path, int scene) {
    const CoreFileId id = core_file_id(path);
    return id.kind != CORE_FILE_PLAIN || add(&guard->inputs, (Claim){key_of_file(id), scene});
}

// Only by opening a scene can one learn what else it reads. A pipe would be used up.
static bool learn_inputs(AppGuard *guard, int scene) {
    VxkWorldDef def = *guard->def;
    def.scene = guard->scenes->at[scene];
    def.host = (VxkHost){0};
    def.input_file = def.output = NULL;
    if (core_path_status(def.scene).kind == CORE_PATH_SPECIAL) return true;
    VxkWorld *world = vxk_world_open(&def, NULL);
    bool has_memory = add_input(guard, def.scene, scene);
    for (int i = 0; has_memory && vxk_file_read(world, i); i++)
        has_memory = add_input(guard, vxk_file_read(world, i), scene);
    vxk_world_close(world);
    return has_memory;
}

// A file that does not exist yet is nobody's input, so a first run opens each scene only once.
static bool check_inputs(AppGuard *guard, const char *path, CoreError *error) {
    const CoreFileId id = core_file_id(path);
    if (id.kind != CORE_FILE_PLAIN) return true;
    for (int scene = 0; !guard->knows_inputs && scene < guard->scenes->count; scene++)
        if (!learn_inputs(guard, scene)) return core_fail_out_of_memory(error);
    guard->knows_inputs = true;
    const Claim *input = find(&guard->inputs, key_of_file(id));
    return !input ||
           core_fail(error,
                     "%s: the output of %s would replace an input of %s; a file that is read is "
                     "not replaced",
                     path, guard->scenes->at[guard->scene], guard->scenes->at[input->scene]);
}

bool app_guard_claim(AppGuard *guard, const char *path, CoreError *error) {
    if (!guard || !app_is_ordinary_output(path)) return true;
    const Claim claim = {key_of_name(path), guard->scene};
    const Claim *earlier = find(&guard->outputs, claim.key);
    if (!earlier)
        return check_inputs(guard, path, error) &&
               (add(&guard->outputs, claim) || core_fail_out_of_memory(error));
    return earlier->scene == claim.scene ||
           core_fail(error,
                     "%s: would be the output of both %s and %s; tell them apart in -o with "
                     "{folder}, {ext} or {index}",
                     path, guard->scenes->at[earlier->scene], guard->scenes->at[claim.scene]);
}
