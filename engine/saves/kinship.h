// Whether two files of a scene could be versions of one, going by what they hold.
#ifndef ENGINE_SAVES_KINSHIP_H
#define ENGINE_SAVES_KINSHIP_H
#include "engine/saves/contents.h"

// A comment that ends in sixteen hex digits. It tells apart games that start from one text.
#define ENGINE_GAME_ID_MARK "// Game id: "

typedef enum {
    ENGINE_UNRELATED,
    ENGINE_AKIN,  // One may be the other after much editing, or be made from the same parts.
    ENGINE_ALIKE, // They have most of their contents in common.
} EngineKinship;

typedef struct {
    EngineKinship kinship;
    double likeness; // From 0 to 1.
} EngineComparison;

// Either may be a game or a model. False when out of memory.
bool engine_compare_scenes(const EngineContents *saved, const EngineContents *present,
                           EngineComparison *comparison);

// The id in its own file; or else, among those of its included files, `known` or the first. 0 if it
// has none. False when out of memory.
bool engine_read_game_id(const EngineContents *scene, uint64_t known, uint64_t *id);
uint64_t engine_make_game_id(const char *path); // Another at each call.
#endif
