package bot

import (
	"errors"
	"testing"
)

func TestAMalformedMetricsAddressIsABadSetting(t *testing.T) {
	for address, wantBad := range map[string]bool{
		"": false, ":9090": false, "127.0.0.1:0": false, "[::1]:9090": false,
		"9090": true, "nope": true, "127.0.0.1:99999": true, "http://localhost:9090": true,
	} {
		_, err := Config{Token: "token", MetricsAddr: address}.WithDefaults().Check()
		if errors.Is(err, ErrConfig) != wantBad {
			t.Errorf("%q: got %v", address, err)
		}
	}
}
