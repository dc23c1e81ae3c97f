package cards

import (
	"bufio"
	"io"
	"strings"

	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/internal/rows"
)

// Code returns the position code: a digit for each rank from the ace to the
// deck's highest, counting the cards left. The classic game starts at 444444, and
// four each of 2, 3 and 5 at 04404. An endless deck has no code, so it returns "".
func (s State) Code() string {
	if s.endless {
		return ""
	}
	code := make([]byte, s.ranks)
	for i := range code {
		code[i] = '0' + byte(s.Left(games.Move(i+1)))
	}
	return string(code)
}

// ReadCode returns the position that a code stands for, which may be a game that
// its last card ended by passing the limit. It fails with a [*games.InputError] if
// there is none.
func (s State) ReadCode(code string) (State, error) {
	if s.endless {
		return State{}, refusal(EndlessCode, "", 0, 0)
	}
	s = s.Start()
	digits := strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \t\r\n\v,[](){}`\"'", r) {
			return -1
		}
		return r
	}, rows.Fold(code))
	if len(digits) != int(s.ranks) || strings.Trim(digits, "0123456789") != "" {
		return State{}, refusal(CodeShape, code, 0, int(s.ranks))
	}
	highestPlayed := 0
	for i, digit := range digits {
		left, copies := int(digit-'0'), int(s.pack[i+1])
		if left > 0 && copies == 0 {
			return State{}, refusal(CodeAbsent, code, i+1, 0)
		}
		if left > copies {
			return State{}, refusal(CodeDigit, code, left, copies)
		}
		for range copies - left {
			s = s.after(games.Move(i + 1))
			highestPlayed = i + 1
		}
	}
	if s.total-highestPlayed > s.limit { // no order of the cards passes the limit only with the last
		return State{}, refusal(CodeTotal, code, s.total, s.limit)
	}
	return s, nil
}

// positions returns how many positions can be reached from s, itself included.
func (s State) positions() int64 {
	ways := oneWay(max(0, s.room()))
	for r := 1; r <= int(s.ranks); r++ {
		ways = withRank(ways, r, s.Left(games.Move(r)))
	}
	return ways[len(ways)-1]
}

// ListingBytes returns how much [Table.WriteTo] writes for the table of s.
func (s State) ListingBytes() int64 {
	if s.endless {
		return s.endlessListingBytes()
	}
	return s.positions() * (2*int64(s.ranks) + 2)
}

// WriteTo lists every reachable position in ascending order of code, one to a
// line: the code, a space, and the move mask, which has a 1 for each winning
// card. An endless deck has the total in place of the code, padded with zeros
// to the width of the limit. It stops at the first error from w.
func (t *Table) WriteTo(w io.Writer) (int64, error) {
	if t.root.endless {
		return t.writeEndless(w)
	}
	ranks := int(t.root.ranks)
	out := bufio.NewWriterSize(w, 64<<10)
	line := make([]byte, 2*ranks+2)
	line[ranks], line[2*ranks+1] = ' ', '\n'
	var written int64

	// list goes through the choices for card and the higher ranks.
	var list func(s State, card games.Move) error
	list = func(s State, card games.Move) error {
		if int(card) > ranks {
			for i := range ranks {
				line[i], line[ranks+1+i] = '0'+byte(s.Left(games.Move(i+1))), '0'
				if t.wins(s, games.Move(i+1)) {
					line[ranks+1+i] = '1'
				}
			}
			n, err := out.Write(line)
			written += int64(n)
			return err
		}
		if s.legal(card) { // fewer left sorts first
			if err := list(s.after(card), card); err != nil {
				return err
			}
		}
		return list(s, card+1)
	}
	err := list(t.root, 1)
	if err == nil {
		err = out.Flush()
	}
	return written - int64(out.Buffered()), err
}
