package steps

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"pipscp/internal/prose"
)

// capital gives a text a capital letter at its start.
func capital(text string) string {
	first, size := utf8.DecodeRuneInString(text)
	return string(unicode.ToUpper(first)) + text[size:]
}

// asSentence gives a clause a capital and a full stop.
func asSentence(clause string) string { return capital(strings.TrimSuffix(clause, ".")) + "." }

// recall makes a sentence of clauses, to follow another, if there are any.
func recall(clauses []string) string {
	if clauses == nil {
		return ""
	}
	return " " + asSentence(clauseList(clauses))
}

// clauseList joins clauses, which may hold lists themselves.
func clauseList(clauses []string) string {
	return joinWithAnd(clauses, prose.Agree(len(clauses)-1, ", ", "; "))
}

// phraseList joins phrases that may hold an "and" themselves.
func phraseList(phrases []string) string { return joinWithAnd(phrases, ", ") }

func joinWithAnd(parts []string, separator string) string {
	last := len(parts) - 1
	if last < 1 {
		return strings.Join(parts, "")
	}
	return strings.Join(parts[:last], separator) + separator + "and " + parts[last]
}
