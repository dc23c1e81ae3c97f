package standin

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestTheGatewayIsOnLoopbackWhateverTheHostHeader(t *testing.T) {
	ctx := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: 5})
	r := httptest.NewRequestWithContext(ctx, http.MethodGet, "http://elsewhere.invalid/", nil)
	if got := gatewayURL(r); got != "ws://127.0.0.1:5/gateway" {
		t.Errorf("got %s", got)
	}
}
