// What the writers of films in one file share.
#ifndef FORMATS_FILMS_FILM_H
#define FORMATS_FILMS_FILM_H
#include "core/image/image.h"
#include "core/os/file.h"
#include "core/simd/cpu.h"

typedef struct {
    int32_t frames, seconds;
} FormatFrameRate;

typedef struct {
    const char *path; // Must outlive the film.
    int width, height;
    FormatFrameRate rate;
    int threads; // At least 1.
    CoreSimd simd;
} FormatFilmOptions;

// `film` is `size` bytes that start as zeros. Once it has opened, call exactly one of commit and
// abandon. The file appears whole or not at all.
typedef struct {
    size_t size;
    bool (*open)(void *film, const FormatFilmOptions *options, CoreError *error);
    bool (*write)(void *film, const CoreImage *rgba, CoreError *error);
    bool (*commit)(void *film, CoreError *error);
    void (*abandon)(void *film);
} FormatFilmType;

// 8 bits, 4:2:0 with centred chroma, in limited range. The format cannot name its matrix, so that
// is the one that players assume of its size: see docs/films.md.
extern const FormatFilmType format_y4m_film;
// It loops. The frames wait in a temporary file until all their colours are known.
extern const FormatFilmType format_gif_film;
// Through ffmpeg, in BT.709 and named so.
extern const FormatFilmType format_mp4_film;
#endif
