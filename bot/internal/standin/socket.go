package standin

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/gorilla/websocket"
)

// A Socket is one gateway connection.
type Socket struct {
	conn      *websocket.Conn
	resumeURL string
	resuming  bool // the bot dialled resumeURL, and not the first address

	mu    sync.Mutex
	muted bool
}

// gatewayURL names the listener that took a request. Its Host header may name
// the real Discord.
func gatewayURL(r *http.Request) string {
	scheme := "ws"
	if r.TLS != nil {
		scheme = "wss"
	}
	return fmt.Sprintf("%s://%s/gateway", scheme, r.Context().Value(http.LocalAddrContextKey))
}

// Upgrade turns a request into a socket. It sends no Hello: that is up to the caller.
func Upgrade(w http.ResponseWriter, r *http.Request) (*Socket, error) {
	conn, err := new(websocket.Upgrader).Upgrade(w, r, nil)
	if err != nil {
		return nil, err
	}
	return &Socket{
		conn:      conn,
		resumeURL: gatewayURL(r) + "/resume",
		resuming:  strings.HasPrefix(r.URL.Path, "/gateway/resume"),
	}, nil
}

// Send sends an opcode with its data in JSON. A dead socket shows in Receive.
func (sock *Socket) Send(op int, data string) {
	sock.write(object{"op": op, "d": json.RawMessage(data)})
}

func (sock *Socket) write(frame object) {
	sock.mu.Lock()
	defer sock.mu.Unlock()
	if !sock.muted {
		_ = sock.conn.WriteJSON(frame)
	}
}

// Mute leaves the connection open, and loses all that is sent on it from now on.
func (sock *Socket) Mute() {
	sock.mu.Lock()
	defer sock.mu.Unlock()
	sock.muted = true
}

// Receive returns the next frame from the bot.
func (sock *Socket) Receive() (op int, data json.RawMessage, err error) {
	var frame struct {
		Op int
		D  json.RawMessage
	}
	err = sock.conn.ReadJSON(&frame)
	return frame.Op, frame.D, err
}

// CloseWith ends the connection with a close code.
func (sock *Socket) CloseWith(code int) {
	_ = sock.conn.WriteControl(websocket.CloseMessage, websocket.FormatCloseMessage(code, ""), time.Now().Add(time.Second))
}

// Drop cuts the connection without a word.
func (sock *Socket) Drop() { _ = sock.conn.Close() }
