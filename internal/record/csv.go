package record

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"strings"
)

// A column of the CSV form points at one field. Text stands bare, and all else as JSON.
type column struct {
	name  string
	field any
}

func (r *Record) columns() []column {
	return []column{
		{"schema", &r.Schema}, {"name", &r.Name}, {"id", &r.ID}, {"kind", &r.Kind}, {"size", &r.Size},
		{"status", &r.Status}, {"reason", &r.Reason}, {"seconds", &r.Seconds}, {"cpu_seconds", &r.CPUSeconds},
		{"solver", &r.Solver}, {"solution", &r.Solution}, {"certificate", &r.Certificate}, {"wrong", &r.Wrong}, {"stats", &r.Stats},
		{"pipscp", &r.Run.Pipscp}, {"ortools", &r.Run.ORTools}, {"cpu", &r.Run.CPU}, {"seed", &r.Run.Seed},
		{"time_limit", &r.Run.TimeLimit}, {"settings", &r.Run.Settings},
	}
}

func csvHeader() []byte {
	var names []string
	for _, c := range new(Record).columns() {
		names = append(names, c.name)
	}
	return CSVRow(names)
}

// formulaStarts are the characters with which a spreadsheet takes a cell for a formula, and the
// apostrophe that guards against that.
const formulaStarts = "=+-@\t\r\n'"

// CSVText returns a cell that a spreadsheet shows as text.
func CSVText(text string) string {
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
	var cells []string
	for _, c := range r.columns() {
		if text, ok := c.field.(*string); ok {
			cells = append(cells, CSVText(*text))
		} else {
			cells = append(cells, strings.TrimPrefix(strings.TrimSpace(string(Line(c.field))), "null"))
		}
	}
	return CSVRow(cells)
}

func parseCSVRow(row []byte) (r Record, err error) {
	reader, columns := csv.NewReader(bytes.NewReader(row)), r.columns()
	reader.FieldsPerRecord = len(columns)
	cells, err := reader.Read()
	if err != nil {
		return r, fmt.Errorf("it is not %d cells of CSV", len(columns))
	}
	for i, c := range columns {
		if text, ok := c.field.(*string); ok {
			*text = strings.TrimPrefix(cells[i], "'")
		} else if cells[i] != "" && json.Unmarshal([]byte(cells[i]), c.field) != nil {
			return r, fmt.Errorf("%s is %.40q", c.name, cells[i])
		}
	}
	return r, nil
}
