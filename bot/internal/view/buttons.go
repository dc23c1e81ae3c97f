package view

import (
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
)

// newButton returns a button with the label that its action always has.
func newButton(p *locale.Printer, id ButtonID, style discord.Style) discord.Button {
	return discord.Button{ID: id.String(), Label: p.T(labelID(id.Action)), Style: style}
}

// labelID returns the ID of an action's label. Moves and steps word their own.
func labelID(action Action) string {
	switch action {
	case ButtonResign:
		return "label.resign"
	case ButtonHint:
		return "label.hint"
	case ButtonUndo:
		return "label.undo"
	case ButtonAccept:
		return "label.accept"
	case ButtonDecline:
		return "label.decline"
	case ButtonRematch:
		return "label.rematch"
	case ButtonHarder:
		return "label.harder"
	case ButtonDaily:
		return "label.daily"
	case ButtonNext, ButtonLesson:
		return "label.next"
	case ButtonNewRun:
		return "label.newrun"
	case ButtonReview:
		return "label.review"
	case ButtonAllMoves:
		return "label.allmoves"
	case ButtonRetry:
		return "label.retry"
	case ButtonExplore:
		return "label.explore"
	case ButtonShare:
		return "label.share"
	case ButtonPlayIt:
		return "label.playit"
	case ButtonJoin:
		return "label.join"
	case ButtonLeave:
		return "label.leave"
	case ButtonStart:
		return "label.start"
	case ButtonCancel:
		return "label.cancel"
	case ButtonNewDeal:
		return "label.newdeal"
	case ButtonTryIt:
		return "label.tryit"
	case ButtonResults:
		return "label.results"
	case ButtonClose:
		return "label.close"
	case ButtonRepost:
		return "label.repost"
	case ButtonDelete:
		return "label.delete"
	default:
		return string(action) // which no catalogue has, so that tests notice
	}
}
