// Minecraft's builds, written in each of their formats.
#ifndef TESTS_SUPPORT_BUILDS_H
#define TESTS_SUPPORT_BUILDS_H
#include "formats/minecraft/nbt/writer.h"

typedef struct {
    int size[3];
    const char *const *states; // As "minecraft:oak_log[axis=x]".
    int state_count;
    const int *cells; // Places in `states`, by x, then z, then y.
} TestBuild;

// Each gives uncompressed data, whose `bytes` the caller frees.
// `biome`, which may be NULL, lies over every column whose x is odd.
FormatNbtWriter test_sponge(TestBuild build, int version, const char *biome);
// The build is a region at each position, and `signs` says which way it runs from there.
FormatNbtWriter test_litematic(TestBuild build, const int (*positions)[3], int count,
                               const int signs[3]);
FormatNbtWriter test_structure(TestBuild build);
FormatNbtWriter test_mcedit(const int size[3], const uint16_t *numbers); // 16 id + data.

void test_write_gzip(const char *path, const void *bytes, size_t size);
#endif
