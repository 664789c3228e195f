package cl

// #include <stdint.h>
import "C"

import "fmt"

// Status is an OpenCL or clBLAS result code. Every value but Success is an error.
type Status int32

// The codes that the project acts on.
const (
	Success              Status = 0
	DeviceNotFound       Status = -1
	AllocationFailure    Status = -4
	OutOfResources       Status = -5
	OutOfHostMemory      Status = -6
	BuildProgramFailure  Status = -11
	InvalidValue         Status = -30
	InvalidPlatform      Status = -32
	InvalidDevice        Status = -33
	InvalidContext       Status = -34
	InvalidCommandQueue  Status = -36
	InvalidMemObject     Status = -38
	InvalidWorkGroupSize Status = -54
	InvalidWorkItemSize  Status = -55
	InvalidEventWaitList Status = -57
	InvalidOperation     Status = -59
	PlatformNotFound     Status = -1001
)

var statusNames = map[Status]string{
	0: "SUCCESS", -1: "DEVICE_NOT_FOUND", -2: "DEVICE_NOT_AVAILABLE", -3: "COMPILER_NOT_AVAILABLE",
	-4: "MEM_OBJECT_ALLOCATION_FAILURE", -5: "OUT_OF_RESOURCES", -6: "OUT_OF_HOST_MEMORY",
	-8: "MEM_COPY_OVERLAP", -11: "BUILD_PROGRAM_FAILURE", -13: "MISALIGNED_SUB_BUFFER_OFFSET",
	-14: "EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST", -30: "INVALID_VALUE", -32: "INVALID_PLATFORM",
	-33: "INVALID_DEVICE", -34: "INVALID_CONTEXT", -35: "INVALID_QUEUE_PROPERTIES",
	-36: "INVALID_COMMAND_QUEUE", -37: "INVALID_HOST_PTR", -38: "INVALID_MEM_OBJECT",
	-42: "INVALID_BINARY", -43: "INVALID_BUILD_OPTIONS", -44: "INVALID_PROGRAM",
	-45: "INVALID_PROGRAM_EXECUTABLE", -46: "INVALID_KERNEL_NAME", -48: "INVALID_KERNEL",
	-49: "INVALID_ARG_INDEX", -50: "INVALID_ARG_VALUE", -51: "INVALID_ARG_SIZE",
	-52: "INVALID_KERNEL_ARGS", -54: "INVALID_WORK_GROUP_SIZE", -55: "INVALID_WORK_ITEM_SIZE",
	-57: "INVALID_EVENT_WAIT_LIST", -58: "INVALID_EVENT", -59: "INVALID_OPERATION",
	-61: "INVALID_BUFFER_SIZE", -63: "INVALID_GLOBAL_WORK_SIZE", -1001: "PLATFORM_NOT_FOUND_KHR",
}

func (s Status) Error() string {
	if name, known := statusNames[s]; known {
		return fmt.Sprintf("CL_%s (%d)", name, int32(s))
	}
	return fmt.Sprintf("status %d", int32(s))
}

func check(status C.int32_t) error {
	if status == 0 {
		return nil
	}
	return Status(status)
}
