// A film as one YUV4MPEG2 stream: 8 bits, 4:2:0 with centred chroma, in limited range. The format
// cannot name its matrix, so that is the one that players assume of its size: see docs/films.md.
#ifndef FORMATS_Y4M_Y4M_H
#define FORMATS_Y4M_Y4M_H
#include "core/image/image.h"
#include "core/os/file.h"
#include "core/simd/cpu.h"

typedef struct {
    int32_t frames, seconds;
} FormatFrameRate;

typedef struct {
    const char *path; // Must outlive the stream.
    int width, height;
    FormatFrameRate rate;
    int threads; // At least 1.
    CoreSimd simd;
} FormatY4mOptions;

typedef struct {
    FormatY4mOptions options;
    CoreOutput output;
    uint8_t *frame; // Its marker, and then its planes.
} FormatY4m;

// After success, call exactly one of commit and abandon.
bool format_y4m_open(FormatY4m *stream, const FormatY4mOptions *options, CoreError *error);
bool format_y4m_write(FormatY4m *stream, const CoreImage *image,
                      CoreError *error); // Ignores alpha.
bool format_y4m_commit(FormatY4m *stream, CoreError *error);
void format_y4m_abandon(FormatY4m *stream);
#endif
