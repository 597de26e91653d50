package display

import (
	"os"
	"regexp"
	"strings"
)

var plain = regexp.MustCompile(`^[\w@%+=:,./-][\w@%+=:,./#-]*$`)

// Command quotes each word that a shell would not take as it is.
func Command(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if !plain.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

// ThisCommand returns the command that is running.
func ThisCommand() string { return Command(append([]string{"pipscp"}, os.Args[1:]...)...) }
