import java.lang.reflect.Field;
import java.net.URI;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import org.gaul.s3proxy.BlobStores;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.auth.AuthenticationType;
import org.gaul.shaded.org.eclipse.jetty.server.Handler;
import org.gaul.shaded.org.eclipse.jetty.server.Request;
import org.gaul.shaded.org.eclipse.jetty.server.Response;
import org.gaul.shaded.org.eclipse.jetty.server.Server;
import org.gaul.shaded.org.eclipse.jetty.util.Callback;

/**
 * S3Proxy, with the writes to each key taken one at a time, as S3 takes them. S3Proxy alone checks {@code If-Match} and
 * then writes, so several racing writers can win. It is run from source against S3Proxy's jar, whose own AWS SDK must
 * stay off the tests' class path. Its arguments are the endpoint and the credential.
 */
public final class AtomicS3Proxy extends Handler.Wrapper {
    private final Map<String, Object> locks = new ConcurrentHashMap<>();

    public static void main(String[] arguments) throws Exception {
        S3Proxy proxy = S3Proxy.builder()
                .blobStore(BlobStores.create("transient", new Properties()))
                .endpoint(URI.create(arguments[0]))
                .awsAuthentication(AuthenticationType.AWS_V2_OR_V4, arguments[1], arguments[1])
                .build();
        Field server = S3Proxy.class.getDeclaredField("server");
        server.setAccessible(true);
        ((Server) server.get(proxy)).insertHandler(new AtomicS3Proxy());
        proxy.start();
    }

    @Override
    public boolean handle(Request request, Response response, Callback callback) throws Exception {
        boolean changesNoKey = request.getMethod().matches("GET|HEAD")
                || Request.extractQueryParameters(request).get("partNumber") != null;
        if (changesNoKey) {
            return super.handle(request, response, callback);
        }
        synchronized (locks.computeIfAbsent(request.getHttpURI().getPath(), key -> new Object())) {
            return super.handle(request, response, callback);
        }
    }
}
