package dev.sluice.engine.digest;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.bytes.Hashes;
import dev.sluice.core.input.Member;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/**
 * Hashes what a compressed file, an archive or a workbook unpacks to, while it is converted. One member gets the hash that
 * {@link ContentHasher} gives a plain file with its bytes. The names and the order of several do not count, nor do those without rows.
 */
public final class MemberHasher {
    private final List<Hashed> members = new ArrayList<>();
    private final boolean hasKeys;

    /** Whether the feed's keys cover all that the present member has given. */
    private boolean covered;

    /** What a member gave. An empty document such as {@code <orders/>} gives only the row of its root, without a value. */
    public enum Rows {
        NONE,
        WITHOUT_VALUES,
        SOME
    }

    /** @param table the first table that got its rows, if any did */
    public record Reading(String table, Rows rows) {}

    private record Hashed(MemberDigest digest, Rows rows, boolean covered) {}

    /** Reads the member that it is given. */
    public interface Reader {
        Reading read(Member member) throws IOException;
    }

    MemberHasher(boolean hasKeys) {
        this.hasKeys = hasKeys;
    }

    void foundUnkeyedRow() {
        covered = false;
    }

    /** Has a member read, and then hashes any of its bytes that were not. */
    public void observe(Member member, Reader reader) throws IOException {
        if (!member.isInArchive() && !member.bytes().isSequential()) {
            reader.read(member);
            return;
        }
        covered = hasKeys;
        HashedBytes bytes = new HashedBytes(member.bytes());
        Reading reading = reader.read(new Member(member.source(), member.address(), bytes, member.kind()));
        String hash = reading.rows == Rows.NONE ? "" : bytes.hash();
        members.add(new Hashed(new MemberDigest(member.path(), hash, reading.table), reading.rows, covered));
    }

    /** Null if the source is a plain file. */
    @Nullable
    String hash() {
        List<String> hashes = members.stream()
                .filter(member -> member.rows != Rows.NONE)
                .map(member -> member.digest.hash())
                .sorted()
                .toList();
        return switch (hashes.size()) {
            case 0 -> null;
            case 1 -> hashes.get(0);
            default -> Hashes.of(String.join(" ", hashes));
        };
    }

    /** Those that must not repeat, in the order of their hashes. Empty if the source has only one member, for which {@link #hash} stands. */
    List<MemberDigest> digests() {
        if (members.size() < 2) {
            return List.of();
        }

        return members.stream()
                .filter(member -> member.rows == Rows.SOME && !member.covered)
                .map(Hashed::digest)
                .sorted(Comparator.comparing(MemberDigest::hash))
                .toList();
    }

    /** The hashes of the members that keys cover. They may repeat only for as long as the feed has those keys. */
    List<String> coveredHashes() {
        return members.size() < 2 || members.size() > ContentDigest.MOST_MEMBERS
                ? List.of()
                : members.stream()
                        .filter(member -> member.rows == Rows.SOME && member.covered)
                        .map(member -> member.digest.hash())
                        .sorted()
                        .toList();
    }

    /** Reads come out of order, and the size is unknown. So bytes are hashed as they are released, when they are still in memory. */
    private static final class HashedBytes implements Bytes {
        private static final int BUFFER_BYTES = 1 << 15;

        private final Bytes bytes;
        private final Checksum ieee = new CRC32();
        private final Checksum castagnoli = new CRC32C();
        private final byte[] buffer = new byte[BUFFER_BYTES];
        private long hashed;
        private @Nullable IOException failure;

        HashedBytes(Bytes bytes) {
            this.bytes = bytes;
        }

        @Override
        public int read(long position, byte[] into, int offset, int length) throws IOException {
            return bytes.read(position, into, offset, length);
        }

        @Override
        public synchronized void release(long position) {
            try {
                hashUpTo(position);
            } catch (IOException e) {
                failure = e;
            }
            bytes.release(position);
        }

        private void hashUpTo(long position) throws IOException {
            if (failure != null) {
                throw failure;
            }
            for (int count = 1; count > 0 && hashed < position; hashed += count) {
                count = bytes.read(hashed, buffer, 0, (int) Math.min(buffer.length, position - hashed));
                ieee.update(buffer, 0, count);
                castagnoli.update(buffer, 0, count);
                bytes.release(hashed + count);
            }
        }

        synchronized String hash() throws IOException {
            hashUpTo(Long.MAX_VALUE);
            return ContentHasher.format(ieee.getValue() << Integer.SIZE | castagnoli.getValue(), hashed);
        }

        @Override
        public boolean isSequential() {
            return bytes.isSequential();
        }

        /** The rest may still have to be hashed. Whoever unpacked the member closes it. */
        @Override
        public void close() {}
    }
}
