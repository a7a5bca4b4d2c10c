#include "config.h"

#include "model/weft-finding.h"

#include "model/weft-coding-private.h"

struct _WeftFindingBatch
{
  GObject parent_instance;

  GArray *findings;
};

G_DEFINE_FINAL_TYPE (WeftFindingBatch, weft_finding_batch, G_TYPE_OBJECT)

static void
weft_finding_batch_finalize (GObject *object)
{
  g_array_unref (WEFT_FINDING_BATCH (object)->findings);

  G_OBJECT_CLASS (weft_finding_batch_parent_class)->finalize (object);
}

static void
weft_finding_batch_class_init (WeftFindingBatchClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = weft_finding_batch_finalize;
}

static void
weft_finding_batch_init (WeftFindingBatch *self)
{
  self->findings = g_array_new (FALSE, FALSE, sizeof (WeftFinding));
}

void
_weft_finding_batch_code (GObject *object, WeftCatalog *catalog, WeftCodec *codec)
{
  weft_codec_garray (codec, WEFT_FINDING_BATCH (object)->findings);
}

/**
 * weft_builder_add_findings:
 * @findings: (array length=count): in recorded time; they are copied
 */
void
weft_builder_add_findings (WeftBuilder *self, const WeftFinding *findings, guint count)
{
  g_autoptr (WeftFindingBatch) batch = g_object_new (WEFT_TYPE_FINDING_BATCH, NULL);

  g_array_append_vals (batch->findings, findings, count);
  weft_builder_attach (self, G_OBJECT (batch));
}

/**
 * weft_trace_dup_findings:
 *
 * Returns: (transfer full) (element-type WeftFinding): what the loader noticed, ranked and in
 *   drawn time
 */
GArray *
weft_trace_dup_findings (WeftTrace *self)
{
  g_autoptr (GPtrArray) batches = weft_trace_dup_attachments (self, WEFT_TYPE_FINDING_BATCH);
  GArray *findings = g_array_new (FALSE, FALSE, sizeof (WeftFinding));

  for (guint i = 0; i < batches->len; i++)
    {
      const WeftFindingBatch *batch = batches->pdata[i];

      g_array_append_vals (findings, batch->findings->data, batch->findings->len);
    }

  for (guint i = 0; i < findings->len; i++)
    {
      WeftFinding *finding = &g_array_index (findings, WeftFinding, i);
      const WeftClock *clock = weft_trace_get_clock (self, finding->lane);

      finding->range.begin = weft_clock_to_drawn (clock, finding->range.begin);
      finding->range.end = weft_clock_to_drawn (clock, finding->range.end);
    }
  weft_findings_rank (findings);

  return findings;
}

static int
compare_costs (gconstpointer first, gconstpointer second)
{
  const WeftFinding *a = first;
  const WeftFinding *b = second;

  return WEFT_COMPARE (b->cost_ns, a->cost_ns);
}

/**
 * weft_findings_rank:
 * @findings: (element-type WeftFinding): from any number of sources
 *
 * Sorts the worst first, keeping the order of equals.
 */
void
weft_findings_rank (GArray *findings)
{
  g_array_sort (findings, compare_costs);
}
