package conformance

import (
	"bytes"
	"fmt"

	"clblas/core/cl"
)

const pageSize = 1 << 15

// An image is the host's copy of a buffer. It keeps only the pages that were touched, so a test
// can use a few corners of a buffer of many gigabytes.
type image struct {
	size       int
	pages      [][]byte
	runs       map[int][]byte            // the same memory as it was allocated, by offset, for few transfers
	background []byte                    // repeats wherever there is no page
	fetch      func(at int, page []byte) // if set, missing pages come from here instead
}

func newImage(size int, background []byte) *image {
	if len(background) < 64 { // long enough for any element, and to be copied quickly
		background = bytes.Repeat(background, 4096/len(background))
	}
	return &image{size: size, pages: make([][]byte, (size+pageSize-1)/pageSize), runs: map[int][]byte{}, background: background}
}

// peek returns the bytes from at to the end of their element, for reading.
func (m *image) peek(at int) []byte {
	if page := m.pages[at/pageSize]; page != nil {
		return page[at%pageSize:]
	}
	if m.fetch == nil {
		return m.background[at%len(m.background):]
	}
	return m.touch(at)
}

// touch returns the bytes from at to the end of their page, for writing.
func (m *image) touch(at int) []byte {
	if start := at / pageSize * pageSize; m.pages[at/pageSize] == nil {
		m.keep(start, min(pageSize, m.size-start))
	}
	return m.pages[at/pageSize][at%pageSize:]
}

// keep loads a run of missing pages.
func (m *image) keep(start, size int) {
	run := make([]byte, size)
	if m.fetch != nil {
		m.fetch(start, run)
	} else {
		for done := 0; done < size; {
			done += copy(run[done:], m.background[(start+done)%len(m.background):])
		}
	}
	m.runs[start] = run
	for at := 0; at < size; at += pageSize {
		m.pages[(start+at)/pageSize] = run[at:min(size, at+pageSize)]
	}
}

// touched yields each page that is kept, with its offset.
func (m *image) touched(yield func(int, []byte) bool) {
	for index, page := range m.pages {
		if page != nil && !yield(index*pageSize, page) {
			return
		}
	}
}

// firstDifference returns the offset of the first kept byte that differs in other, or -1.
func (m *image) firstDifference(other *image) int {
	for at, page := range m.touched {
		theirs := other.touch(at)
		if bytes.Equal(page, theirs) {
			continue
		}
		for i := range page {
			if page[i] != theirs[i] {
				return at + i
			}
		}
	}
	return -1
}

// upload gives a buffer the image's contents, and waits.
func (m *image) upload(q cl.Queue, to cl.Mem) error {
	kept := 0
	for _, run := range m.runs {
		kept += len(run)
	}
	if kept < m.size {
		if err := m.spreadBackground(q, to); err != nil {
			return fmt.Errorf("filling a buffer: %w", err)
		}
	}
	for at, run := range m.runs {
		if err := q.Write(to, uint64(at), run); err != nil {
			return fmt.Errorf("writing a buffer: %w", err)
		}
	}
	return q.Finish() // a blocking write may return once the driver has its own copy
}

// spreadBackground writes the background once, and doubles it on the device.
func (m *image) spreadBackground(q cl.Queue, to cl.Mem) error {
	done := min(m.size, len(m.background))
	if err := q.Write(to, 0, m.background[:done]); err != nil {
		return err
	}
	for ; done < m.size; done *= 2 {
		event, err := q.Copy(to, 0, to, uint64(done), uint64(min(done, m.size-done)), nil)
		if err != nil {
			return err
		}
		event.Release()
	}
	return nil
}
