// A store's chunks as a source. It is pure for as long as the files stay as they are.
#ifndef FORMATS_MINECRAFT_WORLD_SOURCE_H
#define FORMATS_MINECRAFT_WORLD_SOURCE_H
#include "formats/minecraft/world/store.h"

CoreSource format_store_source(FormatStore *store);
#endif
