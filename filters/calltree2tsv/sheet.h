/* Writing rows whose columns depend on the events. A row's cells are added from left to right. */
#ifndef SHEET_H
#define SHEET_H

#include "model.h"
#include "record.h"
#include "writer.h"

/* All zero is a sheet that is not yet open. */
struct sheet {
	const struct model *model;
	struct writer writer;
	struct cell *cells;
	size_t filled;
};

/* Repeats the columns that end in _EV for each event of the model. */
void sheet_open(struct sheet *s, const struct model *model, const struct column *columns,
                const struct list *fields, bool with_source);
void sheet_close(struct sheet *s);

static inline void
sheet_add(struct sheet *s, struct cell cell)
{
	s->cells[s->filled++] = cell;
}

static inline void
sheet_add_name(struct sheet *s, uint32_t name)
{
	sheet_add(s, cell_text(s->model->names.keys[name]));
}

void sheet_add_function(struct sheet *s, uint32_t function);        /* its name, file and object */
void sheet_add_line(struct sheet *s, const struct location *where); /* its file and line */
void sheet_add_address(struct sheet *s, const struct location *where, enum position kind);
void sheet_add_costs(struct sheet *s, struct costs costs, const struct event_set *given);

/* Each writes the row. The second first adds the part, pid and thread of the scope. */
void sheet_write(struct sheet *s, const struct scope *scope);
void sheet_write_labelled(struct sheet *s, const struct scope *scope);

static inline const struct scope *
scope_of(const struct model *m, uint32_t function)
{
	return &m->scopes[m->functions.all[function].scope];
}

#endif
