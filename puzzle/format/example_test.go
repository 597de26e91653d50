package format_test

import (
	"fmt"
	"strings"

	"pipscp/puzzle/format"
)

func ExampleRead() {
	for entry := range format.Read(strings.NewReader("2x1:1.,.,..,.,LR\n1x2:.,..,.,1.,TB\n"), "ids.txt", "") {
		fmt.Println(entry.Name, entry.Format, entry.Err)
	}
	// Output:
	// ids.txt#1 tatham <nil>
	// ids.txt#2 tatham <nil>
}
