/* The algorithm of Lengauer and Tarjan, with path compression alone. */

#include "config.h"

#include "graph/algorithms/weft-dominators.h"

/* A block as the search met it. Visits refer to each other by their rows; row 0 is above all. */
typedef struct
{
  guint32 block;
  guint32 parent;
  guint32 n_followed;
  guint32 semi;
  guint32 ancestor; /* in the forest of finished visits, or %WEFT_NONE */
  guint32 best;     /* on the way to @ancestor, the visit with the least @semi */
  guint32 dominator;
  guint32 first_waiting; /* a list of the visits that have this one for their @semi */
  guint32 next_waiting;
} Visit;

typedef struct
{
  Visit *visits;
  guint32 n_visits;
  guint32 *rows; /* of each block, or 0 before its visit */
  guint32 *path;
} Search;

static guint32
visit (Search *self, guint32 block, guint32 parent)
{
  guint32 row = self->rows[block] = self->n_visits++;

  self->visits[row] = (Visit){ .block = block,
                               .parent = parent,
                               .semi = parent,
                               .ancestor = WEFT_NONE,
                               .best = row,
                               .first_waiting = WEFT_NONE };
  return row;
}

static void
search_from (Search *self, guint32 entry, const WeftBuckets *exits, const WeftArc *jumps)
{
  for (guint32 row = visit (self, entry, 0); row != 0;)
    {
      Visit *at = &self->visits[row];
      guint32 next;

      if (at->n_followed == weft_buckets_count (exits, at->block))
        {
          row = at->parent;
          continue;
        }

      next = jumps[weft_buckets_get (exits, at->block)[at->n_followed++]].to;
      if (self->rows[next] == 0)
        row = visit (self, next, row);
    }
}

/* For a finished visit. */
static guint32
find_best (Search *self, guint32 row)
{
  Visit *visits = self->visits;
  guint32 length = 0;

  for (guint32 at = row; visits[visits[at].ancestor].ancestor != WEFT_NONE;
       at = visits[at].ancestor)
    self->path[length++] = at;

  while (length > 0)
    {
      Visit *at = &visits[self->path[--length]];
      const Visit *above = &visits[at->ancestor];

      if (visits[above->best].semi < visits[at->best].semi)
        at->best = above->best;
      at->ancestor = above->ancestor;
    }

  return visits[row].best;
}

static void
finish (Search *self, guint32 row, const WeftBuckets *entries, const WeftArc *jumps)
{
  Visit *visits = self->visits, *at = &visits[row], *parent = &visits[at->parent];

  WEFT_FOR_BUCKET (jump, entries, at->block)
    {
      guint32 from = self->rows[jumps[jump].from];
      guint32 semi = from <= row ? from : visits[find_best (self, from)].semi;

      at->semi = MIN (at->semi, semi);
    }
  at->next_waiting = visits[at->semi].first_waiting;
  visits[at->semi].first_waiting = row;
  at->ancestor = at->parent;

  for (guint32 i = parent->first_waiting; i != WEFT_NONE; i = visits[i].next_waiting)
    {
      guint32 best = find_best (self, i);

      visits[i].dominator = visits[best].semi < visits[i].semi ? best : at->parent;
    }
  parent->first_waiting = WEFT_NONE;
}

static void
find_parents (WeftDominators *self, const WeftArc *jumps, guint32 n_jumps)
{
  g_autofree Visit *visits = g_new (Visit, self->n_blocks + 1);
  g_autofree guint32 *rows = g_new0 (guint32, self->n_blocks + 1);
  g_autofree guint32 *path = g_new (guint32, self->n_blocks + 1);
  Search search = { visits, 0, rows, path };
  g_auto (WeftBuckets) exits = { 0 };

  weft_buckets_init_by (&exits, self->n_blocks, jumps, from, n_jumps);
  visit (&search, self->n_blocks, 0);
  for (guint32 i = 0; i < self->n_blocks; i++)
    if (rows[self->order[i]] == 0)
      search_from (&search, self->order[i], &exits, jumps);

  for (guint32 row = self->n_blocks; row > 0; row--)
    finish (&search, row, &self->entries, jumps);

  for (Visit *at = visits + 1; at <= visits + self->n_blocks; at++)
    {
      if (at->dominator != at->semi)
        at->dominator = visits[at->dominator].dominator;
      self->parents[at->block] = visits[at->dominator].block;
    }
}

/* The leaps have the lengths of the digits of skew binary numbers. */
static void
add_leaps (WeftDominators *self)
{
  g_autofree guint32 *depths = g_new0 (guint32, self->n_blocks + 1);
  guint32 *leaps = self->leaps = g_new (guint32, self->n_blocks + 1);

  leaps[self->n_blocks] = self->n_blocks;
  for (guint32 i = 0; i < self->n_blocks; i++)
    {
      guint32 block = self->order[i], parent = self->parents[block], far = leaps[parent];

      depths[block] = depths[parent] + 1;
      leaps[block] =
          depths[parent] - depths[far] == depths[far] - depths[leaps[far]] ? leaps[far] : parent;
    }
}

/* Numbers the tree so that what a block dominates is a range. */
static void
number_subtrees (WeftDominators *self)
{
  g_autofree guint32 *next = g_new0 (guint32, self->n_blocks + 1);

  self->first = g_new0 (guint32, self->n_blocks + 1);
  self->sizes = g_new0 (guint32, self->n_blocks + 1);
  for (guint32 i = self->n_blocks; i > 0; i--)
    self->sizes[self->parents[self->order[i - 1]]] += ++self->sizes[self->order[i - 1]];

  for (guint32 i = 0; i < self->n_blocks; i++)
    {
      guint32 block = self->order[i];

      self->first[block] = next[self->parents[block]];
      next[self->parents[block]] += self->sizes[block];
      next[block] = self->first[block] + 1;
    }
}

void
weft_dominators_init (WeftDominators *self, guint32 n_blocks, const WeftArc *jumps, guint32 n_jumps)
{
  g_autofree guint32 *numbers = weft_number_depth_first (n_blocks, jumps, n_jumps);

  self->n_blocks = n_blocks;
  self->order = weft_rows_invert (numbers, n_blocks);
  self->parents = weft_rows_new_none (n_blocks);
  weft_buckets_init_by (&self->entries, n_blocks, jumps, to, n_jumps);

  find_parents (self, jumps, n_jumps);
  add_leaps (self);
  number_subtrees (self);
}

void
weft_dominators_clear (WeftDominators *self)
{
  g_clear_pointer (&self->order, g_free);
  g_clear_pointer (&self->parents, g_free);
  g_clear_pointer (&self->leaps, g_free);
  g_clear_pointer (&self->first, g_free);
  g_clear_pointer (&self->sizes, g_free);
  weft_buckets_clear (&self->entries);
}

/* The last block that dominates both, or if none does, the entry that dominates @a. */
guint32
weft_dominators_find_common (const WeftDominators *self, guint32 a, guint32 b)
{
  while (!weft_dominators_test (self, a, b) && self->parents[a] != self->n_blocks)
    {
      guint32 far = self->leaps[a];

      a = far == self->n_blocks || weft_dominators_test (self, far, b) ? self->parents[a] : far;
    }

  return a;
}
