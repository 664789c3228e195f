# Level 3. A vector may stand for a matrix of one column. But for a batch, the arrays may all be on the host.

public gemm, gemm!, gemm_strided_batched!, hemm, hemm!, her2k, her2k!, herk, herk!, symm, symm!, syr2k,
    syr2k!, syrk, syrk!, trmm, trmm!, trsm, trsm!

const Level3Array = Union{CLVecOrMat,StridedVecOrMat}
const Level3Matrix = Union{CLMatrix,StridedMatrix}

matrix_size(A) = size(A, 1), size(A, 2)

# The arguments that a product begins with.
function product_shape(tA, tB, A, B, C)
    (m, k), n = op_size(tA, A), op_size(tB, B)[2]
    check_size("op(B)", op_size(tB, B), (k, n))
    check_size("C", matrix_size(C), (m, n))
    return COLUMNS, flag(:trans, tA), flag(:trans, tB), m, n, k
end

"`gemm!(tA, tB, alpha, A, B, beta, C)`: overwrite `C` with `alpha*op(A)*op(B) + beta*C`."
function gemm!(tA::AbstractChar, tB::AbstractChar, alpha::Number, A::Level3Array, B::Level3Array,
    beta::Number, C::Level3Array)
    call(:gemm, product_shape(tA, tB, A, B, C)..., scalar(alpha, A), input(:matrix, A), input(:matrix, B),
        scalar(beta), output(:matrix, C))
    return C
end

"`gemm(tA, tB, [alpha], A, B)`: return `alpha*op(A)*op(B)`."
gemm(tA, tB, alpha::Number, A::Level3Array, B::Level3Array) =
    gemm!(tA, tB, alpha, A, B, 0, similar(A, op_size(tA, A)[1], op_size(tB, B)[2]))
gemm(tA, tB, A::Level3Array, B::Level3Array) = gemm(tA, tB, 1, A, B)

"""
    gemm_strided_batched!(tA, tB, alpha, A, B, beta, C)

`gemm!` on each `A[:, :, i]`, `B[:, :, i]` and `C[:, :, i]`. An input whose third dimension is 1, or
absent, is shared.
"""
function gemm_strided_batched!(tA::AbstractChar, tB::AbstractChar, alpha::Number, A::CLArray, B::CLArray,
    beta::Number, C::CLArray{<:Any,3})
    count = size(C, 3)
    call(:gemmStridedBatched, product_shape(tA, tB, A, B, C)..., scalar(alpha, A),
        input(:matrices, input_stack("A", A, 2, count)), input(:matrices, input_stack("B", B, 2, count)),
        scalar(beta), output(:matrices, C), count)
    return C
end

# The flag of a square matrix that stands on one side of B.
function side_of(side, A, B)
    n = size(B, flag(:side, side) == Raw.clblasLeft ? 1 : 2)
    check_size("A", size(A), (n, n))
    return flag(:side, side)
end

function mirrored_product!(routine, side, uplo, alpha, A, B, beta, C)
    check_size("C", matrix_size(C), matrix_size(B))
    call(routine, COLUMNS, side_of(side, A, B), flag(:uplo, uplo), matrix_size(C)..., scalar(alpha),
        input(:matrix, A), input(:matrix, B), scalar(beta), output(:matrix, C))
    return C
end

function rank_k!(routine, uplo, trans, alpha, factors, beta, C)
    n, k = op_size(trans, factors[1])
    check_size("B", matrix_size(factors[end]), matrix_size(factors[1]))
    check_size("C", size(C), (n, n))
    call(routine, COLUMNS, flag(:uplo, uplo), flag(:trans, trans), n, k, scalar(alpha, factors[1]),
        map(A -> input(:matrix, A), factors)..., scalar(beta), output(:matrix, C))
    return C
end

function zeros_for_rank_k(trans, A)
    n = op_size(trans, A)[1]
    return fill!(similar(A, n, n), 0)
end

for (prefix, kind, mirror) in ((:sy, "symmetric", "transpose"), (:he, "Hermitian", "adjoint"))
    mm = Symbol(prefix, :mm)
    product = "`alpha*A*B`, or `alpha*B*A` if `side` is `'R'`, for a $kind `A`"
    @eval begin
        @doc $("`$(mm)!(side, uplo, alpha, A, B, beta, C)`: overwrite `C` with `beta*C` plus $product.")
        $(Symbol(mm, :!))(side::AbstractChar, uplo::AbstractChar, alpha::Number, A::Level3Matrix, B::Level3Array,
            beta::Number, C::Level3Array) = mirrored_product!($(QuoteNode(mm)), side, uplo, alpha, A, B, beta, C)
        @doc $("`$mm(side, uplo, [alpha], A, B)`: return $product.")
        $mm(side, uplo, alpha::Number, A::Level3Matrix, B::Level3Array) =
            $(Symbol(mm, :!))(side, uplo, alpha, A, B, 0, similar(B))
        $mm(side, uplo, A::Level3Matrix, B::Level3Array) = $mm(side, uplo, 1, A, B)
    end
    for (suffix, factors, update) in (
        (:rk, (:A,), "`alpha*op(A)*$mirror(op(A))`"), (:r2k, (:A, :B), "`alpha*op(A)*$mirror(op(B))` plus its $mirror"),
    )
        f, names, typed = Symbol(prefix, suffix), join(factors, ", "), [:($A::Level3Array) for A in factors]
        @eval begin
            @doc $("`$(f)!(uplo, trans, alpha, $names, beta, C)`: overwrite a triangle of `C` with " *
                   "`beta*C` plus $update.")
            $(Symbol(f, :!))(uplo::AbstractChar, trans::AbstractChar, alpha::Number, $(typed...),
                beta::Number, C::Level3Matrix) =
                rank_k!($(QuoteNode(f)), uplo, trans, alpha, ($(factors...),), beta, C)
            @doc $("`$f(uplo, trans, [alpha], $names)`: return a triangle of $update, with zeros in the other.")
            $f(uplo, trans, alpha::Number, $(typed...)) =
                $(Symbol(f, :!))(uplo, trans, alpha, $(factors...), 0, zeros_for_rank_k(trans, A))
            $f(uplo, trans, $(typed...)) = $f(uplo, trans, 1, $(factors...))
        end
    end
end

for (f, left, right) in ((:trmm, "op(A)*B", "B*op(A)"), (:trsm, "op(A) \\ B", "B / op(A)"))
    result = "`alpha` times `$left`, or `$right` if `side` is `'R'`, for a triangular `A`"
    @eval begin
        @doc $("`$(f)!(side, uplo, tA, dA, alpha, A, B)`: overwrite `B` with $result.")
        function $(Symbol(f, :!))(side::AbstractChar, uplo::AbstractChar, tA::AbstractChar, dA::AbstractChar,
            alpha::Number, A::Level3Matrix, B::Level3Array)
            call($(QuoteNode(f)), COLUMNS, side_of(side, A, B), flag(:uplo, uplo), flag(:trans, tA),
                flag(:diag, dA), matrix_size(B)..., scalar(alpha), input(:matrix, A), output(:matrix, B))
            return B
        end
        @doc $("`$f(side, uplo, tA, dA, alpha, A, B)`: return $result.")
        $f(side, uplo, tA, dA, alpha::Number, A::Level3Matrix, B::Level3Array) =
            $(Symbol(f, :!))(side, uplo, tA, dA, alpha, A, copy(B))
    end
end
