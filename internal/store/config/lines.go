package config

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// A fault is an error that knows where it is. Its path is a dotted key in which the entries of a list
// are numbered from 0, such as solvers.1.command.
type fault struct {
	path string
	error
}

func (f fault) Unwrap() error { return f.error }

// checkValue is [check] with a [fault] for an error. It does not quote a list or a section, for Go would
// not print that as it was written.
func checkValue(key string, value any) (any, error) {
	checked, err := check(key, value)
	if err == nil {
		return checked, nil
	}
	path := key
	items, isList := value.([]any)
	if _, isSection := value.(Values); (isList || isSection) && errors.Unwrap(err) != nil {
		err = fmt.Errorf("%s %w", key, errors.Unwrap(err))
		for i, item := range items {
			if _, err := check(key, []any{item}); err != nil {
				path += "." + strconv.Itoa(i)
				break
			}
		}
	}
	if within, ok := errors.AsType[fault](err); ok {
		path += "." + within.path
	}
	return nil, fault{path, err}
}

// lines has the line on which each path of a document first stands.
type lines map[string]int

// placeOf returns the source with the line of a path or, failing that, of the nearest section round it.
func (l lines) placeOf(path, source string) string {
	for path = "." + path; path != ""; path = path[:strings.LastIndexByte(path, '.')] {
		if line := l[path]; line > 0 {
			return fmt.Sprintf("%s:%d", source, line)
		}
	}
	return source
}

// note returns the place, whose line it keeps unless l is nil.
func (l lines) note(at place, line int) place {
	if l != nil && l[at.path] == 0 {
		l[at.path] = line
	}
	return at
}
