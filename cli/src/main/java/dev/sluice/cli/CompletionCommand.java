package dev.sluice.cli;

import java.util.Locale;
import java.util.regex.Pattern;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
        description = "Print a script that completes commands, options and files in bash and zsh.",
        footer = "  source <(sluice completion)")
final class CompletionCommand extends Subcommand {
    /** Picocli's script offers files only for a Path, and most of ours are text, since they may lie in S3. */
    private static final Pattern NO_FILES = Pattern.compile("(?m)^.*compopt \\+o default\\R");
    /** It also lists an enum's constants in capitals. */
    private static final Pattern CHOICES = Pattern.compile("(?<=_args=\\()[A-Z\" ]+");

    @Override
    Exit execute() {
        String script = AutoComplete.bash("sluice", Main.line(terminal(), Main.COMMANDS));
        script = NO_FILES.matcher(script).replaceAll("");
        script = CHOICES.matcher(script).replaceAll(choices -> choices.group().toLowerCase(Locale.ROOT));
        terminal().out().print(script);
        return Exit.OK;
    }
}
