package view

import (
	"slices"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/kind"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/match"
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
	case ButtonNext, ButtonNextAnew, ButtonLesson:
		return "label.next"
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
	case ButtonSureResign:
		return "label.sure_resign"
	case ButtonSureCancel:
		return "label.sure_cancel"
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

func (b board) button(action Action, style discord.Style, enabled bool) discord.Button {
	made := newButton(b.p, ButtonOn(b.m, action, 0), style)
	made.Disabled = !enabled
	return made
}

func (b board) buttonsDuring() [][]discord.Button {
	legal := b.m.State().Moves()
	var moves []discord.Button
	for _, c := range b.drawing.Choices {
		moves = append(moves, discord.Button{
			ID: ButtonOn(b.m, ButtonMove, uint8(c.Move)).String(), Label: c.Label,
			Style: discord.Primary, Disabled: !slices.Contains(legal, c.Move) || b.m.Slipped(c.Move),
		})
	}
	var controls []discord.Button
	if b.m.Rules().Help {
		controls = append(controls, b.button(ButtonHint, discord.Plain, true))
	}
	if b.m.HasUndo() {
		controls = append(controls, b.button(ButtonUndo, discord.Plain, b.m.CanUndo()))
	}
	if !b.m.Rules().Coached { // a lesson cannot be lost
		controls = append(controls, b.button(ButtonResign, discord.Danger, true))
	}
	return append(moveRows(moves), controls)
}

// moveRows makes rows of even length, and of at most four, which is what a phone fits.
func moveRows(moves []discord.Button) [][]discord.Button {
	const perRow, maxRows = 4, 4 // a message's fifth row is for the controls
	rowCount := min(maxRows, (len(moves)+perRow-1)/perRow)
	rowLength := (len(moves) + rowCount - 1) / rowCount
	return slices.Collect(slices.Chunk(moves, rowLength))
}

// buttonsAfter leaves Rematch on against the bot even once it is used: it then
// leads to that game.
func (b board) buttonsAfter() []discord.Button {
	m := b.m
	rematch := b.button(ButtonRematch, discord.Primary, m.CanRematch() || m.AgainstBot())
	review := b.button(ButtonReview, discord.Plain, m.HasPlay() || m.Previous != 0)
	switch {
	case m.Rules().Coached:
		return []discord.Button{b.button(ButtonLesson, discord.Success, true)}
	case m.Rules().Directed:
		return []discord.Button{review}
	case m.Counts(match.ForRun) && m.PuzzleResult() == match.Solved:
		return []discord.Button{b.button(ButtonNext, discord.Success, true), review}
	case m.Counts(match.ForRun):
		return []discord.Button{b.button(ButtonNextAnew, discord.Primary, true), review}
	case m.Counts(match.ForStreak) && m.Status == match.Decided && !m.Late():
		rematch.Style = discord.Plain
		return []discord.Button{rematch, review, b.button(ButtonShare, discord.Success, !m.Shared)}
	}

	buttons := []discord.Button{rematch, review}
	if _, offered := m.Harder(); offered {
		buttons = append(buttons, b.button(ButtonHarder, discord.Success, true))
	}
	if _, offered := kind.NewDeal(b.k, m); offered {
		buttons = append(buttons, b.button(ButtonNewDeal, discord.Plain, true))
	}
	return buttons
}
