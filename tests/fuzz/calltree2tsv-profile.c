/* Any bytes as a profile, into each table, with and without --merge, -e and stacks. */
#include "calltree2tsv/tables.h"
#include "harness.h"

static const struct tabulator *const tabulators[] = {
	&functions_table, &lines_table, &calls_table, &records_table, &jumps_table, &parts_table,
};

void
fuzz_one(struct span input, unsigned choice)
{
	static const char *event_names[] = { "Ir", "CEst", "X" },
	                  *field_names[] = { "+part", "+stack" };
	static struct conversion conversion;
	size_t table = choice % COUNT_OF(tabulators), options = choice / COUNT_OF(tabulators);
	size_t field_count = options / 4 % (table == 0 ? 3 : 2);
	struct request request = {
		.tabulator = tabulators[table],
		.events = { event_names, options % 4 },
		.fields = { field_names, field_count },
		.grouping = { .merge = options / 12 % 2, .by_part = field_count > 0 },
		.stacks = field_count > 1,
	};
	struct stream *s = fuzz_stream(input);

	conversion_init(&conversion, &request);
	conversion_read(&conversion, &(struct input) { .stream = s, .source = "input" });
	stream_close(s);
	conversion_finish(&conversion);
}
