/* Tells files apart by their first bytes, to unpack them or to say what reads them. */
#ifndef MAGIC_H
#define MAGIC_H

#include "input/stream.h"

enum packing {
	PACKING_NONE,
	PACKING_BZIP2,
	PACKING_XZ,
	PACKING_ZSTD,
	PACKING_ZIP,
	PACKING_TAR
};

enum {
	TAR_BLOCK = 512,
	PROFILE_SNIFF = 20
};

/* Consumes nothing. */
enum packing magic_packing(struct stream *s);

bool magic_is_ascii(struct span head);           /* text, that is */
bool magic_is_skippable_frame(struct span head); /* of zstd */
bool magic_is_tar_header(struct span head);      /* of TAR_BLOCK bytes, with a sound checksum */
bool magic_is_kernel_profile(struct span head);  /* by up to PROFILE_SNIFF bytes */

/*
 * What a file with this start is and what to do with it, such as "a Callgrind profile; read it
 * with calltree2tsv". NULL if it is nothing that we know.
 */
const char *magic_describe(struct span head);

/* The same for the next n bytes of a stream, and for more only if those leave a doubt. */
const char *magic_describe_stream(struct stream *s, size_t n);

#endif
