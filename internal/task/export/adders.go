package export

import "math/bits"

// A binary is a number as its bits, from the lowest up.
type binary []literal

// requireInBinary adds clauses that hold exactly if the sum is in its range. They grow with the digits of the weights.
func (f *formula) requireInBinary(r sumRange) {
	sum := f.add(r.columns())
	f.notBeyond(sum, r.high, +1)
	f.notBeyond(sum, ^r.low, -1) // turning every bit reverses the order
}

// columns returns, for each power of two, the literals whose weight has that bit.
func (r sumRange) columns() [][]literal {
	columns := make([][]literal, bits.Len64(uint64(r.most)))
	for _, number := range r.numbers {
		for len(number) > 0 {
			weight := 1
			for weight < len(number) && number[weight] == number[0] {
				weight++
			}
			for i := range columns {
				if weight>>i&1 == 1 {
					columns[i] = append(columns[i], number[0])
				}
			}
			number = number[weight:]
		}
	}
	return columns
}

// add is the network of adders of Eén and Sörensson. The columns must be enough for the greatest sum.
func (f *formula) add(columns [][]literal) (sum binary) {
	var carries []literal
	for _, column := range columns {
		column, carries = append(column, carries...), nil
		for len(column) != 1 {
			inputs := column[:min(len(column), 3)]
			column = append(column[len(inputs):], f.bitOfCount(inputs, 0))
			if len(inputs) > 1 {
				carries = append(carries, f.bitOfCount(inputs, 1))
			}
		}
		sum = append(sum, column[0])
	}
	return sum
}

// bitOfCount returns a new variable that is one bit of the number of true inputs. Its clauses are its truth table.
func (f *formula) bitOfCount(inputs []literal, bit int) literal {
	output := f.newVariable()
	for row := range uint(1) << len(inputs) {
		clause := []literal{-output}
		if bits.OnesCount(row)>>bit&1 == 1 {
			clause[0] = output
		}
		for i, input := range inputs {
			if row>>i&1 == 1 {
				input = -input
			}
			clause = append(clause, input)
		}
		f.clause(clause...)
	}
	return output
}

// notBeyond adds clauses that the number is at most the bound, in as many bits as the number has. With a sign of -1,
// the number's bits are negated first. Wherever the bound has a 0, the number must have a 0 too, or lack one of the
// bound's higher ones.
func (f *formula) notBeyond(number binary, bound int64, sign literal) {
	var lacks []literal
	for i := len(number) - 1; i >= 0; i-- {
		if bound>>i&1 == 1 {
			lacks = append(lacks, -sign*number[i])
		} else {
			f.clause(append(lacks, -sign*number[i])...)
		}
	}
}
