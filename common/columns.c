/* Finding the column that a user means. */
#include "digits.h"
#include "escape.h"
#include "tsv.h"

enum {
	LISTED_MAX = 1200 /* bytes of names in a message */
};

static struct span
undressed(struct span name)
{
	name = span_trim(name);
	if (name.n >= 2 && is_one_of(name.p[0], "\"'") && name.p[name.n - 1] == name.p[0])
		return span_trim((struct span) { name.p + 1, name.n - 2 });
	return name;
}

struct span
tsv_name(const struct tsv *t, size_t column)
{
	return undressed(t->names[column]);
}

/* Returns how many columns match, and the first in *found. */
static size_t
count_matches(const struct tsv *t, struct span name, bool loosely, size_t *found)
{
	struct buffer scratch = { 0 };
	size_t count = 0;

	for (size_t i = t->width; i--;) {
		struct span text = unescape(t->names[i], &scratch);

		if (loosely ? span_equal_fold(undressed(text), undressed(name))
		            : span_equal(text, name) || span_equal(t->names[i], name)) {
			*found = i;
			count++;
		}
	}
	buffer_release(&scratch);
	return count;
}

size_t
tsv_find_name(const struct tsv *t, struct span name)
{
	size_t found = NOT_FOUND, count = count_matches(t, name, false, &found);

	if (count == 0)
		count = count_matches(t, name, true, &found);
	if (count > 1)
		diag_fatal(
		    t->header_place,
		    "%zu columns answer to %s; give the exact name or the number, such as %zu",
		    count, QUOTE(name), found + 1);
	return found;
}

size_t
tsv_find(const struct tsv *t, struct span name)
{
	size_t found = tsv_find_name(t, name);
	uint64_t number;

	if (found == NOT_FOUND && parse_decimal(name, &number) && number >= 1 && number <= t->width)
		return (size_t)number - 1;
	return found;
}

static const char *
likely_cause(const struct tsv *t)
{
	if (t->width == 1 && span_index(t->header, ';') != NOT_FOUND)
		return " (the header has semicolons; cells must be separated by tabs)";
	if (t->width == 1 && span_index(t->header, ',') != NOT_FOUND)
		return " (the header has commas; cells must be separated by tabs)";
	if (t->names[t->width - 1].n == 0 || (t->width == 1 && !t->headerless))
		return " (is that a title above the header, or are the cells not separated by tabs?)";
	return "";
}

void
tsv_lacks(const struct tsv *t, const char *complaint)
{
	struct buffer known = { 0 };
	size_t listed = 0;

	for (; listed < t->width && known.n < LISTED_MAX; listed++)
		buffer_add_listed(&known, span_head(t->names[listed], LISTED_MAX / 4));
	diag_fatal(t->header_place, "%s; choose from %s%s%s", complaint, buffer_string(&known),
	           listed < t->width ? ", ..." : "", likely_cause(t));
}

size_t
tsv_column(const struct tsv *t, struct span name)
{
	size_t found = tsv_find(t, name);
	struct buffer complaint = { 0 };

	if (found != NOT_FOUND)
		return found;
	buffer_printf(&complaint, "no column %s", QUOTE(name));
	tsv_lacks(t, complaint.p);
}

size_t *
tsv_columns(const struct tsv *t, const struct list *names)
{
	size_t *columns = mem_zeroed(names->count, sizeof(*columns));

	for (size_t i = 0; i < names->count; i++)
		columns[i] = tsv_column(t, span_of(names->items[i]));
	return columns;
}

size_t
tsv_column_and_suffix(const struct tsv *t, const char *word, struct span *suffix)
{
	struct span name = span_of(word);
	size_t colon = span_last_index(name, ':');

	*suffix = (struct span) { 0 };
	if (colon != NOT_FOUND && tsv_find(t, name) == NOT_FOUND) {
		*suffix = span_from(name, colon + 1);
		name.n = colon;
	}
	return tsv_column(t, name);
}
