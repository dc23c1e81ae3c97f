package export

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"testing"

	"github.com/sente-bot/sente/bot/internal/match"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
)

func TestAnExportPastTheUploadLimitIsZipped(t *testing.T) {
	d := store.Dossier{User: 1, Matches: make([]match.Match, 100)}
	plain := Must(File(d, 1<<20))
	small := Must(File(d, int64(len(plain.Data))-1))
	inside := Must(fs.ReadFile(Must(zip.NewReader(bytes.NewReader(small.Data), int64(len(small.Data)))), plain.Name))
	if small.Name != "sente-data.json.zip" || len(small.Data) >= len(plain.Data) || !bytes.Equal(inside, plain.Data) {
		t.Errorf("%s has %d bytes, for %d", small.Name, len(small.Data), len(plain.Data))
	}
}
