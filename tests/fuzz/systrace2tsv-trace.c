/* Every container, line and marker, into each of the tables. */
#include "convert.h"
#include "harness.h"
#include "tables/tables.h"

void
fuzz_one(struct span input, unsigned choice)
{
	static const struct table_ops *const tables[] = {
		&slices_ops, &events_ops,  &marks_ops, &counters_ops, &async_ops, &sched_ops,
		&states_ops, &threads_ops, &info_ops,  &frames_ops,   &power_ops, &binder_ops,
	};
	static const char *keys[] = { "state", "next_comm", "action" };
	struct writer writer;
	struct conversion conversion = {
		.request = { tables[choice % COUNT_OF(tables)], .relative = choice & 16,
		             .close_open = choice & 32, .writer = &writer }
	};
	struct column *columns;
	struct list all = { 0 };

	if (conversion.request.ops->takes_args)
		conversion.request.args = (struct list) { keys, COUNT_OF(keys) };
	columns = convert_columns(&conversion);
	for (const struct column *c = columns; c->name; c++)
		list_add(&all, c->name);
	writer_init(&writer, columns, &all, true);
	walk_read_stream(
	    &(struct reader) { "a trace", .read = convert_trace, .context = &conversion }, "input",
	    fuzz_stream(input));
	writer_finish(&writer);
	free(all.items);
	free(columns);
}
