// Package terminal is a Discord client for the stand-in, in a terminal.
package terminal

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/sente-bot/sente/bot/internal/button"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/try/standin"
)

// remembered is how many messages back a button can still be pressed.
const remembered = 200

// Options say how a terminal looks.
type Options struct {
	Locale string
	Words  *locale.Printer // of that locale, for the frame
	// Interactive turns on colours and a prompt. Without it each line of input
	// is echoed, so that the output reads as a transcript.
	Interactive bool
}

// A Terminal shows a stand-in's one channel, and acts in it.
type Terminal struct {
	options Options
	arrived chan struct{}

	mu     sync.Mutex
	events []standin.Event // not yet shown

	server *standin.Server
	screen screen
	name   string
	shown  []standin.Message // the latest change last
}

// New returns a terminal whose Notify is ready to be a stand-in's OnEvent.
func New(options Options) *Terminal {
	return &Terminal{options: options, arrived: make(chan struct{}, 1), name: "you"}
}

// Colourful reports whether the terminal shows colours, and so can show tiles.
func (t *Terminal) Colourful() bool { return t.options.Interactive && os.Getenv("NO_COLOR") == "" }

// Notify queues an event to be shown.
func (t *Terminal) Notify(e standin.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.events = append(t.events, e)
	select {
	case t.arrived <- struct{}{}:
	default:
	}
}

// Run obeys each line of in until it ends, says quit, or ctx ends. Settle must
// return once the bot has finished with the interaction just sent.
func (t *Terminal) Run(ctx context.Context, server *standin.Server, in io.Reader, out io.Writer, settle func()) error {
	t.server, t.screen = server, screen{p: t.options.Words, out: out, colour: t.Colourful(), names: server.Names, channel: server.ChannelName, columns: func() int { return columnsOf(out) }}
	t.screen.printHelp()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	lines, readErr := readLines(ctx, in)
	for {
		t.drawEvents()
		if t.options.Interactive {
			fmt.Fprintf(out, "\n%s> ", t.name)
		}
		select {
		case <-ctx.Done():
			return nil
		case <-t.arrived: // a clock has run out
			fmt.Fprintln(out)
		case line, open := <-lines:
			if !open {
				return readErr()
			}
			if line == "quit" || line == "exit" {
				return nil
			}
			if !t.options.Interactive {
				fmt.Fprintf(out, "\n%s> %s\n", t.name, line)
			}
			if sent, err := t.handleLine(line); err != nil {
				t.screen.printError(err)
			} else if sent != nil {
				settle()
				sent.Forget()
			}
		}
	}
}

// readLines sends the lines that are not blank. Call failure after the channel closes.
func readLines(ctx context.Context, in io.Reader) (lines <-chan string, failure func() error) {
	send, scanner := make(chan string), bufio.NewScanner(in)
	scanner.Buffer(nil, 32<<20)
	go func() {
		defer close(send)
		for scanner.Scan() {
			if line := strings.TrimSpace(strings.TrimPrefix(scanner.Text(), "\ufeff")); line != "" {
				select {
				case send <- line:
				case <-ctx.Done():
					return
				}
			}
		}
	}()
	return send, scanner.Err
}

func (t *Terminal) actor() standin.Actor {
	a := t.server.Actor(t.name)
	a.Locale, a.Moderator, a.Manager = cmp.Or(t.options.Locale, a.Locale), true, true
	return a
}

// handleLine returns the interaction that a line makes, if it makes one.
func (t *Terminal) handleLine(line string) (*standin.Interaction, error) {
	if line == "help" || line == "?" {
		t.screen.printHelp()
		return nil, nil
	}
	if name, ok := strings.CutPrefix(line, "as "); ok {
		name = strings.ToLower(strings.TrimPrefix(strings.TrimSpace(name), "@"))
		if name == "" || strings.Contains(name, " ") || t.server.Actor(name).User == standin.App {
			return nil, locale.Refuse("try.name")
		}
		t.name = name
		return nil, nil
	}
	if strings.HasPrefix(line, "/") {
		return t.server.Slash(t.actor(), line)
	}
	for _, c := range t.server.Commands(0) {
		for _, name := range []string{c.Name, cmp.Or(c.Names[t.options.Locale], c.Name)} {
			if c.Type == standin.MessageCommand && len(line) >= len(name) && strings.EqualFold(line[:len(name)], name) {
				text := strings.TrimSpace(line[len(name):])
				if path, ok := strings.CutPrefix(text, "file:"); ok {
					return t.server.Menu(t.actor(), c.Name, "", strings.TrimSpace(path))
				}
				return t.server.Menu(t.actor(), c.Name, text)
			}
		}
	}
	return t.press(line)
}

// press takes a number to mean a button of the latest message that has any, and
// a label to mean the latest button that it starts. Somebody who is in a game
// passes over the other tables.
func (t *Terminal) press(line string) (*standin.Interaction, error) {
	a := t.actor()
	number, err := strconv.Atoi(line)
	byNumber := err == nil
	own := func(m standin.Message) bool { return strings.Contains(m.Content, "<@"+a.User.String()+">") }
	seated := slices.ContainsFunc(t.shown, func(m standin.Message) bool { return own(m) && isLiveBoard(m) })
	for _, m := range slices.Backward(t.shown) {
		buttons, others := m.Buttons(), strings.Contains(m.Content, "<@") && !own(m)
		if len(buttons) == 0 || m.OnlyFor != 0 && m.OnlyFor != a.User || seated && others && (byNumber || isLiveBoard(m)) {
			continue
		}
		i := number - 1
		if !byNumber {
			if i = slices.IndexFunc(buttons, func(b standin.Button) bool { return matchesLabel(b.Label, line) }); i < 0 {
				continue
			}
		}
		switch {
		case i < 0 || i >= len(buttons):
			return nil, locale.Refuse("try.numbered", locale.Args{"N": locale.Int(len(buttons))})
		case buttons[i].Disabled:
			return nil, locale.Refuse("try.disabled", locale.Args{"Name": buttons[i].Label})
		}
		a.Channel = m.Channel
		return t.server.Press(a, m, buttons[i].CustomID)
	}
	return nil, locale.Refuse("try.no_button", locale.Args{"Name": line})
}

func isLiveBoard(m standin.Message) bool {
	return slices.ContainsFunc(m.Buttons(), func(b standin.Button) bool {
		id, _ := button.Parse(b.CustomID)
		return id.Action == button.Resign
	})
}

// matchesLabel accepts a whole label or its first word, in any case, with x for ×.
func matchesLabel(label, typed string) bool {
	plain := strings.NewReplacer("×", "x", ":", "", " ", "")
	first, _, _ := strings.Cut(label, " ")
	typed = plain.Replace(typed)
	return strings.EqualFold(plain.Replace(label), typed) || strings.EqualFold(plain.Replace(first), typed)
}

func (t *Terminal) drawEvents() {
	t.mu.Lock()
	events := t.events
	t.events = nil
	select {
	case <-t.arrived:
	default:
	}
	t.mu.Unlock()
	// In the channel's order, so that a new board comes after the one it closed.
	slices.SortStableFunc(events, func(a, b standin.Event) int { return cmp.Compare(a.ID, b.ID) })
	for _, e := range events {
		t.shown = slices.DeleteFunc(t.shown, func(m standin.Message) bool { return m.ID == e.ID })
		if e.Kind == standin.Deleted || e.Loading {
			continue
		}
		t.screen.draw(e)
		t.shown = append(t.shown, e.Message)
		t.shown = t.shown[max(0, len(t.shown)-remembered):]
	}
}
