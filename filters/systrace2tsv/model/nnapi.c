/*
 *	[NN_LR_PE]ANeuralNetworksExecution_startCompute      layer LR, phase PE
 *	[SW][NN_LC_PCO]convFloat32                           [SW] and [SUB] may come first
 *	HIDL::IDevice::prepareModel::server                  no tag: the name decides
 */
#include "model/nnapi.h"

void
nnapi_observe(struct nnapi *n, const struct thread *thread, const struct event *e)
{
	struct span text;
	bool serves;

	if (e->kind != EVENT_MARKER)
		return;
	text = e->marker.text;
	serves =
	    span_contains(text, SPAN("HIDL::IDevice")) && span_contains(text, SPAN("::server"));
	if (serves)
		idmap_add(&n->servers, (uint64_t)thread->tid);
	if (serves || span_contains(text, SPAN("[NN")))
		idmap_add(&n->tracked, (uint64_t)thread->tid);
	n->has_runtime |= span_contains(text, SPAN("NN_LR"));
}

static bool
has(const struct idmap *set, int64_t id)
{
	return idmap_get(set, (uint64_t)id) != NO_ID;
}

/* Only at the end is a thread's process as well known as it will be. */
void
nnapi_conclude(struct nnapi *n, const struct trace *trace)
{
	for (size_t i = 0; i < trace->thread_count; i++) {
		const struct thread *thread = trace->threads[i];

		if (thread->process && has(&n->servers, thread->tid))
			idmap_add(&n->drivers, (uint64_t)thread->process->tid);
	}
}

void
nnapi_release(struct nnapi *n)
{
	idmap_release(&n->tracked);
	idmap_release(&n->servers);
	idmap_release(&n->drivers);
}

bool
nnapi_tracks(const struct nnapi *n, int64_t tid)
{
	return has(&n->tracked, tid);
}

bool
nnapi_in_driver(const struct nnapi *n, const struct thread *thread)
{
	return has(&n->servers, thread->tid) ||
	       (thread->process && has(&n->drivers, thread->process->tid));
}

static void
survey_event(struct trace *trace, struct thread *thread, const struct event *e)
{
	nnapi_observe(trace->state, thread, e);
}

const struct maker nnapi_survey = { .state_size = sizeof(struct nnapi), .event = survey_event };

static struct span
take_capitals(struct span *s)
{
	struct span capitals = { s->p, 0 };

	while (capitals.n < s->n && s->p[capitals.n] >= 'A' && s->p[capitals.n] <= 'Z')
		capitals.n++;
	*s = span_from(*s, capitals.n);
	return capitals;
}

static bool
read_tag(struct trace *trace, struct span name, struct tag *tag)
{
	size_t at = span_find(name, SPAN("[NN_"));
	struct span layer, phase;

	if (at == NOT_FOUND)
		return false;
	name = span_from(name, at + strlen("[NN_"));
	layer = take_capitals(&name);
	if (layer.n == 0 || !span_take(&name, SPAN("_")))
		return false;
	phase = take_capitals(&name);
	if (phase.n == 0 || !span_take(&name, SPAN("]")))
		return false;
	*tag = (struct tag) { trace_intern(trace, layer), trace_intern(trace, phase) };
	return true;
}

static bool
read_hidl_call(struct span name, struct tag *tag)
{
	static const struct {
		const char *word, *phase;
	} phases[] = {
		{ "IAllocator", "PU" },
		{ "getCapabilities", "PI" },
		{ "prepareModel", "PC" },
		{ "getSupportedOperations", "PC" },
		{ "IPreparedModelCallback", "PC" },
		{ "execute", "PE" },
		{ "IExecutionCallback", "PE" },
		{ "", "PI" },
	};
	bool is_client = span_contains(name, SPAN("::client"));
	size_t i = 0;

	if (!span_starts(name, SPAN("HIDL::")) || span_contains(name, SPAN("::notify")) ||
	    (!is_client && !span_contains(name, SPAN("::server"))))
		return false;
	while (!span_contains(name, span_of(phases[i].word)))
		i++;
	*tag = (struct tag) { is_client ? SPAN("LI") : SPAN("LD"), span_of(phases[i].phase) };
	return true;
}

struct tag
nnapi_tag(struct trace *trace, const struct thread *thread, struct span name, struct tag parent)
{
	struct tag tag;

	if (!read_tag(trace, name, &tag) && !read_hidl_call(name, &tag))
		return parent;
	if (span_is(tag.layer, "LU") && parent.layer.n)
		return parent;
	if (span_is(tag.phase, "PU") && parent.phase.n)
		tag.phase = parent.phase;
	/* The same code runs in a driver and as the runtime's fallback, so the process decides. */
	if (span_is(tag.layer, "LC") || span_is(tag.layer, "LD"))
		tag.layer = nnapi_in_driver(trace->nnapi, thread) ? SPAN("LD") : SPAN("LC");
	return tag;
}

bool
nnapi_switches_phase(struct span name)
{
	return span_starts(name, SPAN("[SW]"));
}
