# Operands for the tests.

# Small integers keep most results exact.
integers(T, dims...) = T <: Real ? T.(rand(-3:3, dims...)) : T.(rand(-3:3, dims...), rand(-3:3, dims...))

const GUARD = 99

# Values as a view of a larger array, whose other elements must not change.
struct Placed
    whole::AbstractArray
    ranges::Tuple
    array::AbstractArray
end

function Placed(@nospecialize(values::Array), move=CLArray)
    picks = [rand(((n, 1:1:n), (n + 3, 2:1:n+1), (2n + 1, 2:2:2n), (n + 2, n+1:-1:2))) for n in size(values)]
    whole, ranges = fill(eltype(values)(GUARD), first.(picks)...), Tuple(last.(picks))
    whole[ranges...] = values
    moved = move(whole)
    return Placed(moved, ranges, view(moved, ranges...))
end
