/* Pairs B with E in the order of the file, until a pair shows that this order is no guide. */
#include "chrome/file_order.h"

#include "base/dict.h"

/* An open B. The stack holds its name, and then this struct. */
struct begin {
	uint64_t place;
	int64_t ts_ns;
	int64_t outer_ns; /* the latest begin of the slices written around it */
	int64_t inner_ns; /* the latest end of those written inside it */
	size_t name_length;
};

static struct begin
pop(struct buffer *open)
{
	struct begin b;

	open->n -= sizeof(b);
	memcpy(&b, open->p + open->n, sizeof(b));
	return b;
}

static void
take_begin(struct buffer *open, const struct chrome_event *e, uint64_t place)
{
	struct begin b = { place, e->ts_ns, NO_TIME, NO_TIME, e->name.n };

	if (open->n) {
		struct begin parent = pop(open);

		b.outer_ns = later(parent.outer_ns, parent.ts_ns);
		buffer_add(open, KEY_OF(parent));
	}
	buffer_add(open, e->name);
	buffer_add(open, KEY_OF(b));
}

/* False if the E and the innermost B make no proper slice. */
static bool
take_end(struct buffer *open, const struct chrome_event *e, uint64_t *place)
{
	struct begin b = pop(open);

	*place = b.place;
	open->n -= b.name_length;
	if (e->ts_ns < b.ts_ns || e->ts_ns < b.inner_ns || b.ts_ns < b.outer_ns ||
	    (e->name.n && !span_equal(e->name, (struct span) { open->p + open->n, b.name_length })))
		return false;
	if (open->n) {
		struct begin parent = pop(open);

		parent.inner_ns = later(parent.inner_ns, e->ts_ns);
		buffer_add(open, KEY_OF(parent));
	}
	return true;
}

uint64_t
file_order_pair(struct file_order *order, const struct chrome_event *e, uint64_t place)
{
	order->goes_back |= order->has_last && e->ts_ns < order->last_ns;
	order->has_last = true;
	order->last_ns = e->ts_ns;
	if (order->pairs_fail)
		return place;
	if (e->phase == 'B')
		take_begin(&order->open, e, place);
	else
		order->pairs_fail = order->open.n == 0 || !take_end(&order->open, e, &place);
	return place;
}
