package dev.sluice.formats.xsd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.store.Folder;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.fault.DetailLog;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.xml.XMLConstants;
import org.apache.xerces.xni.XMLResourceIdentifier;
import org.apache.xerces.xni.grammars.XMLSchemaDescription;
import org.apache.xerces.xni.parser.XMLEntityResolver;
import org.apache.xerces.xni.parser.XMLInputSource;

/**
 * Resolves a schema's includes and imports within one folder. It answers every request itself, since Xerces would
 * otherwise fetch the URL.
 */
final class SchemaFiles implements XMLEntityResolver {
    static final String SQL_TYPES = "http://schemas.microsoft.com/sqlserver/2004/sqltypes";

    private static final String SCHEME = "sluice:/";
    private static final Pattern ABSOLUTE = Pattern.compile("^([a-zA-Z][\\w+.-]*:|/)");
    private static final Map<String, String> BUILT_IN =
            Map.of(XMLConstants.XML_NS_URI, "xml.xsd", SQL_TYPES, "sqltypes.xsd");

    private final DetailLog log;
    private final Folder folder;
    private final String entry;
    private final Map<String, Optional<byte[]>> contents = new LinkedHashMap<>();

    /** The schemas of each subfolder that was searched. */
    private final Map<String, List<String>> listings = new LinkedHashMap<>();

    private final Set<String> missing = new LinkedHashSet<>();

    private final boolean searching;
    private boolean unlocatedImports;

    SchemaFiles(DetailLog log, Folder folder, String entry) {
        this(log, folder, entry, false);
    }

    private SchemaFiles(DetailLog log, Folder folder, String entry, boolean searching) {
        this.log = log;
        this.searching = searching;
        this.folder = folder;
        this.entry = entry;
    }

    /** For another try, in which an import that has no location gets the schema beside it that has its namespace. */
    SchemaFiles searching() {
        SchemaFiles again = new SchemaFiles(log, folder, entry, true);
        again.contents.putAll(contents);
        return again;
    }

    /** The path of the file that Xerces knows by this identifier. */
    static String path(String systemId) {
        return URLDecoder.decode(systemId.substring(systemId.indexOf('/') + 1), UTF_8);
    }

    String entryPath() {
        return entry;
    }

    Optional<XMLInputSource> entry() throws IOException {
        return open(normalized(entry));
    }

    /** The locations that were named but not found. That matters only if something is needed from them. */
    Set<String> missing() {
        return missing;
    }

    boolean hasUnlocatedImports() {
        return unlocatedImports;
    }

    /**
     * Whether another folder has the same content for every file and listing that was asked for, so that the loaded schema can be
     * reused.
     */
    boolean sameAs(Folder other, String otherEntry) throws IOException {
        if (!entry.equals(otherEntry)) {
            return false;
        }
        for (Map.Entry<String, List<String>> listing : listings.entrySet()) {
            if (!listing.getValue().equals(other.schemasIn(listing.getKey()))) {
                return false;
            }
        }
        for (Map.Entry<String, Optional<byte[]>> file : contents.entrySet()) {
            if (!Arrays.equals(
                    file.getValue().orElse(null), other.read(file.getKey()).orElse(null))) {
                return false;
            }
        }
        return true;
    }

    @Override
    public XMLInputSource resolveEntity(XMLResourceIdentifier request) throws IOException {
        String location = request.getLiteralSystemId();
        if (location != null) {
            for (String path : candidates(path(request.getBaseSystemId()), location)) {
                Optional<XMLInputSource> found = open(path);
                if (found.isPresent()) {
                    return found.get();
                }
            }
        }
        boolean imported = request instanceof XMLSchemaDescription wanted
                && wanted.getContextType() == XMLSchemaDescription.CONTEXT_IMPORT;
        String builtIn = BUILT_IN.get(Objects.toString(request.getNamespace(), ""));
        if (imported && builtIn != null) {
            try (InputStream resource = Objects.requireNonNull(SchemaFiles.class.getResourceAsStream(builtIn))) {
                return source("built-in " + builtIn, resource.readAllBytes());
            }
        }
        if (imported && location == null) {
            unlocatedImports = true;
            if (searching) {
                return search(path(request.getBaseSystemId()), Objects.toString(request.getNamespace(), ""));
            }
        }
        if (location != null) {
            missing.add(location);
            if (!imported) {
                throw new BadFeedException(
                        path(request.getBaseSystemId()) + " includes a file that is missing. " + advice());
            }
        }
        return new XMLInputSource(null, null, null);
    }

    private XMLInputSource search(String base, String namespace) throws IOException {
        Set<String> paths = new LinkedHashSet<>();
        for (String subfolder : List.of(subfolderOf(base), subfolderOf(normalized(entry)))) {
            List<String> listing = folder.schemasIn(subfolder);
            listings.put(subfolder, listing);
            paths.addAll(listing);
        }
        Map<String, SchemaHeader> found = new LinkedHashMap<>();
        for (String path : paths) {
            content(path)
                    .flatMap(SchemaHeader::of)
                    .filter(header -> header.namespace().equals(namespace))
                    .ifPresent(header -> found.put(path, header));
        }
        Set<String> included = new HashSet<>();
        found.forEach(
                (path, header) -> header.includes().forEach(location -> included.addAll(candidates(path, location))));
        List<String> outermost =
                found.keySet().stream().filter(path -> !included.contains(path)).toList();
        if (outermost.size() > 1) {
            throw new BadFeedException(base + " imports the namespace '" + namespace
                    + "' without a schemaLocation, and " + String.join(" and ", outermost)
                    + " each describe it; name one in the import, or remove the others");
        } else if (found.isEmpty()) {
            missing.add("a schema for the namespace '" + namespace + "'");
            return new XMLInputSource(null, null, null);
        }
        return open((outermost.isEmpty() ? found.keySet() : outermost)
                        .iterator()
                        .next())
                .orElseThrow();
    }

    String advice() {
        return "Not found: " + String.join(", ", missing) + ". Schemas are read only from the feed's folder, never"
                + " from the network; put a copy, under the same file name, beside " + entry + ".";
    }

    /** The location itself if it is relative, then its file name beside the referring schema and the entry. */
    private List<String> candidates(String base, String location) {
        String path = location.strip().replace('\\', '/').replace("%20", " ");
        String name = path.substring(path.lastIndexOf('/') + 1);
        if (!ABSOLUTE.matcher(path).find()) {
            return List.of(beside(base, path));
        }
        return Stream.of(beside(base, name), beside(entry, name))
                .filter(copy -> !name.isEmpty() && !copy.equals(base))
                .toList();
    }

    private static String beside(String file, String path) {
        return normalized(subfolderOf(file) + path);
    }

    private static String subfolderOf(String file) {
        return file.substring(0, file.lastIndexOf('/') + 1);
    }

    /** Gives each file one name, so that it is loaded once however it is reached. */
    private static String normalized(String path) {
        return Path.of(path).normalize().toString().replace('\\', '/');
    }

    private Optional<byte[]> content(String path) throws IOException {
        Optional<byte[]> content = contents.containsKey(path) ? contents.get(path) : folder.read(path);
        contents.put(path, content);
        return content;
    }

    private Optional<XMLInputSource> open(String path) throws IOException {
        Optional<byte[]> content = content(path);
        log.say("schema %s: %s", path, content.isPresent() ? "loaded" : "not found");
        return content.map(bytes -> source(path, bytes));
    }

    private static XMLInputSource source(String path, byte[] content) {
        return SchemaFilter.source(SCHEME + URLEncoder.encode(path, UTF_8), content);
    }
}
