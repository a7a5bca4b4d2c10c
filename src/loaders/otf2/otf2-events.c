/* Regions, metrics, and the events that are about the program or its measurement as a whole. */

#include "config.h"

#include "loaders/otf2/otf2-record.h"

static const char *const measurement_modes[] = { NULL, "on", "off" };

static inline void
enter (const Otf2Record *record, OTF2_RegionRef region)
{
  weft_lane_builder_enter (record->reading->lane, record->time,
                           otf2_reading_get_region (record->reading, region),
                           otf2_record_add_attributes (record));
}

static inline void
leave (const Otf2Record *record, OTF2_RegionRef region)
{
  weft_lane_builder_leave (record->reading->lane, record->time,
                           otf2_reading_get_region (record->reading, region),
                           otf2_record_add_attributes (record));
}

static void
add_samples (const Otf2Record *record,
             OTF2_MetricRef id,
             guint count,
             const OTF2_Type *types,
             const OTF2_MetricValue *values)
{
  Otf2Reading *self = record->reading;
  const Otf2Definition *metric = otf2_archive_find (self->archive, KIND_METRIC, id);
  WeftEventProperties properties = otf2_record_add_attributes (record);

  for (guint i = 0; i < count; i++)
    {
      double value = types[i] == OTF2_TYPE_DOUBLE  ? values[i].floating_point
                     : types[i] == OTF2_TYPE_INT64 ? (double) values[i].signed_int
                                                   : (double) values[i].unsigned_int;
      const Otf2MetricMember *member = NULL;

      if (metric != NULL && i < metric->members.length)
        member = otf2_archive_find (self->archive, KIND_METRIC_MEMBER,
                                    weft_vector_index (&metric->members, guint64, i));
      if (member == NULL)
        {
          self->n_undefined++;
          INSTANT (OTHER, NUMBER ("metric", id));
          return;
        }

      weft_lane_builder_add_sample (self->lane, record->time, member->counter,
                                    value * member->scale, properties);
    }
}

/* The instant is named after the parameter. */
static void
add_parameter (const Otf2Record *record, OTF2_ParameterRef id, const Otf2Field *fields)
{
  Otf2Record named = *record;

  if (otf2_archive_get_name (record->reading->archive, KIND_PARAMETER, id) != 0)
    named.kind = otf2_archive_get_text (record->reading->archive, KIND_PARAMETER, id);
  otf2_record_add_instant (&named, WEFT_CATEGORY_OTHER, fields);
}

static void
begin_program (const Otf2Record *record,
               OTF2_StringRef name,
               guint32 n_arguments,
               const OTF2_StringRef *arguments)
{
  const Otf2Archive *archive = record->reading->archive;
  g_autoptr (GString) line = g_string_new (otf2_archive_get_text (archive, KIND_STRING, name));

  for (guint32 i = 0; i < n_arguments; i++)
    g_string_append_printf (line, " %s",
                            otf2_archive_get_text (archive, KIND_STRING, arguments[i]));

  INSTANT (MEASUREMENT,
           TYPED ("command", STRING, weft_catalog_add_string (archive->catalog, line->str)));
}

static gint64
measure_until (const Otf2Record *record, OTF2_TimeStamp end)
{
  return weft_ticks_to_nanoseconds (otf2_archive_get_time (record->reading->archive, end)
                                        - record->time,
                                    record->reading->archive->ticks_per_second);
}

/* clang-format off */
#define EVENTS(X) \
  X (Enter, (OTF2_RegionRef region), enter (record, region)) \
  X (Leave, (OTF2_RegionRef region), leave (record, region)) \
  X (Metric, (OTF2_MetricRef id, uint8_t count, const OTF2_Type *types, \
              const OTF2_MetricValue *values), \
     add_samples (record, id, count, types, values)) \
  X (ParameterString, (OTF2_ParameterRef id, OTF2_StringRef value), \
     add_parameter (record, id, FIELDS (REFERENCE ("value", STRING, value)))) \
  X (ParameterInt, (OTF2_ParameterRef id, int64_t value), \
     add_parameter (record, id, FIELDS (TYPED ("value", INTEGER, value)))) \
  X (ParameterUnsignedInt, (OTF2_ParameterRef id, uint64_t value), \
     add_parameter (record, id, FIELDS (NUMBER ("value", value)))) \
  X (ProgramBegin, (OTF2_StringRef name, uint32_t count, const OTF2_StringRef *arguments), \
     begin_program (record, name, count, arguments)) \
  X (ProgramEnd, (int64_t status), \
     INSTANT (MEASUREMENT, TYPED ("exit status", INTEGER, status))) \
  X (MeasurementOnOff, (OTF2_MeasurementMode mode), \
     INSTANT (MEASUREMENT, CHOICE ("measurement", measurement_modes, mode))) \
  X (BufferFlush, (OTF2_TimeStamp end), \
     INSTANT (MEASUREMENT, TYPED ("duration", DURATION, measure_until (record, end)))) \
  X (Unknown, (), INSTANT (OTHER,))

DEFINE_EVENTS (EVENTS, otf2_events_set_callbacks)
/* clang-format on */
