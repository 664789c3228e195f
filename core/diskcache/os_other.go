//go:build !unix

package diskcache

import (
	"io/fs"
	"os"
)

// On Windows, privacy comes from the access list that entries inherit from
// the user's own application data folder.

const readFlags = os.O_RDONLY

func owned(fs.FileInfo) bool { return true }

func private(fs.FileInfo) bool { return true }

func mayWrite(int64) bool { return true }
