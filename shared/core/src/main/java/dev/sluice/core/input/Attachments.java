package dev.sluice.core.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sluice.core.bytes.Bytes;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Recognises the files that come with the data in an archive, and are not data themselves. In doubt, a file is data. */
final class Attachments {
    private static final Map<String, List<String>> EXTENSIONS = Map.of(
            "a document", List.of("pdf", "rtf", "doc", "docx", "odt", "ppt", "pptx", "md", "rst", "htm", "html"),
            "an image", List.of("png", "jpg", "jpeg", "gif", "tif", "tiff", "bmp", "webp", "svg", "ico"),
            "a schema or a style sheet", List.of("xsd", "dtd", "xsl", "xslt", "css"),
            "a checksum or a signature", List.of("md5", "sha1", "sha256", "sha512", "sig", "crc"));

    /** A PDF or an image under such a name stands in the place of data, so it must fail the archive. */
    private static final Set<String> DATA_EXTENSIONS = Set.of("csv", "tsv", "psv", "tab", "dat", "txt", "xml");

    static final Pattern READ_ME = Pattern.compile("(?i).*(read[ _-]?me|liesmich|lisez-?moi|leeme).*");

    /** Whole names, without ".txt". */
    private static final Pattern DOCUMENTATION = Pattern.compile(READ_ME.pattern()
            + "|(licen[cs]e|copying)([.-](mit|apache|bsd|cc|l?gpl|odbl|lesser).*)?"
            + "|lizenz|copyright|notice|disclaimer|terms([ _-]of[ _-]use)?|about|notes|authors|citation|changelog"
            + "|(md5|sha\\d+)sums?");

    private Attachments() {}

    /** Whether an operating system added the file, unseen by the sender. */
    static boolean isSystemFile(String path) {
        String name = Member.fileName(path);
        return path.startsWith("__MACOSX/")
                || name.startsWith("._")
                || name.equals(".DS_Store")
                || name.equals("Thumbs.db");
    }

    /** What a file is, such as "an image"; empty if it could be data. */
    static Optional<String> kind(String path, Bytes content) throws IOException {
        String name = Member.fileName(path).toLowerCase(Locale.ROOT);
        String extension = name.contains(".") ? name.substring(name.lastIndexOf('.') + 1) : "";
        for (Map.Entry<String, List<String>> kind : EXTENSIONS.entrySet()) {
            if (kind.getValue().contains(extension)) {
                return Optional.of(kind.getKey());
            }
        }
        byte[] head = new byte[ForeignFormats.HEAD];
        String start = new String(head, 0, content.read(0, head, 0, head.length), ISO_8859_1);
        boolean namedAsData = DATA_EXTENSIONS.contains(extension);
        if ((extension.equals("txt") || !namedAsData)
                && DOCUMENTATION.matcher(name.replaceFirst("\\.txt$", "")).matches()
                && !isTable(start.replace("\0", ""))) {
            return Optional.of("documentation");
        }
        return namedAsData ? Optional.empty() : ForeignFormats.documentOrImage(start);
    }

    /** Whether most lines have the same number of some delimiter, or the same length. In prose, a space follows a comma. */
    static boolean isTable(String start) {
        List<String> lines = start.lines().filter(line -> !line.isBlank()).toList();
        int[] lengths = lines.stream().mapToInt(String::length).toArray();
        return lines.size() > 3 && mostlyEqual(lengths)
                || Stream.of(",(?=\\S)", ";(?=\\S)", "(?<=\\S)\t", "\\|")
                        .map(Pattern::compile)
                        .anyMatch(delimiter -> mostlyEqual(lines.stream()
                                .mapToInt(line -> (int) delimiter
                                        .matcher(line.replaceAll("\"[^\"]*\"", "x"))
                                        .results()
                                        .count())
                                .toArray()));
    }

    /** Whether more than half of the counts are the same, and not zero. */
    private static boolean mostlyEqual(int[] counts) {
        int median = Arrays.stream(counts)
                .sorted()
                .skip(counts.length / 2)
                .findFirst()
                .orElse(0);
        return median > 0
                && 2 * Arrays.stream(counts).filter(count -> count == median).count() > counts.length;
    }
}
