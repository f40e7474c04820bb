package dev.sluice.aws.s3;

import dev.sluice.core.bytes.Bytes;
import dev.sluice.core.store.Blob;
import dev.sluice.core.store.ConflictException;
import dev.sluice.core.store.ObjectVersion;
import dev.sluice.core.store.ParallelCalls;
import dev.sluice.core.store.StagedObject;
import dev.sluice.core.store.Store;
import dev.sluice.core.store.Upload;
import dev.sluice.core.vector.ArrayPool;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;

/** A bucket, or the part of one under a prefix. A staged object is a multipart upload that awaits completion. */
public final class S3Store implements Store {
    private final S3Client client;
    private final String bucket;
    private final String prefix;
    private final ArrayPool uploadBuffers = new ArrayPool();
    private final Executor executor = ParallelCalls.newExecutor();

    /** A file is opened once for its layout, once for its types and once for its rows, so its first range is cached. */
    private final AtomicReference<RangedBytes.@Nullable Head> lastHead = new AtomicReference<>();

    public S3Store(S3Client client, String bucket, String prefix) {
        this.client = client;
        this.bucket = bucket;
        this.prefix = prefix.isEmpty() || prefix.endsWith("/") ? prefix : prefix + "/";
    }

    /** A store on the process's standard client. */
    public static Store of(String bucket, String prefix) throws IOException {
        try {
            return new S3Store(S3Clients.standard(), bucket, prefix);
        } catch (SdkException e) {
            throw new IOException("cannot reach s3://" + bucket + ": " + e.getMessage(), e);
        }
    }

    @Override
    public Executor executor() {
        return executor;
    }

    /** An object as the SDK names it. */
    record Target(S3Client client, String bucket, String key) {
        String address() {
            return "s3://" + bucket + "/" + key;
        }
    }

    private Target target(String key) {
        return new Target(client, bucket, prefix + key);
    }

    @Override
    public String address(String key) {
        return target(key).address();
    }

    @Override
    public boolean isRemote() {
        return true;
    }

    @Override
    public boolean chargesPerRequest() {
        return true;
    }

    @Override
    public Optional<ObjectVersion> head(String key, @Nullable String versionId) throws IOException {
        return S3Faults.ifPresent(
                        address(key),
                        () -> client.headObject(request ->
                                request.bucket(bucket).key(prefix + key).versionId(versionId)))
                .map(found -> new ObjectVersion(
                        key,
                        found.contentLength(),
                        tag(found.eTag()),
                        // The version called "null" is overwritten in place, so it pins nothing.
                        "null".equals(found.versionId()) ? null : found.versionId(),
                        found.metadata(),
                        null,
                        found.lastModified()));
    }

    @Override
    public Optional<Blob> get(String key) throws IOException {
        return S3Faults.ifPresent(
                        address(key),
                        () -> client.getObjectAsBytes(
                                request -> request.bucket(bucket).key(prefix + key)))
                .map(found ->
                        new Blob(found.asByteArrayUnsafe(), tag(found.response().eTag())));
    }

    @Override
    public Bytes open(ObjectVersion object) {
        return new RangedBytes(this, target(object.key()), object, lastHead);
    }

    @Override
    public List<ObjectVersion> list(String under) throws IOException {
        return S3Faults.call(address(under), () -> objects(under, null).toList());
    }

    @Override
    public List<ObjectVersion> listAfter(String under, String after, int most) throws IOException {
        return S3Faults.call(
                address(under),
                () -> objects(under, after.isEmpty() ? null : prefix + after)
                        .limit(most)
                        .toList());
    }

    @Override
    public boolean anyKey(String under, KeyTest test) throws IOException {
        return S3Faults.call(address(under), () -> {
            for (Iterator<ObjectVersion> objects = objects(under, null).iterator(); objects.hasNext(); ) {
                if (test.test(objects.next().key())) {
                    return true;
                }
            }
            return false;
        });
    }

    /** Asks for each page of the listing only when it is reached. */
    private Stream<ObjectVersion> objects(String under, @Nullable String startAfter) {
        return client
                .listObjectsV2Paginator(request -> request.bucket(bucket)
                        .prefix(prefix + under)
                        .startAfter(startAfter)
                        .encodingType(EncodingType.URL))
                .contents()
                .stream()
                .filter(found -> !found.key().endsWith("/"))
                .map(found -> new ObjectVersion(
                        found.key().substring(prefix.length()),
                        found.size(),
                        tag(found.eTag()),
                        null,
                        Map.of(),
                        null,
                        found.lastModified()));
    }

    @Override
    public String put(String key, byte[] content, String expected) throws IOException {
        return tag(S3Faults.ifPresent(
                        address(key),
                        () -> client.putObject(
                                request -> request.bucket(bucket)
                                        .key(prefix + key)
                                        .contentType(contentType(key))
                                        .ifNoneMatch(expected.equals(ABSENT) ? "*" : null)
                                        .ifMatch(condition(expected)),
                                RequestBody.fromBytes(content)))
                .orElseThrow(() -> new ConflictException(address(key) + " was removed by someone else"))
                .eTag());
    }

    @Override
    public void delete(String key, String expected) throws IOException {
        S3Faults.ifPresent(
                address(key),
                () -> client.deleteObject(
                        request -> request.bucket(bucket).key(prefix + key).ifMatch(condition(expected))));
    }

    @Override
    public Upload create(String key) {
        return new MultipartUpload(this, target(key), key, uploadBuffers);
    }

    @Override
    public boolean promote(StagedObject object) throws IOException {
        UploadHandle handle = UploadHandle.parse(object.handle());
        try {
            if (handle.complete(target(object.key()))) {
                return true;
            }
        } catch (IOException e) {
            // Completing an upload that another run is completing can fail in several ways.
            if (!holds(object.key(), handle)) {
                throw e;
            }
        }
        return holds(object.key(), handle);
    }

    private boolean holds(String key, UploadHandle handle) throws IOException {
        return head(key)
                .filter(now -> handle.mark().equals(now.metadata().get(UploadHandle.MARK)))
                .isPresent();
    }

    @Override
    public void discard(StagedObject object) throws IOException {
        UploadHandle.parse(object.handle()).abort(target(object.key()));
    }

    static String contentType(String key) {
        if (key.endsWith(".html")) {
            return "text/html; charset=utf-8";
        }
        return key.endsWith(".json") ? "application/json" : "application/octet-stream";
    }

    static @Nullable String condition(String expected) {
        return expected.equals(ANY) || expected.equals(ABSENT) ? null : '"' + expected + '"';
    }

    private static String tag(@Nullable String quoted) {
        if (quoted == null) {
            throw new UncheckedIOException(
                    new IOException("the S3 server gave no ETag for an object, so its versions cannot be told apart"));
        }
        return quoted.replace("\"", "");
    }
}
