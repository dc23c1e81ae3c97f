package discord

import (
	"bufio"
	"bytes"
	"crypto/sha1"
	"encoding/base64"
	"encoding/binary"
	"net/http"
)

// This is the server's side of RFC 6455, for as much of it as it takes to talk
// to discordgo in memory.

// A frame starts with two bytes: a flag and its kind, and then a flag and its length.
const (
	finalFrame   = 0x80 // in the first byte
	lengthBits   = 0x7f // of the second
	mediumLength = 126  // in place of a length: it is in the next two bytes
	longLength   = 127  // it is in the next eight
)

// upgradeGUID is what RFC 6455 has a server hash with the client's key.
const upgradeGUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"

// acceptUpgrade returns the answer to a request for a websocket.
func acceptUpgrade(request []byte) ([]byte, error) {
	r, err := http.ReadRequest(bufio.NewReader(bytes.NewReader(request)))
	if err != nil {
		return nil, err
	}
	sum := sha1.Sum([]byte(r.Header.Get("Sec-WebSocket-Key") + upgradeGUID))
	return []byte("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
		"Sec-WebSocket-Accept: " + base64.StdEncoding.EncodeToString(sum[:]) + "\r\n\r\n"), nil
}

// writeFrame writes a message as one frame, with its length in the long form.
func writeFrame(to *bytes.Buffer, kind int, message []byte) {
	header := append(to.AvailableBuffer(), finalFrame|byte(kind), longLength)
	header = binary.BigEndian.AppendUint64(header, uint64(len(message)))
	to.Write(header)
	to.Write(message)
}

// readFrame unmasks a client's frame. Gorilla writes any message of up to 4 KB
// as one frame, in one call, and discordgo's are all smaller.
func readFrame(frame []byte) (kind int, message []byte) {
	kind = int(frame[0] &^ finalFrame)
	rest := frame[2:]
	if frame[1]&lengthBits == mediumLength {
		rest = rest[2:]
	}

	mask := rest[:4]
	message = bytes.Clone(rest[4:])
	for i := range message {
		message[i] ^= mask[i%4]
	}
	return kind, message
}
