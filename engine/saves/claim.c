#include "engine/saves/claim.h"

#include "core/os/path.h"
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
    EngineContents saved;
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

// A save with no origin says only its scene's path, and that the folder there is no newer than it.
static bool is_at_home(const EngineOrigin *here, uint64_t hash, const EngineSave *save) {
    if (has_origin(save)) return is_at_origin(here, &save->origin);
    return save->hash == hash && here->folder.born_at < save->written_at;
}

// An edit may lose the id, but only another game comes with a new one.
static EngineKinship allow_for_ids(EngineKinship kinship, uint64_t saved, uint64_t present) {
    if (present) return present == saved ? ENGINE_ALIKE : ENGINE_UNRELATED;
    return saved && kinship == ENGINE_ALIKE ? ENGINE_AKIN : kinship;
}

typedef struct {
    EngineComparison comparison; // With ids allowed for.
    bool has_id;                 // Either has.
} Match;

// False when out of memory. An included file may come from another game, with that game's id, so
// an id there counts only for a save that has one.
static bool match_with_saved(const Search *search, const EngineContents *contents, Match *match) {
    uint64_t saved = search->save->origin.id, present = 0;
    if (!engine_read_game_id(saved ? contents : &(EngineContents){.own = contents->own}, saved,
                             &present) ||
        !engine_compare_scenes(&search->saved, contents, &match->comparison))
        return false;
    match->comparison.kinship = allow_for_ids(match->comparison.kinship, saved, present);
    match->has_id = saved || present;
    return true;
}

// One that cannot be read may be the owner still.
static bool holds_another_game(const Search *search, const char *path) {
    EngineContents contents;
    Match match;
    bool is_other = engine_read_contents(path, &contents, &(CoreError){0}) &&
                    match_with_saved(search, &contents, &match) &&
                    match.comparison.kinship == ENGINE_UNRELATED;
    engine_contents_free(&contents);
    return is_other;
}

// Is this file, which is not the scene's, where the one that the save was made from should be?
static bool is_in_owners_place(const Search *search, const char *path) {
    const EngineSave *save = search->save;
    const EngineOrigin *scene = &search->scene->origin;
    uint64_t hash = engine_hash_scene_identity(path);
    if (strcmp(path, scene->path) == 0 || (!has_origin(save) && hash != save->hash) ||
        !core_path_is_file(path))
        return false;
    EngineOrigin here;
    engine_origin_of(path, &here);
    // A file that was renamed is the scene, and not the new one that took its name.
    bool is_superseded = engine_marks_equal(scene->file, save->origin.file) &&
                         !engine_marks_equal(here.file, save->origin.file);
    return strcmp(here.path, scene->path) != 0 && !is_superseded && is_at_home(&here, hash, save);
}

static bool is_owner(const char *path, const void *context) {
    return is_in_owners_place(context, path) && !holds_another_game(context, path);
}

// It takes no reading to tell, and is true of most saves.
static bool has_untouched_owner(const Search *search) {
    const EngineSave *save = search->save;
    return has_origin(save) && is_in_owners_place(search, save->origin.path) &&
           engine_marks_equal(engine_file_mark(save->origin.path), save->origin.file) &&
           core_path_status(save->origin.path).written_at < save->written_at;
}

static bool is_of_shipped_scene(const EngineSave *save) {
    char name[2 * sizeof save->title + 8];
    (void)snprintf(name, sizeof name, "%s/%s.gdl", save->title, save->title);
    return save->hash == engine_hash_scene_identity(name) ||
           save->hash == engine_hash_scene_identity(core_path_name(name));
}

// Near the scene, or near where the owner was.
static bool has_owner_nearby(const Search *search) {
    const EngineClaimant *scene = search->scene;
    const EngineSave *save = search->save;
    char name[sizeof save->title + NAME_MAX];
    (void)snprintf(name, sizeof name, "%s%s", save->title, ending_of(scene->origin.path));
    if (!has_origin(save)) return engine_search_beside(scene->origin.path, name, is_owner, search);
    const char *old_name = core_path_name(save->origin.path);
    return engine_search_beside(scene->origin.path, old_name, is_owner, search) ||
           engine_search_beside(save->origin.path, old_name, is_owner, search);
}

