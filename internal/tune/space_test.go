package tune

import (
	"fmt"
	"strings"
	"testing"
)

func TestASpaceHasTheLimitsOfSettings(t *testing.T) {
	for values, want := range map[string]string{
		strings.Repeat("[", 9000) + strings.Repeat("]", 9000): "deeper than the limit",
		"[" + strings.Repeat("1,", 9000) + "]":                "more values than the limit",
		"[{" + strings.Repeat("a,", 1000) + "}]":              "a is set twice",
	} {
		_, err := ParseSpace([]byte("space: [{key: redundant, values: " + values + "}]"))
		if !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %.200v, want %s", err, want)
		}
	}
}
