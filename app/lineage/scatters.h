// Keeps each Scatter of a world on the seed that it first had there, whatever the text says later.
#ifndef APP_LINEAGE_SCATTERS_H
#define APP_LINEAGE_SCATTERS_H
#include "app/lineage/ledger.h"
#include "app/lineage/portray.h"

// Makes this text the ledger's current one, and gives its Scatters the ledger's seeds, which last
// as long as that does. False when out of memory.
bool app_pin_scatters(AppLedger *ledger, const AppPortraits *portraits);

// Its numbers, as Seed(...) holds them. The caller frees the text. NULL when out of memory.
char *app_seed_text(GdlSeed seed);
#endif
