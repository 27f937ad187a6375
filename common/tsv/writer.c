/* Choosing columns, and turning cells into rows. */
#include "tsv/writer.h"

#include "base/integer.h"
#include "output/output.h"
#include "tsv/columns.h"
#include "tsv/escape.h"

struct span
unique_name(struct dict *taken, struct idmap *suffixes, struct span name)
{
	struct buffer candidate = { 0 };
	uint32_t count = taken->count, plain = dict_add(taken, name), suffix;

	if (plain == count)
		return taken->keys[plain];
	suffix = idmap_get(suffixes, plain);
	if (suffix == NO_ID)
		suffix = 1;
	do {
		buffer_set(&candidate, name);
		buffer_printf(&candidate, "_%" PRIu32, ++suffix);
	} while (dict_add(taken, buffer_span(&candidate)) < count);
	idmap_set(suffixes, plain, suffix);
	buffer_release(&candidate);
	return taken->keys[count];
}

static size_t
source_column(const struct writer *w)
{
	return w->names.count - 1;
}

/* A number in -f counts the default columns, as it would in a tsvwhere further down the pipe. */
static size_t
column_by_number(const struct writer *w, bool with_source, struct span word)
{
	size_t left = columns_find_number(w->names.count, word);

	if (with_source && left-- == 0)
		return source_column(w);
	for (size_t i = 0; i < source_column(w); i++)
		if (w->uses[i] == BY_DEFAULT && left-- == 0)
			return i;
	return NOT_FOUND;
}

static size_t
find_column(const struct writer *w, bool with_source, struct span name)
{
	size_t found = columns_find_name(w->names.keys, w->names.count, name, NOWHERE);

	if (found == NOT_FOUND)
		found = column_by_number(w, with_source, name);
	if (found == NOT_FOUND)
		USAGE_ERROR("no column %s; choose from %s", QUOTE(name), dict_listed(&w->names));
	return found;
}

static void
pick(struct writer *w, size_t column)
{
	if (!w->picked[column])
		w->picks[w->pick_count++] = column;
	w->picked[column] = true;
}

void
writer_add_column(struct writer *w, struct span name, enum column_use use)
{
	unique_name(&w->names, &w->suffixes, name);
	GROW(w->uses, w->use_capacity, w->names.count);
	w->uses[w->names.count - 1] = use;
}

static bool
is_per_event(const struct column *column)
{
	return column->name && span_ends(span_of(column->name), SPAN("_EV"));
}

static void
add_event_columns(struct writer *w, const struct column *first, struct span event)
{
	struct buffer name = { 0 };

	for (const struct column *c = first; is_per_event(c); c++) {
		buffer_set(&name, (struct span) { c->name, strlen(c->name) - strlen("EV") });
		buffer_add(&name, event);
		writer_add_column(w, buffer_span(&name), c->use);
	}
	buffer_release(&name);
}

void
writer_add_columns(struct writer *w, const struct column *columns, const struct dict *events)
{
	for (const struct column *c = columns; c->name; c++) {
		if (!events || !is_per_event(c))
			writer_add_column(w, span_of(c->name), c->use);
		else if (c == columns || !is_per_event(c - 1))
			for (size_t i = 0; i < events->count; i++)
				add_event_columns(w, c, events->keys[i]);
	}
}

void
writer_open(struct writer *w, const struct list *fields, bool with_source)
{
	w->source = "";
	unique_name(&w->names, &w->suffixes, SPAN("source"));
	w->picks = mem_zeroed(w->names.count, sizeof(*w->picks));
	w->picked = mem_zeroed(w->names.count, sizeof(*w->picked));
	w->cells = mem_zeroed(w->names.count, sizeof(*w->cells));
	if (with_source)
		pick(w, source_column(w));
	if (fields->count == 0 || fields->items[0][0] == '+')
		for (size_t i = 0; i < source_column(w); i++)
			if (w->uses[i] == BY_DEFAULT)
				pick(w, i);
	for (size_t i = 0; i < fields->count; i++) {
		struct span name = span_of(fields->items[i]);

		span_take(&name, SPAN("+"));
		pick(w, find_column(w, with_source, name));
	}
	if (w->pick_count > COLUMN_LIMIT)
		USAGE_ERROR("more than the limit of 16,384 columns");
}

