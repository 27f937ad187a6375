/* Runs the stages, twice if NNAPI threads must be found first, and sums up. */
#include "convert.h"

#include "container/formats.h"
#include "file.h"
#include "model/nnapi.h"
#include "tables/cells.h"

static struct text *
read_all(struct trace *trace, struct stream *s)
{
	struct text *text = mem_zeroed(1, sizeof(*text));

	text->trace = trace;
	container_read(text, s, container_sniff(text, s));
	if (!text->found || text->unrecognised_layout)
		trace->container = NULL;
	return text;
}

static uint64_t
count_markers(const struct trace *trace, const char *kinds)
{
	uint64_t count = 0;

	for (size_t kind = 0; kind < COUNT_OF(trace->markers); kind++)
		if (!kinds || is_one_of((char)kind, kinds))
			count += trace->markers[kind];
	return count;
}

static void
explain_no_rows(const struct trace *trace)
{
	const struct request *request = trace->request;
	const struct {
		const char *name;
		bool has_rows;
	} tables[] = {
		{ "slices", count_markers(trace, "B") > 0 },
		{ "counters", count_markers(trace, "C") > 0 },
		{ "async", count_markers(trace, "SGTIN") > 0 },
		{ "marks", count_markers(trace, NULL) > 0 },
		{ "sched", trace->scheduler.switches > 1 },
		{ "events", trace->events > 0 },
	};
	struct buffer others = { 0 };

	for (size_t i = 0; i < COUNT_OF(tables); i++)
		if (tables[i].has_rows && strcmp(tables[i].name, request->maker->table.name) != 0)
			buffer_add_listed(&others, span_of(tables[i].name));
	diag_warn(IN_FILE(trace->name), "no rows: %s no %s%s%s",
	          request->only_nnapi     ? "the NNAPI threads have"
	          : request->events.count ? "what -e keeps has"
	                                  : "the trace has",
	          trace->events ? request->maker->needs : "events",
	          others.n ? "; try -t with one of " : "", buffer_string(&others));
	buffer_release(&others);
}

static bool
writes_column(const struct request *request, const char *name)
{
	uint32_t column = dict_find(&request->writer->names, span_of(name));

	return column != NO_ID && writer_wants(request->writer, column);
}

/* Columns that this trace cannot fill as they should be. */
static void
doubt_columns(const struct trace *trace)
{
	const struct request *request = trace->request;
	const struct scheduler *s = &trace->scheduler;
	struct place at = IN_FILE(trace->name);
	bool splits_time_off = writes_column(request, "runnable_ns") ||
	                       writes_column(request, "sleep_ns") ||
	                       writes_column(request, "blocked_ns");

	if ((splits_time_off || request->maker == &states_maker) && s->switches && !s->wakeups)
		diag_warn(
		    at,
		    "no sched_waking or sched_wakeup event, so the wait for a CPU after a sleep counts as sleep");
	if (splits_time_off && s->numbered_states)
		diag_warn(
		    at,
		    "%" PRIu64
		    " thread states are numbers that differ between kernels, and count as sleep; "
		    "run trace-cmd report without -R",
		    s->numbered_states);
	if (trace->dump_came_late && writes_column(request, "process") &&
	    request->maker != &threads_maker)
		diag_warn(
		    at, "the process dump follows the events, so rows may lack full process names; "
		        "select by pid, which -t threads gives for each name");
}

static void
sum_up(const struct trace *trace, bool has_rows)
{
	const struct request *request = trace->request;
	struct place at = IN_FILE(trace->name);

	if (trace->lost_events)
		diag_warn(at,
		          "the kernel lost %" PRIu64 " event%s, so slices may be paired wrongly; "
		          "record with a larger buffer",
		          trace->lost_events, plural(trace->lost_events));
	if (trace->scheduler.contradictions)
		diag_warn(at,
		          "%" PRIu64 " sched_switch event%s did not follow from the one before; "
		          "the time between is left out",
		          trace->scheduler.contradictions, plural(trace->scheduler.contradictions));
	for (size_t i = 0; i < request->events.count; i++)
		if (trace->kept[list_find(&request->events, span_of(request->events.items[i]))] ==
		    0)
			diag_warn(at, "no event is named %s; -t events -f event shows the names",
			          QUOTE(span_of(request->events.items[i])));
	if (request->only_nnapi && !trace->nnapi->has_runtime)
		diag_warn(at, "no NNAPI runtime marker (NN_LR); record with the nnapi category, "
		              "on Android 9 or later");
	doubt_columns(trace);
	if (!has_rows && !trace->stopped)
		explain_no_rows(trace);
}

static bool
write_table(struct conversion *c, struct stream *s, const struct nnapi *nnapi)
{
	uint64_t rows_before = c->request.writer->rows;
	struct trace trace;
	struct text *text;
	bool found;

	trace_init(&trace, &c->request, s->name, nnapi);
	text = read_all(&trace, s);
	found = text->found;
	if (c->request.maker->finish)
		c->request.maker->finish(&trace);
	if (trace.container) {
		text_finish(text);
		sum_up(&trace, c->request.writer->rows > rows_before || s->fault);
		if (++c->traces == 2 && !c->shows_source)
			diag_warn(IN_FILE(s->name), "each trace has its own clock and ids; "
			                            "add -H to tell their rows apart");
	}
	free(text);
	trace_release(&trace);
	return found;
}

static struct nnapi
survey(struct stream *s)
{
	struct trace trace;
	struct request request = { .maker = &nnapi_survey };
	struct nnapi nnapi;

	diag.muted = true; /* the second pass will say it all */
	trace_init(&trace, &request, s->name, NULL);
	free(read_all(&trace, s));
	nnapi = *(struct nnapi *)trace.state;
	nnapi_conclude(&nnapi, &trace);
	trace_release(&trace);
	stream_close(s);
	diag.muted = false;
	return nnapi;
}

/* The copy ends as the original did, fault and all. */
static bool
write_table_twice(struct conversion *c, struct stream *s)
{
	struct spool spool;
	struct nnapi nnapi;
	struct stream *copy;
	bool found;

	spool_open(&spool, NULL);
	for (struct span bytes; (bytes = stream_peek(s, 1)).n; stream_skip(s, bytes.n))
		spool_write(&spool, bytes);
	nnapi = survey(file_replay(&spool, s));
	copy = file_replay(&spool, s);
	found = write_table(c, copy, &nnapi);
	stream_close(copy);
	spool_close(&spool);
	nnapi_release(&nnapi);
	return found;
}

bool
convert_trace(void *conversion, const struct input *input)
{
	struct conversion *c = conversion;
	struct stream *s = input->stream;
	struct text *probe = mem_zeroed(1, sizeof(*probe));
	enum container container = container_sniff(probe, s);

	free(probe);
	if (container == CONTAINER_NONE)
		return false;
	c->request.writer->source = input->source;
	if (c->surveys_nnapi ? write_table_twice(c, s) : write_table(c, s, NULL))
		return true;
	if (input->path != input->operand || s->fault)
		return false;
	diag_error(IN_FILE(s->name), "%s; only what atrace or ftrace recorded can be read",
	           container == CONTAINER_JSON
	               ? "is JSON with no trace text in a top-level systemTraceEvents"
	               : "is an HTML page with no trace text in it");
	return true;
}
