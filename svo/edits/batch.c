#include "svo/edits/batch.h"

#include <stdlib.h>

enum {
    LONGEST_RUN = 1 << 16, // Sorts within the processor's cache.
    SHORTEST_RUN = 1 << 8,
    SHORTEST_WINDOW = 64, // Fewer entries to a read would make reading the main cost.
    LOW_LEVELS = 10,
    INDEX_BITS = 32,
};

// Keys sort in the tree's order, and then in order of arrival.
typedef struct {
    uint64_t high; // The upper 21 levels of the cell's Morton code.
    uint64_t low;  // The other 10, above the index of arrival.
} Key;

typedef struct {
    Key key;
    SvoState state; // The new one, and once painted the old one.
    uint16_t role;
    uint32_t unused; // In place of padding, which would reach the file unset.
} Entry;

// A run is merged through a window onto the file.
typedef struct {
    Entry *window;
    size_t start, end; // Of what is in the window, as places in the file.
    size_t next, run_end;
} Run;

typedef struct {
    Key key; // Of the run's next entry. Copied, so that the heap stays in the nearest cache.
    Run *run;
} Head;

struct SvoBatchWork {
    bool is_closed, is_merging; // A drain was begun; its runs are ready.
    size_t run_length, most_runs;
    size_t count, spilled, journaled, forgotten;
    SvoSpill spill;
    Entry *entries; // Room for two runs.
    Run *runs;
    Head *heap; // Of the runs that are not used up, with the least key first.
    size_t run_count, window_length;
};

// Puts two zeros between each of 21 bits.
static uint64_t spread(uint64_t bits) {
    bits = (bits | bits << 32) & 0x001f00000000ffffU;
    bits = (bits | bits << 16) & 0x001f0000ff0000ffU;
    bits = (bits | bits << 8) & 0x100f00f00f00f00fU;
    bits = (bits | bits << 4) & 0x10c30c30c30c30c3U;
    return (bits | bits << 2) & 0x1249249249249249U;
}

static uint64_t squeeze(uint64_t bits) {
    bits &= 0x1249249249249249U;
    bits = (bits | bits >> 2) & 0x10c30c30c30c30c3U;
    bits = (bits | bits >> 4) & 0x100f00f00f00f00fU;
    bits = (bits | bits >> 8) & 0x001f0000ff0000ffU;
    bits = (bits | bits >> 16) & 0x001f00000000ffffU;
    return (bits | bits >> 32) & 0x1fffff;
}

static Entry make_entry(SvoDot dot, size_t index, SvoStepRole role) {
    Entry entry = {.key.low = index, .state = dot.state, .role = (uint16_t)role};
    for (int axis = 0; axis < 3; axis++) {
        uint32_t position = svo_distance(CORE_WORLD_MIN, dot.cell.at[axis]);
        entry.key.high |= spread(position >> LOW_LEVELS) << axis;
        entry.key.low |= spread(position % (1U << LOW_LEVELS)) << (INDEX_BITS + axis);
    }
    return entry;
}

static CoreCell cell_of(const Entry *entry) {
    CoreCell cell;
    for (int axis = 0; axis < 3; axis++)
        cell.at[axis] = CORE_WORLD_MIN + (int32_t)(squeeze(entry->key.high >> axis) << LOW_LEVELS |
                                                   squeeze(entry->key.low >> (INDEX_BITS + axis)));
    return cell;
}

static size_t index_of(const Entry *entry) { return (uint32_t)entry->key.low; }

static bool is_before(const Key *a, const Key *b) {
    return (a->high < b->high) | ((a->high == b->high) & (a->low < b->low));
}

// A merge sort, with no branch on the entries' order.
static void sort(Entry *entries, Entry *spare, size_t count) {
    Entry *from = entries, *to = spare;
    for (size_t width = 1; width < count; width *= 2) {
        for (size_t start = 0; start < count; start += 2 * width) {
            size_t middle = start + width < count ? start + width : count;
            size_t end = middle + width < count ? middle + width : count;
            size_t left = start, right = middle, next = start;
            while (left < middle && right < end) {
                size_t takes_right = is_before(&from[right].key, &from[left].key);
                to[next++] = from[left + takes_right * (right - left)];
                right += takes_right;
                left += 1 - takes_right;
            }
            while (left < middle) to[next++] = from[left++];
            while (right < end) to[next++] = from[right++];
        }
        Entry *sorted = to;
        to = from;
        from = sorted;
    }
    if (from != entries) memcpy(entries, from, count * sizeof *entries);
}

