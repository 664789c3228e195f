"""
BLAS on OpenCL devices. The routines, such as `CLBLAS.gemm!`, have the names and arguments of
those in `LinearAlgebra.BLAS`, and work on [`CLArray`](@ref)s. So do `LinearAlgebra`'s own
products, factorizations and solvers.
"""
module CLBLAS

using Libdl: dlopen, dlsym
using Base.Broadcast: Broadcasted
using LinearAlgebra: LinearAlgebra, Adjoint, AdjointFactorization, BLAS, Cholesky, Diagonal, Hermitian, I, LU,
    LowerTriangular, NoPivot, PosDefException, QR, RowMaximum, SingularException, Symmetric, Transpose,
    TransposeFactorization, UniformScaling, UnitLowerTriangular, UnitUpperTriangular, UpperTriangular,
    checksquare, diag, ldiv!, lmul!, lu, lu!, mul!, norm, qr!, rmul!, tril!, triu!

# The work is on the device, and most calls here are dynamic, so more compiling would only delay a first call.
Base.Experimental.@optlevel 1
Base.Experimental.@max_methods 1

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

# Arrays.
include("library.jl")
include("opencl.jl")
include("array.jl")
include("wrappers.jl")
include("indexing.jl")
include("sharing.jl")
include("call.jl")
include("transfer.jl")
include("copy.jl")

# The library's routines.
include("level1.jl")
include("level2.jl")
include("level3.jl")
include("host.jl")
include("elementwise.jl")

# The functions of Base and LinearAlgebra.
include("blas.jl")
include("broadcast.jl")
include("structure.jl")
include("arithmetic.jl")
include("reductions.jl")
include("products.jl")
include("factorizations.jl")
include("qr.jl")
include("solve.jl")

end
