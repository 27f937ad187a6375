/*
 * The fields that any TracePacket may have, and the state that they change.
 *
 * Two things may show only later in a trace: a snapshot that converts a packet's time, and whether
 * a guest machine is the only one. From the first packet that depends on either, all packets are
 * put aside, and read once the input has ended. The recorder's usual traces have no such packet.
 */
#include "format/perfetto/dispatch.h"

#include "format/perfetto/processes.h"

enum packet_key {
	CLOCK_SNAPSHOT = BYTES(6),
	TIMESTAMP = VARINT(8),
	SEQUENCE = VARINT(10),
	TRACK_EVENT = BYTES(11),
	INTERNED = BYTES(12),
	FLAGS = VARINT(13),
	STATE_CLEARED = VARINT(41),
	PREVIOUS_DROPPED = VARINT(42),
	ZLIB_PACKETS = BYTES(50),
	CLOCK = VARINT(58),
	DEFAULTS = BYTES(59),
	TRUSTED_PID = VARINT(79),
	MACHINE = VARINT(98),
	ZSTD_PACKETS = BYTES(133)
};

enum {
	FLAG_CLEARED = 1,
	FLAG_NEEDS_STATE = 2
};

/* A packet's fields may come in any order, so all are found before any is used. */
struct fields {
	struct wire_field timestamp, defaults, data;
	uint64_t clock, sequence, flags, machine, trusted_pid;
	uint64_t unhandled; /* the number of a data field that has no handler, or 0 */
	bool previous_dropped, has_interned;
};

static void
find_fields(const struct dispatch *d, struct wire rest, struct fields *fields)
{
	for (struct wire_field f; wire_next(&rest, &f);) {
		bool is_kind = (f.key & 7) == WIRE_BYTES && f.key < BYTES(PACKET_KINDS);

		if (f.key == TIMESTAMP)
			fields->timestamp = f;
		else if (f.key == SEQUENCE)
			fields->sequence = f.value;
		else if (f.key == FLAGS)
			fields->flags |= f.value;
		else if ((is_kind && d->kinds[f.key >> 3].read) || f.key == CLOCK_SNAPSHOT ||
		         f.key == ZLIB_PACKETS || f.key == ZSTD_PACKETS)
			fields->data = f;
		else if (f.key == TRUSTED_PID)
			fields->trusted_pid = f.value;
		else if (f.key == CLOCK)
			fields->clock = f.value;
		else if (f.key == STATE_CLEARED)
			fields->flags |= f.value ? FLAG_CLEARED : 0;
		else if (f.key == PREVIOUS_DROPPED)
			fields->previous_dropped = f.value;
		else if (f.key == DEFAULTS)
			fields->defaults = f;
		else if (f.key == INTERNED)
			fields->has_interned = true;
		else if (f.key == MACHINE)
			fields->machine = f.value;
		else if ((f.key & 7) == WIRE_BYTES)
			fields->unhandled = f.key >> 3;
	}
}

static void
count_unhandled(struct dispatch *d, uint64_t field)
{
	uint32_t id = idmap_add(&d->unhandled_fields, field);

	GROW(d->unhandled, d->unhandled_capacity, d->unhandled_fields.count);
	d->unhandled[id] = (struct unhandled) { field, d->unhandled[id].count + 1 };
}

/* Doing this twice for one packet does no harm. */
static void
update_state(struct dispatch *d, struct sequence *sequence, const struct fields *fields,
             struct wire whole)
{
	if (fields->flags & FLAG_CLEARED)
		sequences_clear(&d->sequences, sequence);
	else if (fields->previous_dropped)
		sequence->valid = false;
	if (fields->defaults.key)
		sequence_set_defaults(sequence, wire_inside(&whole, &fields->defaults));
	for (struct wire_field f; sequence->valid && fields->has_interned && wire_next(&whole, &f);)
		if (f.key == INTERNED)
			sequences_intern(&d->sequences, sequence, wire_inside(&whole, &f));
}

/* Returns the clock that the packet or its sequence names, or 0. */
static uint64_t
named_clock(const struct sequence *sequence, const struct fields *fields)
{
	return clocks_id(fields->clock ? fields->clock : sequence->default_clock, sequence->id);
}

/* Returns the packet's time, or NO_TIME. Even an unread packet advances an incremental clock. */
static int64_t
time_of(struct dispatch *d, const struct sequence *sequence, const struct fields *fields)
{
	uint64_t clock = named_clock(sequence, fields), ns;
	int64_t ts_ns;

	if (!fields->timestamp.key)
		return NO_TIME;
	clock = clock ? clock : clocks_primary(&d->clocks);
	ns = clocks_advance(&d->clocks, clock, fields->timestamp.value);
	return clocks_convert(&d->clocks, clock, ns, &ts_ns) ? ts_ns : NO_TIME;
}

