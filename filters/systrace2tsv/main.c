/* systrace2tsv: Android systrace and Linux ftrace text to TSV. */
#include "convert.h"
#include "converter.h"
#include "output.h"
#include "tables/cells.h"

static struct writer writer;
static struct conversion conversion = { .request.writer = &writer };

static const struct flag flags[] = { { 'e', "events", "A,B", add_commas, &conversion.request.events,
	                               "keep only events of these names" },
	                             { 0, "args", "K1,K2", add_commas, &conversion.request.args,
	                               "in events, add a column for each key=value" },
	                             { 0, "relative", NULL, set_true, &conversion.request.relative,
	                               "count time from the first event" },
	                             { 0, "nnapi", NULL, set_true, &conversion.request.only_nnapi,
	                               "keep only NNAPI threads; add layer and phase to slices" },
	                             { 0 } };

static const struct table *const tables[] = {
	&slices_maker.table, &events_maker.table,
	&marks_maker.table,  &counters_maker.table,
	&async_maker.table,  &sched_maker.table,
	&states_maker.table, &threads_maker.table,
	&info_maker.table,   NULL,
};

static const struct program program = {
	.name = "systrace2tsv",
	.operands = "[FILE...]",
	.summary = "Convert Android systrace (HTML, JSON, atrace) and ftrace text to a TSV table.",
	.flags = flags,
	.family_flags = converter_flags,
	.tables = tables,
	.details = CONVERTER_DETAILS,
	.examples = "  systrace2tsv --spreadsheet trace.html > slices.tsv\n"
	            "  systrace2tsv trace.html | tsvtop -g thread,name\n"
	            "  systrace2tsv -t states trace.html | tsvtop -g thread,state\n"
	            "  systrace2tsv -t events -e cpu_frequency --args cpu_id,state trace.html\n",
};

static void
choose_table(struct request *request)
{
	struct column *with_args = events_columns(&request->args);

	if (request->args.count && !converter.table)
		converter.table = "events";
	/* A table is the first member of its maker. */
	request->maker = (const struct maker *)tables[converter_table(tables)];
	if (request->args.count && request->maker != &events_maker)
		USAGE_ERROR("--args adds columns to the table events; use it with -t events");
	if (request->only_nnapi && request->maker == &slices_maker &&
	    (converter.fields.count == 0 || converter.fields.items[0][0] == '+')) {
		struct list asked = converter.fields;

		converter.fields = (struct list) { 0 };
		add_commas(&converter.fields, "+layer,+phase");
		for (size_t i = 0; i < asked.count; i++)
			list_add(&converter.fields, asked.items[i]);
		free(asked.items);
	}
	converter_writer(&writer, request->args.count ? with_args : request->maker->table.columns);
	free(with_args);
	for (size_t i = 0; i < request->args.count; i++)
		if (!writer_wants(&writer, writer.names.count - 1 - request->args.count + i))
			diag_warn(
			    NOWHERE,
			    "-f leaves out the column %s of --args; name it there, or start -f with +",
			    QUOTE(writer.names
			              .keys[writer.names.count - 1 - request->args.count + i]));
}

int
main(int argc, char **argv)
{
	struct list files = options_parse(&program, argc, argv);
	const struct reader reader = { .what = "a trace",
		                       .read = convert_trace,
		                       .context = &conversion };

	choose_table(&conversion.request);
	conversion.request.relative |= output.spreadsheet;
	conversion.shows_source = converter_shows_source();
	conversion.surveys_nnapi = conversion.request.only_nnapi ||
	                           (conversion.request.maker == &slices_maker &&
	                            (converter_asks_for("layer") || converter_asks_for("phase")));
	options_default_to_stdin(&files);
	output_open();
	converter_read(&reader, &files);
	writer_finish(&writer);
	return output_close();
}
