# Runs an expression on host arrays and on views of device arrays, and demands that the two agree.

# An operand for each name that an expression may use.
function operand(name, T, (m, n, k))
    well_conditioned(rows, columns) = integers(T, rows, columns) + Matrix{T}(20I, rows, columns)
    other = T <: Real ? complex(T == Float16 ? Float32 : T) : real(T)
    return if name in (:A, :B)
        well_conditioned(n, n)
    elseif name == :S # positive definite
        G = integers(T, n, n)
        G + G' + 40I
    elseif name in (:M, :N) # tall
        well_conditioned(n + m, n)
    elseif name == :X
        integers(T, n, k)
    elseif name in (:x, :y)
        integers(T, n)
    elseif name == :d # with no zero
        integers(T, n) .+ T(5)
    elseif name == :b
        integers(T, n + m)
    elseif name in (:V, :W)
        integers(T, m, n, k)
    elseif name == :z # complex if the rest are real, and real if they are complex
        integers(other, n)
    elseif name == :w # of another precision
        integers(T <: Real ? (T == Float32 ? Float64 : Float32) : (T == ComplexF32 ? ComplexF64 : ComplexF32), n)
    elseif name == :s # with values that arithmetic must not lose
        T[NaN, Inf, -2, 0]
    elseif name == :a
        T <: Real ? T(-2) : T(2, -1)
    end
end

const OPERANDS = (:A, :B, :S, :M, :N, :X, :x, :y, :d, :b, :V, :W, :z, :w, :s, :a)

names_in(e) = e isa Expr ? mapreduce(names_in, union, e.args; init=Symbol[]) : e in OPERANDS ? [e] : Symbol[]

# The precision of the operands, which a result of a wider type need not pass.
const EPSILON = Ref(0.0)

agree(found, wanted) = isequal(found, wanted)
agree(found::Tuple, wanted::Tuple) = all(map(agree, found, wanted))
agree(found::Number, wanted::Number) = typeof(found) == typeof(wanted) && is_close([found], [wanted])
agree(found::Exception, wanted::Exception) = typeof(found) == typeof(wanted)
agree(found::AbstractArray, wanted::AbstractArray{<:Union{AbstractFloat,Complex}}) =
    found isa CLBLAS.OnDevice && eltype(found) == eltype(wanted) && is_close(Array(found), Array(wanted))

function is_close(@nospecialize(found::Array), @nospecialize(wanted::Array))
    size(found) == size(wanted) || return false
    found == wanted && return true
    finite = isfinite.(wanted)
    tolerance = 50max(eps(float(real(eltype(wanted)))), EPSILON[])
    gap, size_wanted = norm(ComplexF64.(found[finite] - wanted[finite])), norm(ComplexF64.(wanted[finite]))
    return isfinite.(found) == finite && gap <= tolerance * max(size_wanted, 1) &&
           (eltype(found) <: Complex || isequal(found[.!finite], wanted[.!finite]))
end

function outcome(expression, names, values)
    try
        return Core.eval(@__MODULE__, Expr(:let, Expr(:block, Expr.(:(=), names, values)...), expression))
    catch thrown
        return thrown
    end
end

# Returns nothing if the results agree, and so do the operands and all that lies around them. An expression
# must throw on both sides if `throws`, and on neither if not.
function disagreement(expression, T, sizes; throws=false)
    names, EPSILON[] = names_in(expression), eps(real(T))
    host = Any[operand(name, T, sizes) for name in names]
    placed = Any[value isa Array ? Placed(value) : value for value in host]
    found = outcome(expression, names, Any[p isa Placed ? p.array : p for p in placed])
    wanted = outcome(expression, names, host)
    (wanted isa Exception) == throws && agree(found, wanted) || return (; expression, T, sizes, found, wanted)
    for (name, value, p) in zip(names, host, placed)
        p isa Placed || continue
        whole = Array(p.whole)
        is_close(whole[p.ranges...], value) || return (; expression, T, sizes, name, whole, wanted=value)
        whole[p.ranges...] .= GUARD
        all(==(GUARD), whole) || return (; expression, T, sizes, around=name, whole)
    end
    return nothing
end

expressions(block::Expr) = filter(e -> !(e isa LineNumberNode), block.args)
