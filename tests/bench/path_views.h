// The models on which the path tracer is timed.
#ifndef TESTS_BENCH_PATH_VIEWS_H
#define TESTS_BENCH_PATH_VIEWS_H
#include "tests/bench/bench.h"

// For each of them, and for the view on the command line.
bool bench_print_path_table(const char *heading, BenchRowPrinter *print_rows,
                            const BenchOptions *options, CoreError *error);
#endif
