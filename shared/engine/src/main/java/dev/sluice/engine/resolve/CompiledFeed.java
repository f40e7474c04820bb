package dev.sluice.engine.resolve;

import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.convert.Decision;
import dev.sluice.core.convert.TableConverter;
import dev.sluice.core.convert.TwoDigitYears;
import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.FeedMerger;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.Mask;
import dev.sluice.core.format.CompiledFormat;
import dev.sluice.core.input.Member;
import dev.sluice.core.input.Members;
import dev.sluice.core.input.Source;
import dev.sluice.core.piece.PieceReader;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.MaskKey;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.Origin;
import dev.sluice.core.plan.TableDraft;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.schema.Field;
import dev.sluice.core.store.Folder;
import dev.sluice.core.tree.JsonYaml;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.digest.ContentEvidence;
import dev.sluice.engine.digest.KeyCoverage;
import dev.sluice.engine.fault.DetailLog;
import dev.sluice.engine.lake.Dataset;
import dev.sluice.formats.InputFormats;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * A complete feed, ready to read files. It is immutable, so runs and threads share it.
 *
 * @param files the content of each file that the settings name, by its path; empty if the file was missing
 */
public record CompiledFeed(
        Feed feed,
        CompiledFormat format,
        List<TableConverter> converters,
        Dataset dataset,
        Map<String, Optional<byte[]>> files) {
    /** A prefix that keeps the captured parts of a key apart from a reader's own constants. */
    private static final String CAPTURED = "key:";

    /** Compiles a complete feed with the standard formats, and without a detailed log. */
    public static CompiledFeed of(Feed feed) throws IOException {
        return of(feed, InputFormats.standard(DetailLog.OFF));
    }

    /** Compiles a feed in which nothing is left to infer. */
    public static CompiledFeed of(Feed feed, InputFormats formats) throws IOException {
        Map<String, Optional<byte[]>> files = new ConcurrentHashMap<>();
        CompiledFormat format = formats.compile(
                new Feed(feed.name(), feed.tree(), feed.spec(), feed.folder().observedBy(files::put)));
        List<TableConverter> converters = new ArrayList<>();
        List<Dataset.Table> tables = new ArrayList<>();
        boolean keyed = feed.spec().listedColumns().anyMatch(column -> column.mask() == Mask.HASH);
        MaskKey key = keyed ? MaskSecrets.key() : null;
        for (TableDraft draft : format.tables()) {
            TablePlan plan = plan(feed.spec(), draft);
            if (key != null) {
                plan = plan.withColumns(column -> column.with(key));
            }
            converters.add(new TableConverter(plan));
            tables.add(new Dataset.Table(
                    plan.name(),
                    plan.fields(),
                    plan.errorFields(),
                    plan.maxRejects(),
                    aliasesIn(plan, feed.spec()),
                    plan.droppedSources(feed.spec()),
                    plan.masks(),
                    Dataset.Link.of(draft)));
        }
        if (feed.spec().hasKey()) {
            TableKeys.of(
                    feed.spec(), converters.stream().map(TableConverter::plan).toList());
        }
        String settings =
                Hashes.of(JsonYaml.json(FeedMerger.unmarked(feed.resultSettings())), JsonYaml.json(hashes(files)));
        Dataset dataset = new Dataset(
                feed.name(),
                key == null ? settings : Hashes.of(settings, key.id()),
                feed.spec().outputOrDefault(),
                List.copyOf(tables),
                feed.spec().routing().partitions());
        return new CompiledFeed(feed, format, List.copyOf(converters), dataset, Map.copyOf(files));
    }

    private static Map<String, List<String>> aliasesIn(TablePlan table, FeedSpec feed) {
        Map<String, List<String>> aliases = new HashMap<>();
        table.listedColumns(feed).stream()
                .filter(column -> !column.drop() && !column.from().isEmpty())
                .forEach(column -> aliases.put(Names.styled(feed, column.outputName()), column.from()));
        aliases.keySet()
                .retainAll(table.columns().stream().map(ColumnPlan::name).collect(Collectors.toSet()));
        return aliases;
    }

    /**
     * Query engines refuse a partition that is also a column, so partitions are checked for clashes and then left out.
     */
    private static TablePlan plan(FeedSpec feed, TableDraft draft) {
        List<ColumnPlan> captured = new ArrayList<>();
        for (Field field : feed.routing().captured()) {
            captured.add(ColumnPlan.own(field.name(), field.type(), new Origin.Constant(CAPTURED + field.name())));
        }
        TablePlan whole = TablePlan.of(feed, draft, captured);
        return captured.removeIf(column -> feed.routing().partitionBy().contains(column.name()))
                ? TablePlan.of(feed, draft, captured)
                : whole;
    }

    private static Map<String, String> hashes(Map<String, Optional<byte[]>> files) {
        Map<String, String> hashes = new TreeMap<>();
        files.forEach(
                (path, content) -> hashes.put(path, content.map(Hashes::of).orElse("")));
        return hashes;
    }

    /** A hash of the settings, of every file that they name, and of the id of any secret that they hash with. */
    public String fingerprint() {
        return dataset.fingerprint();
    }

    /** The {@link #files} that exist, in Base64. */
    public Map<String, String> encodedFiles() {
        Map<String, String> encoded = new TreeMap<>();
        files.forEach((path, content) ->
                content.ifPresent(bytes -> encoded.put(path, Base64.getEncoder().encodeToString(bytes))));
        return encoded;
    }

    public List<TablePlan> tables() {
        return converters.stream().map(TableConverter::plan).toList();
    }

    /** The converters for one file, whose own time limits what a two-digit year can mean. */
    public List<TableConverter> converters(Source source) {
        for (TableConverter converter : converters) {
            converter.plan().requireMaskKey();
        }
        return TwoDigitYears.limit(converters, source.modifiedAt());
    }

    /** Visits what the format reads of a source, and returns the members that were left out. */
    public List<Decision> eachMember(Source source, Members.Visitor visitor) throws IOException {
        return Members.each(source, feed.spec().input(), visitor);
    }

    /** The columns that stand in the objects' keys, and not in {@link #tables}. */
    public List<Field> partitions() {
        return dataset.partitions();
    }

    /** The value of each partition column for a source, outermost first. */
    public Map<String, String> partition(Source source) {
        return partition(captures(source));
    }

    /** The same for a source of which only the address is left. */
    public Map<String, String> partition(String address) {
        return partition(captures(address));
    }

    private Map<String, String> partition(Map<String, String> captured) {
        Map<String, String> partition = new LinkedHashMap<>();
        partitions().forEach(field -> partition.put(field.name(), captured.get(field.name())));
        return partition;
    }

    public KeyCoverage keyCoverage() {
        if (!feed.spec().hasKey()) {
            return KeyCoverage.NONE;
        }
        Map<String, List<String>> keys = new HashMap<>();
        TableKeys.of(feed.spec(), tables())
                .forEach((table, key) ->
                        keys.put(table, key.columns().stream().map(Field::name).toList()));
        return new KeyCoverage(tables(), keys);
    }

    /** What a source's receipt keeps of its content. */
    public ContentDigest digest(Source source, ContentEvidence findings) throws IOException {
        return findings.digest(source, captures(source), tables());
    }

    /** The values of the columns that are the same in all of a member's rows. */
    public Map<String, String> constants(Member member, PieceReader reader) {
        Map<String, String> constants = new HashMap<>(reader.constants());
        Source source = member.source();
        constants.putAll(constants(source.address(), member.address(), captures(source), source.modifiedAt()));
        return constants;
    }

    /** Those of the constants that follow from a source's address and time, and from the address of one of its members. */
    public Map<String, String> constants(String address, String member, Instant modifiedAt) {
        return constants(address, member, captures(address), modifiedAt);
    }

    private Map<String, String> constants(
            String address, String member, Map<String, String> captures, Instant modifiedAt) {
        Map<String, String> constants = new HashMap<>(Map.of(Names.SOURCE, member));
        captures.forEach((name, value) -> constants.put(CAPTURED + name, value));
        if (feed.spec().hasKey()) {
            constants.put(
                    TablePlan.fileOrder(feed.spec()).key(),
                    feed.spec().routing().rank(address, member, captures, modifiedAt));
        }
        return constants;
    }

    public Map<String, String> captures(String address) {
        return feed.spec().routing().capture(address);
    }

    public Map<String, String> captures(Source source) {
        return feed.spec().routing().capture(source.key(), source.address(), source.name());
    }

    CompiledFeed readingWith(CompiledFormat other) {
        return new CompiledFeed(feed, other, converters, dataset, files);
    }

    /** Whether a folder has the very files that this was compiled from. */
    boolean agreesWith(Folder folder) throws IOException {
        for (Map.Entry<String, Optional<byte[]>> file : files.entrySet()) {
            if (!Arrays.equals(
                    folder.read(file.getKey()).orElse(null), file.getValue().orElse(null))) {
                return false;
            }
        }
        return true;
    }
}
