/*
 * The table `irqs`: each run of an interrupt handler or a softirq, from its entry to its exit.
 *
 *	irq_handler_entry: irq=5 name=arch_timer
 *	irq_handler_exit: irq=5 ret=handled
 *	softirq_entry: vec=1 [action=TIMER]
 */
#include "tables/cells.h"

enum {
	COL_TS,
	COL_DUR,
	COL_CPU,
	COL_KIND,
	COL_NAME,
	COL_TID,
	COL_THREAD
};

static const struct column columns[] = {
	[COL_TS] = TS_COLUMN("the handler began"),
	[COL_DUR] = { "dur_ns", BY_DEFAULT, "time until it returned" },
	[COL_CPU] = CPU_COLUMN,
	[COL_KIND] = { "kind", BY_DEFAULT, "irq or softirq" },
	[COL_NAME] = { "name", BY_DEFAULT, "name of the handler, or else its number" },
	[COL_TID] = { "tid", BY_DEFAULT, "the thread that was interrupted" },
	[COL_THREAD] = THREAD_COLUMN,
	{ 0 }
};

enum {
	IRQ_ENTRY,
	IRQ_EXIT,
	SOFTIRQ_ENTRY,
	SOFTIRQ_EXIT
};

static const struct event_keys events[] = {
	[IRQ_ENTRY] = { "irq_handler_entry", { { "irq", NULL } }, .text_key = "name" },
	[IRQ_EXIT] = { "irq_handler_exit", { { "irq", NULL } }, .makes_no_row = true },
	[SOFTIRQ_ENTRY] = { .event = "softirq_entry", { { "vec", NULL } } },
	[SOFTIRQ_EXIT] = { "softirq_exit", { { "vec", NULL } }, .makes_no_row = true },
	{ 0 }
};

/* The entry of one kind that is open on a CPU. */
struct entry {
	const struct thread *thread; /* NULL if none is open */
	int64_t ts_ns, number;
	struct buffer name;
};

struct irqs {
	struct idmap ids; /* a CPU and a kind as one key; its ids index `entries` */
	struct entry *entries;
	size_t capacity;
	uint64_t unpaired;
};

static struct entry *
find_entry(struct irqs *irqs, int64_t cpu, bool is_soft)
{
	uint32_t id = idmap_add(&irqs->ids, (uint64_t)cpu * 2 + is_soft);

	GROW(irqs->entries, irqs->capacity, irqs->ids.count);
	return &irqs->entries[id];
}

static void
drop(struct irqs *irqs, struct entry *entry)
{
	irqs->unpaired += entry->thread != NULL;
	entry->thread = NULL;
}

static void
write_irq(struct trace *trace, const struct entry *entry, const struct event *end, bool is_soft)
{
	const struct cell row[] = {
		[COL_TS] = cell_time(trace, entry->ts_ns),
		[COL_DUR] = cell_if(entry->ts_ns != NO_TIME && end->ts_ns != NO_TIME,
		                    cell_unsigned(elapsed(entry->ts_ns, end->ts_ns))),
		[COL_CPU] = cell_cpu(end->cpu),
		[COL_KIND] = cell_bare(is_soft ? SPAN("softirq") : SPAN("irq")),
		[COL_NAME] = entry->name.n ? cell_text(buffer_span(&entry->name))
		                           : cell_signed(entry->number),
		[COL_TID] = entry->thread->id_cell,
		[COL_THREAD] = entry->thread->name_cell,
	};

	write_row(trace, entry->thread, row);
}

static void
on_event(struct trace *trace, struct thread *thread, const struct event *e)
{
	const struct field_values *f = &e->fields;
	struct irqs *irqs = trace->state;
	struct entry *entry;
	bool is_soft;

	if (e->kind != EVENT_FIELDS)
		return;
	is_soft = f->keys >= &events[SOFTIRQ_ENTRY];
	entry = find_entry(irqs, e->cpu, is_soft);
	if (f->has[0] && (f->keys == &events[IRQ_ENTRY] || f->keys == &events[SOFTIRQ_ENTRY])) {
		drop(irqs, entry);
		*entry = (struct entry) { thread, e->ts_ns, f->value[0], entry->name };
		buffer_set(&entry->name, is_soft ? softirq_name((uint64_t)f->value[0]) : f->text);
	} else if (f->has[0] && entry->thread && entry->number == f->value[0]) {
		write_irq(trace, entry, e, is_soft);
		entry->thread = NULL;
	} else {
		drop(irqs, entry);
		irqs->unpaired++;
	}
}

static void
on_loss(struct trace *trace, int64_t cpu)
{
	drop(trace->state, find_entry(trace->state, cpu, false));
	drop(trace->state, find_entry(trace->state, cpu, true));
}

static void
finish(struct trace *trace)
{
	struct irqs *irqs = trace->state;

	for (size_t id = 0; id < irqs->ids.count; id++) {
		drop(irqs, &irqs->entries[id]);
		buffer_release(&irqs->entries[id].name);
	}
	WARN_OF_COUNT(trace, irqs->unpaired,
	              "left out %" PRIu64 " interrupt event%s with no matching entry or exit");
	idmap_release(&irqs->ids);
	free(irqs->entries);
}

static const struct table_ops ops = {
	.fields = events,
	.source = "interrupt with both its entry and its exit",
	.advice = "the category irq",
	.state_size = sizeof(struct irqs),
	.event = on_event,
	.loss = on_loss,
	.finish = finish,
};

const struct table irqs_table = { "irqs", "a run of an interrupt handler or a softirq", columns,
	                          &ops };
