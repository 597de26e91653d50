package lp

import (
	"math"
	"slices"
)

// A factorisation holds a basis B as L·U·E₁·E₂…, where L and U are sparse triangles, and each E stands for an exchange
// of a column since they were made. The columns of B are numbered by their position in the basis.
type factorisation struct {
	lower, upper, exchanges []eta
	entries                 []entry // the room for those of all etas
	work                    int64
}

// An eta is one column of a matrix that is otherwise the identity: a pivot, and the other entries.
type eta struct {
	row, position int
	pivot         float64
	others        []entry
}

// negligible entries are taken for rounding errors.
const negligible = 1e-11

// since returns the entries that were appended from an index on.
func (f *factorisation) since(start int) []entry { return slices.Clip(f.entries[start:]) }

// factorise is Gaussian elimination, column by column. It reports whether the columns are independent.
func (f *factorisation) factorise(columns [][]entry) bool {
	f.lower = f.lower[:0]
	f.upper = f.upper[:0]
	f.exchanges = f.exchanges[:0]
	f.entries = f.entries[:0]
	pattern := newPattern(columns)
	column := sparseVector{values: make([]float64, len(columns)), listed: make([]bool, len(columns))}
	for range columns {
		position := pattern.nextColumn()
		column.subtract(-1, columns[position])
		for i := range f.lower {
			if e := &f.lower[i]; column.values[e.row] != 0 {
				column.subtract(column.values[e.row], e.others)
			}
		}
		row := pattern.pivotRow(&column)
		if row < 0 {
			return false
		}
		pivot := column.values[row]
		above := f.gather(&column, 1, func(i int) bool { return pattern.rowDone[i] })
		f.upper = append(f.upper, eta{row, position, pivot, above})
		pattern.remove(row, position)
		below := f.gather(&column, pivot, func(i int) bool { return !pattern.rowDone[i] })
		if len(below) > 0 {
			f.lower = append(f.lower, eta{row: row, others: below})
		}
		column.clear()
	}
	f.work += int64(len(columns)*(100+len(f.lower)) + 30*len(f.entries))
	return true
}

// A sparseVector is dense, and lists where it may not be 0.
type sparseVector struct {
	values  []float64
	listed  []bool
	indices []int
}

func (v *sparseVector) subtract(factor float64, entries []entry) {
	subtract(v.values, factor, entries)
	for _, e := range entries {
		if !v.listed[e.index] {
			v.listed[e.index] = true
			v.indices = append(v.indices, e.index)
		}
	}
}

func (v *sparseVector) clear() {
	for _, i := range v.indices {
		v.values[i] = 0
		v.listed[i] = false
	}
	v.indices = v.indices[:0]
}

// gather returns the wanted entries of a vector, divided.
func (f *factorisation) gather(v *sparseVector, divisor float64, wanted func(int) bool) []entry {
	start := len(f.entries)
	for _, i := range v.indices {
		if math.Abs(v.values[i]) > negligible && wanted(i) {
			f.entries = append(f.entries, entry{i, v.values[i] / divisor})
		}
	}
	return f.since(start)
}

// exchange notes that the column at a position is replaced by a new one. solved is B⁻¹ times the new column.
func (f *factorisation) exchange(position int, solved []float64) {
	start := len(f.entries)
	for p, value := range solved {
		if p != position && math.Abs(value) > negligible {
			f.entries = append(f.entries, entry{p, value})
		}
	}
	f.exchanges = append(f.exchanges, eta{position: position, pivot: solved[position], others: f.since(start)})
}

func subtract(from []float64, factor float64, entries []entry) {
	for _, e := range entries {
		from[e.index] -= product(factor, e.value)
	}
}

func dot(vector []float64, entries []entry) (sum float64) {
	for _, e := range entries {
		sum += product(vector[e.index], e.value)
	}
	return sum
}

// solve fills x with the solution of B·x = b, and leaves b all zeros.
func (f *factorisation) solve(b, x []float64) {
	for i := range f.lower {
		if e := &f.lower[i]; b[e.row] != 0 {
			subtract(b, b[e.row], e.others)
		}
	}
	for i := len(f.upper) - 1; i >= 0; i-- {
		e := &f.upper[i]
		x[e.position] = 0
		if math.Abs(b[e.row]) > negligible {
			x[e.position] = b[e.row] / e.pivot
			subtract(b, x[e.position], e.others)
		}
		b[e.row] = 0
	}
	for i := range f.exchanges {
		if e := &f.exchanges[i]; x[e.position] != 0 {
			x[e.position] /= e.pivot
			subtract(x, x[e.position], e.others)
		}
	}
	f.work += int64(len(f.entries) + 8*len(b))
}

