/* Reads an input into its table, after a first pass if the NNAPI threads must be known. */
#include "convert.h"

#include "container/formats.h"
#include "input/file.h"
#include "model/nnapi.h"
#include "warnings.h"

struct column *
convert_columns(const struct conversion *c)
{
	const struct column *own = c->request.ops->table.columns;
	const struct list *keys = &c->request.args;
	struct column *all;
	size_t count = 0;

	while (own[count].name)
		count++;
	all = mem_zeroed(count + keys->count + 1, sizeof(*all));
	for (size_t i = 0; i < count; i++) {
		all[i] = own[i];
		if (c->only_nnapi &&
		    (strcmp(own[i].name, "layer") == 0 || strcmp(own[i].name, "phase") == 0))
			all[i].use = BY_DEFAULT;
	}
	for (size_t i = 0; i < keys->count; i++)
		all[count + i] = (struct column) { keys->items[i], BY_DEFAULT, "" };
	return all;
}

/* False if the input is no trace, and was not refused. In a folder or an archive, none is. */
static bool
write_table(struct conversion *c, const struct request *request, const struct format *format,
            struct stream *s, bool named)
{
	uint64_t rows_before = request->writer->rows;
	struct trace trace;
	bool refused;

	trace_init(&trace, request, s->name);
	formats_read(format, &trace, s);
	trace_finish(&trace);
	if (trace.container) {
		warnings_sum_up(&trace, request->writer->rows > rows_before || s->fault);
		if (++c->traces == 2 && !c->shows_source)
			diag_warn(IN_FILE(s->name), "each trace has its own clock and ids; "
			                            "add -H to tell their rows apart");
	}
	refused = !trace.found && trace.instead.n && named && !s->fault;
	if (refused)
		diag_error(IN_FILE(s->name), "is %s", buffer_string(&trace.instead));
	trace_release(&trace);
	return trace.found || refused;
}

static void
survey_event(struct trace *trace, struct thread *thread, const struct event *e)
{
	nnapi_observe(trace->state, thread, e);
}

static struct nnapi
survey(const struct format *format, struct stream *s)
{
	static const struct table_ops ops = { .state_size = sizeof(struct nnapi),
		                              .event = survey_event };
	const struct request request = { &ops, .needs = NEED_EVERY_EVENT };
	struct trace trace;
	struct nnapi nnapi;

	diag.muted = true; /* the second pass will say it all */
	trace_init(&trace, &request, s->name);
	formats_read(format, &trace, s);
	trace_finish(&trace);
	nnapi = *(struct nnapi *)trace.state;
	nnapi_conclude(&nnapi, &trace.threads);
	trace_release(&trace);
	stream_close(s);
	diag.muted = false;
	return nnapi;
}

/* The copy ends as the original did, fault and all. */
static bool
write_table_twice(struct conversion *c, struct request request, const struct format *format,
                  struct stream *s, bool named)
{
	struct spool spool;
	struct nnapi nnapi;
	struct stream *copy;
	bool found;

	spool_open(&spool, NULL);
	for (struct span bytes; (bytes = stream_peek(s, 1)).n; stream_skip(s, bytes.n))
		spool_write(&spool, bytes);
	nnapi = survey(format, file_replay(&spool, s));
	request.nnapi = &nnapi;
	request.shown = c->only_nnapi ? &nnapi.tracked : NULL;
	copy = file_replay(&spool, s);
	found = write_table(c, &request, format, copy, named);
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
	const struct format *format = formats_sniff(s);
	struct request request = c->request;
	bool named = input->path == input->operand;

	if (!format)
		return false;
	request.writer->source = input->source;
	request.needs = request.ops->needs;
	if (request.ops->column_needs)
		request.needs |= request.ops->column_needs(&request);
	if (c->only_nnapi || request.needs & NEED_SURVEY)
		return write_table_twice(c, request, format, s, named);
	return write_table(c, &request, format, s, named);
}
