package discord

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/gorilla/websocket"
	"github.com/jonboulle/clockwork"

	"github.com/sente-bot/sente/bot/internal/standin"
)

// echoHeader answers with raw text, in which %s stands for the request's Authorization.
func echoHeader(format string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		conn, _, err := http.NewResponseController(w).Hijack()
		if err != nil {
			return
		}
		defer conn.Close()
		fmt.Fprintf(conn, format, r.Header.Get("Authorization"))
	}
}

func TestTheBotsTokenIsLeftOutOfAnAnswerThatEchoesIt(t *testing.T) {
	const notFound = "HTTP/1.1 404 Not Found\r\n\r\n"
	for name, answer := range map[string]string{
		"in unfamiliar JSON":    notFound + `{"headers":{"Authorization":["%s"]}}`,
		"in a message":          notFound + `{"message":"%s is unknown"}`,
		"in a field's fault":    notFound + `{"errors":{"header":{"_errors":[{"message":"%s"}]}}}`,
		"where the text is cut": notFound + `{"message":"` + strings.Repeat("x", maxDetail-len("Bot TOKEN")) + `%s"}`,
		"in a malformed header": "HTTP/1.1 200 OK\r\n%s\r\n\r\n",
		"in a bad trailer":      "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n%s\r\n\r\n",
	} {
		t.Run(name, func(t *testing.T) {
			proxy := httptest.NewServer(echoHeader(answer))
			defer proxy.Close()
			client := New(Config{Token: standin.Token, APIURL: proxy.URL, Clock: clockwork.NewFakeClock()})
			defer client.Close()

			_, err := client.do(t.Context(), request{method: http.MethodGet, path: applicationPath, asBot: true, once: true})
			got := fmt.Sprint(err)
			if strings.Contains(got, standin.Token) || !strings.Contains(got, "Bot TOKEN") {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestTheBotsTokenIsLeftOutOfTheGatewaysReasonForClosing(t *testing.T) {
	r := newRig(t, standin.Config{})
	closeWithToken := func(w http.ResponseWriter, req *http.Request, _ http.Handler) {
		conn, err := new(websocket.Upgrader).Upgrade(w, req, nil)
		if err != nil {
			return
		}
		defer conn.Close()

		_ = conn.WriteMessage(websocket.TextMessage, []byte(`{"op":10,"d":`+hello+`}`))
		var login struct{ D struct{ Token string } }
		_ = conn.ReadJSON(&login)
		_ = conn.WriteMessage(websocket.CloseMessage, websocket.FormatCloseMessage(4000, "no route for "+login.D.Token))
		_, _ = io.Copy(io.Discard, conn.NetConn()) // hanging up first could lose the frame
	}
	r.server.Inject(func(w http.ResponseWriter, req *http.Request, next http.Handler) {
		if websocket.IsWebSocketUpgrade(req) && !r.logged("no route for") {
			closeWithToken(w, req, next)
			return
		}
		next.ServeHTTP(w, req)
	})

	r.run().awaitSession(1)
	equal(t, "the rest is logged", r.logged("no route for Bot TOKEN"), true)
}
