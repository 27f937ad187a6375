/*
 * Each track has a stack of frames. A frame that has begun waits for its end. A complete one knows
 * its end from the start, and closes when a later slice on its track shows that this has passed.
 */
#include "model/args.h"
#include "model/trace.h"
#include "tsv/stack.h"

#define NO_LIMIT INT64_MAX

enum {
	DEPTH_LIMIT = 65536,
	SPARE_KEYS = 1024
};

struct frame {
	struct slice slice; /* of its text only the lengths hold, since the buffer moves */
	size_t text_start;
	bool async, complete;
	uint32_t level;
	uint64_t skipped; /* the track's count when this began */

	/* At its begin. */
	int64_t cpu_clock_ns;
	struct time_off off;

	int64_t limit_ns;   /* its end, or that of a complete slice round it if that is earlier */
	int64_t covered_ns; /* where the complete slices inside it have got to */
};

typedef void slice_taker(struct trace *trace, const struct slice *slice);

/* NULL if such slices are only counted. */
static slice_taker *
taker(const struct trace *trace, bool async)
{
	return async ? trace->request->ops->async : trace->request->ops->slice;
}

static struct track_counts *
counts(struct trace *trace, bool async)
{
	return async ? &trace->tracks.async : &trace->tracks.on_threads;
}

static struct frame *
top(const struct track *track)
{
	return &track->frames[track->depth - 1];
}

static void
release_track(struct track *track)
{
	free(track->frames);
	buffer_release(&track->text);
	*track = (struct track) { 0 };
}

static struct span
key_of(struct tracks *tracks, const struct thread *thread, const struct mark *m)
{
	const uint64_t head[] = { m->track_kind, m->cookie.n,
		                  !is_async(m->track_kind) ? thread->index
		                  : m->global              ? UINT64_MAX
		                                           : (uint64_t)m->pid };

	buffer_set(&tracks->key, KEY_OF(head));
	buffer_add(&tracks->key, m->cookie);
	buffer_add(&tracks->key, m->scope);
	return buffer_span(&tracks->key);
}

/* Cookies seldom repeat, so empty tracks must go if memory is not to grow. */
static void
forget_empty(struct tracks *tracks)
{
	struct dict kept = { 0 };

	for (uint32_t id = 0; id < tracks->keys.count; id++) {
		struct track track = tracks->keyed[id];

		tracks->keyed[id] = (struct track) { 0 };
		if (track.depth || track.skipped)
			tracks->keyed[dict_add(&kept, tracks->keys.keys[id])] = track;
		else
			release_track(&track);
	}
	dict_release(&tracks->keys);
	tracks->keys = kept;
}

/* Valid until the next call. */
static struct track *
add_track(struct tracks *tracks, struct thread *thread, const struct mark *m)
{
	uint32_t id;

	if (m->track_kind == TRACK_THREAD)
		return &thread->track;
	if (tracks->keys.count > 2 * tracks->held + SPARE_KEYS)
		forget_empty(tracks);
	id = dict_add(&tracks->keys, key_of(tracks, thread, m));
	GROW(tracks->keyed, tracks->capacity, tracks->keys.count);
	return &tracks->keyed[id];
}

/* NULL if it is not known. */
static struct track *
find_track(struct tracks *tracks, struct thread *thread, const struct mark *m)
{
	uint32_t id;

	if (m->track_kind == TRACK_THREAD)
		return &thread->track;
	id = dict_find(&tracks->keys, key_of(tracks, thread, m));
	return id == NO_ID ? NULL : &tracks->keyed[id];
}

/* The text of a slice, in the order in which it lies in its track's buffer. */
#define TEXTS_OF(s)                                                                                \
	{                                                                                          \
		&(s)->name, &(s)->category, &(s)->track, &(s)->cookie, &(s)->args                  \
	}

