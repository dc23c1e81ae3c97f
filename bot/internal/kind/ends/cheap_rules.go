package ends

import (
	"github.com/sente-bot/sente/games"
	"github.com/sente-bot/sente/games/ends"
)

// A cheapRule plays without the method. It scores the ends of an odd stretch, given Sente's
// last move, and takes the better. On equal scores it may take either.
type cheapRule func(row []int64, reply games.Move) (left, right int64)

// noReply stands for Sente's last move before it has made one.
const noReply games.Move = 255

// cheapRules are those that the harder puzzles must defeat.
func cheapRules() []cheapRule {
	return []cheapRule{
		sameSide, opposite(sameSide), largerEnd, opposite(largerEnd), lookAhead,
		oddEven, uncoversLess, leftEnd, opposite(leftEnd),
	}
}

func bothEnds() [2]games.Move { return [2]games.Move{ends.Left, ends.Right} }

func better(left, right int64) games.Move {
	if left > right {
		return ends.Left
	}
	return ends.Right
}

func opposite(rule cheapRule) cheapRule {
	return func(row []int64, reply games.Move) (left, right int64) {
		right, left = rule(row, reply)
		return left, right
	}
}

func sameSide(_ []int64, reply games.Move) (left, right int64) {
	switch reply {
	case ends.Left:
		return 1, 0
	case ends.Right:
		return 0, 1
	default:
		return 0, 0
	}
}

func leftEnd([]int64, games.Move) (left, right int64) { return 1, 0 }

func largerEnd(row []int64, _ games.Move) (left, right int64) { return ends.LargerEnd.Scores(row) }

func lookAhead(row []int64, _ games.Move) (left, right int64) { return ends.LookAhead.Scores(row) }

func oddEven(row []int64, _ games.Move) (left, right int64) { return ends.OddEven.Scores(row) }

func uncoversLess(row []int64, _ games.Move) (left, right int64) { return -row[1], -row[len(row)-2] }
