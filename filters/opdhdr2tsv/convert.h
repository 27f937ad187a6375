/* Sends each input to the table, or the XML, that it can fill. */
#ifndef CONVERT_H
#define CONVERT_H

#include "check.h"
#include "choice.h"
#include "setup.h"
#include "tables.h"

/* All zero, but for the settings here and in choice, catalog and checker, is a new conversion. */
struct conversion {
	bool as_xml, with_source;
	struct list fields;
	bool reads_mtimes; /* of the images on the disk */
	struct choice choice;
	struct catalog catalog;
	struct checker checker;

	bool begun; /* the table is settled, and the writer is set up */
	const struct table *table;
	struct writer writer;
	struct setup setup;

	struct location location;
	struct sample_file file;
	uint64_t inputs_taken, sample_files, arc_files;
	const char *misfit; /* why an input of this operand could not fill the table, or NULL */

	/* Reports met in a walk before the table was settled. Any sample file has priority. */
	struct waiting_report *waiting;
	size_t waiting_count, waiting_capacity;
};

/* Settles the table. Otherwise the kind of the input does. */
void conversion_begin(struct conversion *c, const struct table *table);

struct reader conversion_reader(struct conversion *c);

/* Runs that reader over an operand, and says why if nothing in it was of use. */
void conversion_read(struct conversion *c, const char *operand);

/* Writes what is left to write and to say, and frees the conversion. */
void conversion_finish(struct conversion *c);

#endif
