/* The texts of all slices on a track are kept in one buffer, outermost first. */
#include "model/track.h"

#include "model/args.h"
#include "tsv/stack.h"

enum {
	RETURNED_KEPT = 256, /* the latest calls of one level that are remembered singly */
	TEXT_KEPT = 2048     /* an empty track frees a larger buffer */
};

typedef void slice_callback(struct trace *trace, const struct slice *slice);

/* Returns the table's function for this kind of slice, or NULL if such slices are only counted. */
static slice_callback *
callback(const struct track_sink *sink, bool async)
{
	return async ? sink->context.request->ops->async : sink->context.request->ops->slice;
}

/* Sets the fields one by one, which takes a third of the time of clearing the struct. */
static inline void
start_slice(struct slice *s, struct thread *thread, const struct event *e, enum slice_status status)
{
	s->thread = thread;
	s->pid = e->mark.pid;
	s->status = status;
	s->ts_ns = s->root_ts_ns = e->ts_ns;
	s->line = e->line;
	s->name = e->mark.name;
	s->category = e->mark.category;
	s->track = e->mark.track;
	s->cookie = e->mark.cookie;
	s->args = e->args;
	s->stack = SPAN("");
	s->is_total = e->mark.is_total;
	s->has_dur = s->has_cpu = s->has_time_off = false;
	s->dur_ns = s->inner_ns = s->inner_cpu_ns = 0;
	s->cpu_ns = 0;
	s->phase = (struct phase) { 0 };
}

static void
check_limits(struct track_sink *sink, const struct track *track, const struct event *e)
{
	bool too_deep = track->depth > DEPTH_LIMIT;

	if (!too_deep && (sink->open_text + sink->abandoned_text.total < OPEN_TEXT_LIMIT ||
	                  *sink->context.stopped))
		return;
	diag_error((struct place) { sink->context.name, e->line },
	           "%s %s; their ends are missing, as -t marks or -t events will show",
	           QUOTE(e->mark.name),
	           too_deep ? "is inside more than the limit of 65,536 open slices"
	                    : "takes the text of the open slices past the limit of 256 MiB");
	*sink->context.stopped = true;
}

static inline void
keep_for_table(struct track_sink *sink, struct track *track, struct track_entry *entry,
               const struct event *e)
{
	struct span *texts[] = TEXTS_OF(&entry->slice);

#pragma GCC unroll 5
	for (size_t i = 0; i < COUNT_OF(texts); i++)
		buffer_add(&track->text, *texts[i]);
	if (!entry->async && context_needs(&sink->context, NEED_PHASES))
		sink->context.request->ops->begin(sink->context.trace, &entry->slice,
		                                  track->depth > 1 ? &entry[-1].slice : NULL);
	sink->open_text += track->text.n - entry->text_start;
	check_limits(sink, track, e);
}

struct track_entry *
track_push(struct track_sink *sink, struct track *track, struct thread *thread,
           const struct event *e, int64_t end_ns)
{
	struct track_entry *entry, *parent;

	GROW(track->entries, track->capacity, track->depth + 1);
	entry = &track->entries[track->depth];
	parent = track->depth ? entry - 1 : NULL;
	start_slice(&entry->slice, thread, e, SLICE_OPEN);
	entry->slice.depth = track->depth++;
	entry->slice.root_ts_ns = track->entries[0].slice.ts_ns;
	entry->text_start = track->text.n;
	entry->async = is_async(e->mark.track_kind);
	entry->wanted = callback(sink, entry->async) != NULL;
	entry->complete = e->kind == EVENT_COMPLETE;
	entry->level = e->mark.level;
	entry->serial = ++sink->serial;
	entry->cpu_clock_ns = e->mark.cpu_clock_ns;
	entry->limit_ns = parent && parent->limit_ns < end_ns ? parent->limit_ns : end_ns;
	entry->covered_ns = e->ts_ns;
	entry->begin_depth = !entry->complete ? track->depth : parent ? parent->begin_depth : 0;
	sink->open_in_map += track != &thread->track;
	if (entry->wanted)
		keep_for_table(sink, track, entry, e);
	return entry;
}

/* The arguments of the innermost slice are the last text in the buffer. */
void
track_add_args(struct track_sink *sink, struct track *track, struct span more)
{
	struct span *args = &track_top(track)->slice.args;
	struct buffer *merged = &sink->args;

	merged->n = 0;
	args_merge(merged, span_from(buffer_span(&track->text), track->text.n - args->n), more);
	track->text.n -= args->n;
	sink->open_text += merged->n - args->n;
	buffer_add(&track->text, buffer_span(merged));
	args->n = merged->n;
}

static void
join_stack(struct buffer *stack, const struct track *track, struct track_entry *entry)
{
	stack->n = 0;
	for (const struct track_entry *outer = track->entries; outer <= entry; outer++)
		stack_add(stack, outer->slice.depth,
		          span_head(span_from(buffer_span(&track->text), outer->text_start),
		                    outer->slice.name.n));
	entry->slice.stack = buffer_span(stack);
}