static struct slice *
with_text(struct trace *trace, const struct track *track, struct frame *f)
{
	struct span *texts[] = TEXTS_OF(&f->slice);
	struct span rest = span_from(buffer_span(&track->text), f->text_start);
	struct buffer *stack = &trace->tracks.stack;

	for (size_t i = 0; i < COUNT_OF(texts); i++) {
		texts[i]->p = rest.p;
		rest = span_from(rest, texts[i]->n);
	}
	if (!needs(trace, NEED_STACK))
		return &f->slice;
	stack->n = 0;
	for (const struct frame *outer = track->frames; outer <= f; outer++)
		stack_add(stack, outer->slice.depth,
		          span_head(span_from(buffer_span(&track->text), outer->text_start),
		                    outer->slice.name.n));
	f->slice.stack = buffer_span(stack);
	return &f->slice;
}

static void
pop(struct trace *trace, struct track *track)
{
	const struct frame *f = top(track);

	trace->tracks.held -= track != &f->slice.thread->track;
	track->text.n = f->text_start;
	track->skipped = f->skipped;
	track->depth--;
}

/* Complete slices may overlap, and no instant of their parent is to be taken off twice. */
static uint64_t
share_of_parent(struct frame *parent, const struct frame *f)
{
	int64_t from_ns = later(f->slice.ts_ns, parent->covered_ns);

	if (!f->complete)
		return f->slice.dur_ns;
	parent->covered_ns = later(parent->covered_ns, f->limit_ns);
	return elapsed(from_ns, f->limit_ns);
}

/* The innermost slice has its times. */
static void
close_top(struct trace *trace, struct track *track)
{
	struct frame *f = top(track);
	slice_taker *take = taker(trace, f->async);

	if (f->slice.status == SLICE_CLOSED)
		counts(trace, f->async)->closed++;
	else
		counts(trace, f->async)->open++;
	if (take)
		take(trace, with_text(trace, track, f));
	if (track->depth > 1) {
		f[-1].slice.inner_ns += share_of_parent(&f[-1], f);
		f[-1].slice.inner_cpu_ns += (uint64_t)later(f->slice.cpu_ns, 0);
	}
	pop(trace, track);
}

/* The innermost slice stays open for good. */
static void
abandon_top(struct trace *trace, struct track *track)
{
	struct tracks *tracks = &trace->tracks;
	struct frame *f = top(track);

	counts(trace, f->async)->open++;
	if (taker(trace, f->async)) {
		struct slice s = *with_text(trace, track, f);
		struct span *texts[] = TEXTS_OF(&s);

		for (size_t i = 0; i < COUNT_OF(texts); i++)
			*texts[i] = arena_copy(&tracks->abandoned_text, *texts[i]);
		s.stack = arena_copy(&tracks->abandoned_text, s.stack);
		GROW(tracks->abandoned, tracks->abandoned_capacity, tracks->abandoned_count + 1);
		tracks->abandoned[tracks->abandoned_count++] = s;
	}
	pop(trace, track);
}

/* No end will come for the innermost slice. */
static void
leave_top(struct trace *trace, struct track *track)
{
	if (top(track)->slice.status == SLICE_CLOSED)
		close_top(trace, track);
	else
		abandon_top(trace, track);
}

/*
 * Leaves the slices that are not round one from ts_ns to end_ns. One that ends after its parent
 * stays a child if more of it lies inside, so that a rounding error at either edge does no harm.
 */
static void
find_parent(struct trace *trace, struct track *track, int64_t ts_ns, int64_t end_ns, bool async)
{
	bool overlaps = false;

	while (track->depth && top(track)->complete) {
		int64_t limit_ns = top(track)->limit_ns;

		if (limit_ns > ts_ns) {
			if (end_ns == NO_LIMIT || end_ns <= limit_ns)
				break;
			overlaps = true;
			if (elapsed(ts_ns, limit_ns) > elapsed(limit_ns, end_ns))
				break;
		}
		leave_top(trace, track);
	}
	counts(trace, async)->overlaps += overlaps;
}

/* Field by field, which takes a third of the time of clearing it all. */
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
	s->has_dur = s->has_cpu = s->has_time_off = false;
	s->dur_ns = s->inner_ns = s->inner_cpu_ns = 0;
	s->cpu_ns = 0;
	s->phase = (struct phase) { 0 };
}

