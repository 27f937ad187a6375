/*
 * A trace is one message whose field 1 repeats: the byte 0a, a length, a packet. There is no magic
 * number and no trailer, so a cut between two packets cannot be noticed.
 */
#include "format/perfetto/packets.h"

#include "base/dict.h"
#include "format/packet_head.h"
#include "input/decode.h"
#include "input/decompress.h"
#include "input/file.h"

enum {
	PACKET_LIMIT = 256 << 20
};

static void
report_damage(struct packet_reader *reader, uint64_t offset)
{
	if (diag_among_first(&reader->damaged))
		diag_damage(IN_FILE(reader->name),
		            "the packet at byte %" PRIu64 " is damaged; copy the file again",
		            offset);
}

static void
refuse_size(struct packet_reader *reader, uint64_t offset)
{
	diag_error(IN_FILE(reader->name),
	           "the packet at byte %" PRIu64 " is larger than the limit of 256 MiB, or damaged",
	           offset);
	reader->stopped = true;
}

/* `outer` is the packet that s is decompressed from, or NULL. *at is left where it stopped. */
static enum verdict
read_packets(struct packet_reader *reader, struct stream *s, const struct packet_bytes *outer,
             uint64_t *at, uint64_t most)
{
	uint64_t start = *at;
	struct span held;

	while (!reader->stopped && *at - start < most &&
	       (held = stream_peek(s, 2 * (size_t)VARINT_MAX)).n) {
		struct packet_bytes packet = { .offset = outer ? outer->offset : *at };
		struct field_head head;
		enum verdict verdict = read_head(held, &head);
		size_t size = head.length + (size_t)head.size;

		if (verdict != VALID)
			return verdict;
		if (head.size > PACKET_LIMIT || (outer && *at + head.size > PACKET_LIMIT)) {
			refuse_size(reader, packet.offset);
			break;
		}
		held = stream_peek(s, size);
		if (held.n < size)
			return UNFINISHED;
		packet.bytes = span_from(span_head(held, size), head.length);
		packet.start = outer ? NOT_IN_FILE : *at + head.length;
		if (head.key == PACKET_KEY && !reader->read(reader, &packet))
			report_damage(reader, packet.offset);
		stream_skip(s, size);
		*at += size;
	}
	return VALID;
}

bool
packets_read(struct packet_reader *reader, struct stream *s, uint64_t size)
{
	uint64_t start = reader->at;
	enum verdict verdict = read_packets(reader, s, NULL, &reader->at, size);

	if (verdict == UNFINISHED && !s->fault)
		diag_damage(IN_FILE(reader->name),
		            "the packet at byte %" PRIu64
		            " is cut short; copy or record the trace again for the rest",
		            reader->at);
	else if (verdict == INVALID)
		diag_damage(IN_FILE(reader->name),
		            "no packet starts at byte %" PRIu64
		            ", so the rest is left unread; copy the file again",
		            reader->at);
	return verdict == VALID && !reader->stopped && reader->at - start >= size;
}

void
packets_hold(struct packet_reader *reader, const struct packet_bytes *packet)
{
	spool_write(&reader->held, KEY_OF(*packet));
	spool_write(&reader->held, packet->bytes);
}

void
packets_read_held(struct packet_reader *reader)
{
	struct stream *s = file_in_spool(&reader->held, 0, reader->held.size);
	struct packet_bytes packet;

	for (struct span head; (head = stream_peek(s, sizeof(packet))).n;) {
		memcpy(&packet, head.p, sizeof(packet));
		packet.bytes.p = stream_peek(s, sizeof(packet) + packet.bytes.n).p + sizeof(packet);
		if (!reader->read(reader, &packet))
			report_damage(reader, packet.offset);
		stream_skip(s, sizeof(packet) + packet.bytes.n);
	}
	stream_close(s);
}

static size_t
pull_span(struct stream *s, char *to, size_t n)
{
	struct span *rest = s->state, piece = span_head(*rest, n);

	if (piece.n)
		memcpy(to, piece.p, piece.n);
	*rest = span_from(*rest, piece.n);
	return piece.n;
}

void
packets_decompress(struct packet_reader *reader, const struct packet_bytes *outer,
                   struct span compressed, bool is_zlib)
{
	static const struct source source = { pull_span, NULL, sizeof(struct span) };
	struct stream *s;
	uint64_t at = 0;

	if (outer->start == NOT_IN_FILE) { /* no writer compresses twice */
		report_damage(reader, outer->offset);
		return;
	}
	s = stream_new(&source, reader->name);
	*(struct span *)s->state = compressed;
	s = stream_owning(is_zlib ? decompress_one(s, &zlib_codec)
	                          : decompress_all(s, &zstd_codec));
	if (read_packets(reader, s, outer, &at, UINT64_MAX) != VALID && !s->fault)
		report_damage(reader, outer->offset);
	if (s->fault && diag_among_first(&reader->damaged))
		diag_damage(IN_FILE(reader->name), "the packet at byte %" PRIu64 ": %s",
		            outer->offset, s->fault_text);
	for (struct stream *layer = s; layer; layer = layer->from)
		layer->fault_told = true;
	stream_close(s);
}
