/*
 * Reads a Perfetto trace and calls a handler for each packet, chosen by the field that holds the
 * packet's data. Compression, sequences and clocks are dealt with here.
 */
#ifndef PERFETTO_DISPATCH_H
#define PERFETTO_DISPATCH_H

#include "format/perfetto/clocks.h"
#include "format/perfetto/packets.h"
#include "format/perfetto/sequences.h"

enum {
	PACKET_KINDS = 256 /* above the number of any data field of TracePacket that is in use */
};

/* A packet as its handler gets it. A damaged `data` is reported when the handler returns. */
struct packet {
	struct wire data;
	struct sequence *sequence;
	int64_t ts_ns;       /* on the trace's clock, or NO_TIME */
	uint64_t place;      /* counts the packets of the trace */
	int64_t trusted_pid; /* the process that wrote it, as the recorder saw that, or NO_PID */
	const struct packet_bytes *bytes;
};

/* A row of the caller's table, which is indexed by the number of the field in TracePacket. */
struct packet_kind {
	void (*read)(void *state, const struct packet *packet); /* NULL: it is only counted */
	void *state;
};

/* How many packets had their data in a field that has no handler. */
struct unhandled {
	uint64_t field, count;
};

/* Set `kinds` and `sequences.kept`, zero the rest, and call dispatch_open(). */
struct dispatch {
	const struct packet_kind *kinds; /* PACKET_KINDS rows */
	struct sequences sequences;
	struct clocks clocks;
	struct stream *s;
	struct packet_reader reader;

	uint64_t machine; /* the id of the one whose packets are read */
	bool has_machine, has_several_machines;
	bool has_ended; /* the input has, so no more packets are put aside */

	uint64_t packets;
	uint64_t gaps;           /* how often a sequence lost packets */
	uint64_t stateless;      /* packets left out because their sequence lost its state */
	uint64_t other_machines; /* packets left out because another machine wrote them */

	struct idmap unhandled_fields; /* its ids index `unhandled` */
	struct unhandled *unhandled;
	size_t unhandled_capacity;
};

void dispatch_open(struct dispatch *d, struct stream *s, const char *name);

/* Reads the packets of about `size` more bytes, or of all with UINT64_MAX. False at the end. */
bool dispatch_read(struct dispatch *d, uint64_t size);

void dispatch_release(struct dispatch *d);

#endif
