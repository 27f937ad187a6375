/* Reads switches, wakings, new tasks and markers. Damage is reported later, by the merge. */
#include "perfetto/ftrace/prescan.h"

#include "base/integer.h"
#include "os/workers.h"
#include "perfetto/ftrace/decoder.h"

enum {
	CLONE_THREAD = 0x10000,
	THREADS_MAX = 4,
	STEP = 256 << 10,  /* the bytes of input that are read at a time */
	TASK_BUNDLES = 128 /* the most that a thread scans at a time */
};

struct share {
	_Alignas(CACHE_LINE) struct names found;
	size_t count;
	struct bundle_entry entries[TASK_BUNDLES]; /* a copy, since the index moves as it grows */
};

struct prescan {
	struct dispatch *dispatch;
	struct bundles *bundles;
	size_t taken; /* entries */
	struct share shares[THREADS_MAX];
};

static const struct kind_set naming_kinds = {
	.has = { [KIND_PRINT] = true,
	         [KIND_SCHED_SWITCH] = true,
	         [KIND_SCHED_WAKEUP] = true,
	         [KIND_SCHED_WAKING] = true,
	         [KIND_SCHED_WAKEUP_NEW] = true,
	         [KIND_TASK_NEWTASK] = true,
	         [KIND_TASK_RENAME] = true },
};

static inline void
note_comm(struct names *names, const struct task *task, const struct cursor *cursor)
{
	if (task->tid > 0)
		names_claim_name(names, task->tid, CLAIM_NAME, task->comm, RANK_EVENT,
		                 &cursor->key);
}

static void
note_event(struct names *names, const struct cursor *cursor)
{
	struct event_fields fields;
	struct event e;
	struct span marker;
	uint64_t pid;

	if (!fields_read(&fields, cursor->event.fields))
		return;
	if (cursor->event.number == KIND_PRINT) {
		marker = field_text(&fields, PRINT_TEXT);
		if (span_take(&marker, SPAN("B|")) && take_decimal(&marker, &pid) && pid > 0 &&
		    pid <= INT64_MAX && cursor->event.tid > 0 && span_starts(marker, SPAN("|")))
			names_claim_id(names, cursor->event.tid, CLAIM_MARKER_PID, (int64_t)pid,
			               RANK_EVENT, &cursor->key);
		return;
	}
	if (!decode_tasks(&cursor->event, &fields, &e))
		return;
	if (e.kind == EVENT_SWITCH) {
		note_comm(names, &e.sched.prev, cursor);
		note_comm(names, &e.sched.next, cursor);
		return;
	}
	note_comm(names, &e.subject, cursor);
	if (e.kind == EVENT_NEW_TASK && e.subject.tid > 0)
		names_claim_id(names, e.subject.tid, CLAIM_PID,
		               field_number(&fields, NEWTASK_FLAGS) & CLONE_THREAD
		                   ? cursor->event.tid
		                   : e.subject.tid,
		               RANK_NEW_TASK, &cursor->key);
}

static bool
take_bundles(void *context, size_t worker)
{
	struct prescan *prescan = context;
	struct bundles *bundles = prescan->bundles;
	struct share *share = &prescan->shares[worker];

	while (prescan->taken == bundles->count && dispatch_read(prescan->dispatch, STEP))
		continue;
	bundles_flush(bundles);
	for (share->count = 0; share->count < TASK_BUNDLES && prescan->taken < bundles->count;)
		share->entries[share->count++] = bundles->entries[prescan->taken++];
	return share->count > 0;
}

static void
scan_bundles(void *context, size_t worker)
{
	struct prescan *prescan = context;
	struct share *share = &prescan->shares[worker];

	for (size_t i = 0; i < share->count; i++) {
		struct bundle bundle;

		bundle_open(&bundle, prescan->bundles, &share->entries[i]);
		for (struct cursor *c = bundle.cursors; c < bundle.cursors + CURSORS; c++) {
			while (cursor_advance(c, &naming_kinds)) {
				c->key.ts_ns = (int64_t)c->ns;
				if (c->kind == CURSOR_EVENTS)
					note_event(&share->found, c);
				else
					note_comm(&share->found, &c->event.task, c);
			}
		}
		bundle_release(&bundle);
	}
}

void
prescan_names(struct dispatch *dispatch, struct bundles *bundles, struct names *names)
{
	struct prescan prescan = { dispatch, .bundles = bundles };
	size_t threads = size_min(workers_count(), THREADS_MAX);

	workers_run(&(struct workers_job) { take_bundles, scan_bundles, &prescan }, threads);
	for (size_t i = 0; i < threads; i++) {
		names_merge(names, &prescan.shares[i].found);
		names_release(&prescan.shares[i].found);
	}
}
