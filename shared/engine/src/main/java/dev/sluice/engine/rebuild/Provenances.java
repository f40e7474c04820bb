package dev.sluice.engine.rebuild;

import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.RowLayout;
import dev.sluice.core.feed.FeedSpec;
import dev.sluice.core.feed.OutputSpec;
import dev.sluice.core.feed.TableSpec;
import dev.sluice.core.plan.Names;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.schema.Field;
import dev.sluice.engine.address.FileNames;
import dev.sluice.engine.digest.ContentDigest;
import dev.sluice.engine.receipt.Provenance;
import dev.sluice.engine.receipt.Provenance.Dropped;
import dev.sluice.engine.receipt.Receipt;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.engine.write.StagedResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the {@link Provenance} of a result, and compares one with today's feed. */
public final class Provenances {
    private Provenances() {}

    public static Provenance of(CompiledFeed feed, StagedResult staged) {
        // The workers of a fanned-out file count no member.
        return of(feed, staged, Math.max(1, staged.count(Counters.Count.MEMBERS)));
    }

    private static Provenance of(CompiledFeed feed, StagedResult staged, @Nullable Long members) {
        FeedSpec spec = feed.feed().spec();
        Map<String, String> columns = new LinkedHashMap<>();
        for (TablePlan table : feed.tables()) {
            StagedResult.Table result = staged.tables().get(table.name());
            if (result != null && result.parts().size() + result.errorParts().size() > 0) {
                columns.put(table.name(), ColumnSignature.encode(FeedColumn.of(spec, table)));
            }
        }
        List<RowLayout> layouts = staged.layouts().stream()
                .filter(layout -> staged.hasRejects() || !layout.spellings().isEmpty())
                .toList();
        return new Provenance(
                columns, dropped(feed), selected(feed), layouts, masks(feed), renamed(feed), null, members);
    }

    /** That of a result which was converted from an earlier one. Each table has that one's rows first, then its rejects that fit. */
    public static Provenance ofRebuilt(CompiledFeed feed, StagedResult staged, Receipt earlier) {
        Map<String, Long> appended = new TreeMap<>();
        staged.tables().forEach((name, table) -> appended.put(name, table.written()));
        for (String stored : earlier.tables().keySet()) {
            todaysName(earlier, stored, feed)
                    .ifPresent(name ->
                            appended.computeIfPresent(name, (same, rows) -> rows - earlier.rowsInOrder(stored)));
        }
        appended.values().removeIf(rows -> rows == 0);
        return of(feed, staged, provenanceOf(earlier).members()).withAppended(appended);
    }

    /** That of objects which today's feed is still writing, with the layouts that the source had before. */
    static Provenance ofNewObjects(CompiledFeed feed, Receipt earlier) {
        Map<String, String> columns = new LinkedHashMap<>();
        feed.tables()
                .forEach(table -> columns.put(
                        table.name(),
                        ColumnSignature.encode(FeedColumn.of(feed.feed().spec(), table))));
        Provenance before = provenanceOf(earlier);
        return new Provenance(
                columns,
                dropped(feed),
                selected(feed),
                before.layouts(),
                masks(feed),
                renamed(feed),
                null,
                before.members());
    }

    private static Provenance provenanceOf(Receipt receipt) {
        return Objects.requireNonNullElse(receipt.provenance(), Provenance.UNKNOWN);
    }

    /** Whether a result's rows may come from several members. Where its receipt does not say, the source's name decides. */
    static boolean hasSeveralMembers(Receipt receipt) {
        Long members = provenanceOf(receipt).members();
        return members == null ? FileNames.mayHaveMembers(receipt.source()) : members > 1;
    }

    /** Whether today's feed masks or drops a column that a result has in clear. */
    public static boolean hidesMore(Receipt receipt, CompiledFeed feed) {
        return hidesMore(provenanceOf(receipt), feed);
    }

    public static boolean hidesMore(Provenance provenance, CompiledFeed feed) {
        return masksMore(provenance, feed) || dropsMore(provenance, feed);
    }

    /** Whether a result is of format 1, which kept dropped values in its rejects and rescued values, under the same fingerprint. */
    public static boolean keptDroppedText(Receipt receipt, FeedSpec feed) {
        return receipt.provenance() == null
                && feed.hidesValues()
                && (receipt.rescued() > 0
                        || receipt.tables().values().stream().anyMatch(table -> table.rejected() > 0));
    }

    private static Map<String, String> renamed(CompiledFeed feed) {
        FeedSpec spec = feed.feed().spec();
        Map<String, String> renamed = new TreeMap<>();
        spec.tables().forEach((original, table) -> {
            if (table.name() != null && !table.drop()) {
                renamed.put(table.name(), Names.styled(spec, original));
            }
        });
        return renamed;
    }

