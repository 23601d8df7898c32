// All the worlds that `play` keeps for one game: those that the player named, and the automatic
// ones of every seed.
#ifndef ENGINE_SAVES_SLOTS_H
#define ENGINE_SAVES_SLOTS_H
#include "engine/saves/folder.h"
#include "engine/saves/saves.h"

enum { ENGINE_SLOT_NAME_CHARACTERS = 24 }; // With the rest, they must fit a file's name.
#define ENGINE_DELETED_FOLDER "deleted"

typedef struct {
    EngineSave save;
    uint64_t played_at; // As files are dated.
    bool is_borrowed;   // It may be another game's, so it is played in a copy.
} EngineSlot;

// Starts as {0}.
typedef struct {
    EngineSlot *at; // The last played first.
    int count, capacity;
    EngineSaveFolder folder;
    EngineClaimant scene;
    char title[ENGINE_SAVE_TITLE_BYTES + 1];
} EngineSlots;

// Replaces the list. The search's seed does not count. None of the worlds may be open.
bool engine_slots_list(EngineSlots *slots, const EngineSaveSearch *search, CoreError *error);
void engine_slots_free(EngineSlots *slots);

bool engine_slots_have(const EngineSlots *slots, const char *name); // In any letter case.
// Each gives a world to play. The first refuses a name that is taken, and makes no file yet.
bool engine_slots_add(const EngineSlots *slots, const char *name, uint64_t seed,
                      char path[PATH_MAX], CoreError *error);
bool engine_slots_take(const EngineSlots *slots, int index, char path[PATH_MAX], CoreError *error);
// Moves its file into ENGINE_DELETED_FOLDER, beside it. Refuses one that is being played.
bool engine_slots_delete(EngineSlots *slots, int index, CoreError *error);
#endif
