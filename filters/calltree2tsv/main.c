/* calltree2tsv: profiles in the format of Callgrind, as TSV. */
#include "converter.h"
#include "output.h"
#include "tables.h"

static struct list events;
static bool merge;

static const struct flag flags[] = { { 'e', "events", "A,B", add_commas, &events,
	                               "choose events, derived ones too (L1m, LLm, Bm, CEst)" },
	                             { 0, "merge", NULL, set_true, &merge,
	                               "fold f'2 and f'caller into the plain function f" },
	                             { 0 } };

static const struct program program = {
	.name = "calltree2tsv",
	.operands = "[FILE...]",
	.summary = "Convert profiles of Callgrind, Cachegrind, Xdebug and others to TSV.",
	.flags = flags,
	.family_flags = converter_flags,
	.tables = tables,
	.details = CONVERTER_DETAILS,
	.examples = "calltree2tsv callgrind.out.* | tsvtop\n"
	            "calltree2tsv --merge callgrind.out | tsvtop -k incl_Ir\n"
	            "calltree2tsv -t lines callgrind.out | tsvwhere function=main | tsvtop\n"
	            "calltree2tsv -t calls callgrind.out | tsvwhere callee=malloc\n",
};

int
main(int argc, char **argv)
{
	struct list files = options_parse(&program, argc, argv);
	struct conversion conversion;
	struct reader reader = { .what = "a Callgrind profile",
		                 .takes_empty = true,
		                 .read = conversion_read,
		                 .context = &conversion };

	if (merge && converter_asks_for("stack"))
		USAGE_ERROR("--merge removes the callers that stack is made of; leave one out");
	conversion_init(&conversion, converter_table(tables), &events, merge);
	options_default_to_stdin(&files);
	output_open();
	converter_read(&reader, &files);
	conversion_finish(&conversion);
	return output_close();
}