void
writer_open_with_args(struct writer *w, const struct list *fields, bool with_source,
                      const struct list *keys)
{
	size_t own = w->names.count;

	for (size_t i = 0; i < keys->count; i++)
		writer_add_column(w, span_of(keys->items[i]), BY_DEFAULT);
	writer_open(w, fields, with_source);
	for (size_t i = own; i < own + keys->count; i++)
		if (!writer_wants(w, i))
			diag_warn(
			    NOWHERE,
			    "-f leaves out the column %s of --args; name it there, or start -f with +",
			    QUOTE(w->names.keys[i]));
}

void
writer_pick(struct writer *w, const char *name)
{
	pick(w, find_column(w, false, span_of(name)));
}

static void
write_header(struct writer *w)
{
	struct buffer line = { 0 };

	for (size_t i = 0; i < w->pick_count; i++) {
		if (i)
			buffer_add_char(&line, '\t');
		escape_append(&line, w->names.keys[w->picks[i]]);
	}
	output_header(buffer_span(&line));
	buffer_release(&line);
	w->header_written = true;
}

/* The room that put_cell() and a tab need for a text. A number needs no more than ROOM(0). */
#define ROOM(length) (ESCAPED_MAX((size_t)(length)) + ARENA_SLACK)

/* A prepared cell is in an arena, so it may be copied in whole blocks. */
static ALWAYS_INLINE char *
put_cell(char *to, const struct cell *cell)
{
	struct span text = { cell->text, (size_t)cell->value };

	switch (cell->kind) {
	case CELL_EMPTY:
		break;
	case CELL_SIGNED:
		return put_signed(to, (int64_t)cell->value);
	case CELL_UNSIGNED:
		return put_unsigned(to, cell->value);
	case CELL_HEX:
		return put_hex(to, cell->value);
	case CELL_TEXT:
		return escape_text(to, text);
	case CELL_BARE:
		if (text.n)
			memcpy(to, text.p, text.n);
		return to + text.n;
	case CELL_PREPARED:
		for (size_t at = 0; at < text.n; at += ARENA_SLACK)
			memcpy(to + at, text.p + at, ARENA_SLACK);
		return to + text.n;
	}
	return to;
}

struct cell
cell_prepare(struct dict *prepared, struct cell cell)
{
	struct buffer text = { 0 };
	char *to = buffer_reserve(&text, ROOM(cell.kind >= CELL_TEXT ? cell.value : 0));
	uint32_t id;

	buffer_commit(&text, put_cell(to, &cell));
	id = dict_add(prepared, buffer_span(&text));
	buffer_release(&text);
	return (struct cell) { CELL_PREPARED, prepared->keys[id].n, prepared->keys[id].p };
}

void
writer_row(struct writer *w, const struct cell *cells)
{
	struct buffer *out = output_buffer();
	size_t source_at = source_column(w), rest = w->pick_count * ROOM(0);
	struct cell source = w->picked[source_at] ? cell_string(w->source) : EMPTY_CELL;
	char *to;

	if (!w->header_written)
		write_header(w);
	to = buffer_reserve(out, rest);
	for (const size_t *pick = w->picks, *end = pick + w->pick_count; pick < end; pick++) {
		const struct cell *cell = *pick == source_at ? &source : &cells[*pick];

		if (cell->kind >= CELL_TEXT &&
		    ROOM(cell->value) + rest > (size_t)(out->p + out->room - to)) {
			buffer_commit(out, to);
			to = buffer_reserve(out, ROOM(cell->value) + rest);
		}
		to = put_cell(to, cell);
		*to++ = '\t';
	}
	to[-1] = '\n';
	buffer_commit(out, to);
	w->rows++;
	output_added();
}

void
writer_add_last_cell(struct writer *w, struct cell cell)
{
	while (w->filled + 1 < source_column(w))
		writer_add_cell(w, EMPTY_CELL);
	writer_add_cell(w, cell);
}

void
writer_end_row(struct writer *w)
{
	while (w->filled < source_column(w))
		writer_add_cell(w, EMPTY_CELL);
	writer_row(w, w->cells);
	w->filled = 0;
}

void
writer_finish(struct writer *w)
{
	if (!w->header_written && diag_status() != EXIT_TROUBLE)
		write_header(w);
	dict_release(&w->names);
	idmap_release(&w->suffixes);
	free(w->picks);
	free(w->picked);
	free(w->uses);
	free(w->cells);
}
