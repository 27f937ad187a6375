/* The base64 in a script element, as a stream. */
#ifndef BASE64_H
#define BASE64_H

#include "input/stream.h"

/* Decodes up to the next '<'. */
struct stream *decode_base64(struct stream *from);

#endif
