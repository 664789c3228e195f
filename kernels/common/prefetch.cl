// Asks a CPU for the cache line of an address, which need not be valid. OpenCL's own prefetch does nothing there.

#if defined __clang__ && (defined __x86_64__ || defined __aarch64__)
#define PREFETCH(p) __builtin_prefetch((const void *)(size_t)(p))
#else
#define PREFETCH(p) (void)0
#endif
