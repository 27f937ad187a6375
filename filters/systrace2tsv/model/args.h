/*
 * The arguments of an event or a slice: a flat list of keys, such as a.b[0], and their values.
 * Both may hold any byte, so each has its length before it. An empty span is an empty list.
 */
#ifndef ARGS_H
#define ARGS_H

#include "base/buffer.h"

struct arg {
	struct span key, value;
};

/* Each makes a key into that of something inside its value: a.b of a, and a[0] of a. */
void args_enter_member(struct buffer *key, struct span name);
void args_enter_element(struct buffer *key, uint64_t index);

void args_add(struct buffer *args, struct span key, struct span value);

/* Removes the first. False if there is none. */
bool args_next(struct span *args, struct arg *arg);

/* The value of the last with that key. */
bool args_find(struct span args, struct span key, struct span *value);

/* Appends those of a begin and then those of its end, which replace equal keys. */
void args_merge(struct buffer *to, struct span begin, struct span end);

/* Appends them as people read them: key=value, with blanks between. */
void args_print(struct buffer *to, struct span args);

#endif
