package command

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"math/rand/v2"
	"testing"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/match"
	. "github.com/sente-bot/sente/bot/internal/standin/standintest"
	"github.com/sente-bot/sente/bot/internal/store"
)

func userData(matches int) store.UserData {
	return store.UserData{User: 1, Records: make([]match.Record, 1), Matches: func(yield func(match.Match, error) bool) {
		rng := rand.New(rand.NewPCG(1, 2))
		for i := 0; i < matches && yield(match.Match{ID: match.ID(rng.Int64())}, nil); i++ {
			continue
		}
	}}
}

func unzip(f discord.File) []byte {
	archive := Must(zip.NewReader(bytes.NewReader(f.Data), int64(len(f.Data))))
	var plain bytes.Buffer
	Must(plain.ReadFrom(Must(archive.File[0].Open())))
	return plain.Bytes()
}

func TestAnExportPastTheUploadLimitIsZipped(t *testing.T) {
	plain := Must(packExport(userData(100), 1<<20)).Messages[0][0]
	small := Must(packExport(userData(100), int64(len(plain.Data))-1)).Messages[0][0]
	if plain.Name != "sente-data.json" || small.Name != "sente-data.json.zip" || !bytes.Equal(unzip(small), plain.Data) {
		t.Errorf("%s has %d bytes, for %d in %s", small.Name, len(small.Data), len(plain.Data), plain.Name)
	}
}

func TestAnExportOfNoGamesListsNone(t *testing.T) {
	var got struct{ Matches []json.RawMessage }
	if Must(0, json.Unmarshal(Must(packExport(userData(0), 1<<20)).Messages[0][0].Data, &got)); got.Matches == nil || len(got.Matches) > 0 {
		t.Errorf("got %v", got.Matches)
	}
}

func TestALargeExportComesInParts(t *testing.T) {
	const limit = 4 << 10
	for matches, cut := range map[int]bool{4000: false, 40_000: true} {
		parcel, ids, records := Must(packExport(userData(matches), limit)), map[string]bool{}, 0
		for _, files := range parcel.Messages {
			for _, f := range files {
				var part struct {
					User    string `json:"user_id"`
					Matches []struct{ ID string }
					Records []json.RawMessage
				}
				if Must(0, json.Unmarshal(unzip(f), &part)); len(f.Data) > limit || len(files) > 10 || part.User != "1" {
					t.Errorf("%s, one of %d, has %d bytes", f.Name, len(files), len(f.Data))
				}
				for _, m := range part.Matches {
					ids[m.ID] = true
				}
				records += len(part.Records)
			}
		}
		if n := len(parcel.Messages); n < 2 || n > 6 || parcel.Truncated != cut || len(ids) != parcel.Matches || (len(ids) < matches) != cut || records != 1 {
			t.Errorf("%d messages hold %d of %d matches, and claim %d; cut: %v", n, len(ids), matches, parcel.Matches, parcel.Truncated)
		}
	}
}
