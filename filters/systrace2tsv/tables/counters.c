/* The table `counters`: C markers. They belong to the process that they name, not to the writer. */
#include "digits.h"
#include "number.h"
#include "tables/cells.h"

static const struct column columns[] = { TS_COLUMN("it was set"),
	                                 PID_COLUMN,
	                                 PROCESS_COLUMN,
	                                 { "name", BY_DEFAULT, "name of the counter" },
	                                 { "value", BY_DEFAULT,
	                                   "its new value; empty if that is no number" },
	                                 { 0 } };

struct counters {
	struct buffer digits;
	uint64_t valueless;
};

static struct cell
value_cell(struct counters *counters, struct span text)
{
	struct number value;

	if (parse_signed(text, &value.small))
		return cell_signed(value.small);
	if (number_parse(text, &value) != NUMBER_OK) {
		counters->valueless++;
		return EMPTY_CELL;
	}
	counters->digits.n = 0;
	number_append(&counters->digits, &value);
	return cell_bare(buffer_span(&counters->digits));
}

static void
on_event(struct trace *trace, struct thread *thread, const struct event *e)
{
	if (e->kind == EVENT_MARKER && e->marker.kind == 'C') {
		const struct cell row[] = {
			cell_time(trace, e->ts_ns),
			cell_signed(e->marker.pid),
			cell_process(trace_thread(trace, e->marker.pid)),
			cell_text(e->marker.name),
			value_cell(trace->state, e->marker.value),
		};

		write_row(trace, thread, row);
	}
}

static void
finish(struct trace *trace)
{
	struct counters *counters = trace->state;

	if (counters->valueless)
		diag_warn(IN_FILE(trace->name),
		          "%" PRIu64 " counter marker%s with no number; see -t marks",
		          counters->valueless, plural(counters->valueless));
	buffer_release(&counters->digits);
}

const struct maker counters_maker = {
	.table = { "counters", "a C marker", columns },
	.state_size = sizeof(struct counters),
	.event = on_event,
	.finish = finish,
	.needs = "C markers",
};
