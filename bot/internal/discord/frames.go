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

const finalFrame = 0x80

// acceptUpgrade returns the answer to a request for a websocket.
func acceptUpgrade(request []byte) ([]byte, error) {
	r, err := http.ReadRequest(bufio.NewReader(bytes.NewReader(request)))
	if err != nil {
		return nil, err
	}
	sum := sha1.Sum([]byte(r.Header.Get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"))
	return []byte("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n" +
		"Sec-WebSocket-Accept: " + base64.StdEncoding.EncodeToString(sum[:]) + "\r\n\r\n"), nil
}

// writeFrame writes a message as one frame, with its length in the long form.
func writeFrame(to *bytes.Buffer, kind int, message []byte) {
	const longLength = 127
	to.Write(binary.BigEndian.AppendUint64(append(to.AvailableBuffer(), finalFrame|byte(kind), longLength), uint64(len(message))))
	to.Write(message)
}

// readFrame unmasks a client's frame. Gorilla writes any message of up to 4 KB
// as one frame, in one call, and discordgo's are all smaller.
func readFrame(frame []byte) (kind int, message []byte) {
	const mediumLength = 126
	rest := frame[2:]
	if frame[1]&0x7f == mediumLength {
		rest = rest[2:]
	}
	mask, message := rest[:4], bytes.Clone(rest[4:])
	for i := range message {
		message[i] ^= mask[i%4]
	}
	return int(frame[0] &^ finalFrame), message
}
