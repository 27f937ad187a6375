/*
 * The wire format of protocol buffers, read in place. A message is a series of fields, each after
 * a key that holds its number and its type. A switch on the whole key therefore skips a field that
 * has a known number but the wrong type.
 *
 * Eight bytes after a message must be readable, as they are in a stream or a buffer.
 */
#ifndef PROTOBUF_H
#define PROTOBUF_H

#include "base/span.h"

enum wire_type {
	WIRE_VARINT = 0,
	WIRE_FIXED64 = 1,
	WIRE_BYTES = 2, /* a string, a message or a packed list */
	WIRE_FIXED32 = 5
};

enum {
	VARINT_MAX = 10, /* bytes */
	PROTOBUF_DEPTH_LIMIT = 64
};

/* Keys. */
#define VARINT(number) ((number) << 3 | WIRE_VARINT)
#define FIXED64(number) ((number) << 3 | WIRE_FIXED64)
#define BYTES(number) ((number) << 3 | WIRE_BYTES)
#define FIXED32(number) ((number) << 3 | WIRE_FIXED32)

/* What is left of a message, or of a list of varints. */
struct wire {
	const char *p, *end;
	bool *damaged; /* set when invalid data ends the message; shared with inner messages */
};

struct wire_field {
	uint64_t key;
	uint64_t value;    /* of a number */
	struct span bytes; /* of WIRE_BYTES; a number's own bytes are a list of one */
};

/* The length of the varint at p, or 0 if it has more than VARINT_MAX or n bytes. */
size_t wire_long_varint(const char *p, size_t n, uint64_t *value);

double wire_double(const struct wire_field *field);
float wire_float(const struct wire_field *field);

static inline struct wire
wire_open(struct span message, bool *damaged)
{
	return (struct wire) { message.p, message.n ? message.p + message.n : message.p, damaged };
}

/* The message that a field holds, or its numbers, whether they are packed or not. */
static inline struct wire
wire_inside(const struct wire *outer, const struct wire_field *field)
{
	return wire_open(field->bytes, outer->damaged);
}

static inline bool
wire_fail(struct wire *w)
{
	*w->damaged = true;
	w->p = w->end;
	return false;
}

/* Takes a varint with no branch and no check of the end. False if it has more than eight bytes. */
static ALWAYS_INLINE bool
wire_short_varint(const char **p, uint64_t *value)
{
	uint64_t bits = load_le64(*p), last = ~bits & UINT64_C(0x8080808080808080);

	*p += (unsigned)__builtin_ctzll(last | UINT64_C(1) << 63) / 8 + 1;
	bits &= (last ^ (last - 1)) & UINT64_C(0x7f7f7f7f7f7f7f7f);
	bits -= (bits & UINT64_C(0x7f007f007f007f00)) >> 1;
	bits = (bits & UINT64_C(0x00003fff00003fff)) | (bits & UINT64_C(0x3fff00003fff0000)) >> 2;
	*value = (bits & UINT32_MAX) | (bits >> 32) << 28;
	return last != 0;
}

/* False at the end. */
static ALWAYS_INLINE bool
wire_varint(struct wire *w, uint64_t *value)
{
	const char *after = w->p;
	size_t length;

	if (w->p == w->end)
		return false;
	if (!(*w->p & 0x80)) {
		*value = (unsigned char)*w->p++;
		return true;
	}
	if (wire_short_varint(&after, value)) {
		length = (size_t)(after - w->p);
	} else {
		uint64_t wide = 0; /* so that the caller's variable may stay in a register */

		length = wire_long_varint(w->p, (size_t)(w->end - w->p), &wide);
		*value = wide;
	}
	if (length - 1 >= (size_t)(w->end - w->p))
		return wire_fail(w);
	w->p += length;
	return true;
}

/* Takes a size below 128, also if it is padded to four bytes as Perfetto's writers do. */
static ALWAYS_INLINE bool
wire_short_size(const char **p, size_t *size)
{
	uint32_t bits = load_le32(*p);

	*size = bits & 0x7f;
	if (bits - *size == 0x808080)
		*p += 4;
	else if (bits & 0x80)
		return false;
	else
		*p += 1;
	return true;
}

/*
 * Takes the next field if it has this key of one byte, and is short and intact. Otherwise the
 * caller uses wire_next(). For ftrace events, this saves 10% of the time of the table sched.
 */
static ALWAYS_INLINE bool
wire_take_short(struct wire *w, char key, struct span *bytes)
{
	const char *p = w->p + 1;
	size_t size;

	if (w->p == w->end || *w->p != key || !wire_short_size(&p, &size) ||
	    (ptrdiff_t)size > w->end - p)
		return false;
	*bytes = (struct span) { p, size };
	w->p = p + size;
	return true;
}

/* False at the end. */
static ALWAYS_INLINE bool
wire_next(struct wire *w, struct wire_field *field)
{
	const char *start;
	uint64_t size;

	if (!wire_varint(w, &field->key))
		return false;
	if (field->key < VARINT(1))
		return wire_fail(w);
	start = w->p;
	if ((field->key & 7) == WIRE_VARINT) {
		if (!wire_varint(w, &field->value))
			return wire_fail(w);
		field->bytes = span_between(start, w->p);
		return true;
	}
	if ((field->key & 7) == WIRE_BYTES) {
		if (!wire_varint(w, &size))
			return wire_fail(w);
		field->value = size;
	} else if ((field->key & 3) == WIRE_FIXED64) { /* or WIRE_FIXED32 */
		size = (field->key & 7) == WIRE_FIXED64 ? 8 : 4;
		field->value = size == 8 ? load_le64(start) : load_le32(start);
	} else {
		return wire_fail(w);
	}
	if (size > (uint64_t)(w->end - w->p))
		return wire_fail(w);
	field->bytes = (struct span) { w->p, (size_t)size };
	w->p += size;
	return true;
}

/* The last field with this key, which is the one that counts. All zero if there is none. */
struct wire_field wire_find(struct wire message, uint64_t key);

/* A negative int32 may be written in 5 bytes or in 10. */
static inline int32_t
wire_int32(uint64_t value)
{
	return (int32_t)(uint32_t)value;
}

#endif
