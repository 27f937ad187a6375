/*
 * The table `binder`. A call and its reply are transactions with ids of their own, each sent on one
 * thread and received on another. A reply answers the latest call that its sender has received.
 *
 *	binder_transaction: transaction=7 dest_proc=20 dest_thread=0 reply=0 flags=0x10 code=0x1f
 *	binder_transaction_received: transaction=7
 */
#include "tables/cells.h"

enum {
	ONE_WAY = 1, /* a bit of the field flags */
	SPARE_IDS = 1024
};

enum {
	COL_TS,
	COL_DUR,
	COL_SERVER_NS,
	COL_PID,
	COL_PROCESS,
	COL_TID,
	COL_THREAD,
	COL_SERVER_PID,
	COL_SERVER_PROCESS,
	COL_SERVER_TID,
	COL_SERVER_THREAD,
	COL_CODE,
	COL_KIND,
	COL_END
};

static const struct column columns[] = {
	[COL_TS] = TS_COLUMN("the call was sent"),
	[COL_DUR] = { "dur_ns", BY_DEFAULT, "time until the caller received the reply" },
	[COL_SERVER_NS] = { "server_ns", BY_DEFAULT,
	                    "time from the server's receipt until it sent the reply" },
	OWNER_COLUMNS,
	[COL_SERVER_PID] = { "server_pid", BY_DEFAULT, "id of the process that was called" },
	[COL_SERVER_PROCESS] = { "server_process", BY_DEFAULT, "its name" },
	[COL_SERVER_TID] = { "server_tid", BY_DEFAULT, "id of the thread that received the call" },
	[COL_SERVER_THREAD] = { "server_thread", BY_DEFAULT, "its name" },
	[COL_CODE] = { "code", BY_DEFAULT, "number of the method" },
	[COL_KIND] = { "kind", BY_DEFAULT, "sync or oneway" },
	[COL_END] = END_COLUMN,
	{ 0 }
};

enum field {
	ID,
	REPLY,
	FLAGS,
	CODE,
	DEST_PID,
	DEST_TID
};

static const struct event_keys events[] = { { .event = "binder_transaction",
	                                      { [ID] = { "transaction", "debug_id" },
	                                        [REPLY].key = "reply",
	                                        [FLAGS].key = "flags",
	                                        [CODE].key = "code",
	                                        [DEST_PID].key = "dest_proc",
	                                        [DEST_TID].key = "dest_thread" } },
	                                    { "binder_transaction_received",
	                                      { [ID] = { "transaction", "debug_id" } },
	                                      .makes_no_row = true },
	                                    { 0 } };

struct call {
	struct thread *caller, *server; /* `server` is NULL until the call is received */
	int64_t sent_ns, received_ns, replied_ns;
	uint64_t marks_at_send, marks_at_receipt; /* the values of trace.loss_marks then */
	bool server_spans_loss;
	int64_t server_pid, code;
	bool one_way;
	struct call *outer;           /* the call that the server was handling when this came */
	struct call *earlier, *later; /* the list of calls that are not written yet */
};

/* A call or a reply that has been sent and not yet received. */
struct transaction {
	int64_t id;
	struct call *call; /* NULL once it has been received */
};

struct binder {
	struct call *first, *last;
	struct idmap ids; /* its ids index `pending` */
	struct transaction *pending;
	size_t capacity, pending_count;
	uint64_t unreadable;
};

/* A thread's data is the latest call that it has received and not yet answered. */
static struct call **
serving(struct thread *thread)
{
	return thread_data(thread);
}

/* After lost events a reply may answer another call, so no duration spans them. */
static void
write_call(struct trace *trace, const struct call *c, int64_t end_ns)
{
	const struct process *server = threads_process(&trace->threads, c->server_pid);
	uint64_t dur_ns = elapsed(c->sent_ns, end_ns);
	bool has_dur = end_ns != NO_TIME && c->marks_at_send == trace->loss_marks;
	const struct cell row[] = {
		[COL_TS] = cell_time(trace, c->sent_ns),
		[COL_DUR] = cell_if(has_dur, cell_unsigned(dur_ns)),
		[COL_SERVER_NS] = cell_if(c->replied_ns != NO_TIME && !c->server_spans_loss,
		                          cell_unsigned(elapsed(c->received_ns, c->replied_ns))),
		OWNER_CELLS(c->caller),
		[COL_SERVER_PID] = cell_pid(server),
		[COL_SERVER_PROCESS] = cell_process(server),
		[COL_SERVER_TID] = c->server ? c->server->id_cell : EMPTY_CELL,
		[COL_SERVER_THREAD] = c->server ? c->server->name_cell : EMPTY_CELL,
		[COL_CODE] = cell_signed(c->code),
		[COL_KIND] = cell_bare(c->one_way ? SPAN("oneway") : SPAN("sync")),
		[COL_END] = cell_if(has_dur, cell_time_after(trace, c->sent_ns, dur_ns)),
	};

	write_row(trace, c->caller, row);
}