static size_t bytes_for(size_t run_length) {
    return sizeof(SvoBatchWork) + 2 * run_length * sizeof(Entry) +
           2 * run_length / SHORTEST_WINDOW * (sizeof(Run) + sizeof(Head));
}

static bool start_work(SvoBatch *batch) {
    size_t length = LONGEST_RUN;
    while (length > SHORTEST_RUN && bytes_for(length) > batch->budget) length /= 2;
    SvoBatchWork *work = batch->work = calloc(1, sizeof *work);
    if (!work) return false;
    work->run_length = length;
    work->most_runs = 2 * length / SHORTEST_WINDOW;
    work->entries = malloc(2 * length * sizeof *work->entries);
    work->runs = malloc(work->most_runs * sizeof *work->runs);
    work->heap = malloc(work->most_runs * sizeof *work->heap);
    if (!work->entries || !work->runs || !work->heap) svo_batch_free(batch);
    return batch->work;
}

void svo_batch_free(SvoBatch *batch) {
    if (!batch->work) return;
    svo_spill_close(&batch->work->spill);
    free(batch->work->entries);
    free(batch->work->runs);
    free(batch->work->heap);
    free(batch->work);
    *batch = (SvoBatch){.budget = batch->budget};
}

size_t svo_batch_bytes(const SvoBatch *batch) {
    return batch->work ? bytes_for(batch->work->run_length) : 0;
}

void svo_batch_forget_steps(SvoBatch *batch) {
    batch->steps = 0;
    if (batch->work) batch->work->forgotten = batch->work->count;
}

bool svo_batch_has_room(const SvoBatch *batch) {
    const SvoBatchWork *work = batch->work;
    return !work || (!work->is_closed && work->count < work->most_runs * work->run_length);
}

static bool write_entries(SvoBatchWork *work, const Entry *entries, size_t start, size_t end,
                          CoreError *error) {
    return svo_spill_write(&work->spill, start * sizeof *entries, entries,
                           (end - start) * sizeof *entries, error);
}

static bool read_entries(const SvoBatchWork *work, Entry *entries, size_t start, size_t end,
                         CoreError *error) {
    return svo_spill_read(&work->spill, start * sizeof *entries, entries,
                          (end - start) * sizeof *entries, error);
}

static void sort_run(SvoBatchWork *work) {
    sort(work->entries, work->entries + work->run_length, work->count - work->spilled);
}

static bool spill_run(SvoBatchWork *work, CoreError *error) {
    sort_run(work);
    if (!write_entries(work, work->entries, work->spilled, work->count, error)) return false;
    work->spilled = work->count;
    return true;
}

bool svo_batch_add(SvoBatch *batch, SvoDot dot, SvoStepRole role, CoreError *error) {
    if (!batch->work && !start_work(batch)) return core_fail_out_of_memory(error);
    SvoBatchWork *work = batch->work;
    if (work->count - work->spilled == work->run_length && !spill_run(work, error)) return false;
    work->entries[work->count - work->spilled] = make_entry(dot, work->count, role);
    work->count++;
    batch->steps += role == SVO_NEW_STEP;
    return true;
}

bool svo_batch_peek(const SvoBatch *batch, SvoDot *dot) {
    const SvoBatchWork *work = batch->work;
    if (!batch->steps || work->is_closed || work->count == work->spilled) return false;
    const Entry *last = &work->entries[work->count - work->spilled - 1];
    *dot = (SvoDot){cell_of(last), last->state};
    return last->role == SVO_NEW_STEP && index_of(last) == work->count - 1;
}

void svo_batch_drop(SvoBatch *batch) {
    batch->steps--;
    if (--batch->work->count == 0) svo_batch_free(batch);
}

static size_t end_of_run(const SvoBatchWork *work, size_t start) {
    return start + work->run_length < work->count ? start + work->run_length : work->count;
}

