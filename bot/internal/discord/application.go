package discord

import (
	"context"
	"fmt"

	"github.com/bwmarrin/discordgo"

	"github.com/sente-bot/sente/bot/internal/snowflake"
)

// The ways in which an application is installed.
const (
	guildInstall = 0
	userInstall  = 1
)

const (
	applicationPath = "/applications/@me"
	authorizeURL    = "https://discord.com/oauth2/authorize?client_id=%s"
)

// An Application is the bot's settings in the developer portal.
type Application struct {
	ID   snowflake.ID
	Name string
	// Endpoint, if set, is where Discord sends interactions in place of the gateway.
	Endpoint string           `json:"interactions_endpoint_url"`
	Installs map[int]struct{} `json:"integration_types_config"`
	// PrivacyPolicy is the address of the operator's policy, if the portal has one.
	PrivacyPolicy string `json:"privacy_policy_url"`
}

// Application fetches the settings, without waiting out an outage. A rejected token is [ErrBadToken].
func (c *Client) Application(ctx context.Context) (Application, error) {
	app, err := get[Application](ctx, c, applicationPath)
	if IsUnauthorized(err) {
		err = ErrBadToken
	}
	return app, err
}

// AwaitApplication fetches the settings, and tries again after any temporary failure.
func (c *Client) AwaitApplication(ctx context.Context) (app Application, err error) {
	err = c.retryUntilAnswered(ctx, "asking Discord for the application's settings", func() error {
		app, err = get[Application](ctx, c, applicationPath)
		return err
	})
	return app, err
}

// UserInstalls reports whether people may add the application to their own account.
func (a Application) UserInstalls() bool {
	_, on := a.Installs[userInstall]
	return on
}

// GuildInstalls reports whether it may be added to a server, as it may unless
// the settings say otherwise.
func (a Application) GuildInstalls() bool {
	_, on := a.Installs[guildInstall]
	return on || !a.UserInstalls()
}

// ServerLink returns the link that adds the bot to a server. The permissions are for what
// the bot posts and edits when no interaction is at hand, such as a tournament's boards.
func (a Application) ServerLink() string {
	const permissions int64 = discordgo.PermissionViewChannel |
		discordgo.PermissionSendMessages |
		discordgo.PermissionEmbedLinks |
		discordgo.PermissionAttachFiles |
		discordgo.PermissionSendMessagesInThreads
	return fmt.Sprintf(authorizeURL+"&scope=bot+applications.commands&permissions=%d", a.ID, permissions)
}

// UserLink returns the link that adds the application to a person's account.
func (a Application) UserLink() string {
	return fmt.Sprintf(authorizeURL+"&integration_type=%d&scope=applications.commands", a.ID, userInstall)
}