    /** Today's name for a table of a result, which may have had any name then. Empty if the feed now drops it. */
    public static Optional<String> todaysName(Receipt receipt, String table, CompiledFeed feed) {
        return todaysName(receipt.provenance(), table, feed);
    }

    private static Optional<String> todaysName(@Nullable Provenance provenance, String table, CompiledFeed feed) {
        FeedSpec spec = feed.feed().spec();
        String original = provenance == null ? table : provenance.originalName(table);
        // Format 1 did not record renamings, so there a table of the same name is taken to be the same.
        if (feed.tables().stream().anyMatch(today -> today.name().equals(table))
                && (provenance == null || original.equals(renamed(feed).getOrDefault(table, table)))) {
            return Optional.of(table);
        }
        TableSpec settings = spec.tables().entrySet().stream()
                .filter(entry -> Names.styled(spec, entry.getKey()).equals(original))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(spec.table(original));
        return settings.drop() ? Optional.empty() : Optional.of(Objects.requireNonNullElse(settings.name(), original));
    }

    private static Map<String, Map<String, String>> masks(CompiledFeed feed) {
        Map<String, Map<String, String>> masks = new LinkedHashMap<>();
        feed.tables().forEach(table -> masks.put(table.name(), table.masks()));
        masks.values().removeIf(Map::isEmpty);
        return masks;
    }

    /** Whether today's feed masks a column that a result has unmasked, so that any of its text may hold such a value. */
    public static boolean masksMore(Receipt receipt, CompiledFeed feed) {
        return masksMore(provenanceOf(receipt), feed);
    }

    private static boolean masksMore(Provenance provenance, CompiledFeed feed) {
        return feed.tables().stream()
                .filter(table -> !table.masks().isEmpty())
                .anyMatch(table -> !wasMasked(provenance, table, feed));
    }

    /** Whether a result masked all that a table now masks. The table and its columns may have had other names. */
    private static boolean wasMasked(Provenance provenance, TablePlan table, CompiledFeed feed) {
        if (provenance.masks() == null) {
            return false;
        }
        List<FeedColumn> masked = FeedColumn.of(feed.feed().spec(), table).stream()
                .filter(column -> table.masks().containsKey(column.name()))
                .toList();
        return provenance.masks().keySet().stream()
                .filter(stored -> todaysName(provenance, stored, feed).equals(Optional.of(table.name())))
                .anyMatch(stored -> masked.stream().allMatch(column -> wasMasked(provenance, stored, column)));
    }

    /** A table without objects has no signatures, so its columns go by name. */
    private static boolean wasMasked(Provenance provenance, String table, FeedColumn column) {
        Map<Integer, ColumnSignature> signatures =
                ColumnSignature.decode(provenance.columns().getOrDefault(table, ""));
        return provenance.masksOf(table).keySet().stream().anyMatch(name -> {
            ColumnSignature signature = signatures.get(ColumnSignature.hash(name));
            return signature == null ? name.equals(column.name()) : signature.hasOriginOf(column);
        });
    }

    /** A result's digest for today's feed. The hashes in its sample have no key, so they go when a column is newly hidden. */
    public static @Nullable ContentDigest content(Receipt receipt, CompiledFeed feed) {
        ContentDigest content = receipt.content();
        return content != null && hidesMore(receipt, feed) ? content.withoutSample() : content;
    }

    static boolean dropsMore(Receipt receipt, CompiledFeed feed) {
        return dropsMore(provenanceOf(receipt), feed);
    }

    private static boolean dropsMore(Provenance provenance, CompiledFeed feed) {
        return !provenance.dropped().containsAll(dropped(feed))
                || selected(feed).entrySet().stream().anyMatch(today -> {
                    List<String> kept = provenance.selections().get(today.getKey());
                    return kept == null || !today.getValue().containsAll(kept);
                });
    }

    private static Map<String, List<String>> selected(CompiledFeed feed) {
        FeedSpec spec = feed.feed().spec();
        Map<String, List<String>> selected = new TreeMap<>();
        spec.tables().forEach((name, table) -> {
            if (table.select() && !table.drop()) {
                selected.put(
                        Names.styled(spec, name),
                        table.columns().stream()
                                .filter(column -> !column.drop())
                                .flatMap(column -> column.sourceNames().stream())
                                .sorted()
                                .toList());
            }
        });
        return selected;
    }

