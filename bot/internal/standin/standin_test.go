package standin

import (
	"encoding/json"
	"strings"
	"testing"
)

// The end-to-end tests are only as strict as these checks, so each is shown to bite.
func TestMessagesThatDiscordWouldRefuse(t *testing.T) {
	button := func(id, label string) string {
		return `{"type":2,"style":1,"custom_id":"` + id + `","label":"` + label + `"}`
	}
	row := func(ids ...string) string {
		for i, id := range ids {
			ids[i] = button(id, "x")
		}
		return `{"type":1,"components":[` + strings.Join(ids, ",") + `]}`
	}
	rows := func(all ...string) string { return `{"components":[` + strings.Join(all, ",") + `]}` }
	for body, ok := range map[string]bool{
		`{"content":"` + strings.Repeat("あ", 2000) + `"}`: true,
		`{"content":"` + strings.Repeat("a", 2001) + `"}`: false,
		`{"content":" "}`:                                                              false,
		`{"content":"a","contnet":1}`:                                                  false,
		`{"content":"a","flags":2}`:                                                    false,
		`{"content":"a","attachments":[{"id":"0","filename":"a"}]}`:                    false,
		`{"content":"a","allowed_mentions":{"parse":["users"],"users":["1"]}}`:         false,
		rows(row("1", "2", "3", "4", "5")):                                             true,
		rows(row("1", "2", "3", "4", "5", "6")):                                        false,
		rows(row("1"), row("2"), row("3"), row("4"), row("5"), row("6")):               false,
		rows(row("1"), row("1")):                                                       false,
		rows(row(strings.Repeat("1", 101))):                                            false,
		rows(`{"type":1,"components":[` + button("1", strings.Repeat("x", 81)) + `]}`): false,
	} {
		if _, err := apply(&Message{}, Body{JSON: []byte(body)}); (err == nil) != ok {
			t.Errorf("%.80s: got %v", body, err)
		}
	}
}

func TestCommandsThatDiscordWouldRefuse(t *testing.T) {
	long := strings.Repeat("あ", 101)
	for list, ok := range map[string]bool{
		`{"name":"a","description":"d","description_localizations":{"ja":"あ"}}`:                                                      true,
		`{"name":"a","description":"d","description_localizations":{"ja":"` + long + `"}}`:                                           false,
		`{"name":"a","description":"d","description_localizations":{"jp":"あ"}}`:                                                      false,
		`{"type":3,"name":"A b","name_localizations":{"ja":"` + long[:99] + `"}}`:                                                    false,
		`{"name":"A","description":"d"}`:                                                                                             false,
		`{"name":"a"}`:                                                                                                               false,
		`{"name":"a","description":"d"},{"name":"a","description":"d"}`:                                                              false,
		`{"name":"a","description":"d","options":[{"type":1,"name":"b","description":"d"},{"type":3,"name":"c","description":"d"}]}`: false,
	} {
		var commands []Command
		if err := json.Unmarshal([]byte("["+list+"]"), &commands); err != nil {
			t.Fatal(err)
		}
		if err := checkCommands(commands); (err == nil) != ok {
			t.Errorf("%.80s: got %v", list, err)
		}
	}
}

func TestWhoIsPingedByDefault(t *testing.T) {
	const content = "<@1> <@&2> @everyone"
	if reply, post := pings(content, nil, false), pings(content, nil, true); len(reply) != 1 || len(post) != 3 {
		t.Errorf("a reply pings %v, and a post %v", reply, post)
	}
}