static void
check_depth(struct trace *trace, const struct track *track, const struct event *e)
{
	if (track->depth <= DEPTH_LIMIT)
		return;
	diag_error((struct place) { trace->name, e->line },
	           "%s is inside more than the limit of 65,536 open slices; "
	           "their ends are missing, as -t marks or -t events will show",
	           QUOTE(e->mark.name));
	trace->stopped = true;
}

static struct frame *
push(struct trace *trace, struct track *track, struct thread *thread, const struct event *e,
     int64_t end_ns)
{
	struct frame *f, *parent;

	GROW(track->frames, track->capacity, track->depth + 1);
	f = &track->frames[track->depth];
	parent = track->depth ? f - 1 : NULL;
	start_slice(&f->slice, thread, e, SLICE_OPEN);
	f->slice.depth = track->depth++;
	f->slice.root_ts_ns = track->frames[0].slice.ts_ns;
	f->text_start = track->text.n;
	f->async = is_async(e->mark.track_kind);
	f->complete = e->kind == EVENT_COMPLETE;
	f->level = e->mark.level;
	f->skipped = track->skipped;
	f->cpu_clock_ns = e->mark.cpu_clock_ns;
	f->limit_ns = parent && parent->limit_ns < end_ns ? parent->limit_ns : end_ns;
	f->covered_ns = e->ts_ns;
	track->skipped = 0;
	trace->tracks.held += track != &thread->track;
	if (taker(trace, f->async)) {
		struct span *texts[] = TEXTS_OF(&f->slice);

		for (size_t i = 0; i < COUNT_OF(texts); i++)
			buffer_add(&track->text, *texts[i]);
		if (!f->async && needs(trace, NEED_PHASES))
			trace->request->ops->begin(trace, &f->slice,
			                           parent ? &parent->slice : NULL);
		check_depth(trace, track, e);
	}
	return f;
}

static void
add_complete(struct trace *trace, struct thread *thread, const struct event *e)
{
	const struct mark *m = &e->mark;
	struct track *track = add_track(&trace->tracks, thread, m);
	int64_t end_ns = m->dur_ns == NO_TIME ? NO_LIMIT : e->ts_ns + m->dur_ns;
	struct slice *s;

	find_parent(trace, track, e->ts_ns, end_ns, is_async(m->track_kind));
	s = &push(trace, track, thread, e, end_ns)->slice;
	if (m->dur_ns == NO_TIME)
		return;
	s->status = SLICE_CLOSED;
	s->has_dur = true;
	s->dur_ns = (uint64_t)m->dur_ns;
	s->has_cpu = m->cpu_clock_ns != NO_TIME;
	s->cpu_ns = s->has_cpu ? m->cpu_clock_ns : 0;
}

static void
abandon_from_level(struct trace *trace, struct track *track, uint32_t level)
{
	while (track->depth && top(track)->level >= level)
		abandon_top(trace, track);
}

static void
begin(struct trace *trace, struct thread *thread, const struct event *e)
{
	const struct mark *m = &e->mark;
	struct track *track = add_track(&trace->tracks, thread, m);

	if (m->track_kind > TRACK_NESTED && track->depth) {
		trace->tracks.async.repeated_begins++;
		return;
	}
	if (m->level)
		abandon_from_level(trace, track, m->level);
	find_parent(trace, track, e->ts_ns, NO_LIMIT, is_async(m->track_kind));
	push(trace, track, thread, e, NO_LIMIT)->off =
	    scheduler_time_off(&trace->scheduler, thread, e->ts_ns);
}

/* The time that the scheduler did not give to something else is the slice's own. */
static void
split_time(const struct trace *trace, struct frame *f, int64_t end_ns)
{
	struct slice *s = &f->slice;
	struct time_off off = scheduler_time_off(&trace->scheduler, s->thread, end_ns);
	uint64_t cpu_ns = s->dur_ns;

	for (size_t i = 0; i < COUNT_OF(off.ns); i++) {
		uint64_t rest = less(cpu_ns, less(off.ns[i], f->off.ns[i]));

		s->off_ns[RUNNABLE + i] = cpu_ns - rest;
		cpu_ns = rest;
	}
	s->cpu_ns = (int64_t)cpu_ns;
	s->has_cpu = s->has_time_off =
	    trace->scheduler.switches > 0 && off.doubts == f->off.doubts && s->thread->tid >= 0;
}