/* Old writers put the time of a track event in the event, and on the monotonic clock. */
static bool
needs_later_snapshot(const struct dispatch *d, const struct sequence *sequence,
                     const struct fields *fields)
{
	uint64_t clock = fields->timestamp.key             ? named_clock(sequence, fields)
	                 : fields->data.key == TRACK_EVENT ? CLOCK_ID_MONOTONIC
	                                                   : 0;

	return clock && !d->has_ended && clocks_need_snapshot(&d->clocks, clock);
}

/* False if the packet must be put aside. */
static bool
deliver(struct dispatch *d, const struct packet_bytes *bytes, struct wire whole,
        const struct fields *fields)
{
	const struct packet_kind *kind = &d->kinds[fields->data.key >> 3];
	struct sequence *sequence = sequences_get(&d->sequences, (uint32_t)fields->sequence);
	struct packet packet = { wire_inside(&whole, &fields->data), sequence,
		                 .place = ++d->packets, .trusted_pid = pid_of(fields->trusted_pid),
		                 .bytes = bytes };

	update_state(d, sequence, fields, whole);
	if (fields->data.key == CLOCK_SNAPSHOT) {
		clocks_read_snapshot(&d->clocks, packet.data, sequence->id);
	} else if (fields->flags & FLAG_NEEDS_STATE && !sequence->valid) {
		d->stateless++;
	} else if (kind->read && needs_later_snapshot(d, sequence, fields)) {
		return false;
	} else {
		packet.ts_ns = time_of(d, sequence, fields);
		if (kind->read)
			kind->read(kind->state, &packet);
	}
	if (fields->unhandled)
		count_unhandled(d, fields->unhandled);

	/* Nearly every sequence sets previous_packet_dropped on its first packet, which is no loss.
	 */
	d->gaps += fields->previous_dropped && sequence->seen;
	sequence->seen = true;
	return true;
}

static bool
read_packet(struct packet_reader *reader, const struct packet_bytes *bytes)
{
	struct dispatch *d = reader->context;
	bool damaged = false;
	struct wire whole = wire_open(bytes->bytes, &damaged);
	struct fields fields = { 0 };
	bool waits;

	find_fields(d, whole, &fields);
	if (damaged || bytes->bytes.n == 0)
		return !damaged;
	if (fields.data.key == ZLIB_PACKETS || fields.data.key == ZSTD_PACKETS) {
		packets_decompress(reader, bytes, fields.data.bytes,
		                   fields.data.key == ZLIB_PACKETS);
		return true;
	}
	if (!d->has_machine)
		d->machine = fields.machine;
	d->has_machine = true;
	d->has_several_machines |= fields.machine != d->machine;
	waits = !d->has_ended && (d->machine || reader->held.size);
	if (!waits && fields.machine != d->machine) {
		d->other_machines++;
	} else if (waits || !deliver(d, bytes, whole, &fields)) {
		packets_hold(reader, bytes);
		return true;
	}
	return !damaged;
}

/* Any damage is reported when the packet is read. */
static bool
foresee_packet(struct packet_reader *reader, const struct packet_bytes *bytes)
{
	struct dispatch *d = reader->context;
	bool damaged = false;
	struct wire whole = wire_open(bytes->bytes, &damaged);
	struct wire_field snapshot = wire_find(whole, CLOCK_SNAPSHOT);

	if (snapshot.key && wire_find(whole, MACHINE).value == d->machine)
		clocks_foresee_snapshot(&d->clocks, wire_inside(&whole, &snapshot));
	return true;
}

void
dispatch_open(struct dispatch *d, struct stream *s, const char *name)
{
	d->s = s;
	d->reader = (struct packet_reader) { read_packet, d, .name = name };
}

bool
dispatch_read(struct dispatch *d, uint64_t size)
{
	struct packet_reader *reader = &d->reader;

	if (d->has_ended || packets_read(reader, d->s, size))
		return !d->has_ended;
	d->has_ended = true;
	if (d->has_several_machines)
		d->machine = 0; /* the host */
	if (reader->held.size) {
		reader->read = foresee_packet;
		packets_read_held(reader);
		reader->read = read_packet;
		packets_read_held(reader);
	}
	spool_close(&reader->held);
	return false;
}

void
dispatch_release(struct dispatch *d)
{
	sequences_release(&d->sequences);
	clocks_release(&d->clocks);
	idmap_release(&d->unhandled_fields);
	free(d->unhandled);
}
