package dev.sluice.engine;

import dev.sluice.engine.fault.Phrases;
import dev.sluice.engine.lake.Keyspace;
import dev.sluice.engine.receipt.RunKind;
import java.util.List;

/**
 * Writes the command lines that status recommends for one feed. They work from any folder, and every name in them is quoted.
 *
 * @param options the feed file and options that the feed's results were made with; empty if there were none
 * @param stored whether the lake has a feed or a pin under the name
 */
record StatusCommands(String out, String feed, String options, boolean stored) {
    /** A command that reads the feed's settings, such as {@code run} or {@code evolve}. Its arguments must be quoted. */
    LakeStatus.Step step(String purpose, String command) {
        return new LakeStatus.Step(
                purpose, "sluice " + command + " " + feedOptions() + " --out " + Phrases.quoted(out));
    }

    /** Delivers a file, whose address must be quoted. The lake does not know the feed file of a split, so that has a placeholder. */
    LakeStatus.Step deliver(String purpose, RunKind kind, String file) {
        if (kind != RunKind.SPLIT) {
            return step(purpose, "run " + file);
        }
        return stored || !options.isEmpty()
                ? step(purpose, "split " + file)
                : step(purpose + ", with its feed file in place of FEED", "split " + file + " --feed FEED");
    }

    /** A {@code retract} whose option keeps it from withdrawing rows, even if the file has been published since. */
    LakeStatus.Step dismiss(String purpose, String source, String option) {
        return byName(purpose, "retract " + Phrases.quoted(source) + " " + option);
    }

    LakeStatus.Step compact(String purpose) {
        return byName(purpose, "compact");
    }

    /** A command that needs only the feed's name. Like any --feed, its own takes a name with a slash or an extension for a file. */
    private LakeStatus.Step byName(String purpose, String command) {
        String name = looksLikeFile() ? Keyspace.safe(feed) + ".yaml" : feed;
        return new LakeStatus.Step(
                purpose, "sluice " + command + " " + option("--feed", name) + " --out " + Phrases.quoted(out));
    }

    List<LakeStatus.Step> repair() {
        String export = Phrases.quoted(Keyspace.safe(feed) + "-rejects.csv");
        LakeStatus.Step listing = step("Export them", "rejects");
        return List.of(
                new LakeStatus.Step(listing.purpose(), listing.command() + " > " + export),
                step("Correct the values in that file, and publish the rows", "repair " + export));
    }

    private String feedOptions() {
        if (options.isEmpty()) {
            return option(stored && !looksLikeFile() ? "--feed" : "--name", feed);
        }
        return options + " " + option("--name", feed);
    }

    private boolean looksLikeFile() {
        return FeedLoader.isFile(feed);
    }

    /** An equals sign keeps a value that starts with a hyphen from being read as an option. */
    static String option(String name, String value) {
        return name + (value.startsWith("-") ? "=" : " ") + Phrases.quoted(value);
    }
}
