package dev.sluice.formats.xsd;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sluice.core.feed.Feed;
import dev.sluice.core.feed.XmlSpec;
import dev.sluice.core.store.Folder;
import dev.sluice.core.tree.Position;
import dev.sluice.engine.fault.BadFeedException;
import dev.sluice.engine.fault.DetailLog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.xml.namespace.QName;
import org.apache.xerces.impl.xs.XMLSchemaLoader;
import org.apache.xerces.xni.grammars.XSGrammar;
import org.apache.xerces.xni.parser.XMLInputSource;
import org.apache.xerces.xni.parser.XMLParseException;
import org.apache.xerces.xs.XSConstants;
import org.apache.xerces.xs.XSElementDeclaration;
import org.apache.xerces.xs.XSModel;
import org.apache.xerces.xs.XSObject;
import org.apache.xerces.xs.XSObjectList;
import org.jspecify.annotations.Nullable;

/** An XSD with all that it includes and imports, as Xerces understands it. */
public final class XsdSchema {
    private static final String FEATURES = "http://apache.org/xml/features/";

    private final SchemaFiles files;
    private final XSGrammar grammar;
    private final XSModel model;
    private final @Nullable BadFeedException flaw;

    private XsdSchema(SchemaFiles files, XSGrammar grammar, @Nullable BadFeedException flaw) {
        this.flaw = flaw;
        this.files = files;
        this.grammar = grammar;
        this.model = grammar.toXSModel();
    }

    /** The schemas that a feed names: one for each version of its format. */
    public static List<XsdSchema> versionsOf(Feed feed, XsdCache cache) throws IOException {
        XmlSpec xml = feed.spec().xml();
        if (xml == null || xml.schema().isEmpty()) {
            throw feed.spec().position().fault("the feed has no 'schema', and no file has been read to infer one from");
        }
        return cache.load(
                xml.schemaTexts().keySet().containsAll(xml.schema()) ? folderOf(xml.schemaTexts()) : feed.folder(),
                xml.schema(),
                xml.position());
    }

    /** The schema in some texts, given by file name. */
    public static XsdSchema of(Map<String, String> texts, String entry, XsdCache cache) throws IOException {
        return cache.load(folderOf(texts), List.of(entry), Position.NOWHERE).get(0);
    }

    /** The elements that may be a document's root. */
    public List<QName> roots() {
        return globalElements().stream().map(XsdSchema::nameOf).toList();
    }

    /** The shortest way to name one of the {@link #roots} in a feed. */
    public String spell(QName root) {
        long namesakes = roots().stream()
                .filter(other -> other.getLocalPart().equals(root.getLocalPart()))
                .count();
        return namesakes > 1 ? "{" + root.getNamespaceURI() + "}" + root.getLocalPart() : root.getLocalPart();
    }

    /** Refuses a schema that is good enough for tables, but would let invalid documents pass. */
    void requireFlawless() {
        if (flaw != null) {
            throw new BadFeedException(flaw.getMessage() + " Correct it, or turn 'validate' off.");
        }
    }

    /** Its path, as the feed gives it. */
    String entry() {
        return files.entryPath();
    }

    XSModel model() {
        return model;
    }

    XSGrammar grammar() {
        return grammar;
    }

    synchronized List<XSElementDeclaration> globalElements() {
        return components(XSConstants.ELEMENT_DECLARATION, XSElementDeclaration.class).stream()
                .filter(element -> !element.getAbstract())
                .toList();
    }

    /** The global components of a kind, by name: Xerces's own order is that of a hash table. */
    <T extends XSObject> List<T> components(short kind, Class<T> type) {
        List<T> found = new ArrayList<>();
        for (int i = 0; i < model.getNamespaceItems().getLength(); i++) {
            Map<?, ?> named = model.getNamespaceItems().item(i).getComponents(kind);
            named.values().stream().filter(type::isInstance).map(type::cast).forEach(found::add);
        }
        found.sort(Comparator.comparing(XSObject::getName)
                .thenComparing(item -> nameOf(item).getNamespaceURI()));
        return found;
    }

    static QName nameOf(XSObject component) {
        return new QName(component.getNamespace(), component.getName());
    }

    static <T> List<T> items(XSObjectList list, Class<T> type) {
        List<T> items = new ArrayList<>(list.getLength());
        for (int i = 0; i < list.getLength(); i++) {
            items.add(type.cast(list.item(i)));
        }
        return items;
    }

    private static Folder folderOf(Map<String, String> texts) {
        return Folder.of(texts, text -> text.getBytes(UTF_8));
    }

    /** Whether loading this entry from this folder would read the same files. */
    boolean isFrom(Folder folder, String entry) throws IOException {
        return files.sameAs(folder, entry);
    }

    static XsdSchema load(Folder folder, String entry, Position position, DetailLog log) throws IOException {
        SchemaFiles files = new SchemaFiles(log, folder, entry);
        try {
            return load(files, entry, position);
        } catch (BadFeedException e) {
            // Imports without a location are often not needed, and searching would make the feed depend on every schema
            // in the folder.
            if (!files.hasUnlocatedImports()) {
                throw e;
            }
            return load(files.searching(), entry, position);
        }
    }

    private static XsdSchema load(SchemaFiles files, String entry, Position position) throws IOException {
        XMLInputSource source =
                files.entry().orElseThrow(() -> position.fault("the schema " + entry + " is not in the feed's folder"));
        XMLSchemaLoader loader = new XMLSchemaLoader();
        loader.setFeature(FEATURES + "honour-all-schemaLocations", true);
        loader.setFeature(FEATURES + "internal/tolerate-duplicates", true);
        loader.setFeature(FEATURES + "generate-synthetic-annotations", true);
        loader.setLocale(Locale.ROOT);
        loader.setEntityResolver(files);
        SchemaFaults faults = new SchemaFaults(files, entry);
        loader.setErrorHandler(faults);
        try {
            XSGrammar grammar = (XSGrammar) loader.loadGrammar(source);
            return new XsdSchema(files, grammar, faults.flaw());
        } catch (XMLParseException e) {
            throw faults.explain(e);
        }
    }
}
