package dev.sluice.engine.writer.parquet;

import dev.sluice.engine.column.Arena;
import java.io.OutputStream;

/** Lets parquet-java's structures write into an arena. They write byte by byte, and the JDK's streams lock for each. */
final class Thrift extends OutputStream {
    private final Arena arena;

    private Thrift(Arena arena) {
        this.arena = arena;
    }

    static OutputStream into(Arena arena) {
        return new Thrift(arena);
    }

    @Override
    public void write(int value) {
        arena.add(value);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
        if (length == 1) {
            arena.add(bytes[from]);
        } else {
            arena.add(bytes, from, length);
        }
    }
}
