// For each kind, and for all kinds together, points are sorted into buckets by the square of ground
// that they are over. A row of squares has consecutive buckets, so a query reads one run a row.
#include "game/physics/index.h"

#include "game/physics/room.h"

#include <assert.h>

enum {
    SQUARE_SIDE = 4,
    MOST_UNSORTED = 32,     // Points added since the last sort are scanned one by one.
    POINTS_PER_ROW_COST = 4 // Scanning this many points costs about as much as finding a row.
};

typedef struct {
    CoreVec3 position;
    uint32_t id;
    int32_t row; // Of its square, once sorted.
} Point;

// The points of one kind.
typedef struct {
    GameRoom added, sorted; // Of Point.
    GameRoom starts;        // Of uint32_t: where each bucket starts in `sorted`, and the last ends.
    uint32_t count, sorted_count;
    uint32_t bucket_mask;
    Point moved[MOST_UNSORTED]; // Out of their buckets since the last sort.
    uint32_t moved_count;
} Layer;

struct GameIndex {
    GameRoom layers; // Of Layer, by kind + 1.
    GameRoom found;  // Of uint32_t.
    uint64_t work;
};

typedef struct {
    const GameQuery *query;
    double radius_squared;
    GameVisitor *visit;
    void *context;
    uint64_t *work;
} Search;

GameIndex *game_index_create(void) { return calloc(1, sizeof(GameIndex)); }

void game_index_destroy(GameIndex *index) {
    if (!index) return;
    Layer *layers = index->layers.items;
    for (int kind = 0; kind < index->layers.capacity; kind++) {
        free(layers[kind].added.items);
        free(layers[kind].sorted.items);
        free(layers[kind].starts.items);
    }
    free(layers);
    free(index->found.items);
    free(index);
}

void game_index_clear(GameIndex *index) {
    Layer *layers = index->layers.items;
    for (int kind = 0; kind < index->layers.capacity; kind++)
        layers[kind].count = layers[kind].sorted_count = layers[kind].moved_count = 0;
}

uint64_t game_index_work(const GameIndex *index) { return index->work; }

static bool make_room(Layer *layer) {
    size_t count = (size_t)layer->count + 1;
    return game_room_reserve(&layer->added, count, sizeof(Point)) &&
           game_room_reserve(&layer->sorted, count, sizeof(Point)) &&
           game_room_reserve(&layer->starts, 2 * count + 2, sizeof(uint32_t));
}

bool game_index_add(GameIndex *index, uint32_t id, int32_t kind, CoreVec3 position) {
    assert(kind >= 0 && kind < GAME_MAX_KINDS);
    if (!game_room_reserve(&index->layers, (size_t)kind + 2, sizeof(Layer))) return false;
    Layer *all = index->layers.items, *own = all + kind + 1;
    if (!make_room(all) || !make_room(own) ||
        !game_room_reserve(&index->found, (size_t)all->count + 1, sizeof(uint32_t)))
        return false;
    Point point = {.position = position, .id = id};
    ((Point *)all->added.items)[all->count++] = point;
    ((Point *)own->added.items)[own->count++] = point;
    return true;
}

// Squares are counted from the first point, so that a visit's order is the same all over the world.
static int32_t square_of(const Layer *layer, CoreVec3 position, int axis, double shift) {
    const Point *first = layer->added.items;
    const double middle = 1 << 29; // Keeps the number positive, so that the cast rounds it down.
    double offset = position.at[axis] - first->position.at[axis] + shift;
    return (int32_t)core_clamp_real(offset / SQUARE_SIDE + middle, 0, 2 * middle);
}

static uint32_t bucket_of(const Layer *layer, int32_t column, int32_t row) {
    // Rows start a golden section of the table apart, which spreads them evenly.
    uint64_t start = (uint64_t)((uint32_t)row * 0x9e3779b9U) * (layer->bucket_mask + 1) >> 32;
    return ((uint32_t)start + (uint32_t)column) & layer->bucket_mask;
}

static uint32_t bucket_of_point(const Layer *layer, const Point *point) {
    return bucket_of(layer, square_of(layer, point->position, 0, 0), point->row);
}

