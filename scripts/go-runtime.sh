# shellcheck shell=bash disable=SC2154 # common.sh sources this, and sets root and go_version
# Go's runtime behaves as if the process were its own, and most of that has no switch. So the library
# is compiled with a few lines of the runtime changed. The changes are made to copies, which Go's
# -overlay flag puts in the place of the originals. tests/host has a scenario for each.

change_go_runtime() {
  # The host's GOGC, GODEBUG, GOMEMLIMIT and so on are meant for another program, and a bad one is fatal.
  skip_function runtime/env_posix.go 'gogetenv(key string) string' '""'
  skip_function runtime/proc.go 'getGodebugEarly() (string, bool)' '"", true'

  # Signals are the host's. Go installs no handler and no signal stack, and unblocks nothing.
  skip_function runtime/signal_unix.go 'initsig(preinit bool)'
  skip_function runtime/signal_unix.go 'minitSignalStack()'
  skip_function runtime/signal_unix.go 'unminitSignals()'
  skip_function runtime/signal_unix.go 'blockableSig(sig uint32) bool' true

  # A handler that interrupts a call then runs on the calling goroutine's stack, and needs room there.
  change_line runtime/proc.go 'gp := malg(4096)' 'gp := malg(256 << 10)'

  # Descriptors are the host's too, and it may close them all. Go would keep some open: to poll files,
  # to time the pauses in which it returns memory, and to watch its cgroup.
  skip_function runtime/netpoll.go 'poll_runtime_pollServerInit()'
  skip_function runtime/mgcscavenge.go '(s *scavengerState) sleep(worked float64)'
  skip_function runtime/cgroup_linux.go 'defaultGOMAXPROCSInit()'

  # Go would raise the limit on descriptors, for the host and its children.
  skip_function syscall/rlimit.go 'init()'

  # Go dies if it wants more address space and the host has taken it all. So its heap begins at the start
  # of the 64 MB that it reserves, and not anywhere in them, and its records of the heap have spare room.
  change_line runtime/mheap.go 'offset := nextHeapRandBits(bits)' 'offset := 0 * nextHeapRandBits(bits)'
  change_line runtime/mem_linux.go 'func sysAllocOS(' 'func mapMemory('
  cat >>"$overlay/src/runtime/mem_linux.go" <<'GO'

var spareRoom [8 << 20]byte
var spareRoomUsed atomic.Uintptr

//go:nosplit
func sysAllocOS(n uintptr, vmaName string) unsafe.Pointer {
	if p := mapMemory(n, vmaName); p != nil {
		return p
	}
	size := alignUp(n, physPageSize)
	end := spareRoomUsed.Add(size)
	if end+physPageSize > uintptr(len(spareRoom)) {
		return nil
	}
	return unsafe.Pointer(alignUp(uintptr(unsafe.Pointer(&spareRoom[end-size])), physPageSize))
}
GO

  # Go would make another thread whenever none is idle, though one may be just about to be. Once it has
  # all that export/start_linux.c reserves, three of which are made elsewhere, it waits for that one.
  change_line runtime/proc.go 'nmp := mget()' 'nmp := idleOrNewThread()'
  change_line runtime/proc.go 'newm(nil, p, -1)' 'startm(p, false, false)'
  cat >>"$overlay/src/runtime/proc.go" <<'GO'

var threadsMade int32

// idleOrNewThread returns an idle thread, or nil if the caller is to make one. It needs sched.lock.
func idleOrNewThread() *m {
	for {
		if idle := mget(); idle != nil {
			return idle
		}
		if threadsMade < gomaxprocs+5 {
			threadsMade++
			return nil
		}
		unlock(&sched.lock)
		usleep(100)
		lock(&sched.lock)
	}
}
GO

  # export/start_linux.c sets the number of processors, once it knows how many threads it can have.
  skip_function runtime/cgroup_linux.go 'defaultGOMAXPROCS(ncpu int32) int32' 1
}

# Preemption uses a signal, and a stack that shrank would lose the room for handlers.
go_defaults=asyncpreemptoff=1,gcshrinkstackoff=1,updatemaxprocs=0

# change_line FILE OLD NEW replaces text that occurs once in a file of Go's source.
change_line() {
  local copy=$overlay/src/$1 text
  [[ -f $copy ]] || install -D -m 644 "$overlay/go/src/$1" "$copy"
  [[ $(grep -cF -- "$2" "$copy") == 1 ]] ||
    die "this Go's $1 has no line '$2': build with GOTOOLCHAIN=go$go_version, or update scripts/go-runtime.sh"
  text=$(<"$copy")
  echo "${text/"$2"/"$3"}" >"$copy"
}

# skip_function FILE SIGNATURE [RESULTS] makes a function return at once.
skip_function() { change_line "$1" "func $2 {" "func $2 { return ${3:-};"; }

# build_library FLAGS_FOR_GO... compiles export/ with the changed runtime. LINK holds flags for the C linker.
build_library() (
  need_go
  overlay=$(mktemp -d)
  trap 'rm -rf "$overlay"' EXIT
  # Go refuses an overlay on a toolchain that it downloaded itself, unless it is reached by another path.
  ln -s "$(go -C "$root" env GOROOT)" "$overlay/go"
  change_go_runtime
  replacements=$(find "$overlay/src" -type f -printf ",\"$overlay/go/src/%P\": \"%p\"")
  echo "{\"Replace\": {${replacements#,}}}" >"$overlay/overlay.json"

  GOROOT=$overlay/go PATH=$overlay/go/bin:$PATH go_build -overlay="$overlay/overlay.json" \
    -ldflags="-s -w -X runtime.godebugDefault=$go_defaults -extldflags \"${LINK:-}\"" "$@" ./export
)
