package cdcl

import (
	"os"
	"strconv"
)

func Knob(name string, usual float64) float64 {
	if x, err := strconv.ParseFloat(os.Getenv("K_"+name), 64); err == nil {
		return x
	}
	return usual
}
