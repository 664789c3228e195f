/* Complex scalars: OpenCL's two-element vectors, with the real part first. */
#ifndef CLBLAS_COMPLEX_H_
#define CLBLAS_COMPLEX_H_

#ifdef __APPLE__
#include <OpenCL/cl.h>
#else
/* The version that the OpenCL headers would choose, without their message about choosing it. */
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>
#endif

/* This spelling of inline is also accepted in C89 and by MSVC. */
#define CLBLAS_INLINE static __inline

typedef cl_float2 FloatComplex;
typedef cl_double2 DoubleComplex;

/* The real and imaginary parts of v. Both can be assigned to. */
#define CREAL(v) ((v).s[0])
#define CIMAG(v) ((v).s[1])

/* real + imag*i in single precision. */
CLBLAS_INLINE FloatComplex floatComplex(float real, float imag) {
  FloatComplex z;
  CREAL(z) = real;
  CIMAG(z) = imag;
  return z;
}

/* real + imag*i in double precision. */
CLBLAS_INLINE DoubleComplex doubleComplex(double real, double imag) {
  DoubleComplex z;
  CREAL(z) = real;
  CIMAG(z) = imag;
  return z;
}

#endif
