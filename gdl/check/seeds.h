// Seeds for the Scatters that state none.
#ifndef GDL_CHECK_SEEDS_H
#define GDL_CHECK_SEEDS_H
#include "gdl/load/loader.h"

// For a game with no errors.
void gdl_seed_scatters(GdlLoader *loader);
#endif
