package record

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"pipscp/internal/text"
)

const (
	jsonStart = `{"schema":`
	maxLine   = 64 << 20
)

// HoldsResults reports whether path is a file that starts like one of records.
func HoldsResults(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head, _ := bufio.NewReader(text.Reader(file)).ReadSlice('\n') // of a long line, the start is enough
	return bytes.HasPrefix(head, []byte(jsonStart)) || layoutOf(head) != nil
}

// Parse reads one record from a line of JSON.
func Parse(line []byte) (Record, error) {
	r := Record{Seconds: -1}
	err := decode(line, &r)
	if wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrongType.Field != "" {
		return r, fmt.Errorf("%s cannot be a JSON %s", wrongType.Field, wrongType.Value)
	} else if err != nil {
		return r, errors.New("it is neither one record in JSON nor a header of CSV")
	}
	return r, nil
}

func decode(text []byte, into any) error {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber() // settings must come back digit for digit
	if err := decoder.Decode(into); err != nil || decoder.InputOffset() == int64(len(bytes.TrimRight(text, " \t\r\n"))) {
		return err
	}
	return errors.New("there is more after the value")
}

func (r *Record) validate() error {
	switch {
	case r.Schema > Schema:
		return fmt.Errorf("its schema is %d, so a later pipscp wrote it", r.Schema)
	case r.Schema < 1 || r.Name == "":
		return errors.New("it has no schema or no name")
	case !slices.Contains(Statuses, r.Status):
		return fmt.Errorf("its status is %.20q", r.Status)
	case r.Seconds < 0:
		return errors.New("it has no seconds, or fewer than none")
	}
	return nil
}

// A scanner reads a file of records, in JSON Lines or CSV.
type scanner struct {
	csv           *csvLayout // nil for JSON
	whole         int64      // the length of what was read, without a torn last line
	torn, spliced bool       // a line is half written: the last one, or an earlier one
	ended         bool       // the last whole line has its line end

	searched int  // how much of the next row split has seen
	quoted   bool // whether that much ends within a quoted cell
}

func (s *scanner) scan(r io.Reader, name string, each func(*Record)) error {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 1<<16), maxLine)
	lines.Split(s.split)
	number := 1
	for s.ended = true; lines.Scan(); number += bytes.Count(lines.Bytes(), []byte("\n")) {
		line := lines.Bytes()
		ended := bytes.HasSuffix(line, []byte("\n")) && (s.csv == nil || !oddQuotes(line))
		if s.csv == nil && !ended && s.whole == 0 && partOfHeader(line) {
			s.torn = true // within the header
			break
		}
		text := bytes.TrimPrefix(line, []byte("\uFEFF")) // concatenated files have marks in the middle
		if err := s.take(bytes.TrimSpace(text), each); err != nil {
			s.torn = !ended && s.couldBeOurs(line)
			if s.torn {
				break
			}
			return fmt.Errorf("%s:%d: this is no result of pipscp: %w", name, number, err)
		}
		s.whole, s.ended = s.whole+int64(len(line)), ended
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("%s:%d: %w", name, number, err)
	}
	return nil
}

func partOfHeader(line []byte) bool {
	return len(line) < len(csvHeader())-1 && bytes.HasPrefix(csvHeader(), line)
}

// split cuts the input into rows, each with its line end. In CSV, a row goes on to the end of a quoted cell. The search
// resumes where the last call ran out of data, since a stray quote makes one row of the rest of the file.
func (s *scanner) split(data []byte, atEOF bool) (int, []byte, error) {
	whole := atEOF && len(data) > 0
	for line := range bytes.Lines(data[s.searched:]) {
		s.searched += len(line)
		if s.csv != nil && oddQuotes(line) {
			s.quoted = !s.quoted
		}
		if !s.quoted && bytes.HasSuffix(line, []byte("\n")) {
			whole = true
			break
		}
	}
	if !whole {
		return 0, nil, nil
	}
	row := data[:s.searched]
	s.searched, s.quoted = 0, false
	return len(row), row, nil
}

func (s *scanner) take(line []byte, each func(*Record)) error {
	if len(bytes.Trim(line, " ,;\t")) == 0 {
		return nil
	}
	// Where a torn file was concatenated with another, a whole record follows the torn one.
	i := bytes.LastIndex(line, []byte(jsonStart))
	if s.csv == nil && i > 0 && line[0] == '{' && !bytes.Contains(line[:i], []byte("}}")) {
		line, s.spliced = line[i:], true
	}
	parse := Parse
	if s.csv != nil {
		parse = s.csv.parse
	}
	r, err := parse(line)
	if err == nil {
		err = r.validate()
	} else if layout := layoutOf(line); layout != nil {
		s.csv = layout
		return nil
	}
	if err == nil {
		r.upgrade()
		each(&r)
	}
	return err
}

// couldBeOurs reports whether a cut in our own writing can have left that last line. After a power
// cut, some file systems leave zeros in place of the data.
func (s *scanner) couldBeOurs(line []byte) bool {
	if s.whole > 0 {
		line = bytes.TrimRight(line, "\x00")
	}
	starts := func(text string) bool {
		return bytes.HasPrefix([]byte(text), line) || bytes.HasPrefix(line, []byte(text))
	}
	if bytes.ContainsRune(line, '\r') && s.csv == nil || bytes.Count(line, []byte(jsonStart)) > 1 {
		return false // whole records, with other line ends or none
	}
	if s.csv != nil {
		return starts(fmt.Sprint(Schema, ",")) && !bytes.Contains(line, fmt.Append(nil, "\n", Schema, ","))
	}
	return starts(jsonStart) && !json.Valid(line)
}

// ReadFile calls each for every record of a file, and reports whether it left out a torn line.
func ReadFile(path string, each func(*Record)) (torn bool, err error) {
	file, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer file.Close()
	var s scanner
	err = s.scan(text.Reader(file), path, each)
	return s.torn || s.spliced, err
}

// upgrade gives a record from before release 1.3.0 the keys that it has only in other forms.
func (r *Record) upgrade() {
	if r.Run.Fingerprint != "" {
		return
	}
	delete(r.Run.Settings, "version") // it parted the settings in a cell of CSV
	if r.Run.WorkLimit == 0 {
		r.Run.WorkLimit, _ = number(r.Run.Settings["work_limit"]) // CSV had no column for it
	}
	for _, limit := range []string{ByTime, ByWork} {
		if r.Status == Unknown && strings.Contains(r.Reason, limit+" limit") {
			r.Limit = limit
		}
	}
}