static void
time_slice(struct trace *trace, struct frame *f, const struct event *end)
{
	struct slice *s = &f->slice;
	bool timed = s->ts_ns != NO_TIME && end->ts_ns != NO_TIME;

	s->has_dur = timed || end->mark.dur_ns != NO_TIME;
	if (end->mark.dur_ns != NO_TIME) {
		s->dur_ns = (uint64_t)end->mark.dur_ns;
	} else if (timed) {
		s->dur_ns = elapsed(s->ts_ns, end->ts_ns);
		if (end->ts_ns < s->ts_ns && diag_among_first(&trace->tracks.backward))
			diag_warn((struct place) { trace->name, end->line },
			          "slice ends %" PRIu64
			          " ns before it begins; its duration is given as 0",
			          elapsed(end->ts_ns, s->ts_ns));
	}
	if (timed && !f->async)
		split_time(trace, f, end->ts_ns);
	if (f->cpu_clock_ns != NO_TIME && end->mark.cpu_clock_ns != NO_TIME)
		s->has_cpu =
		    !__builtin_sub_overflow(end->mark.cpu_clock_ns, f->cpu_clock_ns, &s->cpu_ns);
}

/* Those of the innermost slice lie last in its track's buffer. */
static void
add_args(struct trace *trace, struct track *track, struct span more)
{
	struct span *args = &top(track)->slice.args;
	struct buffer *merged = &trace->tracks.args;

	merged->n = 0;
	args_merge(merged, span_from(buffer_span(&track->text), track->text.n - args->n), more);
	track->text.n -= args->n;
	buffer_add(&track->text, buffer_span(merged));
	args->n = merged->n;
}

/* Leaves the slices inside the one that this ends. False if there is none such. */
static bool
find_begin(struct trace *trace, struct track *track, uint32_t level)
{
	size_t depth = track->depth;

	if (level) {
		abandon_from_level(trace, track, level + 1);
		return track->depth && top(track)->level == level;
	}
	while (depth && track->frames[depth - 1].complete)
		depth--;
	while (depth && track->depth > depth)
		leave_top(trace, track);
	return depth > 0;
}

static void
end(struct trace *trace, struct thread *thread, const struct event *e)
{
	struct track *track = find_track(&trace->tracks, thread, &e->mark);
	bool async = is_async(e->mark.track_kind);

	if (!track || !find_begin(trace, track, e->mark.level)) {
		counts(trace, async)->unmatched_ends++;
		if (thread && !async)
			thread->unmatched_ends++;
		return;
	}
	top(track)->slice.status = SLICE_CLOSED;
	if (taker(trace, async)) {
		time_slice(trace, top(track), e);
		if (e->args.n)
			add_args(trace, track, e->args);
	}
	close_top(trace, track);
}

static bool
is_followed(const struct trace *trace, const struct event *e)
{
	return needs(trace, is_async(e->mark.track_kind) ? NEED_ASYNC : NEED_SLICES);
}

void
tracks_event(struct trace *trace, struct thread *thread, const struct event *e)
{
	if (e->kind == EVENT_INSTANT) {
		if (taker(trace, true)) {
			struct slice instant = { 0 };

			start_slice(&instant, thread, e, SLICE_INSTANT);
			taker(trace, true)(trace, &instant);
		}
	} else if (!is_followed(trace, e)) {
		return;
	} else if (e->kind == EVENT_BEGIN) {
		begin(trace, thread, e);
	} else if (e->kind == EVENT_END) {
		end(trace, thread, e);
	} else {
		add_complete(trace, thread, e);
	}
}

void
tracks_skip_begin(struct trace *trace, struct thread *thread, const struct event *e)
{
	if (is_followed(trace, e) && e->mark.track_kind <= TRACK_NESTED) {
		add_track(&trace->tracks, thread, &e->mark)->skipped++;
		trace->tracks.held += e->mark.track_kind != TRACK_THREAD;
	}
}

