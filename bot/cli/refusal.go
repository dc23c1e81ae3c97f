package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sente-bot/sente/bot"
	"github.com/sente-bot/sente/bot/internal/discord"
	"github.com/sente-bot/sente/bot/internal/locale"
	"github.com/sente-bot/sente/bot/internal/store"
	"github.com/sente-bot/sente/bot/internal/view"
	"github.com/sente-bot/sente/games"
)

// A flagError is a mistake on the command line that the catalogues can word. It is worded
// only as it is printed, since a bad flag stops the parser before it has come to --locale.
type flagError struct {
	error
	command string // whose help to point to
}

func (e flagError) Unwrap() error { return e.error }

// refuse is usageError for a subcommand that has --locale.
func refuse(cmd *cobra.Command, id string, args ...locale.Args) error {
	return flagError{locale.Refuse(id, args...), cmd.CommandPath()}
}

// describeError words an error in a language, and reports whether it is the user's mistake.
func describeError(err error, language string) (text string, isMistake bool) {
	p, _ := printerFor(language)
	if question, ok := errors.AsType[*games.Question](err); ok {
		return describeQuestion(p, question), true
	}
	defer func() { text = strings.Join(strings.Fields(text), " ") }() // any other is one line

	text = discord.PlainText(view.InputError(p, err))
	if why, ok := errors.AsType[*locale.Refusal](err); ok {
		text = p.T(why.ID, why.Args...)
		if !strings.HasPrefix(why.ID, "cli.") { // those have no Markdown, and quote what was typed
			text = discord.PlainText(text)
		}
	}
	if flag, ok := errors.AsType[flagError](err); ok {
		text = p.T("cli.see_help", locale.Args{"Problem": text, "Command": flag.command})
	}
	if text != "" {
		return text, true
	}

	_, marked := errors.AsType[badInput](err)
	mistakes := []error{
		bot.ErrConfig, store.ErrBadURL, store.ErrForeign,
		store.ErrNotSQLite, store.ErrBackupExists, store.ErrCopySource, store.ErrCopyTarget,
	}
	return err.Error(), marked || slices.ContainsFunc(mistakes, func(mistake error) bool { return errors.Is(err, mistake) })
}

// describeQuestion shows each reading beside the flag that chooses it.
func describeQuestion(p *locale.Printer, question *games.Question) string {
	width := 0
	for _, r := range question.Readings {
		width = max(width, len(r.As))
	}
	text := p.T("cli.which_reading")
	for _, r := range question.Readings {
		text += fmt.Sprintf("\n  --as %-*s  %s", width, r.As, discord.PlainText(strings.Replace(view.Reading(p, r), "`", "", 2)))
	}
	return text
}

func refuseBoth(cmd *cobra.Command, flag, otherFlag string) error {
	return refuse(cmd, "cli.either_or", locale.Args{"A": "--" + flag, "B": "--" + otherFlag})
}

// refuseFlag turns an error of the flag parser into a refusal.
func refuseFlag(cmd *cobra.Command, err error) error {
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		flag := "--" + unknown.GetSpecifiedName()
		if letters := unknown.GetSpecifiedShortnames(); letters != "" {
			flag = "-" + letters
		}
		return refuse(cmd, "cli.unknown_flag", locale.Args{"Flag": flag})
	}
	if bare, ok := errors.AsType[*pflag.ValueRequiredError](err); ok {
		return refuse(cmd, "cli.needs_value", locale.Args{"Flag": "--" + bare.GetFlag().Name})
	}
	if invalid, ok := errors.AsType[*pflag.InvalidValueError](err); ok {
		return refuseValue(cmd, invalid)
	}
	if malformed, ok := errors.AsType[*pflag.InvalidSyntaxError](err); ok {
		return refuse(cmd, "cli.unknown_flag", locale.Args{"Flag": malformed.GetSpecifiedFlag()})
	}
	return usageError(cmd, err.Error())
}

func refuseValue(cmd *cobra.Command, invalid *pflag.InvalidValueError) error {
	flag := invalid.GetFlag()
	with := locale.Args{"Flag": "--" + flag.Name, "Value": strconv.Quote(invalid.GetValue())}
	switch {
	case errors.Is(invalid, strconv.ErrRange):
		return refuse(cmd, "cli.huge_number", with)
	case flag.Value.Type() == "int":
		return refuse(cmd, "cli.not_number", with)
	case flag.Value.Type() == "bool":
		return refuse(cmd, "cli.not_switch", with)
	default:
		return usageError(cmd, invalid.Error())
	}
}

// localeIn returns the value of the last --locale among the arguments.
func localeIn(args []string) string {
	var language string
	for i, arg := range args {
		if value, ok := strings.CutPrefix(arg, "--locale="); ok {
			language = value
		}
		if i > 0 && args[i-1] == "--locale" {
			language = arg
		}
	}
	return cmp.Or(language, defaultLocale)
}

// A badInput is the user's mistake, and exits with status 2.
type badInput struct{ error }

func (e badInput) Unwrap() error { return e.error }

// usageError is a mistake on the command line, with a pointer to the help.
func usageError(cmd *cobra.Command, problem string) error {
	return badInput{fmt.Errorf("%s (see '%s --help')", problem, cmd.CommandPath())}
}

func noArgs(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return refuse(cmd, "cli.unexpected_argument", locale.Args{"Argument": strconv.Quote(args[0])})
	}
	return nil
}
