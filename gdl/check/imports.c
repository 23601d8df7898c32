// Loads the models and the images that a game names.
#include "core/cells/colors.h"
#include "core/image/heights.h"
#include "core/image/picture_decoder.h"
#include "gdl/check/check.h"

#define LEAST_SPACING 0.001

static const char *read_text(GdlLoader *loader, const GdlProperties *import, const char *key) {
    const GdlValue *value = gdl_read_value(loader, import, key, GDL_TYPE_STRING);
    return value ? value->string : NULL;
}

static VxkHeights read_kind(GdlLoader *loader, const GdlProperties *import) {
    const GdlValue *kind = gdl_read_value(loader, import, "Heights", GDL_TYPE_STRING);
    return kind ? (VxkHeights)(1 + gdl_read_choice(loader, kind, core_heights_kinds))
                : VXK_USUAL_HEIGHTS;
}

static VxkImportDef read_import(GdlLoader *loader, const GdlProperties *import) {
    static const char *const known[] = {"Cells",  "Solid",  "Heights",   "HeightScale",
                                        "Colors", "Blocks", "Dimension", NULL};
    gdl_warn_of_unknown_keys(loader, import, known);
    VxkImportDef def = {0};
    def.cells = (int)gdl_read_number(loader, import, "Cells", 1, VXK_MAX_MESH_CELLS, 0);
    def.fill = gdl_read_bool(loader, import, "Solid") ? VXK_SOLID : VXK_USUAL_FILL;
    def.heights = read_kind(loader, import);
    def.height_scale = gdl_read_number(loader, import, "HeightScale", 0, VXK_MAX_HEIGHT_SCALE, 0);
    def.colors = read_text(loader, import, "Colors");
    def.blocks = read_text(loader, import, "Blocks");
    def.dimension = read_text(loader, import, "Dimension");
    return def;
}

// The same for two uses of a file only if they read it alike.
static const char *key_of(GdlLoader *loader, const char *path, const VxkImportDef *def) {
    return gdl_format(loader, "%s\n%d %d %d %a\n%s\n%s\n%s", path, def->cells, def->fill,
                      def->heights, def->height_scale, def->colors ? def->colors : "",
                      def->blocks ? def->blocks : "", def->dimension ? def->dimension : "");
}

static bool check_totals(const GdlLoader *loader, CoreError *error) {
    if (loader->model_count + loader->height_image_count > GDL_MAX_MODELS)
        return core_fail(error, "a game has at most %d models", GDL_MAX_MODELS);
    return loader->model_cells <= GDL_MAX_MODEL_CELLS ||
           core_fail(error, "the boxes of the models hold more than %d cells in all",
                     GDL_MAX_MODEL_CELLS);
}

// Listed before it is filled, so that running out of memory cannot leak its cells.
static CoreGrid *list_grid(GdlLoader *loader) {
    CoreGrid *grid = GDL_NEW(loader, CoreGrid);
    GDL_APPEND(loader, CoreGrid *, loader->models, loader->model_count, grid);
    return grid;
}

static CoreGrid *add_grid(GdlLoader *loader, const void *scope, const char *key) {
    CoreGrid *grid = list_grid(loader);
    gdl_table_add(loader, scope, key, grid);
    return grid;
}

static bool count_grid(GdlLoader *loader, CoreGrid *grid, CoreError *error) {
    loader->model_cells += core_box_volume(grid->box);
    if (check_totals(loader, error)) return true;
    core_grid_free(grid);
    return false;
}

// `imported` is NULL unless the model may stay in its files.
static bool read_model(GdlLoader *loader, const char *path, const VxkImportDef *def, CoreGrid *grid,
                       GdlImported *imported, CoreError *error) {
    const GdlLoadOptions *options = &loader->options;
    if (!options->load_model) return core_fail(error, "models cannot be loaded here");
    CoreGrid loaded = {0};
    if (!check_totals(loader, error) ||
        !(imported && options->load_land
              ? options->load_land(options->context, path, def, &loaded, imported, error)
              : options->load_model(options->context, path, def, options->palette, &loaded, error)))
        return false;
    *grid = loaded;
    return count_grid(loader, grid, error);
}

const CoreGrid *gdl_load_model(GdlLoader *loader, const GdlValue *path,
                               const GdlProperties *import) {
    const VxkImportDef def = read_import(loader, import);
    const char *key = key_of(loader, path->string, &def);
    CoreGrid *grid = gdl_table_find(loader, &loader->model_count, key);
    if (grid) return grid;
    grid = add_grid(loader, &loader->model_count, key);
    CoreError error;
    if (!read_model(loader, path->string, &def, grid, NULL, &error))
        gdl_error_once(loader, path->place, "%s", error.message);
    return grid;
}

