#include "app/window/hosting/steady_source.h"

#include "app/window/hosting/palette_copy.h"
#include "core/os/thread.h"

#include <assert.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct Reader {
    AppSteadySource *steady;
    void *live; // NULL once it is detached.
    void (*close)(void *live);
    struct Reader *next;
} Reader;

struct AppSteadySource {
    CoreSource live;
    CoreDensity live_density;
    CorePalette palette;
    CoreChanges changes;
    atomic_bool is_attached;

    CoreSharedLock lock;
    // A shared lock lets readers pass a writer who waits, so a busy frame would keep it for ever.
    CoreMutex turnstile;
    atomic_bool is_barred;
    Reader *readers; // Changed only with the lock held alone.
};

AppSteadySource *app_steady_source_create(void) {
    AppSteadySource *steady = calloc(1, sizeof *steady);
    if (!steady || !core_shared_lock_init(&steady->lock)) {
        free(steady);
        return NULL;
    }
    core_mutex_init(&steady->turnstile);
    return steady;
}

void app_steady_source_destroy(AppSteadySource *steady) {
    if (!steady) return;
    assert(!steady->readers);
    app_palette_copy_free(&steady->palette);
    core_mutex_destroy(&steady->turnstile);
    core_shared_lock_destroy(&steady->lock);
    free(steady);
}

void app_steady_source_bar(AppSteadySource *steady) {
    core_mutex_lock(&steady->turnstile);
    atomic_store(&steady->is_barred, true);
    core_shared_lock_write(&steady->lock);
}

void app_steady_source_unbar(AppSteadySource *steady) {
    atomic_store(&steady->is_barred, false);
    core_shared_lock_release(&steady->lock);
    core_mutex_unlock(&steady->turnstile);
}

// Gives the live reader, or NULL. Either way, `leave` must follow.
static void *enter(const Reader *reader) {
    AppSteadySource *steady = reader->steady;
    if (atomic_load(&steady->is_barred)) {
        core_mutex_lock(&steady->turnstile);
        core_mutex_unlock(&steady->turnstile);
    }
    core_shared_lock_read(&steady->lock);
    return reader->live;
}

static void leave(const Reader *reader) { core_shared_lock_release(&reader->steady->lock); }

static Reader *open_reader(AppSteadySource *steady, const void *self,
                           void *(*open)(const void *self), void (*close)(void *live)) {
    Reader *reader = malloc(sizeof *reader);
    if (!reader) return NULL;
    app_steady_source_bar(steady);
    const bool is_attached = app_steady_source_is_attached(steady);
    *reader = (Reader){steady, is_attached ? open(self) : NULL, close, steady->readers};
    const bool is_open = reader->live || !is_attached;
    if (is_open) steady->readers = reader;
    app_steady_source_unbar(steady);
    if (is_open) return reader;
    free(reader);
    return NULL;
}

static void close_live(Reader *reader) {
    if (reader->live) reader->close(reader->live);
    reader->live = NULL;
}

static void close_reader(void *self) {
    Reader *reader = self, **link = &reader->steady->readers;
    app_steady_source_bar(reader->steady);
    close_live(reader);
    while (*link != reader) link = &(*link)->next;
    *link = reader->next;
    app_steady_source_unbar(reader->steady);
    free(reader);
}

static void *open_cells(const void *self) {
    AppSteadySource *steady = (AppSteadySource *)self;
    const CoreSourceType *type = steady->live.type;
    return open_reader(steady, steady->live.self, type->open_reader, type->close_reader);
}

// Only an edit that the log is yet to tell of can have a material that is newer than the palette.
static CoreMaterialId known(const AppSteadySource *steady, CoreMaterialId id) {
    return id < steady->palette.count ? id : CORE_AIR;
}

static CoreMaterialId read_cell(void *self, CoreCell cell) {
    const Reader *reader = self;
    void *live = enter(reader);
    const CoreMaterialId id = live ? reader->steady->live.type->cell(live, cell) : CORE_AIR;
    leave(reader);
    return known(reader->steady, id);
}

