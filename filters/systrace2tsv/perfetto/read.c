/*
 * A trace is written buffer by buffer and writer by writer, with the names of threads last, so it
 * cannot be put in order as a stream. The first pass hands each packet to its handler, which
 * indexes ftrace bundles or sorts track events. Meanwhile ftrace/prescan.c finds the thread names
 * in the bundles. Then replay.c gives the model the events in time order.
 */
#include "perfetto/read.h"

#include "format/perfetto/processes.h"
#include "perfetto/android/gpu.h"
#include "perfetto/android/log.h"
#include "perfetto/android/power.h"
#include "perfetto/android/stats.h"
#include "perfetto/frames.h"
#include "perfetto/ftrace/prescan.h"
#include "perfetto/losses.h"
#include "perfetto/replay.h"
#include "perfetto/task_states.h"
#include "perfetto/track_event/track_events.h"
#include "perfetto/unread.h"

struct perfetto {
	struct trace *trace;
	struct dispatch dispatch;
	struct names names;
	struct descriptors descriptors;
	struct track_events track_events;
	struct task_states task_states;
	struct bundles bundles;
	struct kinds kinds;
	struct kernel_version version;
	struct frames frames;
	struct losses losses;
	struct records records;
	struct rails rails;
	struct gpu_counters gpu_counters;
	struct log log;
};

enum system_info_key {
	ANDROID_SDK = VARINT(5)
};

static void
list_task(struct perfetto *p, const struct named_task *task)
{
	if (task->is_process)
		names_list_process(&p->names, task->pid, task->name, RANK_HIGHEST);
	else if (task->tid != NO_PID)
		names_list_thread(&p->names, task->pid, task->tid, task->name, RANK_LISTED);
	owners_note_listed(&p->descriptors.owners, task);
}

static void
read_process_tree(void *p, const struct packet *packet)
{
	struct wire tree = packet->data;

	for (struct named_task task; processes_next(&tree, &task);)
		list_task(p, &task);
}

static void
read_generic_tree(void *p, const struct packet *packet)
{
	struct wire tree = packet->data;

	for (struct named_task task; processes_next_generic(&tree, &task);)
		list_task(p, &task);
}

static void
read_system_info(void *state, const struct packet *packet)
{
	struct perfetto *p = state;
	struct wire_field sdk = wire_find(packet->data, ANDROID_SDK);

	states_read_version(&p->version, packet);
	if (sdk.key)
		p->trace->android_sdk = sdk.value;
}

/* The table frames uses the bundles only for a missing process name and for the first time. */
static void
give_events(struct perfetto *p)
{
	struct trace *trace = p->trace;
	struct sorted_events sorted[] = { { track_events_next, .state = &p->track_events },
		                          { task_states_next, .state = &p->task_states },
		                          { 0 } };
	struct replay replay = { trace,
		                 { &p->bundles, &p->dispatch.clocks, .sorted = sorted },
		                 &p->dispatch.sequences,
		                 p->version,
		                 &p->records,
		                 .first_ns =
		                     p->frames.actual_count ? p->frames.first_ns : NO_TIME };
	const struct merge *merge = &replay.merge;
	bool only_frames = p->frames.kept && p->frames.actual_count;

	owners_resolve(&p->descriptors.owners, &p->names);
	if (p->frames.kept && frames_lack_names(&p->frames, &p->names))
		prescan_names(&p->dispatch, &p->bundles, &p->names);
	names_apply(&p->names, &trace->threads);
	records_sort(&p->records);
	if (only_frames) {
		replay_start(&replay);
		frames_give(&p->frames, trace);
	} else {
		replay_all(&replay);
	}
	p->losses.untimed = p->frames.untimed + p->track_events.untimed + p->task_states.untimed +
	                    p->records.untimed;
	if (trace->stopped) /* how far the merge had read ahead depends on the threads */
		return;
	if (!only_frames)
		p->losses.last_start_ns = merge->last_start_ns;
	p->losses.untimed += merge->untimed;
	p->losses.mistyped = replay.mistyped;
	if (merge->damaged)
		diag_damage(IN_FILE(trace->name),
		            "the ftrace events in %" PRIu64
		            " packet%s are damaged, first at byte %" PRIu64 "; copy the file again",
		            merge->damaged, plural(merge->damaged), merge->first_damaged);
}

