# Loading the library, its errors, and its one setting.

"""
A failure in the library or in OpenCL. `status` is its `clblasStatus` or OpenCL error code.
"""
struct Error <: Exception
    status::Cint
    message::String
end

Base.showerror(io::IO, e::Error) = print(io, "CLBLAS.Error: ", e.message)

# The message belongs to the thread, so the task must not yield between a call and this.
check(status) = status == 0 || throw(Error(status, unsafe_string(Raw.clblasLastError())))

const load_library = OncePerProcess{Nothing}() do
    library = dlopen(Raw.libclblas; throw_error=false)
    # AMD's library lacks this symbol.
    if isnothing(library) || isnothing(dlsym(library, :clblasLastError; throw_error=false))
        error("cannot load this project's library from $(Raw.libclblas): run ./build.sh lib in " *
              "the checkout, or set CLBLAS_LIBRARY to the library's path before loading CLBLAS")
    end
    check(Raw.clblasSetup())
    return nothing
end

const MATH_MODES = (default=Raw.clblasMathDefault, strict=Raw.clblasMathStrict)

"""
    math_mode() -> Symbol

The mode in force; see [`math_mode!`](@ref).
"""
function math_mode()
    load_library()
    return findfirst(==(Raw.clblasGetMathMode()), MATH_MODES)
end

"""
    math_mode!(mode)

Set how level 3 may multiply `Float32` and `ComplexF32`, for the whole process. `:default` uses the
matrix units where that is faster, and `:strict` keeps to plain fused multiply-adds.
"""
function math_mode!(mode::Symbol)
    haskey(MATH_MODES, mode) || throw(ArgumentError("mode must be :default or :strict, not :$mode"))
    load_library()
    check(Raw.clblasSetMathMode(MATH_MODES[mode]))
    return mode
end
