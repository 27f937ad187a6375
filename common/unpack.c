/*
 * libarchive, given only the one format that the first bytes showed: left to guess, it takes
 * leading zeros for an empty tar file.
 */
#include "unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <locale.h>

#include "decode.h"
#include "mem.h"

struct unpacker {
	struct archive *archive;
	struct stream *from;
	bool broken;
};

static la_ssize_t
feed(struct archive *archive, void *stream, const void **bytes)
{
	struct span held = stream_peek(stream, 1);

	(void)archive;
	stream_skip(stream, held.n);
	*bytes = held.p;
	return (la_ssize_t)held.n;
}

static bool
start(struct unpacker *u, struct stream *from, enum packing packing)
{
	static int (*const support[])(struct archive *) = {
		[PACKING_BZIP2] = archive_read_support_filter_bzip2,
		[PACKING_XZ] = archive_read_support_filter_xz,
		[PACKING_ZSTD] = archive_read_support_filter_zstd,
		[PACKING_ZIP] = archive_read_support_format_zip_streamable,
		[PACKING_TAR] = archive_read_support_format_tar,
	};

	*u = (struct unpacker) { archive_read_new(), from, false };
	if (!u->archive)
		mem_exhausted();
	support[packing](u->archive);
	if (packing != PACKING_ZIP && packing != PACKING_TAR) {
		archive_read_support_format_raw(u->archive);
		archive_read_support_format_empty(u->archive);
	}
	return archive_read_open(u->archive, from, NULL, feed, NULL) == ARCHIVE_OK;
}

/* Gives s the fault that stopped the unpacker. */
static size_t
fail(struct unpacker *u, struct stream *s)
{
	const char *cause = archive_error_string(u->archive);

	if (archive_errno(u->archive) == ENOMEM)
		mem_exhausted();
	u->broken = true;
	stream_fail(s, FAULT_DAMAGE,
	            "packed data is cut short or damaged (%s); copy the file again",
	            cause ? cause : "it ends too soon");
	if (s != u->from)
		stream_pass_fault(u->from, s);
	return 0;
}

/* A block at a time: archive_read_data() would drop what it had copied when it meets damage. */
struct blocks {
	struct unpacker *unpacker, own;
	struct span rest;
	int64_t done, offset; /* rest lies at offset; a gap before it is a hole in a sparse file */
	bool last;
};

static size_t
pull_blocks(struct stream *s, char *to, size_t n)
{
	struct blocks *b = s->state;

	while (b->rest.n == 0 && b->done >= b->offset) {
		const void *bytes = NULL;
		la_int64_t offset = b->done;
		int status;

		if (b->last)
			return 0;
		status = archive_read_data_block(b->unpacker->archive, &bytes, &b->rest.n, &offset);
		if (status < ARCHIVE_OK)
			return fail(b->unpacker, s);
		b->last = status == ARCHIVE_EOF;
		b->rest.p = bytes;
		b->offset = offset;
	}
	if (b->done < b->offset) {
		n = (uint64_t)(b->offset - b->done) < n ? (size_t)(b->offset - b->done) : n;
		memset(to, 0, n);
	} else {
		n = size_min(n, b->rest.n);
		memcpy(to, b->rest.p, n);
		b->rest = span_from(b->rest, n);
	}
	b->done += (int64_t)n;
	return n;
}

static void
free_own(struct stream *s)
{
	archive_read_free(((struct blocks *)s->state)->own.archive);
}

struct stream *
unpack_compressed(struct stream *from, enum packing packing)
{
	static const struct source source = { pull_blocks, free_own, sizeof(struct blocks) };
	struct stream *s = stream_nested(stream_decoder(&source, from));
	struct blocks *b = s->state;
	struct archive_entry *entry;
	int status;

	b->unpacker = &b->own;
	if (s->fault)
		return s;
	status = start(&b->own, from, packing) ? archive_read_next_header(b->own.archive, &entry)
	                                       : ARCHIVE_FATAL;
	/* libarchive peels every layer of the one kind, and passes on what it cannot peel. */
	if (status < ARCHIVE_WARN || archive_filter_count(b->own.archive) < 2)
		fail(&b->own, s);
	for (int layers = archive_filter_count(b->own.archive); layers > 2; layers--)
		stream_nested(s);
	b->last = status == ARCHIVE_EOF;
	return s;
}

static struct stream *
open_member(struct unpacker *u, const char *name)
{
	static const struct source source = { pull_blocks, NULL, sizeof(struct blocks) };
	struct stream *s = stream_new(&source, name);

	((struct blocks *)s->state)->unpacker = u;
	s->never_waits = u->from->never_waits;
	s->nesting = u->from->nesting;
	return stream_nested(s);
}

/* Names in zip and pax headers are converted to the locale's encoding, which must not matter. */
static int
next_header(struct unpacker *u, locale_t utf8, struct archive_entry **entry, const char **path)
{
	locale_t old = uselocale(utf8);
	int status = archive_read_next_header(u->archive, entry);

	*path =
	    status == ARCHIVE_OK || status == ARCHIVE_WARN ? archive_entry_pathname(*entry) : NULL;
	uselocale(old);
	return status;
}

void
unpack_members(struct stream *from, enum packing packing,
               void (*visit)(void *context, struct stream *member, const char *path), void *context)
{
	locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
	struct unpacker u;
	struct buffer name = { 0 };

	if (!start(&u, from, packing))
		fail(&u, from);
	while (!u.broken) {
		struct archive_entry *entry;
		const char *path;
		int status = next_header(&u, utf8, &entry, &path);

		if (status == ARCHIVE_EOF) {
			/* A whole tar file ends in a block of zeros; this one just stops. */
			if (packing == PACKING_TAR && archive_filter_bytes(u.archive, 0) ==
			                                  archive_read_header_position(u.archive))
				fail(&u, from);
			break;
		}
		if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
			fail(&u, from);
			break;
		}
		name.n = 0;
		buffer_printf(&name, "%s!%s", from->name, path ? path : "");
		if (archive_entry_hardlink(entry))
			diag_warn(IN_FILE(name.p), "skipped: a hard link to another member");
		else if (archive_entry_filetype(entry) == AE_IFREG)
			visit(context, open_member(&u, name.p), name.p + strlen(from->name) + 1);
	}
	archive_read_free(u.archive);
	buffer_release(&name);
	if (utf8)
		freelocale(utf8);
	stream_drain(from);
}
