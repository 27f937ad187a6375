/*
 * The byte scans that vector instructions speed up. None reads outside the bytes that it is given.
 * `scan` is the best set that this processor runs, or the one that TRACETSV_SIMD names.
 */
#ifndef SCAN_H
#define SCAN_H

#include "base/span.h"

enum {
	SCAN_WINDOW = 8192, /* a good length for one call of positions() */
	SCAN_SPARE = 16     /* entries that positions() may spoil after its last */
};

struct scanner {
	const char *name;

	/* Stores base + i for each p[i] that is a or b, and returns how many. */
	size_t (*positions)(const char *p, size_t n, char a, char b, uint32_t base, uint32_t *out);

	size_t (*count)(const char *p, size_t n, char c);

	/*
	 * Copies up to the first byte that is not printable ASCII, or is one of \ , ; and returns
	 * how many. May spoil the rest of to[0..n).
	 */
	size_t (*copy_plain)(char *to, const char *p, size_t n);

	/*
	 * Stores a bit for each byte, lowest first, that is set for a quote, a backslash or a
	 * control character below the blank: where the plain run of a JSON string stops. Spoils the
	 * rest of the last byte.
	 */
	void (*string_stops)(const char *p, size_t n, unsigned char *bits);
};

extern struct scanner scan;
extern const struct scanner scan_portable;

/* The vector sets that this processor runs, best first. NULL past the last. */
const struct scanner *scan_vector(size_t index);

/* The value of TRACETSV_SIMD if it names no set that this processor runs, and otherwise NULL. */
const char *scan_unavailable(void);

#endif
