/* The output of atrace, and plain trace text, to either of which more may have been appended. */
#ifndef ATRACE_H
#define ATRACE_H

#include "container/source.h"

void atrace_read(struct source_context *source, struct stream *s);
void atrace_read_text(struct source_context *source, struct stream *s);

#endif
