package view

import (
	"errors"
	"strconv"
	"strings"

	"github.com/sente-bot/sente/bot/internal/match"
)

// An Action is what a button does.
type Action string

// The actions. Never rename one.
const (
	ButtonMove       Action = "move" // Arg is the move
	ButtonResign     Action = "resign"
	ButtonHint       Action = "hint"
	ButtonUndo       Action = "undo"
	ButtonAccept     Action = "accept"
	ButtonDecline    Action = "decline"
	ButtonRematch    Action = "rematch"
	ButtonHarder     Action = "harder"
	ButtonNewDeal    Action = "newdeal"
	ButtonDaily      Action = "daily" // these three act on whoever presses them; its Version is its day, if it has one
	ButtonNext       Action = "next"
	ButtonNextAnew   Action = "newrun" // as Next, but in a new message
	ButtonLesson     Action = "lesson" // the one after Match
	ButtonReview     Action = "review"
	ButtonAllMoves   Action = "allmoves"
	ButtonRetry      Action = "retry"    // Arg is how many moves to keep
	ButtonExplore    Action = "explore"  // Arg is how many moves in; Match may name a stored position or an exercise
	ButtonStep       Action = "step"     // to the position of [ButtonID.Along]
	ButtonPlayFrom   Action = "playfrom" // likewise
	ButtonShare      Action = "share"
	ButtonPlayIt     Action = "playit"  // Match names a stored position
	ButtonReading    Action = "reading" // Match names an open question, and Arg one of its readings
	ButtonJoin       Action = "join"    // in these four, Match names a tournament
	ButtonLeave      Action = "leave"
	ButtonStart      Action = "start"
	ButtonCancel     Action = "cancel"
	ButtonSureResign Action = "sureresign" // these two answer a question in private
	ButtonSureCancel Action = "surecancel"
	ButtonTryIt      Action = "tryit" // in these four, Match names an exercise
	ButtonResults    Action = "results"
	ButtonClose      Action = "close"
	ButtonRepost     Action = "repost"
	ButtonDelete     Action = "delete" // acts on whoever presses it
)

// A ButtonID is a parsed custom_id. Parts that an action does not use are 0.
//
// This is a stored format, since old boards stay in channels for years, and it
// is untrusted input. It has four parts, and on an analysis board a fifth:
//
//	move:1y2p0ij32e8e7:12:1
//	action, match (base 36), version of the board, argument, path
type ButtonID struct {
	Action  Action
	Match   match.ID
	Version int
	Arg     uint16 // at most 255, unless it counts moves
	Path    string
}

// ButtonOn returns the ID of a button on the current board of m.
func ButtonOn(m match.Match, action Action, arg uint8) ButtonID {
	return ButtonID{Action: action, Match: m.ID, Version: m.Version, Arg: uint16(arg)}
}

// ButtonAtPly returns the ID of a [ButtonRetry] or [ButtonExplore] button for the position of m after so many moves.
func ButtonAtPly(m match.Match, action Action, ply int) ButtonID {
	return ButtonID{Action: action, Match: m.ID, Version: m.Version, Arg: uint16(ply)}
}

// argBits returns the width of an action's Arg. A game can have over 255 moves.
func (a Action) argBits() int {
	if a == ButtonRetry || a == ButtonExplore {
		return 16
	}
	return 8
}

func (id ButtonID) String() string {
	text := string(id.Action) + ":" + strconv.FormatInt(int64(id.Match), 36) + ":" +
		strconv.Itoa(id.Version) + ":" + strconv.Itoa(int(id.Arg))
	if id.Path != "" {
		text += ":" + id.Path
	}
	return text
}

// ParseButton reads a custom_id, and reports whether it is well formed.
func ParseButton(customID string) (ButtonID, bool) {
	parts := strings.Split(customID, ":")
	if len(parts) == 4 { // it has no path
		parts = append(parts, "")
	}
	if len(parts) != 5 {
		return ButtonID{}, false
	}
	subject, subjectErr := strconv.ParseUint(parts[1], 36, 63)
	version, versionErr := strconv.ParseUint(parts[2], 10, 31)
	arg, argErr := strconv.ParseUint(parts[3], 10, Action(parts[0]).argBits())
	id := ButtonID{Action: Action(parts[0]), Match: match.ID(subject), Version: int(version), Arg: uint16(arg), Path: parts[4]}
	return id, errors.Join(subjectErr, versionErr, argErr) == nil
}
