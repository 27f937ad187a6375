/* The kinds of ftrace event: those of kinds.def, and those that a trace describes itself. */
#ifndef KINDS_H
#define KINDS_H

#include "base/idmap.h"
#include "input/protobuf.h"

/* The numbers of the kinds that the code treats specially. */
enum {
	KIND_PRINT = 3,
	KIND_SCHED_SWITCH = 4,
	KIND_SCHED_WAKEUP = 17,
	KIND_SCHED_BLOCKED_REASON = 18,
	KIND_SCHED_WAKING = 20,
	KIND_SCHED_WAKEUP_NEW = 114,
	KIND_TASK_NEWTASK = 235,
	KIND_TASK_RENAME = 236,
	KIND_GENERIC = 327, /* has its name and its keys in each event */
	KIND_ZERO = 331,
	KIND_FUNCGRAPH_ENTRY = 437,
	KIND_FUNCGRAPH_EXIT = 438,
	KIND_PANEL_WRITE_GENERIC = 490,
	LISTED_KINDS = 1024 /* above any number in kinds.def */
};

enum {
	KEY_SLACK = 16 /* kinds.c pads the listed keys, and the arena those of a trace */
};

enum field_type {
	TYPE_INT32,
	TYPE_INT64,
	TYPE_UINT32,
	TYPE_UINT64,
	TYPE_STRING,
	TYPE_LIST /* a repeated uint64 */
};

enum field_show {
	SHOW_PLAIN,
	SHOW_NOTHING,
	SHOW_HEX,
	SHOW_BARE_HEX,
	SHOW_THREE_DIGITS,
	SHOW_STATE,
	SHOW_IRQ_RESULT,
	SHOW_SOFTIRQ,
	SHOW_SYMBOL
};

struct kind_field {
	uint32_t number;
	struct span key; /* followed by KEY_SLACK readable bytes */
	enum field_type type;
	enum field_show show;
};

struct kind {
	struct span name; /* empty if it is not known */
	const struct kind_field *fields;
	size_t field_count;
	bool is_driver_marker;
};

struct kinds {
	struct kind listed[LISTED_KINDS];
	struct idmap numbers; /* its ids index `described` */
	struct kind *described;
	size_t capacity;
	struct arena memory; /* the names and fields of the described kinds */
};

/* A flag for each kind. All numbers from LISTED_KINDS up share the last flag. */
struct kind_set {
	bool has[LISTED_KINDS + 1];
};

void kinds_init(struct kinds *kinds);

/* Adds the kind that a GenericEventDescriptor describes. */
void kinds_describe(struct kinds *kinds, struct wire descriptor);

/* An unknown number gives a kind with no name. The result is valid until a kind is added. */
const struct kind *kinds_find(const struct kinds *kinds, uint64_t number);

void kinds_release(struct kinds *kinds);

static inline bool
kind_set_has(const struct kind_set *set, uint64_t number)
{
	return set->has[number < LISTED_KINDS ? number : LISTED_KINDS];
}

#endif