static Entry *next_entry(const Run *run) { return &run->window[run->next - run->start]; }

// Puts a run in a vacant place of the heap, or as far below it as it belongs.
static void sift_down(SvoBatchWork *work, size_t place, Run *run) {
    Head *heap = work->heap, moving = {next_entry(run)->key, run};
    __builtin_prefetch(next_entry(run) + 1);
    for (size_t child = 2 * place + 1; child < work->run_count; child = 2 * place + 1) {
        if (child + 1 < work->run_count) child += is_before(&heap[child + 1].key, &heap[child].key);
        if (is_before(&moving.key, &heap[child].key)) break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = moving;
}

// Moves the window on, having saved the old states that it gathered.
static bool slide(SvoBatchWork *work, Run *run, CoreError *error) {
    if (!write_entries(work, run->window, run->start, run->end, error)) return false;
    run->start = run->end;
    size_t end = run->end + work->window_length;
    if (end > run->run_end) end = run->run_end;
    if (!read_entries(work, run->window, run->start, end, error)) return false;
    run->end = end;
    return true;
}

static bool start_painting(SvoBatchWork *work, CoreError *error) {
    work->run_count = (work->count + work->run_length - 1) / work->run_length;
    if (!work->spilled) {
        sort_run(work);
        work->runs[0] = (Run){work->entries, .end = work->count, .run_end = work->count};
        sift_down(work, 0, &work->runs[0]);
        return true;
    }
    if (work->spilled < work->count && !spill_run(work, error)) return false;
    work->window_length = 2 * work->run_length / work->run_count;
    for (size_t i = work->run_count; i-- > 0;) {
        size_t start = i * work->run_length;
        work->runs[i] = (Run){work->entries + i * work->window_length, start, start, start,
                              end_of_run(work, start)};
        if (!slide(work, &work->runs[i], error)) return false;
        sift_down(work, i, &work->runs[i]);
    }
    return true;
}

static bool paint_runs(SvoBatchWork *work, const SvoPainter *painter) {
    while (work->run_count) {
        Run *run = work->heap[0].run;
        if (run->next < run->end) {
            Entry *entry = next_entry(run);
            if (!svo_paint_swap(painter, cell_of(entry), &entry->state)) return false;
            run->next++;
        }
        if (run->next == run->end && work->spilled && !slide(work, run, painter->error))
            return false;
        if (run->next == run->run_end) run = work->heap[--work->run_count].run;
        if (work->run_count) sift_down(work, 0, run);
    }
    return true;
}

static bool journal_run(SvoBatch *batch, SvoJournal *journal, CoreError *error) {
    SvoBatchWork *work = batch->work;
    size_t start = work->journaled, end = end_of_run(work, start);
    if (work->spilled && !read_entries(work, work->entries, start, end, error)) return false;
    Entry *arrivals = work->entries + work->run_length;
    for (size_t i = 0; i < end - start; i++)
        arrivals[index_of(&work->entries[i]) - start] = work->entries[i];
    SvoJournalSize before = journal->size;
    for (const Entry *entry = arrivals; entry < arrivals + (end - start); entry++) {
        if (entry->role == SVO_NO_STEP || index_of(entry) < work->forgotten) continue;
        journal->next_starts_step = entry->role == SVO_NEW_STEP;
        if (!svo_journal_push(journal, core_box_cube(cell_of(entry), 0), entry->state, error)) {
            svo_journal_truncate(journal, before);
            return false;
        }
    }
    batch->steps -= journal->size.steps - before.steps;
    work->journaled = end;
    return true;
}

bool svo_batch_drain(SvoBatch *batch, SvoLayer *layer, SvoJournal *journal, CoreError *error) {
    SvoBatchWork *work = batch->work;
    if (!work) return true;
    work->is_closed = true;
    if (!work->is_merging && !start_painting(work, error)) return false;
    work->is_merging = true;
    if (!paint_runs(work, &(SvoPainter){.layer = layer, .error = error})) return false;
    while (work->journaled < work->count)
        if (!journal_run(batch, journal, error)) return false;
    svo_batch_free(batch);
    return true;
}