// A counting sort, which keeps the order within a bucket.
static void sort_layer(Layer *layer) {
    Point *added = layer->added.items, *sorted = layer->sorted.items;
    uint32_t *starts = layer->starts.items, buckets = 1;
    while (buckets < layer->count) buckets *= 2;
    layer->bucket_mask = buckets - 1;
    memset(starts, 0, (buckets + 2) * sizeof *starts);
    for (uint32_t at = 0; at < layer->count; at++) {
        added[at].row = square_of(layer, added[at].position, 2, 0);
        starts[bucket_of_point(layer, &added[at]) + 2]++;
    }
    for (uint32_t bucket = 2; bucket < buckets + 2; bucket++) starts[bucket] += starts[bucket - 1];
    for (uint32_t at = 0; at < layer->count; at++)
        sorted[starts[bucket_of_point(layer, &added[at]) + 1]++] = added[at];
    layer->sorted_count = layer->count;
    layer->moved_count = 0;
}

static Point *find_added(const Layer *layer, uint32_t id) {
    Point *added = layer->added.items;
    uint32_t low = 0, high = layer->count;
    while (low + 1 < high) {
        uint32_t middle = low + (high - low) / 2;
        *(added[middle].id <= id ? &low : &high) = middle;
    }
    if (low < layer->count && added[low].id == id) return &added[low];
    for (uint32_t at = layer->count; at-- > 0;)
        if (added[at].id == id) return &added[at];
    return NULL;
}

enum { ANY_ROW = -1, NO_ROW = -2 };

// Its sorted copy stays behind in a row that no search asks for.
static void move_sorted(Layer *layer, const Point *point, CoreVec3 position) {
    Point *moved = layer->moved, *end = moved + layer->moved_count;
    while (moved < end && moved->id != point->id) moved++;
    // Squares are counted from the first point.
    if (point == layer->added.items || moved == layer->moved + MOST_UNSORTED) {
        layer->sorted_count = layer->moved_count = 0;
        return;
    }
    if (moved == end) {
        const uint32_t *starts = layer->starts.items;
        Point *sorted = (Point *)layer->sorted.items + starts[bucket_of_point(layer, point)];
        while (sorted->id != point->id) sorted++;
        sorted->row = NO_ROW;
        layer->moved_count++;
    }
    *moved = (Point){.position = position, .id = point->id};
}

static bool move_in(Layer *layer, uint32_t id, CoreVec3 position) {
    Point *point = find_added(layer, id);
    if (!point) return false;
    if (point < (Point *)layer->added.items + layer->sorted_count)
        move_sorted(layer, point, position);
    point->position = position;
    return true;
}

bool game_index_move(GameIndex *index, uint32_t id, int32_t kind, CoreVec3 position) {
    Layer *all = index->layers.items;
    return (size_t)kind + 1 < (size_t)index->layers.capacity &&
           move_in(all + kind + 1, id, position) && move_in(all, id, position);
}

// False once the visitor has had enough.
static bool scan(const Search *search, const Point *points, uint32_t first, uint32_t end,
                 int32_t row) {
    const GameQuery *query = search->query;
    const CoreVec3 centre = query->centre;
    for (uint32_t at = first; at < end; at++) {
        const Point *point = &points[at];
        CoreVec3 offset = core_vec3_subtract(point->position, centre);
        double squared = core_vec3_dot(offset, offset);
        if (!(squared <= search->radius_squared) || (row != ANY_ROW && point->row != row)) continue;
        if (query->accepts && !query->accepts(query->context, point->id)) continue;
        if (search->visit(search->context, point->id, offset, squared)) continue;
        *search->work += at + 1 - first;
        return false;
    }
    *search->work += end - first;
    return true;
}

static bool scan_row(const Search *search, const Layer *layer, int32_t row, int32_t column,
                     uint32_t columns) {
    const uint32_t *starts = layer->starts.items;
    uint32_t buckets = layer->bucket_mask + 1;
    uint32_t first = bucket_of(layer, column, row), end = first + columns;
    if (end <= buckets) return scan(search, layer->sorted.items, starts[first], starts[end], row);
    return scan(search, layer->sorted.items, starts[first], starts[buckets], row) &&
           scan(search, layer->sorted.items, 0, starts[end - buckets], row);
}

