// Copies an array to another of any strides and type. SOURCE and TARGET are the types of the
// arrays' real parts, of which an element has SOURCE_PARTS and TARGET_PARTS.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#if SOURCE_IS_HALF
#define LOAD(i) vload_half(i, source)
#else
#define LOAD(i) source[i]
#endif

#if TARGET_IS_HALF // the product makes an integer a float, and leaves a double to be rounded once
#define STORE(i, value) vstore_half((value) * 1.0f, i, target)
#else
#define STORE(i, value) target[i] = (value)
#endif

typedef struct { long length, source_stride, target_stride; } Axis;

kernel void copy(long count, long rank, long from, long to, constant Axis *axes,
                 global const SOURCE *source, global TARGET *target) {
  long rest = get_global_id(0);
  if (rest >= count) return;
  for (long i = 0; i < rank; i++) {
    long index = rest % axes[i].length;
    rest /= axes[i].length;
    from += index * axes[i].source_stride;
    to += index * axes[i].target_stride;
  }
  for (int part = 0; part < TARGET_PARTS; part++)
    STORE(to * TARGET_PARTS + part, part < SOURCE_PARTS ? LOAD(from * SOURCE_PARTS + part) : 0);
}
