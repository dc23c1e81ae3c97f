package cards

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/internal/rows"
)

// maxTitles is how many lines may stand above the first history.
const maxTitles = 10

// numberedLabel is a name such as "Game 1:", before a history.
var numberedLabel = regexp.MustCompile(`^\pL{2,} *#?\d+[:.)] *`)

var date = regexp.MustCompile(`^(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})`)

// mistypedCard is such as "3S" or "34x", which is no word of a title.
var mistypedCard = regexp.MustCompile(`^\d+[A-Za-z]$`)

var remarks = regexp.MustCompile(`(?i)^(notes?|remarks?|comments?|game|備考|メモ)$`)

// A sheet is the games of a text, less its titles and whatever cells are plainly no cards.
type sheet struct {
	games     []rows.Record
	titled    bool
	mayCount  bool // the first line may count the others
	mayNumber bool // the first cells may number the games, or count their cards
	mayJudge  bool // every game ends in A, which may be an ace or its winner
}

func findGames(lines []rows.Line) (sheet, error) {
	lines = rows.WithoutMarkers(lines)
	delimiter := rows.Delimiter(lines)
	records, err := rows.Records(lines, delimiter)
	if err != nil {
		return sheet{}, err
	}
	for i, r := range records {
		if delimiter == ' ' || strings.ContainsAny(r.Text, ":=[(") { // it was typed, and no sheet saved it
			records[i].Cells = strings.Fields(withoutLabel(numberedLabel.ReplaceAllString(r.Text, "")))
		}
		records[i].Cells = rows.WithoutPadding(records[i].Cells)
	}

	var header rows.Record
	titles := 0
	for titles < min(len(records), maxTitles) && isTitle(records[titles]) {
		header = records[titles]
		titles++
	}
	end := len(records)
	for end > titles+1 && isFooter(records[end-1]) {
		end--
	}
	s := sheet{games: records[titles:end], titled: titles > 0}
	from := s.dropOtherColumns(header)
	hasCountColumn := from == 0 && len(header.Cells) > 1 && rows.MayNameIndex(header.Cell(0))
	s.mayCount = s.startsWithCount()
	s.mayNumber = s.isNumbered(hasCountColumn)
	return s, nil
}

func (s sheet) startsWithCount() bool {
	return len(s.games) > 1 && slices.Equal(s.games[0].Cells, []string{strconv.Itoa(len(s.games) - 1)})
}

// isWord reports whether a cell has a word that cannot be cards.
func isWord(cell string) bool {
	if rows.IsPlaceholder(cell) {
		return false
	}
	return slices.ContainsFunc(splitCards(cell), func(piece string) bool {
		isCards := rankOf(piece) > 0 || strings.Trim(strings.ToUpper(piece), "0123456789ATJQK") == "" ||
			strings.EqualFold(piece, "and") || mistypedCard.MatchString(piece)
		return !isCards && strings.ContainsFunc(piece,
			func(r rune) bool { return unicode.IsLetter(r) || r == '#' || r == unicode.ReplacementChar })
	})
}

// isTitle recognises words with no history among them, and a header that numbers the columns.
func isTitle(r rows.Record) bool {
	var numbers []string
	words := 0
	for _, cell := range r.Cells {
		if isWord(cell) {
			words++
		} else if cell != "" && strings.Trim(cell, "0123456789-/.:") == "" {
			numbers = append(numbers, cell)
		}
	}
	numbersColumns := len(numbers) > 1 && rows.IsIndex(numbers) && (numbers[0] == "0" || rows.NamesIndex(r.Cells) && words == 1)
	isSpaced := !strings.ContainsAny(strings.TrimRight(r.Text, ",;\t"), ",;\t|")
	return words > 0 && (len(numbers) == 0 || isSpaced && rows.IsCaption(r.Text)) || numbersColumns && r.Cell(0) != numbers[0] ||
		numbersColumns && numbers[0] == "0" && len(numbers) > 2
}

// isFooter recognises words that stand apart from the games, or are too many to be a card that was mistyped.
func isFooter(r rows.Record) bool {
	return isTitle(r) && (r.AfterGap || len(strings.Fields(r.Text)) > 2) ||
		isWord(r.Cell(0)) && rows.NamesFigure(r.Cell(0)) && r.AfterGap
}

