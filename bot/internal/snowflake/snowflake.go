// Package snowflake holds Discord's ID type, so that the parts which store IDs
// need not import package discord.
package snowflake

import "strconv"

// An ID names a user, server, channel or message. Later ones are larger, and
// zero stands for none. In JSON it is a string.
type ID int64

func (id ID) String() string { return strconv.FormatInt(int64(id), 10) }

// MarshalText implements [encoding.TextMarshaler].
func (id ID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (id *ID) UnmarshalText(text []byte) error {
	n, err := strconv.ParseUint(string(text), 10, 63)
	*id = ID(n)
	return err
}

// Shard returns which of count shards serves the server with this ID.
// Direct messages have no server, and so fall to shard 0.
func (id ID) Shard(count int) int {
	timestamp := int64(id >> 22)
	return int(timestamp % int64(count))
}
