#include "ui/widgets/layer.h"

#include "core/base/list.h"
#include "core/math/maths.h"

#include <stdlib.h>

enum { TILE_WIDTH = 16, TILE_HEIGHT = 8 };
enum { CLEAR, SOLID, MIXED };
#define NEARLY_SOLID 0xfc000000U // Rounding takes a little alpha from what is blended on a panel.
enum { MAX_PATCHES = 8 };        // Each visits every widget.

typedef struct {
    UiArea at[MAX_PATCHES];
    int count;
} Patches;

static int tiles_in(int pixels, int side) { return (pixels + side - 1) / side; }

void ui_layer_free(UiLayer *layer) {
    free(layer->surface.pixels);
    free(layer->tiles);
    free(layer->traces);
    *layer = (UiLayer){0};
}

static bool resize(UiLayer *layer, int width, int height) {
    if (layer->tiles && layer->surface.width == width && layer->surface.height == height)
        return true;
    free(layer->surface.pixels);
    free(layer->tiles);
    layer->tiles = NULL;
    layer->is_sound = false;
    uint32_t *pixels = calloc((size_t)width * (size_t)height, sizeof *pixels);
    layer->surface = (UiSurface){pixels, width, height, (size_t)width, 1};
    if (pixels)
        layer->tiles =
            calloc((size_t)tiles_in(width, TILE_WIDTH), (size_t)tiles_in(height, TILE_HEIGHT));
    return layer->tiles != NULL;
}

static UiArea hull_of(UiArea a, UiArea b) {
    double left = fmin(a.left, b.left), top = fmin(a.top, b.top);
    return (UiArea){left, top, fmax(a.left + a.width, b.left + b.width) - left,
                    fmax(a.top + a.height, b.top + b.height) - top};
}

static double size_of(UiArea area) { return area.width * area.height; }

// It joins the patch that this makes least larger, if that wastes nothing or there is no room.
static void add_patch(Patches *patches, UiArea area) {
    if (ui_area_is_empty(area)) return;
    int best = -1;
    double least = patches->count < MAX_PATCHES ? size_of(area) : INFINITY;
    for (int i = 0; i < patches->count; i++) {
        double growth = size_of(hull_of(patches->at[i], area)) - size_of(patches->at[i]);
        if (growth > least) continue;
        least = growth;
        best = i;
    }
    if (best < 0)
        patches->at[patches->count++] = area;
    else
        patches->at[best] = hull_of(patches->at[best], area);
}

static uint8_t classify(const UiSurface *surface, int left, int top) {
    uint32_t any = 0, all = NEARLY_SOLID;
    int width = core_min(TILE_WIDTH, surface->width - left);
    for (int y = top; y < core_min(top + TILE_HEIGHT, surface->height); y++) {
        const uint32_t *row = surface->pixels + (size_t)y * surface->stride + left;
#pragma omp simd reduction(| : any) reduction(& : all)
        for (int x = 0; x < width; x++) {
            any |= row[x];
            all &= row[x];
        }
    }
    return !any ? CLEAR : all == NEARLY_SOLID ? SOLID : MIXED;
}

static void redraw(UiLayer *layer, const UiBrush *whole, const UiScene *scene, UiArea area) {
    UiBrush brush = ui_brush_within(whole, area);
    int columns = tiles_in(layer->surface.width, TILE_WIDTH);
    if (brush.surface.width == 0) return;
    ui_surface_clear(&brush.surface);
    ui_look_draw(&brush, scene);
    layer->drawn_pixels += (int64_t)brush.surface.width * brush.surface.height;
    for (int y = brush.top / TILE_HEIGHT; y * TILE_HEIGHT < brush.top + brush.surface.height; y++)
        for (int x = brush.left / TILE_WIDTH; x * TILE_WIDTH < brush.left + brush.surface.width;
             x++)
            layer->tiles[y * columns + x] =
                classify(&layer->surface, x * TILE_WIDTH, y * TILE_HEIGHT);
}

bool ui_layer_update(UiLayer *layer, const UiBrush *brush, const UiScene *scene) {
    const CoreWidgets *list = scene->list;
    if (!resize(layer, brush->width, brush->height) ||
        !CORE_RESERVE(layer->traces, layer->capacity, list->count))
        return false;
    Patches patches = {0};
    uint64_t backdrop = 2 * (uint64_t)list->backdrop + list->pauses;
    if (!layer->is_sound || backdrop != layer->backdrop)
        add_patch(&patches, (UiArea){0, 0, brush->width, brush->height});
    for (int i = 0; i < core_max(list->count, layer->count); i++) {
        UiTrace now = {0}, before = i < layer->count ? layer->traces[i] : now;
        if (i < list->count) now.bounds = ui_look_bounds(scene, i);
        if (!ui_area_is_empty(now.bounds)) now.signature = ui_look_signature(scene, i);
        if (i < list->count) layer->traces[i] = now;
        if (now.signature == before.signature) continue;
        add_patch(&patches, before.bounds);
        add_patch(&patches, now.bounds);
    }
    layer->count = list->count;
    layer->backdrop = backdrop;
    layer->is_sound = true;
    UiBrush own = ui_brush(&layer->surface, brush->typeface);
    for (int i = 0; i < patches.count; i++) redraw(layer, &own, scene, patches.at[i]);
    return true;
}

// As ui_pixel_over, but in halves of pixels, since SSE2 multiplies only those quickly.
static void lay_over(uint32_t *restrict under, const uint32_t *restrict over, int count) {
    typedef uint32_t Pixels __attribute__((vector_size(16)));
    typedef uint16_t Halves __attribute__((vector_size(16)));
    int x = 0;
    for (; x + 4 <= count; x += 4) {
        Pixels top;
        Halves below;
        memcpy(&top, over + x, sizeof top);
        memcpy(&below, under + x, sizeof below);
        Pixels rest = UI_FULL_OPACITY - (top >> 24) - (top >> 31);
        Halves share = (Halves)(rest | rest << 16);
        top += (Pixels)((below & 0xff) * share >> 8 | ((below >> 8) * share & 0xff00));
        memcpy(under + x, &top, sizeof top);
    }
    for (; x < count; x++) under[x] = ui_pixel_over(under[x], over[x]);
}

void ui_layer_show(const UiLayer *layer, const UiSurface *surface, int threads) {
    const UiSurface *own = &layer->surface;
    int columns = tiles_in(own->width, TILE_WIDTH);
#pragma omp parallel for schedule(dynamic, 4) num_threads(threads)
    for (int top = 0; top < own->height; top += TILE_HEIGHT) {
        const uint8_t *tiles = layer->tiles + (size_t)(top / TILE_HEIGHT) * (size_t)columns;
        for (int first = 0, end = 0; first < columns; first = end) {
            while (end < columns && tiles[end] == tiles[first]) end++;
            if (tiles[first] == CLEAR) continue;
            int left = first * TILE_WIDTH, width = core_min(end * TILE_WIDTH, own->width) - left;
            for (int y = top; y < core_min(top + TILE_HEIGHT, own->height); y++) {
                uint32_t *under = surface->pixels + (size_t)y * surface->stride + left;
                const uint32_t *over = own->pixels + (size_t)y * own->stride + left;
                if (tiles[first] == SOLID)
                    memcpy(under, over, (size_t)width * sizeof *over);
                else
                    lay_over(under, over, width);
            }
        }
    }
}
