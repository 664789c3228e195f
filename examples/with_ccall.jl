# Sgemm, Cgemm and Zaxpy through ccall alone. The CLBLAS package does all of this for you.

const opencl, clblas = "libOpenCL.so.1", "libclBLAS.so.2"
const Handle = Ptr{Cvoid}
const COLUMN_MAJOR, NO_TRANS, DEFAULT_DEVICE, COPY_HOST_PTR = 1, 0, 1, 32

check(status) = status == 0 ||
    error("status $status ", unsafe_string(@ccall clblas.clblasLastError()::Cstring))

function open_device()
    platform, device, status = Ref{Handle}(), Ref{Handle}(), Ref{Cint}()
    check(@ccall opencl.clGetPlatformIDs(1::Cuint, platform::Ptr{Handle}, C_NULL::Handle)::Cint)
    check(@ccall opencl.clGetDeviceIDs(platform[]::Handle, DEFAULT_DEVICE::UInt64, 1::Cuint,
        device::Ptr{Handle}, C_NULL::Handle)::Cint)
    context = @ccall opencl.clCreateContext(C_NULL::Handle, 1::Cuint, device::Ptr{Handle},
        C_NULL::Handle, C_NULL::Handle, status::Ptr{Cint})::Handle
    check(status[])
    queue = @ccall opencl.clCreateCommandQueue(context::Handle, device[]::Handle, 0::UInt64,
        status::Ptr{Cint})::Handle
    check(status[])
    return context, queue
end

const context, queue = open_device()

function upload(array)
    status = Ref{Cint}()
    buffer = @ccall opencl.clCreateBuffer(context::Handle, COPY_HOST_PTR::UInt64,
        sizeof(array)::Csize_t, array::Ptr{Cvoid}, status::Ptr{Cint})::Handle
    check(status[])
    return buffer
end

function download!(array, buffer)
    check(@ccall clblas.clblasReadVector(sizeof(array)::Csize_t, 1::Csize_t, buffer::Handle, 0::Csize_t,
        array::Ptr{Cvoid}, 0::Csize_t, queue::Handle, 0::Cuint, C_NULL::Handle)::Cint)
    return array
end

# Julia's complex numbers are passed by value just as the library takes them.
for (name, T) in ((:clblasSgemm, Float32), (:clblasCgemm, ComplexF32))
    @eval function gemm(alpha, a::Matrix{$T}, b::Matrix{$T})
        (m, k), n = size(a), size(b, 2)
        c = zeros($T, m, n)
        C = upload(c)
        check(@ccall clblas.$name(COLUMN_MAJOR::Cint, NO_TRANS::Cint, NO_TRANS::Cint,
            m::Csize_t, n::Csize_t, k::Csize_t, alpha::$T, upload(a)::Handle, 0::Csize_t, m::Csize_t,
            upload(b)::Handle, 0::Csize_t, k::Csize_t, 0::$T, C::Handle, 0::Csize_t, m::Csize_t,
            1::Cuint, queue::Ref{Handle}, 0::Cuint, C_NULL::Handle, C_NULL::Handle)::Cint)
        return download!(c, C)
    end
end

function axpy(alpha, x::Vector{ComplexF64}, y::Vector{ComplexF64})
    Y = upload(y)
    check(@ccall clblas.clblasZaxpy(length(x)::Csize_t, alpha::ComplexF64,
        upload(x)::Handle, 0::Csize_t, 1::Cint, Y::Handle, 0::Csize_t, 1::Cint,
        1::Cuint, queue::Ref{Handle}, 0::Cuint, C_NULL::Handle, C_NULL::Handle)::Cint)
    return download!(similar(y), Y)
end

a, b = Float32[1 2 3; 4 5 6], Float32[7 8; 9 10; 11 12]
@assert gemm(2, a, b) == 2a * b
@assert gemm(2 - 3im, a .+ im, b .- 2im) == (2 - 3im) * (a .+ im) * (b .- 2im)
@assert axpy(2 - 3im, [1.0 + 2im, 3 + 4im], [10.0, 10im]) == [18 + im, 18 + 9im]
println("Sgemm, Cgemm and Zaxpy are right")
