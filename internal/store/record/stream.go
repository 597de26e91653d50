package record

import "strings"

// IsStream reports whether a name is that of standard input or a pipe, which cannot be read again.
func IsStream(name string) bool {
	file, _, _ := strings.Cut(name, "#")
	return file == "-" || file == "/dev/stdin" ||
		strings.HasPrefix(file, "/dev/fd/") || strings.HasPrefix(file, "/proc/self/fd/")
}
