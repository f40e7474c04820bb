package dev.sluice.formats.xml.parser;

/** Lets the tests of other packages choose when markup is replayed. */
public final class Replays {
    public static final int OFF = -1;

    private Replays() {}

    /** Replay starts again after at most this many characters, or never if that is {@link #OFF}. */
    public static XmlDocument within(long chars, XmlDocument document) {
        document.limitWait(chars);
        return document;
    }
}
