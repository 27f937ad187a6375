/* Cuts a Perfetto trace into packets, and decompresses the compressed ones. */
#ifndef PACKETS_H
#define PACKETS_H

#include "input/stream.h"
#include "os/spool.h"

#define NOT_IN_FILE UINT64_MAX

struct packet_bytes {
	struct span bytes;
	uint64_t offset; /* the input offset of this packet, or of the compressed one around it */
	uint64_t start;  /* the input offset of its bytes, or NOT_IN_FILE if decompressed */
};

struct packet_reader {
	/* Returns false for a damaged packet. It may call packets_decompress(). */
	bool (*read)(struct packet_reader *reader, const struct packet_bytes *packet);
	void *context;
	const char *name;
	uint64_t damaged; /* counts damaged packets */
	uint64_t at;      /* the offset of the next packet */
	bool stopped;
	struct spool held; /* the packets that were put aside; the caller closes it */
};

/* Reads the packets that start in the next `size` bytes, and reports damage. False at the end. */
bool packets_read(struct packet_reader *reader, struct stream *s, uint64_t size);

/* Puts a packet aside. */
void packets_hold(struct packet_reader *reader, const struct packet_bytes *packet);

/* Calls reader->read for each packet that was put aside, and reports any damage. */
void packets_read_held(struct packet_reader *reader);

/* Reads the packets in a field of `outer` that is one zlib stream, or else one zstd frame. */
void packets_decompress(struct packet_reader *reader, const struct packet_bytes *outer,
                        struct span compressed, bool is_zlib);

#endif
