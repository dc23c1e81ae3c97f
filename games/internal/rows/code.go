package rows

import (
	"bytes"
	"slices"
	"strings"
)

// maxArguments is the most that a call which makes a row usually takes: a start, a
// stop and a step. More numbers than that are the row itself.
const maxArguments = 3

// maxCallName is how many bytes of a function's name are looked at.
const maxCallName = 40

// How the names of calls end, in lower case, if their arguments are the items.
var (
	// These take even one argument as an item: List.of(7), listOf(7), Arrays.asList(7).
	itemCalls = []string{"of", "aslist"}
	// These may take one argument as a size, as new Array(4) does.
	listCalls = []string{
		"list", "array", "vec", "vector", "tuple", "deque",
		"row", "nums", "numbers", "values", "piles", "coins", "stones", "solve",
	}
)

// isCode reports whether the numbers of a run only say how to make a row, as in
// range(1, 10) and new int[4].
func (s *splitter) isCode(r *run) bool {
	if !r.bracketed() {
		isLastArgument := r.commaBefore && r.after.kind == closer && s.src[r.after.start] == ')'
		followsCall := r.leadWords >= 2                    // the function's name, and an earlier argument
		return r.isLone() && followsCall && isLastArgument // make([]int, 4)
	}
	if s.openerOf(r) == '(' {
		return isCallWithoutItems(nameBefore(s.src, r.before.start), len(r.numbers))
	}
	isRustRepeat := s.at(r.before.start-1) == '!' && len(r.numbers) == 2 && r.gaps[cellMark].used // vec![0; 4]
	return isRustRepeat || s.isSubscript(r)
}

// nameBefore returns the name of the function that a round bracket calls, if it has
// one. It looks past further round brackets, as in zeros((3, 4)).
func nameBefore(src []byte, opener int) string {
	head := bytes.TrimRight(src[max(0, opener-maxCallName):opener], "(")
	start := len(head)
	for start > 0 && (isAlphanumeric(head[start-1]) || isOneOf(head[start-1], "_<>")) {
		start--
	}
	name := head[start:]
	if !isASCIILetter(byteAt(name, 0)) {
		return ""
	}
	return string(name)
}

func isCallWithoutItems(name string, arguments int) bool {
	lower := strings.ToLower(name)
	endsName := func(word string) bool { return strings.HasSuffix(lower, word) }
	switch {
	case name == "" || arguments > maxArguments:
		return false
	case name == "c" || name == "Seq": // R's vector and Scala's list, but not R's seq(1, 10)
		return false
	case slices.ContainsFunc(itemCalls, endsName):
		return false
	default:
		return arguments == 1 || !slices.ContainsFunc(listCalls, endsName)
	}
}

// codeAround returns the code that a run is part of, to quote it.
func (s *splitter) codeAround(r *run) span {
	line := s.lineAround(r.start)
	code := span{r.before.start, r.after.end}
	for code.end < line.end && s.src[code.end] == ')' {
		code.end++
	}
	if !r.bracketed() {
		return span{line.start, code.end}
	}
	for code.start > max(line.start, r.before.start-maxCallName) && !isSpace(s.src[code.start-1]) {
		code.start--
	}
	return code
}
