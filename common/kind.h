/* Tells files apart by their first bytes, to unpack them or to say what reads them. */
#ifndef KIND_H
#define KIND_H

#include "stream.h"

enum packing {
	PACKING_NONE,
	PACKING_BZIP2,
	PACKING_XZ,
	PACKING_ZSTD,
	PACKING_ZIP,
	PACKING_TAR
};

/* Consumes nothing. */
enum packing kind_packing(struct stream *s);

/*
 * What a file with this start is and what to do with it, such as "a Callgrind profile; read it
 * with calltree2tsv". NULL if it is nothing that we know.
 */
const char *kind_describe(struct span head);

#endif
