/* Open addressing. The hashes lie apart from the groups, so that a search reads little memory. */
#include "summary/partition.h"

enum {
	SMALL_PARTITION = 2048 /* slots */
};

/* A second probe is a mispredicted branch, so a table is kept sparse while that is cheap. */
static bool
is_full(const struct partition *p)
{
	return p->count >= p->slot_count / 4 * (p->slot_count < SMALL_PARTITION ? 1 : 3);
}

static void
place(struct partition *p, struct group *group, uint32_t hash)
{
	size_t mask = p->slot_count - 1, i = hash & mask;

	while (p->hashes[i])
		i = (i + 1) & mask;
	p->hashes[i] = hash;
	p->groups[i] = group;
}

/* Moves the full slots to the front, after which none can be searched for. */
static void
gather(struct partition *p)
{
	for (size_t i = 0, to = 0; i < p->slot_count; i++) {
		uint32_t hash = p->hashes[i];

		p->hashes[to] = hash;
		p->groups[to] = p->groups[i];
		to += hash != 0;
	}
}

static void
grow(struct partition *p)
{
	struct partition old = *p;

	p->slot_count = size_max(16, 2 * old.slot_count);
	p->hashes = mem_table(p->slot_count, sizeof(*p->hashes));
	p->groups = mem_table(p->slot_count, sizeof(struct group *));
	gather(&old);
	for (size_t i = 0; i < old.count; i++)
		place(p, old.groups[i], old.hashes[i]);
	free(old.hashes);
	free(old.groups);
}

static void
insert(struct partition *p, struct group *group, uint32_t hash)
{
	if (is_full(p))
		grow(p);
	place(p, group, hash);
	p->count++;
}

struct group *
partition_add(struct partition *p, const struct grouping *by, struct arena *arena, struct span key,
              uint32_t hash)
{
	size_t offset = sizeof(struct group) + by->aggregate_count * sizeof(struct accumulator);
	struct group *group;

	if (key.n > UINT32_MAX)
		mem_exhausted();
	group = arena_take(arena, offset + key.n);
	*group = (struct group) { 0, UINT64_MAX, (uint32_t)offset, (uint32_t)key.n };
	for (size_t i = 0; i < by->aggregate_count; i++)
		group->accumulators[i] = (struct accumulator) { 0 };
	if (key.n)
		memcpy((char *)group + offset, key.p, key.n);
	insert(p, group, hash);
	return group;
}

void
partition_merge(struct partition *p, const struct grouping *by, struct group *into,
                const struct partition *other, const struct group *from)
{
	group_add_rows(into, from);
	for (size_t i = 0; i < by->aggregate_count; i++) {
		enum statistic statistic = by->aggregates[i].statistic;

		if (statistic == STAT_DISTINCT)
			distinct_merge(&p->distinct, &into->accumulators[i], &other->distinct,
			               &from->accumulators[i]);
		else
			accumulator_merge(&into->accumulators[i], &from->accumulators[i],
			                  statistic);
	}
}

void
group_release(struct group *group, const struct grouping *by)
{
	for (size_t i = 0; i < by->aggregate_count; i++)
		if (group->accumulators[i].holding != HOLDS_ONE)
			accumulator_release(&group->accumulators[i]);
}

/* Asks for the slots of the gathered groups, then for the groups in them, so that no miss waits. */
static void
prefetch(const struct partition *p, const struct partition *gathered)
{
	size_t mask = p->slot_count - 1;

	for (size_t i = 0; i < gathered->count; i++) {
		__builtin_prefetch(&p->hashes[gathered->hashes[i] & mask]);
		__builtin_prefetch(&p->groups[gathered->hashes[i] & mask]);
		__builtin_prefetch(gathered->groups[i]);
	}
	for (size_t i = 0; i < gathered->count; i++) {
		size_t slot = gathered->hashes[i] & mask;

		while (p->hashes[slot] && p->hashes[slot] != gathered->hashes[i])
			slot = (slot + 1) & mask;
		if (p->hashes[slot])
			__builtin_prefetch(p->groups[slot]);
	}
}

void
partition_absorb(struct partition *p, const struct grouping *by, struct arena *arena,
                 struct partition *other)
{
	if (other->count == 0)
		return;
	gather(other);
	if (p->count)
		prefetch(p, other);
	for (size_t i = 0; i < other->count; i++) {
		struct group *from = other->groups[i];
		struct group *into = partition_find(p, group_key(from), other->hashes[i]);
		size_t size = (size_t)from->key_offset + from->key_length;

		/* Distinct cells are known by the address of their accumulator. */
		if (!into && other->distinct.cells.count == 0) {
			insert(p, memcpy(arena_take(arena, size), from, size), other->hashes[i]);
			continue;
		}
		if (!into)
			into = partition_add(p, by, arena, group_key(from), other->hashes[i]);
		partition_merge(p, by, into, other, from);
		group_release(from, by);
	}
	memset(other->hashes, 0, other->slot_count * sizeof(*other->hashes));
	other->count = 0;
	distinct_release(&other->distinct);
}

void
partition_release(struct partition *p)
{
	free(p->hashes);
	free(p->groups);
	distinct_release(&p->distinct);
	*p = (struct partition) { 0 };
}
