package batch

import (
	"errors"
	"fmt"
	"hash/fnv"
	"path/filepath"
	"strconv"
	"strings"
)

// A Shard is one of several shares of the puzzles. The zero value is all of them.
type Shard struct{ index, of uint64 }

// Set reads "I/N", with I from 1.
func (s *Shard) Set(text string) error {
	i, n, _ := strings.Cut(text, "/")
	s.index, _ = strconv.ParseUint(i, 10, 32) // a failure gives 0 or the maximum
	var err error
	s.of, err = strconv.ParseUint(n, 10, 31)
	if err != nil || s.index < 1 || s.index > s.of {
		return errors.New("write I/N with I from 1 to N, such as 2/8")
	}
	return nil
}

func (s *Shard) String() string {
	if s.of == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.index, s.of)
}

// Type names the flag's value in help.
func (s *Shard) Type() string { return "I/N" }

// holds reports whether a puzzle is in the shard. That depends only on the puzzle and its file's name, and not on the
// folder or the other files.
func (s *Shard) holds(name, id string) bool {
	if s.of == 0 {
		return true
	}
	hash := fnv.New64a()
	hash.Write([]byte(filepath.Base(name) + id))
	return hash.Sum64()>>16%s.of == s.index-1
}
