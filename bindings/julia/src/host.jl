# Level 3 on arrays in host memory. The library sends them to the device in tiles, and waits for the result.

function call_on_host(routine::Symbol, operands::Vector{Operand}, @nospecialize(given))
    any(o -> o.array isa CLArray, operands) && throw(ArgumentError(
        "the arrays must be all on the device or all on the host; move one with CLArray(a) or Array(A)"))
    C = last(operands).array
    T = eltype(C)
    T <: BLAS.BlasFloat && all(o -> eltype(o.array) == T, operands) || throw(ArgumentError(
        "arrays on the host must all hold one of Float32, Float64, ComplexF32 and ComplexF64"))
    isempty(C) && return
    f, q = c_function(routine, T, "Host"), default_queue()
    spread, arrays = Any[], Any[]
    for argument in given
        if argument isa Operand
            A = usable_on_host(argument, C)
            push!(arrays, A)
            push!(spread, pointer(A), leading_dimension(A))
        else
            push!(spread, argument isa Int ? max(argument, 1) : argument)
        end
    end
    GC.@preserve arrays check(f(spread..., 1, Ref(q.handle), C_NULL))
    last(arrays) === C || copyto!(C, last(arrays))
    return
end

leading_dimension(A::StridedVecOrMat) = size(A, 2) > 1 ? stride(A, 2) : size(A, 1)

# As `usable` is for the device.
function usable_on_host(o::Operand, C::StridedVecOrMat)
    A = o.array
    isempty(A) && return zeros(eltype(A), max.(size(A), 1))
    is_block = stride(A, 1) == 1 && leading_dimension(A) >= size(A, 1)
    return is_block && (o.is_output || !Base.mightalias(A, C)) ? A : copy(A)
end