static void read_block(void *self, CoreCell origin, int detail, CoreBlock *block) {
    const Reader *reader = self;
    const AppSteadySource *steady = reader->steady;
    void *live = enter(reader);
    if (live)
        steady->live.type->block(live, origin, detail, block);
    else
        *block = (CoreBlock){{CORE_AIR}};
    const bool has_grown = live && steady->live.palette->count != steady->palette.count;
    leave(reader);
    for (int i = 0; has_grown && i < CORE_BLOCK_CELLS; i++)
        block->cells[i] = known(steady, block->cells[i]);
}

static CoreBound bound(void *self, CoreCell origin, int level, int coarsest) {
    const Reader *reader = self;
    void *live = enter(reader);
    const CoreBound found =
        live ? reader->steady->live.type->bound(live, origin, level, coarsest) : (CoreBound){0};
    leave(reader);
    return known(reader->steady, found.fill) == found.fill ? found : (CoreBound){0};
}

static void sound(void *self, CoreCell origin, int detail, CoreSoundings *soundings) {
    const Reader *reader = self;
    void *live = enter(reader);
    if (live)
        reader->steady->live.sound(live, origin, detail, soundings);
    else
        memset(soundings->depths, CORE_UNSOUNDED, sizeof soundings->depths);
    leave(reader);
}

static CoreBox find_lamps(void *self, CoreCell origin, int level) {
    const Reader *reader = self;
    void *live = enter(reader);
    const CoreBox box = live ? reader->steady->live.find_lamps(live, origin, level) : (CoreBox){0};
    leave(reader);
    return box;
}

static void *open_density(const void *self) {
    AppSteadySource *steady = (AppSteadySource *)self;
    const CoreDensityType *type = steady->live_density.type;
    return open_reader(steady, steady->live_density.self, type->open_reader, type->close_reader);
}

#define UNKNOWN_CROSSING 0.5

static double crossing(void *self, CoreCell inside, CoreCell outside) {
    const Reader *reader = self;
    void *live = enter(reader);
    const double share = live ? reader->steady->live_density.type->crossing(live, inside, outside)
                              : UNKNOWN_CROSSING;
    leave(reader);
    return share;
}

static void crossings(void *self, const CoreLine *lines, int count, double *shares) {
    const Reader *reader = self;
    void *live = enter(reader);
    if (live) reader->steady->live_density.type->crossings(live, lines, count, shares);
    leave(reader);
    for (int i = 0; !live && i < count; i++) shares[i] = UNKNOWN_CROSSING;
}

bool app_steady_source_attach(AppSteadySource *steady, CoreSource *source, CoreDensity *density) {
    static const CoreSourceType cells = {open_cells, close_reader, read_cell, read_block, bound};
    static const CoreDensityType surface = {open_density, close_reader, crossing, crossings};
    assert(!steady->readers);
    app_palette_copy_free(&steady->palette);
    steady->live = *source;
    steady->live_density = *density;
    atomic_store(&steady->is_attached, true);
    source->type = &cells;
    source->self = steady;
    source->palette = &steady->palette;
    if (source->changes) source->changes = &steady->changes;
    if (source->sound) source->sound = sound;
    if (source->find_lamps) source->find_lamps = find_lamps;
    if (density->type) *density = (CoreDensity){&surface, steady};
    return app_steady_source_catch_up(steady);
}

bool app_steady_source_catch_up(AppSteadySource *steady) {
    assert(app_steady_source_is_attached(steady));
    if (steady->live.changes) steady->changes = *steady->live.changes;
    return app_palette_copy_follow(&steady->palette, steady->live.palette);
}

void app_steady_source_detach(AppSteadySource *steady) {
    atomic_store(&steady->is_attached, false);
    for (Reader *reader = steady->readers; reader; reader = reader->next) close_live(reader);
}

bool app_steady_source_is_attached(const AppSteadySource *steady) {
    return atomic_load(&steady->is_attached);
}
