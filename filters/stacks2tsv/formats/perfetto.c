/*
 * A Perfetto trace. The names of threads and the symbols of frames come last, so its samples and
 * heap dumps are collected first, and go to the profile when the input has ended.
 */
#include "format/perfetto/recording.h"
#include "formats/perfetto/heaps.h"
#include "formats/perfetto/samples.h"
#include "formats/readers.h"

enum {
	FTRACE_STATS = 34,
	SYSTEM_INFO = 45
};

struct perfetto {
	struct dispatch dispatch;
	struct stacks stacks;
	struct samples samples;
	struct heaps heaps;
	struct buffer_losses buffers;
};

/* Names the profiles that have no handler. All other data is for systrace2tsv to read or name. */
static void
report_unread(struct profile *p, const struct dispatch *d, struct place at)
{
	static const char *const profiles[] = {
		[54] = "Chrome's stack samples", [56] = "heap graphs",
		[64] = "deobfuscation maps",     [68] = "smaps dumps",
		[74] = "heap allocations",       [75] = "heap frees",
	};
	uint64_t others = 0;

	for (size_t i = 0; i < d->unhandled_fields.count; i++) {
		uint64_t field = d->unhandled[i].field, count = d->unhandled[i].count;

		if (field < COUNT_OF(profiles) && profiles[field])
			while (count--)
				skip_item(&p->skipped, span_of(profiles[field]));
		else if (field != FTRACE_STATS && field != SYSTEM_INFO &&
		         !recording_is_description(field))
			others += count;
	}
	warn_of(at, others, "packet",
	        "of other data than stacks; give the trace to systrace2tsv for that");
}

static void
report(const struct perfetto *r, struct place at)
{
	const struct dispatch *d = &r->dispatch;

	diag_count_rest(at, d->reader.damaged, "damaged packets");
	if (r->buffers.overwritten || r->buffers.discarded || r->buffers.writer_losses || d->gaps)
		diag_warn(at, "the recorder lost packets, so samples may be missing; "
		              "record with a larger size_kb, or with write_into_file");
	warn_of(
	    at, d->stateless, "packet",
	    "left out, whose stacks and clocks were lost with earlier ones; record with incremental_state_config { clear_period_ms: 500 }");
	warn_of(at, d->other_machines, "packet",
	        "of other machines left out; record each machine apart");
	warn_of(at, r->stacks.unnamed, "frame",
	        "with no name; append the output of traceconv symbolize to the trace");
	if (r->samples.count == 0 && r->heaps.records.count == 0)
		diag_warn(at,
		          "holds no stack samples or heap profiles; record with the data source "
		          "linux.perf or android.heapprofd, and a profileable app");
}

void
read_perfetto(struct profile *p, struct stream *s)
{
	struct perfetto r = { .samples.stacks = &r.stacks, .heaps.stacks = &r.stacks };
	struct place at = IN_FILE(s->name);

	/* To read another kind of packet, give its field of TracePacket a handler here. */
	const struct packet_kind kinds[PACKET_KINDS] = {
		[2] = { samples_read_tree, &r.samples },
		[35] = { recording_read_stats, &r.buffers },
		[37] = { heaps_read, &r.heaps },
		[43] = { samples_read_process, &r.samples },
		[44] = { samples_read_thread, &r.samples },
		[60] = { samples_read_track, &r.samples },
		[61] = { stacks_read_symbols, &r.stacks },
		[66] = { samples_read, &r.samples },
		[122] = { samples_read_generic_tree, &r.samples },
	};

	r.dispatch.kinds = kinds;
	stacks_init(&r.stacks, p, &r.dispatch.sequences);
	dispatch_open(&r.dispatch, s, s->name);
	dispatch_read(&r.dispatch, UINT64_MAX);
	stacks_finish(&r.stacks, at);
	samples_give(&r.samples, at);
	heaps_give(&r.heaps, &r.dispatch.clocks, at);
	report(&r, at);
	report_unread(p, &r.dispatch, at);
	heaps_release(&r.heaps);
	samples_release(&r.samples);
	stacks_release(&r.stacks);
	dispatch_release(&r.dispatch);
}
