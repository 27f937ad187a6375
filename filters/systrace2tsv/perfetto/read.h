/* Perfetto's protobuf traces. */
#ifndef PERFETTO_READ_H
#define PERFETTO_READ_H

#include "input/stream.h"
#include "model/trace.h"

bool perfetto_starts(struct stream *s);
void perfetto_read(struct trace *trace, struct stream *s);

#endif
