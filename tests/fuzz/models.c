#include "tests/fuzz/models.h"

#include "tests/fuzz/checks.h"
#include "tests/fuzz/target.h"

// The real limits allow seconds of work, which would pass for a hang.
enum { LIMIT_SHIFT = 12 };

bool fuzz_try_model(const uint8_t *bytes, size_t size, const char *name, FormatOptions options,
                    CoreError *error) {
    CorePalette palette = {0};
    const FormatInput input = {{(uint8_t *)bytes, size},
                               name,
                               .palette = &palette,
                               .options = options,
                               .limit_shift = LIMIT_SHIFT};
    const Format *format = format_of_content(input.file);
    FormatModel *model = (format ? format : format_of_path(name, FORMAT_READ))->read(&input, error);
    const bool is_read = model != NULL;
    if (model) {
        const CoreSource source = format_model_source(model);
        const bool is_empty = core_box_is_empty(source.extent);
        fuzz_check_palette(&palette);
        assert_true((format_model_cell_count(model) == 0) == is_empty);
        if (!is_empty) fuzz_check_source(source, source.extent.low);
        if (!is_empty)
            fuzz_check_source(source, core_cell_subtract(source.extent.high, core_cell(1, 1, 1)));
    } else {
        assert_contains(error->message, name);
    }
    format_model_destroy(model);
    core_palette_free(&palette);
    return is_read;
}
