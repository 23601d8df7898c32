// maker KIND N PATH writes an input that the program cannot export: hills of about N cells as `qb`
// or `mts`, or a folder of N `chunks`, in rows of 32.
#include "core/base/bytes.h"
#include "core/os/path.h"
#include "tests/support/anvil.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 256, HEIGHT = 32, SLICE = WIDTH * HEIGHT, ZLIB = 2, ROW_CHUNKS = 32 };

// Both formats list x fastest, then y, then z.
static bool is_solid(size_t cell) {
    const size_t x = cell % WIDTH, y = cell / WIDTH % HEIGHT, z = cell / SLICE;
    return (double)y < HEIGHT * (0.5 + 0.4 * sin((double)x / 17) * cos((double)z / 13));
}

static void put(FILE *file, uint64_t number, int size, bool is_big) {
    uint8_t bytes[sizeof number];
    (is_big ? core_put_big : core_put_little)(bytes, number, size);
    (void)fwrite(bytes, 1, (size_t)size, file);
}

static bool write_qubicle(FILE *file, size_t depth) {
    const size_t header[] = {0x101, 0, 0, 0, 0, 1}, matrix[] = {WIDTH, HEIGHT, depth, 0, 0, 0};
    for (size_t i = 0; i < CORE_COUNT(header); i++) put(file, header[i], 4, false);
    put(file, 0, 1, false); // The matrix has no name.
    for (size_t i = 0; i < CORE_COUNT(matrix); i++) put(file, matrix[i], 4, false);
    for (size_t cell = 0; cell < depth * SLICE; cell++)
        put(file, is_solid(cell) ? 0xff208000 + cell / WIDTH % HEIGHT : 0, 4, false);
    return true;
}

static bool write_luanti(FILE *file, size_t depth) {
    static const char names[] = "\0\2\0\3air\0\15default:stone";
    const size_t count = depth * SLICE, header[] = {4, WIDTH, HEIGHT, depth};
    const uint8_t always = 127;
    CoreBytes nodes = {calloc(count, 4), 4 * count};
    if (!nodes.bytes) return false;
    for (size_t cell = 0; cell < count; cell++) nodes.bytes[2 * cell + 1] = is_solid(cell);
    memset(nodes.bytes + 2 * count, always, count);
    CoreBytes packed = test_mc_compress(nodes, ZLIB);
    (void)fputs("MTSM", file);
    for (size_t i = 0; i < CORE_COUNT(header); i++) put(file, header[i], 2, true);
    for (int y = 0; y < HEIGHT; y++) put(file, always, 1, true);
    (void)fwrite(names, 1, sizeof names - 1, file);
    (void)fwrite(packed.bytes, 1, packed.size, file);
    core_bytes_free(&nodes);
    core_bytes_free(&packed);
    return true;
}

static bool write_chunks(const char *folder, int count) {
    if (!core_folder_create(folder, CORE_FOLDER_PRIVATE)) return false;
    for (int i = 0; i < count; i++)
        test_mc_add(folder, &(TestMcStyle){.age = TEST_MC_1_18}, i / ROW_CHUNKS, i % ROW_CHUNKS);
    return true;
}

int main(int argc, char **argv) {
    if (argc != 4) return EXIT_FAILURE;
    const size_t count = strtoul(argv[2], NULL, 10);
    if (strcmp(argv[1], "chunks") == 0) return !write_chunks(argv[3], (int)count);
    FILE *file = fopen(argv[3], "wb");
    if (!file) return EXIT_FAILURE;
    const bool is_written =
        (strcmp(argv[1], "qb") == 0 ? write_qubicle : write_luanti)(file, count / SLICE + 1) &&
        !ferror(file);
    return fclose(file) != 0 || !is_written;
}
