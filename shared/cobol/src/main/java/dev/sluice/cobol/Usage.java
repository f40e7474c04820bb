package dev.sluice.cobol;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How an item is stored. */
enum Usage {
    DISPLAY("DISPLAY"),
    BINARY("BINARY COMP COMP-0 COMP-4"),
    /** Binary that may use all its bits, in the byte order of the machine that wrote it. */
    NATIVE("COMP-5"),
    /** Unsigned binary in as few bytes as hold the picture. */
    SHORTEST("COMP-X"),
    PACKED("COMP-3 PACKED-DECIMAL"),
    SINGLE("COMP-1"),
    DOUBLE("COMP-2"),
    NATIONAL("NATIONAL DISPLAY-1"),
    ADDRESS("POINTER INDEX FUNCTION-POINTER");

    private final List<String> words;

    Usage(String words) {
        this.words = List.of(words.split(" "));
    }

    static Optional<Usage> named(String word) {
        String brief = word.replace("COMPUTATIONAL", "COMP");
        return Stream.of(values()).filter(usage -> usage.words.contains(brief)).findFirst();
    }

    boolean isBinary() {
        return this == BINARY || this == NATIVE || this == SHORTEST;
    }

    /** Whether compilers differ in the order of its bytes. */
    boolean hasByteOrder() {
        return this == BINARY || this == NATIVE || isFloating();
    }

    boolean isFloating() {
        return this == SINGLE || this == DOUBLE;
    }
}
