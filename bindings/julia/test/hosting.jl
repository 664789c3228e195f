# Other packages' handles, threads, and the collector.

const opencl, Handle = "libOpenCL.so.1", Ptr{Cvoid}

@testset "another package's buffer and out-of-order queue" begin
    ours = CLBLAS.default_queue()
    device = CLBLAS.queue_info(Handle, ours.handle, CLBLAS.CL_QUEUE_DEVICE)
    OUT_OF_ORDER, COPY_HOST_PTR, REGION = 1, 32, 0x1220
    x = collect(Float32, 1:3000)
    queue = @ccall opencl.clCreateCommandQueue(ours.context::Handle, device::Handle,
        OUT_OF_ORDER::UInt64, C_NULL::Handle)::Handle
    mem = @ccall opencl.clCreateBuffer(ours.context::Handle, COPY_HOST_PTR::UInt64, sizeof(x)::Csize_t,
        x::Handle, C_NULL::Handle)::Handle
    part = @ccall opencl.clCreateSubBuffer(mem::Handle, 0::UInt64, REGION::Cuint,
        Csize_t[4096, 4000]::Handle, C_NULL::Handle)::Handle
    X, P = CLBLAS.wrap(Float32, mem, queue, (1000,); offset=1024), CLBLAS.wrap(Float32, part, queue, (1000,))
    @test_throws "needs elements 1:3000 of a buffer that holds 3000" CLBLAS.wrap(Float32, mem, queue, (3000,); offset=1)
    @test_throws CLBLAS.Error CLBLAS.wrap(Float32, C_NULL, queue, (1,))
    foreach(m -> @ccall(opencl.clReleaseMemObject(m::Handle)::Cint), (part, mem))
    @ccall opencl.clReleaseCommandQueue(queue::Handle)::Cint

    foreach(_ -> CLBLAS.scal!(2, X), 1:10)
    @test Array(X) == 1024x[1025:2024]
    @test Array(CLBLAS.blascopy!(view(P, 1000:-1:1), X)) == 1024x[2024:-1:1025]
    @test_throws "one queue" CLBLAS.dot(X, CLArray(x[1:1000]))
    @test Array(CLArray(X; queue=ours)) == Array(X)
end

@testset "shared virtual memory" begin
    queue, READ_WRITE, BLOCKING = CLBLAS.default_queue(), 1, 1
    x = collect(Float32, 1:100)
    memory = @ccall opencl.clSVMAlloc(queue.context::Handle, READ_WRITE::UInt64, sizeof(x)::Csize_t,
        0::Cuint)::Ptr{Float32}
    move(to, from) = @ccall opencl.clEnqueueSVMMemcpy(queue::Handle, BLOCKING::Cuint, to::Handle, from::Handle,
        sizeof(x)::Csize_t, 0::Cuint, C_NULL::Handle, C_NULL::Handle)::Cint
    @test move(memory, x) == 0
    X, tail = unsafe_wrap(CLArray, memory, (10, 10); queue), unsafe_wrap(CLArray, memory, (99,); queue, offset=1)
    X .*= 2
    copyto!(tail, view(X, 1:99))
    @test move(x, memory) == 0 && x == [2; 2:2:198]
    @test_throws "not shared virtual memory" unsafe_wrap(CLArray, pointer(x), (100,); queue)
    @test_throws "before the pointer" unsafe_wrap(CLArray, memory, (3,); queue, strides=(-1,))
    foreach(CLBLAS.unsafe_free!, (X, tail))
    @ccall opencl.clSVMFree(queue.context::Handle, memory::Handle)::Cvoid
end

@testset "ComplexF32 from $(Threads.nthreads()) threads and their tasks" begin
    device = first(CLBLAS.devices())
    function is_right(i)
        queue = isodd(i) ? CLBLAS.default_queue() : CLBLAS.Queue(device)
        a, alpha = integers(ComplexF32, 9, 9), ComplexF32(i, -3)
        return all(1:10) do round
            A = CLArray(a; queue)
            C = CLBLAS.axpy!(alpha, A, CLBLAS.gemm('N', 'C', alpha, A, A))
            round == i ? GC.gc(false) : yield()
            Array(C) == alpha * (a * a' + a)
        end
    end
    @test all(fetch, [[Threads.@spawn is_right(i) for i in 1:16]; [@async is_right(i) for i in 1:4]])
end

@testset "unused buffers are collected" begin
    most = maximum(1:40) do _
        CLArray{Float32}(undef, 1 << 24)
        CLBLAS.ALLOCATED[]
    end
    @test most < 2CLBLAS.SLACK
end

@testset "exit while a kernel is being compiled" begin
    program = "using CLBLAS; A = CLArray(ones(Float32, 300, 300)); A * A"
    command = `$(Base.julia_cmd()) --project=$(Base.active_project()) -e $program`
    mktempdir() do cache
        @test success(addenv(command, "POCL_CACHE_DIR" => cache, "CLBLAS_CACHE_PATH" => "off"))
    end
end
