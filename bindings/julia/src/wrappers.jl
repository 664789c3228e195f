# LinearAlgebra's wrappers, around arrays on a device.

const Flipped{P} = Union{Adjoint{<:Any,<:P},Transpose{<:Any,<:P}}
const TransposedMatrix = Flipped{CLMatrix}
const Transposed = Flipped{CLVecOrMat}

# What BLAS takes as a matrix and a flag.
const General = Union{CLMatrix,TransposedMatrix}

const TRIANGULAR = (UpperTriangular, LowerTriangular, UnitUpperTriangular, UnitLowerTriangular)
const TRIANGULAR_KINDS = map(Wrapper -> Wrapper{<:Any,<:General}, TRIANGULAR)
const Triangular = Union{TRIANGULAR_KINDS...}
const Mirrored = Union{Symmetric{<:Any,<:General},Hermitian{<:Any,<:General}}
const CLDiagonal = Diagonal{<:Any,<:CLVector}
const Structured = Union{Triangular,Mirrored,CLDiagonal}

# The complex conjugates that stay wrapped twice, such as transpose(A').
const Conjugated = Flipped{Union{Transposed,Mirrored}}

const Wrapped = Union{Transposed,Structured,Conjugated}
const AnyMatrix = Union{CLMatrix,Wrapped}
const AnyVecOrMat = Union{CLVector,AnyMatrix}
const OnDevice = Union{CLArray,Wrapped}

# LinearAlgebra has methods for each wrapper, and one for a union of them would be ambiguous with those.
# So some functions get a method for each of these kinds.
const ROW_KINDS = (Adjoint{<:Any,<:CLVector}, Transpose{<:Any,<:CLVector})
const TRANSPOSED_KINDS = (Adjoint{<:Any,<:CLMatrix}, Transpose{<:Any,<:CLMatrix})
const MIRRORED_KINDS = (Symmetric{<:Real,<:General}, Symmetric{<:Complex,<:General},
    Hermitian{<:Real,<:General}, Hermitian{<:Complex,<:General})
const STRUCTURED_KINDS = (TRIANGULAR_KINDS..., MIRRORED_KINDS..., CLDiagonal)
const WRAPPED_KINDS = (ROW_KINDS..., TRANSPOSED_KINDS..., STRUCTURED_KINDS..., Conjugated)

storage(A::CLArray) = A
storage(A::Wrapped) = storage(parent(A))

flip_of(::Union{Adjoint,Hermitian}) = adjoint
flip_of(::Union{Transpose,Symmetric}) = transpose

# The same wrapper around another array.
rewrap(A::Union{Adjoint,Transpose}, data) = flip_of(A)(data)
rewrap(A::Symmetric, data) = Symmetric(data, Symbol(A.uplo))
rewrap(A::Hermitian, data) = Hermitian(data, Symbol(A.uplo))
rewrap(::Diagonal, data) = Diagonal(data)
for Wrapper in TRIANGULAR
    @eval rewrap(::$Wrapper, data) = $Wrapper(data)
end

uplo_of(A::Triangular) = A isa Union{UpperTriangular,UnitUpperTriangular} ? 'U' : 'L'
is_unit(A::Triangular) = A isa Union{UnitUpperTriangular,UnitLowerTriangular}
opposite(uplo) = uplo == 'U' ? 'L' : 'U'

# A CLArray with the values of A, in the given type. It may share A's memory.
dense(A::OnDevice) = dense(eltype(A), A)
dense(::Type{T}, A::OnDevice) where {T} = A isa CLArray{T} ? A : CLArray{T}(A)

# The same as a flag and an array, which spares the copy of a transposition.
function flagged(::Type{T}, A::OnDevice) where {T}
    A isa Transposed || return 'N', dense(T, A)
    return A isa Adjoint ? 'C' : 'T', dense(T, parent(A))
end
