package audit

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
)

// runSize is how many bytes of lines a sorter holds in memory.
const runSize = 1 << 19

// A sorter is an external merge sort of lines. It keeps its first error.
type sorter struct {
	lines []string
	size  int
	file  *os.File // holds the runs, one after another
	end   int64
	runs  []*io.SectionReader
	err   error
}

// add takes a line with its line end.
func (s *sorter) add(line string) {
	s.lines, s.size = append(s.lines, line), s.size+len(line)
	if s.size < runSize {
		return
	}
	if s.err == nil {
		s.err = s.spill()
	}
	s.lines, s.size = nil, 0
}

func (s *sorter) spill() (err error) {
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "pipscp-check-"); err != nil {
			return err
		}
		// Without a name, the file goes however the process ends.
		if err := os.Remove(s.file.Name()); err != nil {
			return err
		}
	}
	n, err := s.file.WriteString(s.run())
	s.runs = append(s.runs, io.NewSectionReader(s.file, s.end, int64(n)))
	s.end += int64(n)
	return err
}

func (s *sorter) run() string {
	slices.Sort(s.lines)
	return strings.Join(s.lines, "")
}

// sorted yields each distinct line in order. It can be used once.
func (s *sorter) sorted(yield func(string) bool) {
	type head struct {
		line string
		rest *bufio.Reader
	}
	var heads []head // in descending order
	advance := func(run *bufio.Reader) {
		line, err := run.ReadString('\n')
		if err == nil {
			i, _ := slices.BinarySearchFunc(heads, line, func(h head, l string) int { return cmp.Compare(l, h.line) })
			heads = slices.Insert(heads, i, head{line, run})
		} else if !errors.Is(err, io.EOF) {
			s.err = err
		}
	}
	advance(bufio.NewReader(strings.NewReader(s.run())))
	s.lines = nil
	for _, run := range s.runs {
		advance(bufio.NewReaderSize(run, 1<<10))
	}
	for last := ""; len(heads) > 0 && s.err == nil; {
		least := heads[len(heads)-1]
		heads = heads[:len(heads)-1]
		if least.line != last && !yield(least.line) {
			return
		}
		last = least.line
		advance(least.rest)
	}
}

func (s *sorter) close() {
	if s.file != nil {
		s.file.Close()
	}
}
