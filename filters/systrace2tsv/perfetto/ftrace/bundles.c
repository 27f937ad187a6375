/* Finds the first time in each FtraceEventBundle, and keeps its bytes for later. */
#include "perfetto/ftrace/bundles.h"

#include <errno.h>
#include <unistd.h>

#include "input/file.h"
#include "os/workers.h"

enum bundle_key {
	CPU = VARINT(1),
	LOST_EVENTS = VARINT(3),
	COMPACT_SCHED = BYTES(4),
	CLOCK = VARINT(5),
	CLOCK_READING = VARINT(6),
	BOOTTIME_READING = VARINT(7),
	LAST_READ_TIME = VARINT(9),
	PREVIOUS_END_TIME = VARINT(10),
	KIND_DESCRIPTOR = BYTES(11)
};

enum {
	CLOCK_IS_MONOTONIC_RAW = 4
};

struct fields {
	struct wire_field first_event, compact, clock_reading;
	uint64_t cpu, lost, clock, boottime_ns, earlier_ns;
};

void
bundles_init(struct bundles *bundles, struct stream *s, struct clocks *clocks, struct kinds *kinds)
{
	bundles->clocks = clocks;
	bundles->kinds = kinds;
	bundles->name = s->name;
	bundles->fd = file_locate(s, &bundles->input_start);
}

static void
read_fields(struct wire bundle, struct fields *fields, struct kinds *kinds)
{
	for (struct wire_field f; wire_next(&bundle, &f);) {
		if (f.key == BUNDLE_EVENT) {
			if (!fields->first_event.key)
				fields->first_event = f;
			while (wire_take_short(&bundle, BUNDLE_EVENT, &f.bytes))
				continue;
		} else if (f.key == CPU) {
			fields->cpu = f.value;
		} else if (f.key == LOST_EVENTS) {
			fields->lost = f.value;
		} else if (f.key == COMPACT_SCHED) {
			fields->compact = f;
		} else if (f.key == CLOCK) {
			fields->clock = f.value;
		} else if (f.key == CLOCK_READING) {
			fields->clock_reading = f;
		} else if (f.key == BOOTTIME_READING) {
			fields->boottime_ns = f.value;
		} else if (f.key == LAST_READ_TIME || f.key == PREVIOUS_END_TIME) {
			fields->earlier_ns |= f.value;
		} else if (f.key == KIND_DESCRIPTOR) {
			kinds_describe(kinds, wire_inside(&bundle, &f));
		}
	}
}

/* Returns the earliest first time of the bundle's lists, or UINT64_MAX if all are empty. */
static uint64_t
first_time(const struct wire *bundle, const struct fields *fields)
{
	struct wire compact = wire_inside(bundle, &fields->compact);
	uint64_t first_ns = UINT64_MAX, ns;
	unsigned seen = 0;

	if (fields->first_event.key)
		first_ns = wire_find(wire_inside(bundle, &fields->first_event), EVENT_TIME).value;
	for (struct wire_field f; wire_next(&compact, &f);) {
		unsigned list = f.key >> 3 == SWITCH_TIMES ? 1 : f.key >> 3 == WAKING_TIMES ? 2 : 0;
		struct wire times = wire_inside(&compact, &f);

		/* A list may come in pieces, and only the first starts with an absolute time. */
		if (list & ~seen && wire_varint(&times, &ns)) {
			first_ns = ns < first_ns ? ns : first_ns;
			seen |= list;
		}
	}
	return first_ns;
}

static void
keep_bytes(struct bundles *bundles, struct bundle_entry *entry, struct span bytes,
           const struct packet_bytes *packet)
{
	entry->packet_offset = packet->offset;
	entry->size = (uint32_t)bytes.n;
	entry->is_spooled = bundles->fd < 0 || packet->start == NOT_IN_FILE;
	if (!entry->is_spooled) {
		entry->offset =
		    bundles->input_start + packet->start + (uint64_t)(bytes.p - packet->bytes.p);
		return;
	}
	entry->offset = bundles->spool.size;
	spool_write(&bundles->spool, bytes);
}

/* Returns the CPU's id. */
static uint32_t
note_cpu(struct bundles *bundles, uint32_t cpu, const struct fields *fields)
{
	size_t known = bundles->cpu_ids.count;
	uint32_t id = idmap_add(&bundles->cpu_ids, cpu);

	GROW(bundles->cpus, bundles->cpu_capacity, bundles->cpu_ids.count);
	bundles->lack_start |= id == known && fields->earlier_ns;
	bundles->losses += fields->lost != 0;
	bundles->cpus[id].number = cpu;
	bundles->cpus[id].loss_pending |= fields->lost != 0;
	return id;
}

void
bundles_add(void *state, const struct packet *packet)
{
	struct bundles *bundles = state;
	struct wire bundle = packet->data;
	struct bundle_entry entry = { .place = packet->place,
		                      .generation = packet->sequence->generation };
	struct fields fields = { 0 };
	bool *loss_pending;

	read_fields(bundle, &fields, bundles->kinds);
	entry.first_ns = first_time(&bundle, &fields);
	entry.cpu = (uint32_t)fields.cpu;
	entry.clock = fields.clock == 0                        ? CLOCK_ID_BOOTTIME
	              : fields.clock == CLOCK_IS_MONOTONIC_RAW ? CLOCK_ID_MONOTONIC_RAW
	                                                       : CLOCK_ID_FTRACE;
	if (fields.clock && fields.clock_reading.key)
		clocks_add_pair(bundles->clocks, entry.clock, fields.clock_reading.value,
		                CLOCK_ID_BOOTTIME, fields.boottime_ns);
	entry.cpu_id = note_cpu(bundles, entry.cpu, &fields);
	loss_pending = &bundles->cpus[entry.cpu_id].loss_pending;
	if (entry.first_ns == UINT64_MAX || *bundle.damaged) {
		*loss_pending |= *bundle.damaged;
		return;
	}
	entry.follows_loss = *loss_pending;
	*loss_pending = false;
	entry.compact_start =
	    fields.compact.key ? (uint32_t)(fields.compact.bytes.p - bundle.p) : 0;
	entry.compact_size = (uint32_t)fields.compact.bytes.n;
	bundles->has_compact |= entry.compact_size > 0;
	keep_bytes(bundles, &entry, span_between(bundle.p, bundle.end), packet->bytes);
	GROW(bundles->entries, bundles->capacity, bundles->count + 1);
	bundles->entries[bundles->count++] = entry;
}

void
bundles_flush(struct bundles *bundles)
{
	if (bundles->spool.size)
		spool_flush(&bundles->spool);
}

bool
bundles_load(const struct bundles *bundles, const struct bundle_entry *entry, struct buffer *to)
{
	ssize_t got;

	to->n = 0;
	got = pread(entry->is_spooled ? bundles->spool.fd : bundles->fd,
	            buffer_reserve(to, entry->size), entry->size, (off_t)entry->offset);
	if (got < 0) {
		const char *cause = strerror(errno);

		WORKERS_FATAL(IN_FILE(bundles->name), "cannot read%s: %s",
		              entry->is_spooled ? " a temporary file" : "", cause);
	}
	if (got != (ssize_t)entry->size)
		return false;
	to->n = entry->size;
	memset(to->p + to->n, 0, BUFFER_SLACK);
	return true;
}

void
bundles_release(struct bundles *bundles)
{
	spool_close(&bundles->spool);
	free(bundles->entries);
	free(bundles->cpus);
	idmap_release(&bundles->cpu_ids);
}