static inline struct slice *
with_text(struct track_sink *sink, const struct track *track, struct track_entry *entry)
{
	track_find_texts(track, entry);
	if (context_needs(&sink->context, NEED_STACK))
		join_stack(&sink->stack, track, entry);
	return &entry->slice;
}

void
track_deliver(struct track_sink *sink, const struct track *track, struct track_entry *entry)
{
	callback(sink, entry->async)(sink->context.trace, with_text(sink, track, entry));
}

void
track_deliver_instant(struct track_sink *sink, struct thread *thread, const struct event *e)
{
	if (callback(sink, true)) {
		struct slice instant = { 0 };

		start_slice(&instant, thread, e, SLICE_INSTANT);
		callback(sink, true)(sink->context.trace, &instant);
	}
}

void
track_pop(struct track_sink *sink, struct track *track)
{
	const struct track_entry *entry = track_top(track);

	sink->open_in_map -= track != &entry->slice.thread->track;
	sink->open_text -= track->text.n - entry->text_start;
	track->text.n = entry->text_start;
	if (--track->depth == 0 && track->text.room > TEXT_KEPT)
		buffer_release(&track->text);
}

/* Returns the time to take off the parent's self time. Overlapping children count only once. */
static uint64_t
share_of_parent(struct track_entry *parent, const struct track_entry *entry)
{
	int64_t from_ns = later(entry->slice.ts_ns, parent->covered_ns);

	if (!entry->complete)
		return entry->slice.dur_ns;
	parent->covered_ns = later(parent->covered_ns, entry->limit_ns);
	return elapsed(from_ns, entry->limit_ns);
}

void
track_close(struct track_sink *sink, struct track *track)
{
	struct track_entry *entry = track_top(track);

	if (entry->slice.status == SLICE_CLOSED)
		sink_counts(sink, entry->async)->closed++;
	else
		sink_counts(sink, entry->async)->open++;
	if (entry->wanted)
		track_deliver(sink, track, entry);
	if (track->depth > 1) {
		entry[-1].slice.inner_ns += share_of_parent(&entry[-1], entry);
		entry[-1].slice.inner_cpu_ns += (uint64_t)later(entry->slice.cpu_ns, 0);
	}
	track_pop(sink, track);
}

void
track_abandon(struct track_sink *sink, struct track *track)
{
	struct track_entry *entry = track_top(track);

	sink_counts(sink, entry->async)->open++;
	if (entry->wanted) {
		struct span *texts[] = TEXTS_OF(&entry->slice);
		struct slice *s = with_text(sink, track, entry);

		for (size_t i = 0; i < COUNT_OF(texts); i++)
			*texts[i] = arena_copy(&sink->abandoned_text, *texts[i]);
		s->stack = arena_copy(&sink->abandoned_text, s->stack);
		GROW(sink->abandoned, sink->abandoned_capacity, sink->abandoned_count + 1);
		sink->abandoned[sink->abandoned_count++] = *entry;
	}
	track_pop(sink, track);
}

void
track_leave(struct track_sink *sink, struct track *track)
{
	if (track_top(track)->slice.status == SLICE_CLOSED)
		track_close(sink, track);
	else
		track_abandon(sink, track);
}

/* The outermost calls have no caller to take them, so the older ones of a long run are added up. */
void
track_note_return(struct track_sink *sink, struct track *track, uint32_t level,
                  const struct slice *s)
{
	size_t count = track->returned_count;

	sink->open_in_map += !track->returned_capacity; /* the track stays in its map */
	if (count >= 2 * (size_t)RETURNED_KEPT &&
	    track->returned[count - 2 * (size_t)RETURNED_KEPT].level == level) {
		struct returned *recent = &track->returned[count - RETURNED_KEPT],
		                *sum = recent - RETURNED_KEPT;

		for (const struct returned *r = sum + 1; r < recent; r++)
			*sum = (struct returned) { level, r->middle_ns, sum->dur_ns + r->dur_ns };
		memmove(sum + 1, recent, RETURNED_KEPT * sizeof(*recent));
		count -= RETURNED_KEPT - 1;
	}
	GROW(track->returned, track->returned_capacity, count + 1);
	track->returned[count] =
	    (struct returned) { level,
		                s->ts_ns == NO_TIME ? NO_TIME
		                                    : (int64_t)((uint64_t)s->ts_ns + s->dur_ns / 2),
		                s->dur_ns };
	track->returned_count = count + 1;
}

/* Times in text are rounded, so a callee's middle decides whether it is inside. */
uint64_t
track_take_callees(struct track *track, uint32_t level, int64_t from_ns)
{
	uint64_t sum_ns = 0;

	while (track->returned_count && track->returned[track->returned_count - 1].level > level) {
		const struct returned *r = &track->returned[--track->returned_count];

		if (r->level == level + 1 && (r->middle_ns == NO_TIME || r->middle_ns >= from_ns))
			sum_ns += r->dur_ns;
	}
	return sum_ns;
}

void
track_release(struct track *track)
{
	free(track->returned);
	free(track->entries);
	buffer_release(&track->text);
	if (track->skipped)
		pending_release(track->skipped);
	free(track->skipped);
	*track = (struct track) { 0 };
}
