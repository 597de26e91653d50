package report

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

var numberOrText = regexp.MustCompile(`\d+(\.\d+)?|\D+`)

// compareNames orders the numbers in names by their values: r2 before r12, and d0.45 before d0.5.
// Collation would take the digits after a point for a whole number.
func compareNames(a, b string) int {
	as, bs := numberOrText.FindAllString(a, -1), numberOrText.FindAllString(b, -1)
	for i := range min(len(as), len(bs)) {
		order := strings.Compare(as[i], bs[i])
		if isNumber(as[i]) && isNumber(bs[i]) {
			x, _ := strconv.ParseFloat(as[i], 64)
			y, _ := strconv.ParseFloat(bs[i], 64)
			order = cmp.Compare(x, y)
		}
		if order != 0 {
			return order
		}
	}
	return cmp.Or(len(as)-len(bs), strings.Compare(a, b))
}

func isNumber(piece string) bool { return '0' <= piece[0] && piece[0] <= '9' }
