// Package allocations tests that a warm call gives Go's collector no work.
package allocations

import (
	"fmt"
	"testing"

	"clblas/core/api"
	"clblas/core/cl"
	"clblas/core/view"
)

const (
	long  = 140001 // a vector that is reduced in two passes, through the workspace
	side  = 16
	longK = long / side // so long that a product splits it
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func zeros(context cl.Context, queue cl.Queue) api.Operand {
	mem := must(context.NewBuffer(cl.ReadWrite, 4*long, nil))
	if err := queue.Write(mem, 0, make([]byte, 4*long)); err != nil {
		panic(err)
	}
	return api.Operand{Names: &api.Names{}, Mem: mem, Ld: side, Inc: 1}
}

func routines(a, x, y api.Operand) map[string]func(*api.Call) {
	const order, no = api.ColumnMajor, api.NoTrans
	return map[string]func(*api.Call){
		"saxpy":         func(c *api.Call) { c.Axpy(side, 2, x, y) },
		"sdot":          func(c *api.Call) { c.Dot(side, y, a, x) },
		"long sdot":     func(c *api.Call) { c.Dot(long, y, a, x) },
		"sgemv":         func(c *api.Call) { c.Gemv(order, no, side, side, 2, a, x, 3, y) },
		"wide sgemv":    func(c *api.Call) { c.Gemv(order, no, side, longK, 2, a, x, 3, y) },
		"ssymv":         func(c *api.Call) { c.Symv(order, api.Lower, side, 2, a, x, 3, y) },
		"sger":          func(c *api.Call) { c.Ger(order, side, side, 2, x, a, y) },
		"strsv":         func(c *api.Call) { c.Trsv(order, api.Lower, no, api.Unit, side, a, x) },
		"strsm":         func(c *api.Call) { c.Trsm(order, api.Left, api.Lower, no, api.Unit, side, side, 2, a, x) },
		"sgemm":         func(c *api.Call) { c.Gemm(order, no, api.Trans, side, side, side, 2, a, x, 3, y) },
		"saxpby":        func(c *api.Call) { c.Axpby(side, 2, x, 3, y) },
		"saxpyQuotient": func(c *api.Call) { c.AxpyQuotient(side, 2, a, a, x, y) },
		"sgeam":         func(c *api.Call) { c.Geam(order, api.Trans, no, side, side, 2, a, 3, x, y) },
		"split-K sgemm": func(c *api.Call) { c.Gemm(order, no, api.Trans, side, side, longK, 2, a, x, 3, y) },
	}
}

func checkRoutines(t *testing.T, context cl.Context, queue cl.Queue) {
	a, x, y := zeros(context, queue), zeros(context, queue), zeros(context, queue)
	defer func() { a.Mem.Release(); x.Mem.Release(); y.Mem.Release() }()
	event := new(cl.Event)
	for name, routine := range routines(a, x, y) {
		allocations := testing.AllocsPerRun(20, func() {
			c := api.Begin(name, view.Single, api.Queues{Count: 1, List: &queue, Events: event})
			routine(c)
			if status, message := c.End(nil); status != cl.Success {
				t.Fatal(message)
			}
			event.Release()
			if err := queue.Finish(); err != nil {
				t.Fatal(err)
			}
		})
		if allocations != 0 {
			t.Errorf("%s allocates %v times", name, allocations)
		}
	}
}

func TestAWarmCallDoesNotAllocate(t *testing.T) {
	platforms, err := cl.Platforms()
	if len(platforms) == 0 {
		t.Skipf("no OpenCL platform (%v)", err)
	}
	device := must(platforms[0].Devices(cl.AllDevices))[0]
	context := must(cl.NewContext(device))
	defer context.Release()
	for _, shape := range []string{"cpu", "gpu"} {
		for _, inOrder := range []bool{true, false} {
			t.Run(fmt.Sprintf("%s shape, in order %v", shape, inOrder), func(t *testing.T) {
				t.Setenv("CLBLAS_SHAPE", shape)
				t.Setenv("CLBLAS_LOG", "")
				api.Setup()
				defer api.Teardown()
				queue := must(context.NewQueue(device, inOrder))
				defer queue.Release()
				checkRoutines(t, context, queue)
			})
		}
	}
}
