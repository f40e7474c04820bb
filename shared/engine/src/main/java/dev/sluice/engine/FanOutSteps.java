package dev.sluice.engine;

import dev.sluice.core.store.Store;
import dev.sluice.engine.fanout.FanOut;
import dev.sluice.engine.fanout.JobStep;
import dev.sluice.engine.run.Extractor;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Converts one large file on many machines: call {@link #plan}, then {@link #work} for each item and {@link #commit},
 * and repeat those two until a step has a result. All state lies in the lake, so any machine can take any call, and
 * repeating a call changes nothing.
 */
public final class FanOutSteps {
    private final Extractor extractor;
    private final Store lake;
    private final FanOut fanOut;

    /**
     * Where a job stands.
     *
     * @param itemsAddress a JSON array of {@code {job, range}}, each to be given to {@link #work}
     * @param result set once the file is published, when nothing is left to do
     */
    public record Step(
            String job, String itemsAddress, @Nullable FileResult result) {}

    FanOutSteps(Extractor extractor) {
        this.extractor = extractor;
        this.lake = extractor.lake();
        this.fanOut = new FanOut(extractor, EngineSpi.addresses()::find);
    }

    /** Cuts a file into ranges of about this size. Empty if it cannot be cut, as when it is compressed: use {@link Lake#convert}. */
    public Optional<Step> plan(FeedRef feed, InputFile file, long rangeBytes) throws IOException {
        RunFeed chosen = RunFeed.of(feed, file.source(), extractor);
        Optional<JobStep> step = fanOut.plan(file.source(), chosen.lookup(), rangeBytes);
        return step.isPresent() ? Optional.of(step(step.get(), chosen)) : Optional.empty();
    }

    /** Converts one range, out of readers' sight. */
    public void work(String job, int range, ProgressListener progress) throws IOException {
        fanOut.work(job, range, Lake.progress(progress));
    }

    /** Publishes the file, or lists ranges that must be read again. Takes the feed and file that {@link #plan} took. */
    public Step commit(String job, FeedRef feed, InputFile file) throws IOException {
        RunFeed chosen = RunFeed.of(feed, file.source(), extractor);
        return step(fanOut.commit(job, chosen.lookup()), chosen);
    }

    /** Gives a job up, throws its work away and records the file as failed. */
    public void abandon(String job, Exception cause) throws IOException {
        fanOut.abandon(job, cause);
    }

    private Step step(JobStep step, RunFeed feed) throws IOException {
        if (step.extraction() == null) {
            return new Step(step.job(), lake.address(step.itemsKey()), null);
        }
        FileResult result = FileResult.of(step.extraction(), lake);
        feed.remember(List.of(result));
        WidenedFeed.rebuildAfter(step.extraction(), extractor, feed.lookup());
        return new Step(step.job(), "", result);
    }
}
