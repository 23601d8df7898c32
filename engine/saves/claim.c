#include "engine/saves/claim.h"

#include "core/os/path.h"
#include "engine/files/old_text.h"
#include "engine/files/shipped.h"
#include "engine/files/world_names.h"
#include "gdl/landscape/landscape.h"

// Games that start from one text are alike, so a scene in a strange place must be more than that.
#define LEAST_LIKENESS_ELSEWHERE 0.85

enum { BUDGET = 1 << 20 };

SvoWorld *engine_open_save(const char *path, bool is_writer, CoreError *error) {
    SvoWorldOptions options = {
        .path = path, .is_writer = is_writer, .generator = GDL_GENERATOR_VERSION, .budget = BUDGET};
    return svo_world_open(&options, error);
}

typedef struct {
    const EngineClaimant *scene;
    const EngineSave *save;
} Search;

static bool has_origin(const EngineSave *save) { return save->origin.path[0] != '\0'; }

static bool have_one_name(const char *path, const char *other) {
    return strcmp(core_path_name(path), core_path_name(other)) == 0;
}

static const char *ending_of(const char *path) {
    const char *dot = strrchr(core_path_name(path), '.');
    return dot ? dot : "";
}

// Editors replace a file to save it, so it is known by its name in its folder too. Some keep the
// old one as a backup, under another ending.
static bool is_at_origin(const EngineOrigin *here, const EngineOrigin *origin) {
    return (engine_marks_equal(here->file, origin->file) &&
            strcmp(ending_of(here->path), ending_of(origin->path)) == 0) ||
           (engine_marks_equal(here->folder, origin->folder) &&
            have_one_name(here->path, origin->path));
}

// Is this file, which is not the scene's, the one that the save was made from?
static bool is_owner(const char *path, const void *context) {
    const Search *search = context;
    const EngineOrigin *origin = &search->save->origin;
    if (strcmp(path, search->scene->origin.path) == 0) return false;
    if (!has_origin(search->save))
        return engine_hash_scene_identity(path) == search->save->hash && core_path_is_file(path);
    if (!core_path_is_file(path)) return false;
    EngineOrigin here;
    engine_origin_of(path, &here);
    // A file that was renamed is the scene, and not the new one that took its name.
    bool is_superseded = engine_marks_equal(search->scene->origin.file, origin->file) &&
                         !engine_marks_equal(here.file, origin->file);
    return strcmp(here.path, search->scene->origin.path) != 0 && !is_superseded &&
           is_at_origin(&here, origin);
}

static bool is_of_shipped_scene(const EngineSave *save) {
    char name[2 * sizeof save->title + 8];
    (void)snprintf(name, sizeof name, "%s/%s.gdl", save->title, save->title);
    return save->hash == engine_hash_scene_identity(name) ||
           save->hash == engine_hash_scene_identity(core_path_name(name));
}

// Near the scene, or near where the owner was.
static bool has_owner_nearby(const EngineClaimant *scene, const EngineSave *save) {
    Search search = {scene, save};
    char name[sizeof save->title + NAME_MAX];
    (void)snprintf(name, sizeof name, "%s%s", save->title, ending_of(scene->origin.path));
    if (!has_origin(save)) return engine_search_beside(scene->origin.path, name, is_owner, &search);
    const char *old_name = core_path_name(save->origin.path);
    return engine_search_beside(scene->origin.path, old_name, is_owner, &search) ||
           engine_search_beside(save->origin.path, old_name, is_owner, &search);
}

static bool compare_with_saved(const EngineClaimant *scene, const EngineSave *save,
                               EngineComparison *comparison, CoreError *error) {
    CoreBytes saved = {0};
    SvoWorld *world = engine_open_save(save->path, false, error);
    bool is_compared = world && engine_migrate_text(world, error) &&
                       svo_world_read_blob(world, ENGINE_SCENE_BLOB, &saved, error) &&
                       (engine_compare_scenes(saved, scene->contents, comparison) ||
                        core_fail_out_of_memory(error));
    core_bytes_free(&saved);
    svo_world_close(world);
    return is_compared;
}

// An edit may lose the id, but only another game comes with a new one.
static EngineKinship allow_for_ids(EngineKinship kinship, uint64_t saved, uint64_t present) {
    if (present) return present == saved ? ENGINE_ALIKE : ENGINE_UNRELATED;
    return saved && kinship == ENGINE_ALIKE ? ENGINE_AKIN : kinship;
}

// A save with no origin says only its scene's path, and that the folder there is no newer than it.
static bool is_at_home(const EngineClaimant *scene, const EngineSave *save) {
    if (has_origin(save)) return is_at_origin(&scene->origin, &save->origin);
    return save->hash == scene->hash && scene->origin.folder.born_at < save->written_at;
}

static EngineClaimKind judge(const EngineClaimant *scene, const EngineSave *save,
                             EngineComparison comparison, bool has_path) {
    EngineKinship kinship = allow_for_ids(comparison.kinship, save->origin.id, scene->origin.id);
    bool is_home = is_at_home(scene, save), has_id = save->origin.id || scene->origin.id;
    bool is_same_file = engine_marks_equal(scene->origin.file, save->origin.file);
    // A file that is written anew from top to bottom may be either game. It keeps its save, unless
    // an id says otherwise or another game's buildings would be at stake.
    if (is_home && is_same_file && !has_id && !save->has_edits) return ENGINE_CLAIM_OWN;
    if (kinship < (is_home ? ENGINE_AKIN : ENGINE_ALIKE))
        return has_path ? ENGINE_CLAIM_DOUBTFUL : ENGINE_NO_CLAIM;
    if (!is_same_file && has_owner_nearby(scene, save)) return ENGINE_NO_CLAIM;
    if (is_home)
        return has_origin(save) || kinship == ENGINE_ALIKE ? ENGINE_CLAIM_OWN : ENGINE_CLAIM_COPY;
    bool is_likely = has_path || has_id || comparison.likeness >= LEAST_LIKENESS_ELSEWHERE ||
                     engine_marks_equal(scene->origin.folder, save->origin.folder);
    return is_likely ? ENGINE_CLAIM_COPY : ENGINE_CLAIM_DOUBTFUL;
}

bool engine_weigh_claim(const EngineClaimant *scene, const EngineSave *save, EngineClaim *claim,
                        CoreError *error) {
    bool has_path = has_origin(save) ? strcmp(save->origin.path, scene->origin.path) == 0
                                     : save->hash == scene->hash;
    *claim = (EngineClaim){ENGINE_NO_CLAIM, has_path, 0};
    if (is_of_shipped_scene(save) || (save->was_copied && !has_path && !is_at_home(scene, save)) ||
        (has_origin(save) && is_owner(save->origin.path, &(Search){scene, save})))
        return true;
    EngineComparison comparison;
    if (!compare_with_saved(scene, save, &comparison, error)) return false;
    claim->kind = judge(scene, save, comparison, has_path);
    claim->strength = comparison.likeness;
    if (claim->kind != ENGINE_CLAIM_OWN) claim->strength += 4 * has_path + 2 * !save->was_copied;
    return true;
}
