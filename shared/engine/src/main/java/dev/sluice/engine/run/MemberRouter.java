package dev.sluice.engine.run;

import dev.sluice.core.convert.BatchSink;
import dev.sluice.core.convert.Counters;
import dev.sluice.core.convert.Decision;
import dev.sluice.core.format.CompiledFormat;
import dev.sluice.core.input.Member;
import dev.sluice.core.input.Source;
import dev.sluice.core.vector.Batch;
import dev.sluice.engine.digest.MemberHasher;
import dev.sluice.engine.fault.BadDataException;
import dev.sluice.engine.resolve.CompiledFeed;
import java.io.IOException;
import java.util.BitSet;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** Routes each member of an archive to its own tables, and records the tables that got no member. */
final class MemberRouter {
    private final CompiledFeed feed;
    private final BatchSink sink;
    private final Counters counters;
    private final BitSet filled = new BitSet();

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
        return feed.format().partFor(member, counters).map(this::route);
    }

    private MemberRoute route(CompiledFormat.Part part) {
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
