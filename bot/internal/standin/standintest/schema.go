package standintest

import (
	"bytes"
	"io"
	"net/http"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/sente-bot/sente/bot/internal/standin"
)

// schemas compiles, once, the body of each route that has one. It is empty
// without DISCORD_OPENAPI.
var schemas = sync.OnceValue(func() map[string]*jsonschema.Schema {
	path := os.Getenv("DISCORD_OPENAPI")
	if path == "" {
		return nil
	}
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	if err := compiler.AddResource("discord.json",
		Must(jsonschema.UnmarshalJSON(bytes.NewReader(Must(os.ReadFile(path)))))); err != nil {
		panic(err)
	}
	compiled := map[string]*jsonschema.Schema{}
	for _, route := range []string{
		"POST /interactions/{interaction_id}/{interaction_token}/callback",
		"POST /webhooks/{webhook_id}/{webhook_token}",
		"PATCH /webhooks/{webhook_id}/{webhook_token}/messages/@original",
		"POST /channels/{channel_id}/messages",
		"PATCH /channels/{channel_id}/messages/{message_id}",
		"POST /applications/{application_id}/emojis",
		"PUT /applications/{application_id}/commands",
		"PUT /applications/{application_id}/guilds/{guild_id}/commands",
	} {
		method, path, _ := strings.Cut(route, " ")
		compiled[method+" /api/v10"+path] = compiler.MustCompile("discord.json#/paths/" + strings.ReplaceAll(path, "/", "~1") +
			"/" + strings.ToLower(method) + "/requestBody/content/application~1json/schema")
	}
	return compiled
})

// The schema wants an integer here, where Discord's documentation says string.
var quotedPermissions = regexp.MustCompile(`("default_member_permissions":)"(\d+)"`)

func validating(t *testing.T, next http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("/", next)
	for route, schema := range schemas() {
		mux.HandleFunc(route, func(w http.ResponseWriter, r *http.Request) {
			raw, err := io.ReadAll(r.Body)
			if err != nil {
				return
			}
			r.Body = io.NopCloser(bytes.NewReader(raw))
			if body, err := standin.ParseBody(r.Header.Get("Content-Type"), raw); err == nil {
				document, err := jsonschema.UnmarshalJSON(
					bytes.NewReader(quotedPermissions.ReplaceAll(body.JSON, []byte("$1$2"))))
				if err == nil {
					err = schema.Validate(document)
				}
				if err != nil {
					t.Errorf("%s does not fit Discord's schema: %v", route, err)
				}
			}
			next.ServeHTTP(w, r)
		})
	}
	return mux
}
