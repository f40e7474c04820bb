package dev.sluice.engine.run;

import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.Decision;
import dev.sluice.core.format.CompiledFormat;
import dev.sluice.core.input.Member;
import dev.sluice.core.input.Source;
import dev.sluice.core.plan.ColumnPlan;
import dev.sluice.core.plan.TablePlan;
import dev.sluice.core.vector.Batch;
import dev.sluice.engine.digest.MemberHasher;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.fault.Phrases;
import dev.sluice.engine.resolve.CompiledFeed;
import dev.sluice.formats.flat.HeaderNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** Routes each member of an archive to its own tables, and records the tables that got none, or several without a header. */
final class MemberRouter {
    private final CompiledFeed feed;
    private final BatchSink sink;
    private final Counters counters;
    private final BitSet filled = new BitSet();

    /** By the number of each part's first table. */
    private final Map<Integer, Routed> routed = new TreeMap<>();

    /** The paths of the first and the latest member that went to a table, and how many did. */
    private record Routed(String first, String last, int count) {
        Routed plus(Routed later) {
            return new Routed(first, later.last, count + later.count);
        }
    }

    /** The feed, cut down to one member's tables. As a sink, it gives those tables their numbers in the whole feed. */
    record MemberRoute(
            CompiledFeed feed, BatchSink target, int firstTable, AtomicLongArray passed, AtomicBoolean hasValue)
            implements BatchSink {
        @Override
        public void rows(int table, Batch batch) throws IOException {
            passed.addAndGet(table, batch.rows());
            if (!hasValue.get() && feed.converters().get(table).plan().hasValueIn(batch)) {
                hasValue.set(true);
            }
            target.rows(firstTable + table, batch);
        }

        @Override
        public void rejects(int table, Batch batch) throws IOException {
            passed.addAndGet(table, batch.rows());
            hasValue.compareAndSet(false, batch.rows() > 0);
            target.rejects(firstTable + table, batch);
        }

        String tableName(int table) {
            return feed.converters().get(table).plan().name();
        }

        /** What the member has given, rejects included. */
        MemberHasher.Reading reading() {
            int[] tables = IntStream.range(0, passed.length())
                    .filter(table -> passed.get(table) > 0)
                    .toArray();
            if (tables.length == 0) {
                return new MemberHasher.Reading("", MemberHasher.Rows.NONE);
            }
            boolean isEmptyDocument = tables.length == 1 && passed.get(tables[0]) == 1 && !hasValue.get();
            return new MemberHasher.Reading(
                    tableName(tables[0]), isEmptyDocument ? MemberHasher.Rows.WITHOUT_VALUES : MemberHasher.Rows.SOME);
        }
    }

    MemberRouter(CompiledFeed feed, BatchSink sink, Counters counters) {
        this.feed = feed;
        this.sink = sink;
        this.counters = counters;
    }

    /** Empty if the feed has no table for the member, which the counters then say. */
    Optional<MemberRoute> route(Member member) throws IOException {
        return feed.format().partFor(member, counters).map(part -> route(member, part));
    }

    private MemberRoute route(Member member, CompiledFormat.Part part) {
        routed.merge(part.firstTable(), new Routed(member.path(), member.path(), 1), Routed::plus);
        int end = part.firstTable() + part.format().tables().size();
        filled.set(part.firstTable(), end);
        CompiledFeed own = new CompiledFeed(
                feed.feed(),
                part.format(),
                feed.converters().subList(part.firstTable(), end),
                feed.dataset(),
                feed.files());
        return new MemberRoute(
                own, sink, part.firstTable(), new AtomicLongArray(own.tables().size()), new AtomicBoolean());
    }

    /** Says which members share a table though no header shows that they have the same columns. */
    List<Decision> sharedTables() {
        List<Decision> decisions = new ArrayList<>();
        routed.forEach((table, members) -> {
            if (members.count > 1 && lacksHeader(feed.converters().get(table).plan())) {
                decisions.add(Decision.ofFile(
                        "shared-table",
                        members.first
                                + (members.count == 2
                                        ? " and " + members.last
                                        : ", " + members.last + " and " + Phrases.number(members.count - 2) + " more")
                                + " have no header, and are read into one table, "
                                + feed.converters().get(table).plan().name()
                                + "; to keep them apart, list the tables under 'archive'"));
            }
        });
        return decisions;
    }

    private static boolean lacksHeader(TablePlan table) {
        List<ColumnPlan> data = table.draft().data();
        return !data.isEmpty()
                && IntStream.range(0, data.size())
                        .allMatch(i -> HeaderNames.isMadeUp(data.get(i).name(), i));
    }

    void finish(Source source) {
        int tables = feed.converters().size();
        if (filled.isEmpty() && tables > 0) {
            throw new BadDataException("there is no file for any of the feed's tables, such as "
                            + feed.tables().get(0).name() + "; check that it belongs to this feed")
                    .in(source.address());
        }
        for (int table = filled.nextClearBit(0); table < tables; table = filled.nextClearBit(table + 1)) {
            counters.decide(Decision.ofFile(
                    "missing-member",
                    "no file for table " + feed.tables().get(table).name()));
        }
    }
}