// dropOtherColumns takes out labels, winners, and the columns whose headings say that they hold no cards.
// It returns the first column that it keeps.
func (s *sheet) dropOtherColumns(header rows.Record) int {
	all := func(test func(r rows.Record) bool) bool {
		return !slices.ContainsFunc(s.games, func(r rows.Record) bool { return !test(r) })
	}
	hasHeader := len(header.Cells) > 1 && strings.ContainsAny(header.Text, ",;\t|")
	from, to := 0, math.MaxInt
	if hasHeader {
		from, to = cardColumns(header.Cells)
	}
	for len(s.games) > 0 && (len(s.games) > 1 || hasHeader) && all(func(r rows.Record) bool {
		return len(r.Cells) > from+1 && (isWord(r.Cells[from]) || date.MatchString(r.Cells[from]))
	}) {
		from++
	}

	last := func(r rows.Record) string { return r.Cell(max(len(r.Cells)-1, 0)) }
	played := s.games
	if s.startsWithCount() {
		played = played[1:]
	}
	endInSeats := to == math.MaxInt && !slices.ContainsFunc(played,
		func(r rows.Record) bool { return len(r.Cells) < 2 || last(r) != "A" && last(r) != "B" })
	areJudged := endInSeats &&
		slices.ContainsFunc(s.games, func(r rows.Record) bool { return last(r) == "B" || isJudged(r.Cells) })
	s.mayJudge = endInSeats && !areJudged && len(played) > 1
	for i, r := range s.games {
		end := min(to, len(r.Cells))
		if areJudged && end > 1 {
			end--
		}
		s.games[i].Cells = rows.WithoutPadding(r.Cells[min(from, end):end])
	}
	return from
}

// cardColumns returns the columns that a header gives to cards: those that it numbers or,
// if there are none, all but an index before them and results or remarks after them.
func cardColumns(headings []string) (from, to int) {
	isNumbered := func(heading string) bool { return strings.ContainsAny(heading, "0123456789") }
	from, to = slices.IndexFunc(headings, isNumbered), len(headings)
	if from >= 0 && from+1 < to && isNumbered(headings[from+1]) {
		for !isNumbered(headings[to-1]) {
			to--
		}
	} else {
		from = 0
		if rows.NamesIndex(headings) {
			from = 1
		}
		for to > from+1 && (rows.NamesFigure(headings[to-1]) || remarks.MatchString(headings[to-1])) {
			to--
		}
	}
	if to == len(headings) {
		return from, math.MaxInt
	}
	return from, to
}

func (s sheet) isNumbered(hasCountColumn bool) bool {
	var first []string
	for _, r := range s.games {
		if len(r.Cells) < 2 {
			return false
		}
		first = append(first, strings.TrimSuffix(r.Cells[0], ":"))
	}
	return hasCountColumn || len(first) > 1 && rows.IsIndex(first)
}

// isColumn reports whether a header stands above single cards, which may be one game.
func (s sheet) isColumn() bool {
	return s.titled && len(s.games) > 1 && !slices.ContainsFunc(s.games, func(r rows.Record) bool {
		cells := r.Cells
		if s.mayNumber {
			cells = cells[1:]
		}
		return len(cells) != 1 || rankOf(cells[0]) < 1 || rankOf(cells[0]) > MaxRanks
	})
}

// histories returns the text of each game in one reading.
func (s sheet) histories(as games.As) (lines []rows.Line) {
	records, skipped := s.games, 0
	switch {
	case as.Has(games.AsLines):
	case s.mayNumber:
		skipped = 1
	case s.mayCount && as.Has(games.AsCounted):
		records = records[1:]
	}
	var all []string
	for _, r := range records {
		if as.Has(games.AsNoWinner) && s.mayJudge && len(r.Cells) > 1 {
			r.Cells = r.Cells[:len(r.Cells)-1]
		}
		r.Text = joinCells(r.Cells[skipped:])
		lines = append(lines, r.Line)
		all = append(all, r.Text)
	}
	if as == games.AsPlain && len(lines) > 0 {
		lines[0].Text = strings.Join(all, " ")
		return lines[:1]
	}
	return lines
}

// joinCells keeps any empty cell in sight, so that it is refused.
func joinCells(cells []string) string {
	if slices.Contains(cells, "") {
		return strings.Join(cells, ",")
	}
	return strings.Join(cells, " ")
}
