package cli

import (
	"slices"
	"strconv"
	"strings"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/snowflake"
	"github.com/sente-bot/sente/bot/internal/standin"
	"github.com/sente-bot/sente/bot/internal/view"
)

// press presses the button that a line stands for. A number means that button of the
// latest message that has any, and a label means the latest button that it matches.
func (t *terminal) press(line string) (*standin.Interaction, error) {
	a := t.actor()
	number, err := strconv.Atoi(line)
	byNumber := err == nil

	for _, m := range t.pressable(a.User, byNumber) {
		buttons := m.Buttons()
		if byNumber {
			if number < 1 || number > len(buttons) {
				return nil, locale.Refuse("try.numbered", locale.Args{"N": locale.Int(len(buttons))})
			}
			return t.pressButton(a, m, buttons[number-1])
		}
		for _, b := range buttons {
			if matchesLabel(b.Label, line) {
				return t.pressButton(a, m, b)
			}
		}
	}
	return nil, locale.Refuse("try.no_button", locale.Args{"Name": line})
}

// pressable returns the messages whose buttons a user may mean, the latest first.
// Somebody who is in a game never means another game's board, and by a number they
// never mean any message that is about other people, such as a tournament's lobby.
func (t *terminal) pressable(user snowflake.ID, byNumber bool) (messages []standin.Message) {
	mentionsUser := func(m standin.Message) bool { return strings.Contains(m.Content, "<@"+user.String()+">") }
	isPlaying := slices.ContainsFunc(t.shown, func(m standin.Message) bool { return mentionsUser(m) && isLiveBoard(m) })

	for _, m := range slices.Backward(t.shown) {
		visible := m.OnlyFor == 0 || m.OnlyFor == user
		if !visible || len(m.Buttons()) == 0 {
			continue
		}
		aboutOthers := strings.Contains(m.Content, "<@") && !mentionsUser(m) || hasButton(m, view.ButtonLeave)
		notMeant := aboutOthers && (byNumber || isLiveBoard(m))
		if isPlaying && notMeant {
			continue
		}
		messages = append(messages, m)
	}
	return messages
}

func (t *terminal) pressButton(a standin.Actor, m standin.Message, b standin.Button) (*standin.Interaction, error) {
	if b.Disabled {
		return nil, locale.Refuse("try.disabled", locale.Args{"Name": b.Label})
	}
	a.Channel = m.Channel
	return t.server.Press(a, m, b.CustomID)
}

// isLiveBoard knows a game that is still being played by its Resign button.
func isLiveBoard(m standin.Message) bool { return hasButton(m, view.ButtonResign) }

func hasButton(m standin.Message, action view.Action) bool {
	return slices.ContainsFunc(m.Buttons(), func(b standin.Button) bool {
		id, _ := view.ParseButton(b.CustomID)
		return id.Action == action
	})
}

// matchesLabel accepts a whole label or its first word, in any case, with x for ×.
func matchesLabel(label, typed string) bool {
	plain := strings.NewReplacer("×", "x", ":", "", " ", "")
	first, _, _ := strings.Cut(label, " ")
	typed = plain.Replace(typed)
	return strings.EqualFold(plain.Replace(label), typed) || strings.EqualFold(plain.Replace(first), typed)
}
