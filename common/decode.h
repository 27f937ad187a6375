/* Decoders that every program has. Unless it says otherwise, none closes the stream that it reads.
 */
#ifndef DECODE_H
#define DECODE_H

#include "stream.h"

bool at_gzip(struct stream *s);
bool at_zlib(struct stream *s);

/* Inflates gzip members, or one zlib stream. */
struct stream *decode_deflate(struct stream *from);

/* Reads `from` on another thread, and closes it. Returns `from` itself if that would not pay. */
struct stream *decode_ahead(struct stream *from);

/*
 * Returns UTF-8 with no byte-order mark: `from` itself, or a decoder of UTF-16 or UTF-32 that
 * closes it.
 */
struct stream *decode_unicode(struct stream *from);

/* Replaces each `ending`, of one to three bytes, by LF. */
struct stream *decode_line_ends(struct stream *from, struct span ending);

/* Counts one more container round s. At the limit, s gets a fault. */
struct stream *stream_nested(struct stream *s);

#endif
