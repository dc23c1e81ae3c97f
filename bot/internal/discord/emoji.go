package discord

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"net/http"
	"time"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// An Emoji belongs to the application, which may use it in any message.
type Emoji struct {
	ID   snowflake.ID
	Name string
}

// String returns how the emoji is written in a message.
func (e Emoji) String() string { return "<:" + e.Name + ":" + e.ID.String() + ">" }

// Emojis lists the application's emojis. It tries once, and returns how long
// Discord wants the route left alone, whether or not it fails.
func (c *Client) Emojis(ctx context.Context, app snowflake.ID) ([]Emoji, time.Duration, error) {
	list, wait, err := emojiRequest[struct{ Items []Emoji }](ctx, c, app, request{method: http.MethodGet})
	return list.Items, wait, err
}

// AddEmoji uploads a PNG as an emoji. It tries once, like [Client.Emojis].
func (c *Client) AddEmoji(ctx context.Context, app snowflake.ID, name string, png []byte) (time.Duration, error) {
	image := "data:image/png;base64," + base64.StdEncoding.EncodeToString(png)
	body, err := json.Marshal(map[string]string{"name": name, "image": image})
	if err != nil {
		return 0, err
	}
	_, wait, err := emojiRequest[Emoji](ctx, c, app,
		request{method: http.MethodPost, contentType: "application/json", body: body})
	return wait, err
}

// emojiRequest makes one try, and returns how long the route is then closed. It leaves
// that wait to its caller, as the rate limits on emojis can last for hours.
func emojiRequest[T any](ctx context.Context, c *Client, app snowflake.ID, r request) (answer T, wait time.Duration, err error) {
	r.path = "/applications/" + app.String() + "/emojis"
	r.asBot = true
	r.once = true
	r.maxWait = time.Nanosecond // 0 would mean the default
	body, err := c.do(ctx, r)

	now := c.Clock.Now()
	if opens := c.limits.opens(&r, now); opens.After(now) {
		wait = opens.Sub(now)
	}
	if err != nil {
		return answer, wait, err
	}

	err = json.Unmarshal(body, &answer)
	return answer, wait, c.redactError(err) // it may quote a value
}
