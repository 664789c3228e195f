// Kernels for arrays of any strides. SOURCE and TARGET are the types of the arrays' real parts, of
// which an element has SOURCE_PARTS and TARGET_PARTS. A work-item makes one element of the target.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#if SOURCE_IS_HALF
#define LOAD(i) vload_half(i, source)
#elif ADDEND
#define LOAD(i) ((long)source[i] + ADDEND)
#else
#define LOAD(i) source[i]
#endif

#if TARGET_IS_HALF // the product makes an integer a float, and leaves a double to be rounded once
#define STORE(i, value) vstore_half((value) * 1.0f, i, target)
#else
#define STORE(i, value) target[i] = (value)
#endif

// Beside its places in the two arrays, an element has a label, which is also linear in its indices.
typedef struct { long length, source_stride, target_stride, label_stride; } Axis;

// Moves from and to on to this work-item's element, and returns its label.
long locate(long rank, constant Axis *axes, long *from, long *to) {
  long rest = get_global_id(0), label = 0;
  for (long i = 0; i < rank; i++) {
    long index = rest % axes[i].length;
    rest /= axes[i].length;
    *from += index * axes[i].source_stride;
    *to += index * axes[i].target_stride;
    label += index * axes[i].label_stride;
  }
  return label;
}

#ifdef KERNEL_copy

// Converts the elements, and writes 0 in place of those whose label is negative.
kernel void copy(long count, long rank, long from, long to, constant Axis *axes,
                 global const SOURCE *source, global TARGET *target) {
  if (get_global_id(0) >= count) return;
  bool kept = locate(rank, axes, &from, &to) >= 0;
  for (int part = 0; part < TARGET_PARTS; part++) {
    if (!kept || part >= SOURCE_PARTS) STORE(to * TARGET_PARTS + part, 0);
    else if (CONJUGATE && part) STORE(to * TARGET_PARTS + part, -LOAD(from * SOURCE_PARTS + part));
    else STORE(to * TARGET_PARTS + part, LOAD(from * SOURCE_PARTS + part));
  }
}

#endif
#ifdef KERNEL_norm

TARGET magnitude(global const SOURCE *source, long i) {
  return SOURCE_PARTS == 1 ? fabs(source[i]) : hypot(source[2 * i], source[2 * i + 1]);
}

// Takes the p-norm of a share of a vector: every element whose index is the label, modulo shares.
kernel void norm(long count, long rank, long from, long to, constant Axis *axes,
                 global const SOURCE *source, global TARGET *target,
                 long length, long stride, long shares, TARGET p) {
  if (get_global_id(0) >= count) return;
  long first = locate(rank, axes, &from, &to);

  TARGET sum = 0, nonzero = 0, largest = 0, least = INFINITY;
  for (long i = first; i < length; i += shares) {
    TARGET x = magnitude(source, from + i * stride);
    sum += x;
    nonzero += x != 0;
    largest = fmax(largest, x);
    least = fmin(least, x);
  }

  // Powers are taken of the ratios to the element that counts most, so that none overflows.
  TARGET scale = p > 0 ? largest : least;
  if (p == 0) {
    target[to] = nonzero;
  } else if (p == 1 || isnan(sum)) {
    target[to] = sum;
  } else if (isinf(p) || isinf(scale) || scale == 0) {
    target[to] = scale;
  } else {
    TARGET powers = 0;
    for (long i = first; i < length; i += shares) {
      TARGET ratio = magnitude(source, from + i * stride) / scale;
      powers += p == 2 ? ratio * ratio : pow(ratio, p);
    }
    target[to] = scale * (p == 2 ? sqrt(powers) : pow(powers, 1 / p));
  }
}

#endif
