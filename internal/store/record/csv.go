package record

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
)

// A column of the CSV form points at one field of a record. Text is written as it is, and any other value as JSON.
type column struct {
	name  string
	field any
}

func (r *Record) columns() []column {
	return []column{
		{"schema", &r.Schema}, {"name", &r.Name}, {"id", &r.ID}, {"kind", &r.Kind}, {"size", &r.Size},
		{"status", &r.Status}, {"reason", &r.Reason}, {"seconds", &r.Seconds}, {"cpu_seconds", &r.CPUSeconds},
		{"solver", &r.Solver}, {"solution", &r.Solution}, {"certificate", &r.Certificate},
		{"wrong", &r.Wrong}, {"stats", &r.Stats},
		{"pipscp", &r.Run.Pipscp}, {"ortools", &r.Run.ORTools}, {"cpu", &r.Run.CPU}, {"seed", &r.Run.Seed},
		{"time_limit", &r.Run.TimeLimit}, {"settings", &r.Run.Settings},
		{"work_limit", &r.Run.WorkLimit}, {"limit", &r.Limit}, {"fingerprint", &r.Run.Fingerprint}, {"root", &r.Run.Root},
		{"overruled", &r.Run.Overruled}, {"parameters", &r.Parameters}, {"known", &r.Known},
		{"puzzle", (*jsonText)(&r.Puzzle)},
	}
}

// jsonText is text that stands in its cell as JSON, so that its line ends come back.
type jsonText string

func csvHeader() []byte {
	var names []string
	for _, c := range new(Record).columns() {
		names = append(names, c.name)
	}
	return CSVRow(names)
}

// formulaStarts are the characters with which a spreadsheet takes a cell for a formula, and the
// apostrophe that guards against that.
const formulaStarts = "=+-@'"

// CSVText returns a cell that a spreadsheet shows as text, on one line.
func CSVText(text string) string {
	text = escapeControls(text)
	if text != "" && strings.ContainsRune(formulaStarts, rune(text[0])) {
		return "'" + text
	}
	return text
}

// CSVRow returns the cells as one row of CSV.
func CSVRow(cells []string) []byte {
	var row bytes.Buffer
	_ = csv.NewWriter(&row).WriteAll([][]string{cells}) // a buffer takes all
	return row.Bytes()
}

func (r *Record) csvRow() []byte {
	maps.Copy(r.Run.Settings, r.Run.NamedDefaults) // one cell has all that --set needs
	var cells []string
	for _, c := range r.columns() {
		if text, ok := c.field.(*string); ok {
			cells = append(cells, CSVText(*text))
		} else if text := JSON(c.field); text != "null" && text != `""` {
			cells = append(cells, escapeControls(text))
		} else {
			cells = append(cells, "")
		}
	}
	return CSVRow(cells)
}

// A csvLayout is what a header says of the rows under it. A spreadsheet may have saved them anew.
type csvLayout struct {
	separator rune
	names     []string
	asWritten bool // the header is the one that this release writes
}

func (l *csvLayout) cells(row []byte) []string {
	reader := csv.NewReader(bytes.NewReader(row))
	reader.Comma, reader.TrimLeadingSpace = l.separator, l.separator != '\t'
	cells, err := reader.Read()
	if err != nil {
		return nil
	}
	return cells
}

func oddQuotes(text []byte) bool { return bytes.Count(text, []byte(`"`))%2 == 1 }

// layoutOf returns the layout that a header describes, or nil if the line is no header.
func layoutOf(line []byte) *csvLayout {
	for _, separator := range ",;\t" {
		l := &csvLayout{separator: separator, asWritten: bytes.Equal(line, bytes.TrimSpace(csvHeader()))}
		for _, cell := range l.cells(line) {
			l.names = append(l.names, strings.ToLower(strings.TrimSpace(cell)))
		}
		if slices.Contains(l.names, "schema") && slices.Contains(l.names, "status") {
			return l
		}
	}
	return nil
}

func (l *csvLayout) parse(row []byte) (Record, error) {
	r, cells := Record{Seconds: -1}, l.cells(row)
	if oddQuotes(row) {
		return r, errors.New("it has a quote too many or too few")
	}
	if len(cells) != len(l.names) {
		return r, fmt.Errorf("it is not %d cells of CSV", len(l.names))
	}
	for _, c := range r.columns() {
		i := slices.Index(l.names, c.name)
		if i < 0 || cells[i] == "" {
			continue
		}
		if _, ok := c.field.(*bool); ok {
			cells[i] = strings.ToLower(cells[i])
		}
		if text, ok := c.field.(*string); ok {
			*text = strings.TrimPrefix(cells[i], "'")
		} else if decode([]byte(cells[i]), c.field) != nil {
			return r, fmt.Errorf("%s is %.40q", c.name, cells[i])
		}
	}
	if r.Run.Settings == nil {
		return r, errors.New("it has no settings")
	}
	return r, nil
}

// escapeControls spells out control characters as JSON does, so text that is JSON keeps its meaning.
func escapeControls(text string) string {
	if !strings.ContainsFunc(text, unicode.IsControl) {
		return text
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r < ' ':
			out.WriteString(strings.Trim(JSON(string(r)), `"`))
		case unicode.IsControl(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}
