package command

import (
	"archive/zip"
	"bufio"
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"iter"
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
	// collectEvery is how many matches are packed between garbage collections. Left to
	// itself, the collector would let garbage grow to four times the size of the parts.
	collectEvery = 2000
)

// An exportParcel is an export, ready to send.
type exportParcel struct {
	Messages  [][]discord.File
	Matches   int  // how many it holds
	Truncated bool // there are more, which no message had room for
}

// exportBytes is about how much memory it takes to pack and send so many matches.
func exportBytes(matches int64) int64 {
	const plain, zipped = 1 << 10, 80 // bytes for each match
	return min(matches*plain, messageBytes) + min(matches*zipped, maxMessages*messageBytes)
}

// packExport writes a user's data as one JSON file if that is within the upload limit, or else
// zipped, in as many parts as it takes. Each part is a whole document; those after the
// first have only user_id and matches. Only the zipped form is ever all in memory.
func packExport(d store.UserData, uploadLimit int64) (exportParcel, error) {
	fileLimit := int(min(uploadLimit, messageBytes))
	perMessage := min(messageBytes/fileLimit, filesPerMessage)
	maxParts := maxMessages * perMessage

	current, err := newPart(1, summary(d))
	if err != nil {
		return exportParcel{}, err
	}
	var parcel exportParcel
	var files []discord.File
	for line, err := range matchLines(d) {
		if err != nil {
			return exportParcel{}, err
		}

		if !current.fits(len(line), fileLimit) {
			if current.number == maxParts {
				parcel.Truncated = true
				break
			}
			files = append(files, current.close())
			current, err = newPart(current.number+1, owner{d.User})
			if err != nil {
				return exportParcel{}, err
			}
		}

		current.add(line)
		parcel.Matches++
		if parcel.Matches%collectEvery == 0 {
			runtime.GC()
		}
	}
	files = append(files, current.close())

	if len(files) == 1 { // a lone part has no number, and is zipped only if it must be
		files[0].Name = fileName + ".zip"
		if current.plainBytes <= fileLimit {
			files[0], err = unzipped(files[0])
			if err != nil {
				return exportParcel{}, err
			}
		}
	}
	parcel.Messages = slices.Collect(slices.Chunk(files, perMessage))
	return parcel, nil
}

const (
	fileName = "sente-data.json"
	// documentEnd closes what [openingOf] opens.
	documentEnd = "\n ]\n}\n"
)

// A part is a zipped document whose matches are still being written. It writes to
// memory, which cannot fail.
type part struct {
	number     int
	out        bytes.Buffer
	archive    *zip.Writer
	deflate    *flate.Writer // the archive's compressor, kept so that it can be flushed
	entry      io.Writer     // the document in the archive
	separator  string        // goes before the next match
	plainBytes int           // written so far, before compression
	unflushed  int           // of those, how many may not have reached out
}

// newPart starts a document with the fields of head, and opens its list of matches.
func newPart[Head export | owner](number int, head Head) (*part, error) {
	opening, err := openingOf(head)
	if err != nil {
		return nil, err
	}
	name := fileName
	if number > 1 {
		name = partName(number)
	}

	p := &part{number: number}
	p.archive = zip.NewWriter(&p.out)
	p.archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (_ io.WriteCloser, err error) {
		p.deflate, err = flate.NewWriter(w, flate.DefaultCompression)
		return p.deflate, err
	})
	p.entry, err = p.archive.Create(name)
	if err != nil {
		return nil, err
	}
	p.write(opening)
	return p, nil
}

// openingOf returns a document as far as its first match.
func openingOf[Head export | owner](head Head) (string, error) {
	fields, err := json.MarshalIndent(head, "", " ")
	return strings.TrimSuffix(string(fields), "\n}") + ",\n \"matches\": [", err
}

// matchLines yields each of a user's matches as a line of JSON.
func matchLines(d store.UserData) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		for m, readErr := range d.Matches {
			line, err := json.Marshal(exportedMatch(m, d.User))
			if !yield(line, cmp.Or(readErr, err)) {
				return
			}
		}
	}
}

// WriteExport writes a user's data as one document, however large.
func WriteExport(w io.Writer, d store.UserData) error {
	opening, err := openingOf(summary(d))
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // which keeps its first error for Flush
	fmt.Fprint(out, opening)
	separator := ""
	for line, err := range matchLines(d) {
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\n  %s", separator, line)
		separator = ","
	}
	fmt.Fprint(out, documentEnd)
	return out.Flush()
}

func partName(number int) string { return fmt.Sprintf("sente-data-%d.json", number) }

func (p *part) write(text string) {
	n, _ := io.WriteString(p.entry, text)
	p.plainBytes += n
	p.unflushed += n
}

func (p *part) add(match []byte) {
	p.write(p.separator + "\n  " + string(match))
	p.separator = ","
}

// fits reports whether so many more bytes keep the zipped part within a limit. It counts
// unflushed bytes at their full size, and flushes them only if that would be too much.
func (p *part) fits(size, limit int) bool {
	const framing = 1 << 10 // the document's end, and the archive's
	if p.out.Len()+p.unflushed+size+framing <= limit {
		return true
	}

	_ = p.deflate.Flush()
	_ = p.archive.Flush()
	p.unflushed = 0
	return p.out.Len()+size+framing <= limit
}

func (p *part) close() discord.File {
	p.write(documentEnd)
	_ = p.archive.Close()

	data := bytes.Clone(p.out.Bytes()) // frees the buffer's spare capacity, which can be half of it
	return discord.File{Name: partName(p.number) + ".zip", Data: data}
}

func unzipped(file discord.File) (discord.File, error) {
	archive, err := zip.NewReader(bytes.NewReader(file.Data), int64(len(file.Data)))
	if err != nil {
		return file, err
	}
	data, err := fs.ReadFile(archive, fileName)
	return discord.File{Name: fileName, Data: data}, err
}