static EngineClaimKind judge(const Search *search, Match match, bool has_path) {
    const EngineClaimant *scene = search->scene;
    const EngineSave *save = search->save;
    if (has_origin(save) && is_owner(save->origin.path, search)) return ENGINE_NO_CLAIM;
    EngineKinship kinship = match.comparison.kinship;
    bool is_home = is_at_home(&scene->origin, scene->hash, save), has_id = match.has_id;
    bool is_same_file = engine_marks_equal(scene->origin.file, save->origin.file);
    // A file that is written anew from top to bottom may be either game. It keeps its save, unless
    // an id says otherwise or another game's buildings would be at stake.
    if (is_home && is_same_file && !has_id && !save->has_edits) return ENGINE_CLAIM_OWN;
    if (kinship < (is_home ? ENGINE_AKIN : ENGINE_ALIKE))
        return has_path ? ENGINE_CLAIM_DOUBTFUL : ENGINE_NO_CLAIM;
    if (!is_same_file && has_owner_nearby(search)) return ENGINE_NO_CLAIM;
    if (is_home)
        return has_origin(save) || kinship == ENGINE_ALIKE ? ENGINE_CLAIM_OWN : ENGINE_CLAIM_COPY;
    bool is_likely = has_path || has_id || match.comparison.likeness >= LEAST_LIKENESS_ELSEWHERE ||
                     engine_marks_equal(scene->origin.folder, save->origin.folder);
    return is_likely ? ENGINE_CLAIM_COPY : ENGINE_CLAIM_DOUBTFUL;
}

static bool read_saved(const EngineSave *save, EngineContents *saved, CoreError *error) {
    SvoWorld *world = engine_open_save(save->path, false, error);
    bool is_read = world && engine_read_saved_contents(world, saved, error);
    svo_world_close(world);
    return is_read;
}

static bool is_packed(const EngineOrigin *origin) {
    return engine_name_after(origin->path, ENGINE_PACKED_ORIGIN) != NULL;
}

// All versions of a packed game share their saves, and no unpacked game has a part in them. The
// name decides if either has no id, since an author may add one later.
static bool weigh_packed_claim(const EngineClaimant *scene, const EngineSave *save,
                               EngineClaim *claim, CoreError *error) {
    uint64_t saved = save->origin.id, present;
    if (!is_packed(&scene->origin) || !is_packed(&save->origin)) return true;
    if (!engine_read_game_id(&scene->contents, saved, &present))
        return core_fail_out_of_memory(error);
    if (saved && present ? saved == present : claim->has_path) claim->kind = ENGINE_CLAIM_OWN;
    claim->strength = saved == present;
    return true;
}

bool engine_weigh_claim(const EngineClaimant *scene, const EngineSave *save, EngineClaim *claim,
                        CoreError *error) {
    bool has_path = has_origin(save) ? strcmp(save->origin.path, scene->origin.path) == 0
                                     : save->hash == scene->hash;
    *claim = (EngineClaim){ENGINE_NO_CLAIM, has_path, 0};
    if (is_packed(&scene->origin) || is_packed(&save->origin))
        return weigh_packed_claim(scene, save, claim, error);
    Search search = {.scene = scene, .save = save};
    bool is_near = has_path || is_at_home(&scene->origin, scene->hash, save);
    if (is_of_shipped_scene(save) || (save->was_copied && !is_near) || has_untouched_owner(&search))
        return true;
    Match match = {0};
    bool is_weighed =
        read_saved(save, &search.saved, error) &&
        (match_with_saved(&search, &scene->contents, &match) || core_fail_out_of_memory(error));
    if (is_weighed) claim->kind = judge(&search, match, has_path);
    engine_contents_free(&search.saved);
    claim->strength = match.comparison.likeness;
    if (claim->kind != ENGINE_CLAIM_OWN) claim->strength += 4 * has_path + 2 * !save->was_copied;
    return is_weighed;
}
