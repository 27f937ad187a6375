/* Any bytes as an input, archives included, for each table and for --xml. */
#include "harness.h"
#include "opdhdr2tsv/convert.h"

void
fuzz_one(struct span input, unsigned choice)
{
	static const char path[] = "current/{root}/a/{dep}/{root}/a/{cg}/{kern}/b/E.1.0.all.all.0";
	struct conversion c = { .as_xml = choice % 5 == 4, .catalog.directory = "/dev/null" };
	struct reader reader = conversion_reader(&c);

	if (c.as_xml || tables[choice % 5] != &symbols_table)
		conversion_begin(&c, c.as_xml ? &headers_table : tables[choice % 5]);
	walk_read_stream(&reader, choice % 2 ? path : "-", fuzz_stream(input));
	conversion_finish(&c);
}
