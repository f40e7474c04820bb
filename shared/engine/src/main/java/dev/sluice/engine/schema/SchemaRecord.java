package dev.sluice.engine.schema;

import dev.sluice.core.store.Blob;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.VersionedJson;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A snapshot of the object that holds a feed's {@link PublishedSchema}. It can be megabytes for a schema such as UBL's
 * and rarely changes between runs, so it is fetched, parsed and serialized as seldom as possible.
 */
final class SchemaRecord {
    private final String address;
    private final @Nullable Blob blob;
    private volatile @Nullable PublishedSchema parsed;

    SchemaRecord(String address, @Nullable Blob blob) {
        this.address = address;
        this.blob = blob;
    }

    boolean holds(byte[] content) {
        return blob != null && Arrays.equals(blob.content(), content);
    }

    int size() {
        return blob == null ? 0 : blob.content().length;
    }

    String address() {
        return address;
    }

    /** Null if the feed has published nothing, or if a power cut tore the record. */
    @Nullable
    PublishedSchema schema() throws IOException {
        if (parsed == null && blob != null && !VersionedJson.isTorn(blob)) {
            PublishedSchema schema =
                    VersionedJson.parse(address, blob, PublishedSchema.class).withStagedTablesApart();
            parsed = VersionedJson.isFormatOne(address, blob) ? schema.withHistory(true, null) : schema;
        }
        return parsed;
    }

    String tag() {
        return blob == null ? Store.ABSENT : blob.tag();
    }
}
