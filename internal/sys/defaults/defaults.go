// Package defaults reads configs/default.yaml and resolves stages, for the command and the library alike.
package defaults

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"go.yaml.in/yaml/v3"

	"pipscp/configs"
)

// Values holds settings by their dotted keys.
type Values = map[string]any

// Flatten returns nested settings by their dotted keys.
func Flatten(nested Values) Values {
	flat := Values{}
	for key, value := range nested {
		section, isSection := value.(Values)
		if !isSection {
			flat[key] = value
		}
		for inner, value := range Flatten(section) {
			flat[key+"."+inner] = value
		}
	}
	return flat
}

// Nest undoes [Flatten].
func Nest(flat Values) Values {
	nested := Values{}
	for key, value := range flat {
		section, path := nested, strings.Split(key, ".")
		for _, name := range path[:len(path)-1] {
			if section[name] == nil {
				section[name] = Values{}
			}
			section = section[name].(Values)
		}
		section[path[len(path)-1]] = value
	}
	return nested
}

// All returns the default settings, which the caller must not change.
var All = sync.OnceValue(func() Values {
	var nested Values
	if err := yaml.Unmarshal(configs.Default(), &nested); err != nil {
		panic(err) // the file is embedded, and a test reads it
	}
	return Flatten(nested)
})

var memorySize = regexp.MustCompile(`^(?i)(\d{1,6}(?:\.\d+)?) ?([MG])(?:i?B)?$`)

// Megabytes reads a size such as 500MB or 2GB.
func Megabytes(size string) (n int64, ok bool) {
	match := memorySize.FindStringSubmatch(size)
	if match == nil {
		return 0, false
	}
	number, _ := strconv.ParseFloat(match[1], 64) // the pattern has checked it
	if strings.EqualFold(match[2], "G") {
		number *= 1024
	}
	return int64(number), number >= 1
}

var memoryLimit = sync.OnceValue(func() int64 {
	megabytes, _ := Megabytes(All()["memory_limit"].(string))
	return megabytes << 20
})

// MemoryLimit returns a limit in bytes, or for 0 the default one.
func MemoryLimit(limit int64) int64 {
	if limit != 0 {
		return limit
	}
	return memoryLimit()
}
