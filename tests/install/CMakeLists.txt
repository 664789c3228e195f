cmake_minimum_required(VERSION 3.10)
project(user C)

find_package(clBLAS 3 QUIET)
if(clBLAS_FOUND)
  message(FATAL_ERROR "another major version was accepted")
endif()

find_package(clBLAS 2.10 REQUIRED)
find_package(OpenCL REQUIRED)
if(NOT clBLAS_VERSION STREQUAL "2.12.0" OR NOT EXISTS "${CLBLAS_INCLUDE_DIRS}/clBLAS.h")
  message(FATAL_ERROR "version ${clBLAS_VERSION}, headers in ${CLBLAS_INCLUDE_DIRS}")
endif()

add_executable(gemm "${EXAMPLES}/gemm.c")
target_link_libraries(gemm ${CLBLAS_LIBRARIES} OpenCL::OpenCL)

add_executable(gemm_by_namespace "${EXAMPLES}/gemm.c")
target_link_libraries(gemm_by_namespace clBLAS::clBLAS OpenCL::OpenCL)
