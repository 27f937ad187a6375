/* Every container, line and marker, into each of the tables. */
#include "harness.h"
#include "systrace2tsv/convert.h"
#include "tables/cells.h"

void
fuzz_one(struct span input, unsigned choice)
{
	static const struct maker *const makers[] = {
		&slices_maker, &events_maker, &marks_maker,   &counters_maker, &async_maker,
		&sched_maker,  &states_maker, &threads_maker, &info_maker
	};
	static const char *keys[] = { "state", "next_comm", "action" };
	const struct maker *maker = makers[choice % COUNT_OF(makers)];
	struct writer writer;
	struct conversion conversion = { .request = { maker, &writer, .relative = choice & 16 },
		                         .surveys_nnapi = maker == &slices_maker };
	struct column *with_args;
	const struct column *columns = maker->table.columns;
	struct list all = { 0 };

	conversion.request.args = (struct list) { keys, COUNT_OF(keys) };
	with_args = events_columns(&conversion.request.args);
	if (maker == &events_maker)
		columns = with_args;
	for (const struct column *c = columns; c->name; c++)
		list_add(&all, c->name);
	writer_init(&writer, columns, &all, true);
	inputs_read_stream(
	    &(struct reader) { "a trace", .read = convert_trace, .context = &conversion }, "input",
	    fuzz_stream(input));
	writer_finish(&writer);
	free(all.items);
	free(with_args);
}
