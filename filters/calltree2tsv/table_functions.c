/*
 * The table of functions. Each level of a recursion reports the levels below it again, so the
 * inclusive cost is the self cost plus only those calls that leave the function's cycle.
 */
#include "converter.h"
#include "suffix.h"
#include "tables.h"

static const struct column columns[] = {
	FUNCTION_COLUMNS,
	{ "calls", BY_DEFAULT, "times that it was called" },
	{ "cycle", BY_DEFAULT, "number of its cycle, if it is in one of two or more functions" },
	{ "self_EV", BY_DEFAULT, "cost of its own code, for each event EV" },
	{ "incl_EV", BY_DEFAULT, "that, and the cost of its calls that leave its cycle" },
	{ "stack", ON_REQUEST, "its callers and itself, joined by ; (needs --separate-callers)" },
	LABEL_COLUMNS,
	{ 0 }
};

static void
add_self(void *context, const struct record *record)
{
	struct conversion *c = context;

	sums_add(&c->costs, record->function, record->costs);
}

static void
add_call(void *context, const struct record *record)
{
	struct conversion *c = context;
	uint32_t id;

	sums_add(&c->counts, record->callee, (struct costs) { record->counts, 1 });
	if (record->callee == record->function)
		return;
	id = idmap_add(&c->arc_ids, (uint64_t)record->function << 32 | record->callee);
	GROW(c->arcs, c->arc_capacity, (size_t)id + 1);
	c->arcs[id] = (struct arc) { record->function, record->callee };
	sums_add(&c->arc_costs, id, record->costs);
}

static struct sums
inclusive_costs(const struct conversion *c, const uint32_t *cycle, size_t arc_count)
{
	struct sums inclusive = { 0 };

	sums_grow(&inclusive, c->model.functions.count,
	          size_max(c->costs.width, c->arc_costs.width));
	for (size_t i = 0; i < c->model.functions.count; i++)
		sums_add(&inclusive, i, sums_row(&c->costs, i));
	for (size_t i = 0; i < arc_count; i++) {
		struct arc arc = c->arcs[i];

		if (!cycle[arc.caller] || cycle[arc.caller] != cycle[arc.callee])
			sums_add(&inclusive, arc.caller, sums_row(&c->arc_costs, i));
	}
	return inclusive;
}

/* True if the stack has a caller. */
static bool
make_stack(const struct model *m, uint32_t function, struct buffer *stack)
{
	struct span name = m->names.keys[m->functions.all[function].name];

	if (scope_of(m, function)->has_suffixes)
		return suffix_stack(name, stack);
	suffix_lone_frame(name, stack);
	return false;
}

static bool
has_stacks(const struct model *m, struct buffer *stack)
{
	for (uint32_t i = 0; i < m->functions.count; i++)
		if (make_stack(m, i, stack))
			return true;
	if (m->functions.count)
		diag_error(NOWHERE, "the profile holds no stacks; record it with "
		                    "valgrind --tool=callgrind --separate-callers=N");
	return false;
}

static void
write_row(struct conversion *c, uint32_t function, uint32_t cycle, struct costs inclusive,
          struct span stack)
{
	const struct scope *scope = scope_of(&c->model, function);
	struct costs self = sums_row(&c->costs, function);
	struct sheet *s = &c->sheet;

	sheet_add_function(s, function);
	sheet_add(s, cell_signed(cost_at(sums_row(&c->counts, function), 0)));
	sheet_add(s, cell_if(cycle, cell_unsigned(cycle)));
	for (size_t i = 0; i < c->model.events.names.count; i++) {
		bool given = event_in(&scope->events, i);

		sheet_add(s, cell_if(given, cell_signed(cost_at(self, i))));
		sheet_add(s, cell_if(given, cell_signed(cost_at(inclusive, i))));
	}
	sheet_add(s, cell_text(stack));
	sheet_write_labelled(s, scope);
}

static void
write_functions(struct conversion *c)
{
	const struct model *m = &c->model;
	uint32_t *cycle = cycles_find(m->functions.count, c->arcs, c->arc_ids.count);
	struct sums inclusive = inclusive_costs(c, cycle, c->arc_ids.count);
	bool stacks = converter_asks_for("stack");
	struct buffer stack = { 0 };

	c->costs.overflowed = inclusive.overflowed;
	if (!inclusive.overflowed && (!stacks || has_stacks(m, &stack))) {
		for (uint32_t i = 0; i < m->functions.count; i++) {
			if (stacks)
				make_stack(m, i, &stack);
			write_row(c, i, cycle[i], sums_row(&inclusive, i), buffer_span(&stack));
		}
	}
	buffer_release(&stack);
	sums_release(&inclusive);
	free(cycle);
}

const struct tabulator functions_table = {
	.table = { "functions", "a function", columns },
	.consumer = { .self = add_self, .call = add_call },
	.write = write_functions,
	.why_empty = "the profile has no costs, as when instrumentation or collection is off; "
	             "-t parts shows its header",
};
