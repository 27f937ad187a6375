/* Any bytes as a profile, into each table, with and without --merge, -e and stacks. */
#include "calltree2tsv/tables.h"
#include "converter.h"
#include "harness.h"

enum {
	TABLE_COUNT = 6
};

void
fuzz_one(struct span input, unsigned choice)
{
	static const char *event_names[] = { "Ir", "CEst", "X" },
	                  *field_names[] = { "+part", "+stack" };
	static struct conversion conversion;
	unsigned table = choice % TABLE_COUNT, options = choice / TABLE_COUNT;
	struct list events = { event_names, options % 4 };
	struct stream *s = fuzz_stream(input);

	converter.fields = (struct list) { field_names, options / 4 % (table == 0 ? 3 : 2) };
	conversion_init(&conversion, table, &events, options / 12 % 2);
	conversion_read(&conversion, &(struct input) { .stream = s, .source = "input" });
	stream_close(s);
	conversion_finish(&conversion);
}
