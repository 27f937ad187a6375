/*
 * What the fuzz targets share. A target defines fuzz_one(). Its output and messages are thrown
 * away, and a fatal error just ends that one input.
 */
#ifndef HARNESS_H
#define HARNESS_H

#include "input/stream.h"
#include "tsv/schema.h"

/* `choice` is made from the input's length, for picking a table or options. */
void fuzz_one(struct span input, unsigned choice);

/* A stream of the bytes, which arrive in pieces so that the edges of the buffer get tried. */
struct stream *fuzz_stream(struct span bytes);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

const struct table *fuzz_table(const struct table *const *all, unsigned choice);

#endif