// Searches within `radius`, unless a look at every point is cheaper: then it searches within the
// query's own radius, and returns true.
static bool search_within(GameIndex *index, const GameQuery *query, double radius,
                          GameVisitor *visit, void *context) {
    if (query->kind < GAME_ANY_KIND || query->kind >= (int64_t)index->layers.capacity - 1 ||
        !(radius >= 0))
        return true;
    Layer *layer = (Layer *)index->layers.items + query->kind + 1;
    if (layer->count - layer->sorted_count > MOST_UNSORTED) sort_layer(layer);
    Search search = {query, radius * radius, visit, context, &index->work};
    double across = 2 * radius / SQUARE_SIDE + 3; // At least as many squares as are searched.
    if (across * (across + POINTS_PER_ROW_COST) > layer->sorted_count) {
        search.radius_squared = query->radius * query->radius;
        scan(&search, layer->added.items, 0, layer->count, ANY_ROW);
        return true;
    }
    double reach = radius + 1.0 / 1024; // More than rounding can take away.
    int32_t column = square_of(layer, query->centre, 0, -reach);
    uint32_t columns = (uint32_t)(square_of(layer, query->centre, 0, reach) - column + 1);
    int32_t last_row = square_of(layer, query->centre, 2, reach);
    for (int32_t row = square_of(layer, query->centre, 2, -reach); row <= last_row; row++)
        if (!scan_row(&search, layer, row, column, columns)) return false;
    if (scan(&search, layer->moved, 0, layer->moved_count, ANY_ROW))
        scan(&search, layer->added.items, layer->sorted_count, layer->count, ANY_ROW);
    return false;
}

void game_index_visit(GameIndex *index, const GameQuery *query, GameVisitor *visit, void *context) {
    search_within(index, query, query->radius, visit, context);
}

typedef struct {
    bool is_found;
    uint32_t id;
    double distance_squared;
} Nearest;

static bool keep_nearest(void *context, uint32_t id, CoreVec3 offset, double distance_squared) {
    (void)offset;
    Nearest *nearest = context;
    if (!nearest->is_found || distance_squared < nearest->distance_squared ||
        (distance_squared == nearest->distance_squared && id < nearest->id))
        *nearest = (Nearest){true, id, distance_squared};
    return true;
}

bool game_index_nearest(GameIndex *index, const GameQuery *query, uint32_t *id) {
    Nearest nearest = {0};
    double radius = SQUARE_SIDE;
    for (bool is_last = false; !is_last && !nearest.is_found;) {
        is_last = !(radius < query->radius);
        is_last |=
            search_within(index, query, is_last ? query->radius : radius, keep_nearest, &nearest);
        radius *= 3;
    }
    if (nearest.is_found) *id = nearest.id;
    return nearest.is_found;
}

// Integers add up to the same in any order. A million offsets across the whole world still fit.
enum { SUM_UNITS = 1 << 12 };
typedef struct {
    uint32_t count;
    uint64_t sum[3]; // Signed values, but wrapping.
} Tally;

static bool add_to_tally(void *context, uint32_t id, CoreVec3 offset, double distance_squared) {
    (void)id;
    Tally *tally = context;
    tally->count++;
    if (distance_squared > 0x1p80) return true; // Far outside the world, and too big to convert.
    for (int axis = 0; axis < 3; axis++)
        tally->sum[axis] += (uint64_t)(int64_t)(offset.at[axis] * SUM_UNITS);
    return true;
}

uint32_t game_index_count(GameIndex *index, const GameQuery *query, CoreVec3 *centroid) {
    Tally tally = {0};
    game_index_visit(index, query, add_to_tally, &tally);
    if (!centroid || tally.count == 0) return tally.count;
    for (int axis = 0; axis < 3; axis++) {
        int64_t mean = (int64_t)tally.sum[axis] / tally.count;
        centroid->at[axis] = query->centre.at[axis] + (double)mean / SUM_UNITS;
    }
    return tally.count;
}

static bool append_id(void *context, uint32_t id, CoreVec3 offset, double distance_squared) {
    (void)offset;
    (void)distance_squared;
    uint32_t **end = context;
    *(*end)++ = id;
    return true;
}

static int compare_ids(const void *a, const void *b) {
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

const uint32_t *game_index_within(GameIndex *index, const GameQuery *query, uint32_t *count) {
    uint32_t *ids = index->found.items, *end = ids;
    game_index_visit(index, query, append_id, &end);
    *count = ids ? (uint32_t)(end - ids) : 0;
    if (*count > 1) qsort(ids, *count, sizeof *ids, compare_ids);
    return ids;
}
