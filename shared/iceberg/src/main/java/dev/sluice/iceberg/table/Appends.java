package dev.sluice.iceberg.table;

import java.util.List;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.Table;

/**
 * Appends that do their work on the calling thread. An append has little to do in parallel, and the library would sleep for
 * 10 ms each time that it waits for its own thread pool.
 */
public final class Appends {
    private Appends() {}

    public static AppendFiles to(Table table) {
        ExecutorService caller = new DirectExecutor();
        return table.newAppend().scanManifestsWith(caller).writeManifestsWith(caller, 1);
    }

    /** Like the JDK's common pool, it cannot be shut down. */
    private static final class DirectExecutor extends AbstractExecutorService {
        @Override
        public void execute(Runnable task) {
            task.run();
        }

        @Override
        public void shutdown() {}

        @Override
        public List<Runnable> shutdownNow() {
            return List.of();
        }

        @Override
        public boolean isShutdown() {
            return false;
        }

        @Override
        public boolean isTerminated() {
            return false;
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) {
            return false;
        }
    }
}
