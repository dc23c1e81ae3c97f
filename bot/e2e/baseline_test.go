package e2e

import (
	"fmt"
	"log"
	"net/http"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/standin"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

// runBaseline is a bare discordgo bot that answers every press with a constant
// message. The load benchmark runs this test binary again to get it.
func runBaseline(size string) {
	api := Must(url.Parse(os.Getenv("DISCORD_API_URL")))
	discordgo.APIVersion = "10"
	s := Must(discordgo.New("Bot " + standin.Token))
	s.Client.Transport = redirect{api.Host, &http.Transport{MaxIdleConnsPerHost: 256}}
	board := constantMessage(Must(strconv.Atoi(size)))
	s.AddHandler(func(s *discordgo.Session, in *discordgo.InteractionCreate) {
		response := &discordgo.InteractionResponse{Type: discordgo.InteractionResponseChannelMessageWithSource, Data: board}
		if in.Type == discordgo.InteractionMessageComponent {
			response.Type = discordgo.InteractionResponseUpdateMessage
		}
		if err := s.InteractionRespond(in.Interaction, response); err != nil {
			log.Print(err)
		}
	})
	Must(0, s.Open())
	type object = map[string]any
	Must(s.Request(http.MethodPut, discordgo.EndpointApplicationGlobalCommands(standin.App.String()), []object{{
		"type": 1, "name": "play", "description": "-", "options": []object{{
			"type": 1, "name": "ends", "description": "-", "options": []object{{"type": 4, "name": "length", "description": "-"}},
		}},
	}}))
	select {}
}

// constantMessage is one word and one button, or else a board of so many bytes.
// Discord sends a message back with each press on it, so its size matters.
func constantMessage(size int) *discordgo.InteractionResponseData {
	message, rows := &discordgo.InteractionResponseData{Content: "board"}, []int{1}
	if size > 0 {
		message.Content, rows = strings.Repeat("x", size), []int{2, 3}
	}
	for i, length := range rows {
		var row discordgo.ActionsRow
		for j := range length {
			row.Components = append(row.Components, discordgo.Button{Label: "Left: 7", CustomID: fmt.Sprintf("move:1y2p0ij32e8e7:%d:%d", i, j)})
		}
		message.Components = append(message.Components, row)
	}
	return message
}

type redirect struct {
	host string
	next http.RoundTripper
}

func (r redirect) RoundTrip(req *http.Request) (*http.Response, error) {
	req.URL.Scheme, req.URL.Host, req.URL.Path = "http", r.host, strings.Replace(req.URL.Path, "/v9/", "/v10/", 1)
	return r.next.RoundTrip(req)
}