static void
report(struct perfetto *p)
{
	struct trace *trace = p->trace;
	struct losses *losses = &p->losses;

	diag_count_rest(IN_FILE(trace->name), p->dispatch.reader.damaged, "damaged packets");
	if (p->track_events.lists.annotations.beyond_limit)
		diag_error(
		    IN_FILE(trace->name),
		    "annotations are nested deeper than the limit of 64, or an event's text passes the limit of "
		    "64 MiB; the rest of it is left out");
	trace->kinds[EVENT_FRAME] = p->frames.actual_count;
	trace->unlisted = p->track_events.count + p->task_states.count;
	losses->unknown_counters = p->track_events.unknown_counters;
	losses->flagged = p->bundles.losses;
	losses->lack_start = p->bundles.lack_start;
	losses_report(losses, &p->dispatch, trace);
	log_report(&p->log);
	unread_note_packets(&p->dispatch, trace);
}

static void
release(struct perfetto *p)
{
	dispatch_release(&p->dispatch);
	names_release(&p->names);
	descriptors_release(&p->descriptors);
	track_events_release(&p->track_events);
	task_states_release(&p->task_states);
	bundles_release(&p->bundles);
	kinds_release(&p->kinds);
	frames_release(&p->frames);
	records_release(&p->records);
	rails_release(&p->rails);
	gpu_counters_release(&p->gpu_counters);
	free(p);
}

void
perfetto_read(struct trace *trace, struct stream *s)
{
	struct perfetto *p = mem_zeroed(1, sizeof(*p));
	struct dispatch *d = &p->dispatch;

	/* To read another kind of packet, give its field of TracePacket a handler here. */
	const struct packet_kind kinds[PACKET_KINDS] = {
		[1] = { bundles_add, &p->bundles },
		[2] = { read_process_tree, p },
		[5] = { unread_note_chrome_events, trace },
		[7] = { stats_read_system, &p->records },
		[9] = { stats_read_processes, &p->records },
		[11] = { track_events_add, &p->track_events },
		[34] = { losses_read_ftrace_stats, &p->losses },
		[35] = { recording_read_stats, &p->losses.buffers },
		[38] = { battery_read, &p->records },
		[39] = { log_read, &p->log },
		[40] = { rails_read, &p->rails },
		[43] = { descriptors_read_process, &p->descriptors },
		[44] = { descriptors_read_thread, &p->descriptors },
		[45] = { read_system_info, p },
		[52] = { gpu_counters_read, &p->gpu_counters },
		[60] = { descriptors_read_track, &p->descriptors },
		[71] = { gpu_memory_read, &p->records },
		[76] = { frames_add, &p->frames },
		[117] = { task_states_add, &p->task_states },
		[120] = { task_states_rename, &p->task_states },
		[122] = { read_generic_tree, p },
	};

	trace->found = true;
	p->trace = trace;
	d->kinds = kinds;
	d->sequences.kept = 1 << INTERNED_CATEGORY | 1 << INTERNED_NAME;
	if (needs(trace, NEED_ARGS))
		d->sequences.kept |= 1 << INTERNED_ANNOTATION_NAME | 1 << INTERNED_ANNOTATION_VALUE;
	if (needs(trace, NEED_PAYLOAD | NEED_REASONS | NEED_SLICES))
		d->sequences.kept |= 1 << INTERNED_SYMBOL;
	if (needs(trace, NEED_READINGS))
		d->sequences.kept |= UINT64_C(1) << INTERNED_GPU_COUNTERS;
	records_init(&p->records, trace, &d->clocks);
	p->rails.records = p->gpu_counters.records = p->log.records = &p->records;
	p->frames = (struct frames) { &trace->threads, .kept = needs(trace, NEED_FRAMES) };
	p->descriptors.owners.threads = &trace->threads;
	p->losses.last_start_ns = NO_TIME;
	kinds_init(&p->kinds);
	bundles_init(&p->bundles, s, &d->clocks, &p->kinds);
	track_events_init(&p->track_events, trace, &d->clocks, &p->descriptors);
	task_states_init(&p->task_states, &p->names);
	dispatch_open(d, s, trace->name);
	if (p->frames.kept)
		dispatch_read(d, UINT64_MAX);
	else
		prescan_names(d, &p->bundles, &p->names);
	bundles_flush(&p->bundles);
	give_events(p);
	report(p);
	release(p);
}