static void
end_call(struct trace *trace, struct call *c, int64_t end_ns)
{
	struct binder *b = trace->state;

	write_call(trace, c, end_ns);
	*(c->earlier ? &c->earlier->later : &b->first) = c->later;
	*(c->later ? &c->later->earlier : &b->last) = c->earlier;
	free(c);
}

/* Ids never repeat, so received transactions are dropped to keep memory from growing. */
static void
forget_received(struct binder *b)
{
	struct idmap kept = { 0 };

	for (size_t i = 0; i < b->ids.count; i++) {
		struct transaction t = b->pending[i];

		b->pending[i].call = NULL;
		if (t.call)
			b->pending[idmap_add(&kept, (uint64_t)t.id)] = t;
	}
	idmap_release(&b->ids);
	b->ids = kept;
}

static void
add_pending(struct binder *b, int64_t id, struct call *c)
{
	uint32_t index;

	if (b->ids.count > 2 * b->pending_count + SPARE_IDS)
		forget_received(b);
	index = idmap_add(&b->ids, (uint64_t)id);
	GROW(b->pending, b->capacity, b->ids.count);
	b->pending_count += !b->pending[index].call;
	b->pending[index] = (struct transaction) { id, c };
}

static void
send_call(struct trace *trace, struct thread *thread, const struct event *e)
{
	struct binder *b = trace->state;
	const int64_t *value = e->fields.value;
	struct call *c = mem_resize(NULL, 1, sizeof(*c));

	*c = (struct call) { thread,
		             NULL,
		             e->ts_ns,
		             NO_TIME,
		             NO_TIME,
		             .marks_at_send = trace->loss_marks,
		             .server_pid = value[DEST_PID] > 0 ? value[DEST_PID] : NO_PID,
		             .code = value[CODE],
		             .one_way = value[FLAGS] & ONE_WAY,
		             .earlier = b->last };
	*(b->last ? &b->last->later : &b->first) = c;
	b->last = c;
	add_pending(b, value[ID], c);
}

static void
note_reply(const struct trace *trace, struct call *c, int64_t ts_ns)
{
	c->replied_ns = ts_ns;
	c->server_spans_loss = c->marks_at_receipt != trace->loss_marks;
}

/* A reply to another thread answers a call that was not seen, as at the start of a trace. */
static void
send_reply(struct trace *trace, struct thread *thread, const struct event *e)
{
	struct call *c = *serving(thread);
	int64_t caller = e->fields.value[DEST_TID];

	if (!c || (caller && caller != c->caller->tid))
		return;
	*serving(thread) = c->outer;
	note_reply(trace, c, e->ts_ns);
	add_pending(trace->state, e->fields.value[ID], c);
}

static void
receive(struct trace *trace, struct thread *thread, const struct event *e)
{
	struct binder *b = trace->state;
	uint32_t index = idmap_get(&b->ids, (uint64_t)e->fields.value[ID]);
	struct call *c = index == NO_ID ? NULL : b->pending[index].call;

	if (!c)
		return;
	b->pending[index].call = NULL;
	b->pending_count--;
	if (c->server) {
		end_call(trace, c, e->ts_ns);
		return;
	}
	c->server = thread;
	c->received_ns = e->ts_ns;
	c->marks_at_receipt = trace->loss_marks;
	if (c->server_pid == NO_PID && thread->process)
		c->server_pid = thread->pid;
	if (c->one_way) {
		end_call(trace, c, NO_TIME);
	} else {
		c->outer = *serving(thread);
		*serving(thread) = c;
	}
}

static void
on_event(struct trace *trace, struct thread *thread, const struct event *e)
{
	struct binder *b = trace->state;
	const struct field_values *f = &e->fields;

	if (e->kind != EVENT_FIELDS || e->ts_ns == NO_TIME)
		return;
	if (f->has[ID] && f->keys != &events[0])
		receive(trace, thread, e);
	else if (f->has[ID] && f->value[REPLY])
		send_reply(trace, thread, e);
	else if (f->has[ID] && f->has[REPLY] && f->has[FLAGS] && f->has[CODE])
		send_call(trace, thread, e);
	else
		b->unreadable++;
}

static void
finish(struct trace *trace)
{
	struct binder *b = trace->state;

	for (struct call *c = b->first, *next; c; c = next) {
		bool closes = trace->request->close_open && !c->one_way;

		if (closes && c->server && c->replied_ns == NO_TIME)
			note_reply(trace, c, trace->last_ns);
		write_call(trace, c, closes ? trace->last_ns : NO_TIME);
		next = c->later;
		free(c);
	}
	WARN_OF_COUNT(trace, b->unreadable,
	              "left out %" PRIu64
	              " binder event%s whose fields are missing; see -t events");
	idmap_release(&b->ids);
	free(b->pending);
}

static const struct table_ops ops = {
	.fields = events,
	.source = "binder_transaction events",
	.advice = "the category binder_driver",
	.state_size = sizeof(struct binder),
	.thread_size = sizeof(struct call *),
	.event = on_event,
	.finish = finish,
	.needs_every_cpu = true,
};

const struct table binder_table = { "binder", "a binder call from one process to another", columns,
	                            &ops };
