// Whether an automatic save is a scene's, going by where each is and by what each holds.
#ifndef ENGINE_SAVES_CLAIM_H
#define ENGINE_SAVES_CLAIM_H
#include "engine/saves/kinship.h"
#include "engine/saves/origin.h"

enum { ENGINE_SLOT_NAME_BYTES = 100 };

// An automatic save's file is TITLE-HASH-seedSEED.world. One that the player named has @NAME before
// its ending.
typedef struct {
    char path[PATH_MAX];
    char title[NAME_MAX + 1];
    uint64_t hash; // The first save of a scene's path has the hash of its identity.
    uint64_t seed;
    char slot[ENGINE_SLOT_NAME_BYTES]; // The name that the player gave it, or "".
    uint64_t written_at;
    bool is_readable, has_edits;
    CoreError fault; // If it is not readable.
    bool was_copied; // By a scene that took it for its own.
    EngineOrigin origin;
} EngineSave;

typedef struct {
    EngineOrigin origin;
    uint64_t hash;
    EngineContents contents;
} EngineClaimant;

typedef enum {
    ENGINE_NO_CLAIM,
    ENGINE_CLAIM_DOUBTFUL, // It is more likely another's, though it has this path or much of this
                           // text.
    ENGINE_CLAIM_COPY, // It is probably this one's. Since that is not sure, it must stay as it is.
    ENGINE_CLAIM_OWN,
} EngineClaimKind;

typedef struct {
    EngineClaimKind kind;
    bool has_path;   // It was made at the path that the scene has now.
    double strength; // Among claims of its kind.
} EngineClaim;

// Reads the save's scene only if that could matter.
bool engine_weigh_claim(const EngineClaimant *scene, const EngineSave *save, EngineClaim *claim,
                        CoreError *error);
// NULL on failure.
SvoWorld *engine_open_save(const char *path, bool is_writer, CoreError *error);
#endif
