package spec

// These are the words in which the table is written.

// The parameters that are the same wherever they appear.
var (
	order  = Param{Name: "order", Kind: OrderFlag}
	transA = Param{Name: "transA", Kind: TransposeFlag}
	transB = Param{Name: "transB", Kind: TransposeFlag}
	uplo   = Param{Name: "uplo", Kind: UploFlag}
	diag   = Param{Name: "diag", Kind: DiagFlag}
	side   = Param{Name: "side", Kind: SideFlag}

	m     = Param{Name: string(M), Kind: Size}
	n     = Param{Name: string(N), Kind: Size}
	k     = Param{Name: string(K), Kind: Size}
	nrhs  = Param{Name: "nrhs", Kind: Size} // It is kept as K.
	kl    = Param{Name: "kl", Kind: Size}
	ku    = Param{Name: "ku", Kind: Size}
	batch = Param{Name: "batch", Kind: Size}

	alpha     = Param{Name: "alpha", Kind: Scalar, typeIn: Precision.Sums}
	beta      = Param{Name: "beta", Kind: Scalar, typeIn: Precision.Sums}
	realAlpha = alpha.of(Precision.Real)
	realBeta  = beta.of(Precision.Real)
	cos       = Param{Name: "cos", Kind: Scalar, typeIn: Precision.Real}
	sin       = Param{Name: "sin", Kind: Scalar, typeIn: Precision.Real}

	scratch = Param{Name: "scratch", Kind: Scratch}
	info    = Param{Name: "Info", Kind: Operand, Role: Result, Storage: Cells, count: 1, typeIn: index, SideBySide: true}
)

// x and y are the vectors of most routines, whose length is N.
func x(role Role) Param { return vector("X", role, N) }
func y(role Role) Param { return vector("Y", role, N) }

func vector(name string, role Role, length Dimension) Param {
	return Param{Name: name, Kind: Operand, Role: role, Storage: Vector, rows: length}
}

func cells(name string, role Role, count int) Param {
	return Param{Name: name, Kind: Operand, Role: role, Storage: Cells, count: count}
}

// array is cells whose count follows from the sizes.
func array(name string, role Role, length Dimension) Param {
	return Param{Name: name, Kind: Operand, Role: role, Storage: Cells, rows: length}
}

func matrix(name string, role Role, rows, cols Dimension) Param {
	return Param{Name: name, Kind: Operand, Role: role, Storage: Full, rows: rows, cols: cols}
}

// square is a matrix of which uplo chooses one triangle.
func square(name string, role Role, structure Structure, order Dimension) Param {
	p := matrix(name, role, order, order)
	p.Structure = structure
	return p
}

// in gives a matrix band or packed storage.
func (p Param) in(storage Storage) Param {
	p.Storage = storage
	return p
}

// after says that a matrix has its dimensions once the flag's transposition is applied.
func (p Param) after(flag Param) Param {
	p.transposed = flag.Name
	return p
}

// of gives a parameter a type other than the routine's precision.
func (p Param) of(typeIn func(Precision) Precision) Param {
	p.typeIn = typeIn
	return p
}

// timesBeta says that an input is multiplied by beta, and not by alpha.
func (p Param) timesBeta() Param {
	p.withBeta = true
	return p
}

// always is the type of a parameter that is the same in every precision.
func always(p Precision) func(Precision) Precision { return func(Precision) Precision { return p } }

var index = always(Index)
