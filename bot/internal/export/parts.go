package export

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"runtime"
	"slices"
	"strings"

	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/store"
)

const (
	// messageBytes is well under Discord's 25 MiB, since a message is copied as it is sent.
	messageBytes = 10 << 20
	// maxMessages is the answer, and the five followups that a user install allows.
	maxMessages     = 6
	filesPerMessage = 10
	// collectEvery bounds the garbage of reading matches, which the collector would
	// let grow to four times the size of the parts.
	collectEvery = 2000
)

// A Parcel is an export, ready to send.
type Parcel struct {
	Messages [][]discord.File
	Matches  int  // how many it holds
	Cut      bool // there are more, which no message had room for
}

// Bytes is about how much memory it takes to pack and send so many matches.
func Bytes(matches int64) int64 {
	const plain, zipped = 1 << 10, 80
	return min(matches*plain, messageBytes) + min(matches*zipped, maxMessages*messageBytes)
}

// Pack writes a dossier as one JSON file if that is within the upload limit, or else
// zipped, in as many parts as it takes. Each part is a whole document; those after the
// first have only user_id and matches. Only the zipped form is ever all in memory.
func Pack(d store.Dossier, uploadLimit int64) (parcel Parcel, err error) {
	limit := int(min(uploadLimit, messageBytes))
	perMessage := min(messageBytes/limit, filesPerMessage)
	p, err := newPart(1, summary(d))
	if err != nil {
		return parcel, err
	}
	var files []discord.File
	for m, err := range d.Matches {
		var line []byte
		if err == nil {
			line, err = json.Marshal(exportedMatch(m, d.User))
		}
		if err != nil {
			return parcel, err
		}
		if !p.fits(len(line), limit) {
			if parcel.Cut = p.number == maxMessages*perMessage; parcel.Cut {
				break
			}
			files = append(files, p.close())
			if p, err = newPart(p.number+1, owner{d.User}); err != nil {
				return parcel, err
			}
		}
		p.add(line)
		if parcel.Matches++; parcel.Matches%collectEvery == 0 {
			runtime.GC()
		}
	}
	files = append(files, p.close())
	if len(files) == 1 {
		files[0].Name = fileName + ".zip"
		if p.plainBytes <= limit {
			files[0], err = unzipped(files[0])
		}
	}
	parcel.Messages = slices.Collect(slices.Chunk(files, perMessage))
	return parcel, err
}

const fileName = "sente-data.json"

// A part is a zipped document whose matches are still being written. It writes to
// memory, which cannot fail.
type part struct {
	number     int
	out        bytes.Buffer
	archive    *zip.Writer
	deflate    *flate.Writer
	entry      io.Writer
	separator  string
	plainBytes int // bytes written
	unflushed  int // of those, how many may not have reached out
}

func newPart[Head export | owner](number int, head Head) (*part, error) {
	fields, err := json.MarshalIndent(head, "", " ")
	if err != nil {
		return nil, err
	}
	p, name := &part{number: number}, fileName
	if number > 1 {
		name = partName(number)
	}
	p.archive = zip.NewWriter(&p.out)
	p.archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (_ io.WriteCloser, err error) {
		p.deflate, err = flate.NewWriter(w, flate.DefaultCompression)
		return p.deflate, err
	})
	if p.entry, err = p.archive.Create(name); err != nil {
		return nil, err
	}
	p.write(strings.TrimSuffix(string(fields), "\n}") + ",\n \"matches\": [")
	return p, nil
}

func partName(number int) string { return fmt.Sprintf("sente-data-%d.json", number) }

func (p *part) write(text string) {
	n, _ := io.WriteString(p.entry, text)
	p.plainBytes, p.unflushed = p.plainBytes+n, p.unflushed+n
}

func (p *part) add(match []byte) {
	p.write(p.separator + "\n  " + string(match))
	p.separator = ","
}

// fits assumes that what is pending will not shrink, and flushes it to find out
// only when that would be too much.
func (p *part) fits(size, limit int) bool {
	const framing = 1 << 10 // the document's end, and the archive's
	room := func() bool { return p.out.Len()+p.unflushed+size+framing <= limit }
	if !room() {
		_, _, p.unflushed = p.deflate.Flush(), p.archive.Flush(), 0
	}
	return room()
}

func (p *part) close() discord.File {
	p.write("\n ]\n}\n")
	_ = p.archive.Close()
	return discord.File{Name: partName(p.number) + ".zip", Data: bytes.Clone(p.out.Bytes())} // without the buffer's spare half
}

func unzipped(file discord.File) (discord.File, error) {
	archive, err := zip.NewReader(bytes.NewReader(file.Data), int64(len(file.Data)))
	if err != nil {
		return file, err
	}
	data, err := fs.ReadFile(archive, fileName)
	return discord.File{Name: fileName, Data: data}, err
}
