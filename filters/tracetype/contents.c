/* One function for each format that may hold both events and samples. */
#include "contents.h"

#include "format/json_members.h"
#include "format/perfetto/packets.h"
#include "input/json.h"
#include "input/protobuf.h"

static bool
note_packet(struct packet_reader *reader, const struct packet_bytes *packet)
{
	struct contents *found = reader->context;
	bool damaged = false;
	struct wire rest = wire_open(packet->bytes, &damaged);

	for (struct wire_field f; wire_next(&rest, &f);) {
		switch (f.key) {
		case BYTES(1):   /* ftrace_events */
		case BYTES(7):   /* sys_stats */
		case BYTES(9):   /* process_stats */
		case BYTES(11):  /* track_event */
		case BYTES(38):  /* battery */
		case BYTES(39):  /* android_log */
		case BYTES(40):  /* power_rails */
		case BYTES(52):  /* gpu_counter_event */
		case BYTES(71):  /* gpu_mem_total_event */
		case BYTES(76):  /* frame_timeline_event */
		case BYTES(117): /* generic_kernel_task_state_event */
			found->has_events = true;
			break;
		case BYTES(37): /* profile_packet */
		case BYTES(66): /* perf_sample */
			found->has_samples = true;
			break;
		case BYTES(50):  /* packets in zlib */
		case BYTES(133): /* packets in zstd */
			packets_decompress(reader, packet, f.bytes, f.key == BYTES(50));
			break;
		default:
			break;
		}
	}
	/* Once there are events, only the advice is in question, which is not worth a long read. */
	reader->stopped |=
	    found->has_events && (found->has_samples || packet->offset > SEARCH_SIZE);
	return !damaged;
}

static struct contents
contents_of_perfetto(struct stream *s)
{
	struct contents found = { 0 };

	packets_read(&(struct packet_reader) { note_packet, &found, .name = s->name }, s,
	             UINT64_MAX);
	return found;
}

/* What the JSON has shown so far. */
struct json_contents {
	struct json json;
	bool has_v8_samples, has_sample_list, has_stack_frames;
	bool has_events;
	bool has_empty_slices; /* Hermes writes one for each thread, and no other events */
};

/* As for Perfetto, a long read is not worth it once there are events. */
static bool
is_decided(const struct json_contents *c)
{
	return c->has_events && (c->has_v8_samples || c->json.offset > SEARCH_SIZE);
}

static void note_value(struct json_contents *c);

/* Notes an event, or the object of a whole trace. */
static void
note_object(struct json_contents *c)
{
	struct json *j = &c->json;
	bool is_profile = false, is_empty = false;
	struct span key, text;
	char phase = '\0';

	for (json_enter(j); !is_decided(c) && json_member(j, &key);) {
		if (span_is(key, "traceEvents")) {
			note_value(c);
		} else if (span_is(key, "ph")) {
			if (json_value(j, &text) == JSON_STRING && text.n)
				phase = text.p[0];
		} else if (span_is(key, "name")) {
			json_value(j, &text);
			is_profile = span_is(text, "ProfileChunk") || span_is(text, "CpuProfile");
		} else if (span_is(key, "dur")) {
			is_empty = json_value(j, &text) == JSON_NUMBER && span_is(text, "0");
		} else if (span_is(key, "samples") && json_peek(j) == '[') {
			for (json_enter(j); json_element(j); json_skip(j))
				c->has_sample_list = true;
		} else if (span_is(key, "stackFrames") && json_peek(j) == '{') {
			for (json_enter(j); json_member(j, NULL); json_skip(j))
				c->has_stack_frames = true;
		} else {
			c->has_events |= span_is(key, json_trace_keys[KEY_TEXT]);
			json_skip(j);
		}
	}
	if (is_profile)
		c->has_v8_samples = true;
	else if (phase == 'X' && is_empty)
		c->has_empty_slices = true;
	else
		c->has_events |= phase && phase != 'M' && phase != 'P';
}

static void
note_value(struct json_contents *c)
{
	struct json *j = &c->json;

	if (json_peek(j) == '{')
		note_object(c);
	else if (json_peek(j) != '[')
		json_skip(j);
	else
		for (json_enter(j); !is_decided(c) && json_element(j);)
			note_value(c);
}

static struct contents
contents_of_json(struct stream *s)
{
	struct json_contents c = { 0 };
	bool is_hermes;

	json_skip_preamble(s);
	json_init(&c.json, s);
	c.json.loose = true;
	while (!is_decided(&c) && !json_at_end(&c.json))
		if (!json_take(&c.json, ','))
			note_value(&c);
	json_release(&c.json);
	is_hermes = c.has_sample_list && c.has_stack_frames;
	return (struct contents) { c.has_events || (c.has_empty_slices && !is_hermes),
		                   is_hermes || c.has_v8_samples,
		                   is_hermes ? "hermes" : "v8trace" };
}

struct contents
contents_of(struct stream *s, enum format_id format)
{
	static struct contents (*const finders[])(struct stream * s) = {
		[FORMAT_PERFETTO] = contents_of_perfetto,
		[FORMAT_JSON] = contents_of_json,
	};

	return finders[format](s);
}
