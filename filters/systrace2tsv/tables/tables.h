/* The tables. */
#ifndef TABLES_H
#define TABLES_H

#include "model/table.h"

extern const struct table_ops slices_ops, events_ops, marks_ops, counters_ops, async_ops, sched_ops,
    states_ops, threads_ops, info_ops, frames_ops, power_ops, binder_ops;

#endif