    private static List<Dropped> dropped(CompiledFeed feed) {
        FeedSpec spec = feed.feed().spec();
        if (!spec.hidesValues()) {
            return List.of();
        }
        Map<String, String> renamed = renamed(feed);
        Stream<Dropped> columns = feed.tables().stream()
                .flatMap(table -> table.droppedSources(spec).stream()
                        .map(column -> new Dropped(renamed.getOrDefault(table.name(), table.name()), column)));
        Stream<Dropped> tables = spec.tables().entrySet().stream()
                .filter(table -> table.getValue().drop())
                .map(table -> new Dropped(Names.styled(spec, table.getKey()), null));
        return Stream.concat(columns, tables).distinct().toList();
    }

    /**
     * Whether a query could read a result's objects beside those that today's feed writes: they have its format and
     * partitions, and each of their columns is one of its columns. It needs no request.
     */
    public static boolean fitsFeed(Receipt receipt, CompiledFeed feed) {
        Provenance provenance = receipt.provenance();
        if (receipt.fingerprint().equals(feed.fingerprint())
                || receipt.objects().isEmpty()) {
            return true;
        }
        OutputSpec output = feed.dataset().output();
        boolean parquet = output.formatOrDefault().isParquet();
        if (provenance == null
                || !Objects.requireNonNullElse(provenance.masks(), Map.of()).equals(masks(feed))
                || (receipt.iceberg() != null) != output.isIceberg()
                || (receipt.iceberg() != null && !receipt.iceberg().hasColumns(feed.partitions()))
                || receipt.objects().stream().anyMatch(key -> key.endsWith(".parquet") != parquet)
                || !List.copyOf(receipt.partition().keySet())
                        .equals(feed.partitions().stream().map(Field::name).toList())) {
            return false;
        }
        Map<String, TablePlan> tables =
                feed.tables().stream().collect(Collectors.toMap(TablePlan::name, table -> table));
        return provenance.columns().entrySet().stream()
                .allMatch(stored -> tables.containsKey(stored.getKey())
                        && todaysName(receipt, stored.getKey(), feed).equals(Optional.of(stored.getKey()))
                        && fits(
                                stored.getValue(),
                                FeedColumn.of(feed.feed().spec(), tables.get(stored.getKey())),
                                parquet));
    }

    /** Queries through a catalog find the columns of CSV by position, so there none may be added. */
    private static boolean fits(String encoded, List<FeedColumn> today, boolean mayAdd) {
        if (!mayAdd) {
            return encoded.equals(ColumnSignature.encode(today));
        }
        Map<Integer, ColumnSignature> unmatched = ColumnSignature.decode(encoded);
        for (FeedColumn column : today) {
            ColumnSignature stored = unmatched.get(ColumnSignature.hash(column.name()));
            if (stored != null
                    && stored.hasOriginOf(column)
                    && stored.hasTypeOf(column.plan().field())
                    && stored.hasFormatOf(column.plan(), column.plan().type())) {
                unmatched.remove(stored.name());
            }
        }
        return unmatched.isEmpty();
    }

    /**
     * Whether today's feed could make anything else of a source: its objects differ, or it has something left to take
     * in.
     */
    public static boolean needsRebuilding(Receipt receipt, CompiledFeed feed) {
        Provenance provenance = receipt.provenance();
        return !receipt.fingerprint().equals(feed.fingerprint())
                && (provenance == null
                        || receipt.status() != Receipt.Status.OK
                        || receipt.rescued() + receipt.cut() > 0
                        || !provenance.dropped().equals(dropped(feed))
                        || !provenance.selections().equals(selected(feed))
                        || masksMore(receipt, feed)
                        || feed.feed()
                                .spec()
                                .listedColumns()
                                .anyMatch(column -> !column.rules().isEmpty())
                        || !fitsFeed(receipt, feed)
                        || lacksValues(receipt, provenance, feed));
    }

    /**
     * Whether the objects lack a column that today's feed may fill. A new column of the source's own values is null,
     * since they would have been rescued, unless the source had values that were ignored. Any other new column has
     * values: {@code _version}, a title, or a part of the file's key.
     */
    private static boolean lacksValues(Receipt receipt, Provenance provenance, CompiledFeed feed) {
        FeedSpec spec = feed.feed().spec();
        boolean ignoredUnknown = receipt.ignored() > 0
                && (provenance.dropped().stream().allMatch(dropped -> dropped.column() == null)
                        || spec.unknown() == FeedSpec.Unknown.IGNORE);
        for (TablePlan table : feed.tables()) {
            String encoded = provenance.columns().get(table.name());
            if (encoded != null) {
                Map<Integer, ColumnSignature> stored = ColumnSignature.decode(encoded);
                if (FeedColumn.of(spec, table).stream()
                        .filter(column -> !stored.containsKey(ColumnSignature.hash(column.name())))
                        .anyMatch(column -> ignoredUnknown || !column.isData())) {
                    return true;
                }
            }
        }
        return false;
    }
}
