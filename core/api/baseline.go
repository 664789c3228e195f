package api

import (
	"errors"

	"clblas/core/blas"
	"clblas/core/cl"
	"clblas/core/view"
	"clblas/kernels"
)

// SaxpyLaunch makes the call y += x, and returns its kernel and arguments. Enqueueing those alone is
// the baseline that the cost of a call is measured against. The caller releases the kernel.
func SaxpyLaunch(queue cl.Queue, n uint64, x, y cl.Mem) (kernel cl.Kernel, args *cl.Launch, err error) {
	c := Begin("clblasSaxpy", view.Single, Queues{Count: 1, List: &queue})
	c.Axpy(n, 1, Operand{Names: &Names{Mem: "X"}, Mem: x, Inc: 1}, Operand{Names: &Names{Mem: "Y"}, Mem: y, Inc: 1})
	if !c.failed() && !c.stream.Failed() {
		args = c.stream.LastLaunch()
		var object *cl.KernelObject
		object, err = c.device.Program(blas.MapBuild(c.device.Device, view.Single, kernels.Axpy).Key).TakeKernel()
		kernel = object.Kernel
	}
	if status, message := c.End(nil); status != cl.Success {
		err = errors.New(message)
	}
	return kernel, args, err
}
