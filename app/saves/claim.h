// Whether an automatic save is a scene's, going by where each is and by what each holds.
#ifndef APP_SAVES_CLAIM_H
#define APP_SAVES_CLAIM_H
#include "app/saves/kinship.h"
#include "app/saves/origin.h"

// An automatic save's file is TITLE-HASH-seedSEED.world.
typedef struct {
    char path[PATH_MAX];
    char title[NAME_MAX + 1];
    uint64_t hash; // The first save of a scene's path has the hash of its identity.
    uint64_t written_at;
    bool is_readable, has_edits;
    bool was_copied; // By a scene that took it for its own.
    AppOrigin origin;
} AppSave;

typedef struct {
    AppOrigin origin;
    uint64_t hash;
    CoreBytes contents;
} AppClaimant;

typedef enum {
    APP_NO_CLAIM,
    APP_CLAIM_DOUBTFUL, // It is more likely another's, though it has this path or much of this
                        // text.
    APP_CLAIM_COPY,     // It is probably this one's. Since that is not sure, it must stay as it is.
    APP_CLAIM_OWN,
} AppClaimKind;

typedef struct {
    AppClaimKind kind;
    bool has_path;   // It was made at the path that the scene has now.
    double strength; // Among claims of its kind.
} AppClaim;

// Reads the save's scene only if that could matter.
bool app_weigh_claim(const AppClaimant *scene, const AppSave *save, AppClaim *claim,
                     CoreError *error);
// NULL on failure.
SvoWorld *app_open_save(const char *path, bool is_writer, CoreError *error);
#endif