bool
tracks_skip_end(struct trace *trace, struct thread *thread, const struct event *e)
{
	struct track *track = find_track(&trace->tracks, thread, &e->mark);

	if (!track || !track->skipped)
		return !track || !track->depth;
	track->skipped--;
	trace->tracks.held -= e->mark.track_kind != TRACK_THREAD;
	return true;
}

void
tracks_hand_over(struct trace *trace, struct thread *from, const struct mark *from_track,
                 struct thread *to, const struct mark *to_track)
{
	struct track *track = find_track(&trace->tracks, from, from_track), moved, *older;

	if (!track || !track->depth)
		return;
	moved = *track;
	*track = (struct track) { 0 };
	for (size_t i = 0; i < moved.depth; i++)
		moved.frames[i].slice.thread = to;
	track = add_track(&trace->tracks, to, to_track);
	older = track->depth && top(track)->slice.line > top(&moved)->slice.line ? &moved : track;
	while (older->depth)
		leave_top(trace, older);
	release_track(older);
	if (older == track) {
		*track = moved;
		trace->tracks.held -= track == &to->track ? track->depth : 0;
	}
}

/* The end of the trace, or of the thread. */
static int64_t
last_seen_ns(const struct trace *trace, const struct frame *f)
{
	const struct thread *thread = f->slice.thread;

	return thread->dead && !f->async && needs(trace, NEED_SCHEDULER) ? thread->schedule.since_ns
	                                                                 : trace->last_ns;
}

/* The innermost slice is open at the end of the trace, and is taken to end there. */
static void
close_open_top(struct trace *trace, struct track *track)
{
	struct frame *f = top(track);
	struct event end = EVENT_AT(later(last_seen_ns(trace, f), f->covered_ns));

	end.mark = EMPTY_MARK;
	time_slice(trace, f, &end);
	f->limit_ns = end.ts_ns < f->limit_ns ? end.ts_ns : f->limit_ns;
	close_top(trace, track);
}

static void
close_complete(struct trace *trace, struct track *track)
{
	size_t open = 0;

	while (open < track->depth && track->frames[open].slice.status == SLICE_OPEN)
		open++;
	while (track->depth > open)
		leave_top(trace, track);
}

static void
hand_over_open(struct trace *trace, struct track *track)
{
	bool too_deep = track->depth > DEPTH_LIMIT && taker(trace, top(track)->async);

	while (trace->request->close_open && track->depth && !too_deep)
		close_open_top(trace, track);
	for (size_t i = 0; i < track->depth && !too_deep; i++) {
		struct frame *f = &track->frames[i];

		counts(trace, f->async)->open++;
		if (f->slice.ts_ns != NO_TIME)
			f->slice.dur_ns = elapsed(f->slice.ts_ns, last_seen_ns(trace, f));
		if (taker(trace, f->async))
			taker(trace, f->async)(trace, with_text(trace, track, f));
	}
	release_track(track);
}

static void
each_track(struct trace *trace, void (*visit)(struct trace *trace, struct track *track))
{
	for (size_t i = 0; i < trace->threads.count; i++)
		visit(trace, &trace->threads.all[i]->track);
	for (size_t i = 0; i < trace->tracks.keys.count; i++)
		visit(trace, &trace->tracks.keyed[i]);
}

void
tracks_finish(struct trace *trace)
{
	struct tracks *tracks = &trace->tracks;
	const struct table_ops *ops = trace->request->ops;

	each_track(trace, close_complete);
	for (size_t i = 0; i < tracks->abandoned_count; i++)
		(ops->slice ? ops->slice : ops->async)(trace, &tracks->abandoned[i]);
	each_track(trace, hand_over_open);
	diag_count_rest(IN_FILE(trace->name), tracks->backward, "ends before their begins");
	dict_release(&tracks->keys);
	free(tracks->keyed);
	free(tracks->abandoned);
	arena_release(&tracks->abandoned_text);
	buffer_release(&tracks->key);
	buffer_release(&tracks->stack);
	buffer_release(&tracks->args);
}
