# One call of a BLAS function, from arrays to C arguments.

# An array, and how C is to see it:
#   :vector     buffer, offset, increment
#   :forward    the same, for functions that take no negative increment
#   :matrix     buffer, offset, leading dimension
#   :dense      buffer, offset
#   :vectors, :matrices     as one of them, and then the stride of the last dimension
struct Operand
    layout::Symbol
    array::AbstractArray
    is_output::Bool
    may_be_output::Bool
end

input(layout, A) = Operand(layout, A, false, false)
output(layout, A) = Operand(layout, A, true, false)

# An input that is read element by element, and so may be the output itself.
input_in_place(layout, A) = Operand(layout, A, false, true)

const STACKS = (vectors=:vector, matrices=:matrix)

step_of(A::CLArray, d, otherwise) = size(A, d) > 1 ? A.strides[d] : otherwise
first_of_stack(A::CLArray) = restrided(A, Base.front(A.dims), Base.front(A.strides))

function fits(layout::Symbol, A::CLArray)
    if haskey(STACKS, layout)
        return fits(STACKS[layout], first_of_stack(A)) && step_of(A, ndims(A), 0) >= 0
    end
    layout == :dense && return is_dense(A)
    step = step_of(A, 1, 1)
    layout == :matrix && return step == 1 && step_of(A, 2, size(A, 1)) >= size(A, 1)
    return 0 < (layout == :forward ? step : abs(step)) <= typemax(Cint)
end

function arguments(layout::Symbol, A::CLArray)
    if haskey(STACKS, layout)
        return push!(arguments(STACKS[layout], first_of_stack(A)), step_of(A, ndims(A), 0))
    end
    place = Any[A.buffer, first(span(A))]
    layout == :dense && return place
    return push!(place, layout == :matrix ? step_of(A, 2, size(A, 1)) : step_of(A, 1, 1))
end

# The C functions that are not simply a type's letter and the routine's name.
const RENAMED = Dict(
    "Cnrm2" => "Scnrm2", "Znrm2" => "Dznrm2", "Casum" => "Scasum", "Zasum" => "Dzasum",
    "Crot" => "Csrot", "Zrot" => "Zdrot", "Cscal_by_real" => "Csscal", "Zscal_by_real" => "Zdscal",
    ("$(p)scal_by_real" => "$(p)scal" for p in "HSD")...,
    ("$(p)i$name" => "i$p$name" for p in "SDCZ", name in ("amax", "amin"))...,
    # On real numbers, conjugation does nothing.
    ("$p$name$suffix" => "$p$name" for p in "HSD", name in ("dot", "ger"), suffix in "uc")...,
    ("$(p)he$rest" => "$(p)sy$rest" for p in "SD", rest in ("mv", "r", "r2", "mm", "rk", "r2k"))...,
    ("$(p)h$rest" => "$(p)s$rest" for p in "SD", rest in ("bmv", "pmv", "pr", "pr2"))...,
    ("$(p)un$rest" => "$(p)or$rest" for p in "SD", rest in ("mqr", "gqr"))...,
)

function c_function(routine::Symbol, T::Type, suffix="")
    name = string(LETTERS[T], routine)
    symbol = Symbol(:clblas, get(RENAMED, name, name), suffix)
    isdefined(Raw, symbol) || throw(ArgumentError("there is no $routine for $T"))
    return getglobal(Raw, symbol)
end

function check_together(operands::Vector{Operand})
    A = operands[1].array
    for o in operands
        eltype(o.array) == eltype(A) || throw(ArgumentError("the arrays must have one element type, " *
            "not $(eltype(A)) and $(eltype(o.array)); CLArray{T}(A) converts one"))
        o.array.queue == A.queue || throw(ArgumentError(
            "the arrays must have one queue; CLArray(A; queue) copies one, and CLBLAS.wrap shares it"))
        o.is_output && check_writable(o.array)
    end
end

# The array itself, or else a copy that C can take. Zeros stand in for an empty one.
function usable(o::Operand, outputs::Vector{Operand})
    A = o.array
    isempty(A) && return fill!(similar(A, max.(size(A), 1)), 0)
    is_spoilt_by(w) = may_overlap(A, w.array) && !(o.may_be_output && coincide(A, w.array))
    return fits(o.layout, A) && !any(is_spoilt_by, outputs) ? A : copy(A)
end

# A vector without gaps that has a type of its own, and is not checked with the operands.
struct Unchecked
    array::CLVector
end

# Calls a routine's C function, given all but its queue arguments. Each Int is a size, and each
# Operand becomes several arguments. Nothing is done if an output is empty.
function call(routine::Symbol, @nospecialize(given...))
    operands = Operand[o for o in given if o isa Operand]
    any(o -> !(o.array isa CLArray), operands) && return call_on_host(routine, operands, given)
    check_together(operands)
    f, q = c_function(routine, eltype(operands[1].array)), operands[1].array.queue
    outputs = filter(o -> o.is_output, operands)
    any(o -> isempty(o.array), outputs) && return
    spread, earlier, staged = Any[], Operand[], Pair{CLArray,CLArray}[]
    for argument in given
        if argument isa Operand
            A = usable(argument, argument.is_output ? earlier : outputs)
            append!(spread, arguments(argument.layout, A))
            argument.is_output && push!(earlier, argument)
            argument.is_output && A !== argument.array && push!(staged, argument.array => A)
        elseif argument isa Unchecked
            append!(spread, arguments(:dense, argument.array))
        else
            push!(spread, argument isa Int ? max(argument, 1) : argument)
        end
    end
    enqueue(() -> f(spread..., 1, Ref(q.handle), 0, C_NULL, C_NULL), q)
    foreach(pair -> copyto!(pair...), staged)
    return
end

# ccall narrows this to the function's own type, or throws an InexactError.
scalar(value::Number) = ComplexF64(value)

# The factor of a sum over an array, which has no terms if that is empty.
scalar(alpha::Number, A::AbstractArray) = scalar(isempty(A) ? 0 : alpha)

const COLUMNS = Raw.clblasColumnMajor
const FLAGS = (
    trans=Dict('N' => Raw.clblasNoTrans, 'T' => Raw.clblasTrans, 'C' => Raw.clblasConjTrans),
    uplo=Dict('U' => Raw.clblasUpper, 'L' => Raw.clblasLower),
    diag=Dict('N' => Raw.clblasNonUnit, 'U' => Raw.clblasUnit),
    side=Dict('L' => Raw.clblasLeft, 'R' => Raw.clblasRight),
)

flag(kind::Symbol, c::AbstractChar) = get(FLAGS[kind], c) do
    allowed = join(repr.(sort!(collect(keys(FLAGS[kind])))), ", ", " or ")
    throw(ArgumentError("$kind must be $allowed, not $(repr(c))"))
end

# The size of op(A).
op_size(trans, A) = flag(:trans, trans) == Raw.clblasNoTrans ? (size(A, 1), size(A, 2)) : (size(A, 2), size(A, 1))

check_size(name, found, wanted) = found == wanted ||
    throw(DimensionMismatch("$name has size $found, but the other arguments need $wanted"))
