#!/usr/bin/env bash
# The library when OpenCL fails, is small, or is absent. SEED changes the short form's sample.
# usage: run.sh [--long]
source "$(dirname "$0")/common.sh"
link_tests "$faults"/{sweep,*_test}.c

# playing ROLES COMMAND... With no disk cache, every program passes through the layer as source.
playing() { PLAY=$1 CLBLAS_CACHE_PATH=off OPENCL_LAYERS=$scratch/device_layer.so:$OPENCL_LAYERS "${@:2}"; }

# conforms ROLE SHAPE CASES
conforms() { CLBLAS_SHAPE=$2 playing "$1" timeout 3600 "$BUILD_DIR/bin/conformance" --level quick --seed "${SEED:-1}" --run "$3"; }

# Without fp64, clang warns of a double literal.
compile_strictly() {
  clang --target=spir -cl-std=CL1.2 -Xclang -cl-ext=-cl_khr_fp64 -Werror -Wno-constant-logical-operand \
    -fsyntax-only sources/*.cl
}

# vendor_kernels_give_way ROLE REASON KERNEL...
vendor_kernels_give_way() {
  CLBLAS_LOG=error playing "$1" run_tests process_whose_vendor_kernels_fail 2>log || { tail log && false; }
  for kernel in "${@:3}"; do
    expect "$2" grep "the vendor kernel $kernel " log
  done
}

# without_loader FILE puts the file in the ICD loader's place.
without_loader() {
  mkdir -p loader && cp "$1" loader/libOpenCL.so.1 && cp "$1" loader/libOpenCL.so
  LD_LIBRARY_PATH=loader ./absent "install an OpenCL" "${@:2}"
}

# with_loader_named NAME leaves the process no ICD loader but one of that name.
with_loader_named() {
  rm -rf loader && mkdir loader && touch loader/libOpenCL.so{,.1}
  # A loader's SONAME would let it be found under its usual name.
  sed 's/libOpenCL\.so\.1/libRenamed.so1/' "$(${CC:-gcc} -print-file-name=libOpenCL.so.1)" >"loader/$1"
  LD_LIBRARY_PATH=loader ./private_loader "loader/$1"
}

compile -o private_loader "$faults/private_loader.c" -L"$BUILD_DIR/lib" "-Wl,-rpath,$BUILD_DIR/lib" -lclBLAS
compile -o absent "$faults/absent.c" -L"$BUILD_DIR/lib" "-Wl,-rpath,$BUILD_DIR/lib" -lclBLAS
mkdir no-drivers sources
check "no ICD loader, and then one" without_loader /dev/null loader/libOpenCL.so.1
check "an ICD loader that lacks functions" without_loader fault_layer.so
check "an ICD loader with no version" with_loader_named libOpenCL.so
check "an ICD loader from a Python wheel" with_loader_named libOpenCL-1ef0e16e.so.1.0.0
OCL_ICD_VENDORS=$scratch/no-drivers check "no platform" ./absent "no OpenCL platform is installed"

check "failing calls" run_tests
check "host arrays, shared" run_tests process_on_host_arrays_anywhere process_on_host_arrays_that_are_shared
check "host arrays, sent" playing own-memory run_tests process_on_host_arrays_anywhere process_on_host_arrays_that_are_sent
POCL_DEVICES="pthread pthread" check "host arrays, on two devices" playing itself,own-little-memory run_tests process_on_host_arrays_with_two
check "no fp64" playing no-fp64 run_tests process_without_fp64
UNSUPPORTED="has OpenCL 1.1" check "OpenCL 1.1" playing opencl-1.1 run_tests process_with_an_unsupported_device
UNSUPPORTED="has OpenCL C 1.1" check "OpenCL C 1.1" playing opencl-c-1.1 run_tests process_with_an_unsupported_device
UNSUPPORTED="64-bit integers" check "the embedded profile" playing embedded run_tests process_with_an_unsupported_device
check "a driver that does not count a context's queues" playing counts-only-calls run_tests process_whose_contexts_live
POCL_DEVICES="pthread pthread" check "two unlike devices" playing itself,smallest run_tests process_with_unlike_devices
check "an H100 whose vendor kernels do not build" vendor_kernels_give_way h100 BUILD_PROGRAM_FAILURE gemm_mma gemm_split pack_split gemv symv
check "an H100 with failing calls" playing h100 run_tests process_with_a_chained_solver
check "an H100 whose vendor kernels do not launch" vendor_kernels_give_way h100-no-launch OUT_OF_RESOURCES gemm_mma pack_split trsv
check "an H100 whose math mode changes during a call" playing h100 run_tests process_whose_math_mode
check "an H100 with no free memory" playing h100-no-launch run_tests process_on_a_full_card

# Each role and precision has kernels of its own to build, so the short form takes a few routines.
if (($# == 0)); then
  PLAY_SOURCES=sources check "the smallest device" conforms smallest gpu '^(S(axpy|nrm2|gemv|symv|trsv|ger|trsm)|Cgemm|Hdot)/'
  check "kernels-of-64" conforms kernels-of-64 gpu '^S(dot|gemm)/'
  check "narrow" conforms narrow gpu '^S(dot|gemv|gemm)/'
else
  CLBLAS_SHAPE=gpu check "failing calls, GPU shape" run_tests each_call_of_a_warm each_call_of_a_routine_that_loads a_
  for shape in gpu cpu; do
    PLAY_SOURCES=sources check "the smallest device, $shape shape" conforms smallest $shape .
  done
  for role in no-fp64 narrow groups-of-64 groups-of-1 kernels-of-64 local-16k little-memory 32-bit opencl-1.2 h100; do
    check "$role" conforms $role gpu .
  done
fi
with clang check "the smallest device's kernels, for 32 bits and no fp64" compile_strictly
conclude
