package diskcache

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"slices"
)

// Key names an entry.
type Key [sha256.Size]byte

// NewKey derives a key from everything that the entry depends on. The parts
// are kept apart: ("ab", "c") and ("a", "bc") give different keys.
func NewKey(parts ...string) Key {
	var text []byte
	for _, part := range parts {
		text = binary.LittleEndian.AppendUint64(text, uint64(len(part)))
		text = append(text, part...)
	}
	return sha256.Sum256(text)
}

// An entry is the magic, the key, the SHA-256 of the data, and the data. The
// magic's last byte is the format's version.
const (
	magic      = "clBLAS\x00\x01"
	headerSize = len(magic) + 2*sha256.Size
)

func header(key Key, data []byte) []byte {
	sum := sha256.Sum256(data)
	return slices.Concat([]byte(magic), key[:], sum[:])
}

func encode(key Key, data []byte) []byte {
	return append(header(key, data), data...)
}

func decode(key Key, entry []byte) ([]byte, bool) {
	if len(entry) < headerSize || !bytes.Equal(entry[:headerSize], header(key, entry[headerSize:])) {
		return nil, false
	}
	return entry[headerSize:], true
}
