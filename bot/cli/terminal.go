package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/standin"
)

// remembered is how many messages back a button can still be pressed.
const remembered = 200

// terminalOptions say how a terminal looks.
type terminalOptions struct {
	Locale string
	Words  *locale.Printer // of that locale, for the frame
	// Interactive turns on colours and a prompt. Without it each line of input
	// is echoed, so that the output reads as a transcript.
	Interactive bool
}

// A terminal shows a stand-in's one channel, and acts in it.
type terminal struct {
	options terminalOptions
	arrived chan struct{} // signals that there are events to show

	mu     sync.Mutex
	events []standin.Event // not yet shown

	server *standin.Server
	screen screen
	name   string            // of the user who is typing
	shown  []standin.Message // the latest change last
}

// newTerminal returns a terminal whose Notify is ready to be a stand-in's OnEvent.
func newTerminal(options terminalOptions) *terminal {
	return &terminal{options: options, arrived: make(chan struct{}, 1), name: "you"}
}

// Colourful reports whether the terminal shows colours, and so can show tiles.
func (t *terminal) Colourful() bool { return t.options.Interactive && os.Getenv("NO_COLOR") == "" }

// Notify queues an event to be shown.
func (t *terminal) Notify(e standin.Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.events = append(t.events, e)
	select {
	case t.arrived <- struct{}{}:
	default:
	}
}

// Run acts on each line of in, until that ends or says quit, or ctx ends. The function
// settle must return once the bot has finished with the interaction just sent.
func (t *terminal) Run(ctx context.Context, server *standin.Server, in io.Reader, out io.Writer, settle func()) error {
	t.server = server
	t.screen = screen{
		p:       t.options.Words,
		out:     out,
		colour:  t.Colourful(),
		names:   server.Names,
		channel: server.ChannelName,
		columns: func() int { return columnsOf(out) },
	}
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
		case <-t.arrived: // the bot spoke unasked, as when a clock runs out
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

			sent, err := t.handleLine(line)
			if err != nil {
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
	const byteOrderMark = "\ufeff"
	send := make(chan string)
	scanner := bufio.NewScanner(in)
	scanner.Buffer(nil, 32<<20)

	go func() {
		defer close(send)
		for scanner.Scan() {
			line := strings.TrimSpace(strings.TrimPrefix(scanner.Text(), byteOrderMark))
			if line == "" {
				continue
			}
			select {
			case send <- line:
			case <-ctx.Done():
				return
			}
		}
	}()
	return send, scanner.Err
}

// actor returns the user who is typing, with the rights to try every command.
func (t *terminal) actor() standin.Actor {
	a := t.server.Actor(t.name)
	a.Locale = cmp.Or(t.options.Locale, a.Locale)
	a.Moderator = true
	a.Manager = true
	return a
}

// handleLine acts on a line, and returns the interaction that it sent, if any.
func (t *terminal) handleLine(line string) (*standin.Interaction, error) {
	if line == "help" || line == "?" {
		t.screen.printHelp()
		return nil, nil
	}
	if name, ok := strings.CutPrefix(line, "as "); ok {
		return nil, t.switchUser(name)
	}
	if strings.HasPrefix(line, "/") {
		return t.server.Slash(t.actor(), line)
	}
	if command, text, ok := t.cutMessageCommand(line); ok {
		if path, isFile := strings.CutPrefix(text, "file:"); isFile {
			return t.server.Menu(t.actor(), command, "", strings.TrimSpace(path))
		}
		return t.server.Menu(t.actor(), command, text)
	}
	return t.press(line)
}

func (t *terminal) switchUser(typed string) error {
	name := strings.ToLower(strings.TrimPrefix(strings.TrimSpace(typed), "@"))
	if name == "" || strings.Contains(name, " ") || t.server.Actor(name).User == standin.App {
		return locale.Refuse("try.name")
	}
	t.name = name
	return nil
}

// cutMessageCommand finds the message command whose name starts a line, in English or
// the terminal's language, and returns the rest of the line as the text to use it on.
func (t *terminal) cutMessageCommand(line string) (command, text string, ok bool) {
	for _, c := range t.server.Commands(0) {
		if c.Type != standin.MessageCommand {
			continue
		}
		translated := cmp.Or(c.Names[t.options.Locale], c.Name)
		for _, name := range []string{c.Name, translated} {
			if len(line) >= len(name) && strings.EqualFold(line[:len(name)], name) {
				return c.Name, strings.TrimSpace(line[len(name):]), true
			}
		}
	}
	return "", "", false
}

// drawEvents draws the messages that have come or changed since it last did.
func (t *terminal) drawEvents() {
	events := t.takeEvents()
	// In the channel's order, so that a new board comes after the one it closed.
	slices.SortStableFunc(events, func(a, b standin.Event) int { return cmp.Compare(a.ID, b.ID) })

	for _, e := range events {
		t.shown = slices.DeleteFunc(t.shown, func(m standin.Message) bool { return m.ID == e.ID })
		if e.Kind == standin.Deleted || e.Loading {
			continue
		}

		t.screen.draw(e)
		t.shown = append(t.shown, e.Message)
		if len(t.shown) > remembered {
			t.shown = t.shown[1:]
		}
	}
}

// takeEvents empties the queue of events, and clears the signal that there are any.
func (t *terminal) takeEvents() []standin.Event {
	t.mu.Lock()
	defer t.mu.Unlock()
	select {
	case <-t.arrived:
	default:
	}

	events := t.events
	t.events = nil
	return events
}