// solveTransposed fills y with the solution of y·B = c, and leaves c all zeros.
func (f *factorisation) solveTransposed(c, y []float64) {
	for i := len(f.exchanges) - 1; i >= 0; i-- {
		e := &f.exchanges[i]
		c[e.position] = (c[e.position] - dot(c, e.others)) / e.pivot
	}
	for i := range f.upper {
		e := &f.upper[i]
		y[e.row] = (c[e.position] - dot(y, e.others)) / e.pivot
		c[e.position] = 0
	}
	for i := len(f.lower) - 1; i >= 0; i-- {
		e := &f.lower[i]
		y[e.row] -= dot(y, e.others)
	}
	f.work += int64(2*len(f.entries) + 8*len(c))
}

// A pattern records where a matrix has entries, and which rows and columns are still to be eliminated. Pivots in short
// rows and columns keep the triangles sparse, after Markowitz.
type pattern struct {
	columns             [][]entry
	rows                [][]int // the positions
	inRow, inColumn     []int   // how many are left
	rowDone, columnDone []bool
	// These columns and rows have only one entry left. Some of them may be done by now.
	singleColumns, singleRows []int
	left                      []int // the positions that are not done, and some that are
}

func newPattern(columns [][]entry) *pattern {
	n := len(columns)
	p := &pattern{
		columns: columns, rows: make([][]int, n), inRow: make([]int, n), inColumn: make([]int, n),
		rowDone: make([]bool, n), columnDone: make([]bool, n), left: make([]int, n),
	}
	total := 0
	for position, column := range columns {
		p.inColumn[position] = len(column)
		p.left[position] = position
		if len(column) == 1 {
			p.singleColumns = append(p.singleColumns, position)
		}
		total += len(column)
		for _, e := range column {
			p.inRow[e.index]++
		}
	}
	room := make([]int, total)
	for i, count := range p.inRow {
		p.rows[i] = room[:0:count]
		room = room[count:]
		if count == 1 {
			p.singleRows = append(p.singleRows, i)
		}
	}
	for position, column := range columns {
		for _, e := range column {
			p.rows[e.index] = append(p.rows[e.index], position)
		}
	}
	return p
}

// nextColumn prefers a column that causes no fill-in. Such a column has one entry left, or holds the only entry of some
// row.
func (p *pattern) nextColumn() int {
	isLeft := func(position int) bool { return !p.columnDone[position] }
	for len(p.singleColumns) > 0 {
		position := p.singleColumns[0]
		p.singleColumns = p.singleColumns[1:]
		if isLeft(position) {
			return position
		}
	}
	for len(p.singleRows) > 0 {
		row := p.singleRows[0]
		p.singleRows = p.singleRows[1:]
		if p.inRow[row] == 1 && !p.rowDone[row] {
			return p.rows[row][slices.IndexFunc(p.rows[row], isLeft)]
		}
	}
	p.left = slices.DeleteFunc(p.left, func(position int) bool { return !isLeft(position) })
	return slices.MinFunc(p.left, func(a, b int) int { return p.inColumn[a] - p.inColumn[b] })
}

// pivotRow returns a row that is short and whose entry is not small, or -1 if all are about 0.
func (p *pattern) pivotRow(column *sparseVector) int {
	best := -1
	bestScore := 0.0
	for _, row := range column.indices {
		value := column.values[row]
		if p.rowDone[row] || math.Abs(value) < leastPivot {
			continue
		}
		score := min(math.Abs(value), 1) / float64(1+p.inRow[row])
		if score > bestScore {
			best, bestScore = row, score
		}
	}
	return best
}

func (p *pattern) remove(row, position int) {
	p.rowDone[row], p.columnDone[position] = true, true
	for _, other := range p.rows[row] {
		p.inColumn[other]--
		if p.inColumn[other] == 1 {
			p.singleColumns = append(p.singleColumns, other)
		}
	}
	for _, e := range p.columns[position] {
		p.inRow[e.index]--
		if p.inRow[e.index] == 1 {
			p.singleRows = append(p.singleRows, e.index)
		}
	}
}
