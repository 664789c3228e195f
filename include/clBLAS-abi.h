/* Part of clBLAS.h: the sizes, offsets and values that the library was built for. A compiler or an
 * option that would change one, such as -fshort-enums, stops here and not at run time. */
#ifndef CLBLAS_ABI_H_
#define CLBLAS_ABI_H_

/* A static assertion that needs neither C11 nor C++11. */
#define CLBLAS_ASSERT(name, condition) typedef char clblas_assert_##name[(condition) ? 1 : -1]

CLBLAS_ASSERT(integers, sizeof(int) == 4 && sizeof(cl_int) == 4 && sizeof(cl_uint) == 4 &&
    sizeof(cl_ulong) == 8 && sizeof(size_t) == sizeof(void *));
CLBLAS_ASSERT(handles, sizeof(cl_mem) == sizeof(void *) && sizeof(cl_event) == sizeof(void *) &&
    sizeof(cl_command_queue) == sizeof(void *) && sizeof(cl_context) == sizeof(void *));
CLBLAS_ASSERT(reals, sizeof(cl_half) == 2 && sizeof(cl_float) == 4 && sizeof(cl_double) == 8);
CLBLAS_ASSERT(float_complex, sizeof(FloatComplex) == 8 &&
    offsetof(FloatComplex, s[0]) == 0 && offsetof(FloatComplex, s[1]) == 4);
CLBLAS_ASSERT(double_complex, sizeof(DoubleComplex) == 16 &&
    offsetof(DoubleComplex, s[0]) == 0 && offsetof(DoubleComplex, s[1]) == 8);

CLBLAS_ASSERT(order, sizeof(clblasOrder) == 4 && clblasRowMajor == 0 && clblasColumnMajor == 1);
CLBLAS_ASSERT(transpose, sizeof(clblasTranspose) == 4 &&
    clblasNoTrans == 0 && clblasTrans == 1 && clblasConjTrans == 2);
CLBLAS_ASSERT(uplo, sizeof(clblasUplo) == 4 && clblasUpper == 0 && clblasLower == 1);
CLBLAS_ASSERT(diag, sizeof(clblasDiag) == 4 && clblasUnit == 0 && clblasNonUnit == 1);
CLBLAS_ASSERT(side, sizeof(clblasSide) == 4 && clblasLeft == 0 && clblasRight == 1);

CLBLAS_ASSERT(opencl_status, sizeof(clblasStatus) == 4 &&
    clblasSuccess == CL_SUCCESS &&
    clblasCompilerNotAvailable == CL_COMPILER_NOT_AVAILABLE &&
    clblasOutOfResources == CL_OUT_OF_RESOURCES &&
    clblasOutOfHostMemory == CL_OUT_OF_HOST_MEMORY &&
    clblasBuildProgramFailure == CL_BUILD_PROGRAM_FAILURE &&
    clblasInvalidValue == CL_INVALID_VALUE &&
    clblasInvalidDevice == CL_INVALID_DEVICE &&
    clblasInvalidContext == CL_INVALID_CONTEXT &&
    clblasInvalidCommandQueue == CL_INVALID_COMMAND_QUEUE &&
    clblasInvalidMemObject == CL_INVALID_MEM_OBJECT &&
    clblasInvalidEventWaitList == CL_INVALID_EVENT_WAIT_LIST &&
    clblasInvalidOperation == CL_INVALID_OPERATION);
CLBLAS_ASSERT(own_status, clblasNotImplemented == -1024 && clblasNotInitialized == -1023 &&
    clblasInvalidMatA == -1022 && clblasInvalidMatB == -1021 && clblasInvalidMatC == -1020 &&
    clblasInvalidVecX == -1019 && clblasInvalidVecY == -1018 && clblasInvalidDim == -1017 &&
    clblasInvalidLeadDimA == -1016 && clblasInvalidLeadDimB == -1015 &&
    clblasInvalidLeadDimC == -1014 && clblasInvalidIncX == -1013 && clblasInvalidIncY == -1012 &&
    clblasInsufficientMemMatA == -1011 && clblasInsufficientMemMatB == -1010 &&
    clblasInsufficientMemMatC == -1009 && clblasInsufficientMemVecX == -1008 &&
    clblasInsufficientMemVecY == -1007);

#endif
