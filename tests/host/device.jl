# The raw binding and an OpenCL queue, for the Julia scripts here. Their argument is the library.
const libclblas = ARGS[1]
include("../../bindings/julia/src/raw.jl")

const opencl = "libOpenCL.so.1"
const Handle = Ptr{Cvoid}

# PoCL's compiler replaces the SIGSEGV handler on which Julia's collector relies.
function keeping_segv_handler(f)
    SIGSEGV, action = 11, zeros(UInt8, 256)
    @ccall sigaction(SIGSEGV::Cint, C_NULL::Handle, action::Ptr{UInt8})::Cint
    result = f()
    @ccall sigaction(SIGSEGV::Cint, action::Ptr{UInt8}, C_NULL::Handle)::Cint
    return result
end

const context, queue = keeping_segv_handler() do
    platform, device = Ref{Handle}(), Ref{Handle}()
    @assert 0 == @ccall opencl.clGetPlatformIDs(1::Cuint, platform::Ptr{Handle}, C_NULL::Handle)::Cint
    @assert 0 == @ccall opencl.clGetDeviceIDs(platform[]::Handle, 1::UInt64, 1::Cuint, device::Ptr{Handle},
        C_NULL::Handle)::Cint
    c = @ccall opencl.clCreateContext(C_NULL::Handle, 1::Cuint, device::Ptr{Handle}, C_NULL::Handle,
        C_NULL::Handle, C_NULL::Handle)::Handle
    c, @ccall opencl.clCreateCommandQueue(c::Handle, device[]::Handle, 0::UInt64, C_NULL::Handle)::Handle
end

upload(x) = clblasCreateMatrixFromHost(context, clblasColumnMajor, length(x), 1, sizeof(eltype(x)), length(x),
    x, 0, length(x), queue, 0, C_NULL, C_NULL)

release(buffer) = @ccall opencl.clReleaseMemObject(buffer::Handle)::Cint
