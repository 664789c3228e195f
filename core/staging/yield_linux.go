package staging

import "syscall"

// yieldProcessor lets any other thread that is waiting for this processor run first.
func yieldProcessor() { _, _, _ = syscall.RawSyscall(syscall.SYS_SCHED_YIELD, 0, 0, 0) }
