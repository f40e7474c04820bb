package dev.sluice.splitter;

import dev.sluice.core.message.MessageSink;
import dev.sluice.core.message.PointerFormat;
import dev.sluice.core.store.Store;
import dev.sluice.engine.EngineSpi;
import dev.sluice.engine.FeedRef;
import dev.sluice.engine.FileResult;
import dev.sluice.engine.InputFile;
import dev.sluice.engine.Lake;
import java.io.IOException;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** The splitter for callers of the engine's API. See {@link Splitter}. */
public final class FileSplitter {
    private final Store store;
    private final Splitter splitter;

    /** Without {@code queues}, messages are written into the lake, and point to large bodies as {@code folderPointers} says. */
    public FileSplitter(Lake lake, MessageSink.@Nullable Finder queues, PointerFormat folderPointers) {
        this.store = EngineSpi.store(lake);
        this.splitter = new Splitter(store, queues, folderPointers, EngineSpi.log(lake));
    }

    /** Empty if {@code pause} said true. The same call then goes on from the checkpoint. */
    public Optional<FileResult> split(FeedRef feed, InputFile file, BooleanSupplier pause) throws IOException {
        return splitter.split(
                        EngineSpi.source(file), EngineSpi.lookup(feed, file, store), offset -> !pause.getAsBoolean())
                .map(split -> EngineSpi.result(split.receipt(), split.receiptAddress(), split.unchanged()));
    }

    /** Where messages are written if there are no queues. */
    public String messagesAddress() {
        return store.address("messages");
    }
}
