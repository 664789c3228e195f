"""
BLAS on OpenCL devices. The routines, such as `CLBLAS.gemm!`, have the names and arguments of
those in `LinearAlgebra.BLAS`, and work on [`CLArray`](@ref)s.
"""
module CLBLAS

using Libdl: dlopen, dlsym
using LinearAlgebra: LinearAlgebra, Adjoint, Transpose, mul!

export CLArray, CLMatrix, CLVector

public Error, Queue, Raw, default_queue, devices, handle, math_mode, math_mode!, queue,
    synchronize, unsafe_free!, wrap

"""
The C interface: the constants and functions of `clBLAS.h` and `clBLAS-ext.h`, unchecked.
"""
module Raw

libclblas::String = "libclBLAS.so.2"

function __init__()
    built = normpath(@__DIR__, "../../../build/lib", libclblas)
    chosen = get(ENV, "CLBLAS_LIBRARY", "")
    global libclblas = !isempty(chosen) ? chosen : isfile(built) ? built : libclblas
end

include("raw.jl")

end

include("library.jl")
include("opencl.jl")
include("array.jl")
include("call.jl")
include("transfer.jl")
include("level1.jl")
include("level2.jl")
include("level3.jl")
include("linalg.jl")

end
