// Keeps each Scatter of a world on the seed that it first had there, whatever the text says later.
#ifndef ENGINE_LINEAGE_SCATTERS_H
#define ENGINE_LINEAGE_SCATTERS_H
#include "engine/lineage/ledger.h"
#include "engine/lineage/portray.h"

// Makes this text the ledger's current one, and gives its Scatters the ledger's seeds, which last
// as long as that does. False when out of memory.
bool engine_pin_scatters(EngineLedger *ledger, const EnginePortraits *portraits);

// Its numbers, as Seed(...) holds them. The caller frees the text. NULL when out of memory.
char *engine_seed_text(GdlSeed seed);
#endif
