// A film as one YUV4MPEG2 stream: 8 bits, 4:2:0 with centred chroma, in limited range. The format
// cannot name its matrix, so that is the one that players assume of its size: see docs/films.md.
#ifndef APP_FILM_Y4M_H
#define APP_FILM_Y4M_H
#include "core/cpu.h"
#include "core/file.h"
#include "core/image.h"

// ffmpeg's arguments for a film that names its colours, from a stream of any size.
#define APP_FFMPEG_EXAMPLE                                                                         \
    "ffmpeg -i - -vf \\\n"                                                                         \
    "    \"colormatrix=bt601:bt709:enable='lt(w,1280)*lte(h,576)',\\\n"                            \
    "    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1\""

typedef struct {
    int32_t frames, seconds;
} AppFrameRate;

typedef struct {
    const char *path; // "-" for standard output. Must outlive the stream.
    int width, height;
    AppFrameRate rate;
    int threads; // At least 1.
    CoreSimd simd;
} AppY4mOptions;

typedef struct {
    AppY4mOptions options;
    CoreOutput output;
    uint8_t *frame; // Its marker, and then its planes.
} AppY4m;

// After success, call exactly one of commit and abandon.
bool app_y4m_open(AppY4m *stream, const AppY4mOptions *options, CoreError *error);
bool app_y4m_write(AppY4m *stream, const CoreImage *image, CoreError *error); // Ignores alpha.
bool app_y4m_commit(AppY4m *stream, CoreError *error);
void app_y4m_abandon(AppY4m *stream);

// Of red, green and blue, in 16-bit fixed point.
typedef struct {
    int32_t luma[3], blue[3], red[3];
} AppYuvMatrix;

// Two rows of pixels, and where their samples go. The last row of an odd height is given twice.
typedef struct {
    const uint8_t *rgba[2];
    uint8_t *luma[2], *blue, *red;
    size_t width;
    AppYuvMatrix matrix;
} AppYuvRows;
void app_convert_rows_portable(const AppYuvRows *rows),
    app_convert_rows_avx2(const AppYuvRows *rows);
#endif
