package discord

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
)

// ErrDownload means that a user's file could not be fetched.
var ErrDownload = errors.New("the attachment could not be fetched")

// Open starts to download an attachment. It goes only to Discord's CDN or the
// API's own host, and follows no redirect.
func (c *Client) Open(ctx context.Context, a Attachment) (io.ReadCloser, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, a.URL, nil)
	if err != nil || !c.trusts(req.URL) {
		return nil, fmt.Errorf("%w: it is not on Discord's CDN", ErrDownload)
	}
	resp, err := c.http.Do(req)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDownload, withoutURL(err))
	}
	if resp.StatusCode != http.StatusOK {
		return nil, errors.Join(fmt.Errorf("%w: %s", ErrDownload, resp.Status), resp.Body.Close())
	}
	return download{resp.Body, int(a.Size)}, nil
}

func (c *Client) trusts(u *url.URL) bool {
	if u.Scheme == "https" && (u.Host == "cdn.discordapp.com" || u.Host == "media.discordapp.net") {
		return true
	}
	api, err := url.Parse(c.APIURL)
	return err == nil && u.Scheme == api.Scheme && u.Host == api.Host
}

// A download tells its size, so that a reader can allocate once.
type download struct {
	io.ReadCloser
	size int
}

func (d download) Len() int { return d.size }

func (d download) Read(p []byte) (int, error) {
	n, err := d.ReadCloser.Read(p)
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("%w: %w", ErrDownload, err)
	}
	return n, err
}
