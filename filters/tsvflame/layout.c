/* Adds up the frames, and decides which are drawn, and where. */
#include "flame.h"
#include "summary/rank.h"
#include "tsv/stack.h"

enum {
	BOXES_MAX = 20000
};

static const double narrowest = 0.1; /* pixels */

/* A node that the walk has entered and not left. */
struct level {
	struct box box; /* of the node's first frame; its total is still growing */
	size_t frames;
	double next_x; /* of a child */
};

struct planner {
	struct ranking widest; /* of boxes */
	double scale;
	struct level *levels; /* the root's comes first */
	size_t top, capacity;
	size_t frames, frames_with_weight; /* so far */
};

static int
by_ordinal(const void *left, const void *right)
{
	const struct box *a = left, *b = right;

	return (a->ordinal > b->ordinal) - (a->ordinal < b->ordinal);
}

/* Of two equally wide boxes the earlier is kept, so no box loses its parent. */
static void
offer_box(struct planner *p, const struct box *box)
{
	struct decimal total = box->total;
	struct ranked item = ranked_of(&total, box->ordinal, NULL);

	if (!ranking_wants(&p->widest, 0, &item))
		return;
	item.item = memcpy(mem_resize(NULL, 1, sizeof(*box)), box, sizeof(*box));
	ranking_offer(&p->widest, 0, &item);
}

/* Offers a box for each frame of a node. They are equally wide; only the last has self weight. */
static void
offer_frames(struct planner *p, struct box box, struct span names, const struct decimal *self)
{
	for (; span_cut(&names, STACK_SEPARATOR, &box.name); box.depth++, box.ordinal++)
		offer_box(p, &box);
	box.self = *self;
	offer_box(p, &box);
}

static void
enter(struct planner *p, const struct tree_walk *w)
{
	const struct level *parent;
	size_t frames = 1 + scan.count(w->names.p, w->names.n, STACK_SEPARATOR);

	GROW(p->levels, p->capacity, p->top + 2);
	parent = &p->levels[p->top];
	p->levels[++p->top] = (struct level) {
		.box = { .total = tree_self(w->tree, w->id),
		         .x = parent->next_x,
		         .depth = parent->box.depth + (uint32_t)parent->frames,
		         .node = w->id,
		         .ordinal = p->frames },
		.frames = frames,
		.next_x = parent->next_x,
	};
	p->frames += frames;
}

static void
leave(struct planner *p, const struct tree_walk *w)
{
	struct level *level = &p->levels[p->top--], *parent = level - 1;
	struct box *box = &level->box;

	box->width = decimal_approximate(&box->total) * p->scale;
	parent->next_x += box->width;
	decimal_add(&parent->box.total, &box->total);
	if (decimal_sign(&box->total))
		p->frames_with_weight += level->frames;
	if (box->width >= narrowest) {
		struct decimal self = tree_self(w->tree, w->id);

		offer_frames(p, *box, w->names, &self);
	}
}

static void
place_frames(struct planner *p, const struct tree *t)
{
	double whole = decimal_approximate(&t->total);

	p->scale = GRAPH_WIDTH / whole;
	offer_box(p, &(struct box) { SPAN("all"), .total = t->total, .width = whole * p->scale });
	p->frames = p->frames_with_weight = 1;
	GROW(p->levels, p->capacity, 1);
	p->levels[0].frames = 1;
	for (struct tree_walk w = { .tree = t }; tree_walk_next(&w);)
		(w.leaving ? leave : enter)(p, &w);
	free(p->levels);
}

struct layout
layout_make(const struct tree *t)
{
	struct planner p = { .widest = { BOXES_MAX, .owns_items = true } };
	struct layout l = { 0 };
	struct ranked *kept;

	if (decimal_sign(&t->total) == 0)
		return l;
	place_frames(&p, t);
	kept = ranking_finish(&p.widest, &l.count);
	l.boxes = mem_resize(NULL, l.count, sizeof(*l.boxes));
	for (size_t i = 0; i < l.count; i++) {
		l.boxes[i] = *(struct box *)kept[i].item;
		if (l.boxes[i].depth >= l.rows)
			l.rows = l.boxes[i].depth + 1;
		free(kept[i].item);
	}
	ranked_release(kept, l.count);
	qsort(l.boxes, l.count, sizeof(*l.boxes), by_ordinal);
	l.left_out = p.frames_with_weight - l.count;
	return l;
}