void gdl_load_land_model(GdlLoader *loader, const GdlValue *path, const GdlProperties *import,
                         GdlLand *land) {
    const VxkImportDef def = read_import(loader, import);
    const char *key = key_of(loader, path->string, &def);
    land->imported = gdl_table_find(loader, &loader->imported_count, key);
    if (!land->imported) land->model = gdl_table_find(loader, &loader->model_count, key);
    if (land->imported || land->model) return;
    GdlImported *imported = GDL_NEW(loader, GdlImported);
    CoreGrid *grid = list_grid(loader);
    CoreError error;
    if (!read_model(loader, path->string, &def, grid, imported, &error))
        gdl_error_once(loader, path->place, "%s", error.message);
    if (imported->source.type) {
        imported->index = loader->imported_count++;
        land->imported = imported;
        gdl_table_add(loader, &loader->imported_count, key, imported);
    } else {
        land->model = grid;
        gdl_table_add(loader, &loader->model_count, key, grid);
    }
}

// Into `loader->included`.
static bool fetch_image(GdlLoader *loader, const char *path, CoreError *error) {
    const GdlLoadOptions *options = &loader->options;
    bool is_absent;
    core_bytes_free(&loader->included);
    if (!options->load_art) return core_fail(error, "images cannot be loaded here");
    return check_totals(loader, error) &&
           options->load_art(options->context, path, false, &loader->included, &is_absent, error);
}

static bool read_heights(GdlLoader *loader, const char *path, VxkHeights kind, CoreHeights *heights,
                         CoreError *error) {
    if (!fetch_image(loader, path, error)) return false;
    CoreBytes file = loader->included;
    if (!core_heights_decode(heights, NULL, &file, path, kind, CORE_HEIGHTS_MAX_SIDE, error))
        return false;
    gdl_keep_file(loader, path, false, file);
    loader->model_cells += (double)heights->width * heights->depth;
    return check_totals(loader, error);
}

static double read_spacing(GdlLoader *loader, const GdlProperties *import) {
    return gdl_read_number(loader, import, "Spacing", LEAST_SPACING, GDL_MAX_IMAGE_SPACING, 1);
}

void gdl_load_height_image(GdlLoader *loader, const GdlValue *path, const GdlProperties *import,
                           GdlMap *map) {
    static const char *const known[] = {"Heights", "HeightScale", "Spacing", NULL};
    gdl_warn_of_unknown_keys(loader, import, known);
    const VxkImportDef def = {.heights = read_kind(loader, import)};
    map->number = gdl_read_positive(loader, import, "HeightScale", 1);
    map->vector.x = read_spacing(loader, import);
    const char *key = key_of(loader, path->string, &def);
    map->image = gdl_table_find(loader, &loader->height_image_count, key);
    if (map->image) return;
    CoreHeights *heights = GDL_NEW(loader, CoreHeights);
    map->image = heights;
    gdl_table_add(loader, &loader->height_image_count, key, heights);
    GDL_APPEND(loader, CoreHeights *, loader->height_images, loader->height_image_count, heights);
    CoreError error;
    if (!read_heights(loader, path->string, def.heights, heights, &error))
        gdl_error_once(loader, path->place, "%s", error.message);
}

static bool read_colors(GdlLoader *loader, const char *path, CoreGrid *grid, CoreError *error) {
    if (!fetch_image(loader, path, error)) return false;
    CoreBytes file = loader->included;
    CoreImage picture;
    if (!core_picture_decode(&picture, &file, path, CORE_HEIGHTS_MAX_SIDE, error)) return false;
    const bool is_read = core_grid_from_picture(grid, &picture, loader->options.palette, error) ||
                         core_blame(error, "%s", path);
    core_image_free(&picture);
    if (is_read) gdl_keep_file(loader, path, false, file);
    return is_read && count_grid(loader, grid, error);
}

void gdl_load_color_image(GdlLoader *loader, const GdlValue *path, const GdlProperties *import,
                          GdlLand *land) {
    static const char *const known[] = {"Spacing", NULL};
    gdl_warn_of_unknown_keys(loader, import, known);
    land->number = read_spacing(loader, import);
    land->model = gdl_table_find(loader, &loader->model_cells, path->string);
    if (land->model) return;
    CoreGrid *grid = add_grid(loader, &loader->model_cells, path->string);
    land->model = grid;
    CoreError error;
    if (!read_colors(loader, path->string, grid, &error))
        gdl_error_once(loader, path->place, "%s", error.message);
}
