/* Columns and cells for the writer. */
#include "sheet.h"

struct layout {
	struct column *columns;
	size_t count, capacity;
	struct arena names;
};

static bool
is_per_event(const struct column *column)
{
	return column->name && span_ends(span_of(column->name), SPAN("_EV"));
}

/* Leaves a zero entry after the last. */
static void
add_column(struct layout *l, struct column column)
{
	GROW(l->columns, l->capacity, l->count + 2);
	l->columns[l->count++] = column;
}

static void
add_event_columns(struct layout *l, const struct column *first, struct span event)
{
	struct buffer name = { 0 };

	for (const struct column *c = first; is_per_event(c); c++) {
		buffer_set(&name, (struct span) { c->name, strlen(c->name) - strlen("EV") });
		buffer_add(&name, event);
		add_column(l, (struct column) { arena_copy(&l->names, buffer_span(&name)).p, c->use,
		                                c->help });
	}
	buffer_release(&name);
}

void
sheet_open(struct sheet *s, const struct model *model, const struct column *columns,
           const struct list *fields, bool with_source)
{
	const struct dict *events = &model->events.names;
	struct layout l = { 0 };

	for (const struct column *c = columns; c->name; c++) {
		if (!is_per_event(c))
			add_column(&l, *c);
		else if (!is_per_event(c - 1))
			for (size_t i = 0; i < events->count; i++)
				add_event_columns(&l, c, events->keys[i]);
	}
	*s = (struct sheet) { .model = model, .cells = mem_zeroed(l.count, sizeof(*s->cells)) };
	writer_init(&s->writer, l.columns, fields, with_source);
	free(l.columns);
	arena_release(&l.names);
}

void
sheet_close(struct sheet *s)
{
	if (s->cells)
		writer_finish(&s->writer);
	free(s->cells);
}

void
sheet_add_function(struct sheet *s, uint32_t function)
{
	const struct function *f = &s->model->functions.all[function];

	sheet_add_name(s, f->name);
	sheet_add_name(s, f->file);
	sheet_add_name(s, f->object);
}

void
sheet_add_line(struct sheet *s, const struct location *where)
{
	sheet_add_name(s, where->file);
	sheet_add(s, cell_if(where->known >> LINE & 1, cell_unsigned(where->at[LINE])));
}

void
sheet_add_address(struct sheet *s, const struct location *where, enum position kind)
{
	sheet_add(s, cell_if(where->known >> kind & 1, cell_hex(where->at[kind])));
}

void
sheet_add_costs(struct sheet *s, struct costs costs, const struct event_set *given)
{
	for (size_t i = 0; i < s->model->events.names.count; i++)
		sheet_add(s, cell_if(event_in(given, i), cell_signed(cost_at(costs, i))));
}

void
sheet_write(struct sheet *s, const struct scope *scope)
{
	s->writer.source = s->model->names.keys[scope->key.source].p;
	writer_row(&s->writer, s->cells);
	s->filled = 0;
}

void
sheet_write_labelled(struct sheet *s, const struct scope *scope)
{
	sheet_add_name(s, scope->key.part);
	sheet_add_name(s, scope->key.pid);
	sheet_add_name(s, scope->key.thread);
	sheet_write(s, scope);
}
