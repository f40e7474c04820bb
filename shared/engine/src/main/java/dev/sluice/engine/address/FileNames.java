package dev.sluice.engine.address;

import java.util.Locale;
import java.util.Set;

/** What a file's name says about it. */
public final class FileNames {
    private static final Set<String> NOT_DATA = Set.of(".xsd", ".dtd", ".yml", ".yaml", ".dtsx", ".conmgr");
    private static final Set<String> PACKED = Set.of(".gz", ".gzip", ".zst", ".zstd", ".bz2", ".zip");

    private FileNames() {}

    /** A file's name without its extension, or its two if it is compressed. */
    public static String stem(String fileName) {
        String unpacked = isPacked(fileName) ? withoutExtension(fileName) : fileName;
        return withoutExtension(unpacked);
    }

    /** Whether a file is named as a compressed one. */
    public static boolean isPacked(String fileName) {
        return PACKED.contains(extension(fileName));
    }

    /** Whether a file is named as an archive or a workbook, which can have several members. */
    public static boolean mayHaveMembers(String fileName) {
        return fileName.matches("(?is).*\\.(zip|tar|tar\\.\\w+|tgz|xls[xm])");
    }

    /** False for the feeds, schemas and packages that lie among data files. */
    public static boolean isData(String fileName) {
        // A replay keeps the earlier versions of a feed as NAME.yaml.1 and so on.
        return !NOT_DATA.contains(extension(fileName)) && !fileName.matches("(?is).*\\.ya?ml\\.[0-9]+");
    }

    private static String extension(String fileName) {
        return fileName.substring(withoutExtension(fileName).length()).toLowerCase(Locale.ROOT);
    }

    private static String withoutExtension(String fileName) {
        int dot = fileName.lastIndexOf('.');
        return dot > 0 ? fileName.substring(0, dot) : fileName;
    }
}
