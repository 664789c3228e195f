# Cholesky and LU, in LinearAlgebra's own types. Each waits for its `info`.

const CLCholesky = Cholesky{<:Any,<:CLMatrix}

# The library's 32-bit integers are kept in arrays of Float32, which has their size.
integers_like(A::CLArray, n) = fill!(similar(A, Float32, n), 0)
fetched_integers(x::CLVector{Float32}) = Int.(reinterpret(Int32, fetched(x)))

for Kind in (Hermitian{<:Number,<:CLMatrix}, Symmetric{<:Real,<:CLMatrix})
    @eval function LinearAlgebra.cholesky!(A::$Kind, ::NoPivot=NoPivot(); check::Bool=true)
        status = integers_like(parent(A), 1)
        call(:potrf, COLUMNS, flag(:uplo, A.uplo), size(A, 1), output(:matrix, parent(A)), Unchecked(status))
        info = only(fetched_integers(status))
        check && info != 0 && throw(PosDefException(info))
        return Cholesky(parent(A), A.uplo, info)
    end
end

# solve!(F, trans, B) overwrites B with op(F) \ B. The sizes and types have been checked.
function solve!(F::CLCholesky, trans, B::CLVecOrMat)
    trans == 'T' && eltype(B) <: Complex && return conj!(solve!(F, 'N', conj!(B)))
    call(:potrs, COLUMNS, flag(:uplo, F.uplo), matrix_size(B)..., input(:matrix, F.factors), output(:matrix, B))
    return B
end

# The pivots of an LU factorization, on the host for LinearAlgebra and on the device for the solver.
struct Pivots <: AbstractVector{Int}
    on_host::Vector{Int}
    on_device::CLVector{Float32}
end

Base.size(p::Pivots) = size(p.on_host)
Base.getindex(p::Pivots, i::Int) = p.on_host[i]
Base.copy(p::Pivots) = p # Nothing changes them.

const CLLU = LU{<:Any,<:CLMatrix,Pivots}

function LinearAlgebra.lu!(A::CLMatrix, ::RowMaximum=RowMaximum(); check::Bool=true, allowsingular::Bool=false)
    check && !all(isfinite, A) && throw(ArgumentError("matrix contains Infs or NaNs"))
    n = minimum(size(A))
    results = integers_like(A, n + 1)
    pivots, status = view(results, 1:n), view(results, n+1:n+1)
    call(:getrf, COLUMNS, size(A)..., output(:matrix, A), Unchecked(pivots), Unchecked(status))
    on_host = fetched_integers(results)
    info = pop!(on_host)
    check && !allowsingular && info != 0 && throw(SingularException(info))
    return LU(A, Pivots(on_host, pivots), info)
end

LinearAlgebra.lu(A::Mirrored, pivot::RowMaximum=RowMaximum(); kw...) = lu!(CLArray(A), pivot; kw...)

function solve!(F::CLLU, trans, B::CLVecOrMat)
    checksquare(F)
    call(:getrs, COLUMNS, flag(:trans, trans), matrix_size(B)..., input(:matrix, F.factors),
        Unchecked(F.ipiv.on_device), output(:matrix, B))
    return B
end

function Base.getproperty(F::CLLU, name::Symbol)
    A = getfield(F, :factors)
    name == :P && return identity_like(A, size(A, 1))[F.p, :]
    name == :L || return @invoke getproperty(F::LU, name::Symbol)
    L = tril!(A[:, 1:minimum(size(A))])
    fill!(diagonal(L), 1)
    return L
end

# A determinant needs only the diagonal of the factors, and the host multiplies that.

fetched_diagonal(A::AnyMatrix) = Diagonal(fetched(diag(A)))

for f in (:det, :logdet, :logabsdet)
    for Kind in (UpperTriangular{<:Any,<:General}, LowerTriangular{<:Any,<:General},
        Diagonal{<:Real,<:CLVector}, Diagonal{<:Complex,<:CLVector})
        @eval LinearAlgebra.$f(A::$Kind) = LinearAlgebra.$f(LU(fetched_diagonal(A), axes(A, 1), 0))
    end
    for Kind in (TRANSPOSED_KINDS..., MIRRORED_KINDS...)
        @eval LinearAlgebra.$f(A::$Kind) = real_if_hermitian(A, LinearAlgebra.$f(dense(A)))
    end
    @eval begin
        LinearAlgebra.$f(A::CLMatrix) = LinearAlgebra.$f(lu(A; check=false))
        LinearAlgebra.$f(F::CLCholesky) = LinearAlgebra.$f(Cholesky(fetched_diagonal(F.factors), F.uplo, F.info))
        function LinearAlgebra.$f(F::CLLU)
            checksquare(F)
            return LinearAlgebra.$f(LU(fetched_diagonal(F.factors), F.ipiv.on_host, F.info))
        end
    end
end

real_if_hermitian(A, value) = A isa Hermitian && value isa Number ? real(value) : value
