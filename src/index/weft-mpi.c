/* A team of MPI ranks. An error in any call ends them all, which is MPI's default. */

#include "config.h"

#include <mpi.h>
#include <stdlib.h>

#include "index/weft-launch.h"

/* MPI counts in an int. */
#define LARGEST_MESSAGE (1 << 30)
#define POLL_INTERVAL_US 1000

enum
{
  TAG_PARCEL,
  TAG_RESERVE,
  TAG_RESERVED,
};

static WeftTeam team;

/* The root keeps the counter, and a thread of its answers the others. One-sided calls would need no
 * thread, but Debian's Open MPI has none over TCP. */
static gsize counter;
static GThread *clerk;
static gboolean is_leaving;

static void
exchange (const WeftVector *outgoing, WeftVector *incoming)
{
  g_autofree guint64 *sent = g_new (guint64, team.size);
  g_autofree guint64 *received = g_new (guint64, team.size);
  g_auto (WeftVector) requests = { 0 };

  for (guint rank = 0; rank < team.size; rank++)
    sent[rank] = outgoing[rank].length;
  MPI_Alltoall (sent, 1, MPI_UINT64_T, received, 1, MPI_UINT64_T, MPI_COMM_WORLD);

  for (guint rank = 0; rank < team.size; rank++)
    {
      if (received[rank] > 0)
        weft_vector_extend (&incoming[rank], received[rank], 1);

      for (gsize done = 0; done < received[rank]; done += LARGEST_MESSAGE)
        MPI_Irecv ((char *) incoming[rank].data + done,
                   MIN (received[rank] - done, LARGEST_MESSAGE), MPI_BYTE, rank, TAG_PARCEL,
                   MPI_COMM_WORLD, weft_vector_push (&requests, MPI_Request));
      for (gsize done = 0; done < sent[rank]; done += LARGEST_MESSAGE)
        MPI_Isend ((char *) outgoing[rank].data + done, MIN (sent[rank] - done, LARGEST_MESSAGE),
                   MPI_BYTE, rank, TAG_PARCEL, MPI_COMM_WORLD,
                   weft_vector_push (&requests, MPI_Request));
    }

  MPI_Waitall (requests.length, requests.data, MPI_STATUSES_IGNORE);
}

static guint64
reserve (guint64 amount)
{
  guint64 before;

  if (team.rank == 0)
    return g_atomic_pointer_add (&counter, amount);

  MPI_Sendrecv (&amount, 1, MPI_UINT64_T, 0, TAG_RESERVE, &before, 1, MPI_UINT64_T, 0, TAG_RESERVED,
                MPI_COMM_WORLD, MPI_STATUS_IGNORE);

  return before;
}

/* It sleeps between looks, where a blocking receive would spin on the root's core. */
static gpointer
answer_reservations (gpointer data)
{
  while (!g_atomic_int_get (&is_leaving))
    {
      MPI_Status status;
      guint64 amount;
      int is_waiting;

      MPI_Iprobe (MPI_ANY_SOURCE, TAG_RESERVE, MPI_COMM_WORLD, &is_waiting, &status);
      if (!is_waiting)
        {
          g_usleep (POLL_INTERVAL_US);
          continue;
        }

      MPI_Recv (&amount, 1, MPI_UINT64_T, status.MPI_SOURCE, TAG_RESERVE, MPI_COMM_WORLD,
                MPI_STATUS_IGNORE);
      amount = reserve (amount);
      MPI_Send (&amount, 1, MPI_UINT64_T, status.MPI_SOURCE, TAG_RESERVED, MPI_COMM_WORLD);
    }

  return NULL;
}

static void
leave (gboolean has_failed)
{
  if (has_failed)
    MPI_Abort (MPI_COMM_WORLD, EXIT_FAILURE);

  g_atomic_int_set (&is_leaving, TRUE);
  g_clear_pointer (&clerk, g_thread_join);
  MPI_Finalize ();
}

const WeftTeam *
weft_mpi_join_team (void)
{
  int provided, rank, size;

  MPI_Init_thread (NULL, NULL, MPI_THREAD_MULTIPLE, &provided);
  if (provided < MPI_THREAD_MULTIPLE)
    return NULL;

  MPI_Comm_rank (MPI_COMM_WORLD, &rank);
  MPI_Comm_size (MPI_COMM_WORLD, &size);
  team = (WeftTeam){ rank, size, exchange, reserve, leave };
  if (rank == 0)
    clerk = g_thread_new ("weft-clerk", answer_reservations, NULL);

  return &team;
}
