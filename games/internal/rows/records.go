package rows

import (
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
)

// A Record is a row of a table.
type Record struct {
	Line
	Cells []string
}

// Cell returns a cell, counting from 0. One past the end is empty.
func (r Record) Cell(column int) string {
	if column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

var (
	namedCount      = regexp.MustCompile(`(?i)^` + countWords.pattern() + ` *[=:] *(\d+)$`)
	amountAfterWord = regexp.MustCompile(`^[^\d,;\t|]+[ $]\d+,\d+[^\d,;\t|]*$`)
	quoted          = regexp.MustCompile(`"[^"]*"`)
	// swallowedRow shows that a quote was never closed: a cell holds the end of another row.
	swallowedRow = regexp.MustCompile(`[,;\t]-?\d+\n|\n-?\d+($|[,;\t\n])`)
)

// Delimiter returns the mark that parts the cells of most lines with numbers, or a space.
func Delimiter(lines []Line) rune {
	seen, with, hasHeader := 0, map[rune]int{}, false
	for _, l := range lines[:min(len(lines), maxSearched)] {
		text := quoted.ReplaceAllString(l.Text[:min(len(l.Text), maxSentence)], `""`)
		if hasHeader = hasHeader || !hasDigit(text) && strings.Contains(text, ","); !hasHeader {
			text = amountAfterWord.ReplaceAllString(text, "x")
		}
		if hasDigit(l.Text) && strings.Trim(strings.TrimSpace(text), digits) != "" { // a lone count says nothing
			seen++
			for _, mark := range "\t;|," {
				with[mark] += min(1, strings.Count(text, string(mark)))
			}
		}
	}
	for _, mark := range "\t;|," {
		if with[mark] > 0 && with[mark]*2 >= seen {
			return mark
		}
	}
	return ' '
}

// Records splits lines into cells. It drops a margin that is empty on every line.
func Records(lines []Line, delimiter rune) ([]Record, error) {
	cells := 0
	for _, l := range lines {
		cells += strings.Count(l.Text, string(delimiter)) + strings.Count(l.Text, "\v") + 1
	}
	if cells > maxCells {
		return nil, PastLimit(TooMuchText, maxCells)
	}
	if delimiter == ' ' {
		return splitWords(lines), nil
	}
	records, err := splitCSV(lines, delimiter)

	margin := maxCells
	for _, r := range records {
		if len(r.Cells) > 1 {
			margin = min(margin, max(0, slices.IndexFunc(r.Cells, func(cell string) bool { return cell != "" })))
		}
	}
	for i, r := range records {
		if len(r.Cells) > 1 && (len(records) > 1 || delimiter == '|') {
			records[i].Cells = r.Cells[margin:]
		}
	}
	return records, err
}

func splitCSV(lines []Line, delimiter rune) ([]Record, error) {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(l.Text + "\n")
	}
	reader := csv.NewReader(strings.NewReader(text.String()))
	reader.Comma = delimiter
	reader.LazyQuotes = true
	reader.FieldsPerRecord = -1
	records := make([]Record, 0, len(lines))
	for {
		cells, err := reader.Read()
		if err != nil { // with lazy quotes, that can only be the end
			return records, nil //nolint:nilerr // as said
		}
		number, _ := reader.FieldPos(0)
		r := Record{Line: lines[number-1], Cells: cells}
		for i, cell := range cells {
			if strings.Contains(cell, "\n") && swallowedRow.MatchString(cell) {
				return nil, r.refuse(Unbalanced)
			}
			cells[i] = strings.TrimSpace(cell)
		}
		records = append(records, r)
	}
}

// splitWords makes a cell of each word. Beside a number, the words of a label stay together, and a last word is its unit.
func splitWords(lines []Line) (records []Record) {
	for _, l := range lines {
		text := l.Text
		if colon := strings.IndexAny(text, ":="); colon > 0 &&
			(!isDigit(text[colon-1]) || strings.HasPrefix(text[colon:], ": ")) {
			text = text[:colon] + " " + text[colon+1:]
		}
		words, r := strings.Fields(text), Record{Line: l}
		isLabel := func(i int) bool { return !hasDigit(words[i]) && !IsPlaceholder(words[i]) }
		canJoin := len(text) <= maxSentence && hasDigit(text)
		for i, word := range words {
			if canJoin && i > 0 && isLabel(i) && (isLabel(i-1) || i == len(words)-1) {
				r.Cells[len(r.Cells)-1] += " " + word
			} else {
				r.Cells = append(r.Cells, word)
			}
		}
		records = append(records, r)
	}
	return records
}
