package discord

import (
	"reflect"
	"runtime"
	"strings"
	"sync"

	"github.com/bwmarrin/discordgo"
)

// discordgo reveals three things only to its logger, which is global: hence
// this package's one piece of global state. The hook depends on the wording of
// the pinned version. Nothing that passes through is ever printed, since those
// messages hold the token.
var logHook struct {
	install sync.Once
	links   sync.Map // by tag
}

func watchLog(l *link) {
	logHook.install.Do(func() { discordgo.Logger = interceptLog })
	logHook.links.Store(tag(l.session.Identify.Shard), l)
}

func unwatchLog(l *link) { logHook.links.Delete(tag(l.session.Identify.Shard)) }

func linkTagged(tag string) (*link, bool) {
	found, _ := logHook.links.Load(tag)
	l, ok := found.(*link)
	return l, ok
}

func interceptLog(_, _ int, format string, args ...any) {
	switch format {
	case "Op: %d, Seq: %d, Type: %s, Data: %s\n\n":
		// Open holds a lock that handling these two would wait on for ever.
		// Ending its goroutine releases the lock and leaks nothing.
		const reconnect, heartbeatAck = 7, 11
		if op := args[0]; (op == reconnect || op == heartbeatAck) && insideOpen() {
			runtime.Goexit()
		}
	case "Identify Packet: \n%#v":
		identify, _ := reflect.ValueOf(args[0]).FieldByName("Data").Interface().(discordgo.Identify)
		if l, ok := linkTagged(tag(identify.Shard)); ok {
			l.identifying()
		}
	case "error reading from gateway %s websocket, %s": // the only sight of a close code
		address, _ := args[0].(string)
		_, fragment, _ := strings.Cut(address, "#")
		tag, _, _ := strings.Cut(fragment, "/")
		if l, ok := linkTagged(tag); ok {
			err, _ := args[1].(error)
			offer(l.lost, err)
		}
	}
}

func insideOpen() bool {
	callers := make([]uintptr, 16)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	for more := true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); strings.HasSuffix(frame.Function, "discordgo.(*Session).Open") {
			return true
		}
	}
	return false
}
