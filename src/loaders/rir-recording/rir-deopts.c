/* Deopts, the guards that caused them, and changes of feedback. */

#include "config.h"

#include "loaders/rir-recording/rir-timeline-private.h"

#include <glib/gi18n-lib.h>

#include "loaders/rir-recording/rir-print.h"

#define STUB_REASON "EnvStubMaterialized"

/* After inlining, several guards can have one reason and slot. */
#define MAX_GUARDS_LISTED 8

/* Notes the guards of the body that was parsed last. */
void
rir_deopts_find_guards (RirTimeline *self, RirVersion *version)
{
  version->guards.length = 0;
  version->stub = WEFT_NONE;

  for (guint32 row = 0; row < self->body.instructions.length; row++)
    {
      const PirInstruction *instruction = pir_body_get_instruction (&self->body, row);

      if (instruction->guard != WEFT_NONE)
        *weft_vector_push (&version->guards, RirGuard) = (RirGuard){
          weft_catalog_add_string_len (self->catalog, instruction->reason.text,
                                       instruction->reason.length),
          weft_catalog_add_string_len (self->catalog, instruction->slot.text,
                                       instruction->slot.length),
          instruction->guard,
        };
      else if (version->stub == WEFT_NONE && pir_slice_is (instruction->opcode, "(MkEnv)"))
        version->stub = row;
    }
}

static void
note_node (RirTimeline *self,
           RirFacts *facts,
           const char *label,
           const RirVersion *version,
           guint32 row)
{
  facts->items[facts->count++] =
      weft_property_node (rir_timeline_get_label (self, label), version->graph, row);
}

static void
note_guards (RirTimeline *self, const RirVersion *version, const RirEvent *event, RirFacts *facts)
{
  WeftStringId reason = weft_catalog_cache_get_string (&self->cache, event->reason);
  WeftStringId slot = weft_catalog_cache_get_string (&self->cache, event->deopt.slot);
  guint n_listed = 0;

  for (gsize i = 0; i < version->guards.length && n_listed < MAX_GUARDS_LISTED; i++)
    {
      const RirGuard *guard = &weft_vector_index (&version->guards, RirGuard, i);

      if (guard->reason == reason && guard->slot == slot)
        note_node (self, facts, n_listed++ == 0 ? "Guard" : "or guard", version, guard->row);
    }

  /* No guard names the reason, but the instruction that made the failed assumption is known. */
  if (n_listed == 0 && version->stub != WEFT_NONE && g_str_equal (event->reason, STUB_REASON))
    note_node (self, facts, "Guarded stub", version, version->stub);

  rir_timeline_note (self, facts, "PIR", WEFT_VALUE_GRAPH, version->graph);
}

