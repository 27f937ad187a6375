/* The markers that drivers write as the fields of an ftrace event. */
#ifndef DRIVER_H
#define DRIVER_H

#include "base/buffer.h"
#include "perfetto/ftrace/fields.h"
#include "perfetto/ftrace/kinds.h"

/* The numbers of the fields that make a marker in one kind of event. 0 stands for none. */
struct driver_keys {
	uint32_t flag, type, begin, pid, name, old_name, value;
	uint64_t numbers, texts; /* a bit for each field of the kind, by its type */
};

struct driver_keys driver_find_keys(const struct kind *kind);

/* Appends the marker as text, such as B|1|name. False if this event is no valid marker. */
bool driver_print_marker(struct buffer *to, const struct driver_keys *keys,
                         const struct event_fields *fields);

#endif
