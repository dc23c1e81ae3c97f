package picture

import (
	"bytes"
	"image/png"
	"os"
	"strings"
	"testing"

	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
)

func TestMain(m *testing.M) { os.Exit(RunWithoutLeaks(m)) }

func TestEveryTileHasItsOwnNameAndPicture(t *testing.T) {
	t.Parallel()
	names, pictures := map[string]bool{}, map[string]bool{}
	for _, tile := range all() {
		name, picture := tile.name(), Must(tile.png())
		if names[strings.ToLower(name)] || pictures[string(picture)] {
			t.Errorf("%s repeats a name or a picture", name)
		}
		names[strings.ToLower(name)], pictures[string(picture)] = true, true
		if longest := "<:" + name + ":18446744073709551615>"; len(longest) > MaxTileText {
			t.Errorf("%s is longer than MaxTileText", longest)
		}
		if named, _ := TileNamed(name); named != tile {
			t.Errorf("%s names %v, want %v", name, named, tile)
		}
		if size := Must(png.DecodeConfig(bytes.NewReader(picture))); size.Width != 128 || size.Height != 128 {
			t.Errorf("%s is %d×%d", name, size.Width, size.Height)
		}
	}
}

func TestNilAndEmptySetsHoldNothing(t *testing.T) {
	for _, set := range []*TileSet{nil, {}} {
		if text, ok := set.Text(Tile{"7", Plain}); ok {
			t.Errorf("got %s", text)
		}
	}
}
