/* What libarchive unpacks for the converters. */
#ifndef UNPACK_H
#define UNPACK_H

#include "kind.h"

/* A decoder of bzip2, xz or zstd. It does not close the stream that it reads. */
struct stream *unpack_compressed(struct stream *from, enum packing packing);

/*
 * Calls visit for each regular file of a tar or zip archive. The member's stream is named
 * "archive!path", and visit must close it.
 */
void unpack_members(struct stream *from, enum packing packing,
                    void (*visit)(void *context, struct stream *member, const char *path),
                    void *context);

#endif
