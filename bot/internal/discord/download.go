package discord

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
)

// ErrDownload means that a user's file could not be fetched.
var ErrDownload = errors.New("the attachment could not be fetched")

// Download fetches an attachment. It goes only to Discord's CDN or the
// API's own host, and follows no redirect.
func (c *Client) Download(ctx context.Context, a Attachment) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Timeouts.Request+transferTime(a.Size))
	defer cancel()
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, a.URL, nil)
	if err != nil || !c.mayDownloadFrom(req.URL) {
		return nil, fmt.Errorf("%w: it is not on Discord's CDN", ErrDownload)
	}

	resp, err := c.quick.RoundTrip(req)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDownload, err)
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%w: %s", ErrDownload, resp.Status)
	}

	// ReadFrom grows a buffer that has less than MinRead to spare, which would copy the file.
	data := bytes.NewBuffer(make([]byte, 0, a.Size+bytes.MinRead))
	size, err := data.ReadFrom(io.LimitReader(resp.Body, a.Size+1))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDownload, err)
	}
	if size > a.Size {
		return nil, fmt.Errorf("%w: it is larger than Discord said", ErrDownload)
	}
	return data.Bytes(), nil
}

// mayDownloadFrom allows Discord's CDN, and the API's host, where a proxy or the stand-in serves files.
func (c *Client) mayDownloadFrom(u *url.URL) bool {
	isCDN := u.Host == "cdn.discordapp.com" || u.Host == "media.discordapp.net"
	if isCDN && u.Scheme == "https" {
		return true
	}

	api, err := url.Parse(c.APIURL)
	if err != nil {
		return false
	}
	return u.Scheme == api.Scheme && u.Host == api.Host
}
