#include "app/window/wayland.h"

#include "core/os/descriptor.h"
#include "core/os/memory.h"

#include <SDL_syswm.h>
#include <errno.h>
#include <stdlib.h>
#include <wayland-client.h>

// One on the screen, one that is about to replace it, and one to draw on.
enum { BUFFER_COUNT = 3 };

typedef struct {
    struct wl_buffer *handle; // NULL until it is needed.
    uint32_t *pixels;
    bool is_lent; // The compositor may be reading it.
} Buffer;

struct AppWayland {
    SDL_Window *window;
    struct wl_display *display;
    struct wl_surface *surface;
    struct wl_event_queue *queue; // Our own, so that waiting on it delivers none of SDL's events.
    struct wl_shm *shm;
    int width, height; // Of the buffers.
    Buffer buffers[BUFFER_COUNT], *drawn;
};

static void drop_message(const char *format, va_list arguments) {
    (void)format;
    (void)arguments;
}

void app_wayland_silence(void) { wl_log_set_handler_client(drop_message); }

static void note_global(void *context, struct wl_registry *registry, uint32_t name,
                        const char *interface, uint32_t version) {
    AppWayland *wayland = context;
    (void)version;
    if (!wayland->shm && strcmp(interface, wl_shm_interface.name) == 0)
        wayland->shm = wl_registry_bind(registry, name, &wl_shm_interface, 1);
}

static void ignore_removal(void *context, struct wl_registry *registry, uint32_t name) {
    (void)context;
    (void)registry;
    (void)name;
}

static bool find_shm(AppWayland *wayland) {
    static const struct wl_registry_listener listener = {note_global, ignore_removal};
    wayland->queue = wl_display_create_queue(wayland->display);
    struct wl_registry *registry =
        wayland->queue ? wl_display_get_registry(wayland->display) : NULL;
    if (!registry) return false;
    wl_proxy_set_queue((struct wl_proxy *)registry, wayland->queue);
    wl_registry_add_listener(registry, &listener, wayland);
    wl_display_roundtrip_queue(wayland->display, wayland->queue);
    wl_registry_destroy(registry);
    return wayland->shm != NULL;
}

AppWayland *app_wayland_open(SDL_Window *handle, CoreError *error) {
    AppWayland *wayland = calloc(1, sizeof *wayland);
    if (!wayland) {
        core_fail_out_of_memory(error);
        return NULL;
    }
    wayland->window = handle;
#ifdef SDL_VIDEO_DRIVER_WAYLAND
    SDL_SysWMinfo info;
    SDL_VERSION(&info.version);
    if (SDL_GetWindowWMInfo(handle, &info)) {
        wayland->display = info.info.wl.display;
        wayland->surface = info.info.wl.surface;
    }
#endif
    if (wayland->display && find_shm(wayland)) return wayland;
    app_wayland_close(wayland);
    core_fail(error, "cannot open a window: Wayland offers no shared memory");
    return NULL;
}

static size_t buffer_bytes(const AppWayland *wayland) {
    return (size_t)wayland->width * (size_t)wayland->height * sizeof(uint32_t);
}

static void free_buffers(AppWayland *wayland) {
    for (Buffer *buffer = wayland->buffers; buffer < wayland->buffers + BUFFER_COUNT; buffer++) {
        if (buffer->handle) wl_buffer_destroy(buffer->handle);
        core_free_table(buffer->pixels, buffer_bytes(wayland));
        *buffer = (Buffer){0};
    }
    wayland->drawn = NULL;
}

void app_wayland_close(AppWayland *wayland) {
    if (!wayland) return;
    free_buffers(wayland);
    if (wayland->shm) wl_shm_destroy(wayland->shm);
    if (wayland->queue) wl_event_queue_destroy(wayland->queue);
    free(wayland);
}

static void take_back(void *context, struct wl_buffer *handle) {
    (void)handle;
    ((Buffer *)context)->is_lent = false;
}

static bool create_buffer(const AppWayland *wayland, Buffer *buffer) {
    static const struct wl_buffer_listener listener = {take_back};
    size_t bytes = buffer_bytes(wayland);
    int descriptor = -1;
    errno = EFBIG;
    if (bytes <= INT32_MAX) buffer->pixels = core_allocate_shared_table(bytes, &descriptor);
    if (!buffer->pixels) return false;
    struct wl_shm_pool *pool = wl_shm_create_pool(wayland->shm, descriptor, (int32_t)bytes);
    core_descriptor_close(descriptor);
    if (!pool) return false;
    buffer->handle = wl_shm_pool_create_buffer(pool, 0, wayland->width, wayland->height,
                                               wayland->width * (int)sizeof *buffer->pixels,
                                               WL_SHM_FORMAT_XRGB8888);
    wl_shm_pool_destroy(pool);
    return buffer->handle && wl_buffer_add_listener(buffer->handle, &listener, buffer) == 0;
}

// NULL if the compositor has gone.
static Buffer *wait_for_buffer(AppWayland *wayland) {
    int status = wl_display_dispatch_queue_pending(wayland->display, wayland->queue);
    for (; status >= 0; status = wl_display_dispatch_queue(wayland->display, wayland->queue))
        for (int i = 0; i < BUFFER_COUNT; i++)
            if (!wayland->buffers[i].is_lent) return &wayland->buffers[i];
    return NULL;
}

static bool has_old_size(const AppWayland *wayland) {
    int width = 0, height = 0;
    SDL_GL_GetDrawableSize(wayland->window, &width, &height); // It needs no OpenGL.
    return width != wayland->width || height != wayland->height;
}

bool app_wayland_surface(AppWayland *wayland, UiSurface *surface, CoreError *error) {
    if (has_old_size(wayland)) {
        free_buffers(wayland);
        SDL_GL_GetDrawableSize(wayland->window, &wayland->width, &wayland->height);
    }
    Buffer *buffer = wayland->drawn = wait_for_buffer(wayland);
    if (!buffer || (!buffer->handle && !create_buffer(wayland, buffer)))
        return core_fail_as(error, VXK_IO, "cannot draw in the window: %s", strerror(errno));
    surface->pixels = buffer->pixels;
    surface->width = wayland->width;
    surface->height = wayland->height;
    surface->stride = (size_t)wayland->width;
    return true;
}

void app_wayland_present(AppWayland *wayland) {
    // After a resize, a frame of the old size is an error of protocol. Its event asks for another.
    if (has_old_size(wayland)) return;
    wayland->drawn->is_lent = true;
    wl_surface_attach(wayland->surface, wayland->drawn->handle, 0, 0);
    wl_surface_damage(wayland->surface, 0, 0, wayland->width, wayland->height);
    wl_surface_commit(wayland->surface);
    wl_display_flush(wayland->display);
}
