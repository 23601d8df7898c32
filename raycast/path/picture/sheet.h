// What the samples of some rows of pixels have come to, before they are filtered.
//
// A pixel keeps the soft light of up to three planes apart, each in a layer, so that filtering
// leaves its edges antialiased. Any other light goes with the sharp.
#ifndef RAYCAST_PATH_PICTURE_SHEET_H
#define RAYCAST_PATH_PICTURE_SHEET_H
#include <stddef.h>

enum { PATH_LAYERS = 3, PATH_FILTER_REACH = 16 };

// The fields of a layer.
enum {
    PATH_KEY,
    PATH_COUNT,  // Of its samples.
    PATH_ALBEDO, // Times its share of the pixel.
    PATH_LIGHT = PATH_ALBEDO + 3,
    PATH_SQUARE = PATH_LIGHT + 3, // The mean square of the sum of those three.
    PATH_LAYER_FIELDS,
};
// The fields of a pixel.
enum {
    PATH_SHARP, // With alpha.
    PATH_ALPHA = PATH_SHARP + 3,
    PATH_SAMPLE_COUNT,
    PATH_FIRST_LAYER,
    PATH_FIELDS = PATH_FIRST_LAYER + PATH_LAYERS * PATH_LAYER_FIELDS,
};

// In the picture's pixels. `right` and `bottom` are not included.
typedef struct {
    int left, top, right, bottom;
} PathRectangle;

// A ring of rows, each of which has its fields one after another.
typedef struct {
    float *words;
    PathRectangle area; // That passes through it.
    int rows, fields;   // With no filter, it has no layers.
} PathSheet;

static inline float *path_sheet_at(const PathSheet *sheet, int field, int x, int y) {
    const size_t row = (size_t)((y - sheet->area.top) % sheet->rows);
    return sheet->words +
           (row * (size_t)sheet->fields + (size_t)field) *
               (size_t)(sheet->area.right - sheet->area.left) +
           (x - sheet->area.left);
}
#endif
