programs = {
  'caliper': { 'sources': files('stream-writer.c') },
  'caliper-profiles': { 'sources': files('stream-writer.c') },
}