/* Returns: (nullable): a sentence on what Ř means by @reason, not yet translated */
const char *
rir_deopts_explain (const char *reason)
{
  static const char *const meanings[][2] = {
    { "Typecheck", N_ ("A value had another type than the one that was speculated on.") },
    { "DeadCall", N_ ("A call was reached that had never been made before.") },
    { "CallTarget", N_ ("A call went to another function than before.") },
    { "ForceAndCall", N_ ("A function such as lapply() was given another function than before.") },
    { STUB_REASON, N_ ("Other code reached into the function’s environment, which had been "
                       "optimized away.") },
    { "DeadBranchReached", N_ ("A branch was taken that had never been taken before.") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (meanings); i++)
    if (g_str_equal (reason, meanings[i][0]))
      return meanings[i][1];

  return NULL;
}

/* Appends, for example, "Typecheck at Type#0 of sum". */
void
rir_deopts_describe_site (RirTimeline *self, const RirSite *site, GString *text)
{
  if (site->origin == WEFT_NONE)
    g_string_append_printf (text, "%s at %s", site->reason, site->slot);
  else
    g_string_append_printf (
        text, "%s at %s of %s", site->reason, site->slot,
        rir_timeline_get_string (self, rir_timeline_get_subject (self, site->origin)->name));
}

static RirSite *
get_site (RirTimeline *self, RirSubject *subject, const RirEvent *event)
{
  guint32 origin = event->deopt.origin != subject->function ? event->deopt.origin : WEFT_NONE;
  guint32 key[] = {
    subject->function,
    origin,
    weft_catalog_cache_get_string (&self->cache, event->reason),
    weft_catalog_cache_get_string (&self->cache, event->deopt.slot),
  };
  RirSite *site =
      weft_id_table_ensure (&self->sites, weft_interner_add (self->site_keys, key, sizeof key));

  if (site->subject == NULL)
    {
      *site = (RirSite){
        .subject = subject,
        .next = subject->sites,
        .reason = event->reason,
        .slot = event->deopt.slot,
        .origin = origin,
        .range.begin = self->now,
      };
      subject->sites = site;
    }

  return site;
}

static void
count_deopt (RirTimeline *self, RirSite *site, RirVersion *version)
{
  site->n_rounds += site->n_deopts == 0 || site->n_compilations != site->subject->n_compilations;
  site->n_compilations = site->subject->n_compilations;
  site->n_deopts++;
  site->range.end = self->now;
  site->wasted_time += version->compile_time;
  site->subject->n_deopts++;
  version->compile_time = 0;
}

void
rir_deopts_add (RirTimeline *self, RirSubject *subject, const RirEvent *event)
{
  RirVersion *version = rir_timeline_get_version (self, subject, event->context);
  RirSite *site = get_site (self, subject, event);
  g_autofree char *title = g_strdup_printf ("Deopt: %s", event->reason);
  RirFacts facts = { .count = 0 };

  count_deopt (self, site, version);

  if (version->has_graph)
    note_guards (self, version, event, &facts);
  rir_timeline_note_text (self, &facts, "Reason", event->reason);
  rir_timeline_note_text (self, &facts, "Meaning", rir_deopts_explain (event->reason));
  rir_timeline_note_text (self, &facts, "Slot", event->deopt.slot);
  if (site->origin != WEFT_NONE)
    rir_timeline_note (self, &facts, "Slot of", WEFT_VALUE_LANE,
                       rir_timeline_get_subject (self, site->origin)->id);
  rir_timeline_note_text (self, &facts, "Trigger", event->deopt.trigger);
  rir_timeline_note_text (self, &facts, "Context", event->context);
  if (site->n_rounds > 1)
    rir_timeline_note (self, &facts, "Round", WEFT_VALUE_UNSIGNED, site->n_rounds);

  site->latest = rir_timeline_add_instant (
      self, subject, weft_catalog_add_plain_name (self->catalog, title, WEFT_CATEGORY_PROBLEM),
      &facts);
  rir_compilations_retire (self, version, "A deopt");

  subject->setback = site->latest;
  subject->setback_time = self->now;
  *weft_vector_push (&subject->awaiting, RirSpot) = (RirSpot){ subject->lane, self->now };
  self->deopt_site = site;
}

void
rir_deopts_add_feedback (RirTimeline *self, RirSubject *subject, const RirEvent *event)
{
  static const char *const titles[RIR_N_SLOT_KINDS] = { "Call feedback", "Test feedback",
                                                        "Type feedback" };
  const RirSlot *slot = &event->feedback.slot;
  const RirSlot *compiled = rir_subject_find_slot (subject, slot);
  RirFacts facts;

  facts.count = 0;
  rir_timeline_note (self, &facts, "Slot", WEFT_VALUE_UNSIGNED, slot->index);
  rir_timeline_note_text (self, &facts, "New state", slot->state);
  if (compiled != NULL)
    rir_timeline_note_text (self, &facts, "When last compiled", compiled->state);
  if (event->feedback.is_in_promise)
    rir_timeline_note (self, &facts, "In a promise", WEFT_VALUE_BOOLEAN, TRUE);
  if (event->feedback.follows_deopt)
    rir_timeline_note (self, &facts, "Changed by a deopt", WEFT_VALUE_BOOLEAN, TRUE);
  rir_timeline_add_instant (self, subject,
                            rir_timeline_get_name (self, titles[slot->kind], RIR_CATEGORY_FEEDBACK),
                            &facts);

  /* The chain to the recompilation now runs through this event. */
  if (event->feedback.follows_deopt && self->deopt_site != NULL)
    {
      RirSpot *spot = &weft_vector_last (&self->deopt_site->subject->awaiting, RirSpot);

      rir_timeline_link (self, *spot, subject, "Feedback change");
      *spot = (RirSpot){ subject->lane, self->now };
    }
}
