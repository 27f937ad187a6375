/* The tables. */
#ifndef TABLES_H
#define TABLES_H

#include "model/table.h"

extern const struct table slices_table, events_table, marks_table, counters_table, async_table,
    sched_table, states_table, threads_table, info_table, frames_table, power_table, binder_table;

extern const struct table *const tables[]; /* the default first, and NULL last */

#endif
